//! `WEBGL_debug_shaders`

use super::types::WebglDebugShaders;
use crate::WebGlShader;

impl WebglDebugShaders {
    /// A compiled shader in the driver's own dialect of GLSL; empty if it has not compiled.
    #[doc(alias = "getTranslatedShaderSource")]
    #[track_caller]
    pub fn get_translated_shader_source(&self, shader: &WebGlShader) -> String {
        self.0.call("get_translated_shader_source", |state| {
            let compiled = state.device.existing(&shader.0)?.compiled.borrow();
            Ok(compiled
                .as_ref()
                .map(|shader| shader.emit(state.device.capabilities().dialect))
                .unwrap_or_default())
        })
    }
}
