//! Finds out what a driver can do, and so which WebGL extensions to offer.

use glow::HasContext;
use webgl_api::{
    ContextAttributes, ContextError, WebGlShaderPrecisionFormat,
    driver::{Capabilities, ExtensionSet, Limits},
    extensions::ExtensionId,
    glsl::{CompilerLimits, Dialect, Workarounds},
};

use super::functions::ExtraFunctions;

/// What browsers use.
const SAMPLES: u32 = 4;

/// Parts of the renderer names of drivers that run on the CPU.
const SOFTWARE_RENDERERS: [&str; 5] = [
    "llvmpipe",
    "softpipe",
    "SwiftShader",
    "Software Renderer",
    "Basic Render",
];

/// The dialect has it without any GL extension.
const CORE: &str = "";
/// No GL extension is enough.
const NEVER: &str = "-";

/// For GL ES 2, GL ES 3 and desktop GL: the GL extensions that a WebGL one needs, without their
/// `GL_`. A space means "and", and a bar "or". A number is the least version.
#[rustfmt::skip]
const NEEDS: &[(ExtensionId, [&str; 3])] = {
    use ExtensionId::*;
    const ASTC: &str = "KHR_texture_compression_astc_ldr";
    const OFFSET_CLAMP: &str = "EXT_polygon_offset_clamp|ARB_polygon_offset_clamp";
    const ANISOTROPIC: &str = "EXT_texture_filter_anisotropic|ARB_texture_filter_anisotropic";
    const S3TC: &str = "EXT_texture_compression_s3tc";
    const S3TC_SRGB: &str = "EXT_texture_compression_s3tc_srgb|EXT_texture_compression_s3tc EXT_texture_sRGB";
    const MIRROR: &str = "EXT_texture_mirror_clamp_to_edge|ARB_texture_mirror_clamp_to_edge";
    const BASE_INSTANCE: [&str; 3] = [NEVER, "EXT_base_instance", "ARB_base_instance"];
    &[
        (AngleInstancedArrays, ["EXT_instanced_arrays", CORE, CORE]),
        (ExtBlendMinmax, ["EXT_blend_minmax", CORE, CORE]),
        (ExtClipControl, ["EXT_clip_control", "EXT_clip_control", "ARB_clip_control"]),
        (ExtColorBufferFloat, [NEVER, "EXT_color_buffer_float", CORE]),
        (ExtColorBufferHalfFloat, [NEVER, "EXT_color_buffer_half_float|EXT_color_buffer_float", CORE]),
        (ExtConservativeDepth, [NEVER, CORE, CORE]),
        (ExtDepthClamp, ["EXT_depth_clamp", "EXT_depth_clamp", CORE]),
        (ExtDisjointTimerQuery, ["EXT_disjoint_timer_query", "EXT_disjoint_timer_query", CORE]),
        (ExtDisjointTimerQueryWebgl2, [NEVER, "EXT_disjoint_timer_query", CORE]),
        (ExtFloatBlend, [NEVER, "EXT_float_blend", CORE]),
        (ExtFragDepth, ["EXT_frag_depth", CORE, CORE]),
        (ExtPolygonOffsetClamp, [OFFSET_CLAMP; 3]),
        (ExtRenderSnorm, [NEVER, "EXT_render_snorm", CORE]),
        (ExtShaderTextureLod, ["EXT_shader_texture_lod", CORE, CORE]),
        (ExtSrgb, ["EXT_sRGB", CORE, CORE]),
        (ExtTextureCompressionBptc, [NEVER, "EXT_texture_compression_bptc", "ARB_texture_compression_bptc"]),
        (ExtTextureCompressionRgtc, [NEVER, "EXT_texture_compression_rgtc", CORE]),
        (ExtTextureFilterAnisotropic, [ANISOTROPIC; 3]),
        (ExtTextureMirrorClampToEdge, [MIRROR; 3]),
        (ExtTextureNorm16, [NEVER, "EXT_texture_norm16", CORE]),
        (KhrParallelShaderCompile, ["KHR_parallel_shader_compile"; 3]),
        (NvShaderNoperspectiveInterpolation, [NEVER, "NV_shader_noperspective_interpolation", CORE]),
        (OesDrawBuffersIndexed, [NEVER, "OES_draw_buffers_indexed", "ARB_draw_buffers_blend"]),
        (OesElementIndexUint, ["OES_element_index_uint", CORE, CORE]),
        (OesFboRenderMipmap, ["OES_fbo_render_mipmap", CORE, CORE]),
        (OesSampleVariables, [NEVER, "OES_sample_variables", "4.0"]),
        (OesShaderMultisampleInterpolation, [NEVER, "OES_shader_multisample_interpolation", "4.0"]),
        (OesStandardDerivatives, ["OES_standard_derivatives", CORE, CORE]),
        (OesTextureFloat, ["OES_texture_float", "OES_texture_float", CORE]),
        (OesTextureFloatLinear, ["OES_texture_float_linear", "OES_texture_float OES_texture_float_linear", CORE]),
        (OesTextureHalfFloat, ["OES_texture_half_float", "OES_texture_half_float", CORE]),
        (OesTextureHalfFloatLinear, ["OES_texture_half_float_linear", "OES_texture_half_float_linear", CORE]),
        (OesVertexArrayObject, [CORE; 3]),
        (WebglBlendFuncExtended, ["EXT_blend_func_extended", "EXT_blend_func_extended", CORE]),
        (WebglClipCullDistance, [NEVER, "EXT_clip_cull_distance", CORE]),
        (WebglColorBufferFloat, [NEVER, "OES_texture_float EXT_color_buffer_float", CORE]),
        (WebglCompressedTextureAstc, [ASTC; 3]),
        (WebglCompressedTextureEtc, [NEVER, CORE, "ARB_ES3_compatibility"]),
        (WebglCompressedTextureEtc1, ["OES_compressed_ETC1_RGB8_texture", CORE, "ARB_ES3_compatibility"]),
        (WebglCompressedTextureS3tc, [S3TC; 3]),
        (WebglCompressedTextureS3tcSrgb, [S3TC_SRGB; 3]),
        (WebglDebugRendererInfo, [CORE; 3]),
        (WebglDebugShaders, [CORE; 3]),
        (WebglDepthTexture, ["OES_depth_texture", "OES_depth_texture OES_packed_depth_stencil", CORE]),
        (WebglDrawBuffers, ["EXT_draw_buffers", CORE, CORE]),
        (WebglDrawInstancedBaseVertexBaseInstance, BASE_INSTANCE),
        (WebglLoseContext, [CORE; 3]),
        (WebglMultiDraw, ["EXT_instanced_arrays", CORE, CORE]),
        (WebglMultiDrawInstancedBaseVertexBaseInstance, BASE_INSTANCE),
        (WebglPolygonMode, [NEVER, NEVER, CORE]),
        (WebglStencilTexturing, [NEVER, "3.1", "ARB_stencil_texturing"]),
    ]
};

