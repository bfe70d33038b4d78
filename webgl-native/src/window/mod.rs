//! The page around the canvas: a window, its clock, and the callbacks that it runs.
//!
//! [`Window`] only records what a program asks for: in a `Pane` what belongs to one window, and in
//! a `Page` what several may share. Two loops carry that out with the same steps: `onscreen` on the
//! real clock, and `offscreen` on a fixed one. They find the thread's pages in the `roster`.

#[cfg(feature = "controls")]
mod bindings;
mod callback;
mod capture;
mod clicks;
mod clock;
#[cfg(feature = "controls")]
mod control;
#[cfg(feature = "controls")]
mod controls;
mod desktop;
mod events;
mod files;
mod inbox;
mod listeners;
mod loader;
mod loading;
mod modes;
mod offscreen;
mod onscreen;
mod opening;
#[cfg(feature = "controls")]
mod overlay;
mod ownership;
mod page;
mod pane;
mod roster;
mod shared;
mod timers;
mod timing;
mod view;

use std::fmt;
use std::rc::Rc;

use webgl_api::Canvas;

pub use callback::{CallbackId, Outcome};
#[cfg(feature = "controls")]
pub use control::Control;
pub use events::{Event, KeyboardEvent, MouseEvent, PointerEvent, Touch, TouchEvent, WheelEvent};
pub use loading::Loading;

use crate::{Image, Result};
use callback::Ticket;
use desktop::Screen;
use ownership::{Abandon, Mark};
use page::Page;
use pane::Pane;
use shared::{Host, Shared};
use view::View;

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
/// A program may have any number of windows: see [`open`](Self::open) and [`start`](Self::start).
///
/// Clones are the same window, and callbacks may hold them. The default is a placeholder that lets
/// the state derive `Default`; it is on no screen, and using it logs a warning.
pub struct Window<S = ()> {
    shared: Rc<Shared<S>>,
    pane: Rc<Pane<S>>,
    mark: Mark,
}

