//! The state of a framebuffer, and the rules that say whether it is complete.

use std::{
    cell::{Cell, Ref, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use super::{
    Kind, Object, Texture,
    attachment::{Attachment, Storage, color_index},
};
use crate::{
    diagnostics::{IncompleteFramebuffer, ensure},
    driver::{Driver, ResourceKind},
    formats::{Channels, Encoding, StorageFormat},
    gl::{GLenum, Named},
    owner::Change,
    registry::ExtensionSet,
};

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
    /// By attachment point. The driver learns of them when completeness is next checked.
    attachments: RefCell<BTreeMap<GLenum, Attachment>>,
    /// Bit `i` is set if draw buffer `i` is on.
    draw_buffers: Cell<u32>,
    /// The last successful check, and the context's storage epoch at the time. Cleared by a change
    /// to the attachments or the draw buffers.
    checked: Cell<Option<(u64, RenderTarget)>>,
}

impl Default for Framebuffer {
    fn default() -> Self {
        let (attachments, checked) = Default::default();
        Self {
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
    pub fn attachment(&self, point: GLenum) -> Option<Ref<'_, Attachment>> {
        Ref::filter_map(self.attachments.borrow(), |all| all.get(&point)).ok()
    }

    /// Bit `i` is set if draw buffer `i` is on.
    pub fn draw_buffers(&self) -> u32 {
        self.draw_buffers.get()
    }

    /// Whether it has attached a level of `texture` that sampling can read.
    pub fn draws_to_sampled(&self, texture: &Rc<Object<Texture>>) -> bool {
        let attachments = self.attachments.borrow();
        let mut levels = attachments.values().filter_map(|it| it.level_of(texture));
        texture.is_held() && levels.any(|level| texture.samples_level(level))
    }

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
    /// What the last successful check found, if that still holds.
    pub fn cached(&self) -> Option<RenderTarget> {
        let (epoch, target) = self.checked.get()?;
        (epoch == self.owner().storage_epoch()).then_some(target)
    }

    fn note_changed(&self) {
        self.checked.set(None);
        self.owner().note(Change::Target);
    }

    pub fn attach(&self, point: GLenum, attachment: Attachment) {
        let new = attachment.image();
        let old = self.attachments.borrow_mut().insert(point, attachment);
        if old.is_none_or(|old| old.image() != new) {
            self.note_changed();
        }
    }

    pub fn set_draw_buffers(&self, mask: u32) {
        if self.draw_buffers.replace(mask) != mask {
            self.note_changed();
        }
    }

    /// Checks completeness, and makes a complete framebuffer ready to use.
    pub fn complete(
        &self,
        driver: &dyn Driver,
        enabled: ExtensionSet,
    ) -> Result<RenderTarget, IncompleteFramebuffer> {
        if let Some(target) = self.cached() {
            return Ok(target);
        }
        let target = self.describe(enabled)?;
        let attachments = self.attachments.borrow();
        let images: Vec<_> = attachments
            .iter()
            .map(|(&point, image)| (point, image.image()))
            .collect();
        let is_rgb_float = |attachment: &Attachment| {
            attachment
                .storage(enabled)
                .is_some_and(|storage| storage.channels == StorageFormat::RGB32F.channels)
        };
        ensure!(
            driver.capabilities().renders_rgb32f || !attachments.values().any(is_rgb_float),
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
        self.checked
            .set(Some((self.owner().storage_epoch(), target)));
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
            self.note_changed();
        }
    }
}
