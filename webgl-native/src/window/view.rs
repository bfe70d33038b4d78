//! One window and its canvas, on a screen or off it, apart from anything that needs the state's type.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use webgl_api::Canvas;
use webgl_api::diagnostics::report;

use super::clicks::Compatibility;
use super::desktop::{Connection, Screen};
use super::events::Event;
use super::inbox::Inbox;
use crate::headless::Headless;
use crate::{Backend, Result};

/// What a window that is off screen fills.
const MONITOR: (u32, u32) = (1920, 1080);

pub(super) struct View {
    pub(super) canvas: Canvas,
    pub(super) screen: Option<Rc<Screen>>,
    pub(super) inbox: Rc<Inbox>,
    pub(super) title: RefCell<String>,
    /// Which of the program's captured windows it is, until its last picture has been saved.
    pub(super) capture_number: Cell<Option<u64>>,
    #[cfg(feature = "controls")]
    pub(super) layer: crate::controls::Layer,
    compatibility: RefCell<Compatibility>,
    has_pointer_lock: Cell<bool>,
    is_fullscreen: Cell<bool>,
    /// Off screen: whether full screen was last asked for, and the size to come back to.
    wants_fullscreen: Cell<bool>,
    windowed_size: Cell<(u32, u32)>,
    is_closed: Cell<bool>,
}

impl View {
    pub(super) fn on_screen(
        connection: &Connection,
        backend: Option<Backend>,
        size: (u32, u32),
    ) -> Result<Self> {
        let (screen, canvas) = connection.open(backend, size)?;
        Ok(Self::new(canvas, Some(screen)))
    }

    pub(super) fn off_screen(backend: Option<Backend>, (width, height): (u32, u32)) -> Self {
        let canvas = Canvas::new(Headless(backend), width, height);
        canvas.set_client_size(width, height);
        Self::new(canvas, None)
    }

    fn new(canvas: Canvas, screen: Option<Rc<Screen>>) -> Self {
        Self {
            canvas,
            inbox: (screen.as_ref()).map_or_else(Rc::default, |screen| screen.inbox.clone()),
            screen,
            title: RefCell::default(),
            capture_number: Cell::default(),
            #[cfg(feature = "controls")]
            layer: Default::default(),
            compatibility: RefCell::default(),
            has_pointer_lock: Cell::default(),
            is_fullscreen: Cell::default(),
            wants_fullscreen: Cell::default(),
            windowed_size: Cell::default(),
            is_closed: Cell::default(),
        }
    }

    pub(super) fn queue_event(&self, event: Event) {
        match event {
            _ if self.is_closed() => {}
            Event::FullscreenChange { is_fullscreen } => self.request_fullscreen(is_fullscreen),
            event => self.inbox.push(event),
        }
    }

    /// Acts on an event whose turn has come. False if its listeners are not to get it.
    pub(super) fn before_listeners(&self, event: &Event) -> bool {
        let unlock = Event::PointerLockChange { is_locked: false };
        match *event {
            Event::Resize { width, height } => self.canvas.set_client_size(width, height),
            Event::FullscreenChange { is_fullscreen } => self.is_fullscreen.set(is_fullscreen),
            Event::PointerLockChange { is_locked } => return self.change_pointer_lock(is_locked),
            Event::Blur if self.has_pointer_lock() => self.inbox.push_next([unlock]),
            Event::KeyDown(ref key)
                if key.key == "Escape" && (self.has_pointer_lock() || self.is_fullscreen()) =>
            {
                self.inbox.push_next([unlock]);
                if self.is_fullscreen() {
                    self.request_fullscreen(false);
                }
                return false;
            }
            _ => {}
        }
        self.compatibility.borrow_mut().admits(event)
    }

    /// Queues what follows from an event by default.
    pub(super) fn after_listeners(&self, event: &Event, is_prevented: bool, now: f64) {
        if !self.is_closed() {
            let events = (self.compatibility.borrow_mut()).after(event, is_prevented, now);
            self.inbox.push_next(events);
        }
    }

    /// How long a loop on the real clock may leave it alone.
    pub(super) fn time_to_next_event(&self) -> Option<Duration> {
        let answer = self.screen.as_ref().and_then(|screen| screen.patience());
        answer
            .into_iter()
            .chain(self.canvas.time_to_next_event())
            .min()
    }

    pub(super) fn has_pointer_lock(&self) -> bool {
        self.has_pointer_lock.get()
    }

    /// True if that changed anything.
    fn change_pointer_lock(&self, is_locked: bool) -> bool {
        if is_locked == self.has_pointer_lock() {
            return false;
        }
        match &self.screen {
            Some(screen) if !is_locked => screen.unlock_pointer(),
            Some(screen) => {
                if let Err(why) = screen.lock_pointer() {
                    report(
                        log::Level::Warn,
                        format_args!("request_pointer_lock: {why}"),
                    );
                    self.inbox.push_next([Event::PointerLockError]);
                    return false;
                }
            }
            None => {}
        }
        self.has_pointer_lock.set(is_locked);
        true
    }

    pub(super) fn is_fullscreen(&self) -> bool {
        self.is_fullscreen.get()
    }

    fn request_fullscreen(&self, is_fullscreen: bool) {
        if let Some(screen) = &self.screen {
            return screen.request_fullscreen(is_fullscreen);
        }
        if self.wants_fullscreen.replace(is_fullscreen) == is_fullscreen {
            return;
        }
        let size = (self.canvas.client_width(), self.canvas.client_height());
        if is_fullscreen && !self.is_fullscreen() {
            self.windowed_size.set(size);
        }
        let (width, height) = if is_fullscreen {
            MONITOR
        } else {
            self.windowed_size.get()
        };
        self.inbox.push(Event::Resize { width, height });
        self.inbox.push(Event::FullscreenChange { is_fullscreen });
    }

    pub(super) fn has_events(&self) -> bool {
        #[cfg(feature = "controls")]
        if self.layer.has_news() {
            return true;
        }
        !self.inbox.is_empty() || self.canvas.has_events()
    }

    /// Without the feature, nothing can be over the canvas.
    #[cfg(not(feature = "controls"))]
    pub(super) fn with_overlay(&self, picture: crate::Image) -> Result<crate::Image> {
        Ok(picture)
    }

    pub(super) fn is_closed(&self) -> bool {
        self.is_closed.get()
    }

    pub(super) fn close(&self) {
        self.is_closed.set(true);
        self.has_pointer_lock.set(false);
        self.is_fullscreen.set(false);
        self.canvas.set_loading(false);
        if let (Some(screen), Some(connection)) = (&self.screen, Connection::existing()) {
            screen.close();
            connection.settle();
        }
        self.inbox.clear();
    }
}
