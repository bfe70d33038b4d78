//! Pixels that travel with their layout, so that no one reads or writes past their end.

use std::ops::Range;

use super::{AlphaChange, convert_row};
use crate::{
    Extent,
    diagnostics::{Failure, InvalidOperation, Result, ensure},
    formats::Packing,
};

/// `length` zeros, or an error where `vec!` would abort the process.
pub(crate) fn zeroed(length: usize) -> std::result::Result<Vec<u8>, Failure> {
    bytemuck::allocation::try_zeroed_vec(length).map_err(|()| Failure::OutOfMemory)
}

/// How a rectangle of pixels, or a stack of them, lies in memory.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// How each pixel is packed.
    pub packing: &'static Packing,
    /// How many pixels there are.
    pub size: Extent,
    /// Each row starts at a multiple of this many bytes: 1, 2, 4 or 8.
    pub alignment: u32,
    /// The pixels from the start of one row to the next, before alignment. At least the width.
    pub row_pixels: u32,
    /// The rows from the start of one layer to the next. At least the height.
    pub layer_rows: u32,
}

impl Layout {
    /// Rows with nothing between them.
    pub fn tight(packing: &'static Packing, size: impl Into<Extent>) -> Self {
        let size = size.into();
        Self {
            packing,
            size,
            alignment: 1,
            row_pixels: size.width,
            layer_rows: size.height,
        }
    }

    /// Whether it leaves out more between rows or layers than their alignment asks for.
    #[inline]
    pub fn has_gaps(&self) -> bool {
        (self.row_pixels, self.layer_rows) != self.size.plane()
    }

    /// The bytes in one row's pixels.
    pub(crate) fn row_length(&self) -> usize {
        self.size.width as usize * self.packing.pixel_size()
    }

    /// The bytes from the start of one row to the start of the next.
    #[inline]
    pub fn stride(&self) -> u64 {
        let row = u64::from(self.row_pixels) * self.packing.pixel_size() as u64;
        // The alignment is a power of two, so this rounds up without dividing.
        let spare = u64::from(self.alignment) - 1;
        (row + spare) & !spare
    }

    /// The byte at which a pixel starts, given its column, row and layer.
    #[inline]
    pub fn offset_of(&self, [x, y, z]: [u32; 3]) -> u64 {
        let rows = u64::from(z) * u64::from(self.layer_rows) + u64::from(y);
        let columns = u64::from(x) * self.packing.pixel_size() as u64;
        rows.saturating_mul(self.stride()).saturating_add(columns)
    }

    /// The bytes from the first pixel to the end of the last.
    #[inline]
    pub fn length(&self) -> u64 {
        let Extent {
            width,
            height,
            depth,
        } = self.size;
        if self.size.is_empty() {
            0
        } else {
            self.offset_of([width, height - 1, depth - 1])
        }
    }

    /// As [`Self::length`], with the gaps that would follow the last row and the last layer.
    pub(crate) fn padded_length(&self) -> u64 {
        self.offset_of([0, 0, self.size.depth])
    }

    /// Room for the pixels, all zero.
    pub fn zeroed(&self) -> std::result::Result<Vec<u8>, Failure> {
        zeroed(self.length().try_into().map_err(|_| Failure::OutOfMemory)?)
    }

    /// Pixels of the same size and another packing, in this layout.
    pub fn converted(self, source: Pixels<'_>) -> std::result::Result<Vec<u8>, Failure> {
        assert_eq!(self.size, source.layout.size);
        let mut bytes = self.zeroed()?;
        let (from, change) = (source.layout.packing, AlphaChange::None);
        let layers = if self.size.is_empty() {
            0
        } else {
            self.size.depth
        };
        for (z, y) in (0..layers).flat_map(|z| (0..self.size.height).map(move |y| (z, y))) {
            let row = &mut bytes[self.row_range(y, z)];
            convert_row(from, source.row(y, z), change, self.packing, row);
        }
        Ok(bytes)
    }

    fn row_range(&self, y: u32, z: u32) -> Range<usize> {
        let start = self.offset_of([0, y, z]) as usize;
        start..start + self.row_length()
    }

    /// The bytes that the pixels take up if they start `start` bytes into `length`.
    #[inline(always)]
    pub(crate) fn range_in(&self, start: u64, length: usize) -> Result<Range<usize>> {
        if self.size.is_empty() {
            return Ok(0..0);
        }
        let needed = start.saturating_add(self.length());
        ensure!(
            needed <= length as u64,
            self.shortage(start, needed, length)
        );
        Ok(start as usize..needed as usize)
    }

    #[cold]
    fn shortage(&self, start: u64, needed: u64, length: usize) -> InvalidOperation {
        let Self {
            size, alignment, ..
        } = *self;
        match size {
            Extent {
                width,
                height,
                depth: 1,
            } if start == 0 && !self.has_gaps() => InvalidOperation::ArrayTooShort {
                width,
                height,
                alignment,
                needed,
                length,
            },
            _ => InvalidOperation::PixelsTooShort {
                size,
                needed,
                length,
            },
        }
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
    #[inline]
    pub fn new(layout: Layout, bytes: &'a [u8]) -> Result<Self> {
        Self::starting_at(layout, 0, bytes)
    }

    /// As [`Self::new`], for pixels that start some way into the bytes.
    #[inline(always)]
    pub(crate) fn starting_at(layout: Layout, start: u64, bytes: &'a [u8]) -> Result<Self> {
        let bytes = &bytes[layout.range_in(start, bytes.len())?];
        Ok(Self { layout, bytes })
    }

    /// The layout and the bytes.
    #[inline]
    pub fn into_parts(self) -> (Layout, &'a [u8]) {
        (self.layout, self.bytes)
    }

    pub(crate) fn layout(&self) -> Layout {
        self.layout
    }

    pub(crate) fn row(&self, y: u32, layer: u32) -> &'a [u8] {
        &self.bytes[self.layout.row_range(y, layer)]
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
        Self::starting_at(layout, 0, bytes)
    }

    /// As [`Self::new`], for pixels that start some way into the bytes.
    pub(crate) fn starting_at(layout: Layout, start: u64, bytes: &'a mut [u8]) -> Result<Self> {
        let range = layout.range_in(start, bytes.len())?;
        Ok(Self {
            layout,
            bytes: &mut bytes[range],
        })
    }

    /// The layout and the bytes.
    pub fn into_parts(self) -> (Layout, &'a mut [u8]) {
        (self.layout, self.bytes)
    }

    pub(crate) fn layout(&self) -> Layout {
        self.layout
    }

    /// A row of the first layer.
    pub(crate) fn row(&mut self, y: u32) -> &mut [u8] {
        &mut self.bytes[self.layout.row_range(y, 0)]
    }
}
