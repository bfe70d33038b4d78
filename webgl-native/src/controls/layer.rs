//! All that one window has over its canvas.

use std::cell::{Cell, LazyCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use webgl_api::TexImageSource;

use super::entry::{Change, Entry};
use super::input::{Input, Router};
use super::label::Label;
use super::lettering::Lettering;
use super::meshes::Viewport;
use super::panel::Panel;
use super::picture::Picture;
use crate::driver::Overlay;

/// No borrow is held while the program's code runs. egui is started only when it is needed.
#[derive(Default)]
pub(crate) struct Layer {
    entries: RefCell<Vec<Rc<Entry>>>,
    labels: RefCell<Vec<Label>>,
    pictures: RefCell<Vec<Picture>>,
    changes: RefCell<VecDeque<Change>>,
    /// Whether a control has been added whose field may not have been read.
    has_grown: Cell<bool>,
    painted_on: Cell<Option<Viewport>>,
    panel: RefCell<Option<Box<(Panel, Router)>>>,
    lettering: LazyCell<Box<RefCell<Lettering>>>,
}

/// Adds to a list, first clearing out what has been removed if it would have to grow.
fn push<T>(list: &RefCell<Vec<T>>, item: T, is_removed: impl Fn(&T) -> bool) {
    let mut list = list.borrow_mut();
    if list.len() == list.capacity() {
        list.retain(|item| !is_removed(item));
    }
    list.push(item);
}

fn remaining<T: Clone>(list: &RefCell<Vec<T>>, is_removed: impl Fn(&T) -> bool) -> Vec<T> {
    let mut list = list.borrow_mut();
    list.retain(|item| !is_removed(item));
    list.clone()
}

fn is_label_removed(label: &Label) -> bool {
    label.0.borrow().is_removed
}

impl Layer {
    pub fn add_entry(&self, entry: Rc<Entry>) {
        self.entries.borrow_mut().push(entry);
        self.has_grown.set(true);
    }

    pub fn remove_entry(&self, entry: &Rc<Entry>) {
        (self.entries.borrow_mut()).retain(|other| !Rc::ptr_eq(other, entry));
        if let Some(parts) = &mut *self.panel.borrow_mut() {
            parts.0.unsettle();
        }
    }

    pub fn add_label(&self) -> Label {
        let label = Label::default();
        push(&self.labels, label.clone(), is_label_removed);
        label
    }

    pub fn add_picture(&self, source: impl TexImageSource + 'static) -> Picture {
        let picture = Picture::new(source);
        push(&self.pictures, picture.clone(), Picture::is_removed);
        picture
    }

    pub fn entries(&self) -> Vec<Rc<Entry>> {
        self.entries.borrow().clone()
    }

    pub fn labels(&self) -> Vec<Label> {
        remaining(&self.labels, is_label_removed)
    }

    pub fn queue_change(&self, change: Change) {
        self.changes.borrow_mut().push_back(change);
    }

    pub fn changes_waiting(&self) -> usize {
        self.changes.borrow().len()
    }

    pub fn next_change(&self) -> Option<Change> {
        self.changes.borrow_mut().pop_front()
    }

    /// Whether there has ever been a control, so that input may matter.
    pub fn has_panel(&self) -> bool {
        self.panel.borrow().is_some() || !self.entries.borrow().is_empty()
    }

    fn with_panel<R>(&self, work: impl FnOnce(&mut Panel, &mut Router, &[Rc<Entry>]) -> R) -> R {
        let mut parts = self.panel.borrow_mut();
        let (panel, router) = &mut **parts.get_or_insert_default();
        work(panel, router, &self.entries.borrow())
    }

    /// Offers the panel an event, which [`Self::react`] acts on. True if the page must not see it.
    pub fn offer(&self, input: &Input<'_>, viewport: Viewport) -> bool {
        self.with_panel(|panel, router, entries| {
            // Movement comes too fast to lay out for, and the last frame's layout will do.
            if !matches!(input, Input::Move(_) | Input::Sequel(_)) || !panel.has_layout() {
                panel.settle(entries, viewport);
            }
            router.route(input, panel)
        })
    }

    /// Whether anything is waiting for the program's state.
    pub fn has_news(&self) -> bool {
        self.has_grown.get() || self.changes_waiting() > 0 || self.has_input()
    }

    /// Whether the fields must now be read, and [`Self::react`] called.
    pub fn needs_fields(&self) -> bool {
        self.has_grown.take() || self.has_input()
    }

    fn has_input(&self) -> bool {
        (self.panel.borrow().as_ref()).is_some_and(|parts| !parts.0.events.is_empty())
    }

    /// Queues the changes that the input makes.
    pub fn react(&self, viewport: Viewport) {
        if self.has_input() {
            let changes = self.with_panel(|panel, _, entries| panel.react(entries, viewport));
            self.changes.borrow_mut().extend(changes);
        }
    }

    pub fn is_empty(&self) -> bool {
        !self.has_panel() && self.labels.borrow().is_empty() && self.pictures.borrow().is_empty()
    }

    pub fn painted_on(&self) -> Option<Viewport> {
        self.painted_on.get()
    }

    /// Adds pictures, then labels, then controls, each in the order that they were added.
    pub fn paint(&self, viewport: Viewport, mut overlay: Overlay) -> Overlay {
        self.painted_on.set(Some(viewport));
        for picture in remaining(&self.pictures, Picture::is_removed) {
            picture.paint(viewport, &mut overlay);
        }
        let labels = self.labels();
        if !labels.is_empty() {
            (self.lettering.borrow_mut()).paint(&labels, viewport, &mut overlay);
        }
        if self.has_panel() {
            self.with_panel(|panel, _, entries| {
                panel.settle(entries, viewport);
                panel.paint(viewport, &mut overlay);
            });
        }
        overlay
    }
}
