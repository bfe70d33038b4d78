//! The canvas's own framebuffer: its size and format, and when it is shown and cleared.

use super::{Dirty, State, WebGlRenderingContext};
use crate::{
    Alpha, Bitmap, ColorSpace, ContextAttributes, Int,
    arguments::in_range,
    diagnostics::{InvalidOperation, Result, Warning, ensure, one_of},
    driver::{Channels, Encoding, Failure, Format, FramebufferTarget, Layout, Pixels, PixelsMut},
    gl::{self, GLenum},
    objects::RenderTarget,
    pixels::RenderbufferFormat,
};

/// `RGB8`, which is the format without alpha, is not one of WebGL's constants.
const RGB8: GLenum = 0x8051;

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

pub(crate) struct DrawingBuffer {
    pub size: (u32, u32),
    pub samples: u32,
    format: GLenum,
    color: &'static Format,
    color_space: ColorSpace,
    /// Whether `draw_buffers_webgl` has left it on.
    pub is_drawn_to: bool,
    /// Whether it has been drawn to since it was last shown.
    pub changed: bool,
    /// The planes that are cleared before their next use, unless a clear by the user comes first.
    pub stale_planes: u32,
    shown: Option<Picture>,
}

impl DrawingBuffer {
    pub fn new(attributes: &ContextAttributes) -> Self {
        let (format, color) = if attributes.alpha {
            (gl::RGBA8, Format::RGBA8)
        } else {
            (RGB8, Format::RGB8)
        };
        Self {
            size: (0, 0),
            samples: 0,
            format,
            color,
            color_space: ColorSpace::Srgb,
            is_drawn_to: true,
            changed: true,
            stale_planes: ALL_PLANES,
            shown: None,
        }
    }

    fn picture(&self) -> Picture {
        Picture {
            size: self.size,
            channels: self.color.channels,
            color_space: self.color_space,
        }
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
        rgba: Layout::tight(Format::RGBA8, size).zeroed()?.into(),
        ..Bitmap::default()
    })
}

impl WebGlRenderingContext {
    /// The real width of the drawing buffer, which is less than the canvas's if that is too large.
    #[doc(alias = "drawingBufferWidth")]
    pub fn drawing_buffer_width(&self) -> u32 {
        self.peek(|state| state.drawing_buffer.size.0)
    }

    /// The real height of the drawing buffer.
    #[doc(alias = "drawingBufferHeight")]
    pub fn drawing_buffer_height(&self) -> u32 {
        self.peek(|state| state.drawing_buffer.size.1)
    }

    /// The sized format of the drawing buffer: at first `RGBA8`, or without alpha `RGB8`.
    #[doc(alias = "drawingBufferFormat")]
    pub fn drawing_buffer_format(&self) -> GLenum {
        self.peek(|state| state.drawing_buffer.format)
    }

    /// Clears the drawing buffer and gives it another size and format: `RGBA8`, or with their
    /// extensions `SRGB8_ALPHA8_EXT` or `RGBA16F_EXT`.
    #[doc(alias = "drawingBufferStorage")]
    #[track_caller]
    pub fn drawing_buffer_storage(&self, sized_format: GLenum, width: impl Int, height: impl Int) {
        let size = self.call("drawing_buffer_storage", |state| {
            state
                .drawing_buffer_storage(sized_format, width.to_i64(), height.to_i64())
                .map(Some)
        });
        if let Some(size) = size {
            self.canvas().reallocate("drawing_buffer_storage", size);
        }
    }

    /// The colour space that the drawing buffer's values are in.
    #[doc(alias = "drawingBufferColorSpace")]
    pub fn drawing_buffer_color_space(&self) -> ColorSpace {
        self.peek(|state| state.drawing_buffer.color_space)
    }

    /// Changes the drawing buffer's colour space, which clears it.
    #[track_caller]
    pub fn set_drawing_buffer_color_space(&self, color_space: ColorSpace) {
        self.call("set_drawing_buffer_color_space", |state| {
            if state.drawing_buffer.color_space != color_space {
                state.drawing_buffer.color_space = color_space;
                state.discard_drawing_buffer();
            }
            Ok(())
        });
    }
}

impl State {
    /// Chooses the format, and returns the size that the canvas is to have.
    fn drawing_buffer_storage(
        &mut self,
        sized_format: GLenum,
        width: i64,
        height: i64,
    ) -> Result<(u32, u32)> {
        ensure!(self.attributes.alpha, InvalidOperation::StorageWithoutAlpha);
        one_of!(sized_format: RGBA8 | SRGB8_ALPHA8_EXT | RGBA16F_EXT)?;
        let color = match sized_format {
            gl::RGBA8 => Format::RGBA8,
            gl::SRGB8_ALPHA8_EXT => RenderbufferFormat::find(sized_format, self.extensions)
                .and(Ok(Format::SRGB8_ALPHA8))?,
            _ => {
                RenderbufferFormat::find(sized_format, self.extensions).and(Ok(Format::RGBA16F))?
            }
        };
        let limit = self.limits.max_renderbuffer_size.into();
        let size = (
            in_range("width", width, 0, limit)? as u32,
            in_range("height", height, 0, limit)? as u32,
        );
        if sized_format != self.drawing_buffer.format {
            let buffer = &mut self.drawing_buffer;
            // No canvas asks for this size, so the resize that follows allocates.
            (buffer.format, buffer.color, buffer.size) = (sized_format, color, (0, 0));
        }
        Ok(size)
    }

