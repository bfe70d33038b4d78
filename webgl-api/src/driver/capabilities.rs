//! What a driver says about itself.

use crate::{
    GLenum, gl,
    glsl::{self, Dialect},
    registry::{ExtensionId, ExtensionSet},
};

/// The range and precision of one of a shader's number types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(alias = "WebGLShaderPrecisionFormat")]
pub struct WebGlShaderPrecisionFormat {
    /// The base 2 logarithm of the size of the lowest value.
    #[doc(alias = "rangeMin")]
    pub range_min: i32,
    /// The base 2 logarithm of the highest value.
    #[doc(alias = "rangeMax")]
    pub range_max: i32,
    /// The bits of precision; 0 for integers.
    pub precision: i32,
}

/// What a driver can do.
#[derive(Clone, Debug)]
pub struct Capabilities {
    /// The shading language that it compiles.
    pub dialect: Dialect,
    /// Its `GL_VENDOR`.
    pub vendor: String,
    /// Its `GL_RENDERER`.
    pub renderer: String,
    /// Its `GL_VERSION`.
    pub version: String,
    /// The WebGL extensions that it can back.
    pub extensions: ExtensionSet,
    /// Whether it decodes ASTC's HDR profile.
    pub astc_hdr: bool,
    /// Whether it can give back the contents of a buffer.
    pub reads_buffers: bool,
    /// Whether it can keep a set of attribute arrays, and switch to them at once.
    pub has_vertex_arrays: bool,
    /// Whether it can render to [`RGB32F`](super::StorageFormat::RGB32F), which is optional.
    pub renders_rgb32f: bool,
    /// Samples per pixel of its drawing buffer; 0 without antialiasing.
    pub samples: u32,
    /// Bits in the counter of elapsed time.
    pub timer_bits: u32,
    /// Bits in a timestamp; 0 if it has none.
    pub timestamp_bits: u32,
    /// For vertex and then fragment shaders: `LOW_FLOAT` to `HIGH_INT`, in the order of their values.
    pub precisions: [[WebGlShaderPrecisionFormat; 6]; 2],
    /// The caps that its shader compiler does not report.
    pub compiler_limits: glsl::CompilerLimits,
    /// What its shader compiler gets wrong.
    pub shader_workarounds: glsl::Workarounds,
    /// Its sizes and counts, [capped](Limits::capped).
    pub limits: Limits,
    /// Those that WebGL 2 adds, [capped](Webgl2Limits::capped), if it can back that.
    pub webgl2: Option<Webgl2Limits>,
}

impl Capabilities {
    pub(crate) fn precision(&self, stage: GLenum, ty: GLenum) -> WebGlShaderPrecisionFormat {
        self.precisions[usize::from(stage == gl::FRAGMENT_SHADER)][(ty - gl::LOW_FLOAT) as usize]
    }

    /// What shaders are compiled against while these extensions are enabled.
    pub fn shader_environment(&self, enabled: ExtensionSet) -> glsl::Environment {
        let (limits, has) = (&self.limits, |extension| enabled.contains(extension));
        let more = self.webgl2.unwrap_or_default();
        // Shaders get these from GLSL ES 3.00, and not from an extension.
        let has_old = |extension| has(extension) && !enabled.is_webgl2();
        glsl::Environment {
            webgl2: enabled.is_webgl2(),
            max_vertex_output_vectors: more.max_vertex_output_components / 4,
            max_fragment_input_vectors: more.max_fragment_input_components / 4,
            max_vertex_uniform_blocks: more.max_vertex_uniform_blocks,
            max_fragment_uniform_blocks: more.max_fragment_uniform_blocks,
            max_combined_uniform_blocks: more.max_combined_uniform_blocks,
            max_uniform_block_size: more.max_uniform_block_size,
            max_transform_feedback_interleaved_components: more
                .max_transform_feedback_interleaved_components,
            max_transform_feedback_separate_attribs: more.max_transform_feedback_separate_attribs,
            max_transform_feedback_separate_components: more
                .max_transform_feedback_separate_components,
            max_clip_distances: more.max_clip_distances,
            max_cull_distances: more.max_cull_distances,
            max_combined_clip_and_cull_distances: more.max_combined_clip_and_cull_distances,
            max_samples: more.max_samples,
            min_program_texel_offset: more.min_program_texel_offset,
            max_program_texel_offset: more.max_program_texel_offset,
            max_vertex_attribs: limits.max_vertex_attribs,
            max_vertex_uniform_vectors: limits.max_vertex_uniform_vectors,
            max_varying_vectors: limits.max_varying_vectors,
            max_vertex_texture_image_units: limits.max_vertex_texture_image_units,
            max_combined_texture_image_units: limits.max_combined_texture_image_units,
            max_texture_image_units: limits.max_texture_image_units,
            max_fragment_uniform_vectors: limits.max_fragment_uniform_vectors,
            max_draw_buffers: if has(ExtensionId::WebglDrawBuffers) {
                limits.max_draw_buffers
            } else {
                1
            },
            max_dual_source_draw_buffers: limits.max_dual_source_draw_buffers,
            fragment_precision_high: self
                .precision(gl::FRAGMENT_SHADER, gl::HIGH_FLOAT)
                .precision
                > 0,
            compiler_limits: self.compiler_limits,
            workarounds: self.shader_workarounds,
            extensions: glsl::Extensions {
                standard_derivatives: has_old(ExtensionId::OesStandardDerivatives),
                frag_depth: has_old(ExtensionId::ExtFragDepth),
                shader_texture_lod: has_old(ExtensionId::ExtShaderTextureLod),
                draw_buffers: has_old(ExtensionId::WebglDrawBuffers),
                multi_draw: has(ExtensionId::WebglMultiDraw),
                blend_func_extended: has(ExtensionId::WebglBlendFuncExtended),
                clip_cull_distance: has(ExtensionId::WebglClipCullDistance),
                conservative_depth: has(ExtensionId::ExtConservativeDepth),
                noperspective_interpolation: has(ExtensionId::NvShaderNoperspectiveInterpolation),
                sample_variables: has(ExtensionId::OesSampleVariables),
                multisample_interpolation: has(ExtensionId::OesShaderMultisampleInterpolation),
            },
        }
    }
}

