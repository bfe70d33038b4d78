//! The commands on textures.

use glow::HasContext;
use webgl_api::{
    Extent,
    driver::{
        BufferPixels, Channels, CompressedPixels, Failure, Layout, LevelFormat, Mipmaps, Name,
        Pixels, Rect, StorageFormat, TextureImage, TextureParameter, TextureTarget, Textures,
    },
    gl,
    glsl::Dialect,
};

use super::{
    gl_driver::{GlDriver, Outcome},
    images::{Source, bytes_in, sides},
    quirks::Quirk,
};

impl GlDriver {
    /// Gives `send` the pixels in a packing that GL takes for the format that is really stored.
    #[inline]
    fn with_storable(
        &self,
        format: &StorageFormat,
        pixels: Pixels<'_>,
        send: impl FnOnce(Layout, &[u8]) -> Outcome,
    ) -> Outcome {
        let (layout, bytes) = pixels.into_parts();
        let Some(wider) = self.widened_format(format) else {
            return send(layout, bytes);
        };
        let layout = Layout::tight(wider.packing(), layout.size);
        send(layout, &layout.converted(pixels)?)
    }

    /// Sends an update that this driver cannot take as it is.
    #[cold]
    fn update_in_other_form(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        (x, y): (u32, u32),
        pixels: Pixels<'_>,
    ) -> Outcome {
        self.send_in_bands(pixels, |row, layer, band| {
            let layer = image.layer + layer;
            let image = TextureImage { layer, ..image };
            // SAFETY: as for `tex_image`.
            self.with_storable(format, band, |layout, bytes| unsafe {
                self.update_image(image, format, (x, y + row), layout, Source::Memory(bytes))
            })
        })
    }

    /// Defines each image by itself, for a driver that has no immutable storage.
    fn allocate_each(&self, levels: Mipmaps, format: LevelFormat) -> Outcome {
        levels.images().try_for_each(|(image, size)| match format {
            LevelFormat::Plain(format) => self.allocate_image(image, format, size),
            LevelFormat::Compressed(format) => {
                let length = format
                    .length(size)
                    .try_into()
                    .map_err(|_| Failure::OutOfMemory)?;
                let zeros = bytemuck::allocation::try_zeroed_vec(length)
                    .map_err(|()| Failure::OutOfMemory)?;
                let pixels =
                    CompressedPixels::new(format, size, &zeros).expect("they have its length");
                self.define_compressed_image(image, pixels)
            }
        })
    }
}

