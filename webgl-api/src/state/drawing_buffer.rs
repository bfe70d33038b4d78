//! The canvas's own framebuffer: its size and format, and when it is shown and cleared.

use std::collections::VecDeque;

use super::Device;
use crate::{
    Alpha, Bitmap, ColorSpace, ContextAttributes,
    diagnostics::{Failure, Result, Warning, ensure},
    driver::FramebufferTarget,
    formats::{Channels, Encoding, Packing, StorageFormat},
    gl,
    objects::RenderTarget,
    owner::{Change, Owner},
    pixels::{Layout, Pixels, PixelsMut},
};

/// Stands in for the driver's limit while there is no driver.
const MAX_BLANK_SIDE: u32 = 16_384;

const ALL_PLANES: u32 = gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT | gl::STENCIL_BUFFER_BIT;

/// What is needed to read a picture back.
#[derive(Clone, Copy)]
struct Picture {
    size: (u32, u32),
    channels: Channels,
    color_space: ColorSpace,
}

#[repr(C)]
pub(crate) struct DrawingBuffer {
    /// Whether it has been drawn to since it was last shown.
    changed: bool,
    /// Whether `draw_buffers` has left it on.
    is_drawn_to: bool,
    /// Whether `read_buffer` has left it on.
    is_read: bool,
    /// Advances when it is shown, resized or otherwise cleared away.
    frame: u32,
    owner: Owner,
    /// What it really has, which may be less than was asked for.
    attributes: ContextAttributes,
    size: (u32, u32),
    samples: u32,
    format: &'static StorageFormat,
    color_space: ColorSpace,
    /// The planes that are cleared before their next use, unless a clear by the user comes first.
    stale_planes: u32,
    shown: Option<Picture>,
}

impl DrawingBuffer {
    /// It has no storage until it is resized.
    pub fn new(owner: &Owner, requested: ContextAttributes) -> Self {
        Self {
            changed: true,
            is_drawn_to: true,
            is_read: true,
            frame: 0,
            owner: owner.clone(),
            attributes: ContextAttributes {
                desynchronized: false,
                ..requested
            },
            size: (0, 0),
            samples: 0,
            format: if requested.alpha {
                StorageFormat::RGBA8
            } else {
                StorageFormat::RGB8
            },
            color_space: ColorSpace::Srgb,
            stale_planes: ALL_PLANES,
            shown: None,
        }
    }

    pub fn attributes(&self) -> ContextAttributes {
        self.attributes
    }

    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    #[inline]
    pub fn frame(&self) -> u32 {
        self.frame
    }

    pub fn samples(&self) -> u32 {
        self.samples
    }

