//! GL's vertex arrays: a shared one, which `Bound` mirrors and any draw may change, and those that
//! are kept for one of the user's, which change only in what is turned on.

use std::cell::Cell;

use glow::{HasContext, NativeBuffer, NativeVertexArray};
use webgl_api::driver::{AttributeArrays, AttributeFormat, Failure, Name};

use super::{
    gl_driver::{GlDriver, Outcome},
    mirror::{Kept, changes},
};

#[inline]
fn key(name: Name) -> usize {
    name.get() as usize - 1
}

impl GlDriver {
    #[inline]
    pub(super) fn with_kept<T>(&self, name: Name, work: impl FnOnce(&Kept) -> T) -> T {
        work(&self.vertex_arrays.kept.borrow()[key(name)])
    }

    /// GL's own name for a kept vertex array, or for the shared one.
    #[inline]
    pub(super) fn native_vertex_array(&self, name: Option<Name>) -> Option<NativeVertexArray> {
        match name {
            Some(name) => Some(self.with_kept(name, |kept| kept.native)),
            None => self.vertex_arrays.shared,
        }
    }

    #[inline]
    pub(super) fn switch_vertex_array(&self, name: Option<Name>) {
        if self.vertex_arrays.bound() != name {
            self.bind_vertex_array(name, self.native_vertex_array(name));
        }
    }

    /// Binds the kept vertex array that has `name`, and turns on just these of its arrays.
    #[inline(always)]
    pub(super) fn use_kept(&self, name: Name, mask: u32) {
        self.with_kept(name, |kept| {
            self.bind_vertex_array(Some(name), Some(kept.native));
            self.send_enabled(&kept.enabled, mask);
        });
    }

    #[inline(always)]
    fn bind_vertex_array(&self, name: Option<Name>, native: Option<NativeVertexArray>) {
        if changes(&self.vertex_arrays.bound, name) {
            // SAFETY: one is kept only where GL has them, and it leaves the table as it is deleted.
            unsafe { self.functions.bind_vertex_array(native) }
        }
    }

    /// Binds the shared vertex array while `work` runs.
    #[inline]
    pub(super) fn in_shared_array<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.vertex_arrays.bound();
        self.switch_vertex_array(None);
        let result = work();
        self.switch_vertex_array(before);
        result
    }

    /// Whether the shared vertex array has a buffer, and is not bound.
    pub(super) fn is_in_idle_array(&self, buffer: Name) -> bool {
        let pointers = self.bound.arrays.iter().map(|it| Some(it.pointer.get()?.0));
        let mut buffers = pointers.chain([self.bound.index_buffer.get()]);
        self.vertex_arrays.bound().is_some() && buffers.any(|it| it == Some(buffer))
    }

    /// Binds a buffer to its target while `edit` runs. An index buffer is part of a vertex array.
    #[inline(always)]
    pub(super) fn editing_buffer<T>(
        &self,
        target: u32,
        buffer: Name,
        edit: impl FnOnce() -> T,
    ) -> T {
        let kept = (self.vertex_arrays.bound()).filter(|_| target == glow::ELEMENT_ARRAY_BUFFER);
        if kept.is_some_and(|it| self.with_kept(it, |kept| kept.indices) == Some(buffer)) {
            return edit();
        }
        kept.inspect(|_| self.switch_vertex_array(None));
        self.bind_buffer(&self.functions, target, buffer);
        let result = edit();
        kept.inspect(|_| self.switch_vertex_array(kept));
        result
    }

    /// Gives a draw its index buffer, which a kept vertex array already has.
    #[inline(always)]
    pub(super) fn bind_indices(&self, buffer: Name) {
        if self.vertex_arrays.bound().is_none() {
            self.bind_buffer(&self.functions, glow::ELEMENT_ARRAY_BUFFER, buffer);
        }
    }

    pub(super) fn create_vertex_array(&self) -> Outcome<Name> {
        // SAFETY: it is asked for only where GL has them.
        let native = unsafe { self.functions.create_vertex_array() };
        let key = self.vertex_arrays.kept.borrow_mut().insert(Kept {
            native: native.map_err(|_| Failure::OutOfMemory)?,
            enabled: Cell::new(0),
            indices: None,
            arrays: Box::default(),
        });
        (u32::try_from(key + 1).ok().and_then(Name::new)).ok_or(Failure::OutOfMemory)
    }

    pub(super) fn fill_vertex_array(
        &self,
        name: Name,
        arrays: &AttributeArrays,
        indices: Option<Name>,
    ) {
        let before = self.vertex_arrays.bound();
        self.switch_vertex_array(Some(name));
        for (index, it) in (0..)
            .zip(arrays)
            .filter_map(|(index, it)| Some((index, (*it)?)))
        {
            self.send_pointer(index, it.buffer, it.format, it.offset);
            if it.divisor != 0 {
                self.send_divisor(index, it.divisor);
            }
        }
        // SAFETY: the buffer is *Live*, and by *Held* it outlasts the vertex array.
        unsafe {
            (self.functions).bind_buffer(glow::ELEMENT_ARRAY_BUFFER, indices.map(NativeBuffer))
        };
        self.switch_vertex_array(before);
        let kept = &mut self.vertex_arrays.kept.borrow_mut()[key(name)];
        (*kept.arrays, kept.indices) = (*arrays, indices);
    }

    pub(super) fn delete_vertex_array(&self, name: Name) {
        self.switch_vertex_array(self.vertex_arrays.bound().filter(|&it| it != name));
        let kept = self.vertex_arrays.kept.borrow_mut().remove(key(name));
        // SAFETY: it has left the table and is not bound, so it is never used again.
        unsafe { self.functions.delete_vertex_array(kept.native) }
    }

    #[inline]
    pub(super) fn send_divisor(&self, index: u32, divisor: u32) {
        // SAFETY: by *Legal* the attribute exists. The divisor leaves 0 only where instancing is
        // *Offered*, so the function is loaded.
        unsafe { self.functions.vertex_attrib_divisor(index, divisor) }
    }

    #[inline]
    pub(super) fn send_pointer(
        &self,
        index: u32,
        buffer: Name,
        format: AttributeFormat,
        offset: u32,
    ) {
        let (gl, offset) = (&self.functions, offset.cast_signed());
        let (size, stride, ty) = (format.size.into(), format.stride.into(), format.ty);
        self.bind_buffer(gl, glow::ARRAY_BUFFER, buffer);
        // SAFETY: by *Live* a buffer is now bound, so GL takes the offset for one and not for a
        // pointer. By *Legal* it accepts the format, and so keeps no older, longer one.
        unsafe {
            match format.integer {
                true => gl.vertex_attrib_pointer_i32(index, size, ty, stride, offset),
                false => {
                    gl.vertex_attrib_pointer_f32(index, size, ty, format.normalized, stride, offset)
                }
            }
        }
    }

    /// Turns on just these arrays of the vertex array that is bound, given the mirror of its own.
    #[inline]
    pub(super) fn send_enabled(&self, mirror: &Cell<u32>, mask: u32) {
        let mut changed = mirror.replace(mask) ^ mask;
        while changed != 0 {
            let (gl, index) = (&self.functions, changed.trailing_zeros());
            changed &= changed - 1;
            // SAFETY: by *Legal* the attribute exists. Nothing is read until a draw, and
            // *Fetchable* then gives each array that is on a buffer.
            unsafe {
                match mask >> index & 1 {
                    0 => gl.disable_vertex_attrib_array(index),
                    _ => gl.enable_vertex_attrib_array(index),
                }
            }
        }
    }
}
