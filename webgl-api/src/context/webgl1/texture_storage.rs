//! Finding, allocating and overwriting one image of a texture, whatever its pixels come from.

use std::rc::Rc;

use crate::{
    diagnostics::{
        Failure, InvalidOperation, InvalidValue, Result, bad_enum, ensure, in_range, non_negative,
    },
    driver::{Driver, TextureImage, TextureTarget},
    formats::StorageFormat,
    gl::{self, GLenum},
    objects::{Level, LevelFormat, Object, Texture},
    state::State,
};

/// A level of a face of the bound texture, which may have no image yet.
pub(super) struct Destination {
    pub texture: Rc<Object<Texture>>,
    pub image: TextureImage,
    /// The longest side that this level can have.
    max_side: u32,
}

impl Destination {
    /// Checks the size and border of a new image.
    pub fn new_size(&self, [width, height]: [i64; 2], border: i64) -> Result<(u32, u32)> {
        let width = in_range("width", width, 0, self.max_side.into())? as u32;
        let height = in_range("height", height, 0, self.max_side.into())? as u32;
        let TextureImage { face, level, .. } = self.image;
        ensure!(
            border == 0,
            InvalidValue::Choice {
                argument: "border",
                value: border,
                expected: "0"
            }
        );
        ensure!(
            face == gl::TEXTURE_2D || width == height,
            InvalidValue::CubeNotSquare { width, height }
        );
        ensure!(
            level == 0 || Level::is_power_of_two((width, height)),
            InvalidValue::NonPowerOfTwoLevel {
                level,
                width,
                height
            }
        );
        Ok((width, height))
    }

    /// Whether the storage that the image has will do for this format and size.
    pub fn is_defined_as(&self, format: &'static StorageFormat, size: (u32, u32)) -> bool {
        let old = self.texture.level(self.image.face, self.image.level);
        old.is_some_and(|old| old.size == size && old.format == LevelFormat::Plain(format))
    }

    pub fn level(&self) -> Result<Level> {
        let TextureImage { face, level, .. } = self.image;
        Ok(self
            .texture
            .level(face, level)
            .ok_or(InvalidOperation::NoImage(level))?)
    }

    /// Records the image that the driver has just defined, or that there is none if it failed.
    pub fn define(&self, level: Level, outcome: std::result::Result<(), Failure>) -> Result {
        self.texture.set_level(
            self.image.face,
            self.image.level,
            outcome.is_ok().then_some(level),
        );
        Ok(outcome?)
    }

    /// Defines an image whose contents count as zeros until they are written.
    pub fn allocate(
        &self,
        driver: &dyn Driver,
        format: &'static StorageFormat,
        size: (u32, u32),
    ) -> Result {
        let outcome = if self.is_defined_as(format, size) {
            Ok(())
        } else {
            driver.allocate_image(self.image, format, size)
        };
        self.define(
            Level {
                size,
                format: LevelFormat::Plain(format),
                initialized: false,
            },
            outcome,
        )
    }

    /// Runs `write`, which fills `size` texels of an image, after clearing whatever it leaves out.
    pub fn overwrite(
        &self,
        driver: &dyn Driver,
        size: (u32, u32),
        write: impl FnOnce() -> Result,
    ) -> Result {
        let TextureImage { face, level, .. } = self.image;
        if self.level()?.size != size {
            self.texture.initialize(driver, face, level)?;
        }
        write()?;
        self.texture.mark_initialized(face, level);
        Ok(())
    }
}

/// A rectangle of texels that is to be overwritten.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub offset: (u32, u32),
    pub size: (u32, u32),
}

impl Region {
    pub fn new([x, y]: [i64; 2], [width, height]: [i64; 2]) -> Result<Self> {
        Ok(Self {
            offset: (non_negative("xoffset", x)?, non_negative("yoffset", y)?),
            size: (
                non_negative("width", width)?,
                non_negative("height", height)?,
            ),
        })
    }

    pub fn check_inside(self, image: (u32, u32)) -> Result {
        let Self { offset, size } = self;
        ensure!(
            offset.0 + size.0 <= image.0 && offset.1 + size.1 <= image.1,
            InvalidValue::OutsideImage {
                offset,
                size,
                image
            }
        );
        Ok(())
    }

    pub fn is_empty(self) -> bool {
        self.size.0 == 0 || self.size.1 == 0
    }
}

/// Checks that `face` is `TEXTURE_2D` or a face of a cube map.
pub(super) fn face_target(argument: &'static str, face: GLenum) -> Result<TextureTarget> {
    ensure!(
        matches!(
            face,
            gl::TEXTURE_2D | gl::TEXTURE_CUBE_MAP_POSITIVE_X..=gl::TEXTURE_CUBE_MAP_NEGATIVE_Z
        ),
        bad_enum(
            argument,
            face,
            "TEXTURE_2D, or one face such as TEXTURE_CUBE_MAP_POSITIVE_X"
        )
    );
    Ok(TextureTarget::of_face(face))
}

/// Checks a level's number, and returns it with the longest side that it can have.
pub(super) fn texture_level(
    state: &State,
    target: TextureTarget,
    level: i64,
) -> Result<(u32, u32)> {
    let max_side = match target {
        TextureTarget::Texture2d => state.device.limits().max_texture_size,
        TextureTarget::CubeMap => state.device.limits().max_cube_map_texture_size,
    };
    let level = in_range("level", level, 0, max_side.max(1).ilog2().into())? as u32;
    Ok((level, max_side >> level))
}

pub(super) fn destination(state: &State, face: GLenum, level: i64) -> Result<Destination> {
    let target = face_target("target", face)?;
    let texture = state.textures.bound(target)?;
    let (level, max_side) = texture_level(state, target, level)?;
    Ok(Destination {
        image: texture.image(face, level),
        texture,
        max_side,
    })
}
