//! The images of textures, and those that a sampler could read.

use std::collections::HashMap;

use webgl_api::{
    Extent, GLenum,
    driver::{
        BufferPixels, Channels, CompressedPixels, Image, LevelFormat, Mipmaps, Name, Numbers,
        Pixels, Rect, Sampled, StorageFormat, TextureImage, TextureParameter, TextureTarget,
        Textures,
    },
    gl,
};

use super::{
    Allocation, Model, object,
    surface::{Surface, size_within},
};

type Pair = (u32, u32);

/// The settings that a sampler object overrides.
#[derive(Clone, Copy, Default)]
pub struct Sampling {
    min_filter: Option<GLenum>,
    mag_filter: Option<GLenum>,
    compares: bool,
}

impl Sampling {
    fn set(&mut self, parameter: TextureParameter) {
        match parameter {
            TextureParameter::Mode(gl::TEXTURE_MIN_FILTER, it) => self.min_filter = Some(it),
            TextureParameter::Mode(gl::TEXTURE_MAG_FILTER, it) => self.mag_filter = Some(it),
            TextureParameter::Mode(gl::TEXTURE_COMPARE_MODE, it) => self.compares = it != gl::NONE,
            _ => {}
        }
    }

    fn has_mipmaps(self) -> bool {
        !matches!(self.min_filter, Some(gl::NEAREST | gl::LINEAR))
    }

    fn is_nearest(self) -> bool {
        let min = self.min_filter;
        self.mag_filter == Some(gl::NEAREST)
            && matches!(min, Some(gl::NEAREST | gl::NEAREST_MIPMAP_NEAREST))
    }
}

#[derive(Default)]
pub struct Texture {
    target: Option<TextureTarget>,
    /// By face and level.
    images: HashMap<(GLenum, u32), Surface>,
    sampling: Sampling,
    base_level: u32,
    max_level: Option<u32>,
    immutable_levels: Option<u32>,
    gives_stencil: bool,
    announced_format: Option<LevelFormat>,
}

impl Texture {
    fn claim(&mut self, target: TextureTarget) -> &mut Self {
        assert_eq!(*self.target.get_or_insert(target), target);
        self
    }

    pub fn image(&mut self, image: TextureImage) -> &mut Surface {
        let images = &mut self.claim(TextureTarget::of_face(image.face)).images;
        images.entry((image.face, image.level)).or_default()
    }

    /// The levels that GL would sample with mipmaps, and the format of the first.
    fn chain(&self, texture: Name) -> (Mipmaps, LevelFormat) {
        let (mut base, mut last) = (self.base_level, self.max_level.unwrap_or(1000));
        if let Some(levels) = self.immutable_levels {
            base = base.min(levels - 1);
            last = last.clamp(base, levels - 1);
        }
        let target = self.target.unwrap();
        let first = &self.images[&(*target.faces().start(), base)];
        let levels = Mipmaps {
            texture,
            target,
            base,
            size: first.size,
            count: last.saturating_sub(base) + 1,
        };
        (levels, first.format.unwrap())
    }
}

impl Model {
    fn check_size(&self, image: TextureImage, size: Extent) {
        let limits = self.capabilities.limits;
        let (side, layers) = match TextureTarget::of_face(image.face) {
            TextureTarget::Texture2d => (limits.max_texture_size, Some(1)),
            TextureTarget::CubeMap => (limits.max_cube_map_texture_size, Some(1)),
            TextureTarget::Texture3d => (self.webgl2().max_3d_texture_size, None),
            TextureTarget::Array => (
                limits.max_texture_size,
                Some(self.webgl2().max_array_texture_layers),
            ),
        };
        let side = side >> image.level;
        assert!(side > 0 && size.width.max(size.height) <= side);
        assert!(size.depth <= layers.unwrap_or(side));
    }

    fn define(&self, image: TextureImage, format: LevelFormat, size: Extent) -> Allocation {
        self.check_size(image, size);
        let (mut texture, outcome) = (object!(self, Texture(image.texture)), self.allocate());
        assert!(texture.immutable_levels.is_none() && image.layer == 0);
        *texture.image(image) = outcome.map_or(Surface::default(), |()| Surface::new(format, size));
        outcome
    }

    fn write(&self, image: TextureImage, format: LevelFormat, (x, y): Pair, size: Extent) {
        self.surface(Image::Texture(image), |surface| {
            assert_eq!(surface.format, Some(format));
            surface.write([x, y, image.layer], size);
        });
    }

    /// Checks every image that a sampler could read.
    pub(super) fn sample(
        &self,
        name: Name,
        (target, sampled): (TextureTarget, Sampled),
        sampler: Option<Name>,
    ) {
        let attached = self.attachments(self.target());
        let sampler = sampler.map(|name| *object!(self, Sampler(name)));
        let mut texture = object!(self, Texture(name));
        let sampling = sampler.unwrap_or(texture.sampling);
        let (levels, format) = texture.claim(target).chain(name);
        let channels = format.plain().map(|it| it.channels).unwrap_or_default();
        let gives_stencil = channels.stencil > 0 && texture.gives_stencil;
        let numbers = match gives_stencil {
            true => Numbers::Uint,
            false => channels.encoding.numbers(),
        };
        assert!(numbers == Numbers::Float || sampling.is_nearest());
        match channels.depth > 0 && sampling.compares && !gives_stencil {
            true => assert_eq!(sampled, Sampled::Shadow),
            false => assert_eq!(sampled, Sampled::Values(numbers)),
        }
        assert_eq!(texture.announced_format, Some(format));
        for (image, size) in levels.images() {
            let surface = texture.image(image);
            let fits = (surface.format, surface.size) == (Some(format), size);
            if image.level == levels.base || sampling.has_mipmaps() {
                let is_this = |other| TextureImage { layer: 0, ..other } == image;
                let mut attached = attached.iter().map(|it| it.1);
                let loops = attached.any(|it| matches!(it, Image::Texture(it) if is_this(it)));
                assert!(!loops, "a feedback loop");
                assert!(fits, "the texture is incomplete");
                surface.read_all();
            } else if fits && self.is_webgl2.get() {
                // `texelFetch` takes no notice of filters.
                surface.read_all();
            }
        }
    }
}