    pub fn format(&self) -> &'static StorageFormat {
        self.format
    }

    /// Chooses the format that the next resize gives it.
    pub fn set_format(&mut self, format: &'static StorageFormat) {
        if format != self.format {
            // No canvas asks for this size, so the resize allocates.
            (self.format, self.size) = (format, (0, 0));
            self.discard();
        }
    }

    pub fn color_space(&self) -> ColorSpace {
        self.color_space
    }

    pub fn set_color_space(&mut self, color_space: ColorSpace) {
        if std::mem::replace(&mut self.color_space, color_space) != color_space {
            self.discard();
        }
    }

    pub fn is_drawn_to(&self) -> bool {
        self.is_drawn_to
    }

    pub fn set_drawn_to(&mut self, is_drawn_to: bool) {
        self.is_drawn_to = is_drawn_to;
        self.owner.note(Change::Target);
    }

    pub fn is_read(&self) -> bool {
        self.is_read
    }

    pub fn set_read(&mut self, is_read: bool) {
        self.is_read = is_read;
        self.owner.note(Change::Target);
    }

    #[inline(always)]
    pub(super) fn note_drawn(&mut self) {
        self.changed = true;
    }

    /// What a clear overwrites whole needs no clearing first.
    pub(super) fn note_cleared(&mut self, planes: u32) {
        let untouched = if self.is_drawn_to {
            0
        } else {
            gl::COLOR_BUFFER_BIT
        };
        self.stale_planes &= !planes | untouched;
        self.changed = true;
    }

    fn picture(&self) -> Picture {
        Picture {
            size: self.size,
            channels: self.format.channels,
            color_space: self.color_space,
        }
    }

    /// Clears the drawing buffer and makes it as near to `wanted` as limits and memory allow.
    pub fn resize(
        &mut self,
        device: &Device,
        wanted: (u32, u32),
        warnings: &mut VecDeque<Warning>,
    ) -> std::result::Result<(), Failure> {
        let limits = device.limits();
        let side = limits.max_renderbuffer_size.min(limits.max_texture_size);
        let wanted = (wanted.0.max(1), wanted.1.max(1));
        let mut size = fitted(
            wanted,
            limits.max_viewport_dims.map(|limit| limit.min(side)),
        );
        self.discard();
        if size != self.size {
            // A picture of the right size matters more than a smooth one.
            let most = device.capabilities().samples;
            let mut samples = most;
            let format = self.format;
            while let Err(failure) = device
                .driver()
                .allocate_drawing_buffer(format, size, samples)
            {
                let is_least = (size, samples) == ((1, 1), 0);
                ensure!(failure != Failure::ContextLost && !is_least, failure);
                if std::mem::take(&mut samples) == 0 {
                    (size, samples) = (((size.0 / 2).max(1), (size.1 / 2).max(1)), most);
                }
            }
            (self.size, self.samples) = (size, samples);
            self.attributes.antialias = samples > 0;
            if samples < most {
                warnings.push_back(Warning::AntialiasingDropped);
            }
        }
        if size != wanted {
            warnings.push_back(Warning::DrawingBufferReduced {
                width: size.0,
                height: size.1,
            });
        }
        Ok(())
    }

    fn discard(&mut self) {
        self.frame = self.frame.wrapping_add(1);
        self.stale_planes = ALL_PLANES;
        self.changed = true;
        self.owner.note(Change::Target);
    }

    pub(super) fn describe(&self) -> RenderTarget {
        let depth = if self.attributes.depth { 24 } else { 0 };
        let stencil = if self.attributes.stencil { 8 } else { 0 };
        RenderTarget {
            size: self.size,
            channels: Channels {
                depth,
                stencil,
                ..self.format.channels
            },
            draw_buffers: self.is_drawn_to.into(),
            samples: self.samples,
            read: self.is_read.then_some(self.format),
            ..RenderTarget::default()
        }
    }

    /// Carries out the clear that resizing or compositing put off.
    pub fn clear_stale_planes(&mut self, device: &Device) {
        let planes = std::mem::take(&mut self.stale_planes);
        if planes != 0 {
            device.driver().initialize_drawing_buffer(planes);
        }
    }

    pub fn composite(&mut self, device: &Device) -> Result<bool> {
        if !self.changed {
            return Ok(false);
        }
        self.clear_stale_planes(device);
        self.shown = None;
        device.driver().composite(self.color_space)?;
        self.shown = Some(self.picture());
        if !self.attributes.preserve_drawing_buffer {
            self.discard();
        }
        self.frame = self.frame.wrapping_add(1);
        self.changed = false;
        Ok(true)
    }

    /// Whether the last picture has been shown and cleared away, and no other has been begun.
    pub fn is_cleared_by_showing(&self) -> bool {
        !self.changed && !self.attributes.preserve_drawing_buffer
    }

    pub fn snapshot(&mut self, device: &Device) -> Result<Bitmap<'static>> {
        self.clear_stale_planes(device);
        self.read_picture(device, FramebufferTarget::DrawingBuffer, self.picture())
    }

    pub fn shown(&self, device: &Device) -> Option<Result<Bitmap<'static>>> {
        Some(self.read_picture(device, FramebufferTarget::Shown, self.shown?))
    }

    fn read_picture(
        &self,
        device: &Device,
        target: FramebufferTarget,
        picture: Picture,
    ) -> Result<Bitmap<'static>> {
        let Picture {
            size,
            channels,
            color_space,
        } = picture;
        device.driver().bind_framebuffer(target);
        self.owner.note(Change::Target);
        let layout = Layout::tight(Packing::read_from(channels), size);
        let mut rgba = layout.zeroed()?;
        device
            .driver()
            .read_pixels((0, 0), PixelsMut::new(layout, &mut rgba)?);
        let bytes = Layout::tight(Packing::RGBA_BYTES, size);
        if channels.encoding == Encoding::Float {
            rgba = bytes.converted(Pixels::new(layout, &rgba)?)?;
        }
        let mut rows = rgba.chunks_exact_mut(bytes.row_length());
        while let (Some(bottom), Some(top)) = (rows.next(), rows.next_back()) {
            bottom.swap_with_slice(top);
        }
        let alpha = Alpha::premultiplied_if(self.attributes.premultiplied_alpha);
        Ok(Bitmap {
            size,
            rgba: rgba.into(),
            alpha,
            color_space,
            ..Bitmap::default()
        })
    }
}

/// The nearest size to `wanted` that is within the limits.
fn fitted((width, height): (u32, u32), [max_width, max_height]: [u32; 2]) -> (u32, u32) {
    (width.min(max_width), height.min(max_height))
}

/// What a canvas of this size holds while it has no drawing buffer.
pub(crate) fn blank_picture(size: (u32, u32)) -> Result<Bitmap<'static>> {
    let size = fitted(size, [MAX_BLANK_SIDE; 2]);
    Ok(Bitmap {
        size,
        rgba: Layout::tight(Packing::RGBA_BYTES, size).zeroed()?.into(),
        ..Bitmap::default()
    })
}
