//! Finding, allocating and overwriting one image of a texture, whatever its pixels come from.

use std::rc::Rc;

use crate::{
    Extent,
    diagnostics::{
        Failure, InvalidOperation, InvalidValue, Result, bad_enum, ensure, in_range, non_negative,
        one_of,
    },
    driver::{Driver, TextureImage, TextureTarget},
    formats::{LevelFormat, StorageFormat},
    gl::{self, GLenum, Named},
    objects::{Level, Object, Texture, confirmed},
    state::State,
};

/// The image that a call names.
#[derive(Clone, Copy)]
pub(in crate::context) struct Place {
    face: GLenum,
    level: i64,
    /// Whether the call is one of those for 3D textures and arrays.
    pub has_layers: bool,
}

impl Place {
    pub fn flat(face: GLenum, level: i64) -> Self {
        Self {
            face,
            level,
            has_layers: false,
        }
    }

    pub fn layered(face: GLenum, level: i64) -> Self {
        Self {
            face,
            level,
            has_layers: true,
        }
    }
}

/// A level of a face of the bound texture, which may have no image yet.
pub(in crate::context) struct Destination {
    pub texture: Rc<Object<Texture>>,
    pub image: TextureImage,
    /// The most that this level can have of each side.
    max_size: Extent,
}

impl Destination {
    /// Checks the size and border of a new image.
    pub fn new_size(
        &self,
        state: &State,
        [width, height, depth]: [i64; 3],
        border: i64,
    ) -> Result<Extent> {
        let width = in_range("width", width, 0, self.max_size.width.into())? as u32;
        let height = in_range("height", height, 0, self.max_size.height.into())? as u32;
        let depth = in_range("depth", depth, 0, self.max_size.depth.into())? as u32;
        let (size, level) = (
            Extent {
                width,
                height,
                depth,
            },
            self.image.level,
        );
        ensure!(
            border == 0,
            InvalidValue::Choice {
                argument: "border",
                value: border,
                expected: "0"
            }
        );
        ensure!(
            self.target() != TextureTarget::CubeMap || width == height,
            InvalidValue::CubeNotSquare { width, height }
        );
        ensure!(
            level == 0 || state.device.is_webgl2() || Level::is_power_of_two(size),
            InvalidValue::NonPowerOfTwoLevel {
                level,
                width,
                height
            }
        );
        ensure!(
            self.texture.immutable_levels() == 0,
            self.texture.blame(InvalidOperation::Immutable)
        );
        Ok(size)
    }

    pub fn target(&self) -> TextureTarget {
        TextureTarget::of_face(self.image.face)
    }

    /// Checks that this kind of texture may have an image of this format.
    pub fn check_format(&self, state: &State, format: LevelFormat) -> Result {
        let target = Named(self.target().gl_enum());
        let (suits, name) = match format {
            LevelFormat::Plain(format) if format.is_depth() && !state.device.is_webgl2() => {
                ensure!(
                    (target.0, self.image.level) == (gl::TEXTURE_2D, 0),
                    InvalidOperation::DepthTexture
                );
                return Ok(());
            }
            LevelFormat::Plain(format) => (
                !format.is_depth() || target.0 != gl::TEXTURE_3D,
                format.sized,
            ),
            LevelFormat::Compressed(format) => {
                let suits_layers =
                    format.suits_layers(target.0, state.device.capabilities().astc_hdr);
                (!self.target().has_layers() || suits_layers, format.format)
            }
        };
        ensure!(
            suits,
            InvalidOperation::TargetFormat {
                target,
                format: Named(name)
            }
        );
        Ok(())
    }

    /// Whether the storage that the image has will do for this format and size.
    pub fn is_defined_as(&self, format: &'static StorageFormat, size: Extent) -> bool {
        self.old_level()
            .is_some_and(|old| old.size == size && old.format == LevelFormat::Plain(format))
    }

    #[inline(always)]
    pub fn old_level(&self) -> Option<Level> {
        self.texture.level(self.image.face, self.image.level)
    }

