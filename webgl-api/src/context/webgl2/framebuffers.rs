//! Layers, draw buffers and the read buffer, invalidation, and multisampled renderbuffers.

use std::rc::Rc;

use crate::{
    Int, Parameter, WebGl2RenderingContext, WebGlTexture,
    context::webgl1::{
        framebuffers::{attach, binding_of, check_attachment_point},
        rasterization::checked_rect,
        renderbuffers::{renderbuffer_storage, sample_counts},
        texture_storage::texture_level,
    },
    diagnostics::{InvalidOperation, Result, bad_enum, ensure, in_range, one_of},
    formats::renderbuffer_storage_of,
    gl::{self, GLenum, Named},
    objects::{Attachment, Held, Object, Texture, color_index},
    recording::record,
    state::{Binding, State},
};

impl WebGl2RenderingContext {
    /// Attaches one layer of a 3D texture or an array to the bound framebuffer; `None` detaches.
    #[doc(alias = "framebufferTextureLayer")]
    #[track_caller]
    pub fn framebuffer_texture_layer<'a>(
        &self,
        target: GLenum,
        attachment: GLenum,
        texture: impl Into<Option<&'a WebGlTexture>>,
        level: impl Int,
        layer: impl Int,
    ) {
        let texture = WebGlTexture::of(texture);
        record!(self; framebuffer_texture_layer: target, attachment, texture, level, layer);
        self.call("framebuffer_texture_layer", |state| {
            let binding = binding_of(state, target)?;
            check_attachment_point(state, attachment)?;
            state.device.check_bindable(texture)?;
            let image =
                texture.map(|it| layer_attachment(state, it, level.to_i64(), layer.to_i64()));
            attach(state, binding, attachment, image.transpose()?)
        });
    }

    /// Chooses which colour attachments of the bound framebuffer are drawn to. Entry `i` is
    /// `COLOR_ATTACHMENT0 + i` or `NONE`; the canvas takes one entry, `BACK` or `NONE`.
    #[doc(alias = "drawBuffers")]
    #[track_caller]
    pub fn draw_buffers(&self, buffers: &[GLenum]) {
        record!(self; draw_buffers: buffers);
        self.call("draw_buffers", |state| draw_buffers(state, buffers));
    }

    /// Chooses the colour attachment of the read framebuffer that reads, copies and blits take; for
    /// the canvas that is `BACK`. It may be `NONE`.
    #[doc(alias = "readBuffer")]
    #[track_caller]
    pub fn read_buffer(&self, src: GLenum) {
        record!(self; read_buffer: src);
        self.call("read_buffer", |state| read_buffer(state, src));
    }

    /// Says that the contents of some attachments are no longer needed. They are kept all the same.
    #[doc(alias = "invalidateFramebuffer")]
    #[track_caller]
    pub fn invalidate_framebuffer(&self, target: GLenum, attachments: &[GLenum]) {
        record!(self; invalidate_framebuffer: target, attachments);
        self.call("invalidate_framebuffer", |state| {
            check_invalidation(state, target, attachments)
        });
    }

    /// As [`Self::invalidate_framebuffer`], for a rectangle.
    #[doc(alias = "invalidateSubFramebuffer")]
    #[track_caller]
    pub fn invalidate_sub_framebuffer(
        &self,
        target: GLenum,
        attachments: &[GLenum],
        x: impl Int,
        y: impl Int,
        width: impl Int,
        height: impl Int,
    ) {
        record!(self; invalidate_sub_framebuffer: target, attachments, x, y, width, height);
        let rect = [x.to_i64(), y.to_i64(), width.to_i64(), height.to_i64()];
        self.call("invalidate_sub_framebuffer", |state| {
            check_invalidation(state, target, attachments).and(checked_rect(rect).map(drop))
        });
    }

    /// As `renderbuffer_storage`, with at least `samples` samples in each pixel.
    #[doc(alias = "renderbufferStorageMultisample")]
    #[track_caller]
    pub fn renderbuffer_storage_multisample(
        &self,
        target: GLenum,
        samples: impl Int,
        internalformat: GLenum,
        width: impl Int,
        height: impl Int,
    ) {
        record!(self; renderbuffer_storage_multisample: target, samples, internalformat, width,
            height);
        self.call("renderbuffer_storage_multisample", |state| {
            renderbuffer_storage(
                state,
                target,
                samples.to_i64(),
                internalformat,
                width.to_i64(),
                height.to_i64(),
            )
        });
    }

    /// The numbers of `SAMPLES` that a `RENDERBUFFER` of this format may have, the largest first.
    #[doc(alias = "getInternalformatParameter")]
    #[track_caller]
    pub fn get_internalformat_parameter(
        &self,
        target: GLenum,
        internalformat: GLenum,
        pname: GLenum,
    ) -> Parameter {
        self.call("get_internalformat_parameter", |state| {
            one_of!(target: RENDERBUFFER)?;
            one_of!(pname: SAMPLES)?;
            // These can be rendered to as well, though only in a texture.
            let sized = match internalformat {
                gl::RGB => gl::RGB8,
                gl::RGBA => gl::RGBA8,
                other => other,
            };
            let format = renderbuffer_storage_of(sized, state.device.extensions())?;
            let counts = sample_counts(&state.device, format).into_iter();
            Ok(Parameter::Ints(counts.map(u32::cast_signed).collect()))
        })
    }
}

