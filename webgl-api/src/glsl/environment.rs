//! What the compiler is told about the context and the driver.

use super::extensions::{Extension, Extensions};

/// The part of the pipeline that a shader runs in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// `VERTEX_SHADER`.
    Vertex,
    /// `FRAGMENT_SHADER`.
    Fragment,
}

impl Stage {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Vertex => "vertex",
            Self::Fragment => "fragment",
        }
    }
}

/// The shading language that the driver compiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// GLSL ES 1.00, for OpenGL ES 2.
    Es100,
    /// GLSL ES 3.00, for OpenGL ES 3.
    Es300,
    /// GLSL 3.30, for the core profile of desktop OpenGL.
    Core330,
}

/// The version of GLSL ES that a shader is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Version {
    #[default]
    Es100,
    Es300,
}

impl Version {
    pub fn name(self) -> &'static str {
        match self {
            Self::Es100 => "GLSL ES 1.00",
            Self::Es300 => "GLSL ES 3.00",
        }
    }
}

/// Caps past which a driver's compiler gives wrong results or takes minutes, and reports nothing.
///
/// The compiler rewrites a shader so that it stays within them, and refuses it if it cannot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CompilerLimits {
    /// Levels of branches and loops, once every call is inlined.
    pub nesting: Option<u32>,
    /// Passes through the end of a loop, for all the loops of one run of a shader together.
    pub loop_passes: Option<u32>,
    /// Weighted operations once every call is inlined, if below the limit for every driver.
    pub operations: Option<u32>,
}

/// Other ways to write what some drivers compile wrongly. None changes what a shader means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Workarounds {
    /// Keeps `gl_PointSize` at or below this size.
    pub clamp_point_size: Option<u32>,
    /// Computes `atan(y, x)` from `atan(y / x)`.
    pub emulate_atan2: bool,
    /// Writes `&&` and `||` as `?:`.
    pub unfold_short_circuits: bool,
    /// Sets arrays to zero without a loop.
    pub zero_without_loops: bool,
    /// Computes `abs` of an integer from its sign.
    pub emulate_integer_abs: bool,
    /// Computes `isnan` from the bits of its argument.
    pub emulate_isnan: bool,
    /// Writes `-x` as `0.0 - x` for floats.
    pub rewrite_float_negation: bool,
    /// Writes `do ... while` as `while`.
    pub rewrite_do_while: bool,
    /// In GLSL ES 3.00, limits a float to what will fit before it becomes an integer.
    pub limit_conversions: bool,
    /// Adds `&& true` to the condition of each `for` and `while`.
    pub add_and_true_to_loop_conditions: bool,
    /// Writes `texelFetchOffset` as `texelFetch` of the sum.
    pub pre_add_texel_fetch_offsets: bool,
    /// Keeps `gl_FragDepth` between 0 and 1.
    pub clamp_frag_depth: bool,
    /// Adds a uniform, [`Program::unclipped_uniform`](super::Program::unclipped_uniform), that
    /// keeps `gl_ClipDistance` from being negative.
    pub switch_clipping: bool,
    /// Gives the constructors of vectors and matrices only scalars.
    pub scalarize_constructors: bool,
    /// Writes `v.zx[i]` as `v[ivec2(2, 0)[i]]`.
    pub unswizzle_indexed_vectors: bool,
    /// Copies each fragment output of fewer than four components to one of four.
    pub widen_outputs: bool,
}

