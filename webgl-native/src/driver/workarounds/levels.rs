//! For Apple's driver, which mishandles base levels and the mipmaps of sRGB textures.

use glow::{HasContext, PixelPackData};
use webgl_api::{
    Extent,
    driver::{
        Layout, Mipmaps, Pixels, StorageFormat, TextureImage, TextureTarget, Textures, to_light,
        to_signal,
    },
};

use crate::driver::{
    gl_driver::{GlDriver, Outcome},
    images::bytes_in,
    quirks::Quirk,
};

impl GlDriver {
    /// Runs `define`, which defines an image of the bound texture.
    pub(in crate::driver) fn with_base_level_reset(&self, face: u32, define: impl FnOnce()) {
        if !self.is_webgl2.get() || !self.has(Quirk::BaseLevel) {
            return define();
        }
        let (gl, target) = (&self.functions, TextureTarget::of_face(face).gl_enum());
        // SAFETY: WebGL 2's drivers have the parameter, which is one integer and is put back.
        unsafe {
            let base = gl.get_tex_parameter_i32(target, glow::TEXTURE_BASE_LEVEL);
            gl.tex_parameter_i32(target, glow::TEXTURE_BASE_LEVEL, 0);
            define();
            gl.tex_parameter_i32(target, glow::TEXTURE_BASE_LEVEL, base);
        }
    }

    /// Gives a texture a level 0 if it has none. WebGL still has none, so nothing reads it.
    pub(in crate::driver) fn define_level_zero(
        &self,
        levels: Mipmaps,
        format: &'static StorageFormat,
    ) -> Outcome {
        let gl = &self.functions;
        let first = Mipmaps {
            base: 0,
            size: (1, 1).into(),
            count: 1,
            ..levels
        };
        first.images().try_for_each(|(image, size)| {
            // SAFETY: only desktop GL leads here, which has the function. It gives one integer.
            let width = self.editing(gl, levels.texture, levels.target, || unsafe {
                gl.get_tex_level_parameter_i32(image.face, 0, glow::TEXTURE_WIDTH)
            });
            match width {
                0 => self.allocate_image(image, format, size),
                _ => Ok(()),
            }
        })
    }

    /// Overwrites the mipmaps that the driver has made of `SRGB8_ALPHA8` with averages of light.
    pub(in crate::driver) fn average_srgb_mipmaps(
        &self,
        levels: Mipmaps,
        format: &'static StorageFormat,
    ) -> Outcome {
        let layout = |size| Layout::tight(format.packing(), size);
        for (base, mut large) in levels.images().filter(|it| it.0.level == levels.base) {
            let mut source = self.download(base, layout(large))?;
            let rest = levels.images().filter(|it| it.0.face == base.face).skip(1);
            for (image, small) in rest {
                let mut bytes = layout(small).zeroed()?;
                shrink(
                    (source.as_chunks().0, large),
                    (bytes.as_chunks_mut().0, small),
                );
                let pixels = Pixels::new(layout(small), &bytes).expect("they were made to fit");
                self.tex_sub_image(image, format, (0, 0), pixels)?;
                (source, large) = (bytes, small);
            }
        }
        Ok(())
    }

    /// The texels of a whole image of `SRGB8_ALPHA8`, as they are stored.
    fn download(&self, image: TextureImage, layout: Layout) -> Outcome<Vec<u8>> {
        let mut bytes = layout.zeroed()?;
        self.allocating(bytes_in(layout), |gl| {
            self.align(gl, glow::PACK_ALIGNMENT, layout.alignment);
            let room = PixelPackData::Slice(Some(&mut bytes));
            // SAFETY: only desktop GL leads here, which has the function. The layout has the image's
            // own size, at four bytes a texel, and GL has just been given its alignment.
            self.edit_image(gl, image, |face, level, _| unsafe {
                gl.get_tex_image(face, level, glow::RGBA, glow::UNSIGNED_BYTE, room);
            });
        })?;
        Ok(bytes)
    }
}

/// Gives each texel of the smaller image the average of those that it covers in the larger.
fn shrink((source, large): (&[[u8; 4]], Extent), (texels, small): (&mut [[u8; 4]], Extent)) {
    let light: [f32; 256] = std::array::from_fn(|code| to_light(code as f32 / 255.0));
    let [large, small] =
        [large, small].map(|it| [it.width, it.height, it.depth].map(|n| n as usize));
    for (index, texel) in texels.iter_mut().enumerate() {
        let row = index / small[0];
        let place = [index % small[0], row % small[1], row / small[1]];
        let [columns, rows, layers] = [0, 1, 2].map(|axis| {
            let edge = |at: usize| at * large[axis] / small[axis];
            edge(place[axis])..edge(place[axis] + 1)
        });
        let (mut sum, count) = ([0.0; 4], columns.len() * rows.len() * layers.len());
        for start in layers.flat_map(|z| rows.clone().map(move |y| (z * large[1] + y) * large[0])) {
            for &[red, green, blue, alpha] in &source[start..][columns.clone()] {
                let [red, green, blue] = [red, green, blue].map(|code| light[usize::from(code)]);
                let values = [red, green, blue, f32::from(alpha) / 255.0];
                sum = std::array::from_fn(|channel| sum[channel] + values[channel]);
            }
        }
        let [red, green, blue, alpha] = sum.map(|it| it / count as f32);
        *texel = [to_signal(red), to_signal(green), to_signal(blue), alpha]
            .map(|it| (it * 255.0).round() as u8);
    }
}
