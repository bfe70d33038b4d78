//! Framebuffer objects and their attachments.

use std::rc::Rc;

use super::texture_storage::{face_target, texture_level};
use crate::{
    Int, Parameter, WebGlFramebuffer, WebGlRenderbuffer, WebGlRenderingContext, WebGlTexture,
    diagnostics::{InvalidOperation, InvalidValue, Result, bad_enum, ensure, one_of},
    formats::Encoding,
    gl::{self, GLenum},
    objects::Kind,
    objects::{Attachment, Framebuffer, Held, Object, Renderbuffer, Texture, same},
    registry::ExtensionId,
    state::State,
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
                if same(state.targets.framebuffer(), Some(deleted)) {
                    state.targets.bind_framebuffer(None);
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

    /// Makes draws and reads use a framebuffer, or with `None` the canvas.
    #[doc(alias = "bindFramebuffer")]
    #[track_caller]
    pub fn bind_framebuffer<'a>(
        &self,
        target: GLenum,
        framebuffer: impl Into<Option<&'a WebGlFramebuffer>>,
    ) {
        let framebuffer = WebGlFramebuffer::of(framebuffer);
        self.call("bind_framebuffer", |state| {
            state.device.check_bindable(framebuffer)?;
            one_of!(target: FRAMEBUFFER)?;
            state.targets.bind_framebuffer(framebuffer);
            Ok(())
        });
    }

    /// Attaches level 0 of a texture, or of one face, to the bound framebuffer; `None` detaches.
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
        self.call("framebuffer_texture_2d", |state| {
            check_attachment_point(state, target, attachment)?;
            let image = texture_attachment(state, textarget, texture, level.to_i64())?;
            attach(state, attachment, image)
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
        self.call("framebuffer_renderbuffer", |state| {
            check_attachment_point(state, target, attachment)?;
            one_of!(renderbuffertarget: RENDERBUFFER)?;
            state.device.check_bindable(renderbuffer)?;
            ensure!(
                renderbuffer.is_none_or(|object| object.was_bound()),
                InvalidOperation::NeverBound(Renderbuffer::NOUN)
            );
            attach(
                state,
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
            one_of!(target: FRAMEBUFFER)?;
            Ok(state
                .targets
                .describe(&state.device)
                .map_or_else(|reason| reason.status(), |_| gl::FRAMEBUFFER_COMPLETE))
        })
    }

    /// What is attached to the bound framebuffer at `attachment`.
    #[doc(alias = "getFramebufferAttachmentParameter")]
    #[track_caller]
    pub fn get_framebuffer_attachment_parameter(
        &self,
        target: GLenum,
        attachment: GLenum,
        pname: GLenum,
    ) -> Parameter {
        self.call("get_framebuffer_attachment_parameter", |state| {
            check_attachment_point(state, target, attachment)?;
            attachment_parameter(state, attachment, pname)
        })
    }
}

fn check_attachment_point(state: &State, target: GLenum, attachment: GLenum) -> Result {
    one_of!(target: FRAMEBUFFER)?;
    if (1..state.device.limits().max_draw_buffers)
        .contains(&attachment.wrapping_sub(gl::COLOR_ATTACHMENT0))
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
    state.device.check_bindable(texture)?;
    state.targets.bound_framebuffer()?;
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
        .ok_or(InvalidOperation::NeverBound(Texture::NOUN))?;
    texture.claim(target)?;
    Ok(Some(Attachment::Texture {
        texture: Held::new(texture),
        face,
        level,
    }))
}

fn attach(state: &State, point: GLenum, image: Option<Attachment>) -> Result {
    let framebuffer = state.targets.bound_framebuffer()?;
    match image {
        Some(image) => framebuffer.attach(point, image),
        None => framebuffer.detach(state.device.driver(), |attached_at, _| attached_at == point),
    }
    Ok(())
}

fn attachment_parameter(state: &State, point: GLenum, pname: GLenum) -> Result<Parameter> {
    let Some(attachment) = state.targets.bound_framebuffer()?.attachment(point) else {
        return match pname {
            gl::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE => Ok(gl::NONE.into()),
            _ => Err(bad_enum(
                "pname",
                pname,
                "FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE while nothing is attached",
            )),
        };
    };
    let encoding = attachment
        .storage(state.device.extensions())
        .map(|storage| storage.channels.encoding);
    Ok(match (pname, &*attachment) {
        (gl::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, Attachment::Renderbuffer(_)) => {
            gl::RENDERBUFFER.into()
        }
        (gl::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, Attachment::Texture { .. }) => gl::TEXTURE.into(),
        (gl::FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, Attachment::Renderbuffer(renderbuffer)) => {
            WebGlRenderbuffer(Some(Rc::clone(renderbuffer))).into()
        }
        (gl::FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, Attachment::Texture { texture, .. }) => {
            WebGlTexture(Some(Rc::clone(texture))).into()
        }
        (gl::FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL, &Attachment::Texture { level, .. }) => {
            level.into()
        }
        (gl::FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE, &Attachment::Texture { face, .. }) => {
            if face == gl::TEXTURE_2D {
                gl::NONE
            } else {
                face
            }
            .into()
        }
        (gl::FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING_EXT, _) => {
            state.device.require(ExtensionId::ExtSrgb, "pname", pname)?;
            if encoding == Some(Encoding::Srgb) {
                gl::SRGB_EXT
            } else {
                gl::LINEAR
            }
            .into()
        }
        (gl::FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE_EXT, _) => {
            if !state.device.has(ExtensionId::ExtColorBufferHalfFloat) {
                state
                    .device
                    .require(ExtensionId::WebglColorBufferFloat, "pname", pname)?;
            }
            ensure!(
                point != gl::DEPTH_STENCIL_ATTACHMENT,
                InvalidOperation::DepthStencilComponentType
            );
            match encoding {
                None => gl::NONE,
                Some(Encoding::Float) => gl::FLOAT,
                Some(_) => gl::UNSIGNED_NORMALIZED_EXT,
            }
            .into()
        }
        _ => {
            return Err(bad_enum(
                "pname",
                pname,
                "a FRAMEBUFFER_ATTACHMENT_* name that suits what is attached",
            ));
        }
    })
}
