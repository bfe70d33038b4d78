//! The images and settings of textures.

use glow::{CompressedPixelUnpackData, HasContext, PixelUnpackData};
use webgl_api::{
    driver::{
        Channels, CompressedPixels, Failure, Layout, Name, Packing, Pixels, Rect, ResourceKind,
        StorageFormat, TextureImage, TextureParameter, TextureTarget, Textures, mipmap_chain,
    },
    gl,
    glsl::Dialect,
};

use super::{
    gl_driver::{GlDriver, Outcome},
    quirks::Quirk,
    workarounds::in_bands,
};

pub(super) fn signed((a, b): (u32, u32)) -> (i32, i32) {
    (a.cast_signed(), b.cast_signed())
}

pub(super) fn area((width, height): (u32, u32)) -> usize {
    (width as usize).saturating_mul(height as usize)
}

impl GlDriver {
    pub(super) fn edit_image(
        &self,
        gl: &glow::Context,
        image: TextureImage,
        edit: impl FnOnce(u32, i32),
    ) {
        self.editing(
            gl,
            image.texture,
            TextureTarget::of_face(image.face),
            || edit(image.face, image.level.cast_signed()),
        );
    }

    /// Defines an image. Level 0 decides the texture's swizzle, which GL ES 2 never needs.
    fn define_image(
        &self,
        image: TextureImage,
        swizzle: [u32; 4],
        bytes: usize,
        define: impl FnOnce(&glow::Context, u32, i32),
    ) -> Outcome {
        self.allocating(bytes, |gl| {
            self.edit_image(gl, image, |face, level| {
                define(gl, face, level);
                if level == 0 && self.dialect() != Dialect::Es100 {
                    let target = TextureTarget::of_face(face).gl_enum();
                    for (name, source) in (glow::TEXTURE_SWIZZLE_R..).zip(swizzle) {
                        // SAFETY: GL ES 3 and desktop GL have swizzles, and by *Live* the texture
                        // is bound to this target.
                        unsafe { gl.tex_parameter_i32(target, name, source.cast_signed()) }
                    }
                }
            });
        })
    }

    /// Gives `send` the pixels in the packing of the format that is really stored.
    fn with_storable(
        &self,
        format: &StorageFormat,
        pixels: Pixels<'_>,
        send: impl FnOnce(Layout, &[u8]) -> Outcome,
    ) -> Outcome {
        let (layout, bytes) = pixels.into_parts();
        let packing = self.widened_format(format).unwrap_or(format).packing();
        if layout.packing == packing {
            return send(layout, bytes);
        }
        let layout = Layout::tight(packing, layout.size);
        send(layout, &layout.converted(pixels)?)
    }

    fn define_plain_image(
        &self,
        image: TextureImage,
        format: &StorageFormat,
        layout: Layout,
        bytes: Option<&[u8]>,
    ) -> Outcome {
        let (native, (width, height)) = (self.native_format(format), signed(layout.size));
        let length = area(layout.size).saturating_mul(layout.packing.pixel_size());
        self.define_image(image, native.swizzle, length, |gl, face, level| {
            self.align(gl, glow::UNPACK_ALIGNMENT, layout.alignment);
            let (internal, bytes) = (native.internal.cast_signed(), PixelUnpackData::Slice(bytes));
            // SAFETY: by *Sized* any bytes fill the layout, whose alignment GL has just been given.
            // `with_storable` has made their pixels the size that `native` says, and no other
            // unpack setting is ever changed. With none, GL reads nothing, and *Written* hides the
            // texels.
            unsafe {
                gl.tex_image_2d(
                    face,
                    level,
                    internal,
                    width,
                    height,
                    0,
                    native.format,
                    native.ty,
                    bytes,
                )
            }
        })
    }

    /// A texture that samples as opaque black. GL's own incomplete textures should, but not every
    /// driver's do, and GL ES 3 finds more textures complete than WebGL does.
    #[cold]
    pub(super) fn black_texture(&self, target: TextureTarget) -> Option<Name> {
        *self.black[target as usize].get_or_init(|| {
            let texture = self.create(ResourceKind::Texture).ok()?;
            let pixel =
                Pixels::new(Layout::tight(Packing::RGBA_BYTES, (1, 1)), &[0, 0, 0, 255]).ok()?;
            for face in target.faces() {
                self.tex_image(
                    TextureImage {
                        texture,
                        face,
                        level: 0,
                    },
                    StorageFormat::RGBA8,
                    pixel,
                )
                .ok()?;
            }
            Some(texture)
        })
    }

    fn crashes_with_anisotropy(&self, [min, mag]: [u32; 2]) -> bool {
        let is_linear = |filter| {
            matches!(
                filter,
                gl::LINEAR | gl::LINEAR_MIPMAP_NEAREST | gl::LINEAR_MIPMAP_LINEAR
            )
        };
        is_linear(min) != is_linear(mag) && self.has(Quirk::MixedAnisotropy)
    }
}