    /// Clears the drawing buffer and makes it as near to `wanted` as limits and memory allow.
    pub fn resize(&mut self, wanted: (u32, u32)) -> std::result::Result<(), Failure> {
        let limits = &self.limits;
        let side = limits.max_renderbuffer_size.min(limits.max_texture_size);
        let wanted = (wanted.0.max(1), wanted.1.max(1));
        let mut size = fitted(
            wanted,
            limits.max_viewport_dims.map(|limit| limit.min(side)),
        );
        self.discard_drawing_buffer();
        if size != self.drawing_buffer.size {
            // A picture of the right size matters more than a smooth one.
            let most = self.driver.capabilities().samples;
            let mut samples = most;
            let format = self.drawing_buffer.color;
            while let Err(failure) = self.driver.allocate_drawing_buffer(format, size, samples) {
                let is_least = (size, samples) == ((1, 1), 0);
                ensure!(failure != Failure::ContextLost && !is_least, failure);
                if std::mem::take(&mut samples) == 0 {
                    (size, samples) = (((size.0 / 2).max(1), (size.1 / 2).max(1)), most);
                }
            }
            (self.drawing_buffer.size, self.drawing_buffer.samples) = (size, samples);
            self.attributes.antialias = samples > 0;
            if samples < most {
                self.warnings.push_back(Warning::AntialiasingDropped);
            }
        }
        if size != wanted {
            self.warnings.push_back(Warning::DrawingBufferReduced {
                width: size.0,
                height: size.1,
            });
        }
        Ok(())
    }

    fn discard_drawing_buffer(&mut self) {
        self.drawing_buffer.stale_planes = ALL_PLANES;
        self.drawing_buffer.changed = true;
        self.dirty |= Dirty::TARGET;
    }

    pub(super) fn canvas_target(&self) -> RenderTarget {
        let buffer = &self.drawing_buffer;
        let depth = if self.attributes.depth { 24 } else { 0 };
        let stencil = if self.attributes.stencil { 8 } else { 0 };
        RenderTarget {
            size: buffer.size,
            channels: Channels {
                depth,
                stencil,
                ..buffer.color.channels
            },
            draw_buffers: buffer.is_drawn_to.into(),
            draws_float32: false,
        }
    }

    /// Carries out the clear that resizing or compositing put off.
    pub fn clear_stale_planes(&mut self) {
        let planes = std::mem::take(&mut self.drawing_buffer.stale_planes);
        if planes != 0 {
            self.driver.initialize_drawing_buffer(planes);
        }
    }

    pub fn composite(&mut self) -> Result<bool> {
        if !self.drawing_buffer.changed {
            return Ok(false);
        }
        self.clear_stale_planes();
        self.drawing_buffer.shown = None;
        self.driver.composite(self.drawing_buffer.color_space)?;
        self.drawing_buffer.shown = Some(self.drawing_buffer.picture());
        if !self.attributes.preserve_drawing_buffer {
            self.discard_drawing_buffer();
        }
        self.drawing_buffer.changed = false;
        Ok(true)
    }

    /// Whether the last picture has been shown and cleared away, and no other has been begun.
    pub fn is_cleared_by_showing(&self) -> bool {
        !self.drawing_buffer.changed && !self.attributes.preserve_drawing_buffer
    }

    pub fn snapshot(&mut self) -> Result<Bitmap<'static>> {
        self.clear_stale_planes();
        self.read_picture(
            FramebufferTarget::DrawingBuffer,
            self.drawing_buffer.picture(),
        )
    }

    pub fn shown(&mut self) -> Option<Result<Bitmap<'static>>> {
        Some(self.read_picture(FramebufferTarget::Shown, self.drawing_buffer.shown?))
    }

    fn read_picture(
        &mut self,
        target: FramebufferTarget,
        picture: Picture,
    ) -> Result<Bitmap<'static>> {
        let Picture {
            size,
            channels,
            color_space,
        } = picture;
        self.driver.bind_framebuffer(target);
        self.dirty |= Dirty::TARGET;
        let layout = Layout::tight(channels.read_format(), size);
        let mut rgba = layout.zeroed()?;
        self.driver
            .read_pixels((0, 0), PixelsMut::new(layout, &mut rgba)?);
        let bytes = Layout::tight(Format::RGBA8, size);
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
