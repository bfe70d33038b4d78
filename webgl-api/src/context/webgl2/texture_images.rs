//! More sources for the images of 2D textures and cube maps.

use crate::{
    ArrayData, Int, TexImageSource, WebGl2RenderingContext,
    context::webgl1::{
        texture_images::{tex_image, tex_sub_image},
        texture_sources::Source,
        texture_storage::Place,
    },
    gl::GLenum,
    recording::record,
};

#[allow(clippy::too_many_arguments, reason = "WebGL's signatures")]
impl WebGl2RenderingContext {
    /// As `tex_image_2d`, from some way into the array.
    #[doc(alias = "texImage2D")]
    #[track_caller]
    pub fn tex_image_2d_with_offset(
        &self,
        target: GLenum,
        level: impl Int,
        internalformat: GLenum,
        width: impl Int,
        height: impl Int,
        border: impl Int,
        format: GLenum,
        ty: GLenum,
        pixels: impl ArrayData,
        src_offset: impl Int,
    ) {
        record!(self; tex_image_2d_with_offset: target, level, internalformat, width, height,
            border, format, ty, pixels.view(), src_offset);
        let (place, size) = (
            Place::flat(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), 1],
        );
        let source = Source::Array(pixels.view(), src_offset.to_i64());
        self.call("tex_image_2d_with_offset", |state| {
            tex_image(
                state,
                place,
                [internalformat, format, ty],
                size,
                border.to_i64(),
                source,
            )
        });
    }

    /// As `tex_image_2d`, from the buffer that is bound to `PIXEL_UNPACK_BUFFER`.
    #[doc(alias = "texImage2D")]
    #[track_caller]
    pub fn tex_image_2d_with_buffer(
        &self,
        target: GLenum,
        level: impl Int,
        internalformat: GLenum,
        width: impl Int,
        height: impl Int,
        border: impl Int,
        format: GLenum,
        ty: GLenum,
        pbo_offset: impl Int,
    ) {
        record!(self; tex_image_2d_with_buffer: target, level, internalformat, width, height,
            border, format, ty, pbo_offset);
        let (place, size) = (
            Place::flat(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), 1],
        );
        let source = Source::Buffer(pbo_offset.to_i64());
        self.call("tex_image_2d_with_buffer", |state| {
            tex_image(
                state,
                place,
                [internalformat, format, ty],
                size,
                border.to_i64(),
                source,
            )
        });
    }

    /// As `tex_image_2d_with_image`, from the part of the picture that starts at
    /// `UNPACK_SKIP_PIXELS` and `UNPACK_SKIP_ROWS`.
    #[doc(alias = "texImage2D")]
    #[track_caller]
    pub fn tex_image_2d_with_sized_image(
        &self,
        target: GLenum,
        level: impl Int,
        internalformat: GLenum,
        width: impl Int,
        height: impl Int,
        border: impl Int,
        format: GLenum,
        ty: GLenum,
        source: &(impl TexImageSource + ?Sized),
    ) {
        let bitmap = self.bitmap_of(|convert| source.bitmap(convert));
        record!(self; tex_image_2d_with_sized_image: target, level, internalformat, width, height,
            border, format, ty, bitmap.as_ref());
        let (place, size) = (
            Place::flat(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), 1],
        );
        let source = Source::Picture(bitmap.as_ref());
        self.call("tex_image_2d_with_sized_image", |state| {
            tex_image(
                state,
                place,
                [internalformat, format, ty],
                size,
                border.to_i64(),
                source,
            )
        });
    }

    /// As `tex_sub_image_2d`, from some way into the array.
    #[doc(alias = "texSubImage2D")]
    #[track_caller]
    pub fn tex_sub_image_2d_with_offset(
        &self,
        target: GLenum,
        level: impl Int,
        xoffset: impl Int,
        yoffset: impl Int,
        width: impl Int,
        height: impl Int,
        format: GLenum,
        ty: GLenum,
        pixels: impl ArrayData,
        src_offset: impl Int,
    ) {
        record!(self; tex_sub_image_2d_with_offset: target, level, xoffset, yoffset, width, height,
            format, ty, pixels.view(), src_offset);
        let (place, size) = (
            Place::flat(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), 1],
        );
        let offset = [xoffset.to_i64(), yoffset.to_i64(), 0];
        let source = Source::Array(pixels.view(), src_offset.to_i64());
        self.call("tex_sub_image_2d_with_offset", |state| {
            tex_sub_image(state, place, offset, size, [format, ty], source)
        });
    }

    /// As `tex_sub_image_2d`, from the buffer that is bound to `PIXEL_UNPACK_BUFFER`.
    #[doc(alias = "texSubImage2D")]
    #[track_caller]
    pub fn tex_sub_image_2d_with_buffer(
        &self,
        target: GLenum,
        level: impl Int,
        xoffset: impl Int,
        yoffset: impl Int,
        width: impl Int,
        height: impl Int,
        format: GLenum,
        ty: GLenum,
        pbo_offset: impl Int,
    ) {
        record!(self; tex_sub_image_2d_with_buffer: target, level, xoffset, yoffset, width, height,
            format, ty, pbo_offset);
        let (place, size) = (
            Place::flat(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), 1],
        );
        let offset = [xoffset.to_i64(), yoffset.to_i64(), 0];
        let source = Source::Buffer(pbo_offset.to_i64());
        self.call("tex_sub_image_2d_with_buffer", |state| {
            tex_sub_image(state, place, offset, size, [format, ty], source)
        });
    }

    /// As `tex_sub_image_2d_with_image`, from the part of the picture that starts at
    /// `UNPACK_SKIP_PIXELS` and `UNPACK_SKIP_ROWS`.
    #[doc(alias = "texSubImage2D")]
    #[track_caller]
    pub fn tex_sub_image_2d_with_sized_image(
        &self,
        target: GLenum,
        level: impl Int,
        xoffset: impl Int,
        yoffset: impl Int,
        width: impl Int,
        height: impl Int,
        format: GLenum,
        ty: GLenum,
        source: &(impl TexImageSource + ?Sized),
    ) {
        let bitmap = self.bitmap_of(|convert| source.bitmap(convert));
        record!(self; tex_sub_image_2d_with_sized_image: target, level, xoffset, yoffset, width,
            height, format, ty, bitmap.as_ref());
        let (place, size) = (
            Place::flat(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), 1],
        );
        let offset = [xoffset.to_i64(), yoffset.to_i64(), 0];
        let source = Source::Picture(bitmap.as_ref());
        self.call("tex_sub_image_2d_with_sized_image", |state| {
            tex_sub_image(state, place, offset, size, [format, ty], source)
        });
    }
}
