//! The timers that are waiting, in the order that they are due.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use super::callback::{CallbackId, Owner, Registry, Ticket};
use crate::Result;

pub(super) type TimerCallback<S> = Box<dyn FnMut(&mut S) -> Result>;

pub(super) struct Timers<S> {
    callbacks: Registry<TimerCallback<S>>,
    queue: RefCell<Queue>,
    /// How many timers led, one setting the next, to the one that is running.
    nesting: Cell<u32>,
}

struct Timing {
    due: f64,
    period: Option<f64>,
    nesting: u32,
}

#[derive(Default)]
struct Queue {
    timings: BTreeMap<CallbackId, Timing>,
    /// No time is negative, so their bits sort as they do.
    order: BTreeSet<(u64, CallbackId)>,
}

impl Queue {
    fn insert(&mut self, id: CallbackId, timing: Timing) {
        self.order.insert((timing.due.to_bits(), id));
        self.timings.insert(id, timing);
    }

    fn remove(&mut self, id: CallbackId) -> Option<Timing> {
        let timing = self.timings.remove(&id)?;
        self.order.remove(&(timing.due.to_bits(), id));
        Some(timing)
    }
}

/// HTML's rule, which keeps a chain of zero delays from stopping the clock or taking a whole core.
fn clamp_delay(milliseconds: f64, nesting: u32) -> f64 {
    let least = if nesting > 5 { 4.0 } else { 0.0 };
    milliseconds.max(least).min(i32::MAX.into())
}

impl<S> Timers<S> {
    pub(super) fn new() -> Self {
        Self {
            callbacks: Registry::new(),
            queue: RefCell::default(),
            nesting: Cell::new(0),
        }
    }

    pub(super) fn add(
        &self,
        ticket: Ticket,
        callback: TimerCallback<S>,
        now: f64,
        delay: f64,
        repeats: bool,
    ) {
        let nesting = self.nesting.get();
        let timing = Timing {
            due: now + clamp_delay(delay, nesting),
            period: repeats.then_some(delay),
            nesting: nesting.saturating_add(1),
        };
        self.queue.borrow_mut().insert(ticket.id, timing);
        self.callbacks.insert(ticket, callback);
    }

    pub(super) fn remove(&self, id: CallbackId) {
        self.queue.borrow_mut().remove(id);
        self.callbacks.remove(id);
    }

    pub(super) fn remove_all_of(&self, owner: Owner) {
        for id in self.callbacks.ids_of(owner) {
            self.remove(id);
        }
    }

    pub(super) fn clear(&self) {
        self.queue.take();
        self.callbacks.clear();
    }

    /// The timer that is due first, and when.
    pub(super) fn next(&self) -> Option<(CallbackId, f64)> {
        let &(due, id) = self.queue.borrow().order.first()?;
        Some((id, f64::from_bits(due)))
    }

    pub(super) fn run(&self, id: CallbackId, state: &mut S, now: f64) -> Result {
        let Some(timing) = self.queue.borrow_mut().remove(id) else {
            return Ok(());
        };
        let _nested = Nested(&self.nesting, self.nesting.replace(timing.nesting));
        let result = if let Some(period) = timing.period {
            let next = Timing {
                // An interval keeps its beat, but does not make up for the calls that it missed.
                due: (timing.due + clamp_delay(period, timing.nesting)).max(now),
                nesting: timing.nesting.saturating_add(1),
                ..timing
            };
            self.queue.borrow_mut().insert(id, next);
            self.callbacks.lend(id, |callback| callback(state))
        } else {
            (self.callbacks.remove(id)).map(|mut callback| callback(state))
        };
        result.unwrap_or(Ok(()))
    }
}

/// Puts the nesting level back, even after a panic.
struct Nested<'a>(&'a Cell<u32>, u32);

impl Drop for Nested<'_> {
    fn drop(&mut self) {
        self.0.set(self.1);
    }
}
