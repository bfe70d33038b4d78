//! The canvas's own framebuffer: its size, format and colour space.

use super::renderbuffers::renderbuffer_size;
use crate::{
    ColorSpace, Int, WebGlRenderingContext,
    diagnostics::{InvalidOperation, Result, ensure, one_of},
    formats::{StorageFormat, renderbuffer_storage_of},
    gl::{self, GLenum},
    recording::record,
    state::State,
};

impl WebGlRenderingContext {
    /// The real width of the drawing buffer, which is less than the canvas's if that is too large.
    #[doc(alias = "drawingBufferWidth")]
    pub fn drawing_buffer_width(&self) -> u32 {
        self.peek(|state| state.targets.canvas().size().0)
    }

    /// The real height of the drawing buffer.
    #[doc(alias = "drawingBufferHeight")]
    pub fn drawing_buffer_height(&self) -> u32 {
        self.peek(|state| state.targets.canvas().size().1)
    }

    /// The sized format of the drawing buffer: at first `RGBA8`, or without alpha `RGB8`.
    #[doc(alias = "drawingBufferFormat")]
    pub fn drawing_buffer_format(&self) -> GLenum {
        self.peek(|state| state.targets.canvas().format().sized)
    }

    /// Clears the drawing buffer and gives it another size and format: `RGBA8`, or where a
    /// renderbuffer may have them, `SRGB8_ALPHA8` or `RGBA16F`.
    #[doc(alias = "drawingBufferStorage")]
    #[track_caller]
    pub fn drawing_buffer_storage(&self, sized_format: GLenum, width: impl Int, height: impl Int) {
        record!(self; drawing_buffer_storage: sized_format, width, height);
        let size = self.call("drawing_buffer_storage", |state| {
            drawing_buffer_storage(state, sized_format, width.to_i64(), height.to_i64()).map(Some)
        });
        if let Some(size) = size {
            self.reallocate("drawing_buffer_storage", size);
        }
    }

    /// The colour space that the drawing buffer's values are in.
    #[doc(alias = "drawingBufferColorSpace")]
    pub fn drawing_buffer_color_space(&self) -> ColorSpace {
        self.peek(|state| state.targets.canvas().color_space())
    }

    /// Changes the drawing buffer's colour space, which clears it.
    #[track_caller]
    pub fn set_drawing_buffer_color_space(&self, color_space: ColorSpace) {
        record!(self; set_drawing_buffer_color_space: color_space);
        self.call("set_drawing_buffer_color_space", |state| {
            state.targets.canvas_mut().set_color_space(color_space);
            Ok(())
        });
    }
}

/// Chooses the format, and returns the size that the canvas is to have.
fn drawing_buffer_storage(
    state: &mut State,
    sized_format: GLenum,
    width: i64,
    height: i64,
) -> Result<(u32, u32)> {
    let canvas = state.targets.canvas_mut();
    ensure!(
        canvas.attributes().alpha,
        InvalidOperation::StorageWithoutAlpha
    );
    one_of!(sized_format: RGBA8 | SRGB8_ALPHA8_EXT | RGBA16F_EXT)?;
    let format = match sized_format {
        gl::RGBA8 => StorageFormat::RGBA8,
        _ => renderbuffer_storage_of(sized_format, state.device.extensions())?,
    };
    let size = renderbuffer_size(&state.device, width, height)?;
    canvas.set_format(format);
    Ok(size)
}
