//! Capabilities, the viewport and scissor box, and how primitives become fragments.

use crate::{
    Coordinate, Float, WebGlRenderingContext,
    diagnostics::{InvalidValue, Result, bad_enum, ensure, int, non_negative, one_of},
    driver::{Rect, Switches},
    gl::{self, GLenum},
    recording::record,
    registry::ExtensionId,
    state::{State, ViewportFit, clamp_unit},
};

impl WebGlRenderingContext {
    /// Turns on a capability, such as `DEPTH_TEST` or `BLEND`.
    #[track_caller]
    pub fn enable(&self, cap: GLenum) {
        record!(self; enable: cap);
        self.call("enable", |state| switch(state, cap, true));
    }

    /// Turns off a capability.
    #[track_caller]
    pub fn disable(&self, cap: GLenum) {
        record!(self; disable: cap);
        self.call("disable", |state| switch(state, cap, false));
    }

    /// Whether a capability is on.
    #[doc(alias = "isEnabled")]
    #[track_caller]
    pub fn is_enabled(&self, cap: GLenum) -> bool {
        self.call("is_enabled", |state| is_enabled(state, cap))
    }

    /// Sets the rectangle that clip space maps to. Resizing the canvas does not change it.
    #[track_caller]
    pub fn viewport(
        &self,
        x: impl Coordinate,
        y: impl Coordinate,
        width: impl Coordinate,
        height: impl Coordinate,
    ) {
        record!(self; viewport: x.whole(), y.whole(), width.whole(), height.whole());
        let rect = [x.whole(), y.whole(), width.whole(), height.whole()];
        self.call("viewport", |state| viewport(state, rect));
    }

    /// Sets the rectangle outside which nothing is drawn while `SCISSOR_TEST` is on.
    #[track_caller]
    pub fn scissor(
        &self,
        x: impl Coordinate,
        y: impl Coordinate,
        width: impl Coordinate,
        height: impl Coordinate,
    ) {
        record!(self; scissor: x.whole(), y.whole(), width.whole(), height.whole());
        let rect = [x.whole(), y.whole(), width.whole(), height.whole()];
        self.call("scissor", |state| {
            state
                .raster
                .set(|raster| &mut raster.scissor, checked_rect(rect)?)
        });
    }

    /// Chooses the faces that `CULL_FACE` removes.
    #[doc(alias = "cullFace")]
    #[track_caller]
    pub fn cull_face(&self, mode: GLenum) {
        record!(self; cull_face: mode);
        self.call("cull_face", |state| {
            one_of!(mode: FRONT | BACK | FRONT_AND_BACK)?;
            state.raster.set(|raster| &mut raster.cull_face, mode)
        });
    }

    /// Chooses the winding of front faces: `CCW` or `CW`.
    #[doc(alias = "frontFace")]
    #[track_caller]
    pub fn front_face(&self, mode: GLenum) {
        record!(self; front_face: mode);
        self.call("front_face", |state| {
            one_of!(mode: CW | CCW)?;
            state.raster.set(|raster| &mut raster.front_face, mode)
        });
    }

    /// Sets the width of lines, within `ALIASED_LINE_WIDTH_RANGE`.
    #[doc(alias = "lineWidth")]
    #[track_caller]
    pub fn line_width(&self, width: impl Float) {
        record!(self; line_width: width.narrow());
        let value = width.narrow();
        self.call("line_width", |state| {
            ensure!(
                value > 0.0,
                InvalidValue::Float {
                    argument: "width",
                    value,
                    expected: "above 0"
                }
            );
            state.raster.set(|raster| &mut raster.line_width, value)
        });
    }

    /// Sets what `POLYGON_OFFSET_FILL` adds to depth.
    #[doc(alias = "polygonOffset")]
    #[track_caller]
    pub fn polygon_offset(&self, factor: impl Float, units: impl Float) {
        record!(self; polygon_offset: factor.narrow(), units.narrow());
        let offset = [factor.narrow(), units.narrow(), 0.0];
        self.call("polygon_offset", |state| {
            state
                .raster
                .set(|raster| &mut raster.polygon_offset, offset)
        });
    }

    /// Sets the share of samples that `SAMPLE_COVERAGE` keeps.
    #[doc(alias = "sampleCoverage")]
    #[track_caller]
    pub fn sample_coverage(&self, value: impl Float, invert: bool) {
        record!(self; sample_coverage: value.narrow(), invert);
        let coverage = (clamp_unit(value.narrow()), invert);
        self.call("sample_coverage", |state| {
            state
                .raster
                .set(|raster| &mut raster.sample_coverage, coverage)
        });
    }

    /// Says whether speed or quality matters more for `GENERATE_MIPMAP_HINT`.
    #[track_caller]
    pub fn hint(&self, target: GLenum, mode: GLenum) {
        record!(self; hint: target, mode);
        self.call("hint", |state| state.hints.set(&state.device, target, mode));
    }
}

pub(super) fn is_enabled(state: &State, cap: GLenum) -> Result<bool> {
    match cap {
        gl::DEPTH_CLAMP_EXT => state
            .device
            .require(ExtensionId::ExtDepthClamp, "cap", cap)?,
        gl::POLYGON_OFFSET_LINE_WEBGL => {
            state
                .device
                .require(ExtensionId::WebglPolygonMode, "cap", cap)?
        }
        gl::RASTERIZER_DISCARD => state.device.require_webgl2("cap", cap)?,
        gl::CLIP_DISTANCE0_WEBGL..=gl::CLIP_DISTANCE7_WEBGL => {
            state
                .device
                .require(ExtensionId::WebglClipCullDistance, "cap", cap)?
        }
        _ if Switches::ALL.contains(&cap) => {}
        gl::TEXTURE_2D => {
            return Err(bad_enum(
                "cap",
                cap,
                "a capability; textures need no enabling in WebGL",
            ));
        }
        _ => {
            return Err(bad_enum(
                "cap",
                cap,
                "a capability, such as BLEND, CULL_FACE or DEPTH_TEST",
            ));
        }
    }
    Ok(state.raster.settings().switches.get(cap))
}

fn switch(state: &mut State, cap: GLenum, on: bool) -> Result {
    is_enabled(state, cap)?;
    if cap == gl::BLEND {
        return state.raster.edit_output(None, |it| it.blends = on);
    }
    state.raster.set(
        |raster| &mut raster.switches,
        state.raster.settings().switches.with(cap, on),
    )
}

fn viewport(state: &mut State, rect: [i64; 4]) -> Result {
    let (rect, [max_width, max_height]) =
        (checked_rect(rect)?, state.device.limits().max_viewport_dims);
    let rect = Rect {
        width: rect.width.min(max_width),
        height: rect.height.min(max_height),
        ..rect
    };
    state.viewport_fit = ViewportFit::new(rect, &state.targets);
    state.raster.set(|raster| &mut raster.viewport, rect)
}

pub(in crate::context) fn checked_rect([x, y, width, height]: [i64; 4]) -> Result<Rect> {
    Ok(Rect {
        x: int("x", x)?,
        y: int("y", y)?,
        width: non_negative("width", width)?,
        height: non_negative("height", height)?,
    })
}
