//! The state of a query, and of a sync object.

use std::cell::Cell;

use super::Kind;
use crate::{GLenum, driver::ResourceKind};

/// What the GPU will say later.
#[derive(Default)]
pub(crate) struct Answer {
    pub value: Cell<Option<u64>>,
    /// The task in which it was last asked for. It does not change within a task.
    pub task: Cell<u64>,
}

#[derive(Default)]
pub(crate) struct Query {
    /// Fixed for life by the first use.
    pub target: Cell<Option<GLenum>>,
    pub answer: Answer,
    /// The primitives that have been captured while it ran, which are counted here.
    pub primitives: Cell<u64>,
}

impl Kind for Query {
    const NOUN: &'static str = "query";
    const RESOURCE: Option<ResourceKind> = Some(ResourceKind::Query);
}

#[derive(Default)]
pub(crate) struct Fence {
    /// It has a value once the GPU has passed the fence.
    pub answer: Answer,
}

impl Kind for Fence {
    const NOUN: &'static str = "sync";
    const RESOURCE: Option<ResourceKind> = Some(ResourceKind::Sync);
}
