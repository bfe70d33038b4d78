//! Finds out whether a driver can back WebGL 2, and within which limits.

use webgl_api::{
    driver::{ExtensionSet, Webgl2Limits},
    extensions::ExtensionId::{
        OesShaderMultisampleInterpolation, WebglClipCullDistance, WebglDrawBuffers,
    },
    gl,
    glsl::Dialect,
};

use super::capabilities::Queries;

impl Queries<'_> {
    pub fn webgl2_limits(&self, extensions: ExtensionSet) -> Option<Webgl2Limits> {
        if self.dialect == Dialect::Es100 || !extensions.contains(WebglDrawBuffers) {
            return None;
        }
        let desktop = self.dialect == Dialect::Core330;
        let float = |name| self.floats::<1>(name)[0];
        let float_if = |is_known: bool, name| if is_known { float(name) } else { 0.0 };
        let clips = extensions.contains(WebglClipCullDistance);
        // GL ES promises 8 of each with the extension, and Mesa 22 refuses to say if it has more.
        let culls = |name| match desktop {
            true => float_if(self.has("ARB_cull_distance"), name) as u32,
            false => 8 * u32::from(clips),
        };
        let interpolates = extensions.contains(OesShaderMultisampleInterpolation);
        let limits = Webgl2Limits {
            max_3d_texture_size: self.count(gl::MAX_3D_TEXTURE_SIZE),
            max_array_texture_layers: self.count(gl::MAX_ARRAY_TEXTURE_LAYERS),
            max_combined_uniform_blocks: self.count(gl::MAX_COMBINED_UNIFORM_BLOCKS),
            max_elements_indices: self.count(gl::MAX_ELEMENTS_INDICES),
            max_elements_vertices: self.count(gl::MAX_ELEMENTS_VERTICES),
            max_fragment_input_components: self.count(gl::MAX_FRAGMENT_INPUT_COMPONENTS),
            max_fragment_uniform_blocks: self.count(gl::MAX_FRAGMENT_UNIFORM_BLOCKS),
            max_samples: self.count(gl::MAX_SAMPLES),
            max_transform_feedback_interleaved_components: self
                .count(gl::MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS),
            max_transform_feedback_separate_attribs: self
                .count(gl::MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS),
            max_transform_feedback_separate_components: self
                .count(gl::MAX_TRANSFORM_FEEDBACK_SEPARATE_COMPONENTS),
            max_uniform_block_size: self.count(gl::MAX_UNIFORM_BLOCK_SIZE),
            max_uniform_buffer_bindings: self.count(gl::MAX_UNIFORM_BUFFER_BINDINGS),
            max_vertex_output_components: self.count(gl::MAX_VERTEX_OUTPUT_COMPONENTS),
            max_vertex_uniform_blocks: self.count(gl::MAX_VERTEX_UNIFORM_BLOCKS),
            uniform_buffer_offset_alignment: self.count(gl::UNIFORM_BUFFER_OFFSET_ALIGNMENT),
            max_element_index: match desktop && !self.has("ARB_ES3_compatibility") {
                true => u32::MAX,
                false => self.count(gl::MAX_ELEMENT_INDEX),
            },
            max_texture_lod_bias: float(gl::MAX_TEXTURE_LOD_BIAS),
            min_program_texel_offset: float(gl::MIN_PROGRAM_TEXEL_OFFSET) as i32,
            max_program_texel_offset: float(gl::MAX_PROGRAM_TEXEL_OFFSET) as i32,
            max_clip_distances: float_if(clips, gl::MAX_CLIP_DISTANCES_WEBGL) as u32,
            max_cull_distances: culls(gl::MAX_CULL_DISTANCES_WEBGL),
            max_combined_clip_and_cull_distances: culls(
                gl::MAX_COMBINED_CLIP_AND_CULL_DISTANCES_WEBGL,
            ),
            min_fragment_interpolation_offset: float_if(
                interpolates,
                gl::MIN_FRAGMENT_INTERPOLATION_OFFSET_OES,
            ),
            max_fragment_interpolation_offset: float_if(
                interpolates,
                gl::MAX_FRAGMENT_INTERPOLATION_OFFSET_OES,
            ),
            fragment_interpolation_offset_bits: float_if(
                interpolates,
                gl::FRAGMENT_INTERPOLATION_OFFSET_BITS_OES,
            ) as u32,
        };
        Some(limits.capped())
    }
}
