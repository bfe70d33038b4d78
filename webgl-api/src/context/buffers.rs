//! Buffer objects.

use std::rc::Rc;

use super::{
    Dirty, State, WebGlRenderingContext,
    lifetimes::{check_same_target, nothing_bound},
};
use crate::{
    ArrayBufferView, ArrayData, ElementType, Error, Int, Parameter, WebGlBuffer,
    arguments::in_range,
    diagnostics::{InvalidValue, Result, ensure, one_of},
    gl::{self, GLenum},
    objects::{Bindings, Buffer, Held, Object, same},
    pixels::zeroed,
};

impl WebGlRenderingContext {
    /// Makes an empty buffer.
    #[doc(alias = "createBuffer")]
    #[track_caller]
    pub fn create_buffer(&self) -> WebGlBuffer {
        WebGlBuffer(self.create("create_buffer", Buffer::default()))
    }

    /// Unbinds a buffer, and frees it once no other vertex array uses it.
    #[doc(alias = "deleteBuffer")]
    #[track_caller]
    pub fn delete_buffer<'a>(&self, buffer: impl Into<Option<&'a WebGlBuffer>>) {
        self.delete(
            "delete_buffer",
            WebGlBuffer::of(buffer),
            State::unbind_buffer,
        );
    }

    /// Whether this is a buffer of this context that has been bound and not deleted.
    #[doc(alias = "isBuffer")]
    pub fn is_buffer<'a>(&self, buffer: impl Into<Option<&'a WebGlBuffer>>) -> bool {
        self.is(WebGlBuffer::of(buffer), |buffer| {
            buffer.target.get().is_some() && !buffer.is_deleted()
        })
    }

    /// Binds a buffer to `ARRAY_BUFFER` or `ELEMENT_ARRAY_BUFFER`. It keeps its first target for life.
    #[doc(alias = "bindBuffer")]
    #[inline]
    #[track_caller]
    pub fn bind_buffer<'a>(&self, target: GLenum, buffer: impl Into<Option<&'a WebGlBuffer>>) {
        let buffer = WebGlBuffer::of(buffer);
        self.call("bind_buffer", |state| state.bind_buffer(target, buffer));
    }

    /// Replaces the bound buffer's contents with a copy of `data`.
    #[doc(alias = "bufferData")]
    #[track_caller]
    pub fn buffer_data(&self, target: GLenum, data: impl ArrayData, usage: GLenum) {
        let data = data.view();
        self.call("buffer_data", |state| {
            let data = data.ok_or(InvalidValue::Null("data"))?;
            state.buffer_data(target, data.bytes.len().to_i64(), Some(data), usage)
        });
    }

    /// Replaces the bound buffer's contents with `size` bytes of zeros.
    #[doc(alias = "bufferData")]
    #[track_caller]
    pub fn buffer_data_with_size(&self, target: GLenum, size: impl Int, usage: GLenum) {
        self.call("buffer_data_with_size", |state| {
            state.buffer_data(target, size.to_i64(), None, usage)
        });
    }

    /// Overwrites part of the bound buffer, from `offset` bytes in.
    #[doc(alias = "bufferSubData")]
    #[track_caller]
    pub fn buffer_sub_data(&self, target: GLenum, offset: impl Int, data: impl ArrayData) {
        let data = data.view();
        self.call("buffer_sub_data", |state| {
            state.buffer_sub_data(target, offset.to_i64(), data)
        });
    }

    /// The bound buffer's `BUFFER_SIZE` or `BUFFER_USAGE`.
    #[doc(alias = "getBufferParameter")]
    #[track_caller]
    pub fn get_buffer_parameter(&self, target: GLenum, pname: GLenum) -> Parameter {
        self.call("get_buffer_parameter", |state| {
            one_of!(pname: BUFFER_SIZE | BUFFER_USAGE)?;
            let buffer = state.bound_buffer(target)?;
            Ok(if pname == gl::BUFFER_SIZE {
                &buffer.size
            } else {
                &buffer.usage
            }
            .get()
            .into())
        })
    }
}

impl State {
    /// A buffer that is still bound has passed the checks, so a repeat need not look at it.
    #[inline(always)]
    fn bind_buffer(&mut self, target: GLenum, buffer: Option<&Rc<Object<Buffer>>>) -> Result {
        let is_repeat = match target {
            gl::ARRAY_BUFFER => same(self.array_buffer.as_ref(), buffer),
            // A vertex array that was not bound at the time keeps a deleted buffer.
            gl::ELEMENT_ARRAY_BUFFER => {
                same(
                    self.vertex_array.bindings.borrow().index_buffer.as_deref(),
                    buffer,
                ) && !buffer.is_some_and(|buffer| buffer.is_deleted())
            }
            _ => false,
        };
        if is_repeat {
            return Ok(());
        }
        self.check_bindable(buffer)?;
        one_of!(target: ARRAY_BUFFER | ELEMENT_ARRAY_BUFFER)?;
        if let Some(buffer) = buffer {
            check_same_target::<Buffer>(buffer.target.get(), target)?;
            buffer.target.set(Some(target));
        }
        if target == gl::ELEMENT_ARRAY_BUFFER {
            self.vertex_array.bindings.borrow_mut().index_buffer = buffer.map(Held::new);
            self.safe_indices.reset();
        } else {
            self.array_buffer = buffer.cloned();
        }
        Ok(())
    }

