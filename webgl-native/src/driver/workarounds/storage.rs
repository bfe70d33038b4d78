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

    /// Whether these bytes are more than the driver can take in one update.
    #[inline]
    pub(in crate::driver) fn needs_bands(&self, bytes: &[u8]) -> bool {
        bytes.len() as u64 > LARGEST_UPDATE && self.has(Quirk::LargeUpdate)
    }

    /// Gives `send` an update in as many bands as it needs, each with the number of its first row
    /// and its layer.
    pub(in crate::driver) fn send_in_bands(
        &self,
        pixels: Pixels<'_>,
        send: impl Fn(u32, u32, Pixels<'_>) -> Outcome,
    ) -> Outcome {
        let (layout, bytes) = pixels.into_parts();
        if !self.needs_bands(bytes) {
            return send(0, 0, pixels);
        }
        let Extent {
            width,
            height,
            depth,
        } = layout.size;
        let rows = (LARGEST_UPDATE / layout.stride().max(1)).max(1) as u32;
        let starts = (0..height).step_by(rows as usize);
        let mut bands = (0..depth).flat_map(|layer| starts.clone().map(move |row| (row, layer)));
        let send_band = |(row, layer)| {
            let layer_rows = rows.min(height - row);
            let bytes = &bytes[layout.offset_of([0, row, layer]) as usize..];
            let size = (width, layer_rows).into();
            let band = Pixels::new(
                Layout {
                    size,
                    layer_rows,
                    ..layout
                },
                bytes,
            );
            send(row, layer, band.expect("it is part of the whole"))
        };
        bands.try_for_each(send_band)
    }
}
