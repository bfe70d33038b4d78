//! The extensions that add to the shading language.

/// The extensions that add to the shading language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extensions {
    /// `OES_standard_derivatives`.
    pub standard_derivatives: bool,
    /// `EXT_frag_depth`.
    pub frag_depth: bool,
    /// `EXT_shader_texture_lod`.
    pub shader_texture_lod: bool,
    /// `WEBGL_draw_buffers`.
    pub draw_buffers: bool,
    /// `WEBGL_multi_draw`.
    pub multi_draw: bool,
    /// `WEBGL_blend_func_extended`.
    pub blend_func_extended: bool,
    /// `WEBGL_clip_cull_distance`.
    pub clip_cull_distance: bool,
    /// `EXT_conservative_depth`.
    pub conservative_depth: bool,
    /// `NV_shader_noperspective_interpolation`.
    pub noperspective_interpolation: bool,
    /// `OES_sample_variables`.
    pub sample_variables: bool,
    /// `OES_shader_multisample_interpolation`.
    pub multisample_interpolation: bool,
}

impl Extensions {
    pub(super) fn contains(mut self, extension: Extension) -> bool {
        *self.flag(extension)
    }

    pub(super) fn flag(&mut self, extension: Extension) -> &mut bool {
        match extension {
            Extension::StandardDerivatives => &mut self.standard_derivatives,
            Extension::FragDepth => &mut self.frag_depth,
            Extension::ShaderTextureLod => &mut self.shader_texture_lod,
            Extension::DrawBuffers => &mut self.draw_buffers,
            Extension::MultiDraw => &mut self.multi_draw,
            Extension::BlendFuncExtended => &mut self.blend_func_extended,
            Extension::ClipCullDistance => &mut self.clip_cull_distance,
            Extension::ConservativeDepth => &mut self.conservative_depth,
            Extension::NoperspectiveInterpolation => &mut self.noperspective_interpolation,
            Extension::SampleVariables => &mut self.sample_variables,
            Extension::MultisampleInterpolation => &mut self.multisample_interpolation,
        }
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Extension> {
        let all = Extension::ALL.into_iter();
        all.filter(move |&extension| self.contains(extension))
    }
}

/// One of [`Extensions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extension {
    StandardDerivatives,
    FragDepth,
    ShaderTextureLod,
    DrawBuffers,
    MultiDraw,
    BlendFuncExtended,
    ClipCullDistance,
    ConservativeDepth,
    NoperspectiveInterpolation,
    SampleVariables,
    MultisampleInterpolation,
}

impl Extension {
    pub const ALL: [Self; 11] = [
        Self::StandardDerivatives,
        Self::FragDepth,
        Self::ShaderTextureLod,
        Self::DrawBuffers,
        Self::MultiDraw,
        Self::BlendFuncExtended,
        Self::ClipCullDistance,
        Self::ConservativeDepth,
        Self::NoperspectiveInterpolation,
        Self::SampleVariables,
        Self::MultisampleInterpolation,
    ];

    /// The name in an `#extension` directive, which is also a macro.
    pub fn glsl_name(self) -> &'static str {
        match self {
            Self::StandardDerivatives => "GL_OES_standard_derivatives",
            Self::FragDepth => "GL_EXT_frag_depth",
            Self::ShaderTextureLod => "GL_EXT_shader_texture_lod",
            Self::DrawBuffers => "GL_EXT_draw_buffers",
            Self::MultiDraw => "GL_ANGLE_multi_draw",
            Self::BlendFuncExtended => "GL_EXT_blend_func_extended",
            Self::ClipCullDistance => "GL_ANGLE_clip_cull_distance",
            Self::ConservativeDepth => "GL_EXT_conservative_depth",
            Self::NoperspectiveInterpolation => "GL_NV_shader_noperspective_interpolation",
            Self::SampleVariables => "GL_OES_sample_variables",
            Self::MultisampleInterpolation => "GL_OES_shader_multisample_interpolation",
        }
    }

    /// The name that `getExtension` takes.
    pub fn webgl_name(self) -> &'static str {
        match self {
            Self::DrawBuffers => "WEBGL_draw_buffers",
            Self::MultiDraw => "WEBGL_multi_draw",
            Self::BlendFuncExtended => "WEBGL_blend_func_extended",
            Self::ClipCullDistance => "WEBGL_clip_cull_distance",
            _ => &self.glsl_name()["GL_".len()..],
        }
    }

    /// What to do to use the extension in a shader.
    pub fn how_to_enable(self) -> String {
        format!(
            "enable {} on the context before compiling, and start the shader with \
             `#extension {} : enable`",
            self.webgl_name(),
            self.glsl_name()
        )
    }
}
