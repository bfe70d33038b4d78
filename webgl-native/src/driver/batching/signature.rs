//! Tells our context from one that has taken its handle.
//!
//! Other code that terminates an EGL display destroys our contexts on it too, and the next context
//! that is made may get the same address.
//!
//! GL is asked just after the context is made current, when it has no commands to wait for. It is not
//! asked about a context that may stay current between turns, which is never EGL's.

use std::sync::atomic::{AtomicU64, Ordering};

use glow::HasContext;
use webgl_api::ContextError;

use crate::driver::gl_driver::GlDriver;

/// A shader that is never compiled, with a source that no other has.
pub(super) struct Signature {
    shader: glow::NativeShader,
    source: String,
}

impl Signature {
    /// # Safety
    /// The context must be current.
    pub unsafe fn new(gl: &glow::Context) -> Result<Self, ContextError> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let source = format!("// webgl-native {}", NEXT.fetch_add(1, Ordering::Relaxed));
        // SAFETY: the caller's promise.
        unsafe {
            let shader = gl
                .create_shader(glow::VERTEX_SHADER)
                .map_err(ContextError::new)?;
            gl.shader_source(shader, &source);
            Ok(Self { shader, source })
        }
    }

    /// # Safety
    /// The context must be current, and never take another turn.
    pub unsafe fn delete(&self, gl: &glow::Context) {
        // SAFETY: the caller's promise.
        unsafe { gl.delete_shader(self.shader) }
    }

    /// Whether the current context has it. This raises no error in another.
    ///
    /// # Safety
    /// Some context must be current.
    pub unsafe fn is_present(&self, gl: &GlDriver) -> bool {
        let (mut source, mut length) = ([0; 64], 0);
        // SAFETY: the caller's promise, and the name is asked about only if it is a shader's. GL
        // is told how much room there is.
        unsafe {
            if gl.functions.is_shader(self.shader) {
                let (name, room) = (self.shader.0.get(), source.len() as i32);
                (gl.extra.get_shader_source)(name, room, &raw mut length, source.as_mut_ptr());
            }
        }
        source.get(..length as usize) == Some(self.source.as_bytes())
    }
}
