//! Framebuffer objects and their attachments.

use std::rc::Rc;

use super::texture_storage::{face_target, texture_level};
use crate::{
    Int, WebGlFramebuffer, WebGlRenderbuffer, WebGlRenderingContext, WebGlTexture,
    diagnostics::{InvalidOperation, InvalidValue, Result, ensure, one_of},
    gl::{self, GLenum},
    objects::{
        Attachment, Framebuffer, Held, Kind, Object, Renderbuffer, Texture, color_index, same,
    },
    recording::record,
    registry::ExtensionId,
    state::{Binding, State},
};

impl WebGlRenderingContext {
    /// Makes a framebuffer with nothing attached.
    #[doc(alias = "createFramebuffer")]
    #[track_caller]
    pub fn create_framebuffer(&self) -> WebGlFramebuffer {
        WebGlFramebuffer(self.create("create_framebuffer", Framebuffer::default()))
    }

    /// Frees a framebuffer. If it was bound, drawing goes to the canvas again.
    #[doc(alias = "deleteFramebuffer")]
    #[track_caller]
    pub fn delete_framebuffer<'a>(&self, framebuffer: impl Into<Option<&'a WebGlFramebuffer>>) {
        self.delete(
            "delete_framebuffer",
            WebGlFramebuffer::of(framebuffer),
            |state, deleted| {
                for binding in [Binding::Draw, Binding::Read] {
                    if same(state.targets.framebuffer(binding), Some(deleted)) {
                        state.targets.bind_framebuffer(binding, None);
                    }
                }
            },
        );
    }

    /// Whether this is a framebuffer of this context that has been bound and not deleted.
    #[doc(alias = "isFramebuffer")]
    pub fn is_framebuffer<'a>(&self, framebuffer: impl Into<Option<&'a WebGlFramebuffer>>) -> bool {
        self.is(WebGlFramebuffer::of(framebuffer), |object| {
            object.was_bound() && !object.is_deleted()
        })
    }

    /// Makes draws and reads use a framebuffer, or with `None` the canvas. In WebGL 2,
    /// `DRAW_FRAMEBUFFER` and `READ_FRAMEBUFFER` choose for one of the two.
    #[doc(alias = "bindFramebuffer")]
    #[track_caller]
    pub fn bind_framebuffer<'a>(
        &self,
        target: GLenum,
        framebuffer: impl Into<Option<&'a WebGlFramebuffer>>,
    ) {
        let framebuffer = WebGlFramebuffer::of(framebuffer);
        record!(self; bind_framebuffer: target, framebuffer);
        self.call("bind_framebuffer", |state| {
            state.device.check_bindable(framebuffer)?;
            state
                .targets
                .bind_framebuffer(binding_of(state, target)?, framebuffer);
            if target == gl::FRAMEBUFFER {
                state.targets.bind_framebuffer(Binding::Read, framebuffer);
            }
            Ok(())
        });
    }

    /// Attaches a level of a texture, or of one face, to the bound framebuffer; `None` detaches.
    /// WebGL 1 takes only level 0.
    #[doc(alias = "framebufferTexture2D")]
    #[track_caller]
    pub fn framebuffer_texture_2d<'a>(
        &self,
        target: GLenum,
        attachment: GLenum,
        textarget: GLenum,
        texture: impl Into<Option<&'a WebGlTexture>>,
        level: impl Int,
    ) {
        let texture = WebGlTexture::of(texture);
        record!(self; framebuffer_texture_2d: target, attachment, textarget, texture, level);
        self.call("framebuffer_texture_2d", |state| {
            let binding = binding_of(state, target)?;
            check_attachment_point(state, attachment)?;
            state.device.check_bindable(texture)?;
            state.targets.bound_framebuffer(binding)?;
            let image = texture_attachment(state, textarget, texture, level.to_i64())?;
            attach(state, binding, attachment, image)
        });
    }

    /// Attaches a renderbuffer to the bound framebuffer; `None` detaches.
    #[doc(alias = "framebufferRenderbuffer")]
    #[track_caller]
    pub fn framebuffer_renderbuffer<'a>(
        &self,
        target: GLenum,
        attachment: GLenum,
        renderbuffertarget: GLenum,
        renderbuffer: impl Into<Option<&'a WebGlRenderbuffer>>,
    ) {
        let renderbuffer = WebGlRenderbuffer::of(renderbuffer);
        record!(self; framebuffer_renderbuffer: target, attachment, renderbuffertarget,
            renderbuffer);
        self.call("framebuffer_renderbuffer", |state| {
            let binding = binding_of(state, target)?;
            check_attachment_point(state, attachment)?;
            one_of!(renderbuffertarget: RENDERBUFFER)?;
            state.device.check_bindable(renderbuffer)?;
            if let Some(unbound) = renderbuffer.filter(|it| !it.was_bound()) {
                return Err(unbound.blame(InvalidOperation::NeverBound(Renderbuffer::NOUN)));
            }
            attach(
                state,
                binding,
                attachment,
                renderbuffer.map(Held::new).map(Attachment::Renderbuffer),
            )
        });
    }

    /// `FRAMEBUFFER_COMPLETE`, or the kind of rule that the bound framebuffer breaks. Drawing to an
    /// incomplete one logs the details.
    #[doc(alias = "checkFramebufferStatus")]
    #[track_caller]
    pub fn check_framebuffer_status(&self, target: GLenum) -> GLenum {
        if self.is_context_lost() {
            return gl::FRAMEBUFFER_UNSUPPORTED;
        }
        self.call("check_framebuffer_status", |state| {
            Ok(state
                .targets
                .describe(&state.device, binding_of(state, target)?)
                .map_or_else(|reason| reason.status(), |_| gl::FRAMEBUFFER_COMPLETE))
        })
    }
}

