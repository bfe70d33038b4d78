//! Every extension that this crate implements, with its constants.

/// Gives the table to another macro, which makes something for each row.
macro_rules! with_extensions {
    ($make:ident) => { $make! {
    /// Draws many instances of the same vertices in one call.
    AngleInstancedArrays = "ANGLE_instanced_arrays" [VERTEX_ATTRIB_ARRAY_DIVISOR_ANGLE];
    /// The `MIN_EXT` and `MAX_EXT` blend equations.
    ExtBlendMinmax = "EXT_blend_minmax" [MIN_EXT, MAX_EXT];
    /// Chooses the origin and depth range of clip space.
    ExtClipControl = "EXT_clip_control" [
        LOWER_LEFT_EXT, UPPER_LEFT_EXT, NEGATIVE_ONE_TO_ONE_EXT, ZERO_TO_ONE_EXT, CLIP_ORIGIN_EXT,
        CLIP_DEPTH_MODE_EXT,
    ];
    /// Rendering to 16-bit floating-point colour buffers.
    ExtColorBufferHalfFloat = "EXT_color_buffer_half_float" [
        RGBA16F_EXT, RGB16F_EXT, FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE_EXT, UNSIGNED_NORMALIZED_EXT,
    ];
    /// Clamps depth in place of clipping at the near and far planes.
    ExtDepthClamp = "EXT_depth_clamp" [DEPTH_CLAMP_EXT];
    /// Measures how long the GPU takes over a run of commands.
    ExtDisjointTimerQuery = "EXT_disjoint_timer_query" [
        QUERY_COUNTER_BITS_EXT, CURRENT_QUERY_EXT, QUERY_RESULT_EXT, QUERY_RESULT_AVAILABLE_EXT,
        TIME_ELAPSED_EXT, TIMESTAMP_EXT, GPU_DISJOINT_EXT,
    ];
    /// Blending into 32-bit floating-point colour buffers.
    ExtFloatBlend = "EXT_float_blend" [];
    /// `gl_FragDepthEXT` in fragment shaders.
    ExtFragDepth = "EXT_frag_depth" [];
    /// Limits the polygon offset.
    ExtPolygonOffsetClamp = "EXT_polygon_offset_clamp" [POLYGON_OFFSET_CLAMP_EXT];
    /// sRGB textures and renderbuffers.
    ExtSrgb = "EXT_sRGB" [
        SRGB_EXT, SRGB_ALPHA_EXT, SRGB8_ALPHA8_EXT, FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING_EXT,
    ];
    /// Texture lookups with an explicit level or gradient in fragment shaders.
    ExtShaderTextureLod = "EXT_shader_texture_lod" [];
    /// BPTC (BC6H and BC7) compressed textures.
    ExtTextureCompressionBptc = "EXT_texture_compression_bptc" [
        COMPRESSED_RGBA_BPTC_UNORM_EXT, COMPRESSED_SRGB_ALPHA_BPTC_UNORM_EXT,
        COMPRESSED_RGB_BPTC_SIGNED_FLOAT_EXT, COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT_EXT,
    ];
    /// RGTC (BC4 and BC5) compressed textures.
    ExtTextureCompressionRgtc = "EXT_texture_compression_rgtc" [
        COMPRESSED_RED_RGTC1_EXT, COMPRESSED_SIGNED_RED_RGTC1_EXT, COMPRESSED_RED_GREEN_RGTC2_EXT,
        COMPRESSED_SIGNED_RED_GREEN_RGTC2_EXT,
    ];
    /// Anisotropic texture filtering.
    ExtTextureFilterAnisotropic = "EXT_texture_filter_anisotropic" [
        TEXTURE_MAX_ANISOTROPY_EXT, MAX_TEXTURE_MAX_ANISOTROPY_EXT,
    ];
    /// A wrap mode that mirrors once and then clamps.
    ExtTextureMirrorClampToEdge = "EXT_texture_mirror_clamp_to_edge" [MIRROR_CLAMP_TO_EDGE_EXT];
    /// Polls whether a program has finished linking, without waiting for it.
    KhrParallelShaderCompile = "KHR_parallel_shader_compile" [COMPLETION_STATUS_KHR];
    /// 32-bit indices in `draw_elements`.
    OesElementIndexUint = "OES_element_index_uint" [];
    /// Rendering to any level of a texture.
    OesFboRenderMipmap = "OES_fbo_render_mipmap" [];
    /// `dFdx`, `dFdy` and `fwidth` in fragment shaders.
    OesStandardDerivatives = "OES_standard_derivatives" [FRAGMENT_SHADER_DERIVATIVE_HINT_OES];
    /// 32-bit floating-point textures.
    OesTextureFloat = "OES_texture_float" [];
    /// Linear filtering of 32-bit floating-point textures.
    OesTextureFloatLinear = "OES_texture_float_linear" [];
    /// 16-bit floating-point textures.
    OesTextureHalfFloat = "OES_texture_half_float" [HALF_FLOAT_OES];
    /// Linear filtering of 16-bit floating-point textures.
    OesTextureHalfFloatLinear = "OES_texture_half_float_linear" [];
    /// Objects that hold the whole vertex attribute set-up.
    OesVertexArrayObject = "OES_vertex_array_object" [VERTEX_ARRAY_BINDING_OES];
    /// Blending with a second colour from the fragment shader.
    WebglBlendFuncExtended = "WEBGL_blend_func_extended" [
        SRC1_COLOR_WEBGL, SRC1_ALPHA_WEBGL, ONE_MINUS_SRC1_COLOR_WEBGL, ONE_MINUS_SRC1_ALPHA_WEBGL,
        MAX_DUAL_SOURCE_DRAW_BUFFERS_WEBGL,
    ];
    /// Rendering to 32-bit floating-point colour buffers.
    WebglColorBufferFloat = "WEBGL_color_buffer_float" [
        RGBA32F_EXT, FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE_EXT, UNSIGNED_NORMALIZED_EXT,
    ];
    /// ASTC compressed textures.
    WebglCompressedTextureAstc = "WEBGL_compressed_texture_astc" [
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
    WebglCompressedTextureEtc = "WEBGL_compressed_texture_etc" [
        COMPRESSED_R11_EAC, COMPRESSED_SIGNED_R11_EAC, COMPRESSED_RG11_EAC,
        COMPRESSED_SIGNED_RG11_EAC, COMPRESSED_RGB8_ETC2, COMPRESSED_SRGB8_ETC2,
        COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2, COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2,
        COMPRESSED_RGBA8_ETC2_EAC, COMPRESSED_SRGB8_ALPHA8_ETC2_EAC,
    ];
    /// ETC1 compressed textures.
    WebglCompressedTextureEtc1 = "WEBGL_compressed_texture_etc1" [COMPRESSED_RGB_ETC1_WEBGL];
    /// S3TC (DXT1, DXT3 and DXT5) compressed textures.
    WebglCompressedTextureS3tc = "WEBGL_compressed_texture_s3tc" [
        COMPRESSED_RGB_S3TC_DXT1_EXT, COMPRESSED_RGBA_S3TC_DXT1_EXT, COMPRESSED_RGBA_S3TC_DXT3_EXT,
        COMPRESSED_RGBA_S3TC_DXT5_EXT,
    ];
    /// S3TC compressed textures in sRGB.
    WebglCompressedTextureS3tcSrgb = "WEBGL_compressed_texture_s3tc_srgb" [
        COMPRESSED_SRGB_S3TC_DXT1_EXT, COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT,
        COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT, COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT,
    ];
    /// The driver's own vendor and renderer names.
    WebglDebugRendererInfo = "WEBGL_debug_renderer_info" [
        UNMASKED_VENDOR_WEBGL, UNMASKED_RENDERER_WEBGL,
    ];
    /// The source that a shader is translated to for the driver.
    WebglDebugShaders = "WEBGL_debug_shaders" [];
    /// Depth and depth-stencil textures.
    WebglDepthTexture = "WEBGL_depth_texture" [UNSIGNED_INT_24_8_WEBGL];
    /// Rendering to several colour attachments at once.
    WebglDrawBuffers = "WEBGL_draw_buffers" [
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
    /// Loses and restores the context on purpose.
    WebglLoseContext = "WEBGL_lose_context" [];
    /// Many draws in one call, and `gl_DrawID`.
    WebglMultiDraw = "WEBGL_multi_draw" [];
    /// Draws triangles as outlines.
    WebglPolygonMode = "WEBGL_polygon_mode" [
        POLYGON_MODE_WEBGL, POLYGON_OFFSET_LINE_WEBGL, LINE_WEBGL, FILL_WEBGL,
    ];
    }};
}
pub(crate) use with_extensions;
