//! The state of a buffer.

use std::{
    cell::{Cell, RefCell},
    ops::Range,
    rc::Rc,
};

use super::{IndexType, Kind, Object, check_same_target, index_data::IndexData};
use crate::{
    ArrayBufferView, ElementType, GLenum,
    diagnostics::{Failure, Result},
    driver::{Driver, ResourceKind},
    gl,
    owner::Change,
    pixels::zeroed,
};

/// The small fields, which a draw reads, stay ahead of the large one.
#[repr(C)]
pub(crate) struct Buffer {
    /// What it was first bound to, which decides for life whether it holds indices.
    target: Cell<Option<GLenum>>,
    size: Cell<u32>,
    usage: Cell<GLenum>,
    element_type: Cell<ElementType>,
    /// The type of index that it was last drawn with, which the next draw most likely has too.
    drawn_as: Cell<Option<IndexType>>,
    /// How many indices of active transform feedback objects have it.
    captures: Cell<u32>,
    /// Empty unless the target is `ELEMENT_ARRAY_BUFFER`.
    indices: RefCell<IndexData>,
}

impl Default for Buffer {
    fn default() -> Self {
        let (target, size, drawn_as, captures, indices) = Default::default();
        Self {
            target,
            size,
            drawn_as,
            captures,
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

impl Buffer {
    pub fn has_been_bound(&self) -> bool {
        self.target.get().is_some()
    }

    #[inline]
    pub fn holds_indices(&self) -> bool {
        self.target.get() == Some(gl::ELEMENT_ARRAY_BUFFER)
    }

    /// What the driver binds it to.
    #[inline]
    fn driver_target(&self) -> GLenum {
        if self.holds_indices() {
            gl::ELEMENT_ARRAY_BUFFER
        } else {
            gl::ARRAY_BUFFER
        }
    }

    /// Checks that the buffer can be bound to `target`. Indices and other data are kept apart for
    /// life, so that the GPU never writes an index.
    #[inline]
    pub fn claim(&self, target: GLenum) -> Result {
        let for_indices = target == gl::ELEMENT_ARRAY_BUFFER;
        match self.target.get() {
            None => self.target.set(Some(target)),
            Some(_) if self.holds_indices() == for_indices => {}
            Some(_) if matches!(target, gl::COPY_READ_BUFFER | gl::COPY_WRITE_BUFFER) => {}
            first => check_same_target::<Self>(first, target)?,
        }
        Ok(())
    }

    #[inline]
    pub fn size(&self) -> u32 {
        self.size.get()
    }

    /// Whether an active transform feedback has it, which counts on its size.
    pub fn is_captured_to(&self) -> bool {
        self.captures.get() > 0
    }

    pub fn usage(&self) -> GLenum {
        self.usage.get()
    }

    /// The kind of array that `buffer_data` was last given.
    #[inline]
    pub fn element_type(&self) -> ElementType {
        self.element_type.get()
    }

    /// A buffer that is given arrays of two kinds may hold anything.
    #[inline(always)]
    pub fn note_written_as(&self, element_type: ElementType) {
        if self.element_type() != element_type {
            self.element_type.set(ElementType::Other);
        }
    }

    /// Whether every index in the buffer is known to be below `vertices`.
    #[inline]
    pub fn has_indices_below(&self, ty: IndexType, vertices: u64) -> bool {
        self.indices.borrow().all_below(ty, vertices)
    }

    /// Remembers a draw's type of index, unless that is one to warn of.
    #[inline]
    pub fn note_drawn_as(&self, ty: IndexType) {
        let suits = ty.suits(self.element_type());
        self.drawn_as.set(suits.then_some(ty));
    }

    /// The type that it was last drawn with, if it [has only such indices](Self::has_indices_below).
    #[inline(always)]
    pub fn safe_type(&self, vertices: u64) -> Option<IndexType> {
        (self.drawn_as.get()).filter(|&ty| self.has_indices_below(ty, vertices))
    }
}

/// Marks a buffer as [captured to](Buffer::is_captured_to) for as long as it lives.
pub(crate) struct CapturedBuffer(Rc<Object<Buffer>>);

impl CapturedBuffer {
    pub fn new(buffer: &Rc<Object<Buffer>>) -> Self {
        buffer.captures.update(|count| count + 1);
        Self(Rc::clone(buffer))
    }
}

impl Drop for CapturedBuffer {
    fn drop(&mut self) {
        self.0.captures.update(|count| count - 1);
    }
}

impl Object<Buffer> {
    /// Replaces the contents of a buffer that has been bound with `data`, or else with zeros.
    pub fn define(
        &self,
        driver: &dyn Driver,
        size: u32,
        data: Option<ArrayBufferView<'_>>,
        usage: GLenum,
    ) -> std::result::Result<(), Failure> {
        let (mut indices, target) = (Vec::new(), self.driver_target());
        if self.holds_indices() {
            indices = self.indices.borrow_mut().take_room(size as usize)?;
            if let Some(data) = data {
                indices.copy_from_slice(data.bytes);
            }
            self.owner().note(Change::Indices);
        }
        let outcome = match data {
            Some(data) => driver.buffer_data(self.name(), target, data.bytes, usage),
            None => driver.allocate_buffer(self.name(), target, size, usage),
        };
        // After a failure the driver's storage is undefined, so nothing may be read from it.
        let (size, indices) = outcome.map_or((0, Vec::new()), |()| (size, indices));
        // Only a vertex array or an indexed binding counts on the size, and those hold the buffer.
        if self.size.replace(size) != size && self.is_held() {
            self.owner().note(Change::Supply);
        }
        self.usage.set(usage);
        (self.element_type).set(data.map_or(ElementType::Other, |data| data.element_type));
        if self.holds_indices() {
            self.drawn_as.set(None);
            let can_read_back = driver.capabilities().reads_buffers;
            self.indices.borrow_mut().define(indices, can_read_back);
        }
        outcome
    }

    /// Overwrites bytes that lie inside the buffer.
    #[inline(always)]
    pub fn write(&self, driver: &dyn Driver, offset: u32, data: &[u8]) {
        if self.holds_indices() && self.indices.borrow_mut().write(offset as usize, data) {
            self.owner().note(Change::Indices);
        }
        driver.buffer_sub_data(self.name(), self.driver_target(), offset, data);
    }

    /// Fills `bytes` from a place inside the buffer.
    pub fn read(
        &self,
        driver: &dyn Driver,
        offset: u32,
        bytes: &mut [u8],
    ) -> std::result::Result<(), Failure> {
        match bytes {
            [] => Ok(()),
            _ => driver.read_buffer(self.name(), self.driver_target(), offset, bytes),
        }
    }

    /// A copy of a range that lies inside the buffer.
    pub fn bytes(
        &self,
        driver: &dyn Driver,
        range: Range<usize>,
    ) -> std::result::Result<Vec<u8>, Failure> {
        let mut bytes = zeroed(range.len())?;
        self.read(driver, range.start as u32, &mut bytes)?;
        Ok(bytes)
    }

    /// The largest index in a range of bytes, if it is not below `vertices`.
    pub fn index_exceeding(
        &self,
        driver: &dyn Driver,
        ty: IndexType,
        range: Range<usize>,
        vertices: u64,
    ) -> std::result::Result<Option<u32>, Failure> {
        let read_back = || self.bytes(driver, 0..self.size() as usize);
        self.indices
            .borrow_mut()
            .exceeding(ty, range, vertices, read_back)
    }
}
