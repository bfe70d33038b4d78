//! Native GL contexts: choosing an API, making a context, and keeping track of the current one.
//!
//! A canvas is a framebuffer object of our own, so a context needs no depth, stencil or samples
//! from the system, and a headless one needs no surface.

mod backend;
#[cfg(target_os = "macos")]
mod cgl;
#[cfg(any(feature = "window", not(target_os = "macos")))]
mod config;
mod context;
#[cfg(not(any(windows, target_os = "macos")))]
mod device;
#[cfg(not(any(windows, target_os = "macos")))]
mod egl;
#[cfg(any(feature = "window", windows))]
mod surface;
#[cfg(windows)]
mod wgl;
#[cfg(feature = "window")]
mod window;

pub use backend::Backend;
pub(crate) use backend::{Api, Attempts, PlatformError};
pub use context::release_current_context;
pub(crate) use context::{NativeContext, SharedContext};
#[cfg(feature = "window")]
pub(crate) use window::GlWindow;

#[cfg(target_os = "macos")]
use cgl as headless;
#[cfg(not(any(windows, target_os = "macos")))]
use device as headless;
#[cfg(windows)]
use wgl as headless;

/// Makes a context that needs no display, on any thread, and leaves it current.
pub(crate) fn create_headless(backend: Option<Backend>) -> Result<NativeContext, PlatformError> {
    let mut attempts = Attempts::default();
    headless::create(Api::in_order(backend)?, &mut attempts).ok_or_else(|| attempts.into())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use glow::HasContext;

    #[test]
    fn a_context_is_lost_when_the_driver_resets() {
        let context = super::create_headless(None).unwrap();
        // SAFETY: the context is current, and the query writes one integer.
        let strategy = unsafe {
            glow::Context::from_loader_function_cstr(|name| context.proc_address(name))
                .get_parameter_i32(glow::RESET_NOTIFICATION_STRATEGY)
        };
        assert_eq!(strategy.cast_unsigned(), glow::LOSE_CONTEXT_ON_RESET);
    }
}
