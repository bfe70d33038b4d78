//! The page around the canvas: a window, its clock, and the callbacks that it runs.
//!
//! [`Window`] only records what a program asks for. Two loops carry that out with the same steps:
//! `desktop` on a screen and the real clock, and `offscreen` on a fixed one.

mod callback;
mod desktop;
mod events;
mod key_codes;
mod listeners;
mod loading;
mod offscreen;
mod schedule;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;
use std::time::Instant;

use webgl_api::Canvas;

pub use callback::{CallbackId, Outcome};
pub use events::{Event, KeyboardEvent, MouseEvent, WheelEvent};
pub use loading::Loading;

use crate::headless::Headless;
use crate::{Backend, Error, Image, Result};
use desktop::Screen;
use offscreen::Capture;

/// A window that one canvas fills, with the parts of a browser's `window` that WebGL code uses.
///
/// `S` is the program's state, which stands in for a script's global variables. [`run`](Self::run)
/// takes it and lends it to each callback, so a method such as `Self::draw` is a callback as it
/// is. A program whose closures own all they need leaves it as `()`.
///
/// ```no_run
/// use webgl_native::prelude::*;
///
/// struct Page {
///     window: Window<Self>,
///     gl: WebGlRenderingContext,
/// }
///
/// impl Page {
///     fn draw(&mut self, now: f64) {
///         self.gl.clear_color(0.5 + 0.5 * (now / 500.0).sin(), 0, 0, 1);
///         self.gl.clear(gl::COLOR_BUFFER_BIT);
///         self.window.request_animation_frame(Self::draw);
///     }
/// }
///
/// fn main() -> Result {
///     let window = Window::new("Pulse", 400, 300)?;
///     let gl = window.canvas().get_context()?;
///     window.request_animation_frame(Page::draw);
///     window.run(Page { window: window.clone(), gl })
/// }
/// ```
///
/// A callback never runs inside the call that asked for it. It may return a [`Result`], and an
/// error ends `run` with that error. Clones are the same window. The default is a placeholder that
/// lets the state derive `Default`; it is on no screen, and using it logs a warning.
pub struct Window<S = ()>(Rc<Page<S>>);

struct Page<S> {
    canvas: Canvas,
    host: Host,
    title: RefCell<String>,
    closed: Cell<bool>,
    /// Whether it is a default value that has yet to be warned about.
    is_placeholder: Cell<bool>,
    last_id: Cell<u64>,
    schedule: schedule::Schedule<S>,
    loader: loading::Loader<S>,
    listeners: listeners::Listeners<S>,
    events: RefCell<VecDeque<Event>>,
}

enum Host {
    Desktop { screen: Screen, opened: Instant },
    Offscreen(offscreen::Offscreen),
}

