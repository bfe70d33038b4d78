//! The directives that start the output.

use super::{Emitter, precision};
use crate::glsl::Dialect;
use crate::glsl::builtins::BuiltinVariable;
use crate::glsl::extensions::Extension;

impl Emitter<'_> {
    pub(super) fn header(&self) -> String {
        let needs_400 = self.required.sample_variables || self.required.multisample_interpolation;
        let mut header = String::from(match self.dialect {
            Dialect::Es100 => "#version 100\n",
            Dialect::Es300 => "#version 300 es\n",
            Dialect::Core330 if needs_400 => "#version 400 core\n",
            Dialect::Core330 => "#version 330 core\n",
        });
        for extension in self.required.iter() {
            // That one is a hint, which a driver may go without.
            let is_hint = extension == Extension::ConservativeDepth;
            if let Some(name) = self.driver_extension(extension) {
                put!(
                    header,
                    "#extension {name} : {}\n",
                    if is_hint { "enable" } else { "require" }
                );
            }
        }
        if self.dialect != Dialect::Core330 {
            header += &precision::defaults(self.module);
        }
        header
    }

    /// The driver's name for an extension, unless its language has that built in.
    pub(super) fn driver_extension(&self, extension: Extension) -> Option<&'static str> {
        use Extension as E;
        match (self.dialect, extension) {
            (Dialect::Es100, _) => Some(extension.glsl_name()),
            (_, E::StandardDerivatives | E::FragDepth | E::ShaderTextureLod | E::DrawBuffers) => {
                None
            }
            (Dialect::Es300, E::ClipCullDistance) => Some("GL_EXT_clip_cull_distance"),
            (Dialect::Es300, _) => Some(extension.glsl_name()),
            (Dialect::Core330, E::ConservativeDepth) => Some("GL_ARB_conservative_depth"),
            (Dialect::Core330, E::ClipCullDistance) => {
                (self.module.uses(BuiltinVariable::CullDistance)).then_some("GL_ARB_cull_distance")
            }
            (Dialect::Core330, _) => None,
        }
    }
}
