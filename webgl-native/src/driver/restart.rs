//! Primitive restart, which WebGL 2 always has on.

use glow::HasContext;
use webgl_api::glsl::Dialect;

use super::gl_driver::GlDriver;

impl GlDriver {
    pub(super) fn enable_primitive_restart(&self) {
        let is_fixed = self.dialect() != Dialect::Core330 || self.lists("GL_ARB_ES3_compatibility");
        let switch = if is_fixed {
            glow::PRIMITIVE_RESTART_FIXED_INDEX
        } else {
            glow::PRIMITIVE_RESTART
        };
        // SAFETY: GL ES 3 and that extension have the first switch, and desktop GL 3.3 the second.
        unsafe { self.functions.enable(switch) };
        self.bound.restart_index.set((!is_fixed).then_some(0));
    }

    /// Gives a driver that restarts at one index for every type the one for the next draw. `ty` is
    /// `None` for a draw without indices, which some such drivers restart too.
    #[inline(always)]
    pub(super) fn restart_for(&self, ty: Option<u32>) {
        let Some(old) = self.bound.restart_index.get() else {
            return;
        };
        let index = match ty {
            Some(glow::UNSIGNED_BYTE) => u8::MAX.into(),
            Some(glow::UNSIGNED_SHORT) => u16::MAX.into(),
            _ => u32::MAX,
        };
        if index != old {
            let set = self
                .extra
                .primitive_restart_index
                .expect("desktop GL 3.3 has it");
            self.bound.restart_index.set(Some(index));
            // SAFETY: it takes any index. *Fetchable* counts on this one naming no vertex.
            unsafe { set(index) }
        }
    }
}
