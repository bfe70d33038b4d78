//! The queries that are running, and when the GPU's answers may be seen.

use std::{collections::VecDeque, rc::Rc};

use super::Device;
use crate::{
    diagnostics::Warning,
    driver::QueryKind,
    gl::{self, GLenum},
    objects::{Answer, Fence, Object, Query, Slot},
};

/// So many questions in one task that find no answer are taken for a loop that will never end.
const POLLS_IN_VAIN: u32 = 1000;

/// What queries measure. Each has at most one running.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Counter {
    Time,
    Samples,
    Primitives,
}

impl Counter {
    pub const ALL: [Self; 3] = [Self::Time, Self::Samples, Self::Primitives];

    /// The counter of one of the targets of queries.
    pub fn of(target: GLenum) -> Self {
        match target {
            gl::TIME_ELAPSED_EXT | gl::TIMESTAMP_EXT => Self::Time,
            gl::TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN => Self::Primitives,
            _ => Self::Samples,
        }
    }

    fn in_driver(self) -> Option<QueryKind> {
        match self {
            Self::Time => Some(QueryKind::Time),
            Self::Samples => Some(QueryKind::Samples),
            Self::Primitives => None,
        }
    }
}

#[derive(Default)]
pub(crate) struct Queries {
    /// By counter.
    running: [Slot<Query>; 3],
    /// Counts returns to the event loop.
    task: u64,
    awaits_next_task: bool,
    polls: u32,
}

impl Queries {
    pub fn running(&self, counter: Counter) -> Option<&Rc<Object<Query>>> {
        self.running[counter as usize].as_ref()
    }

    /// The counter that a query is running on, if any.
    pub fn counter_of(&self, query: &Rc<Object<Query>>) -> Option<Counter> {
        let runs_it = |&counter: &Counter| {
            self.running(counter)
                .is_some_and(|it| Rc::ptr_eq(it, query))
        };
        Counter::ALL.into_iter().find(runs_it)
    }

    /// Whether an answer is being held back until the next task.
    pub fn awaits_next_task(&self) -> bool {
        self.awaits_next_task
    }

    pub fn start_task(&mut self) {
        self.task += 1;
        (self.awaits_next_task, self.polls) = (false, 0);
    }

    /// Starts a query on a counter that has none running.
    pub fn begin(&mut self, device: &Device, counter: Counter, query: &Rc<Object<Query>>) {
        if let Some(kind) = counter.in_driver() {
            device.driver().set_query(kind, Some(query.name()));
        }
        query.primitives.set(0);
        self.running[counter as usize] = Some(Rc::clone(query));
    }

    /// Stops the query that is running on a counter, if there is one.
    pub fn end(&mut self, device: &Device, counter: Counter) {
        if let Some(query) = self.running[counter as usize].take() {
            if let Some(kind) = counter.in_driver() {
                device.driver().set_query(kind, None);
            }
            self.hold_back(&query.answer);
        }
    }

    pub fn count_primitives(&self, count: u64) {
        if let Some(query) = self.running(Counter::Primitives) {
            query.primitives.update(|all| all.saturating_add(count));
        }
    }

    pub fn record_timestamp(&mut self, device: &Device, query: &Object<Query>) {
        device.driver().query_timestamp(query.name());
        self.hold_back(&query.answer);
    }

    /// The result of a query of this target that has ended.
    pub fn result(
        &mut self,
        device: &Device,
        target: GLenum,
        query: &Object<Query>,
        warnings: &mut VecDeque<Warning>,
    ) -> Option<u64> {
        self.poll(&query.answer, warnings, || {
            match Counter::of(target).in_driver() {
                Some(kind) => device.driver().query_result(kind, query.name()),
                None => Some(query.primitives.get()),
            }
        })
    }

    pub fn has_passed(
        &mut self,
        device: &Device,
        fence: &Object<Fence>,
        warnings: &mut VecDeque<Warning>,
    ) -> bool {
        let ask = || device.driver().has_passed(fence.name()).then_some(1);
        self.poll(&fence.answer, warnings, ask).is_some()
    }

    /// An answer, which is asked for at most once in a task.
    fn poll(
        &mut self,
        answer: &Answer,
        warnings: &mut VecDeque<Warning>,
        ask: impl FnOnce() -> Option<u64>,
    ) -> Option<u64> {
        if answer.value.get().is_none() && answer.task.get() != self.task {
            self.hold_back(answer);
            answer.value.set(ask());
        } else if answer.value.get().is_none() {
            self.polls = self.polls.saturating_add(1);
            warnings.extend((self.polls == POLLS_IN_VAIN).then_some(Warning::PollingInVain));
        }
        answer.value.get()
    }

    /// Forgets an answer, and gives none before the next task.
    pub fn hold_back(&mut self, answer: &Answer) {
        answer.value.set(None);
        answer.task.set(self.task);
        self.awaits_next_task = true;
    }
}
