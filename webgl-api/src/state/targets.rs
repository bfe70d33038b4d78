//! What draws, clears and reads work on: a framebuffer, or the canvas.

use std::rc::Rc;

use super::{Device, drawing_buffer::DrawingBuffer};
use crate::{
    diagnostics::{IncompleteFramebuffer, InvalidOperation, Result, ensure, nothing_bound},
    driver::{FramebufferTarget, Image},
    formats::StorageFormat,
    gl::{self, GLenum},
    objects::{Attachment, Framebuffer, Object, RenderTarget, Renderbuffer, Slot, same},
    owner::{Change, Owner, Part},
};

/// One of the two places where a framebuffer is bound. In WebGL 1 they always have the same.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Binding {
    Draw,
    Read,
}

/// What a complete target has at one attachment point.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Plane {
    /// `None` for the canvas.
    pub image: Option<Image>,
    pub format: &'static StorageFormat,
}

#[repr(C)]
pub(crate) struct Targets {
    owner: Owner,
    /// By binding.
    framebuffers: [Slot<Framebuffer>; 2],
    canvas: DrawingBuffer,
    /// What the last check found.
    checked: RenderTarget,
    renderbuffer: Slot<Renderbuffer>,
}

impl Targets {
    pub fn new(owner: &Owner, canvas: DrawingBuffer) -> Self {
        Self {
            owner: owner.clone(),
            framebuffers: [None, None],
            canvas,
            checked: RenderTarget::default(),
            renderbuffer: None,
        }
    }

    pub fn canvas(&self) -> &DrawingBuffer {
        &self.canvas
    }

    pub fn canvas_mut(&mut self) -> &mut DrawingBuffer {
        &mut self.canvas
    }

    /// The framebuffer that is bound there; `None` for the canvas.
    #[inline]
    pub fn framebuffer(&self, binding: Binding) -> Option<&Rc<Object<Framebuffer>>> {
        self.framebuffers[binding as usize].as_ref()
    }

    /// As [`Self::framebuffer`], for a call that needs one.
    pub fn bound_framebuffer(&self, binding: Binding) -> Result<&Rc<Object<Framebuffer>>> {
        self.framebuffer(binding)
            .ok_or_else(|| nothing_bound(gl::FRAMEBUFFER, "bind_framebuffer"))
    }

    pub fn bind_framebuffer(
        &mut self,
        binding: Binding,
        framebuffer: Option<&Rc<Object<Framebuffer>>>,
    ) {
        if !same(self.framebuffer(binding), framebuffer) {
            self.framebuffers[binding as usize] =
                framebuffer.inspect(|object| object.note_bound()).cloned();
            self.owner.note(Change::Target);
        }
    }

    pub fn renderbuffer(&self) -> Option<&Rc<Object<Renderbuffer>>> {
        self.renderbuffer.as_ref()
    }

    pub fn bind_renderbuffer(&mut self, renderbuffer: Option<&Rc<Object<Renderbuffer>>>) {
        self.renderbuffer = renderbuffer.inspect(|object| object.note_bound()).cloned();
    }

    /// Takes the attachments that match off the framebuffers that are bound.
    pub fn detach(&mut self, device: &Device, matches: impl Fn(&Attachment) -> bool) {
        for framebuffer in self.framebuffers.iter().flatten() {
            framebuffer.detach(device.driver(), |_, attachment| matches(attachment));
        }
    }

    /// Describes what is bound there, if it is complete.
    pub fn describe(
        &self,
        device: &Device,
        binding: Binding,
    ) -> std::result::Result<RenderTarget, IncompleteFramebuffer> {
        match self.framebuffer(binding) {
            Some(framebuffer) => framebuffer.complete(device.driver(), device.extensions()),
            None => Ok(self.canvas.describe()),
        }
    }

    /// As [`Self::describe`], for a call that needs it to be complete.
    #[inline]
    pub fn complete(&self, device: &Device, binding: Binding) -> Result<RenderTarget> {
        (self.describe(device, binding)).map_err(|reason| match self.framebuffer(binding) {
            Some(framebuffer) => framebuffer.blame(reason),
            None => reason.into(),
        })
    }

