//! GL's calls on one image of a texture, in their 2D and 3D forms.

use glow::{CompressedPixelUnpackData, HasContext, PixelUnpackData};
use webgl_api::{
    Extent,
    driver::{CompressedPixels, Failure, Layout, Name, StorageFormat, TextureImage, TextureTarget},
};

use super::gl_driver::{GlDriver, Outcome};

/// Where an update's pixels are.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Memory(&'a [u8]),
    /// From this many bytes in.
    Buffer(Name, u32),
}

pub(super) fn signed((a, b): (u32, u32)) -> (i32, i32) {
    (a.cast_signed(), b.cast_signed())
}

pub(super) fn sides(size: Extent) -> [i32; 3] {
    [size.width, size.height, size.depth].map(u32::cast_signed)
}

/// Roughly what pixels take up in a driver.
#[inline]
pub(super) fn bytes_in(layout: Layout) -> usize {
    layout
        .size
        .texels()
        .saturating_mul(layout.packing.pixel_size())
}

impl GlDriver {
    /// Binds an image's texture while `edit` runs, which is given its face, its level, and its layer
    /// if it has layers.
    #[inline(always)]
    pub(super) fn edit_image(
        &self,
        gl: &glow::Context,
        image: TextureImage,
        edit: impl FnOnce(u32, i32, Option<i32>),
    ) {
        let target = TextureTarget::of_face(image.face);
        let layer = target.has_layers().then_some(image.layer.cast_signed());
        self.editing(gl, image.texture, target, || {
            edit(image.face, image.level.cast_signed(), layer)
        });
    }

    /// Defines an image, from `bytes` if there are any.
    ///
    /// # Safety
    /// They must fill the layout, whose packing GL must take for this format.
    pub(super) unsafe fn define_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        layout: Layout,
        bytes: Option<&[u8]>,
    ) -> Outcome {
        let internal = self.native_format(format).internal.cast_signed();
        let ((format, ty), [width, height, depth]) = (
            self.native_packing(format, layout.packing),
            sides(layout.size),
        );
        let pixels = PixelUnpackData::Slice(bytes.filter(|bytes| !bytes.is_empty()));
        self.allocating(bytes_in(layout), |gl| {
            self.unpack_from(None);
            self.unpack_as(gl, layout);
            // SAFETY: the caller's promise, and GL has just been given the layout. With no bytes GL
            // reads nothing, and *Written* hides the texels.
            self.edit_image(gl, image, |face, level, layer| unsafe {
                match layer {
                    None => self.with_base_level_reset(face, || {
                        gl.tex_image_2d(face, level, internal, width, height, 0, format, ty, pixels)
                    }),
                    Some(_) => gl.tex_image_3d(
                        face, level, internal, width, height, depth, 0, format, ty, pixels,
                    ),
                }
            });
        })
    }

    /// Overwrites part of an image.
    ///
    /// # Safety
    /// As for [`Self::define_image`].
    #[inline(always)]
    pub(super) unsafe fn update_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        offset: (u32, u32),
        layout: Layout,
        source: Source<'_>,
    ) -> Outcome {
        let (format, ty) = self.native_packing(format, layout.packing);
        let ((x, y), [width, height, depth]) = (signed(offset), sides(layout.size));
        self.allocating(bytes_in(layout), |gl| {
            let (buffer, pixels) = match source {
                Source::Memory(bytes) => (None, PixelUnpackData::Slice(Some(bytes))),
                Source::Buffer(name, offset) => (Some(name), PixelUnpackData::BufferOffset(offset)),
            };
            self.unpack_from(buffer);
            self.unpack_as(gl, layout);
            // SAFETY: GL reads as in `define_image`, and by *Inside* it writes only within the image.
            self.edit_image(gl, image, |face, level, layer| unsafe {
                match layer {
                    None => {
                        gl.tex_sub_image_2d(face, level, x, y, width, height, format, ty, pixels)
                    }
                    Some(z) => gl.tex_sub_image_3d(
                        face, level, x, y, z, width, height, depth, format, ty, pixels,
                    ),
                }
            });
        })
    }

    pub(super) fn define_compressed_image(
        &self,
        image: TextureImage,
        pixels: CompressedPixels<'_>,
    ) -> Outcome {
        let (format, bytes) = (
            self.native_compressed_format(pixels.format).cast_signed(),
            pixels.bytes,
        );
        let [width, height, depth] = sides(pixels.size);
        let length = i32::try_from(bytes.len()).map_err(|_| Failure::OutOfMemory)?;
        self.allocating(bytes.len(), |gl| {
            self.unpack_from(None);
            // SAFETY: `length` is the slice's own, and by *Sized* it is just what the blocks need.
            // The format is *Offered*.
            self.edit_image(gl, image, |face, level, layer| unsafe {
                match layer {
                    None => gl.compressed_tex_image_2d(
                        face, level, format, width, height, 0, length, bytes,
                    ),
                    Some(_) => gl.compressed_tex_image_3d(
                        face, level, format, width, height, depth, 0, length, bytes,
                    ),
                }
            });
        })
    }

    pub(super) fn update_compressed_image(
        &self,
        image: TextureImage,
        offset: (u32, u32),
        pixels: CompressedPixels<'_>,
    ) -> Outcome {
        let format = self.native_compressed_format(pixels.format);
        let ((x, y), [width, height, depth]) = (signed(offset), sides(pixels.size));
        i32::try_from(pixels.bytes.len()).map_err(|_| Failure::OutOfMemory)?;
        let blocks = CompressedPixelUnpackData::Slice(pixels.bytes);
        self.allocating(pixels.bytes.len(), |gl| {
            self.unpack_from(None);
            // SAFETY: glow passes the slice's own length, which by *Sized* is just what the blocks
            // need. By *Inside* they lie within the image.
            self.edit_image(gl, image, |face, level, layer| unsafe {
                match layer {
                    None => gl.compressed_tex_sub_image_2d(
                        face, level, x, y, width, height, format, blocks,
                    ),
                    Some(z) => gl.compressed_tex_sub_image_3d(
                        face, level, x, y, z, width, height, depth, format, blocks,
                    ),
                }
            });
        })
    }
}
