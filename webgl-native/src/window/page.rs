//! What a program has asked of windows that share a clock, and the steps that the event loops take
//! with it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use super::callback::{CallbackId, Owner, Registry, Ticket};
use super::clock::Clock;
use super::events::Event;
use super::loader::{Loader, Waker};
use super::ownership::Census;
use super::pane::Pane;
use super::timers::Timers;
use super::view::View;
use crate::Result;

type Once<S> = Box<dyn FnOnce(&mut S, f64) -> Result>;
type Repeating<S> = Box<dyn FnMut(&mut S, f64) -> Result>;

pub(super) enum FrameCallback<S> {
    Once(Once<S>),
    Repeating(Repeating<S>),
}

pub(super) struct Page<S> {
    pub(super) clock: Clock,
    /// How many frames a fixed clock has been stepped.
    pub(super) frame: Cell<u64>,
    /// The state of the random sequence that goes with a fixed clock.
    seed: Cell<u32>,
    pub(super) census: Rc<Census>,
    pub(super) frames: Registry<FrameCallback<S>>,
    pub(super) timers: Timers<S>,
    pub(super) loader: Loader<S>,
    /// Its open windows, oldest first.
    panes: RefCell<Vec<Rc<Pane<S>>>>,
    next_owner: Cell<Owner>,
    last_id: Cell<CallbackId>,
    closed: Cell<bool>,
}

impl<S> Page<S> {
    pub(super) fn new(clock: Clock, waker: Option<Waker>) -> Self {
        Self {
            clock,
            frame: Cell::new(0),
            seed: Cell::new(1),
            census: Rc::default(),
            frames: Registry::new(),
            timers: Timers::new(),
            loader: Loader::new(waker),
            panes: RefCell::default(),
            next_owner: Cell::new(Owner::PAGE),
            last_id: Cell::default(),
            closed: Cell::new(false),
        }
    }

    pub(super) fn add_window(&self, view: View) -> Rc<Pane<S>> {
        view.canvas.set_loading(!self.loader.pending.is_empty());
        let pane = Rc::new(Pane::new(view, self.next_owner.get()));
        self.next_owner.update(Owner::next);
        self.panes.borrow_mut().push(pane.clone());
        pane
    }

    /// The windows that are open now. A callback may open and close others meanwhile.
    pub(super) fn panes(&self) -> Vec<Rc<Pane<S>>> {
        self.panes.borrow().clone()
    }

    pub(super) fn views(&self) -> Vec<Rc<View>> {
        let panes = self.panes.borrow();
        panes.iter().map(|pane| pane.view.clone()).collect()
    }