/// The binding that `target` names. `FRAMEBUFFER` stands for the one that is drawn to.
pub(in crate::context) fn binding_of(state: &State, target: GLenum) -> Result<Binding> {
    match target {
        gl::DRAW_FRAMEBUFFER | gl::READ_FRAMEBUFFER => {
            state.device.require_webgl2("target", target)?
        }
        _ => one_of!(target: FRAMEBUFFER)?,
    }
    Ok(if target == gl::READ_FRAMEBUFFER {
        Binding::Read
    } else {
        Binding::Draw
    })
}

pub(in crate::context) fn check_attachment_point(state: &State, attachment: GLenum) -> Result {
    if color_index(attachment)
        .is_some_and(|it| (1..state.device.limits().max_draw_buffers).contains(&it))
    {
        return state
            .device
            .require(ExtensionId::WebglDrawBuffers, "attachment", attachment);
    }
    one_of!(attachment: COLOR_ATTACHMENT0 | DEPTH_ATTACHMENT | STENCIL_ATTACHMENT | DEPTH_STENCIL_ATTACHMENT)
}

fn texture_attachment(
    state: &State,
    face: GLenum,
    texture: Option<&Rc<Object<Texture>>>,
    level: i64,
) -> Result<Option<Attachment>> {
    // GL ES 3 ignores the other arguments of a call that detaches.
    if texture.is_none() && state.device.is_webgl2() {
        return Ok(None);
    }
    let target = face_target("textarget", face)?;
    let Some(texture) = texture else {
        return Ok(None);
    };
    let expected = "0 without the extension OES_fbo_render_mipmap";
    ensure!(
        level == 0 || state.device.has(ExtensionId::OesFboRenderMipmap),
        InvalidValue::Choice {
            argument: "level",
            value: level,
            expected
        }
    );
    let (level, _) = texture_level(state, target, level)?;
    texture
        .target()
        .ok_or_else(|| texture.blame(InvalidOperation::NeverBound(Texture::NOUN)))?;
    texture.answer_for(texture.claim(target))?;
    Ok(Some(Attachment::Texture {
        texture: Held::new(texture),
        face,
        level,
        layer: 0,
    }))
}

/// In WebGL 2, `DEPTH_STENCIL_ATTACHMENT` stands for two points.
pub(in crate::context) fn attach(
    state: &State,
    binding: Binding,
    point: GLenum,
    image: Option<Attachment>,
) -> Result {
    let framebuffer = state.targets.bound_framebuffer(binding)?;
    let points: &[_] = match point {
        gl::DEPTH_STENCIL_ATTACHMENT if state.device.is_webgl2() => {
            &[gl::DEPTH_ATTACHMENT, gl::STENCIL_ATTACHMENT]
        }
        _ => &[point],
    };
    match image {
        Some(image) => points
            .iter()
            .for_each(|&point| framebuffer.attach(point, image.clone())),
        None => framebuffer.detach(state.device.driver(), |attached_at, _| {
            points.contains(&attached_at)
        }),
    }
    Ok(())
}
