//! Renderbuffer objects.

use std::rc::Rc;

use super::{State, WebGlRenderingContext, lifetimes::nothing_bound};
use crate::{
    Int, Parameter, WebGlRenderbuffer,
    arguments::in_range,
    diagnostics::{Result, bad_enum, one_of},
    gl::{self, GLenum},
    objects::{Attachment, Object, Renderbuffer},
    pixels::RenderbufferFormat,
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
            state.renderbuffer.take_if(|bound| Rc::ptr_eq(bound, deleted));
            state.detach(|_, attachment| matches!(attachment, Attachment::Renderbuffer(held) if Rc::ptr_eq(held, deleted)));
        });
    }

    /// Whether this is a renderbuffer of this context that has been bound and not deleted.
    #[doc(alias = "isRenderbuffer")]
    pub fn is_renderbuffer<'a>(
        &self,
        renderbuffer: impl Into<Option<&'a WebGlRenderbuffer>>,
    ) -> bool {
        self.is(WebGlRenderbuffer::of(renderbuffer), |object| {
            object.has_been_bound.get() && !object.is_deleted()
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
        self.call("bind_renderbuffer", |state| {
            state.check_bindable(renderbuffer)?;
            one_of!(target: RENDERBUFFER)?;
            state.renderbuffer = renderbuffer
                .inspect(|object| object.has_been_bound.set(true))
                .cloned();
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
        self.call("renderbuffer_storage", |state| {
            state.renderbuffer_storage(target, internalformat, width.to_i64(), height.to_i64())
        });
    }

    /// The bound renderbuffer's size, format or bits per channel.
    #[doc(alias = "getRenderbufferParameter")]
    #[track_caller]
    pub fn get_renderbuffer_parameter(&self, target: GLenum, pname: GLenum) -> Parameter {
        self.call("get_renderbuffer_parameter", |state| {
            let renderbuffer = state.bound_renderbuffer(target)?;
            let format = renderbuffer.format.get();
            let channels = format.map(|format| format.channels).unwrap_or_default();
            let value: u32 = match pname {
                gl::RENDERBUFFER_WIDTH => renderbuffer.size.get().0,
                gl::RENDERBUFFER_HEIGHT => renderbuffer.size.get().1,
                gl::RENDERBUFFER_INTERNAL_FORMAT => {
                    format.map_or(gl::RGBA4, |format| format.format)
                }
                gl::RENDERBUFFER_RED_SIZE..=gl::RENDERBUFFER_ALPHA_SIZE => {
                    channels.color[(pname - gl::RENDERBUFFER_RED_SIZE) as usize].into()
                }
                gl::RENDERBUFFER_DEPTH_SIZE => channels.depth.into(),
                gl::RENDERBUFFER_STENCIL_SIZE => channels.stencil.into(),
                _ => return Err(bad_enum("pname", pname, "a RENDERBUFFER_* name")),
            };
            Ok(value.into())
        })
    }
}

impl State {
    fn bound_renderbuffer(&self, target: GLenum) -> Result<Rc<Object<Renderbuffer>>> {
        one_of!(target: RENDERBUFFER)?;
        self.renderbuffer
            .clone()
            .ok_or_else(|| nothing_bound(target, "bind_renderbuffer"))
    }

    fn renderbuffer_storage(
        &mut self,
        target: GLenum,
        format: GLenum,
        width: i64,
        height: i64,
    ) -> Result {
        let renderbuffer = self.bound_renderbuffer(target)?;
        let limit = self.limits.max_renderbuffer_size.into();
        let size = (
            in_range("width", width, 0, limit)? as u32,
            in_range("height", height, 0, limit)? as u32,
        );
        let format = RenderbufferFormat::find(format, self.extensions)?;
        let outcome = self
            .driver
            .renderbuffer_storage(renderbuffer.name(), format.format, size);
        renderbuffer.format.set(Some(format));
        renderbuffer
            .size
            .set(if outcome.is_ok() { size } else { (0, 0) });
        renderbuffer.initialized.set(false);
        self.note_redefined(renderbuffer.is_held());
        Ok(outcome?)
    }
}
