//! `get_parameter`.

use std::rc::Rc;

use super::rasterization::is_enabled;
use crate::{
    Parameter, WebGlBuffer, WebGlFramebuffer, WebGlProgram, WebGlRenderbuffer,
    WebGlRenderingContext, WebGlTexture, WebGlVertexArrayObject,
    diagnostics::{InvalidOperation, Result, bad_enum},
    driver::{Rect, Switches, TextureTarget},
    formats::{CompressedFormat, Packing},
    gl::{self, GLenum},
    registry::ExtensionId,
    state::State,
};

const NAME: &str = "webgl-native";

impl WebGlRenderingContext {
    /// A setting, binding or limit of the context, such as `VIEWPORT` or `MAX_TEXTURE_SIZE`.
    #[doc(alias = "getParameter")]
    #[track_caller]
    pub fn get_parameter(&self, pname: GLenum) -> Parameter {
        self.call("get_parameter", |state| get_parameter(state, pname))
    }
}

/// The extension that adds a parameter, for those that are not in the core.
fn extension_of(pname: GLenum) -> Option<ExtensionId> {
    Some(match pname {
        gl::CLIP_ORIGIN_EXT | gl::CLIP_DEPTH_MODE_EXT => ExtensionId::ExtClipControl,
        gl::TIMESTAMP_EXT | gl::GPU_DISJOINT_EXT => ExtensionId::ExtDisjointTimerQuery,
        gl::POLYGON_OFFSET_CLAMP_EXT => ExtensionId::ExtPolygonOffsetClamp,
        gl::MAX_TEXTURE_MAX_ANISOTROPY_EXT => ExtensionId::ExtTextureFilterAnisotropic,
        gl::FRAGMENT_SHADER_DERIVATIVE_HINT_OES => ExtensionId::OesStandardDerivatives,
        gl::VERTEX_ARRAY_BINDING_OES => ExtensionId::OesVertexArrayObject,
        gl::MAX_DUAL_SOURCE_DRAW_BUFFERS_WEBGL => ExtensionId::WebglBlendFuncExtended,
        gl::UNMASKED_VENDOR_WEBGL | gl::UNMASKED_RENDERER_WEBGL => {
            ExtensionId::WebglDebugRendererInfo
        }
        gl::MAX_COLOR_ATTACHMENTS_WEBGL | gl::MAX_DRAW_BUFFERS_WEBGL..=gl::DRAW_BUFFER15_WEBGL => {
            ExtensionId::WebglDrawBuffers
        }
        gl::POLYGON_MODE_WEBGL => ExtensionId::WebglPolygonMode,
        _ => return None,
    })
}

fn rect(
    Rect {
        x,
        y,
        width,
        height,
    }: Rect,
) -> Parameter {
    Parameter::Ints(vec![x, y, width as i32, height as i32])
}

fn get_parameter(state: &State, pname: GLenum) -> Result<Parameter> {
    if let Some(extension) = extension_of(pname) {
        state.device.require(extension, "pname", pname)?;
    }
    match pname {
        _ if Switches::ALL.contains(&pname) => is_enabled(state, pname).map(Parameter::from),
        gl::IMPLEMENTATION_COLOR_READ_FORMAT | gl::IMPLEMENTATION_COLOR_READ_TYPE => {
            let target = state
                .targets
                .describe(&state.device)
                .map_err(|_| InvalidOperation::NoReadFormat)?;
            let format = target
                .has_color()
                .then(|| Packing::read_from(target.channels));
            let format = format.ok_or(InvalidOperation::NoColorAttachment)?;
            Ok(if pname == gl::IMPLEMENTATION_COLOR_READ_TYPE {
                format.ty
            } else {
                format.format
            }
            .into())
        }
        _ => [
            binding,
            raster_setting,
            other_setting,
            target_property,
            implementation_value,
        ]
        .into_iter()
        .find_map(|group| group(state, pname))
        .ok_or_else(|| bad_enum("pname", pname, "the name of a setting, binding or limit")),
    }
}

fn binding(state: &State, pname: GLenum) -> Option<Parameter> {
    let texture = |target: TextureTarget| WebGlTexture(state.textures.bound(target).ok()).into();
    let buffer = |target| {
        WebGlBuffer(
            state
                .vertices
                .with_buffer(target, |it| Ok(Rc::clone(it)))
                .ok(),
        )
        .into()
    };
    Some(match pname {
        gl::ACTIVE_TEXTURE => state.textures.active().into(),
        gl::ARRAY_BUFFER_BINDING => buffer(gl::ARRAY_BUFFER),
        gl::CURRENT_PROGRAM => WebGlProgram(state.program.get().cloned()).into(),
        gl::ELEMENT_ARRAY_BUFFER_BINDING => buffer(gl::ELEMENT_ARRAY_BUFFER),
        gl::FRAMEBUFFER_BINDING => WebGlFramebuffer(state.targets.framebuffer().cloned()).into(),
        gl::RENDERBUFFER_BINDING => WebGlRenderbuffer(state.targets.renderbuffer().cloned()).into(),
        gl::TEXTURE_BINDING_2D => texture(TextureTarget::Texture2d),
        gl::TEXTURE_BINDING_CUBE_MAP => texture(TextureTarget::CubeMap),
        gl::VERTEX_ARRAY_BINDING_OES => {
            WebGlVertexArrayObject(state.vertices.bound_array().cloned()).into()
        }
        _ => return None,
    })
}