    /// What is at a colour, depth or stencil attachment point. The canvas's colour is the first.
    pub fn plane(&self, binding: Binding, point: GLenum) -> Option<Plane> {
        if let Some(framebuffer) = self.framebuffer(binding) {
            let attachment = framebuffer.attachment(point)?;
            return Some(Plane {
                image: Some(attachment.image()),
                format: attachment.storage()?.format?,
            });
        }
        let (attributes, packed) = (self.canvas.attributes(), StorageFormat::DEPTH24_STENCIL8);
        let format = match point {
            gl::COLOR_ATTACHMENT0 => Some(self.canvas.format()),
            gl::DEPTH_ATTACHMENT => attributes.depth.then_some(packed),
            gl::STENCIL_ATTACHMENT => attributes.stencil.then_some(packed),
            _ => None,
        };
        format.map(|format| Plane {
            image: None,
            format,
        })
    }

    /// What the read buffer has.
    pub fn read_plane(&self) -> Option<Plane> {
        let point = match self.framebuffer(Binding::Read) {
            Some(framebuffer) => framebuffer.read_buffer(),
            None => self.canvas.is_read().then_some(gl::COLOR_ATTACHMENT0)?,
        };
        self.plane(Binding::Read, point)
    }

    /// The driver's name for a complete target, which is left with nothing uninitialised in it.
    #[inline]
    pub fn prepare(&mut self, device: &Device, binding: Binding) -> FramebufferTarget {
        match self.framebuffer(binding) {
            Some(object) => FramebufferTarget::Object(object.name()),
            None => {
                self.canvas.clear_stale_planes(device);
                FramebufferTarget::DrawingBuffer
            }
        }
    }

    /// Makes the driver ready to read colours, and gives the size and format of what it will read.
    pub fn prepare_read(
        &mut self,
        device: &Device,
    ) -> Result<((u32, u32), &'static StorageFormat)> {
        let source = self.complete(device, Binding::Read)?;
        let format = source.read.ok_or(InvalidOperation::NoColorAttachment)?;
        let is_canvas = self.framebuffer(Binding::Read).is_none();
        ensure!(
            is_canvas || source.samples == 0,
            InvalidOperation::MultisampledRead
        );
        device
            .driver()
            .bind_framebuffer(self.prepare(device, Binding::Read));
        // The driver has one binding, which the next draw must take back.
        if !same(
            self.framebuffer(Binding::Read),
            self.framebuffer(Binding::Draw),
        ) {
            self.owner.note(Change::Target);
        }
        Ok((source.size, format))
    }

    /// Checks that what is drawn to is complete.
    #[inline]
    pub fn check(&mut self, device: &Device) -> Result {
        if self.owner.unchecked().contains(Part::TARGET) {
            self.checked = self.complete(device, Binding::Draw)?;
            self.owner.unchecked().take(Part::TARGET);
        }
        Ok(())
    }

    /// What [`Self::check`] found.
    #[inline]
    pub fn checked(&self) -> &RenderTarget {
        &self.checked
    }

    /// Makes a target that has been checked the driver's, with nothing uninitialised in it.
    #[inline]
    pub fn sync(&mut self, device: &Device) {
        if self.owner.unsent().take(Part::TARGET) {
            device
                .driver()
                .bind_framebuffer(self.prepare(device, Binding::Draw));
        }
    }

    /// Notes that the target is being drawn to.
    #[inline(always)]
    pub fn note_drawn(&mut self) {
        if self.framebuffer(Binding::Draw).is_none() {
            self.canvas.note_drawn();
        }
    }

    /// As [`Self::note_drawn`], for a clear that overwrites these planes whole.
    pub fn note_cleared(&mut self, planes: u32) {
        if self.framebuffer(Binding::Draw).is_none() {
            self.canvas.note_cleared(planes);
        }
    }
}