fn layer_attachment(
    state: &State,
    texture: &Rc<Object<Texture>>,
    level: i64,
    layer: i64,
) -> Result<Attachment> {
    let target = texture
        .target()
        .filter(|it| it.has_layers())
        .ok_or(InvalidOperation::NoLayers)?;
    let ((level, _), (_, most)) = (
        texture_level(state, target, level)?,
        texture_level(state, target, 0)?,
    );
    let layer = in_range("layer", layer, 0, i64::from(most.depth) - 1)? as u32;
    Ok(Attachment::Texture {
        texture: Held::new(texture),
        face: target.gl_enum(),
        level,
        layer,
    })
}

pub(crate) fn draw_buffers(state: &mut State, buffers: &[GLenum]) -> Result {
    in_range(
        "the number of buffers",
        buffers.len().to_i64(),
        0,
        state.device.limits().max_draw_buffers.into(),
    )?;
    ensure!(
        state.targets.framebuffer(Binding::Draw).is_some() || buffers.len() == 1,
        InvalidOperation::DrawBufferCount(buffers.len())
    );
    let mut mask = 0;
    for (index, &value) in (0..).zip(buffers).filter(|&(_, &value)| value != gl::NONE) {
        ensure!(
            matches!(
                value,
                gl::BACK | gl::COLOR_ATTACHMENT0..=gl::COLOR_ATTACHMENT15_WEBGL
            ),
            bad_enum("a draw buffer", value, "NONE, BACK or a colour attachment")
        );
        let expected = if state.targets.framebuffer(Binding::Draw).is_some() {
            gl::COLOR_ATTACHMENT0 + index
        } else {
            gl::BACK
        };
        ensure!(
            value == expected,
            InvalidOperation::DrawBuffer {
                index,
                value: Named(value),
                expected: Named(expected)
            }
        );
        mask |= 1 << index;
    }
    match state.targets.framebuffer(Binding::Draw) {
        Some(framebuffer) => framebuffer.set_draw_buffers(mask),
        None => state.targets.canvas_mut().set_drawn_to(mask != 0),
    }
    Ok(())
}

fn check_color_attachment(state: &State, value: GLenum) -> Result {
    let expected = "a colour attachment below MAX_COLOR_ATTACHMENTS";
    ensure!(
        color_index(value).is_some_and(|it| it < state.device.limits().max_draw_buffers),
        InvalidOperation::AttachmentPoint {
            value: Named(value),
            expected
        }
    );
    Ok(())
}

fn read_buffer(state: &mut State, src: GLenum) -> Result {
    ensure!(
        matches!(src, gl::NONE | gl::BACK) || color_index(src).is_some(),
        bad_enum("src", src, "NONE, BACK or a colour attachment")
    );
    match state.targets.framebuffer(Binding::Read) {
        Some(framebuffer) => {
            if src != gl::NONE {
                check_color_attachment(state, src)?;
            }
            framebuffer.set_read_buffer(src);
        }
        None => {
            let (value, expected) = (
                Named(src),
                "BACK or NONE, which are all that the canvas has",
            );
            ensure!(
                color_index(src).is_none(),
                InvalidOperation::AttachmentPoint { value, expected }
            );
            state.targets.canvas_mut().set_read(src == gl::BACK);
        }
    }
    Ok(())
}

/// Contents may stay as they are, which is the one choice that can show nothing stale.
fn check_invalidation(state: &State, target: GLenum, attachments: &[GLenum]) -> Result {
    let is_canvas = state
        .targets
        .framebuffer(binding_of(state, target)?)
        .is_none();
    attachments
        .iter()
        .try_for_each(|&attachment| match color_index(attachment) {
            _ if is_canvas => one_of!(attachment: COLOR | DEPTH | STENCIL),
            Some(_) => check_color_attachment(state, attachment),
            None => check_attachment_point(state, attachment),
        })
}
