//! Sends pixels to the driver: untouched where possible, and otherwise in converted strips.

use std::cell::Cell;

use crate::{
    Extent,
    diagnostics::{Failure, Result},
    driver::{Driver, TextureImage},
    formats::{Channels, CompressedPixels, LevelFormat, Packing, StorageFormat},
    pixels::{AlphaChange, Layout, Pixels, PixelsMut, convert_row, zeroed},
};

/// A strip is converted and then copied by the driver while it is still in the cache.
const STRIP_BYTES: usize = 128 << 10;
const CACHE_LINE: usize = 64;

thread_local! {
    /// The room for a strip, which is kept so that a steady frame allocates nothing.
    static ROOM: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// Runs writes whose failure would leave texels that must not be read, and waits for their outcome.
pub(crate) fn confirmed(driver: &dyn Driver, writes: impl FnOnce() -> Result) -> Result {
    let (mut writes, mut outcome) = (Some(writes), Ok(()));
    driver.confirm(&mut || outcome = writes.take().map_or(Ok(()), |writes| writes()))?;
    outcome
}

/// The user's pixels, and what is to be done to them on their way into a texture.
pub(crate) struct Upload<'a> {
    pub source: Pixels<'a>,
    /// What they are converted to for the driver.
    pub packing: &'static Packing,
    /// Whether the rows, and any layers, go in the other order.
    pub flip: bool,
    pub alpha: AlphaChange,
}

impl Upload<'_> {
    /// Whether the driver can read the source as it is. It may count the gaps in an `i32`.
    #[inline(always)]
    pub fn is_direct(&self) -> bool {
        let layout = self.source.layout();
        !self.flip
            && self.alpha == AlphaChange::None
            && layout.packing == self.packing
            && (!layout.has_gaps() || layout.padded_length() <= i32::MAX as u64)
    }

    /// Writes the pixels into an image that has room for them.
    #[inline(always)]
    pub fn write(
        self,
        driver: &dyn Driver,
        image: TextureImage,
        format: &'static StorageFormat,
        offset: (u32, u32),
    ) -> Result {
        if self.is_direct() {
            return Ok(driver.tex_sub_image(image, format, offset, self.source)?);
        }
        self.write_converted(driver, image, format, offset)
    }

    #[inline(never)]
    fn write_converted(
        self,
        driver: &dyn Driver,
        image: TextureImage,
        format: &'static StorageFormat,
        offset: (u32, u32),
    ) -> Result {
        let Layout {
            packing: from,
            size,
            ..
        } = self.source.layout();
        let layout = Layout::tight(self.packing, size);
        write_strips(
            driver,
            (image, format),
            offset,
            layout,
            self.flip,
            |y, layer, row| {
                convert_row(
                    from,
                    self.source.row(y, layer),
                    self.alpha,
                    self.packing,
                    row,
                );
            },
        )
    }
}

/// Fills a whole image with what new storage holds: a depth of 1, and zeros for all else.
pub(crate) fn upload_blank(
    driver: &dyn Driver,
    image: TextureImage,
    format: LevelFormat,
    size: Extent,
) -> Result {
    let format = match format {
        LevelFormat::Plain(format) => format,
        LevelFormat::Compressed(format) => {
            let plane = Extent::from(size.plane());
            let zeros = zeroed(
                format
                    .length(plane)
                    .try_into()
                    .map_err(|_| Failure::OutOfMemory)?,
            )?;
            let pixels = CompressedPixels::new(format, plane, &zeros)?;
            let write = |layer| {
                driver.compressed_tex_sub_image(TextureImage { layer, ..image }, (0, 0), pixels)
            };
            return Ok((0..size.depth).try_for_each(write)?);
        }
    };
    let layout = Layout::tight(format.packing(), size);
    write_strips(
        driver,
        (image, format),
        (0, 0),
        layout,
        false,
        |_, _, row| match format.channels {
            Channels { depth: 0, .. } => row.fill(0),
            Channels { depth: 32, .. } => {
                row.fill(0);
                let texels = row.chunks_exact_mut(layout.packing.pixel_size());
                texels.for_each(|texel| texel[..4].copy_from_slice(&1_f32.to_ne_bytes()));
            }
            Channels { stencil: 0, .. } => row.fill(0xFF),
            _ => row.as_chunks_mut().0.fill(0xFFFF_FF00_u32.to_ne_bytes()),
        },
    )
}

/// Uploads rows that `fill` writes whole, given their row and layer.
///
/// `fill` is given the rows in order even if they are to be flipped, since memory is quicker to
/// read forwards.
fn write_strips(
    driver: &dyn Driver,
    (image, format): (TextureImage, &'static StorageFormat),
    (x, y): (u32, u32),
    Layout { packing, size, .. }: Layout,
    flip: bool,
    mut fill: impl FnMut(u32, u32, &mut [u8]),
) -> Result {
    if size.is_empty() {
        return Ok(());
    }
    let Extent {
        width,
        height,
        depth,
    } = size;
    let row_length = width as usize * packing.pixel_size();
    let rows = (STRIP_BYTES / row_length).clamp(1, height as usize);
    let (mut room, needed) = (
        ROOM.try_with(Cell::take).unwrap_or_default(),
        rows * row_length + CACHE_LINE,
    );
    if room.len() < needed {
        room = zeroed(needed)?;
    }
    // Copies are quickest to and from the start of a cache line.
    let start = room.as_ptr().addr().wrapping_neg() % CACHE_LINE;
    let bytes = &mut room[start..];
    // Where `count` of `all` things go, which come from `first` on.
    let place = |first, count, all| if flip { all - first - count } else { first };
    let mut send = |(layer, first): (u32, u32)| -> Result {
        let count = (height - first).min(rows as u32);
        let layout = Layout::tight(packing, (width, count));
        let mut strip = PixelsMut::new(layout, bytes)?;
        for row in 0..count {
            fill(first + row, layer, strip.row(place(row, 1, count)));
        }
        let image = TextureImage {
            layer: image.layer + place(layer, 1, depth),
            ..image
        };
        let offset = (x, y + place(first, count, height));
        Ok(driver.tex_sub_image(image, format, offset, Pixels::new(layout, bytes)?)?)
    };
    let mut strips =
        (0..depth).flat_map(|layer| (0..height).step_by(rows).map(move |first| (layer, first)));
    let mut outcome = Ok(());
    let mut send_all = || outcome = strips.try_for_each(&mut send);
    match rows == height as usize && depth == 1 {
        true => send_all(),
        false => driver.in_one_turn(&mut send_all),
    }
    _ = ROOM.try_with(|kept| kept.set(room));
    outcome
}
