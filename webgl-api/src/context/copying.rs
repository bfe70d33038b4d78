//! Copying from the bound framebuffer into a texture.

use super::{
    State, WebGlRenderingContext,
    rasterization::checked_rect,
    texture_storage::{Destination, Region},
};
use crate::{
    Int,
    diagnostics::{InvalidOperation, Result, ensure},
    driver::{Channels, Encoding, Format, Image, Layout, Pixels, PixelsMut, Rect},
    gl::{self, GLenum, Named},
    objects::{LevelFormat, RenderTarget},
    pixels::{AlphaChange, Upload},
};

#[allow(clippy::too_many_arguments, reason = "WebGL's signatures")]
impl WebGlRenderingContext {
    /// Defines one image of the bound texture from a rectangle of the bound framebuffer. Texels
    /// from outside the framebuffer are zero.
    #[doc(alias = "copyTexImage2D")]
    #[track_caller]
    pub fn copy_tex_image_2d(
        &self,
        target: GLenum,
        level: impl Int,
        internalformat: GLenum,
        x: impl Int,
        y: impl Int,
        width: impl Int,
        height: impl Int,
        border: impl Int,
    ) {
        let source = [x.to_i64(), y.to_i64(), width.to_i64(), height.to_i64()];
        self.call("copy_tex_image_2d", |state| {
            state.copy_tex_image(
                target,
                level.to_i64(),
                internalformat,
                source,
                border.to_i64(),
            )
        });
    }

    /// Overwrites part of an image with a rectangle of the bound framebuffer. Texels from outside
    /// the framebuffer stay as they were.
    #[doc(alias = "copyTexSubImage2D")]
    #[track_caller]
    pub fn copy_tex_sub_image_2d(
        &self,
        target: GLenum,
        level: impl Int,
        xoffset: impl Int,
        yoffset: impl Int,
        x: impl Int,
        y: impl Int,
        width: impl Int,
        height: impl Int,
    ) {
        let source = [x.to_i64(), y.to_i64(), width.to_i64(), height.to_i64()];
        self.call("copy_tex_sub_image_2d", |state| {
            state.copy_tex_sub_image(
                target,
                level.to_i64(),
                [xoffset.to_i64(), yoffset.to_i64()],
                source,
            )
        });
    }
}

/// Whether a colour buffer has every channel that `format` needs, in the same encoding.
fn can_copy(from: Channels, format: &Format) -> bool {
    let mut channels = format.channels.color.into_iter().zip(from.color);
    from.encoding == format.channels.encoding
        && channels.all(|(needed, has)| needed == 0 || has > 0)
}

impl State {
    fn copy_tex_image(
        &mut self,
        face: GLenum,
        level: i64,
        internal_format: GLenum,
        source: [i64; 4],
        border: i64,
    ) -> Result {
        let to = self.destination(face, level)?;
        Format::check_format("internalformat", internal_format, self.extensions)?;
        let size = to.new_size([source[2], source[3]], border)?;
        let source = checked_rect(source)?;
        let from = self.copy_source(&to)?;
        let ty = match from.channels {
            Channels {
                encoding: Encoding::Float,
                color: [16, ..],
                ..
            } => gl::HALF_FLOAT_OES,
            Channels {
                encoding: Encoding::Float,
                ..
            } => gl::FLOAT,
            _ => gl::UNSIGNED_BYTE,
        };
        let format =
            Format::get(internal_format, ty).filter(|format| can_copy(from.channels, format));
        let format = format.ok_or(InvalidOperation::CopyFormat(Named(internal_format)))?;
        // Redefining one face of a cube map can leave another, which is being read, incomplete.
        if !to.is_defined_as(format, size) && to.texture.is_held() {
            return self.copy_through_memory(&to, format, source, from);
        }
        self.allocate(&to, format, size)?;
        self.copy(&to, format, (0, 0), source, from)
    }

    fn copy_tex_sub_image(
        &mut self,
        face: GLenum,
        level: i64,
        offset: [i64; 2],
        source: [i64; 4],
    ) -> Result {
        let to = self.destination(face, level)?;
        let (region, source) = (
            Region::new(offset, [source[2], source[3]])?,
            checked_rect(source)?,
        );
        let level = to.level()?;
        region.check_inside(level.size)?;
        let from = self.copy_source(&to)?;
        match level.format {
            LevelFormat::Plain(format) if !format.is_depth() && can_copy(from.channels, format) => {
                self.copy(&to, format, region.offset, source, from)
            }
            other => Err(InvalidOperation::CopyFormat(other.name()).into()),
        }
    }

    fn copy_source(&mut self, to: &Destination) -> Result<RenderTarget> {
        let from = self.prepare_read()?;
        if let Some(framebuffer) = &self.framebuffer {
            let attachments = framebuffer.attachments.borrow();
            let read = attachments
                .get(&gl::COLOR_ATTACHMENT0)
                .map(|attachment| attachment.image());
            ensure!(
                read != Some(Image::Texture(to.image)),
                InvalidOperation::CopyFeedback
            );
        }
        Ok(from)
    }

    fn copy(
        &self,
        to: &Destination,
        format: &'static Format,
        (x, y): (u32, u32),
        source: Rect,
        from: RenderTarget,
    ) -> Result {
        let Some(inside) = source.clipped(from.size) else {
            return Ok(());
        };
        let offset = (
            x + inside.x.abs_diff(source.x),
            y + inside.y.abs_diff(source.y),
        );
        self.overwrite(to, (inside.width, inside.height), || {
            Ok(self
                .driver
                .copy_tex_sub_image(to.image, format, offset, inside)?)
        })
    }

    /// Reads the pixels before it redefines the image.
    fn copy_through_memory(
        &mut self,
        to: &Destination,
        format: &'static Format,
        source: Rect,
        from: RenderTarget,
    ) -> Result {
        let size = (source.width, source.height);
        let layout = Layout::tight(from.channels.read_format(), size);
        let mut bytes = layout.zeroed()?;
        self.read_clipped(source, from, PixelsMut::new(layout, &mut bytes)?)?;
        let upload = Upload {
            source: Pixels::new(layout, &bytes)?,
            format,
            flip: false,
            alpha: AlphaChange::None,
        };
        self.allocate(to, format, size)?;
        self.overwrite(to, size, || upload.write(&*self.driver, to.image, (0, 0)))
    }
}
