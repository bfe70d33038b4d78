//! One image of a framebuffer, and the rules that say whether it may be there.

use std::rc::Rc;

use super::{Held, LevelBounds, Object, Renderbuffer, Texture};
use crate::{
    Extent,
    diagnostics::{IncompleteFramebuffer, ensure},
    driver::{Driver, Image, TextureTarget},
    formats::{Channels, StorageFormat},
    gl::{self, GLenum, Named},
    registry::ExtensionSet,
};

#[derive(Clone)]
pub(crate) enum Attachment {
    Renderbuffer(Held<Renderbuffer>),
    Texture {
        texture: Held<Texture>,
        face: GLenum,
        level: u32,
        layer: u32,
    },
}

/// What an attached image is like.
pub(crate) struct Storage {
    /// With every layer of its level.
    pub size: Extent,
    pub samples: u32,
    /// `None` if it is compressed.
    pub format: Option<&'static StorageFormat>,
    name: Named,
}

impl Storage {
    pub fn channels(&self) -> Channels {
        self.format.map(|it| it.channels).unwrap_or_default()
    }
}

impl Attachment {
    pub fn image(&self) -> Image {
        match *self {
            Self::Renderbuffer(ref renderbuffer) => Image::Renderbuffer(renderbuffer.name()),
            Self::Texture {
                ref texture,
                face,
                level,
                layer,
            } => Image::Texture(texture.image(face, level, layer)),
        }
    }

    /// The level of `wanted` that this is, if it is part of that texture.
    pub fn level_of(&self, wanted: &Rc<Object<Texture>>) -> Option<u32> {
        match self {
            Self::Texture { texture, level, .. } if Rc::ptr_eq(texture, wanted) => Some(*level),
            _ => None,
        }
    }

    pub fn storage(&self) -> Option<Storage> {
        match self {
            Self::Renderbuffer(renderbuffer) => renderbuffer.image().map(|image| Storage {
                size: image.size.into(),
                samples: image.samples,
                format: Some(image.format),
                name: Named(image.internal_format),
            }),
            Self::Texture {
                texture,
                face,
                level,
                ..
            } => texture.level(*face, *level).map(|level| Storage {
                size: level.size,
                samples: 0,
                format: level.format.plain(),
                name: Named(level.internal_format),
            }),
        }
    }

    /// The rules of "Framebuffer Attachment Completeness".
    pub(super) fn check(
        &self,
        point: GLenum,
        enabled: ExtensionSet,
    ) -> Result<Storage, IncompleteFramebuffer> {
        let attachment = Named(point);
        let storage = self.storage().filter(|storage| !storage.size.is_empty());
        let storage = storage.ok_or(IncompleteFramebuffer::EmptyImage { attachment })?;
        let (format, channels) = (storage.name, storage.channels());
        let has_the_channels = match point {
            gl::DEPTH_ATTACHMENT if enabled.is_webgl2() => channels.depth > 0,
            gl::STENCIL_ATTACHMENT if enabled.is_webgl2() => channels.stencil > 0,
            _ => {
                channels.attachment() == color_index(point).map_or(point, |_| gl::COLOR_ATTACHMENT0)
            }
        };
        let wrong_format = IncompleteFramebuffer::WrongFormat { attachment, format };
        let Some(renderable) = storage
            .format
            .map(|it| it.renderable)
            .filter(|_| has_the_channels)
        else {
            return Err(wrong_format);
        };
        if let Some(extension) = renderable.missing_extension(enabled).map(|it| it.name()) {
            return Err(IncompleteFramebuffer::NeedsExtension {
                attachment,
                format,
                extension,
            });
        }
        ensure!(renderable.holds(enabled), wrong_format);
        if let Self::Texture {
            ref texture,
            level,
            layer,
            ..
        } = *self
        {
            let layers = storage.size.depth;
            ensure!(
                layer < layers,
                IncompleteFramebuffer::MissingLayer {
                    attachment,
                    layer,
                    layers
                }
            );
            check_level(texture, level, attachment, enabled)?;
        }
        Ok(storage)
    }

    /// Clears the image, and any other layers of its level, if they have never been written. It must
    /// be part of a complete framebuffer.
    pub(super) fn initialize(&self, driver: &dyn Driver) {
        let Some(storage) = self.storage() else {
            return;
        };
        let clear = |image| driver.initialize_image(image, storage.channels());
        match *self {
            Self::Renderbuffer(ref renderbuffer) if renderbuffer.mark_initialized() => {}
            Self::Renderbuffer(_) => clear(self.image()),
            Self::Texture {
                ref texture,
                face,
                level,
                ..
            } => {
                if texture.level(face, level).is_some_and(|it| !it.initialized) {
                    let layers =
                        (0..storage.size.depth).map(|layer| texture.image(face, level, layer));
                    layers.map(Image::Texture).for_each(clear);
                    texture.mark_initialized(face, level);
                }
            }
        }
    }
}

/// What the rest of a texture must be like for one level to be attached.
fn check_level(
    texture: &Texture,
    level: u32,
    attachment: Named,
    enabled: ExtensionSet,
) -> Result<(), IncompleteFramebuffer> {
    ensure!(
        texture.target() != Some(TextureTarget::CubeMap) || texture.base().is_ok(),
        IncompleteFramebuffer::IncompleteCube { attachment }
    );
    let LevelBounds { base, max } = texture.bounds();
    if enabled.is_webgl2() && texture.immutable_levels() == 0 && (level != base || level > max) {
        let has_mipmaps = texture
            .base()
            .is_ok_and(|base| texture.missing_level(base).is_none());
        ensure!(
            level <= max && has_mipmaps && texture.is_in_chain(level),
            IncompleteFramebuffer::StrayLevel { attachment, level }
        );
    }
    Ok(())
}

pub(crate) fn color_index(point: GLenum) -> Option<u32> {
    point
        .checked_sub(gl::COLOR_ATTACHMENT0)
        .filter(|&index| index < 32)
}