    #[inline(always)]
    pub fn level(&self) -> Result<Level> {
        (self.old_level()).ok_or_else(|| {
            self.texture
                .blame(InvalidOperation::NoImage(self.image.level))
        })
    }

    /// The image, from this layer on.
    pub fn at_layer(&self, layer: u32) -> TextureImage {
        TextureImage {
            layer,
            ..self.image
        }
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
        internal_format: GLenum,
        format: &'static StorageFormat,
        size: Extent,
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
                internal_format,
                initialized: false,
            },
            outcome,
        )
    }

    /// Runs `write`, which fills `size` texels of an image, after clearing whatever it leaves out.
    #[inline(always)]
    pub fn overwrite(
        &self,
        driver: &dyn Driver,
        size: Extent,
        write: impl FnOnce() -> Result,
    ) -> Result {
        if size.is_empty() {
            return Ok(());
        }
        match self.level()?.initialized {
            true => write(),
            false => self.write_first(driver, size, write),
        }
    }

    #[cold]
    fn write_first(
        &self,
        driver: &dyn Driver,
        size: Extent,
        write: impl FnOnce() -> Result,
    ) -> Result {
        let TextureImage { face, level, .. } = self.image;
        if self.level()?.size != size {
            self.texture.initialize(driver, face, level)?;
        }
        confirmed(driver, write)?;
        self.texture.mark_initialized(face, level);
        Ok(())
    }
}

/// A box of texels that is to be overwritten.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub offset: (u32, u32),
    pub layer: u32,
    pub size: Extent,
}

impl Region {
    #[inline(always)]
    pub fn new([x, y, z]: [i64; 3], [width, height, depth]: [i64; 3]) -> Result<Self> {
        Ok(Self {
            offset: (non_negative("xoffset", x)?, non_negative("yoffset", y)?),
            layer: non_negative("zoffset", z)?,
            size: Extent {
                width: non_negative("width", width)?,
                height: non_negative("height", height)?,
                depth: non_negative("depth", depth)?,
            },
        })
    }

    #[inline(always)]
    pub fn check_inside(self, image: Extent) -> Result {
        let Self {
            offset,
            layer,
            size,
        } = self;
        ensure!(
            offset.0 + size.width <= image.width && offset.1 + size.height <= image.height,
            InvalidValue::OutsideImage {
                offset,
                size: size.plane(),
                image: image.plane()
            }
        );
        ensure!(
            layer + size.depth <= image.depth,
            InvalidValue::OutsideLayers {
                offset: layer,
                depth: size.depth,
                image
            }
        );
        Ok(())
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

/// Checks a level's number, and returns it with the most that it can have of each side.
#[inline]
pub(in crate::context) fn texture_level(
    state: &State,
    target: TextureTarget,
    level: i64,
) -> Result<(u32, Extent)> {
    let (limits, more) = (state.device.limits(), state.device.webgl2_limits());
    let longest = match target {
        TextureTarget::Texture2d | TextureTarget::Array => limits.max_texture_size,
        TextureTarget::CubeMap => limits.max_cube_map_texture_size,
        TextureTarget::Texture3d => more.max_3d_texture_size,
    };
    let level = in_range("level", level, 0, longest.max(1).ilog2().into())? as u32;
    let side = longest >> level;
    let depth = match target {
        TextureTarget::Texture2d | TextureTarget::CubeMap => 1,
        TextureTarget::Texture3d => side,
        TextureTarget::Array => more.max_array_texture_layers,
    };
    Ok((
        level,
        Extent {
            width: side,
            height: side,
            depth,
        },
    ))
}

#[inline(always)]
pub(in crate::context) fn destination(
    state: &State,
    Place {
        face,
        level,
        has_layers,
    }: Place,
) -> Result<Destination> {
    let target = face;
    let target = match has_layers {
        true => {
            one_of!(target: TEXTURE_3D | TEXTURE_2D_ARRAY).map(|()| TextureTarget::of_face(face))?
        }
        false => face_target("target", face)?,
    };
    let texture = state.textures.bound(target)?;
    let (level, max_size) = texture_level(state, target, level)?;
    Ok(Destination {
        image: texture.image(face, level, 0),
        texture,
        max_size,
    })
}
