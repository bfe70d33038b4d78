//! Immutable storage: every level of a texture at once.

use crate::{
    Int, WebGl2RenderingContext,
    context::webgl1::texture_storage::{Place, destination},
    diagnostics::{InvalidOperation, Result, ensure, in_range, one_of},
    formats::{CompressedFormat, LevelFormat, StorageFormat},
    gl::GLenum,
    objects::Level,
    recording::record,
    state::State,
};

impl WebGl2RenderingContext {
    /// Gives the bound 2D texture or cube map `levels` levels of zeros in a sized format, for life.
    /// Fill them with `tex_sub_image_2d`.
    #[doc(alias = "texStorage2D")]
    #[track_caller]
    pub fn tex_storage_2d(
        &self,
        target: GLenum,
        levels: impl Int,
        internalformat: GLenum,
        width: impl Int,
        height: impl Int,
    ) {
        record!(self; tex_storage_2d: target, levels, internalformat, width, height);
        let size = [width.to_i64(), height.to_i64(), 1];
        self.call("tex_storage_2d", |state| {
            one_of!(target: TEXTURE_2D | TEXTURE_CUBE_MAP)?;
            let face = *state.device.texture_target(target)?.faces().start();
            tex_storage(
                state,
                Place::flat(face, 0),
                levels.to_i64(),
                internalformat,
                size,
            )
        });
    }

    /// As [`Self::tex_storage_2d`], for a 3D texture or an array.
    #[doc(alias = "texStorage3D")]
    #[track_caller]
    pub fn tex_storage_3d(
        &self,
        target: GLenum,
        levels: impl Int,
        internalformat: GLenum,
        width: impl Int,
        height: impl Int,
        depth: impl Int,
    ) {
        record!(self; tex_storage_3d: target, levels, internalformat, width, height, depth);
        let (place, size) = (
            Place::layered(target, 0),
            [width.to_i64(), height.to_i64(), depth.to_i64()],
        );
        self.call("tex_storage_3d", |state| {
            tex_storage(state, place, levels.to_i64(), internalformat, size)
        });
    }
}

fn tex_storage(
    state: &State,
    place: Place,
    levels: i64,
    internal_format: GLenum,
    size: [i64; 3],
) -> Result {
    let (to, enabled) = (destination(state, place)?, state.device.extensions());
    let format = match CompressedFormat::exists(internal_format) {
        true => LevelFormat::Compressed(CompressedFormat::find(internal_format, enabled)?),
        false => LevelFormat::Plain(StorageFormat::sized(internal_format, enabled)?),
    };
    let levels = in_range("levels", levels, 1, i32::MAX.into())? as u32;
    for (argument, side) in ["width", "height", "depth"].into_iter().zip(size) {
        in_range(argument, side, 1, i32::MAX.into())?;
    }
    let size = to.new_size(state, size, 0)?;
    let most = to.target().mipmap_sizes(size).count() as u32;
    ensure!(
        levels <= most,
        InvalidOperation::TooManyLevels { levels, size, most }
    );
    to.check_format(state, format)?;
    if let LevelFormat::Compressed(format) = format {
        format.check_image(0, size.plane())?;
    }
    let first = Level {
        size,
        format,
        internal_format,
        initialized: false,
    };
    to.texture
        .make_immutable(state.device.driver(), first, levels)
}
