//! Keeps the event loop's tasks in order. `loop.js` knows them by their numbers.

use crate::engine::call::{Native, natives};
use crate::engine::environment::environment;

// No time is negative, so times sort as their bits do.
pub const NATIVES: &[Native] = natives! { call;
    schedule(due: f64, task: u64) =>
        environment(call.ctx()).agenda.borrow_mut().insert((due.to_bits(), task));
    unschedule(due: f64, task: u64) =>
        environment(call.ctx()).agenda.borrow_mut().remove(&(due.to_bits(), task));
    firstScheduled() =>
        environment(call.ctx()).agenda.borrow().first().map(|&(_, task)| task.cast_signed());
};
