//! What the windows of one page and their clones share, and how its life ends.

use std::any::{Any, type_name};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::thread;
use std::time::{Duration, Instant};

use log::Level;
use webgl_api::diagnostics::report;

use super::capture::Capture;
use super::clock::Clock;
use super::desktop::Connection;
use super::ownership::{self, Abandon};
use super::page::Page;
use super::roster::{self, Member, Task};
use super::view::View;
use crate::{Backend, Error, Result};

/// Where a page's windows are.
pub(super) enum Host {
    Desktop(&'static Connection),
    Capture(Capture),
    Headless,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    /// A default value that has yet to be warned about.
    Placeholder,
    /// It shows nothing until it is run.
    AwaitsRun,
    /// The loop is running without it, for lack of a state, and has said so.
    AwaitsState,
    InUse,
    /// The program seemed to have no handle left, so its callbacks were dropped.
    Abandoned,
}

pub(super) struct Shared<S> {
    pub(super) page: Page<S>,
    pub(super) host: Host,
    pub(super) backend: Option<Backend>,
    /// What `start` was given.
    own_state: RefCell<Option<S>>,
    stage: Cell<Stage>,
}

impl<S: 'static> Shared<S> {
    pub(super) fn new(host: Host, backend: Option<Backend>, stage: Stage) -> Rc<Self> {
        Error::was_made();
        let page = match host {
            Host::Desktop(connection) => {
                let opened = Instant::now();
                Page::new(Clock::Real { opened }, Some(connection.waker()))
            }
            Host::Capture(_) | Host::Headless => Page::new(Clock::Fixed(0.0.into()), None),
        };
        let shared = Rc::new(Self {
            page,
            host,
            backend,
            own_state: RefCell::default(),
            stage: Cell::new(stage),
        });
        ownership::abandon_with_thread(Rc::<Self>::downgrade(&shared));
        if !matches!(shared.host, Host::Headless) {
            roster::enrol(Rc::<Self>::downgrade(&shared));
        }
        shared
    }

    /// Lends `call` its own state, or else the loop's if that fits, or else nothing if that does.
    fn with_state<R>(&self, lent: &mut dyn Any, call: impl FnOnce(&mut S) -> R) -> Option<R> {
        let (mut own, nothing): (_, &mut dyn Any) = (self.own_state.borrow_mut(), &mut ());
        let state = (own.as_mut().or(lent.downcast_mut())).or(nothing.downcast_mut())?;
        let _looping = self.page.census.enter_loop();
        Some(call(state))
    }
}

impl<S> Shared<S> {
    /// Notes that the program is setting the window up, and so is not on its way out with an error.
    pub(super) fn note_set_up(&self) {
        match self.stage.get() {
            Stage::AwaitsRun => _ = Error::was_made(),
            Stage::Placeholder => {
                self.stage.set(Stage::InUse);
                warn(
                    "this window is a default value, so nothing will be shown; give your state a \
                     clone of the one from Window::new",
                );
            }
            Stage::AwaitsState | Stage::InUse | Stage::Abandoned => {}
        }
    }

    pub(super) fn check_kept(&self) -> Result {
        self.note_set_up();
        if self.stage.get() == Stage::Abandoned {
            return Err(
                "this window's callbacks were dropped, as only they seemed to hold it; keep the \
                 first handle to it until you have finished"
                    .into(),
            );
        }
        Ok(())
    }

    pub(super) fn note_loop(&self) -> Result {
        self.check_kept()?;
        self.stage.set(Stage::InUse);
        Ok(())
    }

    pub(super) fn is_started(&self) -> bool {
        !(self.own_state.try_borrow()).is_ok_and(|state| state.is_none())
    }

    /// Keeps `state` for its callbacks until the page is closed.
    pub(super) fn start(&self, state: S) {
        self.own_state.replace(Some(state));
        self.drop_state_if_closed();
        // The roster now has a reason to hold it.
        roster::members();
    }

    /// The state often holds the window, so nothing else would free it. One that a callback has
    /// goes when that returns.
    pub(super) fn drop_state_if_closed(&self) {
        if self.page.is_closed() {
            let state = self
                .own_state
                .try_borrow_mut()
                .map(|mut state| state.take());
            drop(state);
        }
    }
}

impl<S: 'static> Member for Shared<S> {
    fn joins(&self, lent: &dyn Any) -> bool {
        let joins = self.is_started() || lent.is::<S>() || <dyn Any>::is::<S>(&());
        let has_callbacks =
            || self.page.has_tasks() || (self.page.panes().iter()).any(|pane| pane.has_listeners());
        if joins {
            self.stage.set(Stage::InUse);
        } else if self.stage.get() == Stage::AwaitsRun && has_callbacks() {
            self.stage.set(Stage::AwaitsState);
            let title = self.views().first().map(|view| view.title.borrow().clone());
            warn(&format!(
                "the callbacks of the window {:?} must wait, since `run` was not given a {}; to \
                 run them too, call that window's `start(state)` first",
                title.unwrap_or_default(),
                type_name::<S>(),
            ));
        }
        joins
    }

    fn perform(&self, task: Task, lent: &mut dyn Any) -> Result<bool> {
        let page = &self.page;
        let performed = self.with_state(lent, |state| match (task, &page.clock) {
            (Task::Due, Clock::Real { .. }) => page.run_due_tasks(state),
            (Task::Due, Clock::Fixed(now)) => page.run_tasks_until(state, now.get()).map(|()| true),
            (Task::Frame, _) => page.run_frame(state),
            (Task::Step, _) => page.step(state),
        });
        if performed.is_none() {
            page.stand_by();
        }
        self.drop_state_if_closed();
        performed.unwrap_or(Ok(false))
    }

    fn time_to_next_task(&self) -> Option<Duration> {
        self.page.time_to_next_task()
    }

    fn wants_frame(&self) -> bool {
        !self.page.frames.is_empty()
    }

    fn views(&self) -> Vec<Rc<View>> {
        self.page.views()
    }

    fn has_own_state(&self) -> bool {
        self.is_started()
    }

    fn is_closed(&self) -> bool {
        self.page.is_closed()
    }

    fn close(&self) {
        self.page.close();
        self.drop_state_if_closed();
    }
}

impl<S> Abandon for Shared<S> {
    fn abandon(&self) {
        // A thread can end inside a callback, by `process::exit`.
        if self.page.is_closed() || self.page.census.is_looping() {
            return;
        }
        let was_forgotten = self.stage.replace(Stage::Abandoned) == Stage::AwaitsRun;
        if was_forgotten && !thread::panicking() && !Error::was_made() {
            warn(
                "the window was never run, so nothing was shown; keep it, and end `main` with \
                 `window.run(state)`, or `window.run(())` if there is no state",
            );
        }
        self.page.close();
        self.drop_state_if_closed();
    }
}

impl<S> Drop for Shared<S> {
    fn drop(&mut self) {
        ownership::forget(self);
        self.abandon();
    }
}

fn warn(message: &str) {
    report(Level::Warn, format_args!("{message}"));
}
