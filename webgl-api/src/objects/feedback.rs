//! The state of a transform feedback object. The driver has none: it captures one draw at a time.

use std::{cell::RefCell, rc::Rc};

use super::{CapturedBuffer, Executable, IndexedBinding, Kind};
use crate::{
    GLenum,
    driver::{ResourceKind, Webgl2Limits},
};

/// What lasts from `begin_transform_feedback` to `end_transform_feedback`.
pub(crate) struct Capture {
    pub mode: GLenum,
    pub is_paused: bool,
    /// How many have been written to each buffer.
    pub vertices: u64,
    pub linked: Rc<Executable>,
    /// Keeps the program from being linked again.
    pub _lock: Rc<()>,
    /// Keeps the buffers from being given new storage.
    pub buffers: [Option<CapturedBuffer>; Webgl2Limits::CAPTURE_BUFFERS],
}

#[derive(Default)]
pub(crate) struct TransformFeedback {
    pub buffers: RefCell<[Option<IndexedBinding>; Webgl2Limits::CAPTURE_BUFFERS]>,
    /// `None` unless it is active.
    pub capture: RefCell<Option<Capture>>,
}

impl Kind for TransformFeedback {
    const NOUN: &'static str = "transform feedback";
    const RESOURCE: Option<ResourceKind> = None;

    fn release(&self) {
        self.buffers.take();
    }
}

impl TransformFeedback {
    pub fn is_active(&self) -> bool {
        self.capture.borrow().is_some()
    }

    pub fn is_paused(&self) -> bool {
        self.capture
            .borrow()
            .as_ref()
            .is_some_and(|it| it.is_paused)
    }
}
