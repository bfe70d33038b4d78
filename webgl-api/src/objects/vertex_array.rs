//! The state of a vertex array. The context's default one is an object like any other.

use std::cell::{Cell, RefCell};

use super::{Buffer, Held, Kind};
use crate::{
    driver::{AttributeFormat, Limits, ResourceKind},
    gl,
};

/// The arguments of `vertex_attrib_pointer`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pointer {
    pub format: AttributeFormat,
    pub offset: i64,
    /// The bytes in one vertex's components.
    pub length: u8,
}

impl Default for Pointer {
    fn default() -> Self {
        Self {
            format: AttributeFormat {
                size: 4,
                ty: gl::FLOAT,
                normalized: false,
                stride: 0,
            },
            offset: 0,
            length: 16,
        }
    }
}

impl Pointer {
    /// How many whole values a buffer of `size` bytes holds.
    #[inline]
    pub fn count_in(&self, size: u32) -> u64 {
        let stride = match self.format.stride {
            0 => self.length,
            stride => stride,
        };
        let after_first = (i64::from(size) - i64::from(self.length)).saturating_sub(self.offset);
        u32::try_from(after_first).map_or(0, |bytes| u64::from(bytes / u32::from(stride)) + 1)
    }
}

#[derive(Default)]
pub(crate) struct Attribute {
    pub buffer: Option<Held<Buffer>>,
    pub pointer: Pointer,
    pub divisor: u32,
}

/// The first fields share a cache line with the first attribute.
#[derive(Default)]
#[repr(C)]
pub(crate) struct Bindings {
    /// Bit `i` is set while attribute `i` is enabled as an array.
    pub enabled: u32,
    pub index_buffer: Option<Held<Buffer>>,
    pub attributes: [Attribute; Limits::ATTRIBUTES],
}

#[derive(Default)]
pub(crate) struct VertexArray {
    pub has_been_bound: Cell<bool>,
    pub bindings: RefCell<Bindings>,
}

impl Kind for VertexArray {
    const NOUN: &'static str = "vertex array";
    const RESOURCE: Option<ResourceKind> = None;

    fn release(&self) {
        self.bindings.take();
    }
}
