//! One window of the system's.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::Duration;

use webgl_api::Canvas;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{DeviceEvent, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Window, WindowAttributes, WindowId};

use super::fullscreen::Fullscreen;
use super::gl_window::GlWindow;
use super::input::{Geometry, Input};
use super::x11::XWindow;
use crate::window::events::Event;
use crate::window::inbox::Inbox;
use crate::{Backend, Result};

/// For a monitor that does not say.
const USUAL_MILLIHERTZ: u32 = 60_000;

pub(in crate::window) struct Screen {
    pub(super) id: WindowId,
    /// Here until it is closed.
    window: RefCell<Option<Rc<GlWindow>>>,
    x11: Option<XWindow>,
    pub(in crate::window) inbox: Rc<Inbox>,
    input: RefCell<Input>,
    fullscreen: RefCell<Fullscreen>,
    /// In pixels, when last measured.
    size: Cell<(u32, u32)>,
    /// What the program was last told.
    reported: Cell<Geometry>,
    millihertz: Cell<u32>,
    is_occluded: Cell<bool>,
    /// Whether winit has panicked, maybe holding the lock that its window needs for everything.
    is_poisoned: Cell<bool>,
    /// Whether there has been a frame since it was last drawn.
    pub(in crate::window) is_behind: Cell<bool>,
    /// Whether showing its picture waits for the monitor.
    pub(in crate::window) sets_the_pace: Cell<bool>,
}

