//! `get_framebuffer_attachment_parameter`.

use std::rc::Rc;

use super::framebuffers::{binding_of, check_attachment_point};
use crate::{
    Parameter, WebGlRenderbuffer, WebGlRenderingContext, WebGlTexture,
    diagnostics::{InvalidOperation, Refusal, Result, bad_enum, ensure, one_of},
    driver::TextureTarget,
    formats::{Channels, Encoding},
    gl::{self, GLenum, Named},
    objects::{Attachment, Framebuffer},
    registry::ExtensionId,
    state::{Binding, State},
};

impl WebGlRenderingContext {
    /// What is attached to the bound framebuffer at `attachment`. In WebGL 2 the canvas answers too,
    /// about `BACK`, `DEPTH` and `STENCIL`.
    #[doc(alias = "getFramebufferAttachmentParameter")]
    #[track_caller]
    pub fn get_framebuffer_attachment_parameter(
        &self,
        target: GLenum,
        attachment: GLenum,
        pname: GLenum,
    ) -> Parameter {
        self.call("get_framebuffer_attachment_parameter", |state| {
            let binding = binding_of(state, target)?;
            if state.device.is_webgl2() && state.targets.framebuffer(binding).is_none() {
                return of_canvas(state, binding, attachment, pname);
            }
            check_attachment_point(state, attachment)?;
            of_framebuffer(
                state,
                state.targets.bound_framebuffer(binding)?,
                attachment,
                pname,
            )
        })
    }
}

fn unsuitable(pname: GLenum) -> Box<Refusal> {
    bad_enum(
        "pname",
        pname,
        "a FRAMEBUFFER_ATTACHMENT_* name that suits what is attached",
    )
}

fn object_of(attachment: &Attachment) -> Parameter {
    match attachment {
        Attachment::Renderbuffer(renderbuffer) => {
            WebGlRenderbuffer(Some(Rc::clone(renderbuffer))).into()
        }
        Attachment::Texture { texture, .. } => WebGlTexture(Some(Rc::clone(texture))).into(),
    }
}

fn of_nothing(state: &State, point: GLenum, pname: GLenum) -> Result<Parameter> {
    match pname {
        gl::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE => Ok(gl::NONE.into()),
        _ if !state.device.is_webgl2() => Err(bad_enum(
            "pname",
            pname,
            "FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE while nothing is attached",
        )),
        gl::FRAMEBUFFER_ATTACHMENT_OBJECT_NAME => Ok(Parameter::Null),
        _ => Err(InvalidOperation::NothingAttached(Named(point)).into()),
    }
}

fn of_canvas(
    state: &State,
    binding: Binding,
    attachment: GLenum,
    pname: GLenum,
) -> Result<Parameter> {
    one_of!(attachment: BACK | DEPTH | STENCIL)?;
    let all = state.targets.complete(&state.device, binding)?.channels;
    let (point, channels) = match attachment {
        gl::BACK => (
            gl::COLOR_ATTACHMENT0,
            Channels {
                depth: 0,
                stencil: 0,
                ..all
            },
        ),
        gl::DEPTH => (gl::DEPTH_ATTACHMENT, Channels::depth_stencil(all.depth, 0)),
        _ => (
            gl::STENCIL_ATTACHMENT,
            Channels::depth_stencil(0, all.stencil),
        ),
    };
    match pname {
        _ if state.targets.plane(binding, point).is_none() => of_nothing(state, attachment, pname),
        gl::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE => Ok(gl::FRAMEBUFFER_DEFAULT.into()),
        _ => of_channels(state, point, Some(channels), pname),
    }
}

fn of_framebuffer(
    state: &State,
    framebuffer: &Framebuffer,
    point: GLenum,
    pname: GLenum,
) -> Result<Parameter> {
    let mut stored_at = point;
    if state.device.is_webgl2() && point == gl::DEPTH_STENCIL_ATTACHMENT {
        let image = |point| framebuffer.attachment(point).map(|it| object_of(&it));
        ensure!(
            image(gl::DEPTH_ATTACHMENT) == image(gl::STENCIL_ATTACHMENT),
            InvalidOperation::DepthStencilDiffer
        );
        stored_at = gl::DEPTH_ATTACHMENT;
    }
    let Some(attachment) = framebuffer.attachment(stored_at) else {
        return of_nothing(state, point, pname);
    };
    Ok(match (pname, &*attachment) {
        (gl::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, Attachment::Renderbuffer(_)) => {
            gl::RENDERBUFFER.into()
        }
        (gl::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, Attachment::Texture { .. }) => gl::TEXTURE.into(),
        (gl::FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, _) => object_of(&attachment),
        (gl::FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL, &Attachment::Texture { level, .. }) => {
            level.into()
        }
        (gl::FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER, &Attachment::Texture { layer, .. }) => {
            state.device.require_webgl2("pname", pname)?;
            layer.into()
        }
        (gl::FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE, &Attachment::Texture { face, .. }) => {
            match TextureTarget::of_face(face) {
                TextureTarget::CubeMap => face.into(),
                _ => gl::NONE.into(),
            }
        }
        _ => {
            return of_channels(
                state,
                point,
                attachment.storage().map(|it| it.channels()),
                pname,
            );
        }
    })
}

/// `channels` is `None` for an image that has no storage.
fn of_channels(
    state: &State,
    point: GLenum,
    channels: Option<Channels>,
    pname: GLenum,
) -> Result<Parameter> {
    let (device, bits) = (&state.device, channels.unwrap_or_default());
    let value = match pname {
        gl::FRAMEBUFFER_ATTACHMENT_RED_SIZE..=gl::FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE => {
            device.require_webgl2("pname", pname)?;
            let [red, green, blue, alpha] = bits.color;
            let sizes = [red, green, blue, alpha, bits.depth, bits.stencil];
            sizes[(pname - gl::FRAMEBUFFER_ATTACHMENT_RED_SIZE) as usize].into()
        }
        gl::FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING => {
            if !device.is_webgl2() {
                device.require(ExtensionId::ExtSrgb, "pname", pname)?;
            }
            if bits.encoding == Encoding::Srgb {
                gl::SRGB
            } else {
                gl::LINEAR
            }
        }
        gl::FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE => {
            if !device.is_webgl2() && !device.has(ExtensionId::ExtColorBufferHalfFloat) {
                device.require(ExtensionId::WebglColorBufferFloat, "pname", pname)?;
            }
            ensure!(
                point != gl::DEPTH_STENCIL_ATTACHMENT,
                InvalidOperation::DepthStencilComponentType
            );
            match channels.map(|it| it.encoding) {
                None => gl::NONE,
                Some(_) if point == gl::STENCIL_ATTACHMENT && device.is_webgl2() => {
                    gl::UNSIGNED_INT
                }
                Some(Encoding::Linear | Encoding::Srgb) => gl::UNSIGNED_NORMALIZED,
                Some(Encoding::Signed) => gl::SIGNED_NORMALIZED,
                Some(Encoding::Float) => gl::FLOAT,
                Some(Encoding::Int) => gl::INT,
                Some(Encoding::Uint) => gl::UNSIGNED_INT,
            }
        }
        _ => return Err(unsuitable(pname)),
    };
    Ok(value.into())
}