impl Textures for GlDriver {
    fn allocate_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        size: Extent,
    ) -> Outcome {
        let packing = self.widened_format(format).unwrap_or(format).packing();
        let layout = Layout {
            alignment: self.bound.unpack_alignment.get(),
            ..Layout::tight(packing, size)
        };
        // SAFETY: there are no bytes, and the packing is the format's own.
        unsafe { self.define_image(image, format, layout, None) }
    }

    fn allocate_storage(&self, levels: Mipmaps, format: LevelFormat) -> Outcome {
        if self.has(Quirk::MissingStorage) {
            return self.allocate_each(levels, format);
        }
        let (internal, bytes) = match format {
            LevelFormat::Plain(format) => (
                self.sized_name(format),
                bytes_in(Layout::tight(format.packing(), levels.size)),
            ),
            LevelFormat::Compressed(format) => {
                (self.native_compressed_format(format), levels.size.texels())
            }
        };
        let (target, count, [width, height, depth]) = (
            levels.target,
            levels.count.cast_signed(),
            sides(levels.size),
        );
        self.allocating(bytes, |gl| {
            // SAFETY: GL ES 3 and that extension have the functions. No memory of ours is passed,
            // and *Written* hides the texels.
            self.editing(gl, levels.texture, target, || unsafe {
                match target.has_layers() {
                    false => gl.tex_storage_2d(target.gl_enum(), count, internal, width, height),
                    true => {
                        gl.tex_storage_3d(target.gl_enum(), count, internal, width, height, depth)
                    }
                }
            });
        })
    }

    fn tex_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        pixels: Pixels<'_>,
    ) -> Outcome {
        // SAFETY: by *Sized* the bytes fill the layout, and `with_storable` has seen to the packing.
        self.with_storable(format, pixels, |layout, bytes| unsafe {
            self.define_image(image, format, layout, Some(bytes))
        })
    }

    #[inline(always)]
    fn tex_sub_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        offset: (u32, u32),
        pixels: Pixels<'_>,
    ) -> Outcome {
        let (layout, bytes) = pixels.into_parts();
        if self.needs_bands(bytes) || self.widened_format(format).is_some() {
            return self.update_in_other_form(image, format, offset, pixels);
        }
        // SAFETY: by *Sized* the bytes fill the layout, in the packing that is stored.
        unsafe { self.update_image(image, format, offset, layout, Source::Memory(bytes)) }
    }

    #[inline(always)]
    fn tex_sub_image_from_buffer(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        offset: (u32, u32),
        pixels: BufferPixels,
    ) -> Outcome {
        let source = Source::Buffer(pixels.buffer, pixels.offset);
        // SAFETY: by *Sized* the buffer fills the layout. WebGL 2 widens no format.
        unsafe { self.update_image(image, format, offset, pixels.layout, source) }
    }

    fn compressed_tex_image(&self, image: TextureImage, pixels: CompressedPixels<'_>) -> Outcome {
        self.define_compressed_image(image, pixels)
    }

    fn compressed_tex_sub_image(
        &self,
        image: TextureImage,
        offset: (u32, u32),
        pixels: CompressedPixels<'_>,
    ) -> Outcome {
        self.update_compressed_image(image, offset, pixels)
    }

    fn copy_tex_sub_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        offset: (u32, u32),
        source: Rect,
        from: Channels,
    ) -> Outcome {
        self.copy_by_best_route(image, format, offset, source, from)
    }

    fn tex_parameter(&self, texture: Name, target: TextureTarget, parameter: TextureParameter) {
        self.set_texture_parameter(texture, target, parameter);
    }

    fn sampler_parameter(&self, sampler: Name, parameter: TextureParameter) {
        self.set_sampler_parameter(sampler, parameter);
    }

    fn generate_mipmap(
        &self,
        levels: Mipmaps,
        format: &'static StorageFormat,
        has_stray_levels: bool,
    ) -> Outcome {
        // A true second level makes the driver look at the whole chain again.
        if has_stray_levels && self.has(Quirk::StrayLevels) {
            let mut second = levels
                .images()
                .filter(|(image, _)| image.level == levels.base + 1);
            second.try_for_each(|(image, size)| self.allocate_image(image, format, size))?;
        }
        if format == StorageFormat::RGB16F && self.has(Quirk::Rgb16fMipmaps) {
            return self.blit_mipmaps(levels, format);
        }
        if levels.base > 0 && self.has(Quirk::LevelZero) {
            self.define_level_zero(levels, format)?;
        }
        self.allocating(
            bytes_in(Layout::tight(format.packing(), levels.size)) / 3,
            |gl| {
                // SAFETY: no memory of ours is passed. By *Live* the texture is bound, and by *Written*
                // its base level holds nothing stale to spread.
                self.editing(gl, levels.texture, levels.target, || unsafe {
                    gl.generate_mipmap(levels.target.gl_enum())
                })
            },
        )?;
        if format.sized == gl::SRGB8_ALPHA8 && self.has(Quirk::SrgbMipmaps) {
            self.average_srgb_mipmaps(levels, format)?;
        }
        Ok(())
    }

    fn hint(&self, target: u32, mode: u32) {
        let gl = &self.functions;
        // The core profile has dropped this hint.
        if (self.dialect(), target) != (Dialect::Core330, gl::GENERATE_MIPMAP_HINT) {
            // SAFETY: by *Legal* and *Offered* GL knows the target and the mode.
            unsafe { gl.hint(target, mode) }
        }
    }
}
