//! The state of a framebuffer, and the rules that say whether it is complete.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use super::{Held, Kind, LevelFormat, Object, Renderbuffer, Texture};
use crate::{
    diagnostics::{IncompleteFramebuffer, ensure},
    driver::{Channels, Driver, Encoding, Image, ResourceKind},
    extensions::ExtensionSet,
    gl::{self, GLenum, Named},
    glsl::Dialect,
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
                let (row, size) = (renderbuffer.format.get()?, renderbuffer.size.get());
                Storage {
                    size,
                    channels: row.channels,
                    format: Named(row.format),
                    renderable: true,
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
    fn check(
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
    fn initialize(&self, driver: &dyn Driver, channels: Channels) {
        let was_initialized = match self {
            Self::Renderbuffer(renderbuffer) => renderbuffer.initialized.replace(true),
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

fn color_index(point: GLenum) -> Option<u32> {
    point
        .checked_sub(gl::COLOR_ATTACHMENT0)
        .filter(|&index| index < 16)
}

/// What draws and reads need to know about a complete framebuffer, or about the canvas.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct RenderTarget {
    pub size: (u32, u32),
    /// The colour of attachment 0, and the depth and stencil.
    pub channels: Channels,
    /// Bit `i` is set if draw buffer `i` is on and has an image.
    pub draw_buffers: u32,
    /// Whether any of those holds 32-bit floats.
    pub draws_float32: bool,
}

impl RenderTarget {
    pub fn has_color(&self) -> bool {
        self.channels.color != [0; 4]
    }
}

pub(crate) struct Framebuffer {
    pub has_been_bound: Cell<bool>,
    /// By attachment point. The driver learns of them when completeness is next checked.
    pub attachments: RefCell<BTreeMap<GLenum, Attachment>>,
    /// Bit `i` is set if draw buffer `i` is on.
    pub draw_buffers: Cell<u32>,
    /// The last successful check, and the context's storage epoch at the time. Cleared by a change
    /// to the attachments or the draw buffers.
    pub checked: Cell<Option<(u64, RenderTarget)>>,
}

impl Default for Framebuffer {
    fn default() -> Self {
        let (has_been_bound, attachments, checked) = Default::default();
        Self {
            has_been_bound,
            attachments,
            draw_buffers: Cell::new(1),
            checked,
        }
    }
}

impl Kind for Framebuffer {
    const NOUN: &'static str = "framebuffer";
    const RESOURCE: Option<ResourceKind> = Some(ResourceKind::Framebuffer);

    fn release(&self) {
        self.attachments.take();
    }
}

impl Framebuffer {
    /// Applies WebGL's own rules of completeness.
    pub fn describe(&self, enabled: ExtensionSet) -> Result<RenderTarget, IncompleteFramebuffer> {
        let attachments = self.attachments.borrow();
        ensure!(
            !attachments.is_empty(),
            IncompleteFramebuffer::NoAttachments
        );
        ensure!(
            attachments
                .keys()
                .filter(|&&point| color_index(point).is_none())
                .count()
                <= 1,
            IncompleteFramebuffer::DepthStencilConflict
        );
        let mut target = RenderTarget::default();
        for (position, (&point, image)) in attachments.iter().enumerate() {
            let (Storage { size, channels, .. }, attachment) =
                (image.check(point, enabled)?, Named(point));
            ensure!(
                position == 0 || size == target.size,
                IncompleteFramebuffer::SizesDiffer {
                    attachment,
                    size,
                    expected: target.size
                }
            );
            ensure!(
                attachments
                    .values()
                    .take(position)
                    .all(|earlier| earlier.image() != image.image()),
                IncompleteFramebuffer::AttachedTwice { attachment }
            );
            target.size = size;
            match color_index(point) {
                Some(index) => {
                    if index == 0 {
                        (target.channels.color, target.channels.encoding) =
                            (channels.color, channels.encoding);
                    }
                    if self.draw_buffers.get() >> index & 1 != 0 {
                        target.draw_buffers |= 1 << index;
                        target.draws_float32 |=
                            channels.encoding == Encoding::Float && channels.color[0] == 32;
                    }
                }
                None => {
                    (target.channels.depth, target.channels.stencil) =
                        (channels.depth, channels.stencil)
                }
            }
        }
        Ok(target)
    }
}

impl Object<Framebuffer> {
    /// Checks completeness, and makes a complete framebuffer ready to use.
    pub fn complete(
        &self,
        driver: &dyn Driver,
        enabled: ExtensionSet,
        epoch: u64,
    ) -> Result<RenderTarget, IncompleteFramebuffer> {
        if let Some((_, target)) = self.checked.get().filter(|(checked, _)| *checked == epoch) {
            return Ok(target);
        }
        let target = self.describe(enabled)?;
        let attachments = self.attachments.borrow();
        let images: Vec<_> = attachments
            .iter()
            .map(|(&point, image)| (point, image.image()))
            .collect();
        // Rendering to RGB floats is optional, and GL ES cannot.
        let is_rgb_float = |attachment: &Attachment| {
            attachment
                .storage(enabled)
                .is_some_and(|storage| storage.channels.color == [32, 32, 32, 0])
        };
        ensure!(
            driver.capabilities().dialect == Dialect::Core330
                || !attachments.values().any(is_rgb_float),
            IncompleteFramebuffer::Unsupported
        );
        ensure!(
            driver.configure_framebuffer(self.name(), &images, target.draw_buffers),
            IncompleteFramebuffer::Unsupported
        );
        for attachment in attachments.values() {
            if let Some(storage) = attachment.storage(enabled) {
                attachment.initialize(driver, storage.channels);
            }
        }
        self.checked.set(Some((epoch, target)));
        Ok(target)
    }

    /// Removes the attachments that `matches`, in the driver too, which would otherwise keep
    /// their memory.
    pub fn detach(&self, driver: &dyn Driver, matches: impl Fn(GLenum, &Attachment) -> bool) {
        let mut attachments = self.attachments.borrow_mut();
        if attachments
            .iter()
            .any(|(&point, attachment)| matches(point, attachment))
        {
            driver.configure_framebuffer(self.name(), &[], 0);
            attachments.retain(|&point, attachment| !matches(point, attachment));
            self.checked.set(None);
        }
    }
}
