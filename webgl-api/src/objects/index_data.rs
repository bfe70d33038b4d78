//! Our copy of an index buffer, which says whether a draw stays inside its vertex buffers.

use std::{collections::HashMap, ops::Range};

use crate::ElementType;

/// The most ranges remembered for one buffer.
const REMEMBERED_RANGES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum IndexType {
    U8,
    U16,
    U32,
}

impl IndexType {
    #[inline]
    pub fn size(self) -> u32 {
        1 << self as u32
    }

    /// Whether an array of this kind is likely to hold such indices. Bytes may hold anything.
    #[inline]
    pub fn suits(self, array: ElementType) -> bool {
        match array {
            ElementType::U8 | ElementType::I8 | ElementType::Other => true,
            ElementType::U16 | ElementType::I16 => matches!(self, Self::U16),
            ElementType::U32 | ElementType::I32 => matches!(self, Self::U32),
            ElementType::F32 => false,
        }
    }

    /// The largest of the whole indices in `bytes`, or 0 if there are none.
    #[inline(always)]
    fn largest(self, bytes: &[u8]) -> u32 {
        match self {
            Self::U8 => bytes.iter().copied().fold(0, u8::max).into(),
            Self::U16 => bytes
                .as_chunks()
                .0
                .iter()
                .map(|b| u16::from_ne_bytes(*b))
                .fold(0, u16::max)
                .into(),
            Self::U32 => bytes
                .as_chunks()
                .0
                .iter()
                .map(|b| u32::from_ne_bytes(*b))
                .fold(0, u32::max),
        }
    }
}

#[derive(Default)]
pub(crate) struct IndexData {
    bytes: Vec<u8>,
    /// For each type that has been drawn with: no index in the buffer is larger. Writes raise it
    /// and never lower it.
    bounds: [Option<u32>; 3],
    /// The largest index of each range that had to be scanned. Any write clears it.
    ranges: HashMap<(IndexType, Range<usize>), u32>,
}

impl IndexData {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            ..Self::default()
        }
    }

    /// Starts to bring the place of a coming write into the cache.
    #[inline]
    pub fn prefetch(&self, offset: usize) {
        prefetch_index::prefetch_index(&self.bytes, offset);
    }

    /// Overwrites some bytes, and says whether that raised a bound.
    #[inline]
    pub fn write(&mut self, offset: usize, data: &[u8]) -> bool {
        let end = offset + data.len();
        self.bytes[offset..end].copy_from_slice(data);
        if !self.ranges.is_empty() {
            self.ranges.clear();
        }
        self.raise_bound(IndexType::U8, offset, data)
            | self.raise_bound(IndexType::U16, offset, data)
            | self.raise_bound(IndexType::U32, offset, data)
    }

    #[inline(always)]
    fn raise_bound(&mut self, ty: IndexType, offset: usize, written: &[u8]) -> bool {
        let Some(bound) = &mut self.bounds[ty as usize] else {
            return false;
        };
        let (size, end) = (ty.size() as usize, offset + written.len());
        // Reading back what was just written would wait for a cache miss.
        let touched = if (offset | end).is_multiple_of(size) {
            written
        } else {
            &self.bytes[offset / size * size..end.next_multiple_of(size).min(self.bytes.len())]
        };
        let largest = ty.largest(touched).max(*bound);
        std::mem::replace(bound, largest) != largest
    }

    /// Whether every index in the buffer is known to be below `vertices`.
    #[inline]
    pub fn all_below(&self, ty: IndexType, vertices: u64) -> bool {
        self.bounds[ty as usize].is_some_and(|bound| u64::from(bound) < vertices)
    }

    /// The largest index in `range`, if it is not below `vertices`.
    #[inline]
    pub fn exceeding(&mut self, ty: IndexType, range: Range<usize>, vertices: u64) -> Option<u32> {
        if self.all_below(ty, vertices) {
            None
        } else {
            self.scan(ty, range, vertices)
        }
    }

    #[cold]
    fn scan(&mut self, ty: IndexType, range: Range<usize>, vertices: u64) -> Option<u32> {
        let bound = *self.bounds[ty as usize].get_or_insert_with(|| ty.largest(&self.bytes));
        if u64::from(bound) < vertices {
            return None;
        }
        if self.ranges.len() == REMEMBERED_RANGES {
            self.ranges.clear();
        }
        let entry = self.ranges.entry((ty, range.clone()));
        let largest = *entry.or_insert_with(|| ty.largest(&self.bytes[range]));
        (u64::from(largest) >= vertices).then_some(largest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn remembered_answers_equal_fresh_ones_after_any_writes() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let mut data = IndexData::new(vec![0; 63]);
            for _ in 0..40 {
                let ty = [IndexType::U8, IndexType::U16, IndexType::U32][random.usize(..3)];
                let size = ty.size() as usize;
                if random.bool() {
                    let bytes = [0; 3].map(|_| random.u8(..3));
                    data.write(random.usize(..=60), &bytes[..random.usize(..=3)]);
                }
                let start = random.usize(..4) * size;
                let range = start..start + random.usize(1..8) * size;
                let vertices = 1 << random.u32(..26);
                let largest = ty.largest(&data.bytes[range.clone()]);
                let fresh = (u64::from(largest) >= vertices).then_some(largest);
                assert_eq!(data.exceeding(ty, range, vertices), fresh);
            }
        }
    }
}
