//! The state of a timer query.

use std::cell::Cell;

use super::Kind;
use crate::{GLenum, driver::ResourceKind};

#[derive(Default)]
pub(crate) struct Query {
    /// Fixed for life by the first use.
    pub target: Cell<Option<GLenum>>,
    pub result: Cell<Option<u64>>,
    /// The task in which it was last ended or polled. Its result does not change within a task.
    pub task: Cell<u64>,
}

impl Kind for Query {
    const NOUN: &'static str = "query";
    const RESOURCE: Option<ResourceKind> = Some(ResourceKind::Query);
}
