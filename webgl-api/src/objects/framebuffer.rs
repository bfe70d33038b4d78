//! The state of a framebuffer, and the rules that say whether it is complete.

use std::{
    cell::{Cell, Ref, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use super::{
    Kind, Object, Sampling, Texture,
    attachment::{Attachment, color_index},
};
use crate::{
    diagnostics::{IncompleteFramebuffer, ensure},
    driver::{Driver, ResourceKind},
    formats::{Channels, Encoding, NumbersAt, StorageFormat},
    gl::{self, GLenum, Named},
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
    /// Those of them that hold 32-bit floats.
    pub float32_buffers: u32,
    /// What each of them holds.
    pub numbers: NumbersAt,
    pub samples: u32,
    /// The format of the read buffer, if it has an image.
    pub read: Option<&'static StorageFormat>,
}

pub(crate) struct Framebuffer {
    /// By attachment point. The driver learns of them when completeness is next checked.
    attachments: RefCell<BTreeMap<GLenum, Attachment>>,
    /// Bit `i` is set if draw buffer `i` is on.
    draw_buffers: Cell<u32>,
    /// A colour attachment, or `NONE`.
    read_buffer: Cell<GLenum>,
    /// The last successful check, and the context's storage epoch at the time. Cleared by a change
    /// to the attachments, the draw buffers or the read buffer.
    checked: Cell<Option<(u64, RenderTarget)>>,
}

impl Default for Framebuffer {
    fn default() -> Self {
        let (attachments, checked) = Default::default();
        Self {
            attachments,
            draw_buffers: Cell::new(1),
            read_buffer: Cell::new(gl::COLOR_ATTACHMENT0),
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

    pub fn read_buffer(&self) -> GLenum {
        self.read_buffer.get()
    }

    /// Whether it has attached a level of `texture` that this sampling can read.
    pub fn draws_to_sampled(
        &self,
        texture: &Rc<Object<Texture>>,
        sampling: impl Fn() -> Sampling,
    ) -> bool {
        let attachments = self.attachments.borrow();
        let mut levels = attachments.values().filter_map(|it| it.level_of(texture));
        texture.is_held() && levels.any(|level| texture.samples_level(&sampling(), level))
    }

    /// Applies WebGL's own rules of completeness.
    pub fn describe(&self, enabled: ExtensionSet) -> Result<RenderTarget, IncompleteFramebuffer> {
        let attachments = self.attachments.borrow();
        ensure!(
            !attachments.is_empty(),
            IncompleteFramebuffer::NoAttachments
        );
        let mut others = attachments
            .iter()
            .filter(|it| color_index(*it.0).is_none())
            .map(|it| it.1.image());
        let (first_other, second_other) = (others.next(), others.next());
        ensure!(
            enabled.is_webgl2() || second_other.is_none(),
            IncompleteFramebuffer::DepthStencilConflict
        );
        let mut target = RenderTarget::default();
        for (position, (&point, image)) in attachments.iter().enumerate() {
            let (storage, attachment) = (image.check(point, enabled)?, Named(point));
            let (size, samples) = (storage.size.plane(), storage.samples);
            if position == 0 {
                (target.size, target.samples) = (size, samples);
            }
            ensure!(
                size == target.size,
                IncompleteFramebuffer::SizesDiffer {
                    attachment,
                    size,
                    expected: target.size
                }
            );
            ensure!(
                samples == target.samples,
                IncompleteFramebuffer::SamplesDiffer {
                    attachment,
                    samples,
                    expected: target.samples
                }
            );
            let mut earlier = attachments.values().take(position);
            ensure!(
                color_index(point).is_none() || earlier.all(|it| it.image() != image.image()),
                IncompleteFramebuffer::AttachedTwice { attachment }
            );
            self.add_to(&mut target, point, storage.channels());
            if point == self.read_buffer() {
                target.read = storage.format;
            }
        }
        ensure!(
            second_other.is_none() || second_other == first_other,
            IncompleteFramebuffer::SeparateDepthStencil
        );
        Ok(target)
    }

    fn add_to(&self, target: &mut RenderTarget, point: GLenum, channels: Channels) {
        let Some(index) = color_index(point) else {
            if point != gl::STENCIL_ATTACHMENT {
                target.channels.depth = channels.depth;
            }
            if point != gl::DEPTH_ATTACHMENT {
                target.channels.stencil = channels.stencil;
            }
            return;
        };
        if index == 0 {
            (target.channels.color, target.channels.encoding) = (channels.color, channels.encoding);
        }
        let bit = self.draw_buffers.get() & 1 << index;
        target.draw_buffers |= bit;
        target.numbers.set(bit, channels.encoding.numbers());
        if channels.encoding == Encoding::Float && channels.color[0] == 32 {
            target.float32_buffers |= bit;
        }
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

    pub fn set_read_buffer(&self, point: GLenum) {
        if self.read_buffer.replace(point) != point {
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
        let is_rgb_float =
            |it: &Attachment| it.storage().and_then(|it| it.format) == Some(StorageFormat::RGB32F);
        let read_buffer = target.read.map_or(gl::NONE, |_| self.read_buffer());
        ensure!(
            driver.capabilities().renders_rgb32f || !attachments.values().any(is_rgb_float),
            IncompleteFramebuffer::Unsupported
        );
        ensure!(
            driver.configure_framebuffer(self.name(), &images, target.draw_buffers, read_buffer),
            IncompleteFramebuffer::Unsupported
        );
        attachments.values().for_each(|it| it.initialize(driver));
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
            driver.configure_framebuffer(self.name(), &[], 0, gl::NONE);
            attachments.retain(|&point, attachment| !matches(point, attachment));
            self.note_changed();
        }
    }
}
