//! The values of `get_parameter` that describe the implementation.

use crate::{
    Parameter,
    formats::CompressedFormat,
    gl::{self, GLenum},
    state::State,
};

const NAME: &str = "webgl-native";

pub(super) fn implementation_value(state: &State, pname: GLenum) -> Option<Parameter> {
    let (limits, driver) = (state.device.limits(), state.device.capabilities());
    let (version, language) = if state.device.is_webgl2() {
        ("2.0", "3.00")
    } else {
        ("1.0", "1.0")
    };
    Some(match pname {
        gl::ALIASED_LINE_WIDTH_RANGE => limits.aliased_line_width_range[..].into(),
        gl::ALIASED_POINT_SIZE_RANGE => limits.aliased_point_size_range[..].into(),
        gl::COMPRESSED_TEXTURE_FORMATS => {
            Parameter::Uints(CompressedFormat::enabled(state.device.extensions()))
        }
        gl::GPU_DISJOINT_EXT => state.device.driver().timers_disjoint().into(),
        gl::MAX_COLOR_ATTACHMENTS_WEBGL | gl::MAX_DRAW_BUFFERS_WEBGL => {
            limits.max_draw_buffers.into()
        }
        gl::MAX_COMBINED_TEXTURE_IMAGE_UNITS => limits.max_combined_texture_image_units.into(),
        gl::MAX_CUBE_MAP_TEXTURE_SIZE => limits.max_cube_map_texture_size.into(),
        gl::MAX_DUAL_SOURCE_DRAW_BUFFERS_WEBGL => limits.max_dual_source_draw_buffers.into(),
        gl::MAX_FRAGMENT_UNIFORM_VECTORS => limits.max_fragment_uniform_vectors.into(),
        gl::MAX_RENDERBUFFER_SIZE => limits.max_renderbuffer_size.into(),
        gl::MAX_TEXTURE_IMAGE_UNITS => limits.max_texture_image_units.into(),
        gl::MAX_TEXTURE_MAX_ANISOTROPY_EXT => limits.max_texture_max_anisotropy.into(),
        gl::MAX_TEXTURE_SIZE => limits.max_texture_size.into(),
        gl::MAX_VARYING_VECTORS => limits.max_varying_vectors.into(),
        gl::MAX_VERTEX_ATTRIBS => limits.max_vertex_attribs.into(),
        gl::MAX_VERTEX_TEXTURE_IMAGE_UNITS => limits.max_vertex_texture_image_units.into(),
        gl::MAX_VERTEX_UNIFORM_VECTORS => limits.max_vertex_uniform_vectors.into(),
        gl::MAX_VIEWPORT_DIMS => limits.max_viewport_dims.map(u32::cast_signed)[..].into(),
        gl::RENDERER | gl::VENDOR => NAME.into(),
        gl::SHADING_LANGUAGE_VERSION => {
            Parameter::String(format!("WebGL GLSL ES {language} ({NAME})"))
        }
        gl::SUBPIXEL_BITS => limits.subpixel_bits.into(),
        gl::TIMESTAMP_EXT => Parameter::Int(state.device.driver().timestamp()),
        gl::UNMASKED_RENDERER_WEBGL => driver.renderer.as_str().into(),
        gl::UNMASKED_VENDOR_WEBGL => driver.vendor.as_str().into(),
        gl::VERSION => Parameter::String(format!("WebGL {version} ({})", driver.version)),
        _ => return None,
    })
}

