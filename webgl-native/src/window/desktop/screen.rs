//! One window of the system's.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::Duration;

use webgl_api::Canvas;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{DeviceEvent, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::{WindowAttributes, WindowId};

use super::gl_window::GlWindow;
use super::input::Input;
use super::x11::XWindow;
use crate::window::events::Event;
use crate::window::inbox::Inbox;
use crate::{Backend, Result};

/// For a monitor that does not say.
const USUAL_MILLIHERTZ: u32 = 60_000;

pub(in crate::window) struct Screen {
    window: Rc<GlWindow>,
    x11: Option<XWindow>,
    pub(in crate::window) inbox: Rc<Inbox>,
    input: RefCell<Input>,
    /// In pixels, when last measured.
    size: Cell<(u32, u32)>,
    /// The size in CSS pixels and the scale, as the program was last told them.
    reported: Cell<((u32, u32), f64)>,
    millihertz: Cell<u32>,
    is_open: Cell<bool>,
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
    ) -> Result<Self> {
        let attributes = WindowAttributes::default()
            .with_title("")
            // No other program should notice it while winit cannot be kept from using it.
            .with_visible(false)
            .with_inner_size(LogicalSize::new(width, height));
        let window = GlWindow::open(event_loop, &attributes, backend)?;
        let screen = Self {
            x11: XWindow::watch(&window),
            window: Rc::new(window),
            inbox: Rc::default(),
            input: RefCell::default(),
            size: Cell::new((width, height)),
            reported: Cell::default(),
            millihertz: Cell::new(USUAL_MILLIHERTZ),
            is_open: Cell::new(true),
            is_occluded: Cell::new(false),
            is_poisoned: Cell::new(false),
            is_behind: Cell::new(false),
            sets_the_pace: Cell::new(false),
        };
        screen.check_monitor();
        screen.unless_gone(|window| window.set_visible(true));
        screen.reported.set((screen.client_size(), screen.scale()));
        Ok(screen)
    }

    pub(in crate::window) fn create_canvas(&self, (width, height): (u32, u32)) -> Canvas {
        let canvas = self.window.output.create_canvas(width, height);
        let ((width, height), _) = self.reported.get();
        canvas.set_client_size(width, height);
        canvas
    }

    /// Takes it off the screen. Its context goes on working.
    pub(in crate::window) fn close(&self) {
        self.unless_gone(|window| window.set_visible(false));
        self.is_open.set(false);
        self.x11.iter().for_each(XWindow::stop_watching);
    }

    pub(super) fn is_open(&self) -> bool {
        self.is_open.get()
    }

    pub(super) fn id(&self) -> WindowId {
        self.winit().id()
    }

    pub(super) fn x11(&self) -> Option<&XWindow> {
        self.x11.as_ref()
    }

    pub(in crate::window) fn scale(&self) -> f64 {
        if self.is_poisoned.get() {
            1.0
        } else {
            self.winit().scale_factor()
        }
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
            && !self.is_poisoned.get()
            && self.winit().is_minimized() != Some(true)
    }

    /// A Wayland compositor answers this only when it wants a frame.
    pub(in crate::window) fn request_redraw(&self) {
        self.winit().request_redraw();
    }

    /// Gives [`Self::present`] something to draw over the canvas.
    #[cfg(feature = "controls")]
    pub(in crate::window) fn set_overlay(&self, overlay: crate::driver::Overlay) {
        if self.is_open() && !self.is_poisoned.get() {
            self.window.output.set_overlay(overlay);
        }
    }

    /// Shows the canvas's last picture.
    pub(in crate::window) fn present(&self) {
        self.is_behind.set(false);
        if let Some(size) = self.measure() {
            self.window.present(size, self.sets_the_pace.get());
        }
    }

    pub(super) fn handle(&self, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.inbox.push(Event::Close),
            WindowEvent::Occluded(occluded) => self.is_occluded.set(occluded),
            WindowEvent::Moved(_) => self.check_monitor(),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.check_monitor();
                self.check_size();
                self.request_redraw();
            }
            event => {
                let (size, scale) = self.reported.get();
                let emit = |event| self.inbox.push(event);
                self.input.borrow_mut().translate(event, scale, size, emit);
            }
        }
    }

    pub(super) fn handle_device(&self, event: &DeviceEvent) {
        self.input.borrow_mut().note_device(event);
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
        let now @ ((width, height), _) = (self.client_size(), self.scale());
        // Windows reports a minimised window as empty.
        if width.min(height) > 0 && self.reported.replace(now) != now {
            self.inbox.push(Event::Resize { width, height });
        }
    }

    /// The size in pixels, unless the window is closed or another program has destroyed it.
    fn measure(&self) -> Option<(u32, u32)> {
        self.size.set(match &self.x11 {
            _ if !self.is_open() => return None,
            Some(x11) => x11.measure()?,
            None => self.winit().inner_size().into(),
        });
        Some(self.size.get())
    }

    /// Makes a call that winit would panic in, were the window gone.
    fn unless_gone<R>(&self, call: impl FnOnce(&winit::window::Window) -> R) -> Option<R> {
        self.measure()?;
        match panic::catch_unwind(AssertUnwindSafe(|| call(self.winit()))) {
            Ok(result) => Some(result),
            // It went during the call.
            Err(_) if self.give_up_if_gone() => None,
            Err(panic) => panic::resume_unwind(panic),
        }
    }

    fn winit(&self) -> &winit::window::Window {
        &self.window.winit
    }

    fn client_size(&self) -> (u32, u32) {
        let size = PhysicalSize::<u32>::from(self.pixel_size());
        size.to_logical::<u32>(self.scale()).into()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if self.is_poisoned.get() {
            std::mem::forget(self.window.clone());
        }
    }
}