    pub(super) fn random(&self) -> f64 {
        if let Clock::Real { .. } = self.clock {
            return fastrand::f64();
        }
        (self.seed).update(|seed| seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
        f64::from(self.seed.get()) / 2_f64.powi(32)
    }

    /// Leave to add a callback through `pane`. There is none if it would never be called.
    pub(super) fn ticket(&self, pane: &Pane<S>, callback: &impl Sized) -> Option<Ticket> {
        self.last_id.update(CallbackId::next);
        let has_ended = self.is_closed() || pane.owner != Owner::PAGE && pane.view.is_closed();
        (!has_ended).then(|| Ticket {
            id: self.last_id.get(),
            owner: pane.owner,
            _counted: self.census.count(callback),
        })
    }

    pub(super) fn is_closed(&self) -> bool {
        self.closed.get()
    }

    /// Closes one window. The page goes with the last.
    pub(super) fn close_window(&self, pane: &Pane<S>) {
        if pane.view.is_closed() {
            return;
        }
        (self.panes.borrow_mut()).retain(|other| other.owner != pane.owner);
        pane.close();
        if self.panes.borrow().is_empty() {
            self.close();
        } else if pane.owner != Owner::PAGE {
            for id in self.frames.ids_of(pane.owner) {
                self.frames.remove(id);
            }
            for id in self.loader.pending.ids_of(pane.owner) {
                self.loader.pending.remove(id);
            }
            self.timers.remove_all_of(pane.owner);
            self.note_loading();
        }
    }

    /// Closes every window, stops the loads and drops every callback, apart from one that is running.
    pub(super) fn close(&self) {
        if self.closed.replace(true) {
            return;
        }
        self.loader.stop();
        self.frames.clear();
        self.timers.clear();
        self.panes.take().iter().for_each(|pane| pane.close());
    }

    /// Tells each canvas whether files are loading.
    pub(super) fn note_loading(&self) {
        let is_loading = !self.loader.pending.is_empty();
        for view in self.views() {
            view.canvas.set_loading(is_loading);
        }
    }

    /// Whether a frame, a timer or a file is waited for.
    pub(super) fn has_tasks(&self) -> bool {
        !self.frames.is_empty() || self.timers.next().is_some() || !self.loader.pending.is_empty()
    }

    pub(super) fn has_events(&self) -> bool {
        (self.panes.borrow().iter()).any(|pane| pane.view.has_events())
    }

    /// How long a loop on the real clock may sleep, frames apart.
    pub(super) fn time_to_next_task(&self) -> Option<Duration> {
        if self.has_events() || self.loader.has_finished() {
            return Some(Duration::ZERO);
        }
        let until = |due: f64| Duration::from_secs_f64((due - self.clock.now()).max(0.0) / 1000.0);
        let timer = self.timers.next().map(|(_, due)| until(due));
        let views = self.views();
        let events = (views.iter()).filter_map(|view| view.time_to_next_event());
        events.chain(timer).min()
    }

    /// Runs what is due on the real clock. True if there was anything.
    pub(super) fn run_due_tasks(&self, state: &mut S) -> Result<bool> {
        let mut any = self.deliver_events(state)?;
        any |= self.deliver_loads(state, self.loader.finished())?;
        // Only the timers that are due already, so that slow ones cannot shut out input.
        let now = self.clock.now();
        while let Some((id, _)) = self.timers.next().filter(|&(_, due)| due < now) {
            any = true;
            self.timers.run(id, state, self.clock.now())?;
        }
        Ok(any)
    }

    /// Moves a fixed clock to `time`, stopping at each timer. Files take no time to load.
    pub(super) fn run_tasks_until(&self, state: &mut S, time: f64) -> Result {
        while !self.is_closed() {
            while self.deliver_loads(state, self.loader.pending.ids())? {}
            if self.deliver_events(state)? {
                continue;
            }
            let Some((id, due)) = self.timers.next().filter(|&(_, due)| due <= time) else {
                break;
            };
            self.clock.advance(due);
            self.timers.run(id, state, self.clock.now())?;
        }
        self.clock.advance(time);
        Ok(())
    }

    /// Moves a fixed clock on to the next frame, and runs that.
    pub(super) fn step(&self, state: &mut S) -> Result<bool> {
        self.frame.update(|frame| frame + 1);
        self.run_tasks_until(state, self.frame.get() as f64 * 1000.0 / 60.0)?;
        self.run_frame(state)
    }

    /// Runs the frame's callbacks. True if there were any.
    pub(super) fn run_frame(&self, state: &mut S) -> Result<bool> {
        let (now, any) = (self.clock.now(), !self.frames.is_empty());
        for id in self.frames.ids() {
            let repeated = self.frames.lend(id, |entry| match entry {
                FrameCallback::Repeating(callback) => Some(callback(state, now)),
                FrameCallback::Once(_) => None,
            });
            if let Some(result) = repeated.flatten() {
                result?;
            } else if let Some(FrameCallback::Once(callback)) = self.frames.remove(id) {
                callback(state, now)?;
            }
        }
        #[cfg(feature = "controls")]
        (self.panes().iter()).try_for_each(|pane| pane.controls.read_fields(state))?;
        Ok(any)
    }

    /// Does without the state: its windows can be closed, and no input piles up.
    pub(super) fn stand_by(&self) {
        for pane in self.panes() {
            if pane.view.inbox.discard_input() {
                self.close_window(&pane);
            }
        }
    }

    /// Delivers the events that are waiting now. True if there were any.
    fn deliver_events(&self, state: &mut S) -> Result<bool> {
        if !self.has_events() {
            return Ok(false);
        }
        for pane in self.panes() {
            for event in pane.view.inbox.drain() {
                let delivered = pane.deliver(state, &event, self.clock.now());
                if event == Event::Close {
                    self.close_window(&pane);
                }
                delivered?;
            }
            #[cfg(feature = "controls")]
            pane.controls.deliver(state)?;
            pane.deliver_context_events(state)?;
        }
        Ok(true)
    }

    /// Calls back for these files, waiting for each. True if there were any.
    fn deliver_loads(
        &self,
        state: &mut S,
        loads: impl Iterator<Item = CallbackId>,
    ) -> Result<bool> {
        let mut any = false;
        for deliver in loads.filter_map(|id| self.loader.pending.remove(id)) {
            deliver(state)?;
            any = true;
        }
        self.note_loading();
        Ok(any)
    }
}