impl<S: 'static> Window<S> {
    /// Runs callbacks until the last window is closed. A [`headless`](Self::headless) page runs
    /// alone, and also stops when it has nothing left to do.
    ///
    /// Every window that is open on this thread runs too. One from another call of
    /// [`new`](Self::new) is lent `state` if that is of its type, unless [`start`](Self::start) has
    /// given it its own. One that has no state to be had is shown, but its callbacks wait, and this
    /// does not wait for it.
    ///
    /// In a callback, where the loop is running already, this is `start`, and returns at once.
    ///
    /// # Errors
    /// A callback returned one, a file failed to load and had no [`Loading::on_error`], a capture
    /// could not be saved, or the connection to the display was lost. All the windows that ran are
    /// then closed.
    pub fn run(&self, mut state: S) -> Result {
        let (host, page) = (&self.shared.host, self.page());
        if roster::is_running() && !matches!(host, Host::Headless) {
            return self.start(state);
        }
        if self.shared.is_started() {
            return Err(
                "this window has been started, and has its state; run one that has not".into(),
            );
        }
        self.shared.note_loop()?;
        let _looping = page.census.start_loop(&self.mark);
        let result = match host {
            Host::Desktop(connection) => {
                roster::run(&mut state, |state| onscreen::run(connection, state))
            }
            Host::Capture(capture) => roster::run(&mut state, |state| {
                offscreen::capture(capture, page.frame.get(), &self.pane.view, state)
            }),
            Host::Headless => offscreen::run(page, &mut state),
        };
        page.close();
        result
    }

    /// Gives this window's page a state of its own, of any type, and returns at once. Its callbacks
    /// then run during another window's [`run`](Self::run), and the state is dropped when it closes.
    ///
    /// ```no_run
    /// use webgl_native::prelude::*;
    ///
    /// let (keys, clicks) = (Window::new("Keys", 300, 150)?, Window::new("Clicks", 300, 150)?);
    /// keys.on_key_down(|typed: &mut String, event| typed.push_str(&event.key));
    /// clicks.on_click(|count: &mut u32, _| *count += 1);
    /// keys.start(String::new())?;
    /// clicks.run(0)?;
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// The page has a state already, or is headless.
    pub fn start(&self, state: S) -> Result {
        self.shared.check_kept()?;
        if let Host::Headless = self.shared.host {
            return Err("a headless window runs only in its own `step` or `run`".into());
        }
        if self.shared.is_started() || self.page().census.is_looping() {
            return Err("this window's page is running already, and has its state".into());
        }
        self.shared.start(state);
        Ok(())
    }

    /// Runs `frames` animation frames of a page that is off screen, on a fixed clock, for all its
    /// windows.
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
        if let Host::Desktop(_) = self.shared.host {
            return Err("only a headless window can be stepped".into());
        }
        self.shared.note_loop()?;
        let _looping = self.page().census.start_loop(&self.mark);
        (0..frames).try_for_each(|_| offscreen::step(self.page(), state))
    }

    /// Takes the window off the screen, stops its loads and drops its callbacks. Its context goes
    /// on working, unseen. After the last window, [`run`](Self::run) returns once the current
    /// callback has.
    ///
    /// A page's first window stands for the page: its frames, timers and loads go on for as long as
    /// any window that [`open`](Self::open) added is left.
    pub fn close(&self) {
        self.page().close_window(&self.pane);
        self.shared.drop_state_if_closed();
    }

    /// Whether the program or the user has closed the window.
    #[doc(alias = "closed")]
    pub fn is_closed(&self) -> bool {
        self.view().is_closed()
    }

    /// The canvas. Like one styled `width: 100%; height: 100%`, it is stretched over the window,
    /// and its own width and height change only when the program sets them.
    #[doc(alias = "getElementById", alias = "querySelector")]
    pub fn canvas(&self) -> Canvas {
        self.shared.note_set_up();
        self.view().canvas.clone()
    }

    /// The picture that the canvas last showed, at the canvas's size and with its alpha.
    pub fn screenshot(&self) -> Image {
        self.view().canvas.shown().into()
    }

    /// Milliseconds since the page's first window was opened.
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
    /// page starts from s = 1, and a call sets s = (1664525 s + 1013904223) mod 2³² and returns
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
        let canvas = &self.view().canvas;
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
        self.view().canvas.client_width()
    }

    /// The height of the window's contents in CSS pixels, which is the canvas's `client_height`.
    #[doc(alias = "innerHeight")]
    pub fn inner_height(&self) -> u32 {
        self.view().canvas.client_height()
    }

    /// The text in the title bar.
    pub fn title(&self) -> String {
        self.view().title.borrow().clone()
    }

    /// Sets the text in the title bar.
    pub fn set_title(&self, title: impl fmt::Display) {
        // winit panics on a NUL, and Wayland drops a client whose message is over 4 KiB.
        let mut title = title.to_string().replace('\0', "\u{FFFD}");
        title.truncate(title.floor_char_boundary(1024));
        if let Some(screen) = self.screen() {
            screen.set_title(&title);
        }
        self.view().title.replace(title);
    }

    fn view(&self) -> &View {
        &self.pane.view
    }

    fn screen(&self) -> Option<&Screen> {
        self.view().screen.as_deref()
    }

    fn page(&self) -> &Page<S> {
        &self.shared.page
    }

    /// Has `keep` store a callback, unless the window is closed.
    fn add<F>(&self, callback: F, keep: impl FnOnce(Ticket, F)) -> CallbackId {
        self.shared.note_set_up();
        let Some(ticket) = self.page().ticket(&self.pane, &callback) else {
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
            pane: self.pane.clone(),
            mark: self.shared.page.census.clone_mark(&self.mark),
        }
    }
}

impl<S> Drop for Window<S> {
    fn drop(&mut self) {
        let left = Rc::strong_count(&self.shared) - 1;
        if self.shared.page.census.was_last::<S>(&self.mark, left) && !self.shared.is_started() {
            self.shared.abandon();
        }
    }
}

impl<S> fmt::Debug for Window<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Window")
            .field(&self.pane.view.title.borrow())
            .finish()
    }
}
