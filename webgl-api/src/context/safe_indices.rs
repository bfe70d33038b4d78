//! A short cut for indexed draws, once one has shown that the whole index buffer is safe.

use super::{State, draw::check_mode};
use crate::{
    GLenum, gl,
    objects::{Buffer, IndexType},
};

/// Says that any indices of this type, within this many bytes of the bound index buffer, may be
/// drawn as one instance while nothing is dirty. The default says nothing.
///
/// Reset by: new vertex state; binding or redefining an index buffer; a write that raises its bound.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SafeIndices {
    ty: GLenum,
    bytes: u32,
}

impl SafeIndices {
    /// What is known to be safe in a buffer, for a draw that has passed every other check.
    #[inline]
    pub fn of(buffer: &Buffer, ty: GLenum, index_type: IndexType, vertices: u64) -> Self {
        let is_safe = buffer.indices.borrow().all_below(index_type, vertices);
        Self {
            ty,
            bytes: if is_safe { buffer.size.get() } else { 0 },
        }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.bytes == 0
    }

    #[inline]
    pub fn reset(&mut self) {
        self.bytes = 0;
    }
}

impl State {
    /// Makes the draw if it is known to be valid, and says whether it did.
    #[inline(always)]
    pub(super) fn draw_safe_indices(
        &mut self,
        mode: GLenum,
        count: i64,
        ty: GLenum,
        offset: i64,
    ) -> bool {
        let size = match ty {
            gl::UNSIGNED_BYTE => 1,
            gl::UNSIGNED_SHORT => 2,
            _ => 4,
        };
        let (Ok(count @ 1..), Ok(offset)) = (u32::try_from(count), u32::try_from(offset)) else {
            return false;
        };
        let is_safe = self.dirty.is_empty()
            && ty == self.safe_indices.ty
            && offset.is_multiple_of(size)
            && u64::from(offset) + u64::from(count) * u64::from(size)
                <= self.safe_indices.bytes.into()
            && check_mode(mode).is_ok();
        if is_safe {
            self.drawing_buffer.changed |= self.framebuffer.is_none();
            self.driver.draw_more_elements(mode, count, ty, offset);
        }
        is_safe
    }

    /// Whether a draw of all that is held to be safe would pass the full checks.
    pub(super) fn safe_indices_hold(&mut self) -> bool {
        let SafeIndices { ty, bytes } = self.safe_indices;
        bytes == 0
            || !self.dirty.is_empty()
            || self.index_type(ty).is_ok_and(|index_type| {
                let count = (bytes / index_type.size()).into();
                self.check_elements(gl::POINTS, count, ty, 0, 1).is_ok()
            })
    }
}
