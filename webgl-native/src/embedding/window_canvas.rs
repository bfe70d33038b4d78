//! A canvas on a window that the user has opened.

use std::cell::Cell;
use std::fmt;
use std::ops::Deref;
use std::rc::Rc;

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use webgl_api::Canvas;

use super::window_output::WindowOutput;
use crate::{Backend, Error, Result};

/// A [`Canvas`] that fills a window of yours, from winit, SDL or anything else with the traits of
/// [`raw_window_handle`]. Your own loop tells it the window's size, and presents its frames.
///
/// It derefs to the canvas. The window is kept until this, the canvas, its context and all their
/// clones have been dropped, in any order.
///
/// ```no_run
/// # use webgl_native::raw_window_handle::{HasDisplayHandle, HasWindowHandle};
/// use webgl_native::{WindowCanvas, prelude::*};
///
/// # fn run(window: std::rc::Rc<impl HasWindowHandle + HasDisplayHandle + 'static>) -> Result {
/// let canvas = WindowCanvas::new(window.clone(), 640, 480)?;
/// let gl = canvas.get_context()?;
/// loop {
///     gl.clear_color(0, 0.5, 1, 1);
///     gl.clear(gl::COLOR_BUFFER_BIT);
///     canvas.present()?;
/// }
/// # }
/// ```
pub struct WindowCanvas {
    canvas: Canvas,
    output: Rc<WindowOutput>,
    /// The window's, in pixels.
    size: Cell<(u32, u32)>,
    scale_factor: Cell<f64>,
}

impl WindowCanvas {
    /// A canvas on `window`, whose inside is `width` by `height` pixels. To go on using the window
    /// yourself, pass a clone of an `Rc` or an `Arc` of it.
    ///
    /// It fails if the window has a canvas already, or no driver can draw to it.
    pub fn new(
        window: impl HasWindowHandle + HasDisplayHandle + 'static,
        width: u32,
        height: u32,
    ) -> Result<Self> {
        let output = WindowOutput::new(window, (width, height), None)?;
        Ok(Self::on(output, width, height))
    }

    /// [`Self::new`] on the given kind of driver, whatever `WEBGL_BACKEND` says.
    pub fn with_backend(
        backend: Backend,
        window: impl HasWindowHandle + HasDisplayHandle + 'static,
        width: u32,
        height: u32,
    ) -> Result<Self> {
        let output = WindowOutput::new(window, (width, height), Some(backend))?;
        Ok(Self::on(output, width, height))
    }

    fn on(output: Rc<WindowOutput>, width: u32, height: u32) -> Self {
        let this = Self {
            canvas: output.create_canvas(width, height),
            output,
            size: Cell::new((width, height)),
            scale_factor: Cell::new(1.0),
        };
        this.update_client_size();
        this
    }

    /// The canvas itself, for code that takes one.
    pub fn canvas(&self) -> Canvas {
        self.canvas.clone()
    }

    /// Tells it the window's new size in pixels, and gives the canvas that size too. As in a
    /// browser, that clears the canvas and leaves the viewport as it was.
    ///
    /// If a side is zero, as when the window is minimised, the canvas stays as it is.
    #[track_caller]
    pub fn resize(&self, width: u32, height: u32) {
        self.set_window_size(width, height);
        if !self.is_empty() {
            self.canvas.set_size(width, height);
        }
    }

    /// As [`Self::resize`], but the canvas keeps its own size, and is stretched over the window.
    pub fn set_window_size(&self, width: u32, height: u32) {
        self.size.set((width, height));
        self.update_client_size();
    }

    /// Tells it how many of the window's pixels make a CSS pixel, which is 1 at first. Only
    /// [`Canvas::client_width`] and [`Canvas::client_height`] depend on it. Anything but a positive
    /// number is ignored.
    #[doc(alias = "devicePixelRatio")]
    pub fn set_scale_factor(&self, scale_factor: f64) {
        if scale_factor.is_finite() && scale_factor > 0.0 {
            self.scale_factor.set(scale_factor);
            self.update_client_size();
        }
    }

    /// Says whether [`Self::present`] waits for the monitor, as it does at first. A driver may
    /// overrule that.
    #[doc(alias = "swap_interval")]
    pub fn set_vsync(&self, waits: bool) {
        self.output.window.set_vsync(waits);
    }

    /// Ends a frame as a browser does. What has been drawn is shown over white, the drawing buffer
    /// is cleared unless it is preserved, and the results of queries and syncs may become available.
    /// If nothing has been drawn, the last picture is shown again.
    ///
    /// Nothing is shown while the window is empty or the context is lost. To hear of a loss and
    /// recover from it, call [`Canvas::dispatch_events`] too.
    ///
    /// It fails if the window or its display server has gone, or its size is past any screen's.
    #[doc(alias = "swap_buffers")]
    #[track_caller]
    pub fn present(&self) -> Result {
        self.canvas.composite();
        let shown = match self.is_empty() {
            true => Ok(()),
            false => self.output.show(self.size.get()),
        };
        // A context that is not lost has no event to miss.
        if self.output.has_context() {
            self.canvas.dispatch_events(|_| ());
        }
        shown.map_err(Error::Present)
    }

    fn is_empty(&self) -> bool {
        let (width, height) = self.size.get();
        width == 0 || height == 0
    }

    fn update_client_size(&self) {
        if !self.is_empty() {
            let css =
                |pixels| ((f64::from(pixels) / self.scale_factor.get()).round() as u32).max(1);
            let (width, height) = self.size.get();
            self.canvas.set_client_size(css(width), css(height));
        }
    }
}

impl Deref for WindowCanvas {
    type Target = Canvas;

    fn deref(&self) -> &Canvas {
        &self.canvas
    }
}

impl fmt::Debug for WindowCanvas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Window{:?}", self.canvas)
    }
}
