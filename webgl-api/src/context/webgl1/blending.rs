//! Blending and the colour mask.

use crate::{
    Float, WebGlRenderingContext,
    diagnostics::{InvalidOperation, Result, bad_enum, ensure, one_of},
    driver::Blend,
    gl::{self, GLenum, Named},
    recording::record,
    registry::ExtensionId,
    state::State,
    state::clamp_unit,
};

impl WebGlRenderingContext {
    /// Sets the colour that the `CONSTANT_*` blend factors use.
    #[doc(alias = "blendColor")]
    #[track_caller]
    pub fn blend_color(
        &self,
        red: impl Float,
        green: impl Float,
        blue: impl Float,
        alpha: impl Float,
    ) {
        record!(self; blend_color: red.narrow(), green.narrow(), blue.narrow(), alpha.narrow());
        let color = [red.narrow(), green.narrow(), blue.narrow(), alpha.narrow()];
        self.call("blend_color", |state| {
            let unclamped = [
                ExtensionId::WebglColorBufferFloat,
                ExtensionId::ExtColorBufferHalfFloat,
            ];
            let unclamped = state.device.is_webgl2()
                || unclamped
                    .into_iter()
                    .any(|extension| state.device.has(extension));
            state.raster.set(
                |raster| &mut raster.blend.color,
                if unclamped {
                    color
                } else {
                    color.map(clamp_unit)
                },
            )
        });
    }

    /// Chooses how the weighted source and destination are combined.
    #[doc(alias = "blendEquation")]
    #[track_caller]
    pub fn blend_equation(&self, mode: GLenum) {
        record!(self; blend_equation: mode);
        self.call("blend_equation", |state| {
            blend_equations(state, None, [mode; 2])
        });
    }

    /// As [`Self::blend_equation`], for colour and alpha apart.
    #[doc(alias = "blendEquationSeparate")]
    #[track_caller]
    pub fn blend_equation_separate(&self, mode_rgb: GLenum, mode_alpha: GLenum) {
        record!(self; blend_equation_separate: mode_rgb, mode_alpha);
        self.call("blend_equation_separate", |state| {
            blend_equations(state, None, [mode_rgb, mode_alpha])
        });
    }

    /// Chooses the weights of the source and the destination.
    #[doc(alias = "blendFunc")]
    #[track_caller]
    pub fn blend_func(&self, sfactor: GLenum, dfactor: GLenum) {
        record!(self; blend_func: sfactor, dfactor);
        self.call("blend_func", |state| {
            blend_factors(state, None, [sfactor, dfactor, sfactor, dfactor])
        });
    }

    /// As [`Self::blend_func`], for colour and alpha apart.
    #[doc(alias = "blendFuncSeparate")]
    #[track_caller]
    pub fn blend_func_separate(
        &self,
        src_rgb: GLenum,
        dst_rgb: GLenum,
        src_alpha: GLenum,
        dst_alpha: GLenum,
    ) {
        record!(self; blend_func_separate: src_rgb, dst_rgb, src_alpha, dst_alpha);
        self.call("blend_func_separate", |state| {
            blend_factors(state, None, [src_rgb, dst_rgb, src_alpha, dst_alpha])
        });
    }

    /// Chooses the channels that draws and clears write.
    #[doc(alias = "colorMask")]
    #[track_caller]
    pub fn color_mask(&self, red: bool, green: bool, blue: bool, alpha: bool) {
        record!(self; color_mask: red, green, blue, alpha);
        self.call("color_mask", |state| {
            state
                .raster
                .edit_output(None, |it| it.mask = [red, green, blue, alpha])
        });
    }
}

/// Sets the equations of one draw buffer, or with `None` of all.
pub fn blend_equations(state: &mut State, only: Option<usize>, modes: [GLenum; 2]) -> Result {
    for mode in modes {
        match mode {
            gl::MIN_EXT | gl::MAX_EXT => {
                state
                    .device
                    .require(ExtensionId::ExtBlendMinmax, "mode", mode)?
            }
            _ => one_of!(mode: FUNC_ADD | FUNC_SUBTRACT | FUNC_REVERSE_SUBTRACT)?,
        }
    }
    state
        .raster
        .edit_output(only, |it| it.equations = modes.map(|it| it as u16))
}

/// Sets the factors of one draw buffer, or with `None` of all.
pub fn blend_factors(state: &mut State, only: Option<usize>, factors: [GLenum; 4]) -> Result {
    for (position, factor) in factors.into_iter().enumerate() {
        let is_source = position % 2 == 0;
        let argument = if is_source {
            "the source factor"
        } else {
            "the destination factor"
        };
        match factor {
            gl::ZERO | gl::ONE | gl::SRC_COLOR..=gl::ONE_MINUS_DST_COLOR => {}
            gl::CONSTANT_COLOR..=gl::ONE_MINUS_CONSTANT_ALPHA => {}
            gl::SRC_ALPHA_SATURATE if is_source || state.device.is_webgl2() => {}
            _ if factor == gl::SRC_ALPHA_SATURATE || Blend::is_dual_source(factor) => {
                state
                    .device
                    .require(ExtensionId::WebglBlendFuncExtended, argument, factor)?;
            }
            _ => {
                return Err(bad_enum(
                    argument,
                    factor,
                    "a blend factor, such as ONE or SRC_ALPHA",
                ));
            }
        }
    }
    let [source, destination, ..] = factors;
    let either = |pair: [GLenum; 2]| pair.contains(&source) || pair.contains(&destination);
    ensure!(
        !(either([gl::CONSTANT_COLOR, gl::ONE_MINUS_CONSTANT_COLOR])
            && either([gl::CONSTANT_ALPHA, gl::ONE_MINUS_CONSTANT_ALPHA])),
        InvalidOperation::ConstantBlend {
            source_factor: Named(source),
            destination_factor: Named(destination)
        }
    );
    state
        .raster
        .edit_output(only, |it| it.factors = factors.map(|it| it as u16))
}
