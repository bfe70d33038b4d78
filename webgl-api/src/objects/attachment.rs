//! One image of a framebuffer, and the rules that say whether it may be there.

use std::rc::Rc;

use super::{Held, LevelFormat, Object, Renderbuffer, Texture};
use crate::{
    diagnostics::{IncompleteFramebuffer, ensure},
    driver::{Driver, Image},
    formats::Channels,
    gl::{self, GLenum, Named},
    registry::ExtensionSet,
};

pub(crate) enum Attachment {
    Renderbuffer(Held<Renderbuffer>),
    Texture {
        texture: Held<Texture>,
        face: GLenum,
        level: u32,
    },
}

/// What an attached image is like.
pub(crate) struct Storage {
    pub size: (u32, u32),
    pub channels: Channels,
    format: Named,
    renderable: bool,
}

impl Attachment {
    pub fn image(&self) -> Image {
        match self {
            Self::Renderbuffer(renderbuffer) => Image::Renderbuffer(renderbuffer.name()),
            Self::Texture {
                texture,
                face,
                level,
            } => Image::Texture(texture.image(*face, *level)),
        }
    }

    /// The level of `wanted` that this is, if it is part of that texture.
    pub fn level_of(&self, wanted: &Rc<Object<Texture>>) -> Option<u32> {
        match self {
            Self::Texture { texture, level, .. } if Rc::ptr_eq(texture, wanted) => Some(*level),
            _ => None,
        }
    }

    pub fn storage(&self, enabled: ExtensionSet) -> Option<Storage> {
        Some(match self {
            Self::Renderbuffer(renderbuffer) => {
                let image = renderbuffer.image()?;
                Storage {
                    size: image.size,
                    channels: image.format.channels,
                    format: Named(image.internal_format),
                    renderable: image.format.renderable.holds(enabled),
                }
            }
            Self::Texture {
                texture,
                face,
                level,
            } => {
                let level = texture.level(*face, *level)?;
                let (channels, renderable) = match level.format {
                    LevelFormat::Plain(format) => {
                        (format.channels, format.renderable.holds(enabled))
                    }
                    LevelFormat::Compressed(_) => (Channels::default(), false),
                };
                Storage {
                    size: level.size,
                    channels,
                    format: level.format.name(),
                    renderable,
                }
            }
        })
    }

    /// The rules of "Framebuffer Attachment Completeness".
    pub(super) fn check(
        &self,
        point: GLenum,
        enabled: ExtensionSet,
    ) -> Result<Storage, IncompleteFramebuffer> {
        let attachment = Named(point);
        let storage = self
            .storage(enabled)
            .filter(|storage| storage.size.0 > 0 && storage.size.1 > 0);
        let storage = storage.ok_or(IncompleteFramebuffer::EmptyImage { attachment })?;
        let kind = if color_index(point).is_some() {
            gl::COLOR_ATTACHMENT0
        } else {
            point
        };
        ensure!(
            storage.renderable && storage.channels.attachment() == kind,
            IncompleteFramebuffer::WrongFormat {
                attachment,
                format: storage.format
            }
        );
        if let Self::Texture { texture, face, .. } = self {
            ensure!(
                *face == gl::TEXTURE_2D || texture.base().is_ok(),
                IncompleteFramebuffer::IncompleteCube { attachment }
            );
        }
        Ok(storage)
    }

    /// Clears the image if it has never been written. It must be part of a complete framebuffer.
    pub(super) fn initialize(&self, driver: &dyn Driver, channels: Channels) {
        let was_initialized = match self {
            Self::Renderbuffer(renderbuffer) => renderbuffer.mark_initialized(),
            Self::Texture {
                texture,
                face,
                level,
            } => {
                let before = texture
                    .level(*face, *level)
                    .is_some_and(|level| level.initialized);
                texture.mark_initialized(*face, *level);
                before
            }
        };
        if !was_initialized {
            driver.initialize_image(self.image(), channels);
        }
    }
}

pub(super) fn color_index(point: GLenum) -> Option<u32> {
    point
        .checked_sub(gl::COLOR_ATTACHMENT0)
        .filter(|&index| index < 16)
}
