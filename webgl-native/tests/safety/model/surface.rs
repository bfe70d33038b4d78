//! Which texels of an image have been written. Nothing else may be read.

use std::ops::Range;

use webgl_api::{
    Extent,
    driver::{Channels, Layout, LevelFormat},
};

/// A column, a row and a layer.
pub type Corner = [u32; 3];

#[derive(Clone, Default)]
pub struct Surface {
    pub size: Extent,
    pub format: Option<LevelFormat>,
    pub samples: u32,
    written: Vec<bool>,
}

impl Surface {
    pub fn new(format: LevelFormat, size: Extent) -> Self {
        Self {
            size,
            format: Some(format),
            samples: 0,
            written: vec![false; size.texels()],
        }
    }

    /// A compressed image has none that can be told.
    pub fn channels(&self) -> Channels {
        let format = self.format.expect("the image has no storage").plain();
        format.map(|it| it.channels).unwrap_or_default()
    }

    /// The indices of the texels in each row of a box, which must lie inside the image.
    #[track_caller]
    fn rows(&self, [x, y, z]: Corner, part: Extent) -> impl Iterator<Item = Range<usize>> + use<> {
        let size = self.size;
        assert!(
            x + part.width <= size.width
                && y + part.height <= size.height
                && z + part.depth <= size.depth,
            "{part} at {x}, {y}, {z} is outside {size}"
        );
        let rows = (z..z + part.depth)
            .flat_map(move |z| (y..y + part.height).map(move |y| z * size.height + y));
        rows.map(move |row| super::buffers::span(row * size.width + x, part.width as usize))
    }

    #[track_caller]
    pub fn write(&mut self, corner: Corner, part: Extent) {
        self.rows(corner, part)
            .for_each(|row| self.written[row].fill(true));
    }

    pub fn write_all(&mut self) {
        self.written.fill(true);
    }

    #[track_caller]
    pub fn read(&self, corner: Corner, part: Extent) {
        let mut rows = self.rows(corner, part);
        let is_written = rows.all(|row| !self.written[row].contains(&false));
        assert!(is_written, "never written");
    }

    #[track_caller]
    pub fn read_layer(&self, layer: u32) {
        assert!(!self.size.is_empty(), "the image has no storage");
        self.read([0, 0, layer], self.size.plane().into());
    }

    #[track_caller]
    pub fn read_all(&self) {
        assert!(!self.size.is_empty(), "the image has no storage");
        self.read([0; 3], self.size);
    }
}

/// The bytes from one row to the next, as GL works them out from a layout that it would accept.
pub fn stride(layout: Layout) -> usize {
    assert!(matches!(layout.alignment, 1 | 2 | 4 | 8));
    assert!(layout.row_pixels >= layout.size.width && layout.layer_rows >= layout.size.height);
    assert!(i32::try_from(layout.row_pixels.max(layout.layer_rows)).is_ok());
    (layout.row_pixels as usize * layout.packing.pixel_size())
        .next_multiple_of(layout.alignment as usize)
}

/// Checks that GL would stay inside `bytes`, and gives the size of the pixels.
pub fn size_within(layout: Layout, bytes: &[u8]) -> Extent {
    let size = layout.size;
    if !size.is_empty() {
        let rows = (size.depth as usize - 1) * layout.layer_rows as usize + size.height as usize;
        let last_row = size.width as usize * layout.packing.pixel_size();
        assert!((rows - 1) * stride(layout) + last_row <= bytes.len());
    }
    size
}
