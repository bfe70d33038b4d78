//! The rules that say whether a texture can be sampled, and as what.

use super::{Level, Sampling, Texture};
use crate::{
    Extent,
    diagnostics::{IncompleteTexture, ensure},
    driver::Sampled,
    formats::{Availability, Numbers, StorageFormat},
    gl::{self, GLenum, Named},
    registry::ExtensionSet,
};

type Complete<T = ()> = Result<T, IncompleteTexture>;

impl Texture {
    fn has(&self, face: GLenum, level: u32, size: Extent, like: Level) -> bool {
        self.level(face, level)
            .is_some_and(|image| image.size == size && image.format == like.format)
    }

    /// The base level, if every face has the same one and it is not empty.
    pub fn base(&self) -> Complete<Level> {
        let level = self.effective_bounds().base;
        let base = self.faces().find_map(|face| self.level(face, level));
        let base = base
            .filter(|base| !base.size.is_empty())
            .ok_or(match level {
                0 => IncompleteTexture::NoImage,
                _ => IncompleteTexture::NoBaseImage(level),
            })?;
        match self
            .faces()
            .find(|&face| !self.has(face, level, base.size, base))
        {
            Some(face) => Err(IncompleteTexture::CubeFace { face: Named(face) }),
            None => Ok(base),
        }
    }

    /// The first level of the chain of mipmaps that some face lacks, and the size that it needs.
    pub(super) fn missing_level(&self, base: Level) -> Option<(u32, Extent)> {
        let is_whole = |level, size| self.faces().all(|face| self.has(face, level, size, base));
        self.chain(base)
            .find(|&(level, size)| !is_whole(level, size))
    }

    /// Whether `level` is the base level or one of the mipmaps that may follow it.
    pub(super) fn is_in_chain(&self, level: u32) -> bool {
        self.base()
            .is_ok_and(|base| self.chain(base).any(|(index, _)| index == level))
    }

    /// Whether a sampler with this sampling can read `level`.
    pub fn samples_level(&self, sampling: &Sampling, level: u32) -> bool {
        level == self.effective_bounds().base || sampling.uses_mipmaps() && self.is_in_chain(level)
    }

    /// The kind of sampler that it needs, and its format, if it has a base level.
    pub fn sampled_as(&self, sampling: &Sampling) -> Option<(Sampled, Named)> {
        let base = self.level(*self.faces().start(), self.effective_bounds().base)?;
        let sampled = match base.format.plain() {
            Some(format) if self.gives_stencil(format) => Sampled::Values(Numbers::Uint),
            Some(format) if format.is_depth() && sampling.compares() => Sampled::Shadow,
            Some(format) => Sampled::Values(format.channels.encoding.numbers()),
            None => Sampled::Values(Numbers::Float),
        };
        (!base.size.is_empty()).then_some((sampled, Named(base.internal_format)))
    }

    pub(super) fn gives_stencil(&self, format: &StorageFormat) -> bool {
        format.channels.stencil > 0 && self.samples_stencil()
    }

    /// The rules of "Texture Completeness" in GL ES.
    pub fn check_complete(&self, sampling: &Sampling, enabled: ExtensionSet) -> Complete {
        let base = self.base()?;
        if !enabled.is_webgl2() && !Level::is_power_of_two(base.size) {
            check_non_power_of_two(base.size, sampling)?;
        }
        if let Some(format) = base.format.plain().filter(|_| sampling.interpolates()) {
            let name = Named(base.internal_format);
            ensure!(
                !self.gives_stencil(format),
                IncompleteTexture::FilteredIntegers { format: name }
            );
            if !(format.is_depth() && sampling.compares()) {
                check_filterable(format, enabled)?;
            }
        }
        if sampling.uses_mipmaps() {
            self.check_mipmaps(base, Named(sampling.min_filter), enabled)?;
        }
        Ok(())
    }

    fn check_mipmaps(&self, base: Level, filter: Named, enabled: ExtensionSet) -> Complete {
        let bounds = self.effective_bounds();
        ensure!(
            bounds.base <= bounds.max,
            IncompleteTexture::NoLevels { filter }
        );
        match self.missing_level(base) {
            None => Ok(()),
            Some((level, size)) if enabled.is_webgl2() => Err(IncompleteTexture::MissingMipmap {
                filter,
                level,
                size,
            }),
            Some((level, Extent { width, height, .. })) => Err(IncompleteTexture::MissingLevel {
                filter,
                level,
                width,
                height,
            }),
        }
    }

    /// The base level, if mipmaps can be filtered from it.
    pub fn filterable_base(&self, enabled: ExtensionSet) -> Complete<Level> {
        let base = self.base()?;
        let has_colors = |it: &&StorageFormat| {
            !it.is_depth() && it.channels.encoding.numbers() == Numbers::Float
        };
        match base.format.plain().filter(has_colors) {
            Some(format) => check_filterable(format, enabled).map(|()| base),
            None => Ok(base),
        }
    }
}

/// What WebGL 1 allows a texture whose sides are not both powers of two.
fn check_non_power_of_two(Extent { width, height, .. }: Extent, sampling: &Sampling) -> Complete {
    let filter = Named(sampling.min_filter);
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
    Ok(())
}

fn check_filterable(storage: &StorageFormat, enabled: ExtensionSet) -> Complete {
    let format = Named(storage.sized);
    match storage.filterable {
        filterable if filterable.holds(enabled) => Ok(()),
        Availability::With(extension) => Err(IncompleteTexture::NotFilterable {
            ty: Named(storage.packing().ty),
            extension: extension.name(),
        }),
        _ if storage.is_depth() => Err(IncompleteTexture::FilteredDepth { format }),
        _ => Err(IncompleteTexture::FilteredIntegers { format }),
    }
}
