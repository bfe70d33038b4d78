//! The three widths of index.

use crate::ElementType;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum IndexType {
    U8,
    U16,
    U32,
}

impl IndexType {
    pub const ALL: [Self; 3] = [Self::U8, Self::U16, Self::U32];

    #[inline]
    pub fn size(self) -> u32 {
        1 << self as u32
    }

    /// Whether an array of this kind is likely to hold such indices. Bytes may hold anything.
    #[inline]
    pub fn suits(self, array: ElementType) -> bool {
        use ElementType as Array;
        // A `match` becomes a jump table, which is seldom in the cache when a draw needs it.
        matches!(array, Array::U8 | Array::I8 | Array::Other)
            | (self == Self::U16) & matches!(array, Array::U16 | Array::I16)
            | (self == Self::U32) & matches!(array, Array::U32 | Array::I32)
    }

    /// The largest of the whole indices in `bytes`, or 0 if there are none.
    #[inline(always)]
    pub fn largest(self, bytes: &[u8]) -> u32 {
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

    /// Whether `length` bytes at `offset` begin and end between indices.
    #[inline(always)]
    pub fn fits(self, offset: usize, length: usize) -> bool {
        (offset | length).is_multiple_of(self.size() as usize)
    }
}
