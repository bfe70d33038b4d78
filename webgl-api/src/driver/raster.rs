//! The fixed-function state, as one value.

use super::{Limits, Rect};
use crate::{GLenum, gl};

/// Which of the capabilities of `enable` and `disable` are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switches(u32);

impl Switches {
    /// Every capability, and after the first nine those of WebGL 2 and of extensions.
    pub const ALL: [GLenum; 20] = [
        gl::BLEND,
        gl::CULL_FACE,
        gl::DEPTH_TEST,
        gl::DITHER,
        gl::POLYGON_OFFSET_FILL,
        gl::SAMPLE_ALPHA_TO_COVERAGE,
        gl::SAMPLE_COVERAGE,
        gl::SCISSOR_TEST,
        gl::STENCIL_TEST,
        gl::RASTERIZER_DISCARD,
        gl::DEPTH_CLAMP_EXT,
        gl::POLYGON_OFFSET_LINE_WEBGL,
        gl::CLIP_DISTANCE0_WEBGL,
        gl::CLIP_DISTANCE1_WEBGL,
        gl::CLIP_DISTANCE2_WEBGL,
        gl::CLIP_DISTANCE3_WEBGL,
        gl::CLIP_DISTANCE4_WEBGL,
        gl::CLIP_DISTANCE5_WEBGL,
        gl::CLIP_DISTANCE6_WEBGL,
        gl::CLIP_DISTANCE7_WEBGL,
    ];

    #[inline]
    fn bit(capability: GLenum) -> u32 {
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

    /// Each capability that differs in `new`, and whether it is on there.
    #[inline]
    pub fn changes(self, new: Self) -> impl Iterator<Item = (GLenum, bool)> {
        let mut left = self.0 ^ new.0;
        std::iter::from_fn(move || {
            let index = left.trailing_zeros();
            left &= left.wrapping_sub(1);
            Some((*Self::ALL.get(index as usize)?, new.0 >> index & 1 != 0))
        })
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
    #[inline]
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

/// How fragments reach one draw buffer. Each constant of blending fits in 16 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ColorOutput {
    /// Whether `BLEND` is on.
    pub blends: bool,
    /// As in [`Blend`].
    pub equations: [u16; 2],
    /// As in [`Blend`].
    pub factors: [u16; 4],
    /// The channels that are written.
    pub mask: [bool; 4],
}

impl ColorOutput {
    /// Whether it blends with the fragment shader's secondary colour.
    #[inline]
    pub fn has_dual_source(&self) -> bool {
        self.factors
            .into_iter()
            .any(|it| Blend::is_dual_source(it.into()))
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
    /// While draw buffers differ, these stand in for `BLEND`, its equations and factors, and the
    /// colour mask, which are then those of the first.
    pub indexed: Option<[ColorOutput; Limits::DRAW_BUFFERS]>,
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
    /// How fragments reach a draw buffer.
    #[inline]
    pub fn output(&self, index: usize) -> ColorOutput {
        match &self.indexed {
            Some(outputs) => outputs[index],
            None => ColorOutput {
                blends: self.switches.get(gl::BLEND),
                equations: self.blend.equations.map(|it| it as u16),
                factors: self.blend.factors.map(|it| it as u16),
                mask: self.color_mask,
            },
        }
    }

    /// Changes how fragments reach each draw buffer, given its index.
    pub fn edit_outputs(&mut self, edit: impl Fn(usize, &mut ColorOutput)) {
        let outputs: [_; Limits::DRAW_BUFFERS] = std::array::from_fn(|index| {
            let mut output = self.output(index);
            edit(index, &mut output);
            output
        });
        self.set_first_output(outputs[0]);
        self.indexed = Some(outputs).filter(|all| all.iter().any(|&it| it != all[0]));
    }

    /// Sets the fields that every draw buffer goes by while they do not differ.
    #[inline]
    pub(crate) fn set_first_output(&mut self, first: ColorOutput) {
        self.switches = self.switches.with(gl::BLEND, first.blends);
        self.blend.equations = first.equations.map(GLenum::from);
        self.blend.factors = first.factors.map(GLenum::from);
        self.color_mask = first.mask;
    }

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
            indexed: None,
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