/// The values of the `get_parameter` names that these fields are called after.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "GL's own names")]
pub struct Limits {
    pub aliased_line_width_range: [f32; 2],
    pub aliased_point_size_range: [f32; 2],
    pub max_combined_texture_image_units: u32,
    pub max_cube_map_texture_size: u32,
    pub max_draw_buffers: u32,
    pub max_dual_source_draw_buffers: u32,
    pub max_fragment_uniform_vectors: u32,
    pub max_renderbuffer_size: u32,
    pub max_texture_image_units: u32,
    pub max_texture_max_anisotropy: f32,
    pub max_texture_size: u32,
    pub max_varying_vectors: u32,
    pub max_vertex_attribs: u32,
    pub max_vertex_texture_image_units: u32,
    pub max_vertex_uniform_vectors: u32,
    pub max_viewport_dims: [u32; 2],
    pub subpixel_bits: u32,
}

impl Limits {
    /// The most vertex attributes that a context uses.
    pub const ATTRIBUTES: usize = 16;
    /// The most texture units that a context uses.
    pub const TEXTURE_UNITS: usize = 64;
    /// The most colour attachments that a framebuffer has.
    pub const DRAW_BUFFERS: usize = 8;

    /// Lowers the counts to what the context's fixed-size tables and bit masks hold.
    pub fn capped(self) -> Self {
        let units = Self::TEXTURE_UNITS as u32;
        Self {
            max_combined_texture_image_units: self.max_combined_texture_image_units.min(units),
            max_texture_image_units: self.max_texture_image_units.min(units / 2),
            max_vertex_texture_image_units: self.max_vertex_texture_image_units.min(units / 2),
            max_vertex_attribs: self.max_vertex_attribs.min(Self::ATTRIBUTES as u32),
            max_draw_buffers: self.max_draw_buffers.min(Self::DRAW_BUFFERS as u32),
            ..self
        }
    }
}

/// As [`Limits`], for WebGL 2. Those of extensions that the driver lacks are 0.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "GL's own names")]
pub struct Webgl2Limits {
    pub fragment_interpolation_offset_bits: u32,
    pub max_3d_texture_size: u32,
    pub max_array_texture_layers: u32,
    pub max_clip_distances: u32,
    pub max_combined_clip_and_cull_distances: u32,
    pub max_combined_uniform_blocks: u32,
    pub max_cull_distances: u32,
    pub max_element_index: u32,
    pub max_elements_indices: u32,
    pub max_elements_vertices: u32,
    pub max_fragment_input_components: u32,
    pub max_fragment_interpolation_offset: f32,
    pub max_fragment_uniform_blocks: u32,
    pub max_program_texel_offset: i32,
    pub max_samples: u32,
    pub max_texture_lod_bias: f32,
    pub max_transform_feedback_interleaved_components: u32,
    pub max_transform_feedback_separate_attribs: u32,
    pub max_transform_feedback_separate_components: u32,
    pub max_uniform_block_size: u32,
    pub max_uniform_buffer_bindings: u32,
    pub max_vertex_output_components: u32,
    pub max_vertex_uniform_blocks: u32,
    pub min_fragment_interpolation_offset: f32,
    pub min_program_texel_offset: i32,
    pub uniform_buffer_offset_alignment: u32,
}

impl Webgl2Limits {
    /// The most buffers that one draw captures to.
    pub const CAPTURE_BUFFERS: usize = 4;
    /// The most binding points for uniform buffers.
    pub const UNIFORM_BINDINGS: usize = 72;
    /// The most clip distances.
    pub const CLIP_DISTANCES: usize = 8;

    /// Lowers the counts to what the context's fixed-size tables and bit masks hold.
    pub fn capped(self) -> Self {
        let bindings = self
            .max_uniform_buffer_bindings
            .min(Self::UNIFORM_BINDINGS as u32);
        Self {
            max_uniform_buffer_bindings: bindings,
            max_combined_uniform_blocks: self.max_combined_uniform_blocks.min(bindings),
            max_transform_feedback_separate_attribs: (self.max_transform_feedback_separate_attribs)
                .min(Self::CAPTURE_BUFFERS as u32),
            max_clip_distances: self.max_clip_distances.min(Self::CLIP_DISTANCES as u32),
            uniform_buffer_offset_alignment: self
                .uniform_buffer_offset_alignment
                .max(1)
                .next_multiple_of(4),
            ..self
        }
    }
}
