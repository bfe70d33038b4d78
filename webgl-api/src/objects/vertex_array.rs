//! The state of a vertex array. The context's default one is an object like any other.

use std::{
    cell::{Ref, RefCell},
    rc::Rc,
};

use super::{Buffer, Held, Kind, Object, same};
use crate::{
    driver::{AttributeFormat, Limits, ResourceKind},
    formats::Numbers,
    gl,
    owner::Change,
};

/// The positions of the bits that are set.
#[inline]
pub(crate) fn bits(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        position
    })
}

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
                integer: false,
            },
            offset: 0,
            length: 16,
        }
    }
}

impl Pointer {
    /// What a shader gets from it.
    pub fn numbers(&self) -> Numbers {
        match self.format.ty {
            _ if !self.format.integer => Numbers::Float,
            gl::BYTE | gl::SHORT | gl::INT => Numbers::Int,
            _ => Numbers::Uint,
        }
    }

    /// Whether a buffer of `size` bytes holds any whole value.
    #[inline]
    pub fn fits_in(&self, size: u32) -> bool {
        self.offset <= i64::from(size) - i64::from(self.length)
    }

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

impl Attribute {
    /// How many vertices its buffer has values for, or with a divisor how many instances.
    #[inline]
    pub fn supply(&self) -> Option<u64> {
        let count = self.pointer.count_in(self.buffer.as_ref()?.size());
        Some(count * u64::from(self.divisor.max(1)))
    }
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
    bindings: RefCell<Bindings>,
}

impl Kind for VertexArray {
    const NOUN: &'static str = "vertex array";
    const RESOURCE: Option<ResourceKind> = None;

    fn release(&self) {
        self.bindings.take();
    }
}

impl Object<VertexArray> {
    #[inline]
    pub fn bindings(&self) -> Ref<'_, Bindings> {
        self.bindings.borrow()
    }

    pub fn set_enabled(&self, index: usize, on: bool) {
        let enabled = &mut self.bindings.borrow_mut().enabled;
        if (*enabled >> index & 1 != 0) != on {
            *enabled ^= 1 << index;
            self.owner().note(Change::Attributes);
        }
    }

    #[inline]
    pub fn set_pointer(&self, index: usize, pointer: Pointer, buffer: Option<&Rc<Object<Buffer>>>) {
        let attribute = &mut self.bindings.borrow_mut().attributes[index];
        if attribute.pointer != pointer || !same(attribute.buffer.as_deref(), buffer) {
            attribute.pointer = pointer;
            attribute.buffer = buffer.map(Held::new);
            self.owner().note(Change::Attributes);
        }
    }

    pub fn set_divisor(&self, index: usize, divisor: u32) {
        let attribute = &mut self.bindings.borrow_mut().attributes[index];
        if std::mem::replace(&mut attribute.divisor, divisor) != divisor {
            self.owner().note(Change::Attributes);
        }
    }

    #[inline]
    pub fn set_index_buffer(&self, buffer: Option<&Rc<Object<Buffer>>>) {
        self.bindings.borrow_mut().index_buffer = buffer.map(Held::new);
        self.owner().note(Change::Indices);
    }

    /// Takes a buffer out of every attribute, and out of the indices.
    pub fn forget(&self, buffer: &Rc<Object<Buffer>>) {
        let bindings = &mut *self.bindings.borrow_mut();
        let attributes = bindings
            .attributes
            .iter_mut()
            .map(|attribute| &mut attribute.buffer);
        for slot in attributes.chain([&mut bindings.index_buffer]) {
            slot.take_if(|bound| Rc::ptr_eq(bound, buffer));
        }
        self.owner().note(Change::Attributes);
    }
}
