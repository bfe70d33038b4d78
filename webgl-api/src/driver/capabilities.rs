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
}

impl Capabilities {
    pub(crate) fn precision(&self, stage: GLenum, ty: GLenum) -> WebGlShaderPrecisionFormat {
        self.precisions[usize::from(stage == gl::FRAGMENT_SHADER)][(ty - gl::LOW_FLOAT) as usize]
    }

    /// What shaders are compiled against while these extensions are enabled.
    pub fn shader_environment(&self, enabled: ExtensionSet) -> glsl::Environment {
        let (limits, has) = (&self.limits, |extension| enabled.contains(extension));
        glsl::Environment {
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
                standard_derivatives: has(ExtensionId::OesStandardDerivatives),
                frag_depth: has(ExtensionId::ExtFragDepth),
                shader_texture_lod: has(ExtensionId::ExtShaderTextureLod),
                draw_buffers: has(ExtensionId::WebglDrawBuffers),
                multi_draw: has(ExtensionId::WebglMultiDraw),
                blend_func_extended: has(ExtensionId::WebglBlendFuncExtended),
                ..Default::default()
            },
            ..Default::default()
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
