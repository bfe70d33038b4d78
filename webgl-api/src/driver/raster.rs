//! The fixed-function state, as one value.

use super::Rect;
use crate::{GLenum, gl};

/// Which of the capabilities of `enable` and `disable` are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switches(u16);

impl Switches {
    /// Every capability, including those of extensions.
    pub const ALL: [GLenum; 11] = [
        gl::BLEND,
        gl::CULL_FACE,
        gl::DEPTH_TEST,
        gl::DITHER,
        gl::POLYGON_OFFSET_FILL,
        gl::SAMPLE_ALPHA_TO_COVERAGE,
        gl::SAMPLE_COVERAGE,
        gl::SCISSOR_TEST,
        gl::STENCIL_TEST,
        gl::DEPTH_CLAMP_EXT,
        gl::POLYGON_OFFSET_LINE_WEBGL,
    ];

    #[inline]
    fn bit(capability: GLenum) -> u16 {
        Self::ALL
            .iter()
            .position(|&each| each == capability)
            .map_or(0, |index| 1 << index)
    }

    /// Whether `capability` is on.
    #[inline]
    pub fn get(self, capability: GLenum) -> bool {
        self.0 & Self::bit(capability) != 0
    }

    /// These switches, with one of them changed.
    #[inline]
    pub fn with(self, capability: GLenum, on: bool) -> Self {
        let bit = Self::bit(capability);
        Self(if on { self.0 | bit } else { self.0 & !bit })
    }
}

/// How fragments are blended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blend {
    /// The constant colour.
    pub color: [f32; 4],
    /// For colour, and for alpha.
    pub equations: [GLenum; 2],
    /// Source colour, destination colour, source alpha and destination alpha.
    pub factors: [GLenum; 4],
}

impl Blend {
    /// Whether a factor reads the fragment shader's secondary colour.
    pub fn is_dual_source(factor: GLenum) -> bool {
        matches!(
            factor,
            gl::SRC1_COLOR_WEBGL
                | gl::SRC1_ALPHA_WEBGL
                | gl::ONE_MINUS_SRC1_COLOR_WEBGL
                | gl::ONE_MINUS_SRC1_ALPHA_WEBGL
        )
    }

    /// Whether any of the factors does.
    pub fn has_dual_source(&self) -> bool {
        self.factors.into_iter().any(Self::is_dual_source)
    }
}

/// The stencil test of front faces, or of back faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "GL's own names")]
pub struct StencilSide {
    pub func: GLenum,
    pub reference: i32,
    pub value_mask: u32,
    pub write_mask: u32,
    /// When the stencil test fails, when the depth test fails, and when both pass.
    pub operations: [GLenum; 3],
}

/// Everything between the vertex shader and the framebuffer that is not a shader.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "GL's own names")]
pub struct Raster {
    pub switches: Switches,
    pub blend: Blend,
    /// The origin and the depth mode.
    pub clip_control: [GLenum; 2],
    pub color_mask: [bool; 4],
    pub cull_face: GLenum,
    pub depth_func: GLenum,
    pub depth_mask: bool,
    pub depth_range: [f32; 2],
    pub front_face: GLenum,
    pub line_width: f32,
    pub polygon_mode: GLenum,
    /// The factor, the units and the clamp.
    pub polygon_offset: [f32; 3],
    /// The value, and whether to invert it.
    pub sample_coverage: (f32, bool),
    pub scissor: Rect,
    /// Front, then back.
    pub stencil: [StencilSide; 2],
    pub viewport: Rect,
}

impl Raster {
    /// GL's initial state, for a drawing buffer of this size.
    pub fn new(size: (u32, u32)) -> Self {
        Self {
            switches: Switches(0).with(gl::DITHER, true),
            blend: Blend {
                color: [0.0; 4],
                equations: [gl::FUNC_ADD; 2],
                factors: [gl::ONE, gl::ZERO, gl::ONE, gl::ZERO],
            },
            clip_control: [gl::LOWER_LEFT_EXT, gl::NEGATIVE_ONE_TO_ONE_EXT],
            color_mask: [true; 4],
            cull_face: gl::BACK,
            depth_func: gl::LESS,
            depth_mask: true,
            depth_range: [0.0, 1.0],
            front_face: gl::CCW,
            line_width: 1.0,
            polygon_mode: gl::FILL_WEBGL,
            polygon_offset: [0.0; 3],
            sample_coverage: (1.0, false),
            scissor: Rect::of_size(size),
            stencil: [StencilSide {
                func: gl::ALWAYS,
                reference: 0,
                value_mask: u32::MAX,
                write_mask: u32::MAX,
                operations: [gl::KEEP; 3],
            }; 2],
            viewport: Rect::of_size(size),
        }
    }
}
