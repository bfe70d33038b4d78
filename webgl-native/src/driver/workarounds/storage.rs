//! For drivers that mishandle some formats, or large updates.

use webgl_api::{
    Extent,
    driver::{Layout, Pixels},
    gl,
};

use crate::driver::{
    formats::UNSWIZZLED,
    gl_driver::{GlDriver, Outcome},
    quirks::Quirk,
};

const LARGEST_UPDATE: u64 = (120 << 10) - 1;

impl GlDriver {
    /// The sized format to store in place of this one. Desktop GL converts pixels to either.
    pub(in crate::driver) fn trusted_format(&self, sized: u32) -> u32 {
        match sized {
            gl::RGB565 if self.has(Quirk::PackedColor) => glow::RGB8,
            gl::RGBA4 | gl::RGB5_A1 if self.has(Quirk::PackedColor) => glow::RGBA8,
            _ => sized,
        }
    }

    pub(in crate::driver) fn compressed_swizzle(&self, format: u32) -> [u32; 4] {
        match format {
            gl::COMPRESSED_RGB_S3TC_DXT1_EXT | gl::COMPRESSED_SRGB_S3TC_DXT1_EXT
                if self.has(Quirk::Dxt1Alpha) =>
            {
                [glow::RED, glow::GREEN, glow::BLUE, glow::ONE]
            }
            _ => UNSWIZZLED,
        }
    }

    /// How many rows of an update to send at once, if not all.
    pub(in crate::driver) fn rows_per_band(&self, layout: Layout) -> Option<u32> {
        let rows = (LARGEST_UPDATE / layout.stride().max(1)).max(1) as u32;
        let is_large =
            u64::from(rows) < u64::from(layout.size.height) * u64::from(layout.size.depth);
        (is_large && self.has(Quirk::LargeUpdate)).then_some(rows)
    }
}

/// Gives `send` the pixels in bands of `rows`, each with the number of its first row and its layer.
pub(in crate::driver) fn in_bands(
    pixels: Pixels<'_>,
    rows: u32,
    send: impl Fn(u32, u32, Pixels<'_>) -> Outcome,
) -> Outcome {
    let (layout, bytes) = pixels.into_parts();
    let Extent {
        width,
        height,
        depth,
    } = layout.size;
    let mut bands = (0..depth).flat_map(|layer| {
        (0..height)
            .step_by(rows as usize)
            .map(move |row| (row, layer))
    });
    bands.try_for_each(|(row, layer)| {
        let layer_rows = rows.min(height - row);
        let bytes = &bytes[layout.offset_of([0, row, layer]) as usize..];
        let band = Pixels::new(
            Layout {
                size: (width, layer_rows).into(),
                layer_rows,
                ..layout
            },
            bytes,
        );
        send(row, layer, band.expect("it is part of the whole"))
    })
}
