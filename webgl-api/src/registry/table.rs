//! Every extension that this crate implements, with the versions that have it and its constants.

/// Gives the table to another macro, which makes something for each row.
macro_rules! with_extensions {
    ($make:ident) => { $make! {
    /// Draws many instances of the same vertices in one call.
    AngleInstancedArrays = "ANGLE_instanced_arrays", Promoted [VERTEX_ATTRIB_ARRAY_DIVISOR_ANGLE];
    /// The `MIN_EXT` and `MAX_EXT` blend equations.
    ExtBlendMinmax = "EXT_blend_minmax", Promoted [MIN_EXT, MAX_EXT];
    /// Chooses the origin and depth range of clip space.
    ExtClipControl = "EXT_clip_control", Both [
        LOWER_LEFT_EXT, UPPER_LEFT_EXT, NEGATIVE_ONE_TO_ONE_EXT, ZERO_TO_ONE_EXT, CLIP_ORIGIN_EXT,
        CLIP_DEPTH_MODE_EXT,
    ];
    /// Rendering to floating-point colour buffers.
    ExtColorBufferFloat = "EXT_color_buffer_float", Webgl2 [];
    /// Rendering to 16-bit floating-point colour buffers.
    ExtColorBufferHalfFloat = "EXT_color_buffer_half_float", Both [
        RGBA16F_EXT, RGB16F_EXT, FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE_EXT, UNSIGNED_NORMALIZED_EXT,
    ];
    /// Promises about `gl_FragDepth` that keep the early depth test.
    ExtConservativeDepth = "EXT_conservative_depth", Webgl2 [];
    /// Clamps depth in place of clipping at the near and far planes.
    ExtDepthClamp = "EXT_depth_clamp", Both [DEPTH_CLAMP_EXT];
    /// Measures how long the GPU takes over a run of commands.
    ExtDisjointTimerQuery = "EXT_disjoint_timer_query", Webgl1 [
        QUERY_COUNTER_BITS_EXT, CURRENT_QUERY_EXT, QUERY_RESULT_EXT, QUERY_RESULT_AVAILABLE_EXT,
        TIME_ELAPSED_EXT, TIMESTAMP_EXT, GPU_DISJOINT_EXT,
    ];
    /// Queries that measure how long the GPU takes over a run of commands.
    ExtDisjointTimerQueryWebgl2 = "EXT_disjoint_timer_query_webgl2", Webgl2 [
        QUERY_COUNTER_BITS_EXT, TIME_ELAPSED_EXT, TIMESTAMP_EXT, GPU_DISJOINT_EXT,
    ];
    /// Blending into 32-bit floating-point colour buffers.
    ExtFloatBlend = "EXT_float_blend", Both [];
    /// `gl_FragDepthEXT` in fragment shaders.
    ExtFragDepth = "EXT_frag_depth", Promoted [];
    /// Limits the polygon offset.
    ExtPolygonOffsetClamp = "EXT_polygon_offset_clamp", Both [POLYGON_OFFSET_CLAMP_EXT];
    /// Rendering to signed normalised colour buffers.
    ExtRenderSnorm = "EXT_render_snorm", Webgl2 [];
    /// Texture lookups with an explicit level or gradient in fragment shaders.
    ExtShaderTextureLod = "EXT_shader_texture_lod", Promoted [];
    /// sRGB textures and renderbuffers.
    ExtSrgb = "EXT_sRGB", Webgl1 [
        SRGB_EXT, SRGB_ALPHA_EXT, SRGB8_ALPHA8_EXT, FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING_EXT,
    ];
    /// BPTC (BC6H and BC7) compressed textures.
    ExtTextureCompressionBptc = "EXT_texture_compression_bptc", Both [
        COMPRESSED_RGBA_BPTC_UNORM_EXT, COMPRESSED_SRGB_ALPHA_BPTC_UNORM_EXT,
        COMPRESSED_RGB_BPTC_SIGNED_FLOAT_EXT, COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT_EXT,
    ];
    /// RGTC (BC4 and BC5) compressed textures.
    ExtTextureCompressionRgtc = "EXT_texture_compression_rgtc", Both [
        COMPRESSED_RED_RGTC1_EXT, COMPRESSED_SIGNED_RED_RGTC1_EXT, COMPRESSED_RED_GREEN_RGTC2_EXT,
        COMPRESSED_SIGNED_RED_GREEN_RGTC2_EXT,
    ];
    /// Anisotropic texture filtering.
    ExtTextureFilterAnisotropic = "EXT_texture_filter_anisotropic", Both [
        TEXTURE_MAX_ANISOTROPY_EXT, MAX_TEXTURE_MAX_ANISOTROPY_EXT,
    ];
    /// A wrap mode that mirrors once and then clamps.
    ExtTextureMirrorClampToEdge = "EXT_texture_mirror_clamp_to_edge", Both [MIRROR_CLAMP_TO_EDGE_EXT];
    /// Normalised formats with 16 bits in each channel.
    ExtTextureNorm16 = "EXT_texture_norm16", Webgl2 [
        R16_EXT, RG16_EXT, RGB16_EXT, RGBA16_EXT, R16_SNORM_EXT, RG16_SNORM_EXT, RGB16_SNORM_EXT,
        RGBA16_SNORM_EXT,
    ];
    /// Polls whether a program has finished linking, without waiting for it.
    KhrParallelShaderCompile = "KHR_parallel_shader_compile", Both [COMPLETION_STATUS_KHR];
    /// Varyings that are interpolated in screen space.
    NvShaderNoperspectiveInterpolation = "NV_shader_noperspective_interpolation", Webgl2 [];
    /// Blending and a colour mask for each draw buffer.
    OesDrawBuffersIndexed = "OES_draw_buffers_indexed", Webgl2 [];
    /// 32-bit indices in `draw_elements`.
    OesElementIndexUint = "OES_element_index_uint", Promoted [];
    /// Rendering to any level of a texture.
    OesFboRenderMipmap = "OES_fbo_render_mipmap", Promoted [];
    /// `gl_SampleID` and its relatives in fragment shaders.
    OesSampleVariables = "OES_sample_variables", Webgl2 [];
    /// Varyings that are interpolated at each sample, or at any place in a pixel.
    OesShaderMultisampleInterpolation = "OES_shader_multisample_interpolation", Webgl2 [
        MIN_FRAGMENT_INTERPOLATION_OFFSET_OES, MAX_FRAGMENT_INTERPOLATION_OFFSET_OES,
        FRAGMENT_INTERPOLATION_OFFSET_BITS_OES,
    ];
    /// `dFdx`, `dFdy` and `fwidth` in fragment shaders.
    OesStandardDerivatives = "OES_standard_derivatives", Promoted [FRAGMENT_SHADER_DERIVATIVE_HINT_OES];
    /// 32-bit floating-point textures.
    OesTextureFloat = "OES_texture_float", Webgl1 [];
    /// Linear filtering of 32-bit floating-point textures.
    OesTextureFloatLinear = "OES_texture_float_linear", Both [];
    /// 16-bit floating-point textures.
    OesTextureHalfFloat = "OES_texture_half_float", Webgl1 [HALF_FLOAT_OES];
    /// Linear filtering of 16-bit floating-point textures.
    OesTextureHalfFloatLinear = "OES_texture_half_float_linear", Promoted [];
    /// Objects that hold the whole vertex attribute set-up.
    OesVertexArrayObject = "OES_vertex_array_object", Promoted [VERTEX_ARRAY_BINDING_OES];
    /// Blending with a second colour from the fragment shader.
    WebglBlendFuncExtended = "WEBGL_blend_func_extended", Both [
        SRC1_COLOR_WEBGL, SRC1_ALPHA_WEBGL, ONE_MINUS_SRC1_COLOR_WEBGL, ONE_MINUS_SRC1_ALPHA_WEBGL,
        MAX_DUAL_SOURCE_DRAW_BUFFERS_WEBGL,
    ];
    /// Clipping and culling by planes that a vertex shader chooses.
    WebglClipCullDistance = "WEBGL_clip_cull_distance", Webgl2 [
        MAX_CLIP_DISTANCES_WEBGL, MAX_CULL_DISTANCES_WEBGL,
        MAX_COMBINED_CLIP_AND_CULL_DISTANCES_WEBGL, CLIP_DISTANCE0_WEBGL, CLIP_DISTANCE1_WEBGL,
        CLIP_DISTANCE2_WEBGL, CLIP_DISTANCE3_WEBGL, CLIP_DISTANCE4_WEBGL, CLIP_DISTANCE5_WEBGL,
        CLIP_DISTANCE6_WEBGL, CLIP_DISTANCE7_WEBGL,
    ];
    /// Rendering to 32-bit floating-point colour buffers.
    WebglColorBufferFloat = "WEBGL_color_buffer_float", Webgl1 [
        RGBA32F_EXT, FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE_EXT, UNSIGNED_NORMALIZED_EXT,
    ];
    /// ASTC compressed textures.
    WebglCompressedTextureAstc = "WEBGL_compressed_texture_astc", Both [
        COMPRESSED_RGBA_ASTC_4x4_KHR, COMPRESSED_RGBA_ASTC_5x4_KHR, COMPRESSED_RGBA_ASTC_5x5_KHR,
        COMPRESSED_RGBA_ASTC_6x5_KHR, COMPRESSED_RGBA_ASTC_6x6_KHR, COMPRESSED_RGBA_ASTC_8x5_KHR,
        COMPRESSED_RGBA_ASTC_8x6_KHR, COMPRESSED_RGBA_ASTC_8x8_KHR, COMPRESSED_RGBA_ASTC_10x5_KHR,
        COMPRESSED_RGBA_ASTC_10x6_KHR, COMPRESSED_RGBA_ASTC_10x8_KHR,
        COMPRESSED_RGBA_ASTC_10x10_KHR, COMPRESSED_RGBA_ASTC_12x10_KHR,
        COMPRESSED_RGBA_ASTC_12x12_KHR, COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR,
        COMPRESSED_SRGB8_ALPHA8_ASTC_5x4_KHR, COMPRESSED_SRGB8_ALPHA8_ASTC_5x5_KHR,
        COMPRESSED_SRGB8_ALPHA8_ASTC_6x5_KHR, COMPRESSED_SRGB8_ALPHA8_ASTC_6x6_KHR,
        COMPRESSED_SRGB8_ALPHA8_ASTC_8x5_KHR, COMPRESSED_SRGB8_ALPHA8_ASTC_8x6_KHR,
        COMPRESSED_SRGB8_ALPHA8_ASTC_8x8_KHR, COMPRESSED_SRGB8_ALPHA8_ASTC_10x5_KHR,
        COMPRESSED_SRGB8_ALPHA8_ASTC_10x6_KHR, COMPRESSED_SRGB8_ALPHA8_ASTC_10x8_KHR,
        COMPRESSED_SRGB8_ALPHA8_ASTC_10x10_KHR, COMPRESSED_SRGB8_ALPHA8_ASTC_12x10_KHR,
        COMPRESSED_SRGB8_ALPHA8_ASTC_12x12_KHR,
    ];
    /// ETC2 and EAC compressed textures.
    WebglCompressedTextureEtc = "WEBGL_compressed_texture_etc", Both [
        COMPRESSED_R11_EAC, COMPRESSED_SIGNED_R11_EAC, COMPRESSED_RG11_EAC,
        COMPRESSED_SIGNED_RG11_EAC, COMPRESSED_RGB8_ETC2, COMPRESSED_SRGB8_ETC2,
        COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2, COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2,
        COMPRESSED_RGBA8_ETC2_EAC, COMPRESSED_SRGB8_ALPHA8_ETC2_EAC,
    ];
    /// ETC1 compressed textures.
    WebglCompressedTextureEtc1 = "WEBGL_compressed_texture_etc1", Both [COMPRESSED_RGB_ETC1_WEBGL];
    /// S3TC (DXT1, DXT3 and DXT5) compressed textures.
    WebglCompressedTextureS3tc = "WEBGL_compressed_texture_s3tc", Both [
        COMPRESSED_RGB_S3TC_DXT1_EXT, COMPRESSED_RGBA_S3TC_DXT1_EXT, COMPRESSED_RGBA_S3TC_DXT3_EXT,
        COMPRESSED_RGBA_S3TC_DXT5_EXT,
    ];
    /// S3TC compressed textures in sRGB.
    WebglCompressedTextureS3tcSrgb = "WEBGL_compressed_texture_s3tc_srgb", Both [
        COMPRESSED_SRGB_S3TC_DXT1_EXT, COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT,
        COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT, COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT,
    ];
    /// The driver's own vendor and renderer names.
    WebglDebugRendererInfo = "WEBGL_debug_renderer_info", Both [
        UNMASKED_VENDOR_WEBGL, UNMASKED_RENDERER_WEBGL,
    ];
    /// The source that a shader is translated to for the driver.
    WebglDebugShaders = "WEBGL_debug_shaders", Both [];
    /// Depth and depth-stencil textures.
    WebglDepthTexture = "WEBGL_depth_texture", Webgl1 [UNSIGNED_INT_24_8_WEBGL];
    /// Rendering to several colour attachments at once.
    WebglDrawBuffers = "WEBGL_draw_buffers", Promoted [
        COLOR_ATTACHMENT0_WEBGL, COLOR_ATTACHMENT1_WEBGL, COLOR_ATTACHMENT2_WEBGL,
        COLOR_ATTACHMENT3_WEBGL, COLOR_ATTACHMENT4_WEBGL, COLOR_ATTACHMENT5_WEBGL,
        COLOR_ATTACHMENT6_WEBGL, COLOR_ATTACHMENT7_WEBGL, COLOR_ATTACHMENT8_WEBGL,
        COLOR_ATTACHMENT9_WEBGL, COLOR_ATTACHMENT10_WEBGL, COLOR_ATTACHMENT11_WEBGL,
        COLOR_ATTACHMENT12_WEBGL, COLOR_ATTACHMENT13_WEBGL, COLOR_ATTACHMENT14_WEBGL,
        COLOR_ATTACHMENT15_WEBGL, DRAW_BUFFER0_WEBGL, DRAW_BUFFER1_WEBGL, DRAW_BUFFER2_WEBGL,
        DRAW_BUFFER3_WEBGL, DRAW_BUFFER4_WEBGL, DRAW_BUFFER5_WEBGL, DRAW_BUFFER6_WEBGL,
        DRAW_BUFFER7_WEBGL, DRAW_BUFFER8_WEBGL, DRAW_BUFFER9_WEBGL, DRAW_BUFFER10_WEBGL,
        DRAW_BUFFER11_WEBGL, DRAW_BUFFER12_WEBGL, DRAW_BUFFER13_WEBGL, DRAW_BUFFER14_WEBGL,
        DRAW_BUFFER15_WEBGL, MAX_COLOR_ATTACHMENTS_WEBGL, MAX_DRAW_BUFFERS_WEBGL,
    ];
    /// Draws that start at any vertex and instance of their arrays.
    WebglDrawInstancedBaseVertexBaseInstance = "WEBGL_draw_instanced_base_vertex_base_instance", Webgl2 [];
    /// Loses and restores the context on purpose.
    WebglLoseContext = "WEBGL_lose_context", Both [];
    /// Many draws in one call, and `gl_DrawID`.
    WebglMultiDraw = "WEBGL_multi_draw", Both [];
    /// Many draws in one call, each from its own vertex and instance.
    WebglMultiDrawInstancedBaseVertexBaseInstance = "WEBGL_multi_draw_instanced_base_vertex_base_instance", Webgl2 [];
    /// Draws triangles as outlines.
    WebglPolygonMode = "WEBGL_polygon_mode", Both [
        POLYGON_MODE_WEBGL, POLYGON_OFFSET_LINE_WEBGL, LINE_WEBGL, FILL_WEBGL,
    ];
    /// Sampling the stencil of a depth-stencil texture.
    WebglStencilTexturing = "WEBGL_stencil_texturing", Webgl2 [
        DEPTH_STENCIL_TEXTURE_MODE_WEBGL, STENCIL_INDEX_WEBGL,
    ];
    }};
}
pub(crate) use with_extensions;