fn raster_setting(state: &State, pname: GLenum) -> Option<Parameter> {
    let raster = state.raster.settings();
    let (blend, [front, back]) = (&raster.blend, raster.stencil);
    Some(match pname {
        gl::BLEND_COLOR => blend.color[..].into(),
        gl::BLEND_EQUATION_RGB => blend.equations[0].into(),
        gl::BLEND_EQUATION_ALPHA => blend.equations[1].into(),
        gl::BLEND_SRC_RGB => blend.factors[0].into(),
        gl::BLEND_DST_RGB => blend.factors[1].into(),
        gl::BLEND_SRC_ALPHA => blend.factors[2].into(),
        gl::BLEND_DST_ALPHA => blend.factors[3].into(),
        gl::CLIP_ORIGIN_EXT => raster.clip_control[0].into(),
        gl::CLIP_DEPTH_MODE_EXT => raster.clip_control[1].into(),
        gl::COLOR_WRITEMASK => raster.color_mask[..].into(),
        gl::CULL_FACE_MODE => raster.cull_face.into(),
        gl::DEPTH_FUNC => raster.depth_func.into(),
        gl::DEPTH_RANGE => raster.depth_range[..].into(),
        gl::DEPTH_WRITEMASK => raster.depth_mask.into(),
        gl::FRONT_FACE => raster.front_face.into(),
        gl::LINE_WIDTH => raster.line_width.into(),
        gl::POLYGON_MODE_WEBGL => raster.polygon_mode.into(),
        gl::POLYGON_OFFSET_FACTOR => raster.polygon_offset[0].into(),
        gl::POLYGON_OFFSET_UNITS => raster.polygon_offset[1].into(),
        gl::POLYGON_OFFSET_CLAMP_EXT => raster.polygon_offset[2].into(),
        gl::SAMPLE_COVERAGE_VALUE => raster.sample_coverage.0.into(),
        gl::SAMPLE_COVERAGE_INVERT => raster.sample_coverage.1.into(),
        gl::SCISSOR_BOX => rect(raster.scissor),
        gl::STENCIL_FUNC => front.func.into(),
        gl::STENCIL_REF => front.reference.into(),
        gl::STENCIL_VALUE_MASK => front.value_mask.into(),
        gl::STENCIL_WRITEMASK => front.write_mask.into(),
        gl::STENCIL_FAIL => front.operations[0].into(),
        gl::STENCIL_PASS_DEPTH_FAIL => front.operations[1].into(),
        gl::STENCIL_PASS_DEPTH_PASS => front.operations[2].into(),
        gl::STENCIL_BACK_FUNC => back.func.into(),
        gl::STENCIL_BACK_REF => back.reference.into(),
        gl::STENCIL_BACK_VALUE_MASK => back.value_mask.into(),
        gl::STENCIL_BACK_WRITEMASK => back.write_mask.into(),
        gl::STENCIL_BACK_FAIL => back.operations[0].into(),
        gl::STENCIL_BACK_PASS_DEPTH_FAIL => back.operations[1].into(),
        gl::STENCIL_BACK_PASS_DEPTH_PASS => back.operations[2].into(),
        gl::VIEWPORT => rect(raster.viewport),
        _ => return None,
    })
}

fn other_setting(state: &State, pname: GLenum) -> Option<Parameter> {
    let clear = state.raster.clear_values();
    Some(match pname {
        gl::COLOR_CLEAR_VALUE => clear.color[..].into(),
        gl::DEPTH_CLEAR_VALUE => clear.depth.into(),
        gl::STENCIL_CLEAR_VALUE => clear.stencil.into(),
        _ => {
            return state
                .hints
                .get(pname)
                .map(Parameter::from)
                .or_else(|| state.pixel_store.get(pname));
        }
    })
}

/// What the bound framebuffer is like. An incomplete one has no bits.
fn target_property(state: &State, pname: GLenum) -> Option<Parameter> {
    let channels = || {
        state
            .targets
            .describe(&state.device)
            .unwrap_or_default()
            .channels
    };
    let samples = if state.targets.framebuffer().is_some() {
        0
    } else {
        state.targets.canvas().samples()
    };
    let value: u32 = match pname {
        gl::RED_BITS..=gl::ALPHA_BITS => channels().color[(pname - gl::RED_BITS) as usize].into(),
        gl::DEPTH_BITS => channels().depth.into(),
        gl::STENCIL_BITS => channels().stencil.into(),
        gl::SAMPLE_BUFFERS => samples.min(1),
        gl::SAMPLES => samples,
        _ => {
            let index = pname
                .checked_sub(gl::DRAW_BUFFER0_WEBGL)
                .filter(|&i| i < state.device.limits().max_draw_buffers)?;
            match state.targets.framebuffer() {
                Some(object) if object.draw_buffers() >> index & 1 != 0 => {
                    gl::COLOR_ATTACHMENT0 + index
                }
                None if index == 0 && state.targets.canvas().is_drawn_to() => gl::BACK,
                _ => gl::NONE,
            }
        }
    };
    Some(value.into())
}

fn implementation_value(state: &State, pname: GLenum) -> Option<Parameter> {
    let (limits, driver) = (state.device.limits(), state.device.capabilities());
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
        gl::SHADING_LANGUAGE_VERSION => Parameter::String(format!("WebGL GLSL ES 1.0 ({NAME})")),
        gl::SUBPIXEL_BITS => limits.subpixel_bits.into(),
        gl::TIMESTAMP_EXT => Parameter::Int(state.device.driver().timestamp()),
        gl::UNMASKED_RENDERER_WEBGL => driver.renderer.as_str().into(),
        gl::UNMASKED_VENDOR_WEBGL => driver.vendor.as_str().into(),
        gl::VERSION => Parameter::String(format!("WebGL 1.0 ({})", driver.version)),
        _ => return None,
    })
}
