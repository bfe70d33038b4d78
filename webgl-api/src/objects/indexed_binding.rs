//! A buffer, or a range of one, at an index of `UNIFORM_BUFFER` or `TRANSFORM_FEEDBACK_BUFFER`.

use super::{Buffer, Held};
use crate::driver::BufferRange;

pub(crate) struct IndexedBinding {
    pub buffer: Held<Buffer>,
    /// The offset and size that `bind_buffer_range` gave, which are not negative. They may reach past
    /// the end of the buffer, whose size can change.
    pub range: Option<(i64, i64)>,
}

impl IndexedBinding {
    /// The part of the range that the buffer has now.
    #[inline]
    pub fn available(&self) -> BufferRange {
        let (offset, length) = self.range.unwrap_or((0, i64::MAX));
        let size = i64::from(self.buffer.size());
        let offset = offset.min(size);
        BufferRange {
            buffer: self.buffer.name(),
            offset: offset as u32,
            length: length.min(size - offset) as u32,
        }
    }
}
