//! Built-in variables and constants.

use super::Availability;
use crate::glsl::Environment;
use crate::glsl::environment::Extension;

pub const DEPTH_RANGE_TYPE: &str = "gl_DepthRangeParameters";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltinVariable {
    Position,
    PointSize,
    DrawId,
    FragCoord,
    FrontFacing,
    PointCoord,
    FragColor,
    FragData,
    SecondaryFragColor,
    SecondaryFragData,
    FragDepth,
    DepthRange,
}

impl BuiltinVariable {
    pub fn from_name(name: &str) -> Option<(Self, Availability)> {
        let (vertex, fragment) = (Availability::VERTEX, Availability::FRAGMENT);
        let dual_source = fragment.with(Extension::BlendFuncExtended);
        Some(match name {
            "gl_Position" => (Self::Position, vertex),
            "gl_PointSize" => (Self::PointSize, vertex),
            "gl_DrawID" => (Self::DrawId, vertex.with(Extension::MultiDraw)),
            "gl_FragCoord" => (Self::FragCoord, fragment),
            "gl_FrontFacing" => (Self::FrontFacing, fragment),
            "gl_PointCoord" => (Self::PointCoord, fragment),
            "gl_FragColor" => (Self::FragColor, fragment),
            "gl_FragData" => (Self::FragData, fragment),
            "gl_SecondaryFragColorEXT" => (Self::SecondaryFragColor, dual_source),
            "gl_SecondaryFragDataEXT" => (Self::SecondaryFragData, dual_source),
            "gl_FragDepthEXT" => (Self::FragDepth, fragment.with(Extension::FragDepth)),
            "gl_DepthRange" => (Self::DepthRange, Availability::EVERYWHERE),
            _ => return None,
        })
    }

    pub fn is_output(self) -> bool {
        !matches!(
            self,
            Self::DrawId
                | Self::FragCoord
                | Self::FrontFacing
                | Self::PointCoord
                | Self::DepthRange
        )
    }

    pub fn can_be_invariant(self) -> bool {
        self.is_output() || matches!(self, Self::FragCoord | Self::PointCoord)
    }
}

pub fn builtin_constant(name: &str, environment: &Environment) -> Option<(u32, Availability)> {
    let value = match name {
        "gl_MaxVertexAttribs" => environment.max_vertex_attribs,
        "gl_MaxVertexUniformVectors" => environment.max_vertex_uniform_vectors,
        "gl_MaxVaryingVectors" => environment.max_varying_vectors,
        "gl_MaxVertexTextureImageUnits" => environment.max_vertex_texture_image_units,
        "gl_MaxCombinedTextureImageUnits" => environment.max_combined_texture_image_units,
        "gl_MaxTextureImageUnits" => environment.max_texture_image_units,
        "gl_MaxFragmentUniformVectors" => environment.max_fragment_uniform_vectors,
        "gl_MaxDrawBuffers" => environment.max_draw_buffers,
        "gl_MaxDualSourceDrawBuffersEXT" => {
            let availability = Availability::EVERYWHERE.with(Extension::BlendFuncExtended);
            return Some((environment.max_dual_source_draw_buffers, availability));
        }
        _ => return None,
    };
    Some((value, Availability::EVERYWHERE))
}