impl Screen {
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        backend: Option<Backend>,
        (width, height): (u32, u32),
    ) -> Result<(Self, Canvas)> {
        let attributes = WindowAttributes::default()
            .with_title("")
            // No other program should notice it while winit cannot be kept from using it.
            .with_visible(false)
            .with_inner_size(LogicalSize::new(width, height));
        let window = GlWindow::open(event_loop, &attributes, backend)?;
        let canvas = window.output.create_canvas(width, height);
        let screen = Self {
            id: window.winit.id(),
            x11: XWindow::watch(&window),
            window: RefCell::new(Some(window.into())),
            inbox: Rc::default(),
            input: RefCell::default(),
            fullscreen: RefCell::default(),
            size: Cell::new((width, height)),
            reported: Cell::new(((width, height), 1.0)),
            millihertz: Cell::new(USUAL_MILLIHERTZ),
            is_occluded: Cell::new(false),
            is_poisoned: Cell::new(false),
            is_behind: Cell::new(false),
            sets_the_pace: Cell::new(false),
        };
        screen.check_monitor();
        screen.unless_gone(|window| window.set_visible(true));
        let geometry @ ((width, height), _) = screen.geometry();
        screen.reported.set(geometry);
        canvas.set_client_size(width, height);
        Ok((screen, canvas))
    }

    /// Takes it off the screen. Its context goes on working.
    pub(in crate::window) fn close(&self) {
        self.unlock_pointer();
        self.unless_gone(|window| window.set_visible(false));
        self.x11.iter().for_each(XWindow::stop_watching);
        match self.window.take() {
            Some(window) if !self.is_poisoned.get() => window.detach(),
            window => std::mem::forget(window),
        }
    }

    pub(super) fn is_open(&self) -> bool {
        self.window.borrow().is_some()
    }

    pub(super) fn x11(&self) -> Option<&XWindow> {
        self.x11.as_ref()
    }

    pub(in crate::window) fn scale(&self) -> f64 {
        (self.window()).map_or(self.reported.get().1, |window| window.winit.scale_factor())
    }

    pub(in crate::window) fn pixel_size(&self) -> (u32, u32) {
        self.measure().unwrap_or(self.size.get())
    }

    pub(in crate::window) fn set_title(&self, title: &str) {
        self.unless_gone(|window| window.set_title(title));
    }

    /// The time between the monitor's refreshes. Not every driver waits for them by itself.
    pub(in crate::window) fn frame_period(&self) -> Duration {
        Duration::from_secs(1000) / self.millihertz.get()
    }

    pub(in crate::window) fn is_visible(&self) -> bool {
        !self.is_occluded.get()
            && (self.window()).is_some_and(|window| window.winit.is_minimized() != Some(true))
    }

    /// A Wayland compositor answers this only when it wants a frame.
    pub(in crate::window) fn request_redraw(&self) {
        self.window()
            .inspect(|window| window.winit.request_redraw());
    }

    /// Gives [`Self::present`] something to draw over the canvas.
    #[cfg(feature = "controls")]
    pub(in crate::window) fn set_overlay(&self, overlay: crate::driver::Overlay) {
        if let Some(window) = self.window() {
            window.output.set_overlay(overlay);
        }
    }

    /// Shows the canvas's last picture.
    pub(in crate::window) fn present(&self) {
        self.is_behind.set(false);
        if let (Some(window), Some(size)) = (self.window(), self.measure()) {
            window.present(size, self.sets_the_pace.get());
        }
    }

    pub(in crate::window) fn lock_pointer(&self) -> Result<(), String> {
        // Escape could not reach it, and the user would be trapped.
        if !self.input.borrow().is_focused {
            return Err(
                "the window does not have the keyboard; ask in a listener such as on_click".into(),
            );
        }
        let grabbed = self.unless_gone(|window| {
            match &self.x11 {
                Some(x11) => x11.confine_pointer(),
                None => window
                    .set_cursor_grab(CursorGrabMode::Locked)
                    .map_err(Into::into),
            }
            .map(|()| window.set_cursor_visible(false))
        });
        (grabbed.ok_or("the window has gone")?).map_err(|error| error.to_string())?;
        self.input.borrow_mut().lock();
        Ok(())
    }

    pub(in crate::window) fn unlock_pointer(&self) {
        let Some(position) = self.input.borrow_mut().unlock() else {
            return;
        };
        self.unless_gone(|window| {
            // Either fails only where the system has let go of the mouse already.
            _ = window.set_cursor_position(position);
            _ = window.set_cursor_grab(CursorGrabMode::None);
            window.set_cursor_visible(true);
        });
        self.x11.iter().for_each(XWindow::release_pointer);
    }

    pub(in crate::window) fn request_fullscreen(&self, wanted: bool) {
        self.fullscreen.borrow_mut().note_request(wanted);
        let mode = wanted.then_some(winit::window::Fullscreen::Borderless(None));
        self.unless_gone(|window| window.set_fullscreen(mode));
    }

    /// How long until the system's answer to a request is overdue, if one is waited for.
    pub(in crate::window) fn patience(&self) -> Option<Duration> {
        self.fullscreen.borrow_mut().patience()
    }

    pub(super) fn handle(&self, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.inbox.push(Event::Close),
            WindowEvent::Occluded(occluded) => self.is_occluded.set(occluded),
            WindowEvent::Moved(_) => self.check_monitor(),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.check_monitor();
                self.check_size();
                self.check_fullscreen();
                self.request_redraw();
            }
            event => {
                let emit = |event| self.inbox.push(event);
                (self.input.borrow_mut()).translate(event, self.reported.get(), emit);
            }
        }
    }

    pub(super) fn handle_device(&self, event: &DeviceEvent) {
        (self.input.borrow_mut()).translate_device(event, |event| self.inbox.push(event));
    }

    /// Queues what was waiting for the system to have nothing more to say.
    pub(super) fn flush_events(&self) {
        (self.input.borrow_mut()).flush(self.reported.get(), |event| self.inbox.push(event));
        if self.patience().is_some_and(|left| left.is_zero()) {
            self.check_size();
            self.check_fullscreen();
        }
    }

    /// After a panic in winit: true if another program has destroyed this window.
    pub(super) fn give_up_if_gone(&self) -> bool {
        let is_gone = self.measure().is_none();
        if is_gone {
            self.is_poisoned.set(true);
            self.inbox.push(Event::Close);
        }
        is_gone
    }

    fn check_monitor(&self) {
        let rate = self.unless_gone(|window| window.current_monitor()?.refresh_rate_millihertz());
        let rate = rate.flatten().filter(|&rate| rate > 0);
        self.millihertz.set(rate.unwrap_or(USUAL_MILLIHERTZ));
    }

    fn check_size(&self) {
        let now @ ((width, height), _) = self.geometry();
        // Windows reports a minimised window as empty.
        if width.min(height) > 0 && self.reported.replace(now) != now {
            self.inbox.push(Event::Resize { width, height });
        }
    }

    /// It goes by the size that was last reported, so that the `resize` comes before the change.
    fn check_fullscreen(&self) {
        let (size, scale) = self.reported.get();
        let is_leaving = self.fullscreen.borrow_mut().is_leaving();
        let is_fullscreen = self.unless_gone(|window| {
            // On X11 winit knows only what was asked for.
            let covers = || {
                (window.current_monitor())
                    .is_some_and(|monitor| monitor.size().to_logical::<u32>(scale) == size.into())
            };
            match (window.fullscreen().is_some(), &self.x11) {
                (is_asked_for, Some(_)) => (is_asked_for || is_leaving) && covers(),
                (is_fullscreen, None) => is_fullscreen,
            }
        });
        let mut fullscreen = self.fullscreen.borrow_mut();
        let Some(event) = fullscreen.observe(is_fullscreen == Some(true)) else {
            return;
        };
        // If the user took it out, winit on X11 would ignore the next request.
        if event
            == (Event::FullscreenChange {
                is_fullscreen: false,
            })
            && !fullscreen.is_awaited()
        {
            self.unless_gone(|window| window.set_fullscreen(None));
        }
        self.inbox.push(event);
    }

    /// The size in pixels, unless the window is closed or another program has destroyed it.
    fn measure(&self) -> Option<(u32, u32)> {
        let window = self.window()?;
        self.size.set(match &self.x11 {
            Some(x11) => x11.measure()?,
            None => window.winit.inner_size().into(),
        });
        Some(self.size.get())
    }

    /// Makes a call that winit would panic in, were the window gone.
    fn unless_gone<R>(&self, call: impl FnOnce(&Window) -> R) -> Option<R> {
        let (window, _) = self.window().zip(self.measure())?;
        match panic::catch_unwind(AssertUnwindSafe(|| call(&window.winit))) {
            Ok(result) => Some(result),
            // It went during the call.
            Err(_) if self.give_up_if_gone() => None,
            Err(panic) => panic::resume_unwind(panic),
        }
    }

    fn window(&self) -> Option<Rc<GlWindow>> {
        (self.window.borrow().clone()).filter(|_| !self.is_poisoned.get())
    }

    fn geometry(&self) -> Geometry {
        let (size, scale) = (PhysicalSize::<u32>::from(self.pixel_size()), self.scale());
        (size.to_logical::<u32>(scale).into(), scale)
    }
}
