//! Sends pixels to the driver: untouched where possible, and otherwise in converted strips.

use crate::{
    diagnostics::Result,
    driver::{Driver, TextureImage},
    formats::{Channels, Packing, StorageFormat},
    pixels::{AlphaChange, Layout, Pixels, PixelsMut, convert_row, zeroed},
};

/// A strip is converted and then copied by the driver while it is still in the cache.
const STRIP_BYTES: usize = 128 << 10;
const CACHE_LINE: usize = 64;

/// The user's pixels, and what is to be done to them on their way into a texture.
pub(crate) struct Upload<'a> {
    pub source: Pixels<'a>,
    /// What they are converted to for the driver.
    pub packing: &'static Packing,
    pub flip: bool,
    pub alpha: AlphaChange,
}

impl Upload<'_> {
    pub fn size(&self) -> (u32, u32) {
        self.source.layout().size
    }

    /// Whether the driver can read the source as it is.
    pub fn is_direct(&self) -> bool {
        !self.flip
            && self.alpha == AlphaChange::None
            && self.source.layout().packing == self.packing
    }

    /// Writes the pixels into an image that has room for them.
    pub fn write(
        &self,
        driver: &dyn Driver,
        image: TextureImage,
        format: &'static StorageFormat,
        offset: (u32, u32),
    ) -> Result {
        if self.is_direct() {
            return Ok(driver.tex_sub_image(image, format, offset, self.source)?);
        }
        let from = self.source.layout().packing;
        let layout = Layout::tight(self.packing, self.size());
        write_strips(
            driver,
            (image, format),
            offset,
            layout,
            self.flip,
            |y, row| {
                convert_row(from, self.source.row(y), self.alpha, self.packing, row);
            },
        )
    }
}

/// Fills a whole image with what new storage holds: a depth of 1, and zeros for all else.
pub(crate) fn upload_blank(
    driver: &dyn Driver,
    image: TextureImage,
    format: &'static StorageFormat,
    size: (u32, u32),
) -> Result {
    write_strips(
        driver,
        (image, format),
        (0, 0),
        Layout::tight(format.packing(), size),
        false,
        |_, row| match format.channels {
            Channels { depth: 0, .. } => {}
            Channels { stencil: 0, .. } => row.fill(0xFF),
            _ => row.as_chunks_mut().0.fill(0xFFFF_FF00_u32.to_ne_bytes()),
        },
    )
}

/// Uploads rows that start as zeros and are each passed to `fill` first.
///
/// `fill` is given the rows in order even if they are to be flipped, since memory is quicker to
/// read forwards.
fn write_strips(
    driver: &dyn Driver,
    (image, format): (TextureImage, &'static StorageFormat),
    (x, y): (u32, u32),
    Layout {
        packing,
        size: (width, height),
        ..
    }: Layout,
    flip: bool,
    mut fill: impl FnMut(u32, &mut [u8]),
) -> Result {
    let row_length = width as usize * packing.pixel_size();
    if row_length == 0 || height == 0 {
        return Ok(());
    }
    let rows = (STRIP_BYTES / row_length).clamp(1, height as usize);
    let mut room = zeroed(rows * row_length + CACHE_LINE)?;
    // Copies are quickest to and from the start of a cache line.
    let start = room.as_ptr().addr().wrapping_neg() % CACHE_LINE;
    let bytes = &mut room[start..];
    let mut send = |first: u32| -> Result {
        let count = (height - first).min(rows as u32);
        let layout = Layout::tight(packing, (width, count));
        let mut strip = PixelsMut::new(layout, bytes)?;
        for row in 0..count {
            fill(
                first + row,
                strip.row(if flip { count - 1 - row } else { row }),
            );
        }
        let place = if flip { height - first - count } else { first };
        Ok(driver.tex_sub_image(image, format, (x, y + place), Pixels::new(layout, bytes)?)?)
    };
    let mut outcome = Ok(());
    driver.in_one_turn(&mut || outcome = (0..height).step_by(rows).try_for_each(&mut send));
    outcome
}