impl<S: 'static> Window<S> {
    /// The greatest width or height that a window can be asked for.
    const MAX_SIDE: u32 = 16_384;

    /// Opens the program's one window, with a canvas of the same size, in CSS pixels.
    ///
    /// With `WEBGL_CAPTURE=out.png` in the environment, no window opens: [`run`](Self::run) steps
    /// to frame `WEBGL_FRAME` (60 by default) on the fixed clock of [`step`](Self::step), saves it
    /// and returns. With no display it does the same, and prints the path of a temporary file.
    ///
    /// # Errors
    /// There is no usable GL driver, a size is not from 1 to 16,384, a `WEBGL_` setting is bad, a
    /// window has already been opened, or this is macOS and not the main thread.
    pub fn new(title: &str, width: u32, height: u32) -> Result<Self> {
        Self::open(None, title, width, height)
    }

    /// [`new`](Self::new) on the given kind of driver, whatever `WEBGL_BACKEND` says.
    pub fn with_backend(backend: Backend, title: &str, width: u32, height: u32) -> Result<Self> {
        Self::open(Some(backend), title, width, height)
    }

    /// A window on no screen, for tests to [`step`](Self::step). Any thread can have any number.
    pub fn headless(width: u32, height: u32) -> Self {
        Self::offscreen(None, None, width, height)
    }

    fn open(backend: Option<Backend>, title: &str, width: u32, height: u32) -> Result<Self> {
        if width.min(height) == 0 || width.max(height) > Self::MAX_SIDE {
            return Err(Error::Window(format!(
                "{width}x{height} was asked for, but each side must be from 1 to {}",
                Self::MAX_SIDE
            )));
        }
        let window = match Capture::from_environment()? {
            Some(capture) => Self::offscreen(backend, Some(capture), width, height),
            None => match Screen::open(backend, width, height)? {
                Some(screen) => {
                    let canvas = screen.create_canvas(width, height);
                    let opened = Instant::now();
                    Self::with_host(canvas, Host::Desktop { screen, opened })
                }
                None => Self::offscreen(backend, Some(Capture::for_no_display()), width, height),
            },
        };
        window.set_title(title);
        Ok(window)
    }

    fn offscreen(
        backend: Option<Backend>,
        capture: Option<Capture>,
        width: u32,
        height: u32,
    ) -> Self {
        let canvas = Canvas::new(Headless(backend), width, height);
        canvas.set_client_size(width, height);
        Self::with_host(canvas, Host::Offscreen(offscreen::Offscreen::new(capture)))
    }

    fn with_host(canvas: Canvas, host: Host) -> Self {
        Self(Rc::new(Page {
            canvas,
            host,
            title: RefCell::default(),
            closed: Cell::new(false),
            is_placeholder: Cell::new(false),
            last_id: Cell::new(0),
            schedule: schedule::Schedule::new(),
            loader: loading::Loader::new(),
            listeners: listeners::Listeners::new(),
            events: RefCell::default(),
        }))
    }

    /// Runs callbacks until the window is closed. A [`headless`](Self::headless) window also stops
    /// when it has nothing left to do.
    ///
    /// # Errors
    /// A callback returned one, a file failed to load and had no [`Loading::on_error`], or a capture
    /// could not be saved.
    pub fn run(&self, mut state: S) -> Result {
        let result = match &self.0.host {
            Host::Desktop { screen, .. } => screen.run(self, &mut state),
            Host::Offscreen(offscreen) => offscreen.run(self, &mut state),
        };
        self.close();
        // Callbacks often hold the window, and would keep it and its context alive.
        self.0.schedule.clear();
        self.0.loader.clear();
        self.0.listeners.clear();
        result
    }

    /// Makes [`run`](Self::run) return once the current callback has.
    pub fn close(&self) {
        self.0.closed.set(true);
    }

    /// The canvas. Like one styled `width: 100%; height: 100%`, it is stretched over the window,
    /// and its own width and height change only when the program sets them.
    #[doc(alias = "getElementById", alias = "querySelector")]
    pub fn canvas(&self) -> Canvas {
        self.warn_if_placeholder();
        self.0.canvas.clone()
    }

    /// The picture that the canvas last showed, at the canvas's size and with its alpha.
    pub fn screenshot(&self) -> Image {
        self.0.canvas.shown().into()
    }

    /// Milliseconds since the window was opened.
    #[doc(alias = "performance", alias = "Date", alias = "getTime")]
    pub fn now(&self) -> f64 {
        match &self.0.host {
            Host::Desktop { opened, .. } => opened.elapsed().as_secs_f64() * 1000.0,
            Host::Offscreen(offscreen) => offscreen.now(),
        }
    }

    /// The screen's pixels to each CSS pixel. It is 1 off screen.
    #[doc(alias = "devicePixelRatio")]
    pub fn device_pixel_ratio(&self) -> f64 {
        self.screen().map_or(1.0, Screen::scale)
    }

    /// Gives the canvas one pixel for each of the screen's, so that it is sharp and undistorted.
    /// True if that changed its size, which clears it and, as ever, leaves the viewport alone.
    #[doc(
        alias = "resizeCanvasToDisplaySize",
        alias = "devicePixelContentBoxSize"
    )]
    pub fn resize_canvas_to_display_size(&self) -> bool {
        let canvas = &self.0.canvas;
        let client_size = (self.inner_width(), self.inner_height());
        let (width, height) = self.screen().map_or(client_size, Screen::pixel_size);
        let differs = (canvas.width(), canvas.height()) != (width, height);
        if differs {
            canvas.set_size(width, height);
        }
        differs
    }

    /// The width of the window's contents in CSS pixels, which is the canvas's `client_width`.
    #[doc(alias = "innerWidth")]
    pub fn inner_width(&self) -> u32 {
        self.0.canvas.client_width()
    }

    /// The height of the window's contents in CSS pixels, which is the canvas's `client_height`.
    #[doc(alias = "innerHeight")]
    pub fn inner_height(&self) -> u32 {
        self.0.canvas.client_height()
    }

    /// The text in the title bar.
    pub fn title(&self) -> String {
        self.0.title.borrow().clone()
    }

    /// Sets the text in the title bar, which is the place for a page's counters and read-outs.
    #[doc(alias = "innerHTML", alias = "textContent")]
    pub fn set_title(&self, title: impl fmt::Display) {
        // winit panics on a NUL, and Wayland drops a client whose message is over 4 KiB.
        let mut title = title.to_string().replace('\0', "\u{FFFD}");
        title.truncate(title.floor_char_boundary(1024));
        if let Some(screen) = self.screen() {
            screen.set_title(&title);
        }
        self.0.title.replace(title);
    }

    fn screen(&self) -> Option<&Screen> {
        match &self.0.host {
            Host::Desktop { screen, .. } => Some(screen),
            Host::Offscreen(_) => None,
        }
    }

    fn warn_if_placeholder(&self) {
        if self.0.is_placeholder.take() {
            webgl_api::diagnostics::report(
                log::Level::Warn,
                format_args!(
                    "this window is a default value, so nothing will be shown; give your state a \
                 clone of the one from Window::new"
                ),
            );
        }
    }

    fn is_closed(&self) -> bool {
        self.0.closed.get()
    }
}

impl<S> Clone for Window<S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<S: 'static> Default for Window<S> {
    fn default() -> Self {
        let window = Self::offscreen(None, None, 300, 150);
        window.0.is_placeholder.set(true);
        window
    }
}

impl<S> fmt::Debug for Window<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Window")
            .field(&self.0.title.borrow())
            .finish()
    }
}