/// The limits and extensions of the context that a shader is compiled for.
///
/// The default is the least that WebGL guarantees, with `highp` in fragment shaders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Environment {
    /// Whether the context is WebGL 2, which also takes GLSL ES 3.00.
    pub webgl2: bool,
    /// `MAX_VERTEX_ATTRIBS`.
    pub max_vertex_attribs: u32,
    /// `MAX_VERTEX_UNIFORM_VECTORS`.
    pub max_vertex_uniform_vectors: u32,
    /// `MAX_VARYING_VECTORS`.
    pub max_varying_vectors: u32,
    /// `MAX_VERTEX_TEXTURE_IMAGE_UNITS`.
    pub max_vertex_texture_image_units: u32,
    /// `MAX_COMBINED_TEXTURE_IMAGE_UNITS`.
    pub max_combined_texture_image_units: u32,
    /// `MAX_TEXTURE_IMAGE_UNITS`.
    pub max_texture_image_units: u32,
    /// `MAX_FRAGMENT_UNIFORM_VECTORS`.
    pub max_fragment_uniform_vectors: u32,
    /// `MAX_DRAW_BUFFERS_WEBGL`, or 1 in WebGL 1 unless `WEBGL_draw_buffers` is enabled.
    pub max_draw_buffers: u32,
    /// `MAX_DUAL_SOURCE_DRAW_BUFFERS_WEBGL`.
    pub max_dual_source_draw_buffers: u32,
    /// `MAX_VERTEX_OUTPUT_COMPONENTS`, divided by four.
    pub max_vertex_output_vectors: u32,
    /// `MAX_FRAGMENT_INPUT_COMPONENTS`, divided by four.
    pub max_fragment_input_vectors: u32,
    /// `MAX_VERTEX_UNIFORM_BLOCKS`.
    pub max_vertex_uniform_blocks: u32,
    /// `MAX_FRAGMENT_UNIFORM_BLOCKS`.
    pub max_fragment_uniform_blocks: u32,
    /// `MAX_COMBINED_UNIFORM_BLOCKS`.
    pub max_combined_uniform_blocks: u32,
    /// `MAX_UNIFORM_BLOCK_SIZE`.
    pub max_uniform_block_size: u32,
    /// `MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS`.
    pub max_transform_feedback_interleaved_components: u32,
    /// `MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS`.
    pub max_transform_feedback_separate_attribs: u32,
    /// `MAX_TRANSFORM_FEEDBACK_SEPARATE_COMPONENTS`.
    pub max_transform_feedback_separate_components: u32,
    /// `MAX_CLIP_DISTANCES_WEBGL`.
    pub max_clip_distances: u32,
    /// `MAX_CULL_DISTANCES_WEBGL`.
    pub max_cull_distances: u32,
    /// `MAX_COMBINED_CLIP_AND_CULL_DISTANCES_WEBGL`.
    pub max_combined_clip_and_cull_distances: u32,
    /// `MAX_SAMPLES`.
    pub max_samples: u32,
    /// `MIN_PROGRAM_TEXEL_OFFSET`.
    pub min_program_texel_offset: i32,
    /// `MAX_PROGRAM_TEXEL_OFFSET`.
    pub max_program_texel_offset: i32,
    /// Whether fragment shaders may use `highp`.
    pub fragment_precision_high: bool,
    /// The caps of the driver's own compiler.
    pub compiler_limits: CompilerLimits,
    /// The faults of the driver's own compiler.
    pub workarounds: Workarounds,
    /// The extensions that the context has enabled.
    pub extensions: Extensions,
}

impl Environment {
    /// Whether a shader of this version could ever have an extension in this context.
    pub(super) fn can_have(&self, extension: Extension, version: Version) -> bool {
        use Extension as E;
        match extension {
            // GLSL ES 3.00 has these built in, and WebGL 2 offers them only there.
            E::StandardDerivatives | E::FragDepth | E::ShaderTextureLod | E::DrawBuffers => {
                !self.webgl2
            }
            E::MultiDraw | E::BlendFuncExtended => true,
            _ => version == Version::Es300,
        }
    }

    /// The extensions that a shader of this version can enable.
    pub(super) fn extensions_for(&self, version: Version) -> Extensions {
        let mut extensions = self.extensions;
        for extension in Extension::ALL {
            *extensions.flag(extension) &= self.can_have(extension, version);
        }
        extensions
    }
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            webgl2: false,
            max_vertex_attribs: 8,
            max_vertex_uniform_vectors: 128,
            max_varying_vectors: 8,
            max_vertex_texture_image_units: 0,
            max_combined_texture_image_units: 8,
            max_texture_image_units: 8,
            max_fragment_uniform_vectors: 16,
            max_draw_buffers: 1,
            max_dual_source_draw_buffers: 1,
            max_vertex_output_vectors: 16,
            max_fragment_input_vectors: 15,
            max_vertex_uniform_blocks: 12,
            max_fragment_uniform_blocks: 12,
            max_combined_uniform_blocks: 24,
            max_uniform_block_size: 16384,
            max_transform_feedback_interleaved_components: 64,
            max_transform_feedback_separate_attribs: 4,
            max_transform_feedback_separate_components: 4,
            max_clip_distances: 8,
            max_cull_distances: 0,
            max_combined_clip_and_cull_distances: 0,
            max_samples: 4,
            min_program_texel_offset: -8,
            max_program_texel_offset: 7,
            fragment_precision_high: true,
            compiler_limits: CompilerLimits::default(),
            workarounds: Workarounds::default(),
            extensions: Extensions::default(),
        }
    }
}
