//! The state of a texture: its images, its settings, and what has been written.

use std::{
    cell::{Cell, RefCell},
    ops::RangeInclusive,
};

use super::{
    Kind, Object, Sampling, check_same_target,
    upload::{confirmed, upload_blank},
};
use crate::{
    Extent,
    diagnostics::Result,
    driver::{
        Driver, Mipmaps, ResourceKind, Sampled, TextureImage, TextureParameter, TextureTarget,
    },
    formats::LevelFormat,
    gl::{self, GLenum},
    owner::Change,
};

/// No texture has a level this high.
const PAST_ANY_LEVEL: u32 = u32::BITS;

/// One image of a texture.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Level {
    pub size: Extent,
    pub format: LevelFormat,
    /// As the caller named it.
    pub internal_format: GLenum,
    /// New storage is cleared only when something could read what has not been written.
    pub initialized: bool,
}

impl Level {
    /// Whether both sides are powers of two. As in GL ES, zero counts as one.
    pub fn is_power_of_two(size: Extent) -> bool {
        size.width.count_ones() <= 1 && size.height.count_ones() <= 1
    }
}

/// `TEXTURE_BASE_LEVEL` and `TEXTURE_MAX_LEVEL`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct LevelBounds {
    pub base: u32,
    pub max: u32,
}

impl Default for LevelBounds {
    fn default() -> Self {
        Self { base: 0, max: 1000 }
    }
}

/// What a draw reads comes first.
#[derive(Default)]
#[repr(C)]
pub(crate) struct Texture {
    /// Fixed for life by the first binding.
    target: Cell<Option<TextureTarget>>,
    /// The kind of sampler that it needs, once it is known to be complete with its own sampling, and
    /// initialised. Cleared by a change to a level or to a setting. Enabling an extension can only
    /// make more textures complete.
    ready: Cell<Option<Sampled>>,
    samples_stencil: Cell<bool>,
    sampling: Cell<Sampling>,
    bounds: Cell<LevelBounds>,
    /// How many levels `tex_storage` has fixed; 0 if none.
    immutable_levels: Cell<u32>,
    /// What the driver was last told that the base level has.
    sent_format: Cell<Option<LevelFormat>>,
    /// Whether the driver was last told to give samplers the stencil.
    sent_stencil_mode: Cell<bool>,
    /// By level, then by face.
    levels: RefCell<Vec<[Option<Level>; 6]>>,
}

impl Kind for Texture {
    const NOUN: &'static str = "texture";
    const RESOURCE: Option<ResourceKind> = Some(ResourceKind::Texture);
}

fn face_index(face: GLenum) -> usize {
    match TextureTarget::of_face(face) {
        TextureTarget::CubeMap => (face - gl::TEXTURE_CUBE_MAP_POSITIVE_X) as usize,
        _ => 0,
    }
}

impl Texture {
    pub fn target(&self) -> Option<TextureTarget> {
        self.target.get()
    }

    /// As [`Self::target`]. One that has never been bound has no images, whatever it is taken for.
    pub(super) fn kind(&self) -> TextureTarget {
        self.target().unwrap_or(TextureTarget::Texture2d)
    }

    /// Checks that the texture can be used with `target`, which it then keeps.
    #[inline]
    pub fn claim(&self, target: TextureTarget) -> Result {
        if self.target() != Some(target) {
            check_same_target::<Self>(self.target().map(TextureTarget::gl_enum), target.gl_enum())?;
            self.target.set(Some(target));
        }
        Ok(())
    }

    pub fn sampling(&self) -> Sampling {
        self.sampling.get()
    }

    /// Whether a depth-stencil image gives its stencil to samplers.
    pub fn samples_stencil(&self) -> bool {
        self.samples_stencil.get()
    }

    /// As they were set.
    pub fn bounds(&self) -> LevelBounds {
        self.bounds.get()
    }

    /// As they count: within the levels of immutable storage.
    pub fn effective_bounds(&self) -> LevelBounds {
        let LevelBounds { base, max } = self.bounds();
        match self.immutable_levels().checked_sub(1) {
            Some(last) => LevelBounds {
                base: base.min(last),
                max: max.max(base).min(last),
            },
            None => LevelBounds { base, max },
        }
    }

    pub fn immutable_levels(&self) -> u32 {
        self.immutable_levels.get()
    }

    pub fn faces(&self) -> RangeInclusive<GLenum> {
        self.kind().faces()
    }

    #[inline(always)]
    pub fn level(&self, face: GLenum, level: u32) -> Option<Level> {
        self.levels.borrow().get(level as usize)?[face_index(face)]
    }

    /// The number and size of the base level, which is like `base`, and of the mipmaps that follow it.
    pub fn chain(&self, base: Level) -> impl Iterator<Item = (u32, Extent)> + use<> {
        let LevelBounds { base: first, max } = self.effective_bounds();
        (first..=max.max(first)).zip(self.kind().mipmap_sizes(base.size))
    }