/// Reads numbers from a context that is current.
pub(super) struct Queries<'a> {
    gl: &'a glow::Context,
    pub dialect: Dialect,
}

/// # Safety
/// The context must be current.
pub(super) unsafe fn detect(
    gl: &glow::Context,
    extra: &ExtraFunctions,
    dialect: Dialect,
    attributes: &ContextAttributes,
) -> Result<Capabilities, ContextError> {
    let queries = Queries { gl, dialect };
    // SAFETY: the caller's promise, and every version of GL has these strings.
    let [vendor, renderer, version] = [glow::VENDOR, glow::RENDERER, glow::VERSION]
        .map(|name| unsafe { gl.get_parameter_string(name) });
    if attributes.fail_if_major_performance_caveat
        && SOFTWARE_RENDERERS
            .iter()
            .any(|name| renderer.contains(name))
    {
        return Err(ContextError::new(format!(
            "{renderer} renders in software, and fail_if_major_performance_caveat is set"
        )));
    }
    if dialect == Dialect::Es100 && !queries.has("OES_packed_depth_stencil") {
        return Err(ContextError::new(format!(
            "{renderer} lacks GL_OES_packed_depth_stencil, which WebGL needs"
        )));
    }
    let extensions = queries.extensions();
    let [timer_bits, timestamp_bits] = [glow::TIME_ELAPSED, glow::TIMESTAMP].map(|target| {
        let mut bits = 0;
        if let Some(get_query) = extra.get_query {
            // SAFETY: the function is loaded only where the driver has it, and this name gives one
            // integer.
            unsafe { get_query(target, glow::QUERY_COUNTER_BITS, &raw mut bits) };
        }
        bits.cast_unsigned()
    });
    // A driver that cannot multisample may still report one sample, as softpipe does.
    let multisamples =
        attributes.antialias && dialect != Dialect::Es100 && queries.count(glow::MAX_SAMPLES) > 1;
    Ok(Capabilities {
        dialect,
        compiler_limits: CompilerLimits::default(),
        shader_workarounds: Workarounds::default(),
        vendor,
        renderer,
        version,
        extensions,
        astc_hdr: queries.has("KHR_texture_compression_astc_hdr"),
        renders_rgb32f: dialect == Dialect::Core330,
        reads_buffers: dialect != Dialect::Es100,
        has_vertex_arrays: dialect != Dialect::Es100,
        samples: if multisamples {
            queries.count(glow::MAX_SAMPLES).min(SAMPLES)
        } else {
            0
        },
        timer_bits,
        timestamp_bits,
        precisions: [glow::VERTEX_SHADER, glow::FRAGMENT_SHADER].map(|stage| {
            std::array::from_fn(|index| queries.precision(stage, glow::LOW_FLOAT + index as u32))
        }),
        limits: queries.limits(extensions),
        webgl2: queries.webgl2_limits(extensions),
    })
}

