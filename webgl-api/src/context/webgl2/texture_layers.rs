//! The images of 3D textures and arrays.

use crate::{
    ArrayData, Int, TexImageSource, WebGl2RenderingContext,
    context::webgl1::{
        copying::copy_tex_sub_image,
        texture_images::{tex_image, tex_sub_image},
        texture_sources::Source,
        texture_storage::Place,
    },
    gl::GLenum,
    recording::record,
};

#[allow(clippy::too_many_arguments, reason = "WebGL's signatures")]
impl WebGl2RenderingContext {
    /// Defines one level of the bound 3D texture or array from raw pixels, layer after layer, or as
    /// zeros if `pixels` is `None`.
    #[doc(alias = "texImage3D")]
    #[track_caller]
    pub fn tex_image_3d(
        &self,
        target: GLenum,
        level: impl Int,
        internalformat: GLenum,
        width: impl Int,
        height: impl Int,
        depth: impl Int,
        border: impl Int,
        format: GLenum,
        ty: GLenum,
        pixels: impl ArrayData,
    ) {
        record!(self; tex_image_3d: target, level, internalformat, width, height, depth, border,
            format, ty, pixels.view());
        let (place, size) = (
            Place::layered(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), depth.to_i64()],
        );
        let source = Source::Array(pixels.view(), 0);
        self.call("tex_image_3d", |state| {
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

    /// As [`Self::tex_image_3d`], from some way into the array.
    #[doc(alias = "texImage3D")]
    #[track_caller]
    pub fn tex_image_3d_with_offset(
        &self,
        target: GLenum,
        level: impl Int,
        internalformat: GLenum,
        width: impl Int,
        height: impl Int,
        depth: impl Int,
        border: impl Int,
        format: GLenum,
        ty: GLenum,
        pixels: impl ArrayData,
        src_offset: impl Int,
    ) {
        record!(self; tex_image_3d_with_offset: target, level, internalformat, width, height, depth,
            border, format, ty, pixels.view(), src_offset);
        let (place, size) = (
            Place::layered(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), depth.to_i64()],
        );
        let source = Source::Array(pixels.view(), src_offset.to_i64());
        self.call("tex_image_3d_with_offset", |state| {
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

    /// As [`Self::tex_image_3d`], from the buffer that is bound to `PIXEL_UNPACK_BUFFER`.
    #[doc(alias = "texImage3D")]
    #[track_caller]
    pub fn tex_image_3d_with_buffer(
        &self,
        target: GLenum,
        level: impl Int,
        internalformat: GLenum,
        width: impl Int,
        height: impl Int,
        depth: impl Int,
        border: impl Int,
        format: GLenum,
        ty: GLenum,
        pbo_offset: impl Int,
    ) {
        record!(self; tex_image_3d_with_buffer: target, level, internalformat, width, height, depth,
            border, format, ty, pbo_offset);
        let (place, size) = (
            Place::layered(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), depth.to_i64()],
        );
        let source = Source::Buffer(pbo_offset.to_i64());
        self.call("tex_image_3d_with_buffer", |state| {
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

    /// As [`Self::tex_image_3d`], from a picture that has the layers one below the other,
    /// `UNPACK_IMAGE_HEIGHT` rows apart.
    #[doc(alias = "texImage3D")]
    #[track_caller]
    pub fn tex_image_3d_with_image(
        &self,
        target: GLenum,
        level: impl Int,
        internalformat: GLenum,
        width: impl Int,
        height: impl Int,
        depth: impl Int,
        border: impl Int,
        format: GLenum,
        ty: GLenum,
        source: &(impl TexImageSource + ?Sized),
    ) {
        let bitmap = self.bitmap_of(|convert| source.bitmap(convert));
        record!(self; tex_image_3d_with_image: target, level, internalformat, width, height, depth,
            border, format, ty, bitmap.as_ref());
        let (place, size) = (
            Place::layered(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), depth.to_i64()],
        );
        let source = Source::Picture(bitmap.as_ref());
        self.call("tex_image_3d_with_image", |state| {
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

    /// Overwrites a box of one level of the bound 3D texture or array.
    #[doc(alias = "texSubImage3D")]
    #[track_caller]
    pub fn tex_sub_image_3d(
        &self,
        target: GLenum,
        level: impl Int,
        xoffset: impl Int,
        yoffset: impl Int,
        zoffset: impl Int,
        width: impl Int,
        height: impl Int,
        depth: impl Int,
        format: GLenum,
        ty: GLenum,
        pixels: impl ArrayData,
    ) {
        record!(self; tex_sub_image_3d: target, level, xoffset, yoffset, zoffset, width, height,
            depth, format, ty, pixels.view());
        let (place, size) = (
            Place::layered(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), depth.to_i64()],
        );
        let offset = [xoffset.to_i64(), yoffset.to_i64(), zoffset.to_i64()];
        let source = Source::Array(pixels.view(), 0);
        self.call("tex_sub_image_3d", |state| {
            tex_sub_image(state, place, offset, size, [format, ty], source)
        });
    }

    /// As [`Self::tex_sub_image_3d`], from some way into the array.
    #[doc(alias = "texSubImage3D")]
    #[track_caller]
    pub fn tex_sub_image_3d_with_offset(
        &self,
        target: GLenum,
        level: impl Int,
        xoffset: impl Int,
        yoffset: impl Int,
        zoffset: impl Int,
        width: impl Int,
        height: impl Int,
        depth: impl Int,
        format: GLenum,
        ty: GLenum,
        pixels: impl ArrayData,
        src_offset: impl Int,
    ) {
        record!(self; tex_sub_image_3d_with_offset: target, level, xoffset, yoffset, zoffset, width,
            height, depth, format, ty, pixels.view(), src_offset);
        let (place, size) = (
            Place::layered(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), depth.to_i64()],
        );
        let offset = [xoffset.to_i64(), yoffset.to_i64(), zoffset.to_i64()];
        let source = Source::Array(pixels.view(), src_offset.to_i64());
        self.call("tex_sub_image_3d_with_offset", |state| {
            tex_sub_image(state, place, offset, size, [format, ty], source)
        });
    }

    /// As [`Self::tex_sub_image_3d`], from the buffer that is bound to `PIXEL_UNPACK_BUFFER`.
    #[doc(alias = "texSubImage3D")]
    #[track_caller]
    pub fn tex_sub_image_3d_with_buffer(
        &self,
        target: GLenum,
        level: impl Int,
        xoffset: impl Int,
        yoffset: impl Int,
        zoffset: impl Int,
        width: impl Int,
        height: impl Int,
        depth: impl Int,
        format: GLenum,
        ty: GLenum,
        pbo_offset: impl Int,
    ) {
        record!(self; tex_sub_image_3d_with_buffer: target, level, xoffset, yoffset, zoffset, width,
            height, depth, format, ty, pbo_offset);
        let (place, size) = (
            Place::layered(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), depth.to_i64()],
        );
        let offset = [xoffset.to_i64(), yoffset.to_i64(), zoffset.to_i64()];
        let source = Source::Buffer(pbo_offset.to_i64());
        self.call("tex_sub_image_3d_with_buffer", |state| {
            tex_sub_image(state, place, offset, size, [format, ty], source)
        });
    }

    /// As [`Self::tex_sub_image_3d`], from a picture that has the layers one below the other,
    /// `UNPACK_IMAGE_HEIGHT` rows apart.
    #[doc(alias = "texSubImage3D")]
    #[track_caller]
    pub fn tex_sub_image_3d_with_image(
        &self,
        target: GLenum,
        level: impl Int,
        xoffset: impl Int,
        yoffset: impl Int,
        zoffset: impl Int,
        width: impl Int,
        height: impl Int,
        depth: impl Int,
        format: GLenum,
        ty: GLenum,
        source: &(impl TexImageSource + ?Sized),
    ) {
        let bitmap = self.bitmap_of(|convert| source.bitmap(convert));
        record!(self; tex_sub_image_3d_with_image: target, level, xoffset, yoffset, zoffset, width,
            height, depth, format, ty, bitmap.as_ref());
        let (place, size) = (
            Place::layered(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), depth.to_i64()],
        );
        let offset = [xoffset.to_i64(), yoffset.to_i64(), zoffset.to_i64()];
        let source = Source::Picture(bitmap.as_ref());
        self.call("tex_sub_image_3d_with_image", |state| {
            tex_sub_image(state, place, offset, size, [format, ty], source)
        });
    }

    /// Overwrites part of one layer with a rectangle of the read framebuffer. Texels from outside the
    /// framebuffer stay as they were.
    #[doc(alias = "copyTexSubImage3D")]
    #[track_caller]
    pub fn copy_tex_sub_image_3d(
        &self,
        target: GLenum,
        level: impl Int,
        xoffset: impl Int,
        yoffset: impl Int,
        zoffset: impl Int,
        x: impl Int,
        y: impl Int,
        width: impl Int,
        height: impl Int,
    ) {
        record!(self; copy_tex_sub_image_3d: target, level, xoffset, yoffset, zoffset, x, y, width,
            height);
        let (place, offset) = (
            Place::layered(target, level.to_i64()),
            [xoffset.to_i64(), yoffset.to_i64(), zoffset.to_i64()],
        );
        let rect = [x.to_i64(), y.to_i64(), width.to_i64(), height.to_i64()];
        self.call("copy_tex_sub_image_3d", |state| {
            copy_tex_sub_image(state, place, offset, rect)
        });
    }
}