    /// Whether some level above the base has another size or format than a chain of mipmaps gives it.
    pub fn has_stray_levels(&self, base: Level) -> bool {
        let mut sizes = self.kind().mipmap_sizes(base.size);
        let levels = self.levels.borrow();
        levels
            .iter()
            .skip(self.effective_bounds().base as usize)
            .any(|faces| {
                let size = sizes.next();
                let is_stray =
                    |image: &Level| Some(image.size) != size || image.format != base.format;
                faces.iter().flatten().any(is_stray)
            })
    }

    pub fn mark_initialized(&self, face: GLenum, level: u32) {
        if let Some(image) = &mut self.levels.borrow_mut()[level as usize][face_index(face)] {
            image.initialized = true;
        }
    }

    /// The kind of sampler that can read it with no more checks or clearing, by its own sampling.
    #[inline]
    pub fn ready_for(&self) -> Option<Sampled> {
        self.ready.get()
    }
}

impl Object<Texture> {
    fn note_resampled(&self) {
        self.ready.set(None);
        self.owner().note(Change::Sampling);
    }

    pub fn set_sampling(&self, sampling: Sampling) {
        self.sampling.set(sampling);
        self.note_resampled();
    }

    fn send(&self, driver: &dyn Driver, parameter: TextureParameter) {
        driver.tex_parameter(self.name(), self.kind(), parameter);
    }

    pub fn set_samples_stencil(&self, samples_stencil: bool) {
        self.samples_stencil.set(samples_stencil);
        self.note_resampled();
    }

    /// The driver is given bounds that mean the same and are in order, since drivers differ over others.
    pub fn set_bounds(&self, driver: &dyn Driver, bounds: LevelBounds) {
        self.bounds.set(bounds);
        let LevelBounds { base, max } = self.effective_bounds();
        for (name, level) in [
            (gl::TEXTURE_BASE_LEVEL, base),
            (gl::TEXTURE_MAX_LEVEL, max.max(base)),
        ] {
            self.send(
                driver,
                TextureParameter::Mode(name, level.min(PAST_ANY_LEVEL)),
            );
        }
        self.ready.set(None);
        self.note_redefined();
    }

    pub fn set_level(&self, face: GLenum, level: u32, image: Option<Level>) {
        let mut levels = self.levels.borrow_mut();
        let count = levels.len().max(level as usize + 1);
        levels.resize(count, [None; 6]);
        levels[level as usize][face_index(face)] = image;
        self.ready.set(None);
        self.note_redefined();
    }

    /// Replaces every image with `count` levels that can never be defined again. The first is `first`.
    pub fn make_immutable(&self, driver: &dyn Driver, first: Level, count: u32) -> Result {
        let levels = Mipmaps {
            texture: self.name(),
            target: self.kind(),
            base: 0,
            size: first.size,
            count,
        };
        let outcome = driver.allocate_storage(levels, first.format);
        self.levels.take();
        self.ready.set(None);
        self.note_redefined();
        outcome?;
        for (image, size) in levels.images() {
            self.set_level(image.face, image.level, Some(Level { size, ..first }));
        }
        self.immutable_levels.set(count);
        self.set_bounds(driver, self.bounds());
        Ok(())
    }

    pub fn image(&self, face: GLenum, level: u32, layer: u32) -> TextureImage {
        TextureImage {
            texture: self.name(),
            face,
            level,
            layer,
        }
    }

    /// Clears an image that has never been written.
    pub fn initialize(&self, driver: &dyn Driver, face: GLenum, level: u32) -> Result {
        if let Some(image) = self.level(face, level).filter(|it| !it.initialized) {
            let place = self.image(face, level, 0);
            confirmed(driver, || {
                upload_blank(driver, place, image.format, image.size)
            })?;
            self.mark_initialized(face, level);
        }
        Ok(())
    }

    /// Clears whatever could be read of a texture that is complete with its own sampling, and
    /// remembers that it is ready.
    pub fn make_ready(&self, driver: &dyn Driver) -> Result {
        if self.ready_for().is_none() {
            self.prepare(driver)?;
            self.ready
                .set(self.sampled_as(&self.sampling()).map(|it| it.0));
        }
        Ok(())
    }

    /// Clears whatever could be read of a complete texture. That is its whole chain of mipmaps, since
    /// `texelFetch` names a level whatever the filter is.
    #[inline(never)]
    pub fn prepare(&self, driver: &dyn Driver) -> Result {
        let Ok(base) = self.base() else {
            return Ok(());
        };
        for (level, _) in self.chain(base) {
            self.faces()
                .try_for_each(|face| self.initialize(driver, face, level))?;
        }
        let (old, new) = (self.sent_format.replace(Some(base.format)), base.format);
        if old != Some(new) {
            self.send(driver, TextureParameter::Format { old, new });
        }
        // The mode means nothing to an image without stencil, but drivers differ over that.
        let gives_stencil = new.plain().is_some_and(|it| self.gives_stencil(it));
        if self.sent_stencil_mode.replace(gives_stencil) != gives_stencil {
            let mode = match gives_stencil {
                true => gl::STENCIL_INDEX_WEBGL,
                false => gl::DEPTH_COMPONENT,
            };
            let name = gl::DEPTH_STENCIL_TEXTURE_MODE_WEBGL;
            self.send(driver, TextureParameter::Mode(name, mode));
        }
        Ok(())
    }
}