/// Those that WebGL 2 and its extensions add.
pub(super) fn webgl2_limit(state: &State, pname: GLenum) -> Option<Parameter> {
    let (shared, limits) = (state.device.limits(), state.device.webgl2_limits());
    let combined = |blocks: u32, vectors: u32| {
        Parameter::Int(
            i64::from(blocks) * i64::from(limits.max_uniform_block_size) / 4
                + i64::from(vectors) * 4,
        )
    };
    Some(match pname {
        gl::MAX_3D_TEXTURE_SIZE => limits.max_3d_texture_size.into(),
        gl::MAX_ARRAY_TEXTURE_LAYERS => limits.max_array_texture_layers.into(),
        gl::MAX_COMBINED_UNIFORM_BLOCKS => limits.max_combined_uniform_blocks.into(),
        gl::MAX_ELEMENT_INDEX => limits.max_element_index.into(),
        gl::MAX_ELEMENTS_INDICES => limits.max_elements_indices.into(),
        gl::MAX_ELEMENTS_VERTICES => limits.max_elements_vertices.into(),
        gl::MAX_FRAGMENT_INPUT_COMPONENTS => limits.max_fragment_input_components.into(),
        gl::MAX_FRAGMENT_UNIFORM_BLOCKS => limits.max_fragment_uniform_blocks.into(),
        gl::MAX_PROGRAM_TEXEL_OFFSET => limits.max_program_texel_offset.into(),
        gl::MAX_SAMPLES => limits.max_samples.into(),
        gl::MAX_TEXTURE_LOD_BIAS => limits.max_texture_lod_bias.into(),
        gl::MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS => {
            limits.max_transform_feedback_interleaved_components.into()
        }
        gl::MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS => {
            limits.max_transform_feedback_separate_attribs.into()
        }
        gl::MAX_TRANSFORM_FEEDBACK_SEPARATE_COMPONENTS => {
            limits.max_transform_feedback_separate_components.into()
        }
        gl::MAX_UNIFORM_BLOCK_SIZE => limits.max_uniform_block_size.into(),
        gl::MAX_UNIFORM_BUFFER_BINDINGS => limits.max_uniform_buffer_bindings.into(),
        gl::MAX_VERTEX_OUTPUT_COMPONENTS => limits.max_vertex_output_components.into(),
        gl::MAX_VERTEX_UNIFORM_BLOCKS => limits.max_vertex_uniform_blocks.into(),
        gl::MIN_PROGRAM_TEXEL_OFFSET => limits.min_program_texel_offset.into(),
        gl::UNIFORM_BUFFER_OFFSET_ALIGNMENT => limits.uniform_buffer_offset_alignment.into(),
        gl::MAX_CLIP_DISTANCES_WEBGL => limits.max_clip_distances.into(),
        gl::MAX_CULL_DISTANCES_WEBGL => limits.max_cull_distances.into(),
        gl::MAX_COMBINED_CLIP_AND_CULL_DISTANCES_WEBGL => {
            limits.max_combined_clip_and_cull_distances.into()
        }
        gl::MIN_FRAGMENT_INTERPOLATION_OFFSET_OES => {
            limits.min_fragment_interpolation_offset.into()
        }
        gl::MAX_FRAGMENT_INTERPOLATION_OFFSET_OES => {
            limits.max_fragment_interpolation_offset.into()
        }
        gl::FRAGMENT_INTERPOLATION_OFFSET_BITS_OES => {
            limits.fragment_interpolation_offset_bits.into()
        }
        gl::MAX_CLIENT_WAIT_TIMEOUT_WEBGL | gl::MAX_SERVER_WAIT_TIMEOUT => 0.into(),
        gl::MAX_COMBINED_FRAGMENT_UNIFORM_COMPONENTS => combined(
            limits.max_fragment_uniform_blocks,
            shared.max_fragment_uniform_vectors,
        ),
        gl::MAX_COMBINED_VERTEX_UNIFORM_COMPONENTS => combined(
            limits.max_vertex_uniform_blocks,
            shared.max_vertex_uniform_vectors,
        ),
        gl::MAX_FRAGMENT_UNIFORM_COMPONENTS => (shared.max_fragment_uniform_vectors * 4).into(),
        gl::MAX_VARYING_COMPONENTS => (shared.max_varying_vectors * 4).into(),
        gl::MAX_VERTEX_UNIFORM_COMPONENTS => (shared.max_vertex_uniform_vectors * 4).into(),
        _ => return None,
    })
}