impl Queries<'_> {
    pub fn has(&self, extension: &str) -> bool {
        let version = self.gl.version();
        match extension.as_bytes() {
            &[major, b'.', minor] => {
                (version.major, version.minor) >= ((major - b'0').into(), (minor - b'0').into())
            }
            _ => self
                .gl
                .supported_extensions()
                .contains(&format!("GL_{extension}")),
        }
    }

    fn extensions(&self) -> ExtensionSet {
        let column = match self.dialect {
            Dialect::Es100 => 0,
            Dialect::Es300 => 1,
            Dialect::Core330 => 2,
        };
        let is_met = |needs: &str| {
            needs
                .split('|')
                .any(|all| all.split_whitespace().all(|name| self.has(name)))
        };
        let enough_draw_buffers = || {
            self.count(glow::MAX_DRAW_BUFFERS)
                .min(self.count(glow::MAX_COLOR_ATTACHMENTS))
                >= 4
        };
        let met = NEEDS
            .iter()
            .filter(|(_, needs)| is_met(needs[column]))
            .map(|&(extension, _)| extension);
        met.filter(|&it| it != ExtensionId::WebglDrawBuffers || enough_draw_buffers())
            .collect()
    }

    pub fn count(&self, name: u32) -> u32 {
        self.floats::<1>(name)[0] as u32
    }

    pub fn floats<const N: usize>(&self, name: u32) -> [f32; N] {
        let mut values = [0.0; 4];
        // SAFETY: a `Queries` lives only while its context is current. There is room for four
        // values, and no name asked for here has more than two.
        unsafe { self.gl.get_parameter_f32_slice(name, &mut values) };
        std::array::from_fn(|index| values[index])
    }

    /// Shaders compute at the highest precision of their stage, whichever they name.
    fn precision(&self, stage: u32, ty: u32) -> WebGlShaderPrecisionFormat {
        let (medium, high) = match ty {
            ..=glow::HIGH_FLOAT => (glow::MEDIUM_FLOAT, glow::HIGH_FLOAT),
            _ => (glow::MEDIUM_INT, glow::HIGH_INT),
        };
        let has_high = self.native_precision(stage, glow::HIGH_FLOAT).precision > 0;
        self.native_precision(stage, if has_high || ty == high { high } else { medium })
    }

    fn native_precision(&self, stage: u32, ty: u32) -> WebGlShaderPrecisionFormat {
        let (range_min, range_max, precision) = match self.dialect {
            // Desktop GLSL has only 32-bit numbers.
            Dialect::Core330 if ty <= glow::HIGH_FLOAT => (127, 127, 23),
            Dialect::Core330 => (31, 30, 0),
            // SAFETY: the context is current, as above, and the function is in GL ES 2.0.
            _ => unsafe { self.gl.get_shader_precision_format(stage, ty) }
                .map_or((0, 0, 0), |format| {
                    (format.range_min, format.range_max, format.precision)
                }),
        };
        WebGlShaderPrecisionFormat {
            range_min,
            range_max,
            precision,
        }
    }

    fn limits(&self, extensions: ExtensionSet) -> Limits {
        let desktop = self.dialect == Dialect::Core330;
        let vectors = |es, components| {
            if desktop {
                self.count(components) / 4
            } else {
                self.count(es)
            }
        };
        let given = |extension, name| extensions.contains(extension).then(|| self.count(name));
        // A forward-compatible context, which is all that macOS has, refuses wide lines.
        let thin_lines = desktop
            && self.count(glow::CONTEXT_FLAGS) & glow::CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT != 0;
        let draw_buffers = [glow::MAX_DRAW_BUFFERS, glow::MAX_COLOR_ATTACHMENTS];
        Limits {
            aliased_line_width_range: if thin_lines {
                [1.0; 2]
            } else {
                self.floats(glow::ALIASED_LINE_WIDTH_RANGE)
            },
            aliased_point_size_range: self.floats(if desktop {
                glow::POINT_SIZE_RANGE
            } else {
                glow::ALIASED_POINT_SIZE_RANGE
            }),
            max_combined_texture_image_units: self.count(glow::MAX_COMBINED_TEXTURE_IMAGE_UNITS),
            max_cube_map_texture_size: self.count(glow::MAX_CUBE_MAP_TEXTURE_SIZE),
            max_draw_buffers: draw_buffers
                .into_iter()
                .filter_map(|name| given(ExtensionId::WebglDrawBuffers, name))
                .min()
                .unwrap_or(1),
            max_dual_source_draw_buffers: given(
                ExtensionId::WebglBlendFuncExtended,
                glow::MAX_DUAL_SOURCE_DRAW_BUFFERS,
            )
            .unwrap_or(0),
            max_fragment_uniform_vectors: vectors(
                glow::MAX_FRAGMENT_UNIFORM_VECTORS,
                glow::MAX_FRAGMENT_UNIFORM_COMPONENTS,
            ),
            max_renderbuffer_size: self.count(glow::MAX_RENDERBUFFER_SIZE),
            max_texture_image_units: self.count(glow::MAX_TEXTURE_IMAGE_UNITS),
            max_texture_max_anisotropy: given(
                ExtensionId::ExtTextureFilterAnisotropic,
                glow::MAX_TEXTURE_MAX_ANISOTROPY,
            )
            .unwrap_or(1) as f32,
            max_texture_size: self.count(glow::MAX_TEXTURE_SIZE),
            // Desktop GL counts `gl_Position` among a vertex shader's outputs.
            max_varying_vectors: vectors(
                glow::MAX_VARYING_VECTORS,
                glow::MAX_VERTEX_OUTPUT_COMPONENTS,
            )
            .saturating_sub(desktop.into()),
            max_vertex_attribs: self.count(glow::MAX_VERTEX_ATTRIBS),
            max_vertex_texture_image_units: self.count(glow::MAX_VERTEX_TEXTURE_IMAGE_UNITS),
            max_vertex_uniform_vectors: vectors(
                glow::MAX_VERTEX_UNIFORM_VECTORS,
                glow::MAX_VERTEX_UNIFORM_COMPONENTS,
            ),
            max_viewport_dims: self.floats(glow::MAX_VIEWPORT_DIMS).map(|side| side as u32),
            subpixel_bits: self.count(glow::SUBPIXEL_BITS),
        }
        .capped()
    }
}
