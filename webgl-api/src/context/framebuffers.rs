//! Framebuffer objects and their attachments.

use std::rc::Rc;

use super::{
    Dirty, State, WebGlRenderingContext,
    lifetimes::{check_same_target, nothing_bound},
    texture_storage::face_target,
};
use crate::{
    Int, Parameter, WebGlFramebuffer, WebGlRenderbuffer, WebGlTexture,
    diagnostics::{
        IncompleteFramebuffer, InvalidOperation, InvalidValue, Result, bad_enum, ensure, one_of,
    },
    driver::{Encoding, TextureTarget},
    extensions::ExtensionId,
    gl::{self, GLenum},
    objects::{
        Attachment, Framebuffer, Held, Kind, Object, RenderTarget, Renderbuffer, Texture, same,
    },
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
                if state
                    .framebuffer
                    .take_if(|bound| Rc::ptr_eq(bound, deleted))
                    .is_some()
                {
                    state.dirty |= Dirty::TARGET;
                }
            },
        );
    }

    /// Whether this is a framebuffer of this context that has been bound and not deleted.
    #[doc(alias = "isFramebuffer")]
    pub fn is_framebuffer<'a>(&self, framebuffer: impl Into<Option<&'a WebGlFramebuffer>>) -> bool {
        self.is(WebGlFramebuffer::of(framebuffer), |object| {
            object.has_been_bound.get() && !object.is_deleted()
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
            state.check_bindable(framebuffer)?;
            one_of!(target: FRAMEBUFFER)?;
            if !same(state.framebuffer.as_ref(), framebuffer) {
                state.framebuffer = framebuffer
                    .inspect(|object| object.has_been_bound.set(true))
                    .cloned();
                state.dirty |= Dirty::TARGET;
            }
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
            state.check_attachment_point(target, attachment)?;
            let image = state.texture_attachment(textarget, texture, level.to_i64())?;
            state.attach(attachment, image)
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
            state.check_attachment_point(target, attachment)?;
            one_of!(renderbuffertarget: RENDERBUFFER)?;
            state.check_bindable(renderbuffer)?;
            ensure!(
                renderbuffer.is_none_or(|object| object.has_been_bound.get()),
                InvalidOperation::NeverBound(Renderbuffer::NOUN)
            );
            state.attach(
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
                .render_target()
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
            state.check_attachment_point(target, attachment)?;
            state.attachment_parameter(attachment, pname)
        })
    }
}

impl State {
    /// Describes what is drawn to now, if it is complete.
    pub(super) fn render_target(&self) -> std::result::Result<RenderTarget, IncompleteFramebuffer> {
        match &self.framebuffer {
            Some(framebuffer) => {
                framebuffer.complete(&*self.driver, self.extensions, self.storage_epoch)
            }
            None => Ok(self.canvas_target()),
        }
    }

    fn bound_framebuffer(&self) -> Result<&Rc<Object<Framebuffer>>> {
        self.framebuffer
            .as_ref()
            .ok_or_else(|| nothing_bound(gl::FRAMEBUFFER, "bind_framebuffer"))
    }

    fn check_attachment_point(&self, target: GLenum, attachment: GLenum) -> Result {
        one_of!(target: FRAMEBUFFER)?;
        if (1..self.limits.max_draw_buffers)
            .contains(&attachment.wrapping_sub(gl::COLOR_ATTACHMENT0))
        {
            return self.require(ExtensionId::WebglDrawBuffers, "attachment", attachment);
        }
        one_of!(attachment: COLOR_ATTACHMENT0 | DEPTH_ATTACHMENT | STENCIL_ATTACHMENT | DEPTH_STENCIL_ATTACHMENT)
    }

    fn texture_attachment(
        &self,
        face: GLenum,
        texture: Option<&Rc<Object<Texture>>>,
        level: i64,
    ) -> Result<Option<Attachment>> {
        self.check_bindable(texture)?;
        self.bound_framebuffer()?;
        let target = face_target("textarget", face)?;
        let Some(texture) = texture else {
            return Ok(None);
        };
        let expected = "0 without the extension OES_fbo_render_mipmap";
        ensure!(
            level == 0 || self.extensions.contains(ExtensionId::OesFboRenderMipmap),
            InvalidValue::Choice {
                argument: "level",
                value: level,
                expected
            }
        );
        let (level, _) = self.texture_level(target, level)?;
        let first = texture
            .target
            .get()
            .ok_or(InvalidOperation::NeverBound(Texture::NOUN))?;
        check_same_target::<Texture>(Some(TextureTarget::gl_enum(first)), target.gl_enum())?;
        Ok(Some(Attachment::Texture {
            texture: Held::new(texture),
            face,
            level,
        }))
    }

    fn attach(&mut self, point: GLenum, image: Option<Attachment>) -> Result {
        let framebuffer = self.bound_framebuffer()?;
        let Some(image) = image else {
            self.detach(|attached_at, _| attached_at == point);
            return Ok(());
        };
        let new = image.image();
        let old = framebuffer.attachments.borrow_mut().insert(point, image);
        if old.is_none_or(|old| old.image() != new) {
            framebuffer.checked.set(None);
            self.dirty |= Dirty::TARGET;
        }
        Ok(())
    }

    /// Takes the attachments that match off the bound framebuffer, if there is one.
    pub(super) fn detach(&mut self, matches: impl Fn(GLenum, &Attachment) -> bool) {
        if let Some(framebuffer) = &self.framebuffer {
            framebuffer.detach(&*self.driver, matches);
            self.dirty |= Dirty::TARGET;
        }
    }

    fn attachment_parameter(&self, point: GLenum, pname: GLenum) -> Result<Parameter> {
        let attachments = self.bound_framebuffer()?.attachments.borrow();
        let Some(attachment) = attachments.get(&point) else {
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
            .storage(self.extensions)
            .map(|storage| storage.channels.encoding);
        Ok(match (pname, attachment) {
            (gl::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, Attachment::Renderbuffer(_)) => {
                gl::RENDERBUFFER.into()
            }
            (gl::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, Attachment::Texture { .. }) => {
                gl::TEXTURE.into()
            }
            (gl::FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, Attachment::Renderbuffer(renderbuffer)) => {
                WebGlRenderbuffer(Some(Rc::clone(renderbuffer))).into()
            }
            (gl::FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, Attachment::Texture { texture, .. }) => {
                WebGlTexture(Some(Rc::clone(texture))).into()
            }
            (gl::FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL, &Attachment::Texture { level, .. }) => {
                level.into()
            }
            (
                gl::FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE,
                &Attachment::Texture { face, .. },
            ) => if face == gl::TEXTURE_2D {
                gl::NONE
            } else {
                face
            }
            .into(),
            (gl::FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING_EXT, _) => {
                self.require(ExtensionId::ExtSrgb, "pname", pname)?;
                if encoding == Some(Encoding::Srgb) {
                    gl::SRGB_EXT
                } else {
                    gl::LINEAR
                }
                .into()
            }
            (gl::FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE_EXT, _) => {
                if !self
                    .extensions
                    .contains(ExtensionId::ExtColorBufferHalfFloat)
                {
                    self.require(ExtensionId::WebglColorBufferFloat, "pname", pname)?;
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
}
