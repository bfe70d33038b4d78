//! Native GL contexts: choosing an API, making a context, and sharing its thread with other code.
//!
//! A canvas is a framebuffer object of our own, so a context needs no depth, stencil or samples
//! from the system, and a headless one needs no surface.

mod backend;
#[cfg(target_os = "macos")]
mod cgl;
mod choice;
mod claim;
mod context;
mod drawable;
mod egl;
mod exit;
#[cfg(not(any(windows, target_os = "macos")))]
mod glx;
mod identity;
#[cfg(any(windows, target_os = "macos"))]
mod interface;
mod libegl;
#[cfg(not(any(windows, target_os = "macos")))]
mod libglx;
mod library;
mod occupant;
#[cfg(any(windows, target_os = "macos"))]
mod recipe;
mod stack;
#[cfg(any(windows, target_os = "macos"))]
mod surface;
mod toolkit;
#[cfg(not(any(windows, target_os = "macos")))]
mod wayland;
#[cfg(windows)]
mod wgl;
mod window;
#[cfg(not(any(windows, target_os = "macos")))]
mod x11;

pub use backend::Backend;
pub(crate) use backend::{Api, Attempts, PlatformError};
pub(crate) use context::{NativeContext, Output, SharedContext, Turn};
pub(crate) use exit::Pass;
pub(crate) use toolkit::{Fence, Toolkit};
pub(crate) use window::NativeWindow;

#[cfg(not(any(windows, target_os = "macos")))]
use egl::devices as headless;
#[cfg(any(windows, target_os = "macos"))]
use interface as headless;

/// Makes a context that needs no display, on any thread.
pub(crate) fn create_headless(backend: Option<Backend>) -> Result<NativeContext, PlatformError> {
    let (apis, mut attempts) = (Api::in_order(backend)?, Attempts::default());
    let created = context::setting_up(|| headless::create(apis, &mut attempts));
    (created.ok_or(PlatformError::Exiting)?).ok_or_else(|| attempts.into())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use glow::HasContext;

    #[test]
    fn a_context_is_lost_when_the_driver_resets() {
        let context = super::create_headless(None).unwrap();
        // SAFETY: the work only calls GL, in the context's turn, and the query writes one integer.
        let strategy = unsafe {
            context.take_turn(super::Output::Unused, |turn| {
                glow::Context::from_loader_function_cstr(|name| turn.proc_address(name))
                    .get_parameter_i32(glow::RESET_NOTIFICATION_STRATEGY)
            })
        };
        assert_eq!(strategy, Ok(glow::LOSE_CONTEXT_ON_RESET.cast_signed()));
    }
}
