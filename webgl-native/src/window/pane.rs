//! One of a page's windows, with its listeners.

use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

use webgl_api::ContextEvent;

use super::callback::{CallbackId, Owner, Registry};
use super::events::{Event, EventKind, noting_prevention};
use super::view::View;
use crate::Result;

pub(super) type Listener<S, E> = Box<dyn FnMut(&mut S, &E) -> Result>;

pub(super) struct Pane<S> {
    pub(super) view: Rc<View>,
    /// Whose are the frames, timers and loads that are asked for through this window.
    pub(super) owner: Owner,
    input_listeners: [Registry<Listener<S, Event>>; EventKind::COUNT],
    pub(super) context_listeners: Registry<Listener<S, ContextEvent>>,
    #[cfg(feature = "controls")]
    pub(super) controls: super::bindings::Bindings<S>,
}

impl<S> Pane<S> {
    pub(super) fn new(view: View, owner: Owner) -> Self {
        let view = Rc::new(view);
        Self {
            #[cfg(feature = "controls")]
            controls: super::bindings::Bindings::new(view.clone()),
            view,
            owner,
            input_listeners: std::array::from_fn(|_| Registry::new()),
            context_listeners: Registry::new(),
        }
    }

    pub(super) fn listeners(&self, kind: EventKind) -> &Registry<Listener<S, Event>> {
        &self.input_listeners[kind as usize]
    }

    pub(super) fn has_listeners(&self) -> bool {
        #[cfg(feature = "controls")]
        if !self.controls.hooks.is_empty() {
            return true;
        }
        !(self.input_listeners.iter().all(Registry::is_empty) && self.context_listeners.is_empty())
    }

    pub(super) fn remove_listener(&self, id: CallbackId) {
        self.context_listeners.remove(id);
        for listeners in &self.input_listeners {
            listeners.remove(id);
        }
    }

    pub(super) fn close(&self) {
        self.view.close();
        self.input_listeners.iter().for_each(Registry::clear);
        self.context_listeners.clear();
        #[cfg(feature = "controls")]
        self.controls.hooks.clear();
    }

    /// Gives one event to its listeners, at the page's time `now`.
    pub(super) fn deliver(&self, state: &mut S, event: &Event, now: f64) -> Result {
        #[cfg(feature = "controls")]
        if self.controls.take(state, event)? {
            return Ok(());
        }
        if !self.view.before_listeners(event) {
            return Ok(());
        }
        let (result, is_prevented) =
            noting_prevention(|| notify(self.listeners(event.kind()), state, event));
        self.view.after_listeners(event, is_prevented, now);
        result
    }

    pub(super) fn deliver_context_events(&self, state: &mut S) -> Result {
        // A panic waits until the canvas has acted on the event.
        let mut outcome = Ok(Ok(()));
        self.view.canvas.dispatch_events(|event| {
            if let Ok(Ok(())) = outcome {
                let notify = || notify(&self.context_listeners, state, event);
                outcome = panic::catch_unwind(AssertUnwindSafe(notify));
            }
        });
        outcome.unwrap_or_else(|panic| panic::resume_unwind(panic))
    }
}

fn notify<S, E>(listeners: &Registry<Listener<S, E>>, state: &mut S, event: &E) -> Result {
    let call = |id| listeners.lend(id, |listener| listener(state, event));
    listeners.ids().filter_map(call).collect()
}
