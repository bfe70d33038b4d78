//! Compressed images with layers, and more sources for those without.

use crate::{
    ArrayData, Int, WebGl2RenderingContext,
    context::webgl1::{
        compressed_textures::{Blocks, compressed_tex_image, compressed_tex_sub_image},
        texture_storage::Place,
    },
    gl::GLenum,
    recording::record,
};

#[allow(clippy::too_many_arguments, reason = "WebGL's signatures")]
impl WebGl2RenderingContext {
    /// As `compressed_tex_image_2d`, from part of the array.
    #[doc(alias = "compressedTexImage2D")]
    #[track_caller]
    pub fn compressed_tex_image_2d_with_offset(
        &self,
        target: GLenum,
        level: impl Int,
        internalformat: GLenum,
        width: impl Int,
        height: impl Int,
        border: impl Int,
        data: impl ArrayData,
        src_offset: impl Int,
        src_length: impl Int,
    ) {
        record!(self; compressed_tex_image_2d_with_offset: target, level, internalformat, width,
            height, border, data.view(), src_offset, src_length);
        let (place, size) = (
            Place::flat(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), 1],
        );
        let blocks = Blocks::Array(data.view(), src_offset.to_i64(), src_length.to_i64());
        self.call("compressed_tex_image_2d_with_offset", |state| {
            compressed_tex_image(state, place, internalformat, size, border.to_i64(), blocks)
        });
    }

    /// As `compressed_tex_image_2d`, from the buffer that is bound to `PIXEL_UNPACK_BUFFER`.
    #[doc(alias = "compressedTexImage2D")]
    #[track_caller]
    pub fn compressed_tex_image_2d_with_buffer(
        &self,
        target: GLenum,
        level: impl Int,
        internalformat: GLenum,
        width: impl Int,
        height: impl Int,
        border: impl Int,
        image_size: impl Int,
        pbo_offset: impl Int,
    ) {
        record!(self; compressed_tex_image_2d_with_buffer: target, level, internalformat, width,
            height, border, image_size, pbo_offset);
        let (place, size) = (
            Place::flat(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), 1],
        );
        let blocks = Blocks::Buffer(pbo_offset.to_i64(), image_size.to_i64());
        self.call("compressed_tex_image_2d_with_buffer", |state| {
            compressed_tex_image(state, place, internalformat, size, border.to_i64(), blocks)
        });
    }

    /// As `compressed_tex_sub_image_2d`, from part of the array.
    #[doc(alias = "compressedTexSubImage2D")]
    #[track_caller]
    pub fn compressed_tex_sub_image_2d_with_offset(
        &self,
        target: GLenum,
        level: impl Int,
        xoffset: impl Int,
        yoffset: impl Int,
        width: impl Int,
        height: impl Int,
        format: GLenum,
        data: impl ArrayData,
        src_offset: impl Int,
        src_length: impl Int,
    ) {
        record!(self; compressed_tex_sub_image_2d_with_offset: target, level, xoffset, yoffset,
            width, height, format, data.view(), src_offset, src_length);
        let (place, size) = (
            Place::flat(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), 1],
        );
        let offset = [xoffset.to_i64(), yoffset.to_i64(), 0];
        let blocks = Blocks::Array(data.view(), src_offset.to_i64(), src_length.to_i64());
        self.call("compressed_tex_sub_image_2d_with_offset", |state| {
            compressed_tex_sub_image(state, place, offset, size, format, blocks)
        });
    }

    /// As `compressed_tex_sub_image_2d`, from the buffer that is bound to `PIXEL_UNPACK_BUFFER`.
    #[doc(alias = "compressedTexSubImage2D")]
    #[track_caller]
    pub fn compressed_tex_sub_image_2d_with_buffer(
        &self,
        target: GLenum,
        level: impl Int,
        xoffset: impl Int,
        yoffset: impl Int,
        width: impl Int,
        height: impl Int,
        format: GLenum,
        image_size: impl Int,
        pbo_offset: impl Int,
    ) {
        record!(self; compressed_tex_sub_image_2d_with_buffer: target, level, xoffset, yoffset,
            width, height, format, image_size, pbo_offset);
        let (place, size) = (
            Place::flat(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), 1],
        );
        let offset = [xoffset.to_i64(), yoffset.to_i64(), 0];
        let blocks = Blocks::Buffer(pbo_offset.to_i64(), image_size.to_i64());
        self.call("compressed_tex_sub_image_2d_with_buffer", |state| {
            compressed_tex_sub_image(state, place, offset, size, format, blocks)
        });
    }

    /// Defines one level of the bound 3D texture or array from exactly the blocks that it needs.
    #[doc(alias = "compressedTexImage3D")]
    #[track_caller]
    pub fn compressed_tex_image_3d(
        &self,
        target: GLenum,
        level: impl Int,
        internalformat: GLenum,
        width: impl Int,
        height: impl Int,
        depth: impl Int,
        border: impl Int,
        data: impl ArrayData,
    ) {
        record!(self; compressed_tex_image_3d: target, level, internalformat, width, height, depth,
            border, data.view());
        let (place, size) = (
            Place::layered(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), depth.to_i64()],
        );
        let blocks = Blocks::Array(data.view(), 0, 0);
        self.call("compressed_tex_image_3d", |state| {
            compressed_tex_image(state, place, internalformat, size, border.to_i64(), blocks)
        });
    }

    /// As [`Self::compressed_tex_image_3d`], from part of the array.
    #[doc(alias = "compressedTexImage3D")]
    #[track_caller]
    pub fn compressed_tex_image_3d_with_offset(
        &self,
        target: GLenum,
        level: impl Int,
        internalformat: GLenum,
        width: impl Int,
        height: impl Int,
        depth: impl Int,
        border: impl Int,
        data: impl ArrayData,
        src_offset: impl Int,
        src_length: impl Int,
    ) {
        record!(self; compressed_tex_image_3d_with_offset: target, level, internalformat, width,
            height, depth, border, data.view(), src_offset, src_length);
        let (place, size) = (
            Place::layered(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), depth.to_i64()],
        );
        let blocks = Blocks::Array(data.view(), src_offset.to_i64(), src_length.to_i64());
        self.call("compressed_tex_image_3d_with_offset", |state| {
            compressed_tex_image(state, place, internalformat, size, border.to_i64(), blocks)
        });
    }

    /// As [`Self::compressed_tex_image_3d`], from the buffer that is bound to `PIXEL_UNPACK_BUFFER`.
    #[doc(alias = "compressedTexImage3D")]
    #[track_caller]
    pub fn compressed_tex_image_3d_with_buffer(
        &self,
        target: GLenum,
        level: impl Int,
        internalformat: GLenum,
        width: impl Int,
        height: impl Int,
        depth: impl Int,
        border: impl Int,
        image_size: impl Int,
        pbo_offset: impl Int,
    ) {
        record!(self; compressed_tex_image_3d_with_buffer: target, level, internalformat, width,
            height, depth, border, image_size, pbo_offset);
        let (place, size) = (
            Place::layered(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), depth.to_i64()],
        );
        let blocks = Blocks::Buffer(pbo_offset.to_i64(), image_size.to_i64());
        self.call("compressed_tex_image_3d_with_buffer", |state| {
            compressed_tex_image(state, place, internalformat, size, border.to_i64(), blocks)
        });
    }

    /// Overwrites whole blocks of some layers of a compressed image.
    #[doc(alias = "compressedTexSubImage3D")]
    #[track_caller]
    pub fn compressed_tex_sub_image_3d(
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
        data: impl ArrayData,
    ) {
        record!(self; compressed_tex_sub_image_3d: target, level, xoffset, yoffset, zoffset, width,
            height, depth, format, data.view());
        let (place, size) = (
            Place::layered(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), depth.to_i64()],
        );
        let offset = [xoffset.to_i64(), yoffset.to_i64(), zoffset.to_i64()];
        let blocks = Blocks::Array(data.view(), 0, 0);
        self.call("compressed_tex_sub_image_3d", |state| {
            compressed_tex_sub_image(state, place, offset, size, format, blocks)
        });
    }

    /// As [`Self::compressed_tex_sub_image_3d`], from part of the array.
    #[doc(alias = "compressedTexSubImage3D")]
    #[track_caller]
    pub fn compressed_tex_sub_image_3d_with_offset(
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
        data: impl ArrayData,
        src_offset: impl Int,
        src_length: impl Int,
    ) {
        record!(self; compressed_tex_sub_image_3d_with_offset: target, level, xoffset, yoffset,
            zoffset, width, height, depth, format, data.view(), src_offset, src_length);
        let (place, size) = (
            Place::layered(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), depth.to_i64()],
        );
        let offset = [xoffset.to_i64(), yoffset.to_i64(), zoffset.to_i64()];
        let blocks = Blocks::Array(data.view(), src_offset.to_i64(), src_length.to_i64());
        self.call("compressed_tex_sub_image_3d_with_offset", |state| {
            compressed_tex_sub_image(state, place, offset, size, format, blocks)
        });
    }

    /// As [`Self::compressed_tex_sub_image_3d`], from the buffer that is bound to `PIXEL_UNPACK_BUFFER`.
    #[doc(alias = "compressedTexSubImage3D")]
    #[track_caller]
    pub fn compressed_tex_sub_image_3d_with_buffer(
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
        image_size: impl Int,
        pbo_offset: impl Int,
    ) {
        record!(self; compressed_tex_sub_image_3d_with_buffer: target, level, xoffset, yoffset,
            zoffset, width, height, depth, format, image_size, pbo_offset);
        let (place, size) = (
            Place::layered(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), depth.to_i64()],
        );
        let offset = [xoffset.to_i64(), yoffset.to_i64(), zoffset.to_i64()];
        let blocks = Blocks::Buffer(pbo_offset.to_i64(), image_size.to_i64());
        self.call("compressed_tex_sub_image_3d_with_buffer", |state| {
            compressed_tex_sub_image(state, place, offset, size, format, blocks)
        });
    }
}