impl Textures for GlDriver {
    fn allocate_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        size: (u32, u32),
    ) -> Outcome {
        let layout = Layout {
            packing: format.packing(),
            size,
            alignment: self.bound.unpack_alignment.get(),
        };
        self.define_plain_image(image, format, layout, None)
    }

    fn tex_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        pixels: Pixels<'_>,
    ) -> Outcome {
        self.with_storable(format, pixels, |layout, bytes| {
            self.define_plain_image(
                image,
                format,
                layout,
                Some(bytes).filter(|bytes| !bytes.is_empty()),
            )
        })
    }

    fn tex_sub_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        offset: (u32, u32),
        pixels: Pixels<'_>,
    ) -> Outcome {
        if let Some(rows) = self.rows_per_band(pixels.into_parts().0) {
            return in_bands(pixels, rows, |row, band| {
                self.tex_sub_image(image, format, (offset.0, offset.1 + row), band)
            });
        }
        self.with_storable(format, pixels, |layout, bytes| {
            let (native, bytes) = (
                self.native_format(format),
                PixelUnpackData::Slice(Some(bytes)),
            );
            let ((x, y), (width, height)) = (signed(offset), signed(layout.size));
            self.allocating(area(layout.size) * layout.packing.pixel_size(), |gl| {
                self.align(gl, glow::UNPACK_ALIGNMENT, layout.alignment);
                // SAFETY: GL reads only the slice, as in `define_plain_image` (*Sized*), and by
                // *Inside* it writes only within the image.
                self.edit_image(gl, image, |face, level| unsafe {
                    let (format, ty) = (native.format, native.ty);
                    gl.tex_sub_image_2d(face, level, x, y, width, height, format, ty, bytes)
                });
            })
        })
    }

    fn compressed_tex_image(&self, image: TextureImage, pixels: CompressedPixels<'_>) -> Outcome {
        let (format, (width, height)) = (
            self.native_compressed_format(pixels.format),
            signed(pixels.size),
        );
        let length = i32::try_from(pixels.bytes.len()).map_err(|_| Failure::OutOfMemory)?;
        let swizzle = self.compressed_swizzle(format);
        self.define_image(image, swizzle, pixels.bytes.len(), |gl, face, level| {
            // SAFETY: `length` is the slice's own, and by *Sized* it is just what the blocks need.
            // The format is *Offered*.
            unsafe {
                gl.compressed_tex_image_2d(
                    face,
                    level,
                    format.cast_signed(),
                    width,
                    height,
                    0,
                    length,
                    pixels.bytes,
                )
            }
        })
    }

    fn compressed_tex_sub_image(
        &self,
        image: TextureImage,
        offset: (u32, u32),
        pixels: CompressedPixels<'_>,
    ) {
        let gl = &self.functions;
        self.hold(pixels.bytes.len());
        let (format, (x, y), (width, height)) = (
            self.native_compressed_format(pixels.format),
            signed(offset),
            signed(pixels.size),
        );
        self.edit_image(gl, image, |face, level| {
            let bytes = CompressedPixelUnpackData::Slice(pixels.bytes);
            // SAFETY: glow passes the slice's own length, which by *Sized* is just what the blocks
            // need. By *Inside* they lie within the image.
            unsafe {
                gl.compressed_tex_sub_image_2d(face, level, x, y, width, height, format, bytes)
            }
        });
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
        let gl = &self.functions;
        // SAFETY: the value is passed by copy, and by *Legal* and *Offered* GL knows the name.
        self.editing(gl, texture, target, || unsafe {
            match parameter {
                TextureParameter::Mode(name, value) => {
                    gl.tex_parameter_i32(target.gl_enum(), name, value.cast_signed())
                }
                TextureParameter::Anisotropy { most, filters } => {
                    let most = if self.crashes_with_anisotropy(filters) {
                        1.0
                    } else {
                        most
                    };
                    gl.tex_parameter_f32(target.gl_enum(), glow::TEXTURE_MAX_ANISOTROPY, most)
                }
            }
        });
    }

    fn generate_mipmap(
        &self,
        texture: Name,
        target: TextureTarget,
        format: &'static StorageFormat,
        size: (u32, u32),
        has_stray_levels: bool,
    ) -> Outcome {
        // A true level 1 makes the driver look at the whole chain again.
        let redefines = has_stray_levels && self.has(Quirk::StrayLevels);
        if let Some((level, size)) = mipmap_chain(size).nth(1).filter(|_| redefines) {
            for face in target.faces() {
                self.allocate_image(
                    TextureImage {
                        texture,
                        face,
                        level,
                    },
                    format,
                    size,
                )?;
            }
        }
        if format == StorageFormat::RGB16F && self.has(Quirk::Rgb16fMipmaps) {
            return self.blit_mipmaps(texture, target, format, size);
        }
        self.allocating(area(size) * format.packing().pixel_size() / 3, |gl| {
            // SAFETY: no memory of ours is passed. By *Live* the texture is bound, and by *Written*
            // level 0 holds nothing stale to spread.
            self.editing(gl, texture, target, || unsafe {
                gl.generate_mipmap(target.gl_enum())
            })
        })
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
