//! Our copy of an index buffer, which says whether a draw stays inside its vertex buffers.

use std::{collections::HashMap, ops::Range};

/// The most ranges remembered for one buffer.
const REMEMBERED_RANGES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum IndexType {
    U8,
    U16,
    U32,
}

impl IndexType {
    const ALL: [Self; 3] = [Self::U8, Self::U16, Self::U32];

    #[inline]
    pub fn size(self) -> u32 {
        1 << self as u32
    }

    /// The largest of the whole indices in `bytes`, or 0 if there are none.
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

    pub fn write(&mut self, offset: usize, data: &[u8]) {
        let end = offset + data.len();
        self.bytes[offset..end].copy_from_slice(data);
        self.ranges.clear();
        for (ty, bound) in IndexType::ALL.into_iter().zip(&mut self.bounds) {
            if let Some(bound) = bound {
                // A write may begin or end inside an index.
                let size = ty.size() as usize;
                let touched =
                    offset / size * size..end.next_multiple_of(size).min(self.bytes.len());
                *bound = ty.largest(&self.bytes[touched]).max(*bound);
            }
        }
    }

    /// The largest index in `range`, if it is not below `vertices`.
    #[inline]
    pub fn exceeding(&mut self, ty: IndexType, range: Range<usize>, vertices: u64) -> Option<u32> {
        match self.bounds[ty as usize] {
            Some(bound) if u64::from(bound) < vertices => None,
            _ => self.scan(ty, range, vertices),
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
                let ty = IndexType::ALL[random.usize(..3)];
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
