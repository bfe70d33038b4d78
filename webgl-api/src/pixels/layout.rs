//! Pixels that travel with their layout, so that no one reads or writes past their end.

use super::{AlphaChange, convert_row};
use crate::{
    diagnostics::{Failure, InvalidOperation, Result, ensure},
    formats::Packing,
};

/// `length` zeros, or an error where `vec!` would abort the process.
pub(crate) fn zeroed(length: usize) -> std::result::Result<Vec<u8>, Failure> {
    bytemuck::allocation::try_zeroed_vec(length).map_err(|()| Failure::OutOfMemory)
}

/// How a rectangle of pixels lies in memory.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// How each pixel is packed.
    pub packing: &'static Packing,
    /// The width and height.
    pub size: (u32, u32),
    /// Each row starts at a multiple of this many bytes: 1, 2, 4 or 8.
    pub alignment: u32,
}

impl Layout {
    /// Rows with nothing between them.
    pub fn tight(packing: &'static Packing, size: (u32, u32)) -> Self {
        Self {
            packing,
            size,
            alignment: 1,
        }
    }

    /// The bytes in one row's pixels.
    pub(crate) fn row_length(&self) -> usize {
        self.size.0 as usize * self.packing.pixel_size()
    }

    /// The bytes from the start of one row to the start of the next.
    pub fn stride(&self) -> usize {
        self.row_length().next_multiple_of(self.alignment as usize)
    }

    /// The bytes in all the rows. The last has no padding.
    fn length(&self) -> u64 {
        let Some(full_rows) = self.size.1.checked_sub(1) else {
            return 0;
        };
        let row = u64::from(self.size.0) * self.packing.pixel_size() as u64;
        let stride = row.next_multiple_of(self.alignment.into());
        stride.saturating_mul(full_rows.into()).saturating_add(row)
    }

    /// Room for the pixels, all zero.
    pub fn zeroed(&self) -> std::result::Result<Vec<u8>, Failure> {
        zeroed(self.length().try_into().map_err(|_| Failure::OutOfMemory)?)
    }

    /// Pixels of the same size and another packing, in this layout.
    pub fn converted(self, source: Pixels<'_>) -> std::result::Result<Vec<u8>, Failure> {
        assert_eq!(self.size, source.layout.size);
        let mut bytes = self.zeroed()?;
        let mut target = PixelsMut {
            layout: self,
            bytes: &mut bytes,
        };
        for index in 0..self.size.1 {
            let (from, change) = (source.layout.packing, AlphaChange::None);
            convert_row(
                from,
                source.row(index),
                change,
                self.packing,
                target.row(index),
            );
        }
        Ok(bytes)
    }

    fn check(&self, length: usize) -> Result {
        let (
            Self {
                size: (width, height),
                alignment,
                ..
            },
            needed,
        ) = (*self, self.length());
        ensure!(
            needed <= length as u64,
            InvalidOperation::ArrayTooShort {
                width,
                height,
                alignment,
                needed,
                length
            }
        );
        Ok(())
    }
}

/// Pixels to read, known to be as long as their layout says.
#[derive(Clone, Copy, Debug)]
pub struct Pixels<'a> {
    layout: Layout,
    bytes: &'a [u8],
}

impl<'a> Pixels<'a> {
    /// Pairs bytes with their layout, if there are enough of them.
    pub fn new(layout: Layout, bytes: &'a [u8]) -> Result<Self> {
        layout.check(bytes.len())?;
        Ok(Self { layout, bytes })
    }

    /// The layout and the bytes.
    pub fn into_parts(self) -> (Layout, &'a [u8]) {
        (self.layout, self.bytes)
    }

    pub(crate) fn layout(&self) -> Layout {
        self.layout
    }

    pub(crate) fn row(&self, index: u32) -> &'a [u8] {
        &self.bytes[index as usize * self.layout.stride()..][..self.layout.row_length()]
    }
}

/// Room for pixels, known to be as long as their layout says.
#[derive(Debug)]
pub struct PixelsMut<'a> {
    layout: Layout,
    bytes: &'a mut [u8],
}

impl<'a> PixelsMut<'a> {
    /// Pairs bytes with their layout, if there are enough of them.
    pub fn new(layout: Layout, bytes: &'a mut [u8]) -> Result<Self> {
        layout.check(bytes.len())?;
        Ok(Self { layout, bytes })
    }

    /// The layout and the bytes.
    pub fn into_parts(self) -> (Layout, &'a mut [u8]) {
        (self.layout, self.bytes)
    }

    pub(crate) fn row(&mut self, index: u32) -> &mut [u8] {
        &mut self.bytes[index as usize * self.layout.stride()..][..self.layout.row_length()]
    }
}
