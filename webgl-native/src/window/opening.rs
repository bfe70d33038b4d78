//! The ways to open a window.

use super::Window;
use super::capture::Capture;
use super::desktop::Connection;
use super::shared::{Host, Shared, Stage};
use super::view::View;
use crate::{Backend, Error, Result};

/// The greatest width or height that a window can be asked for.
const MAX_SIDE: u32 = 16_384;

impl<S: 'static> Window<S> {
    /// Opens a window, with a canvas of the same size, in CSS pixels. It is a page of its own: to
    /// add a canvas to a page, use [`open`](Self::open).
    ///
    /// With `WEBGL_CAPTURE=out.png` in the environment, no window opens: [`run`](Self::run) steps
    /// to frame `WEBGL_FRAME` (60 by default) on the fixed clock of [`step`](Self::step), saves it
    /// and returns. With no display it does the same, and prints the path of a temporary file.
    /// `WEBGL_FRAME=1..60` saves each of those frames, as `out-01.png` and so on. A program's
    /// second window is saved as `out-window2.png`.
    ///
    /// # Errors
    /// There is no usable GL driver, a size is not from 1 to 16,384, a `WEBGL_` setting is bad,
    /// another thread has opened a window, or this is macOS and not the main thread.
    pub fn new(title: &str, width: u32, height: u32) -> Result<Self> {
        Self::new_page(None, title, (width, height))
    }

    /// [`new`](Self::new) on the given kind of driver, whatever `WEBGL_BACKEND` says.
    pub fn with_backend(backend: Backend, title: &str, width: u32, height: u32) -> Result<Self> {
        Self::new_page(Some(backend), title, (width, height))
    }

    /// Whether there is a display, without which [`new`](Self::new) draws off screen.
    ///
    /// # Errors
    /// Another thread has opened a window, or this is macOS and not the main thread.
    pub fn has_display() -> Result<bool> {
        Ok(Connection::get()?.is_some())
    }

    /// A window on no screen, for tests to [`step`](Self::step). Any thread can have any number.
    pub fn headless(width: u32, height: u32) -> Self {
        let view = View::off_screen(None, (width, height));
        Self::first_handle(Host::Headless, None, Stage::InUse, view)
    }

    /// Opens a further window of the same page, for another canvas. It is headless if this one is.
    ///
    /// The two share their state, their clock, their random numbers and their frames, and each has
    /// its own canvas and listeners. The new one stays open until it is [closed](Self::close),
    /// whether or not its handle is kept.
    ///
    /// ```
    /// use webgl_native::prelude::*;
    ///
    /// let window = Window::headless(300, 150);
    /// let map = window.open("Map", 100, 100)?;
    /// map.on_click(|clicks: &mut u32, _| *clicks += 1);
    /// map.dispatch_event(Event::Click(MouseEvent::new(5.0, 5.0)));
    /// let mut clicks = 0;
    /// window.step(&mut clicks, 1)?;
    /// assert_eq!(clicks, 1);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    #[doc(alias = "appendChild")]
    pub fn open(&self, title: &str, width: u32, height: u32) -> Result<Self> {
        self.shared.check_kept()?;
        let (host, backend, size) = (&self.shared.host, self.shared.backend, (width, height));
        check_size(size)?;
        let window = match host {
            Host::Headless if self.page().is_closed() => Self::headless(width, height),
            _ if self.page().is_closed() => return Self::new_page(backend, title, size),
            _ => Self {
                pane: self.page().add_window(open_view(host, backend, size)?),
                mark: self.page().census.further_mark(&self.mark),
                shared: self.shared.clone(),
            },
        };
        window.set_title(title);
        Ok(window)
    }

    fn new_page(backend: Option<Backend>, title: &str, size: (u32, u32)) -> Result<Self> {
        check_size(size)?;
        let host = match Capture::from_environment()? {
            Some(capture) => Host::Capture(capture),
            None => match Connection::get()? {
                Some(connection) => Host::Desktop(connection),
                None => Host::Capture(Capture::for_no_display()?),
            },
        };
        let view = open_view(&host, backend, size)?;
        let window = Self::first_handle(host, backend, Stage::AwaitsRun, view);
        window.set_title(title);
        Ok(window)
    }

    fn first_handle(host: Host, backend: Option<Backend>, stage: Stage, view: View) -> Self {
        let shared = Shared::new(host, backend, stage);
        Self {
            pane: shared.page.add_window(view),
            mark: shared.page.census.first_mark(),
            shared,
        }
    }
}

impl<S: 'static> Default for Window<S> {
    fn default() -> Self {
        let view = View::off_screen(None, (300, 150));
        Self::first_handle(Host::Headless, None, Stage::Placeholder, view)
    }
}

fn check_size((width, height): (u32, u32)) -> Result {
    if width.min(height) == 0 || width.max(height) > MAX_SIDE {
        return Err(Error::Window(format!(
            "{width}x{height} was asked for, but each side must be from 1 to {MAX_SIDE}"
        )));
    }
    Ok(())
}

fn open_view(host: &Host, backend: Option<Backend>, size: (u32, u32)) -> Result<View> {
    if let Host::Desktop(connection) = host {
        return View::on_screen(connection, backend, size);
    }
    let view = View::off_screen(backend, size);
    if let Host::Capture(_) = host {
        Capture::admit(&view);
    }
    Ok(view)
}
