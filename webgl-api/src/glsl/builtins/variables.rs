//! Built-in variables and constants.

use super::Availability;
use crate::glsl::environment::Version;
use crate::glsl::extensions::Extension;
use crate::glsl::types::Type;
use crate::glsl::{Environment, Stage};

pub const DEPTH_RANGE_TYPE: &str = "gl_DepthRangeParameters";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltinVariable {
    Position,
    PointSize,
    DrawId,
    VertexId,
    InstanceId,
    FragCoord,
    FrontFacing,
    PointCoord,
    FragColor,
    FragData,
    SecondaryFragColor,
    SecondaryFragData,
    FragDepth,
    DepthRange,
    ClipDistance,
    CullDistance,
    SampleId,
    SamplePosition,
    SampleMaskIn,
    SampleMask,
    NumSamples,
}

impl BuiltinVariable {
    pub fn from_name(name: &str, version: Version) -> Option<(Self, Availability)> {
        use Version::{Es100, Es300};
        let (vertex, fragment) = (Availability::VERTEX, Availability::FRAGMENT);
        let dual_source = fragment.with(Extension::BlendFuncExtended);
        let distances = Availability::EVERYWHERE.with(Extension::ClipCullDistance);
        let samples = fragment.with(Extension::SampleVariables);
        Some(match (name, version) {
            ("gl_Position", _) => (Self::Position, vertex),
            ("gl_PointSize", _) => (Self::PointSize, vertex),
            ("gl_DrawID", _) => (Self::DrawId, vertex.with(Extension::MultiDraw)),
            ("gl_FragCoord", _) => (Self::FragCoord, fragment),
            ("gl_FrontFacing", _) => (Self::FrontFacing, fragment),
            ("gl_PointCoord", _) => (Self::PointCoord, fragment),
            ("gl_DepthRange", _) => (Self::DepthRange, Availability::EVERYWHERE),
            ("gl_FragColor", Es100) => (Self::FragColor, fragment),
            ("gl_FragData", Es100) => (Self::FragData, fragment),
            ("gl_SecondaryFragColorEXT", Es100) => (Self::SecondaryFragColor, dual_source),
            ("gl_SecondaryFragDataEXT", Es100) => (Self::SecondaryFragData, dual_source),
            ("gl_FragDepthEXT", Es100) => (Self::FragDepth, fragment.with(Extension::FragDepth)),
            ("gl_FragDepth", Es300) => (Self::FragDepth, fragment),
            ("gl_VertexID", Es300) => (Self::VertexId, vertex),
            ("gl_InstanceID", Es300) => (Self::InstanceId, vertex),
            ("gl_ClipDistance", Es300) => (Self::ClipDistance, distances),
            ("gl_CullDistance", Es300) => (Self::CullDistance, distances),
            ("gl_SampleID", Es300) => (Self::SampleId, samples),
            ("gl_SamplePosition", Es300) => (Self::SamplePosition, samples),
            ("gl_SampleMaskIn", Es300) => (Self::SampleMaskIn, samples),
            ("gl_SampleMask", Es300) => (Self::SampleMask, samples),
            ("gl_NumSamples", Es300) => (Self::NumSamples, samples),
            _ => return None,
        })
    }

    /// Whether it is an array that passes between the stages, and whose length the shader sets.
    pub fn is_distance(self) -> bool {
        matches!(self, Self::ClipDistance | Self::CullDistance)
    }

    pub fn is_output(self, stage: Stage) -> bool {
        match self {
            Self::ClipDistance | Self::CullDistance => stage == Stage::Vertex,
            Self::Position
            | Self::PointSize
            | Self::FragColor
            | Self::FragData
            | Self::SecondaryFragColor
            | Self::SecondaryFragData
            | Self::FragDepth
            | Self::SampleMask => true,
            _ => false,
        }
    }
}

pub fn builtin_constant(
    name: &str,
    version: Version,
    environment: &Environment,
) -> Option<(Type, f64, Availability)> {
    use Extension::{
        BlendFuncExtended, ClipCullDistance, MultisampleInterpolation, SampleVariables,
    };
    use Version::{Es100, Es300};
    let (it, everywhere) = (environment, Availability::EVERYWHERE);
    let core = |value: f64| (Type::INT, value, everywhere);
    let added = |by, value: u32| (Type::INT, value.into(), everywhere.with(by));
    let offset = |value| {
        (
            Type::FLOAT,
            value,
            everywhere.with(MultisampleInterpolation),
        )
    };
    Some(match (name.strip_prefix("gl_")?, version) {
        ("MaxVertexAttribs", _) => core(it.max_vertex_attribs.into()),
        ("MaxVertexUniformVectors", _) => core(it.max_vertex_uniform_vectors.into()),
        ("MaxVertexTextureImageUnits", _) => core(it.max_vertex_texture_image_units.into()),
        ("MaxCombinedTextureImageUnits", _) => core(it.max_combined_texture_image_units.into()),
        ("MaxTextureImageUnits", _) => core(it.max_texture_image_units.into()),
        ("MaxFragmentUniformVectors", _) => core(it.max_fragment_uniform_vectors.into()),
        ("MaxDrawBuffers", _) => core(it.max_draw_buffers.into()),
        ("MaxDualSourceDrawBuffersEXT", _) => {
            added(BlendFuncExtended, it.max_dual_source_draw_buffers)
        }
        ("MaxVaryingVectors", Es100) => core(it.max_varying_vectors.into()),
        ("MaxVertexOutputVectors", Es300) => core(it.max_vertex_output_vectors.into()),
        ("MaxFragmentInputVectors", Es300) => core(it.max_fragment_input_vectors.into()),
        ("MinProgramTexelOffset", Es300) => core(it.min_program_texel_offset.into()),
        ("MaxProgramTexelOffset", Es300) => core(it.max_program_texel_offset.into()),
        ("MaxClipDistances", Es300) => added(ClipCullDistance, it.max_clip_distances),
        ("MaxCullDistances", Es300) => added(ClipCullDistance, it.max_cull_distances),
        ("MaxCombinedClipAndCullDistances", Es300) => {
            added(ClipCullDistance, it.max_combined_clip_and_cull_distances)
        }
        ("MaxSamples", Es300) => added(SampleVariables, it.max_samples),
        // The least that the extension guarantees.
        ("MinFragmentInterpolationOffset", Es300) => offset(-0.4375),
        ("MaxFragmentInterpolationOffset", Es300) => offset(0.4375),
        ("FragmentInterpolationOffsetBits", Es300) => added(MultisampleInterpolation, 4),
        _ => return None,
    })
}
