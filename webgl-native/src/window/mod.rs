//! The page around the canvas: a window, its clock, and the callbacks that it runs.
//!
//! [`Window`] only records in a `Page` what a program asks for. Two loops carry that out with the
//! same steps: `desktop` on a screen and the real clock, and `offscreen` on a fixed one.

mod callback;
mod desktop;
mod events;
mod files;
mod key_codes;
mod listeners;
mod loader;
mod loading;
mod offscreen;
mod ownership;
mod page;
mod shared;
mod timers;
mod timing;

use std::fmt;
use std::rc::Rc;
use std::time::Instant;

use webgl_api::Canvas;

pub use callback::{CallbackId, Outcome};
pub use events::{Event, KeyboardEvent, MouseEvent, WheelEvent};
pub use loading::Loading;

use crate::headless::Headless;
use crate::{Backend, Error, Image, Result};
use callback::Ticket;
use desktop::Screen;
use offscreen::{Capture, Offscreen};
use ownership::{Abandon, Mark};
use page::{Clock, Page};
use shared::{Host, Shared, Stage};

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
/// error ends `run` with that error. If it panics and that is caught, the window can go on.
///
/// Clones are the same window, and callbacks may hold them. The default is a placeholder that lets
/// the state derive `Default`; it is on no screen, and using it logs a warning.
pub struct Window<S = ()> {
    shared: Rc<Shared<S>>,
    mark: Mark,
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
        Self::offscreen(None, None, Stage::InUse, width, height)
    }

    fn open(backend: Option<Backend>, title: &str, width: u32, height: u32) -> Result<Self> {
        if width.min(height) == 0 || width.max(height) > Self::MAX_SIDE {
            return Err(Error::Window(format!(
                "{width}x{height} was asked for, but each side must be from 1 to {}",
                Self::MAX_SIDE
            )));
        }
        let capturing =
            |capture| Self::offscreen(backend, Some(capture), Stage::AwaitsRun, width, height);
        let window = match Capture::from_environment()? {
            Some(capture) => capturing(capture),
            None => match Screen::open(backend, width, height)? {
                Some(screen) => {
                    let canvas = screen.create_canvas(width, height);
                    let clock = Clock::Real {
                        opened: Instant::now(),
                    };
                    let page = Page::new(canvas, clock, Some(screen.waker()));
                    Self::first_handle(page, Host::Desktop(screen.into()), Stage::AwaitsRun)
                }
                None => capturing(Capture::for_no_display()?),
            },
        };
        window.set_title(title);
        Ok(window)
    }

    fn offscreen(
        backend: Option<Backend>,
        capture: Option<Capture>,
        stage: Stage,
        width: u32,
        height: u32,
    ) -> Self {
        let canvas = Canvas::new(Headless(backend), width, height);
        canvas.set_client_size(width, height);
        let page = Page::new(canvas, Clock::Fixed(0.0.into()), None);
        Self::first_handle(page, Host::Offscreen(Offscreen::new(capture)), stage)
    }

    fn first_handle(page: Page<S>, host: Host, stage: Stage) -> Self {
        Self {
            mark: page.census.first_mark(),
            shared: Shared::new(page, host, stage),
        }
    }

    /// Runs callbacks until the window is closed. A [`headless`](Self::headless) window also stops
    /// when it has nothing left to do.
    ///
    /// # Errors
    /// A callback returned one, a file failed to load and had no [`Loading::on_error`], a capture
    /// could not be saved, or the connection to the display was lost.
    pub fn run(&self, mut state: S) -> Result {
        self.shared.note_loop()?;
        let _looping = self.page().census.start_loop(&self.mark);
        let result = match &self.shared.host {
            Host::Desktop(screen) => desktop::event_loop::run(screen, self.page(), &mut state),
            Host::Offscreen(offscreen) => offscreen.run(self.page(), &mut state),
        };
        self.close();
        result
    }

    /// Runs `frames` animation frames of a window that is off screen, on a fixed clock.
    ///
    /// The clock starts at 0, and frame k runs at k × 1000/60 ms. Before each frame, every pending
    /// file loads, events are delivered, and the timers that are due run, each at its own time.
    ///
    /// ```
    /// use webgl_native::prelude::*;
    ///
    /// let window = Window::headless(300, 150);
    /// window.on_key_down(|keys: &mut String, event| keys.push_str(&event.key));
    /// window.dispatch_event(Event::KeyDown(KeyboardEvent::new("w", "KeyW")));
    /// let mut keys = String::new();
    /// window.step(&mut keys, 3)?;
    /// assert_eq!((keys.as_str(), window.now()), ("w", 50.0));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`run`](Self::run), or the window is on a screen.
    pub fn step(&self, state: &mut S, frames: u32) -> Result {
        let Host::Offscreen(offscreen) = &self.shared.host else {
            return Err("only a headless window can be stepped".into());
        };
        self.shared.note_loop()?;
        let _looping = self.page().census.start_loop(&self.mark);
        (0..frames).try_for_each(|_| offscreen.step(self.page(), state))
    }

    /// Stops the loads, drops the callbacks, and makes [`run`](Self::run) return once the current
    /// callback has.
    pub fn close(&self) {
        self.page().close();
    }

    /// The canvas. Like one styled `width: 100%; height: 100%`, it is stretched over the window,
    /// and its own width and height change only when the program sets them.
    #[doc(alias = "getElementById", alias = "querySelector")]
    pub fn canvas(&self) -> Canvas {
        self.shared.note_set_up();
        self.page().canvas.clone()
    }

    /// The picture that the canvas last showed, at the canvas's size and with its alpha.
    pub fn screenshot(&self) -> Image {
        self.page().canvas.shown().into()
    }

    /// Milliseconds since the window was opened.
    #[doc(alias = "performance")]
    pub fn now(&self) -> f64 {
        self.page().clock.now()
    }

    /// Whole milliseconds since 1970. Off screen, where every run must be the same, it is
    /// [`now`](Self::now) rounded down.
    ///
    /// An `f32` cannot hold it: subtract a starting time before converting.
    #[doc(alias = "Date", alias = "getTime")]
    pub fn date_now(&self) -> f64 {
        self.page().clock.date()
    }

    /// A number from 0 up to but not including 1, as from `Math.random`. It is not for secrets.
    ///
    /// On a screen, each run has other numbers. Off screen, where every run must be the same, each
    /// window starts from s = 1, and a call sets s = (1664525 s + 1013904223) mod 2³² and returns
    /// s / 2³². `conformance page` gives a page the same sequence.
    #[doc(alias = "Math")]
    pub fn random(&self) -> f64 {
        self.page().random()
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
        let canvas = &self.page().canvas;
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
        self.page().canvas.client_width()
    }

    /// The height of the window's contents in CSS pixels, which is the canvas's `client_height`.
    #[doc(alias = "innerHeight")]
    pub fn inner_height(&self) -> u32 {
        self.page().canvas.client_height()
    }

    /// The text in the title bar.
    pub fn title(&self) -> String {
        self.shared.title.borrow().clone()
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
        self.shared.title.replace(title);
    }

    fn screen(&self) -> Option<&Screen> {
        match &self.shared.host {
            Host::Desktop(screen) => Some(screen),
            Host::Offscreen(_) => None,
        }
    }

    fn page(&self) -> &Page<S> {
        &self.shared.page
    }

    /// Has `keep` store a callback, unless the window is closed.
    fn add<F>(&self, callback: F, keep: impl FnOnce(Ticket, F)) -> CallbackId {
        self.shared.note_set_up();
        let Some(ticket) = self.page().ticket(&callback) else {
            return CallbackId::default();
        };
        self.page().census.see(&self.mark);
        let id = ticket.id;
        keep(ticket, callback);
        id
    }
}

impl<S> Clone for Window<S> {
    fn clone(&self) -> Self {
        Self {
            shared: self.shared.clone(),
            mark: self.shared.page.census.clone_mark(&self.mark),
        }
    }
}

impl<S> Drop for Window<S> {
    fn drop(&mut self) {
        let left = Rc::strong_count(&self.shared) - 1;
        if self.shared.page.census.was_last::<S>(&self.mark, left) {
            self.shared.abandon();
        }
    }
}

impl<S: 'static> Default for Window<S> {
    fn default() -> Self {
        Self::offscreen(None, None, Stage::Placeholder, 300, 150)
    }
}

impl<S> fmt::Debug for Window<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Window")
            .field(&self.shared.title.borrow())
            .finish()
    }
}
