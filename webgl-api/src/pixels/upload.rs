//! Sends pixels to the driver: untouched where possible, and otherwise in converted strips.

use super::{AlphaChange, Channels, Format, Layout, Pixels, PixelsMut, convert_row, zeroed};
use crate::{
    diagnostics::Result,
    driver::{Driver, TextureImage},
};

/// A strip is converted and then copied by the driver while it is still in the cache.
const STRIP_BYTES: usize = 256 << 10;

/// The user's pixels, and what is to be done to them on their way into a texture.
pub(crate) struct Upload<'a> {
    pub source: Pixels<'a>,
    pub format: &'static Format,
    pub flip: bool,
    pub alpha: AlphaChange,
}

impl Upload<'_> {
    pub fn size(&self) -> (u32, u32) {
        self.source.layout().size
    }

    /// Whether the driver can read the source as it is.
    pub fn is_direct(&self) -> bool {
        !self.flip && self.alpha == AlphaChange::None && self.source.layout().format == self.format
    }

    /// Writes the pixels into an image that has room for them.
    pub fn write(&self, driver: &dyn Driver, image: TextureImage, offset: (u32, u32)) -> Result {
        if self.is_direct() {
            return Ok(driver.tex_sub_image(image, offset, self.source)?);
        }
        let from = self.source.layout().format;
        let last_row = self.size().1.saturating_sub(1);
        write_strips(
            driver,
            image,
            offset,
            Layout::tight(self.format, self.size()),
            |y, row| {
                let source = self.source.row(if self.flip { last_row - y } else { y });
                convert_row(from, source, self.alpha, self.format, row);
            },
        )
    }
}

/// Fills a whole image with what new storage holds: a depth of 1, and zeros for all else.
pub(crate) fn upload_blank(
    driver: &dyn Driver,
    image: TextureImage,
    format: &'static Format,
    size: (u32, u32),
) -> Result {
    write_strips(
        driver,
        image,
        (0, 0),
        Layout::tight(format, size),
        |_, row| match format.channels {
            Channels { depth: 0, .. } => {}
            Channels { stencil: 0, .. } => row.fill(0xFF),
            _ => row.as_chunks_mut().0.fill(0xFFFF_FF00_u32.to_ne_bytes()),
        },
    )
}

/// Uploads rows that start as zeros and are each passed to `fill` first.
fn write_strips(
    driver: &dyn Driver,
    image: TextureImage,
    (x, y): (u32, u32),
    Layout {
        format,
        size: (width, height),
        ..
    }: Layout,
    mut fill: impl FnMut(u32, &mut [u8]),
) -> Result {
    let row_length = width as usize * format.texel_size();
    if row_length == 0 || height == 0 {
        return Ok(());
    }
    let rows = (STRIP_BYTES / row_length).clamp(1, height as usize);
    let mut bytes = zeroed(rows * row_length)?;
    for first in (0..height).step_by(rows) {
        let layout = Layout::tight(format, (width, (height - first).min(rows as u32)));
        let mut strip = PixelsMut::new(layout, &mut bytes)?;
        for row in 0..layout.size.1 {
            fill(first + row, strip.row(row));
        }
        driver.tex_sub_image(image, (x, y + first), Pixels::new(layout, &bytes)?)?;
    }
    Ok(())
}
