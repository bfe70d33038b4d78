//! The three widths of index, with and without primitive restart.

use crate::ElementType;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum IndexType {
    U8,
    U16,
    U32,
    /// As in WebGL 2, where the largest value names no vertex, and restarts the primitive.
    U8Restarting,
    U16Restarting,
    U32Restarting,
}
use IndexType::{U8, U8Restarting, U16, U16Restarting, U32, U32Restarting};

/// The largest of the whole indices in `$bytes`, after `$step` has been added to each with wrapping.
macro_rules! largest {
    ($bytes:ident as $ty:ty, $step:literal) => {{
        let indices = $bytes
            .as_chunks()
            .0
            .iter()
            .map(|it| <$ty>::from_ne_bytes(*it));
        u32::from(
            indices
                .map(|it| it.wrapping_add($step))
                .fold(0, <$ty>::max)
                .saturating_sub($step),
        )
    }};
}

impl IndexType {
    pub const ALL: [Self; 6] = [U8, U16, U32, U8Restarting, U16Restarting, U32Restarting];

    #[inline]
    pub fn size(self) -> u32 {
        match self {
            U8 | U8Restarting => 1,
            U16 | U16Restarting => 2,
            U32 | U32Restarting => 4,
        }
    }

    /// Whether an array of this kind is likely to hold such indices. Bytes may hold anything.
    #[inline]
    pub fn suits(self, array: ElementType) -> bool {
        use ElementType as Array;
        // A `match` becomes a jump table, which is seldom in the cache when a draw needs it.
        matches!(array, Array::U8 | Array::I8 | Array::Other)
            | (self.size() == 2) & matches!(array, Array::U16 | Array::I16)
            | (self.size() == 4) & matches!(array, Array::U32 | Array::I32)
    }

    /// The largest vertex that the whole indices in `bytes` name, or 0 if they name none.
    #[inline(always)]
    pub fn largest(self, bytes: &[u8]) -> u32 {
        match self {
            U8 => largest!(bytes as u8, 0),
            U16 => largest!(bytes as u16, 0),
            U32 => largest!(bytes as u32, 0),
            U8Restarting => largest!(bytes as u8, 1),
            U16Restarting => largest!(bytes as u16, 1),
            U32Restarting => largest!(bytes as u32, 1),
        }
    }

    /// The smallest of the whole indices in `bytes`.
    pub fn smallest(self, bytes: &[u8]) -> Option<u32> {
        let plain = Self::ALL[self as usize % 3];
        let indices = bytes.chunks_exact(self.size() as usize);
        indices.map(|index| plain.largest(index)).min()
    }

    /// Whether `length` bytes at `offset` begin and end between indices.
    #[inline(always)]
    pub fn fits(self, offset: usize, length: usize) -> bool {
        (offset | length) & (self.size() as usize - 1) == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_restarting_type_passes_over_its_largest_value() {
        let bytes = bytemuck::bytes_of(&[3_u16, 0xFFFF, 7, 0xFFFF]);
        assert_eq!(
            [U16, U16Restarting].map(|ty| ty.largest(bytes)),
            [0xFFFF, 7]
        );
        assert_eq!(U8Restarting.largest(&[255, 254]), 254);
        assert_eq!(U32Restarting.largest(&[255; 8]), 0);
    }
}
