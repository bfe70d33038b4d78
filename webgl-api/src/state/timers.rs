//! The timer query that is running, and when results may be seen.

use std::rc::Rc;

use super::Device;
use crate::objects::{Object, Query, Slot};

#[derive(Default)]
pub(crate) struct Timers {
    running: Slot<Query>,
    /// Counts returns to the event loop.
    task: u64,
    awaits_next_task: bool,
}

impl Timers {
    pub fn running(&self) -> Option<&Rc<Object<Query>>> {
        self.running.as_ref()
    }

    /// Whether a result is being held back until the next task.
    pub fn awaits_next_task(&self) -> bool {
        self.awaits_next_task
    }

    pub fn start_task(&mut self) {
        self.task += 1;
        self.awaits_next_task = false;
    }

    /// Starts a query while none is running.
    pub fn begin(&mut self, device: &Device, query: &Rc<Object<Query>>) {
        device.driver().set_timer(Some(query.name()));
        self.running = Some(Rc::clone(query));
    }

    /// Stops the query that is running, and says whether there was one.
    pub fn end(&mut self, device: &Device) -> bool {
        let Some(query) = self.running.take() else {
            return false;
        };
        device.driver().set_timer(None);
        self.hold_back(&query);
        true
    }

    pub fn record_timestamp(&mut self, device: &Device, query: &Object<Query>) {
        device.driver().query_timestamp(query.name());
        self.hold_back(query);
    }

    /// A query's result, which does not change within a task.
    pub fn result(&mut self, device: &Device, query: &Object<Query>) -> Option<u64> {
        if query.result.get().is_none() && query.task.get() != self.task {
            self.hold_back(query);
            query.result.set(device.driver().query_result(query.name()));
        }
        query.result.get()
    }

    fn hold_back(&mut self, query: &Query) {
        query.result.set(None);
        query.task.set(self.task);
        self.awaits_next_task = true;
    }
}