    fn unbind_buffer(&mut self, buffer: &Rc<Object<Buffer>>) {
        self.array_buffer.take_if(|bound| Rc::ptr_eq(bound, buffer));
        let bindings = &mut *self.vertex_array.bindings.borrow_mut();
        let attributes = bindings
            .attributes
            .iter_mut()
            .map(|attribute| &mut attribute.buffer);
        for slot in attributes.chain([&mut bindings.index_buffer]) {
            slot.take_if(|bound| Rc::ptr_eq(bound, buffer));
        }
        self.dirty |= Dirty::VERTICES;
    }

    #[inline]
    fn bound_buffer(&self, target: GLenum) -> Result<Rc<Object<Buffer>>> {
        bound_to(
            target,
            &self.array_buffer,
            &self.vertex_array.bindings.borrow(),
        )
        .cloned()
    }

    fn buffer_data(
        &mut self,
        target: GLenum,
        size: i64,
        data: Option<ArrayBufferView<'_>>,
        usage: GLenum,
    ) -> Result {
        let element_type = data.map_or(ElementType::Other, |data| data.element_type);
        let data = data.map(|data| data.bytes);
        let buffer = self.bound_buffer(target)?;
        one_of!(usage: STATIC_DRAW | DYNAMIC_DRAW | STREAM_DRAW)?;
        in_range("size", size, 0, i64::MAX)?;
        // `BUFFER_SIZE` is a GLint.
        ensure!(size <= i32::MAX.into(), Error::OutOfMemory);
        let size = size as u32;
        let mut indices = Vec::new();
        if target == gl::ELEMENT_ARRAY_BUFFER {
            self.safe_indices.reset();
            indices = zeroed(size as usize)?;
            if let Some(data) = data {
                indices.copy_from_slice(data);
            }
        }
        let result = match data {
            Some(data) => self.driver.buffer_data(buffer.name(), target, data, usage),
            None => self
                .driver
                .allocate_buffer(buffer.name(), target, size, usage),
        };
        // After a failure the driver's storage is undefined, so nothing may be read from it.
        let (size, indices) = if result.is_ok() {
            (size, indices)
        } else {
            (0, Vec::new())
        };
        if buffer.size.replace(size) != size {
            self.dirty |= Dirty::VERTICES;
        }
        buffer.usage.set(usage);
        buffer.element_type.set(element_type);
        let can_read_back = self.driver.capabilities().reads_buffers;
        buffer.indices.borrow_mut().define(indices, can_read_back);
        Ok(result?)
    }

    #[inline]
    fn buffer_sub_data(
        &mut self,
        target: GLenum,
        offset: i64,
        data: Option<ArrayBufferView<'_>>,
    ) -> Result {
        let bindings = self.vertex_array.bindings.borrow();
        let buffer = bound_to(target, &self.array_buffer, &bindings)?;
        let data = data.ok_or(InvalidValue::Null("data"))?.bytes;
        let (length, size) = (data.len(), buffer.size.get());
        ensure!(
            offset >= 0 && offset as u64 + length as u64 <= size.into(),
            InvalidValue::BufferRange {
                offset,
                length,
                size
            }
        );
        if length > 0 {
            if target == gl::ELEMENT_ARRAY_BUFFER
                && buffer.indices.borrow_mut().write(offset as usize, data)
            {
                self.safe_indices.reset();
            }
            self.driver
                .buffer_sub_data(buffer.name(), target, offset as u32, data);
        }
        Ok(())
    }
}

#[inline]
fn bound_to<'a>(
    target: GLenum,
    array_buffer: &'a Option<Rc<Object<Buffer>>>,
    bindings: &'a Bindings,
) -> Result<&'a Rc<Object<Buffer>>> {
    one_of!(target: ARRAY_BUFFER | ELEMENT_ARRAY_BUFFER)?;
    let buffer = match target {
        gl::ARRAY_BUFFER => array_buffer.as_ref(),
        _ => bindings.index_buffer.as_deref(),
    };
    buffer.ok_or_else(|| nothing_bound(target, "bind_buffer"))
}
