//! What draws, clears and reads work on: a framebuffer, or the canvas.

use std::rc::Rc;

use super::{Device, drawing_buffer::DrawingBuffer};
use crate::{
    diagnostics::{IncompleteFramebuffer, Result, nothing_bound},
    driver::FramebufferTarget,
    gl,
    objects::{Attachment, Framebuffer, Object, RenderTarget, Renderbuffer, Slot, same},
    owner::{Change, Owner, Part},
};

#[repr(C)]
pub(crate) struct Targets {
    owner: Owner,
    framebuffer: Slot<Framebuffer>,
    canvas: DrawingBuffer,
    /// What the last check found.
    checked: RenderTarget,
    renderbuffer: Slot<Renderbuffer>,
}

impl Targets {
    pub fn new(owner: &Owner, canvas: DrawingBuffer) -> Self {
        Self {
            owner: owner.clone(),
            framebuffer: None,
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

    /// The bound framebuffer; `None` for the canvas.
    #[inline]
    pub fn framebuffer(&self) -> Option<&Rc<Object<Framebuffer>>> {
        self.framebuffer.as_ref()
    }

    /// As [`Self::framebuffer`], for a call that needs one.
    pub fn bound_framebuffer(&self) -> Result<&Rc<Object<Framebuffer>>> {
        self.framebuffer()
            .ok_or_else(|| nothing_bound(gl::FRAMEBUFFER, "bind_framebuffer"))
    }

    pub fn bind_framebuffer(&mut self, framebuffer: Option<&Rc<Object<Framebuffer>>>) {
        if !same(self.framebuffer(), framebuffer) {
            self.framebuffer = framebuffer.inspect(|object| object.note_bound()).cloned();
            self.owner.note(Change::Target);
        }
    }

    pub fn renderbuffer(&self) -> Option<&Rc<Object<Renderbuffer>>> {
        self.renderbuffer.as_ref()
    }

    pub fn bind_renderbuffer(&mut self, renderbuffer: Option<&Rc<Object<Renderbuffer>>>) {
        self.renderbuffer = renderbuffer.inspect(|object| object.note_bound()).cloned();
    }

    /// Takes the attachments that match off the bound framebuffer, if there is one.
    pub fn detach(&mut self, device: &Device, matches: impl Fn(&Attachment) -> bool) {
        if let Some(framebuffer) = &self.framebuffer {
            framebuffer.detach(device.driver(), |_, attachment| matches(attachment));
        }
    }

    /// Describes the target, if it is complete.
    pub fn describe(
        &self,
        device: &Device,
    ) -> std::result::Result<RenderTarget, IncompleteFramebuffer> {
        match &self.framebuffer {
            Some(framebuffer) => framebuffer.complete(device.driver(), device.extensions()),
            None => Ok(self.canvas.describe()),
        }
    }

    /// Checks that the target is complete.
    #[inline]
    pub fn check(&mut self, device: &Device) -> Result {
        if self.owner.unchecked().contains(Part::TARGET) {
            self.checked = self.describe(device)?;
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
            let driver = device.driver();
            match &self.framebuffer {
                Some(object) => driver.bind_framebuffer(FramebufferTarget::Object(object.name())),
                None => {
                    driver.bind_framebuffer(FramebufferTarget::DrawingBuffer);
                    self.canvas.clear_stale_planes(device);
                }
            }
        }
    }

    /// Notes that the target is being drawn to.
    #[inline(always)]
    pub fn note_drawn(&mut self) {
        if self.framebuffer.is_none() {
            self.canvas.note_drawn();
        }
    }

    /// As [`Self::note_drawn`], for a clear that overwrites these planes whole.
    pub fn note_cleared(&mut self, planes: u32) {
        if self.framebuffer.is_none() {
            self.canvas.note_cleared(planes);
        }
    }
}
