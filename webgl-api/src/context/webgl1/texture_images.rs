//! Defining and updating a texture's images, from arrays and from pictures.

use super::{
    texture_sources::{Source, Unpacked},
    texture_storage::{Place, Region, destination},
};
use crate::{
    ArrayData, Bitmap, Int, TexImageSource, WebGlRenderingContext,
    diagnostics::{InvalidOperation, InvalidValue, Refusal, Result, bad_enum, ensure},
    formats::{
        LevelFormat, Packing, check_internal_format, check_update, texture_storage_of,
        unknown_internal_format,
    },
    gl::{self, GLenum, Named},
    objects::Level,
    recording::record,
    state::State,
};

#[allow(clippy::too_many_arguments, reason = "WebGL's signatures")]
impl WebGlRenderingContext {
    /// Defines one image of the bound texture from raw pixels, bottom row first, or as zeros if
    /// `pixels` is `None`. `border` is 0, and `internalformat` is the same as `format`, or in
    /// WebGL 2 a sized format such as `RGBA8`.
    #[doc(alias = "texImage2D")]
    #[track_caller]
    pub fn tex_image_2d(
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
    ) {
        record!(self; tex_image_2d: target, level, internalformat, width, height, border, format,
            ty, pixels.view());
        let (size, source) = (
            [width.to_i64(), height.to_i64(), 1],
            Source::Array(pixels.view(), 0),
        );
        let place = Place::flat(target, level.to_i64());
        self.call("tex_image_2d", |state| {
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

    /// Defines one image of the bound texture from an image or a canvas. The picture's top row is
    /// at texture coordinate 0, unless `UNPACK_FLIP_Y_WEBGL` is set.
    #[doc(alias = "texImage2D")]
    #[track_caller]
    pub fn tex_image_2d_with_image(
        &self,
        target: GLenum,
        level: impl Int,
        internalformat: GLenum,
        format: GLenum,
        ty: GLenum,
        source: &(impl TexImageSource + ?Sized),
    ) {
        let bitmap = self.bitmap_of(|convert| source.bitmap(convert));
        record!(self; tex_image_2d_with_image: target, level, internalformat, format, ty,
            bitmap.as_ref());
        let (size, source) = (whole(bitmap.as_ref()), Source::Picture(bitmap.as_ref()));
        let place = Place::flat(target, level.to_i64());
        self.call("tex_image_2d_with_image", |state| {
            tex_image(state, place, [internalformat, format, ty], size, 0, source)
        });
    }

    /// Overwrites a rectangle of an image, in the format and type that it was defined with, or in
    /// WebGL 2 any that go with its `internalformat`.
    #[doc(alias = "texSubImage2D")]
    #[track_caller]
    pub fn tex_sub_image_2d(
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
    ) {
        record!(self; tex_sub_image_2d: target, level, xoffset, yoffset, width, height, format, ty,
            pixels.view());
        let (size, source) = (
            [width.to_i64(), height.to_i64(), 1],
            Source::Array(pixels.view(), 0),
        );
        let place = Place::flat(target, level.to_i64());
        self.call("tex_sub_image_2d", |state| {
            tex_sub_image(
                state,
                place,
                [xoffset.to_i64(), yoffset.to_i64(), 0],
                size,
                [format, ty],
                source,
            )
        });
    }

    /// Overwrites a rectangle of an image with an image or a canvas.
    #[doc(alias = "texSubImage2D")]
    #[track_caller]
    pub fn tex_sub_image_2d_with_image(
        &self,
        target: GLenum,
        level: impl Int,
        xoffset: impl Int,
        yoffset: impl Int,
        format: GLenum,
        ty: GLenum,
        source: &(impl TexImageSource + ?Sized),
    ) {
        let bitmap = self.bitmap_of(|convert| source.bitmap(convert));
        record!(self; tex_sub_image_2d_with_image: target, level, xoffset, yoffset, format, ty,
            bitmap.as_ref());
        let (size, source) = (whole(bitmap.as_ref()), Source::Picture(bitmap.as_ref()));
        let place = Place::flat(target, level.to_i64());
        self.call("tex_sub_image_2d_with_image", |state| {
            tex_sub_image(
                state,
                place,
                [xoffset.to_i64(), yoffset.to_i64(), 0],
                size,
                [format, ty],
                source,
            )
        });
    }
}

fn whole(bitmap: Option<&Bitmap<'_>>) -> [i64; 3] {
    bitmap.map_or([0; 3], |it| [it.width().into(), it.height().into(), 1])
}

pub(in crate::context) fn tex_image(
    state: &State,
    place: Place,
    formats @ [internal_format, format, ty]: [GLenum; 3],
    size: [i64; 3],
    border: i64,
    source: Source<'_>,
) -> Result {
    let (driver, enabled) = (state.device.driver(), state.device.extensions());
    source.check_binding(state)?;
    let to = destination(state, place)?;
    let found = texture_storage_of(formats, enabled);
    if found.is_err() {
        Packing::check_format("format", format, enabled)?;
        Packing::check_type(ty, enabled)?;
        check_internal_format(internal_format, enabled)
            .map_err(|_| unknown_internal_format(internal_format, enabled))?;
    }
    let size = to.new_size(state, size, border)?;
    let (format, packing) = found?;
    to.check_format(state, LevelFormat::Plain(format))?;
    let Some(pixels) = source.unpack(state, packing, size, place.has_layers)? else {
        return to.allocate(driver, internal_format, format, size);
    };
    let level = Level {
        size,
        format: LevelFormat::Plain(format),
        internal_format,
        initialized: true,
    };
    match (to.old_level(), &pixels) {
        // The next frame of a video, say, for which the storage and every check on it still hold.
        (Some(old), _) if old == level => {}
        // A failure might leave the old storage in its place, which is harmless once it has been written.
        (old, Unpacked::Memory(upload))
            if upload.is_direct() && old.is_none_or(|it| it.initialized) =>
        {
            return to.define(level, driver.tex_image(to.image, format, upload.source));
        }
        _ => to.allocate(driver, internal_format, format, size)?,
    }
    to.overwrite(driver, size, || {
        pixels.write(driver, to.image, (format, packing), (0, 0))
    })
}

pub(in crate::context) fn tex_sub_image(
    state: &State,
    place: Place,
    offset: [i64; 3],
    size: [i64; 3],
    [format, ty]: [GLenum; 2],
    source: Source<'_>,
) -> Result {
    let (driver, enabled) = (state.device.driver(), state.device.extensions());
    source.check_binding(state)?;
    let to = destination(state, place)?;
    ensure!(
        ty != gl::FLOAT_32_UNSIGNED_INT_24_8_REV || matches!(source, Source::Buffer(_)),
        bad_enum("type", ty, "one that a typed array can hold")
    );
    let packing =
        (state.textures.packings).find([format, ty], || Packing::find(format, ty, enabled))?;
    ensure!(
        !packing.is_depth() || enabled.is_webgl2(),
        InvalidOperation::DepthTexture
    );
    let region = Region::new(offset, size)?;
    let pixels = source.unpack(state, packing, region.size, place.has_layers)?;
    let pixels = pixels.ok_or(InvalidValue::Null("array of pixels"))?;
    let level = to.level()?;
    to.texture.answer_for(region.check_inside(level.size))?;
    let (defined, given) = (Named(level.internal_format), Named(format));
    let format = level
        .format
        .plain()
        .ok_or_else(|| Box::<Refusal>::from(InvalidOperation::ImageFormat { defined, given }))?;
    let update = (level.internal_format, format, packing);
    let packing = (state.textures.updates).find(update, || {
        check_update(level.internal_format, format, packing, enabled)
    })?;
    let image = to.at_layer(region.layer);
    // The usual case is spelt out, since a closure would first be copied to memory.
    if level.initialized && !region.size.is_empty() {
        return pixels.write(driver, image, (format, packing), region.offset);
    }
    to.overwrite(driver, region.size, move || {
        pixels.write(driver, image, (format, packing), region.offset)
    })
}
