//! `OES_draw_buffers_indexed`

use super::types::OesDrawBuffersIndexed;
use crate::{
    Int,
    context::blending::{blend_equations, blend_factors},
    diagnostics::{Result, one_of},
    gl::GLenum,
    recording::record,
    state::State,
};

impl OesDrawBuffersIndexed {
    /// Turns on `BLEND` for one draw buffer.
    #[doc(alias = "enableiOES")]
    #[track_caller]
    pub fn enablei_oes(&self, target: GLenum, index: impl Int) {
        record!(self.0.gl; enablei_oes: target, index);
        self.0.call("enablei_oes", |state| {
            switch(state, target, index.to_i64(), true)
        });
    }

    /// Turns off `BLEND` for one draw buffer.
    #[doc(alias = "disableiOES")]
    #[track_caller]
    pub fn disablei_oes(&self, target: GLenum, index: impl Int) {
        record!(self.0.gl; disablei_oes: target, index);
        self.0.call("disablei_oes", |state| {
            switch(state, target, index.to_i64(), false)
        });
    }

    /// As `blend_equation`, for one draw buffer.
    #[doc(alias = "blendEquationiOES")]
    #[track_caller]
    pub fn blend_equationi_oes(&self, buf: impl Int, mode: GLenum) {
        record!(self.0.gl; blend_equationi_oes: buf, mode);
        self.0.call("blend_equationi_oes", |state| {
            blend_equations(state, only(state, buf.to_i64())?, [mode; 2])
        });
    }

    /// As `blend_equation_separate`, for one draw buffer.
    #[doc(alias = "blendEquationSeparateiOES")]
    #[track_caller]
    pub fn blend_equation_separatei_oes(
        &self,
        buf: impl Int,
        mode_rgb: GLenum,
        mode_alpha: GLenum,
    ) {
        record!(self.0.gl; blend_equation_separatei_oes: buf, mode_rgb, mode_alpha);
        self.0.call("blend_equation_separatei_oes", |state| {
            blend_equations(state, only(state, buf.to_i64())?, [mode_rgb, mode_alpha])
        });
    }

    /// As `blend_func`, for one draw buffer.
    #[doc(alias = "blendFunciOES")]
    #[track_caller]
    pub fn blend_funci_oes(&self, buf: impl Int, src: GLenum, dst: GLenum) {
        record!(self.0.gl; blend_funci_oes: buf, src, dst);
        self.0.call("blend_funci_oes", |state| {
            blend_factors(state, only(state, buf.to_i64())?, [src, dst, src, dst])
        });
    }

    /// As `blend_func_separate`, for one draw buffer.
    #[doc(alias = "blendFuncSeparateiOES")]
    #[track_caller]
    pub fn blend_func_separatei_oes(
        &self,
        buf: impl Int,
        src_rgb: GLenum,
        dst_rgb: GLenum,
        src_alpha: GLenum,
        dst_alpha: GLenum,
    ) {
        record!(self.0.gl; blend_func_separatei_oes: buf, src_rgb, dst_rgb, src_alpha, dst_alpha);
        self.0.call("blend_func_separatei_oes", |state| {
            blend_factors(
                state,
                only(state, buf.to_i64())?,
                [src_rgb, dst_rgb, src_alpha, dst_alpha],
            )
        });
    }

    /// As `color_mask`, for one draw buffer.
    #[doc(alias = "colorMaskiOES")]
    #[track_caller]
    pub fn color_maski_oes(&self, buf: impl Int, red: bool, green: bool, blue: bool, alpha: bool) {
        record!(self.0.gl; color_maski_oes: buf, red, green, blue, alpha);
        self.0.call("color_maski_oes", |state| {
            state.raster.edit_output(only(state, buf.to_i64())?, |it| {
                it.mask = [red, green, blue, alpha]
            })
        });
    }
}

fn only(state: &State, index: i64) -> Result<Option<usize>> {
    state.device.draw_buffer_index(index).map(Some)
}

fn switch(state: &mut State, target: GLenum, index: i64, on: bool) -> Result {
    one_of!(target: BLEND)?;
    state
        .raster
        .edit_output(only(state, index)?, |it| it.blends = on)
}
