//! The state of a texture, and the rules that say whether it can be sampled.

use std::cell::{Cell, RefCell};

use super::{Kind, Object, check_same_target, upload::upload_blank};
use crate::{
    diagnostics::{self, IncompleteTexture, ensure},
    driver::{Driver, ResourceKind, TextureImage, TextureTarget, mipmap_chain},
    formats::{Availability, CompressedFormat, StorageFormat},
    gl::{self, GLenum, Named},
    owner::Change,
    registry::ExtensionSet,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LevelFormat {
    Plain(&'static StorageFormat),
    Compressed(&'static CompressedFormat),
}

impl LevelFormat {
    pub fn name(self) -> Named {
        match self {
            Self::Plain(format) => Named(format.base),
            Self::Compressed(format) => Named(format.format),
        }
    }
}

/// One image of a texture.
#[derive(Clone, Copy)]
pub(crate) struct Level {
    pub size: (u32, u32),
    pub format: LevelFormat,
    /// New storage is cleared only when something could read what has not been written.
    pub initialized: bool,
}

impl Level {
    /// Whether both sides are powers of two. As in GL ES, zero counts as one.
    pub fn is_power_of_two((width, height): (u32, u32)) -> bool {
        width.count_ones() <= 1 && height.count_ones() <= 1
    }

    /// The sizes of this level and of the mipmaps that follow it.
    pub fn chain(&self) -> impl Iterator<Item = (u32, (u32, u32))> + use<> {
        mipmap_chain(self.size)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Sampling {
    pub min_filter: GLenum,
    pub mag_filter: GLenum,
    pub wrap_s: GLenum,
    pub wrap_t: GLenum,
    pub anisotropy: f32,
}

impl Default for Sampling {
    fn default() -> Self {
        Self {
            min_filter: gl::NEAREST_MIPMAP_LINEAR,
            mag_filter: gl::LINEAR,
            wrap_s: gl::REPEAT,
            wrap_t: gl::REPEAT,
            anisotropy: 1.0,
        }
    }
}

impl Sampling {
    fn uses_mipmaps(&self) -> bool {
        !matches!(self.min_filter, gl::NEAREST | gl::LINEAR)
    }

    fn interpolates(&self) -> bool {
        self.mag_filter != gl::NEAREST
            || !matches!(self.min_filter, gl::NEAREST | gl::NEAREST_MIPMAP_NEAREST)
    }
}

#[derive(Default)]
pub(crate) struct Texture {
    /// Fixed for life by the first binding.
    target: Cell<Option<TextureTarget>>,
    sampling: Cell<Sampling>,
    /// By level, then by face.
    levels: RefCell<Vec<[Option<Level>; 6]>>,
    /// Known to be complete and initialised. Cleared by a change to a level or to the sampling.
    /// Enabling an extension can only make more textures complete.
    ready: Cell<bool>,
}

impl Kind for Texture {
    const NOUN: &'static str = "texture";
    const RESOURCE: Option<ResourceKind> = Some(ResourceKind::Texture);
}

fn face_index(face: GLenum) -> usize {
    face.saturating_sub(gl::TEXTURE_CUBE_MAP_POSITIVE_X) as usize
}

impl Texture {
    pub fn target(&self) -> Option<TextureTarget> {
        self.target.get()
    }

    /// Checks that the texture can be used with `target`, which it then keeps.
    #[inline]
    pub fn claim(&self, target: TextureTarget) -> diagnostics::Result {
        check_same_target::<Self>(self.target().map(TextureTarget::gl_enum), target.gl_enum())?;
        self.target.set(Some(target));
        Ok(())
    }

    pub fn sampling(&self) -> Sampling {
        self.sampling.get()
    }

    pub fn level(&self, face: GLenum, level: u32) -> Option<Level> {
        self.levels.borrow().get(level as usize)?[face_index(face)]
    }

    /// Whether some image has another size or format than a chain of mipmaps from `base` gives it.
    pub fn has_stray_levels(&self, base: Level) -> bool {
        let mut sizes = base.chain().map(|(_, size)| size);
        self.levels.borrow().iter().any(|faces| {
            let size = sizes.next();
            let is_stray = |image: &Level| Some(image.size) != size || image.format != base.format;
            faces.iter().flatten().any(is_stray)
        })
    }

    pub fn mark_initialized(&self, face: GLenum, level: u32) {
        if let Some(image) = &mut self.levels.borrow_mut()[level as usize][face_index(face)] {
            image.initialized = true;
        }
    }

    pub fn faces(&self) -> std::ops::RangeInclusive<GLenum> {
        self.target
            .get()
            .unwrap_or(TextureTarget::Texture2d)
            .faces()
    }

    fn has(&self, face: GLenum, level: u32, size: (u32, u32), format: LevelFormat) -> bool {
        self.level(face, level)
            .is_some_and(|image| image.size == size && image.format == format)
    }

    /// Level 0, if every face has the same one and it is not empty.
    pub fn base(&self) -> Result<Level, IncompleteTexture> {
        let base = self.faces().find_map(|face| self.level(face, 0));
        let base = base.filter(|base| base.size.0 > 0 && base.size.1 > 0);
        let base = base.ok_or(IncompleteTexture::NoImage)?;
        match self
            .faces()
            .find(|&face| !self.has(face, 0, base.size, base.format))
        {
            Some(face) => Err(IncompleteTexture::CubeFace { face: Named(face) }),
            None => Ok(base),
        }
    }

    /// Whether sampling can read `level`.
    pub fn samples_level(&self, level: u32) -> bool {
        let in_chain = |base: Level| base.chain().any(|(index, _)| index == level);
        level == 0 || self.sampling().uses_mipmaps() && self.base().is_ok_and(in_chain)
    }

    /// The rules of "Texture Completeness and Non-Power-Of-Two Textures" in GL ES 2.0.
    pub fn check_complete(&self, enabled: ExtensionSet) -> Result<(), IncompleteTexture> {
        let (base, sampling) = (self.base()?, self.sampling());
        let ((width, height), filter) = (base.size, Named(sampling.min_filter));
        if !Level::is_power_of_two(base.size) {
            ensure!(
                !sampling.uses_mipmaps(),
                IncompleteTexture::NonPowerOfTwoMipmap {
                    width,
                    height,
                    filter
                }
            );
            for (name, wrap) in [
                (gl::TEXTURE_WRAP_S, sampling.wrap_s),
                (gl::TEXTURE_WRAP_T, sampling.wrap_t),
            ] {
                let (parameter, wrap) = (Named(name), Named(wrap));
                ensure!(
                    wrap.0 == gl::CLAMP_TO_EDGE,
                    IncompleteTexture::NonPowerOfTwoWrap {
                        width,
                        height,
                        parameter,
                        wrap
                    }
                );
            }
        }
        if sampling.uses_mipmaps() {
            for (level, (width, height)) in base.chain() {
                ensure!(
                    self.faces()
                        .all(|face| self.has(face, level, (width, height), base.format)),
                    IncompleteTexture::MissingLevel {
                        filter,
                        level,
                        width,
                        height
                    }
                );
            }
        }
        if sampling.interpolates() {
            check_filterable(base.format, enabled)?;
        }
        Ok(())
    }

    /// Level 0, if mipmaps can be filtered from it.
    pub fn filterable_base(&self, enabled: ExtensionSet) -> Result<Level, IncompleteTexture> {
        let base = self.base()?;
        check_filterable(base.format, enabled).map(|()| base)
    }

    #[inline]
    pub fn is_ready(&self) -> bool {
        self.ready.get()
    }
}

fn check_filterable(format: LevelFormat, enabled: ExtensionSet) -> Result<(), IncompleteTexture> {
    match format {
        LevelFormat::Plain(
            format @ &StorageFormat {
                filterable: Availability::With(extension),
                ..
            },
        ) if !enabled.contains(extension) => Err(IncompleteTexture::NotFilterable {
            ty: Named(format.packing().ty),
            extension: extension.name(),
        }),
        _ => Ok(()),
    }
}

impl Object<Texture> {
    pub fn set_sampling(&self, sampling: Sampling) {
        self.sampling.set(sampling);
        self.ready.set(false);
        self.owner().note(Change::Sampling);
    }

    pub fn set_level(&self, face: GLenum, level: u32, image: Option<Level>) {
        let mut levels = self.levels.borrow_mut();
        let count = levels.len().max(level as usize + 1);
        levels.resize(count, [None; 6]);
        levels[level as usize][face_index(face)] = image;
        self.ready.set(false);
        self.note_redefined();
    }

    pub fn image(&self, face: GLenum, level: u32) -> TextureImage {
        TextureImage {
            texture: self.name(),
            face,
            level,
        }
    }

    /// Clears an image that has never been written.
    pub fn initialize(&self, driver: &dyn Driver, face: GLenum, level: u32) -> diagnostics::Result {
        if let Some(Level {
            size,
            format: LevelFormat::Plain(format),
            initialized: false,
        }) = self.level(face, level)
        {
            upload_blank(driver, self.image(face, level), format, size)?;
            self.mark_initialized(face, level);
        }
        Ok(())
    }

    /// Clears whatever sampling could read of a complete texture, and remembers that it is ready.
    #[inline]
    pub fn make_ready(&self, driver: &dyn Driver) -> diagnostics::Result {
        if self.is_ready() {
            Ok(())
        } else {
            self.initialize_sampled(driver)
        }
    }

    #[inline(never)]
    fn initialize_sampled(&self, driver: &dyn Driver) -> diagnostics::Result {
        let levels = if self.sampling().uses_mipmaps() {
            usize::MAX
        } else {
            1
        };
        let chain = self.base().into_iter().flat_map(|base| base.chain());
        for (level, _) in chain.take(levels) {
            self.faces()
                .try_for_each(|face| self.initialize(driver, face, level))?;
        }
        self.ready.set(true);
        Ok(())
    }
}
