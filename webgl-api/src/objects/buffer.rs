//! The state of a buffer.

use std::cell::{Cell, RefCell};

use super::{Kind, index_data::IndexData};
use crate::{ElementType, GLenum, driver::ResourceKind, gl};

/// The small fields, which a draw reads, stay ahead of the large one.
#[repr(C)]
pub(crate) struct Buffer {
    /// Fixed for life by the first binding.
    pub target: Cell<Option<GLenum>>,
    pub size: Cell<u32>,
    pub usage: Cell<GLenum>,
    /// The kind of array that `buffer_data` was last given.
    pub element_type: Cell<ElementType>,
    /// Empty unless the target is `ELEMENT_ARRAY_BUFFER`.
    pub indices: RefCell<IndexData>,
}

impl Default for Buffer {
    fn default() -> Self {
        let (target, size, indices) = Default::default();
        Self {
            target,
            size,
            usage: Cell::new(gl::STATIC_DRAW),
            element_type: Cell::new(ElementType::Other),
            indices,
        }
    }
}

impl Kind for Buffer {
    const NOUN: &'static str = "buffer";
    const RESOURCE: Option<ResourceKind> = Some(ResourceKind::Buffer);

    fn release(&self) {
        self.indices.take();
    }
}
