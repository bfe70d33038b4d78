//! A winit window that a canvas can be shown in.

use std::rc::Rc;

use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use crate::embedding::WindowOutput;
use crate::{Backend, Error, Result};

pub(super) struct GlWindow {
    pub winit: Rc<Window>,
    pub output: Rc<WindowOutput>,
}

impl GlWindow {
    pub fn open(
        event_loop: &ActiveEventLoop,
        attributes: &WindowAttributes,
        backend: Option<Backend>,
    ) -> Result<Self> {
        let winit = event_loop.create_window(attributes.clone());
        let winit = Rc::new(winit.map_err(|error| Error::Window(error.to_string()))?);
        let output = WindowOutput::new(winit.clone(), winit.inner_size().into(), backend)?;
        Ok(Self { winit, output })
    }

    /// Lets go of a window that cannot be hidden, although its canvas may live on.
    pub fn detach(&self) {
        // SAFETY: the event loop has the connection, and is never dropped.
        unsafe { self.output.window.detach() }
    }

    /// Shows the picture that was last composited. `size` is the window's, in pixels.
    pub fn present(&self, size: (u32, u32), waits_for_monitor: bool) {
        // On Wayland winit paces the frames.
        let handle = self.winit.window_handle().map(|handle| handle.as_raw());
        let is_wayland = matches!(handle, Ok(RawWindowHandle::Wayland(_)));
        self.output
            .window
            .set_vsync(waits_for_monitor && !is_wayland);
        if self.output.has_context() {
            self.winit.pre_present_notify();
        }
        // The event loop reports a window that has gone.
        if let Err(error) = self.output.show(size) {
            log::debug!("could not show the frame: {error}");
        }
    }
}
