//! One window and its canvas, on a screen or off it, apart from anything that needs the state's type.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use webgl_api::Canvas;

use super::desktop::{Connection, Screen};
use super::events::Event;
use super::inbox::Inbox;
use crate::headless::Headless;
use crate::{Backend, Result};

pub(super) struct View {
    pub(super) canvas: Canvas,
    pub(super) screen: Option<Rc<Screen>>,
    pub(super) inbox: Rc<Inbox>,
    pub(super) title: RefCell<String>,
    /// Which of the program's captured windows it is, until its last picture has been saved.
    pub(super) capture_number: Cell<Option<u64>>,
    #[cfg(feature = "controls")]
    pub(super) layer: crate::controls::Layer,
    is_closed: Cell<bool>,
}

impl View {
    pub(super) fn on_screen(
        connection: &Connection,
        backend: Option<Backend>,
        size: (u32, u32),
    ) -> Result<Self> {
        let screen = connection.open(backend, size)?;
        Ok(Self::new(screen.create_canvas(size), Some(screen)))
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
            is_closed: Cell::default(),
        }
    }

    pub(super) fn queue_event(&self, event: Event) {
        if !self.is_closed() {
            self.inbox.push(event);
        }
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
        self.canvas.set_loading(false);
        if let (Some(screen), Some(connection)) = (&self.screen, Connection::existing()) {
            screen.close();
            connection.settle();
        }
        self.inbox.clear();
    }
}
