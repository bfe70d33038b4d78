//! Renderbuffer objects.

use std::rc::Rc;

use crate::{
    Int, Parameter, WebGlRenderbuffer, WebGlRenderingContext,
    diagnostics::{
        InvalidOperation, Result, bad_enum, in_range, non_negative, nothing_bound, one_of,
    },
    formats::{Numbers, StorageFormat, renderbuffer_storage_of},
    gl::{self, GLenum, Named},
    objects::{Attachment, Object, Renderbuffer, RenderbufferImage, same},
    recording::record,
    state::{Device, State},
};

impl WebGlRenderingContext {
    /// Makes a renderbuffer with no storage.
    #[doc(alias = "createRenderbuffer")]
    #[track_caller]
    pub fn create_renderbuffer(&self) -> WebGlRenderbuffer {
        WebGlRenderbuffer(self.create("create_renderbuffer", Renderbuffer::default()))
    }

    /// Unbinds a renderbuffer and detaches it from the bound framebuffer. It is freed once no
    /// other framebuffer has it attached.
    #[doc(alias = "deleteRenderbuffer")]
    #[track_caller]
    pub fn delete_renderbuffer<'a>(&self, renderbuffer: impl Into<Option<&'a WebGlRenderbuffer>>) {
        self.delete("delete_renderbuffer", WebGlRenderbuffer::of(renderbuffer), |state, deleted| {
            if same(state.targets.renderbuffer(), Some(deleted)) {
                state.targets.bind_renderbuffer(None);
            }
            let is_deleted = |it: &Attachment| matches!(it, Attachment::Renderbuffer(held) if Rc::ptr_eq(held, deleted));
            state.targets.detach(&state.device, is_deleted);
        });
    }

    /// Whether this is a renderbuffer of this context that has been bound and not deleted.
    #[doc(alias = "isRenderbuffer")]
    pub fn is_renderbuffer<'a>(
        &self,
        renderbuffer: impl Into<Option<&'a WebGlRenderbuffer>>,
    ) -> bool {
        self.is(WebGlRenderbuffer::of(renderbuffer), |object| {
            object.was_bound() && !object.is_deleted()
        })
    }

    /// Binds a renderbuffer to `RENDERBUFFER`.
    #[doc(alias = "bindRenderbuffer")]
    #[track_caller]
    pub fn bind_renderbuffer<'a>(
        &self,
        target: GLenum,
        renderbuffer: impl Into<Option<&'a WebGlRenderbuffer>>,
    ) {
        let renderbuffer = WebGlRenderbuffer::of(renderbuffer);
        record!(self; bind_renderbuffer: target, renderbuffer);
        self.call("bind_renderbuffer", |state| {
            state.device.check_bindable(renderbuffer)?;
            one_of!(target: RENDERBUFFER)?;
            state.targets.bind_renderbuffer(renderbuffer);
            Ok(())
        });
    }

    /// Gives the bound renderbuffer new, cleared storage.
    #[doc(alias = "renderbufferStorage")]
    #[track_caller]
    pub fn renderbuffer_storage(
        &self,
        target: GLenum,
        internalformat: GLenum,
        width: impl Int,
        height: impl Int,
    ) {
        record!(self; renderbuffer_storage: target, internalformat, width, height);
        self.call("renderbuffer_storage", |state| {
            renderbuffer_storage(
                state,
                target,
                0,
                internalformat,
                width.to_i64(),
                height.to_i64(),
            )
        });
    }

    /// The bound renderbuffer's size, format or bits per channel.
    #[doc(alias = "getRenderbufferParameter")]
    #[track_caller]
    pub fn get_renderbuffer_parameter(&self, target: GLenum, pname: GLenum) -> Parameter {
        self.call("get_renderbuffer_parameter", |state| {
            let image = bound_renderbuffer(state, target)?.image();
            let (size, channels) = image
                .map(|it| (it.size, it.format.channels))
                .unwrap_or_default();
            let value: u32 = match pname {
                gl::RENDERBUFFER_WIDTH => size.0,
                gl::RENDERBUFFER_HEIGHT => size.1,
                gl::RENDERBUFFER_INTERNAL_FORMAT => {
                    image.map_or(gl::RGBA4, |it| it.internal_format)
                }
                gl::RENDERBUFFER_RED_SIZE..=gl::RENDERBUFFER_ALPHA_SIZE => {
                    channels.color[(pname - gl::RENDERBUFFER_RED_SIZE) as usize].into()
                }
                gl::RENDERBUFFER_DEPTH_SIZE => channels.depth.into(),
                gl::RENDERBUFFER_STENCIL_SIZE => channels.stencil.into(),
                gl::RENDERBUFFER_SAMPLES => {
                    state.device.require_webgl2("pname", pname)?;
                    image.map_or(0, |it| it.samples)
                }
                _ => return Err(bad_enum("pname", pname, "a RENDERBUFFER_* name")),
            };
            Ok(value.into())
        })
    }
}

pub(super) fn renderbuffer_size(device: &Device, width: i64, height: i64) -> Result<(u32, u32)> {
    let limit = device.limits().max_renderbuffer_size.into();
    Ok((
        in_range("width", width, 0, limit)? as u32,
        in_range("height", height, 0, limit)? as u32,
    ))
}

fn bound_renderbuffer(state: &State, target: GLenum) -> Result<&Rc<Object<Renderbuffer>>> {
    one_of!(target: RENDERBUFFER)?;
    state
        .targets
        .renderbuffer()
        .ok_or_else(|| nothing_bound(target, "bind_renderbuffer"))
}

/// The numbers of samples that a renderbuffer of this format may have, the largest first.
pub(in crate::context) fn sample_counts(
    device: &Device,
    format: &'static StorageFormat,
) -> Vec<u32> {
    match format.channels.encoding.numbers() {
        Numbers::Float => device.driver().sample_counts(format),
        Numbers::Int | Numbers::Uint => Vec::new(),
    }
}

pub(in crate::context) fn renderbuffer_storage(
    state: &State,
    target: GLenum,
    samples: i64,
    internal_format: GLenum,
    width: i64,
    height: i64,
) -> Result {
    let renderbuffer = bound_renderbuffer(state, target)?;
    let size = renderbuffer_size(&state.device, width, height)?;
    let mut samples = non_negative("samples", samples)?;
    let format = renderbuffer_storage_of(internal_format, state.device.extensions())?;
    if samples > 0 {
        let mut counts = sample_counts(&state.device, format);
        counts.retain(|_| internal_format != gl::DEPTH_STENCIL);
        let (format, most) = (Named(internal_format), counts.first().copied().unwrap_or(0));
        let enough = counts.into_iter().rfind(|&count| count >= samples);
        samples = enough.ok_or(InvalidOperation::TooManySamples {
            format,
            samples,
            most,
        })?;
    }
    let image = RenderbufferImage {
        internal_format,
        format,
        size,
        samples,
    };
    Ok(renderbuffer.define(state.device.driver(), image)?)
}