impl Textures for Model {
    fn allocate_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        size: Extent,
    ) -> Allocation {
        self.define(image, LevelFormat::Plain(format), size)
    }

    fn allocate_storage(&self, levels: Mipmaps, format: LevelFormat) -> Allocation {
        self.webgl2();
        let possible = levels.target.mipmap_sizes(levels.size).count() as u32;
        assert!(levels.base == 0 && (1..=possible).contains(&levels.count));
        assert!(!levels.size.is_empty());
        let mut texture = object!(self, Texture(levels.texture));
        assert!(texture.immutable_levels.is_none());
        texture.images.clear();
        self.allocate()?;
        texture.immutable_levels = Some(levels.count);
        for (image, size) in levels.images() {
            self.check_size(image, size);
            *texture.image(image) = Surface::new(format, size);
        }
        Ok(())
    }

    fn tex_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        pixels: Pixels<'_>,
    ) -> Allocation {
        let (layout, bytes) = pixels.into_parts();
        self.allocate_image(image, format, size_within(layout, bytes))?;
        self.surface(Image::Texture(image), Surface::write_all);
        Ok(())
    }

    fn tex_sub_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        offset: Pair,
        pixels: Pixels<'_>,
    ) -> Allocation {
        let (layout, bytes) = pixels.into_parts();
        let size = size_within(layout, bytes);
        self.try_write(|| self.write(image, LevelFormat::Plain(format), offset, size))
    }

    fn tex_sub_image_from_buffer(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        offset: Pair,
        pixels: BufferPixels,
    ) -> Allocation {
        self.buffer_pixels(pixels, |_| ());
        let size = pixels.layout.size;
        self.try_write(|| self.write(image, LevelFormat::Plain(format), offset, size))
    }

    fn compressed_tex_image(
        &self,
        image: TextureImage,
        pixels: CompressedPixels<'_>,
    ) -> Allocation {
        self.define(image, LevelFormat::Compressed(pixels.format), pixels.size)?;
        self.surface(Image::Texture(image), Surface::write_all);
        Ok(())
    }

    fn compressed_tex_sub_image(
        &self,
        image: TextureImage,
        offset: Pair,
        pixels: CompressedPixels<'_>,
    ) -> Allocation {
        let format = LevelFormat::Compressed(pixels.format);
        self.try_write(|| self.write(image, format, offset, pixels.size))
    }

    fn copy_tex_sub_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        offset: Pair,
        source: Rect,
        from: Channels,
    ) -> Allocation {
        let corner = (source.x.try_into().unwrap(), source.y.try_into().unwrap());
        let size = Extent::from((source.width, source.height));
        assert!(!size.is_empty());
        let read = self.read_color(corner, size).map(|it| it.0);
        assert_ne!(read, Some(Image::Texture(image)), "a feedback loop");
        assert_eq!(from.encoding.numbers(), format.channels.encoding.numbers());
        self.try_write(|| self.write(image, LevelFormat::Plain(format), offset, size))
    }

    fn tex_parameter(&self, texture: Name, target: TextureTarget, parameter: TextureParameter) {
        let mut texture = object!(self, Texture(texture));
        texture.claim(target).sampling.set(parameter);
        match parameter {
            TextureParameter::Mode(_, value) if i32::try_from(value).is_err() => panic!("{value}"),
            TextureParameter::Mode(gl::TEXTURE_BASE_LEVEL, level) => texture.base_level = level,
            TextureParameter::Mode(gl::TEXTURE_MAX_LEVEL, level) => texture.max_level = Some(level),
            TextureParameter::Mode(gl::DEPTH_STENCIL_TEXTURE_MODE_WEBGL, mode) => {
                texture.gives_stencil = mode != gl::DEPTH_COMPONENT;
            }
            TextureParameter::Format { old, new } => {
                assert_eq!(texture.announced_format.replace(new), old);
            }
            _ => {}
        }
    }

    fn sampler_parameter(&self, sampler: Name, parameter: TextureParameter) {
        object!(self, Sampler(sampler)).set(parameter);
    }

    fn generate_mipmap(
        &self,
        levels: Mipmaps,
        format: &'static StorageFormat,
        _: bool,
    ) -> Allocation {
        let (mut texture, outcome) = (object!(self, Texture(levels.texture)), self.allocate());
        let (own, own_format) = texture.claim(levels.target).chain(levels.texture);
        assert_eq!(own_format, LevelFormat::Plain(format));
        assert!(own.images().eq(levels.images()), "{own:?} {levels:?}");
        for (image, size) in levels.images() {
            let surface = texture.image(image);
            if image.level == levels.base {
                assert_eq!((surface.format, surface.size), (Some(own_format), size));
                surface.read_all();
                continue;
            }
            self.check_size(image, size);
            if outcome.is_ok() {
                *surface = Surface::new(own_format, size);
                surface.write_all();
            }
        }
        self.failed_write
            .update(|earlier| earlier.or(outcome.err()));
        Ok(())
    }

    fn hint(&self, _: GLenum, _: GLenum) {}
}
