//! What a program has asked of its window, and the steps that both event loops take with it.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::{Instant, SystemTime};

use webgl_api::{Canvas, ContextEvent};

use super::callback::{CallbackId, Registry, Ticket};
use super::events::{Event, EventKind};
use super::loader::{Loader, Waker};
use super::ownership::Census;
use super::timers::Timers;
use crate::Result;

type FrameCallback<S> = Box<dyn FnOnce(&mut S, f64) -> Result>;
pub(super) type Listener<S, E> = Box<dyn FnMut(&mut S, &E) -> Result>;

pub(super) enum Clock {
    Real { opened: Instant },
    Fixed(Cell<f64>),
}

impl Clock {
    pub(super) fn now(&self) -> f64 {
        match self {
            Self::Real { opened } => opened.elapsed().as_secs_f64() * 1000.0,
            Self::Fixed(now) => now.get(),
        }
    }

    pub(super) fn date(&self) -> f64 {
        match self {
            Self::Real { .. } => match SystemTime::UNIX_EPOCH.elapsed() {
                Ok(since) => since.as_millis() as f64,
                Err(before) => -(before.duration().as_millis() as f64),
            },
            Self::Fixed(now) => now.get().floor(),
        }
    }

    /// Moves a fixed clock on to `time`, unless it is past that already.
    pub(super) fn advance(&self, time: f64) {
        if let Self::Fixed(now) = self {
            now.update(|now| now.max(time));
        }
    }
}

pub(super) struct Page<S> {
    pub(super) canvas: Canvas,
    pub(super) clock: Clock,
    /// The state of the random sequence that goes with a fixed clock.
    seed: Cell<u32>,
    pub(super) census: Rc<Census>,
    pub(super) frames: Registry<FrameCallback<S>>,
    pub(super) timers: Timers<S>,
    pub(super) loader: Loader<S>,
    input_listeners: [Registry<Listener<S, Event>>; EventKind::COUNT],
    pub(super) context_listeners: Registry<Listener<S, ContextEvent>>,
    events: RefCell<VecDeque<Event>>,
    last_id: Cell<CallbackId>,
    closed: Cell<bool>,
}

impl<S> Page<S> {
    pub(super) fn new(canvas: Canvas, clock: Clock, waker: Option<Waker>) -> Self {
        Self {
            canvas,
            clock,
            seed: Cell::new(1),
            census: Rc::default(),
            frames: Registry::new(),
            timers: Timers::new(),
            loader: Loader::new(waker),
            input_listeners: std::array::from_fn(|_| Registry::new()),
            context_listeners: Registry::new(),
            events: RefCell::default(),
            last_id: Cell::default(),
            closed: Cell::new(false),
        }
    }

    pub(super) fn random(&self) -> f64 {
        if let Clock::Real { .. } = self.clock {
            return fastrand::f64();
        }
        (self.seed).update(|seed| seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
        f64::from(self.seed.get()) / 2_f64.powi(32)
    }

    /// Leave to add a callback. A closed page would never call it, and gives none.
    pub(super) fn ticket(&self, callback: &impl Sized) -> Option<Ticket> {
        self.last_id.update(CallbackId::next);
        (!self.is_closed()).then(|| Ticket {
            id: self.last_id.get(),
            counted: self.census.count(callback),
        })
    }

    pub(super) fn listeners(&self, kind: EventKind) -> &Registry<Listener<S, Event>> {
        &self.input_listeners[kind as usize]
    }

    pub(super) fn remove_listener(&self, id: CallbackId) {
        self.context_listeners.remove(id);
        for listeners in &self.input_listeners {
            listeners.remove(id);
        }
    }

    pub(super) fn is_closed(&self) -> bool {
        self.closed.get()
    }

    /// Stops the loads and drops every callback, apart from one that is running.
    pub(super) fn close(&self) {
        if self.closed.replace(true) {
            return;
        }
        self.loader.stop();
        self.canvas.set_loading(false);
        self.frames.clear();
        self.timers.clear();
        self.input_listeners.iter().for_each(Registry::clear);
        self.context_listeners.clear();
        self.events.take();
    }

    pub(super) fn queue_event(&self, event: Event) {
        if !self.is_closed() {
            self.events.borrow_mut().push_back(event);
        }
    }

    pub(super) fn has_events(&self) -> bool {
        !self.events.borrow().is_empty() || self.canvas.has_events()
    }

    /// Delivers the events that are waiting now. True if there were any.
    pub(super) fn deliver_events(&self, state: &mut S) -> Result<bool> {
        if !self.has_events() {
            return Ok(false);
        }
        // One at a time, so that the rest are not lost if a listener fails.
        let waiting = self.events.borrow().len();
        for event in (0..waiting).map_while(|_| self.events.borrow_mut().pop_front()) {
            if let Event::Resize { width, height } = event {
                self.canvas.set_client_size(width, height);
            }
            notify(self.listeners(event.kind()), state, &event)?;
        }
        // A panic waits until the canvas has acted on the event.
        let mut outcome = Ok(Ok(()));
        self.canvas.dispatch_events(|event| {
            if let Ok(Ok(())) = outcome {
                let notify = || notify(&self.context_listeners, state, event);
                outcome = panic::catch_unwind(AssertUnwindSafe(notify));
            }
        });
        outcome.unwrap_or_else(|panic| panic::resume_unwind(panic))?;
        Ok(true)
    }

    /// Calls back for these files, waiting for each. True if there were any.
    pub(super) fn deliver_loads(
        &self,
        state: &mut S,
        loads: impl Iterator<Item = CallbackId>,
    ) -> Result<bool> {
        let pending = &self.loader.pending;
        let mut any = false;
        for deliver in loads.filter_map(|id| pending.remove(id)) {
            deliver(state)?;
            any = true;
        }
        self.canvas.set_loading(!pending.is_empty());
        Ok(any)
    }

    /// Runs the frame's callbacks, and hands what has been drawn to the compositor.
    pub(super) fn run_frame(&self, state: &mut S) -> Result {
        let now = self.clock.now();
        for callback in self.frames.ids().filter_map(|id| self.frames.remove(id)) {
            callback(state, now)?;
        }
        self.canvas.composite();
        Ok(())
    }
}

fn notify<S, E>(listeners: &Registry<Listener<S, E>>, state: &mut S, event: &E) -> Result {
    let call = |id| listeners.lend(id, |listener| listener(state, event));
    listeners.ids().filter_map(call).collect()
}
