//! `get_parameter`.

use std::rc::Rc;

use super::{
    limits::{implementation_value, webgl2_limit},
    rasterization::is_enabled,
};
use crate::{
    Parameter, WebGlBuffer, WebGlFramebuffer, WebGlProgram, WebGlRenderbuffer,
    WebGlRenderingContext, WebGlSampler, WebGlTexture, WebGlTransformFeedback,
    WebGlVertexArrayObject,
    diagnostics::{InvalidOperation, Result, bad_enum},
    driver::{Rect, Switches, TextureTarget},
    formats::Packing,
    gl::{self, GLenum},
    registry::ExtensionId,
    state::{Binding, State},
};

impl WebGlRenderingContext {
    /// A setting, binding or limit of the context, such as `VIEWPORT` or `MAX_TEXTURE_SIZE`.
    #[doc(alias = "getParameter")]
    #[track_caller]
    pub fn get_parameter(&self, pname: GLenum) -> Parameter {
        self.call("get_parameter", |state| get_parameter(state, pname))
    }
}

/// The extension that adds a parameter, for those that are not in the core.
fn extension_of(pname: GLenum, is_webgl2: bool) -> Option<ExtensionId> {
    Some(match pname {
        gl::CLIP_ORIGIN_EXT | gl::CLIP_DEPTH_MODE_EXT => ExtensionId::ExtClipControl,
        gl::TIMESTAMP_EXT | gl::GPU_DISJOINT_EXT if is_webgl2 => {
            ExtensionId::ExtDisjointTimerQueryWebgl2
        }
        gl::MAX_CLIP_DISTANCES_WEBGL
        | gl::MAX_CULL_DISTANCES_WEBGL
        | gl::MAX_COMBINED_CLIP_AND_CULL_DISTANCES_WEBGL => ExtensionId::WebglClipCullDistance,
        gl::MIN_FRAGMENT_INTERPOLATION_OFFSET_OES..=gl::FRAGMENT_INTERPOLATION_OFFSET_BITS_OES => {
            ExtensionId::OesShaderMultisampleInterpolation
        }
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
    if let Some(extension) = extension_of(pname, state.device.is_webgl2()) {
        state.device.require(extension, "pname", pname)?;
    }
    match pname {
        _ if Switches::ALL.contains(&pname) => is_enabled(state, pname).map(Parameter::from),
        gl::IMPLEMENTATION_COLOR_READ_FORMAT | gl::IMPLEMENTATION_COLOR_READ_TYPE => {
            let target = state
                .targets
                .describe(&state.device, Binding::Read)
                .map_err(|_| InvalidOperation::NoReadFormat)?;
            let stored = target.read.ok_or(InvalidOperation::NoColorAttachment)?;
            let format = match state.device.is_webgl2() {
                true => stored.packing_in(state.device.extensions()),
                false => Packing::read_from(stored.channels),
            };
            Ok(if pname == gl::IMPLEMENTATION_COLOR_READ_TYPE {
                format.ty
            } else {
                format.format
            }
            .into())
        }
        _ if let Some(value) =
            webgl2_binding(state, pname).or_else(|| webgl2_limit(state, pname)) =>
        {
            state.device.require_webgl2("pname", pname).map(|()| value)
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
        gl::FRAMEBUFFER_BINDING => {
            WebGlFramebuffer(state.targets.framebuffer(Binding::Draw).cloned()).into()
        }
        gl::RENDERBUFFER_BINDING => WebGlRenderbuffer(state.targets.renderbuffer().cloned()).into(),
        gl::TEXTURE_BINDING_2D => texture(TextureTarget::Texture2d),
        gl::TEXTURE_BINDING_CUBE_MAP => texture(TextureTarget::CubeMap),
        gl::VERTEX_ARRAY_BINDING_OES => {
            WebGlVertexArrayObject(state.vertices.bound_array().cloned()).into()
        }
        _ => return None,
    })
}

fn webgl2_binding(state: &State, pname: GLenum) -> Option<Parameter> {
    let texture = |target| WebGlTexture(state.textures.bound(target).ok()).into();
    let buffer = |target| WebGlBuffer(state.buffers.bound(target).cloned()).into();
    let read = state.targets.framebuffer(Binding::Read);
    Some(match pname {
        gl::COPY_READ_BUFFER_BINDING => buffer(gl::COPY_READ_BUFFER),
        gl::COPY_WRITE_BUFFER_BINDING => buffer(gl::COPY_WRITE_BUFFER),
        gl::PIXEL_PACK_BUFFER_BINDING => buffer(gl::PIXEL_PACK_BUFFER),
        gl::PIXEL_UNPACK_BUFFER_BINDING => buffer(gl::PIXEL_UNPACK_BUFFER),
        gl::READ_BUFFER => match read {
            Some(framebuffer) => framebuffer.read_buffer().into(),
            None if state.targets.canvas().is_read() => gl::BACK.into(),
            None => gl::NONE.into(),
        },
        gl::READ_FRAMEBUFFER_BINDING => WebGlFramebuffer(read.cloned()).into(),
        gl::SAMPLER_BINDING => WebGlSampler(state.textures.active_sampler().cloned()).into(),
        gl::TEXTURE_BINDING_2D_ARRAY => texture(TextureTarget::Array),
        gl::TEXTURE_BINDING_3D => texture(TextureTarget::Texture3d),
        gl::TRANSFORM_FEEDBACK_ACTIVE => state.feedback.object().is_active().into(),
        gl::TRANSFORM_FEEDBACK_BINDING => {
            WebGlTransformFeedback(state.feedback.bound_object().cloned()).into()
        }
        gl::TRANSFORM_FEEDBACK_BUFFER_BINDING => buffer(gl::TRANSFORM_FEEDBACK_BUFFER),
        gl::TRANSFORM_FEEDBACK_PAUSED => state.feedback.object().is_paused().into(),
        gl::UNIFORM_BUFFER_BINDING => buffer(gl::UNIFORM_BUFFER),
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
                .or_else(|| state.pixel_store.get(&state.device, pname));
        }
    })
}

/// What the bound framebuffer is like. An incomplete one has no bits.
fn target_property(state: &State, pname: GLenum) -> Option<Parameter> {
    let target = || {
        state
            .targets
            .describe(&state.device, Binding::Draw)
            .unwrap_or_default()
    };
    let channels = || target().channels;
    let value: u32 = match pname {
        gl::RED_BITS..=gl::ALPHA_BITS => channels().color[(pname - gl::RED_BITS) as usize].into(),
        gl::DEPTH_BITS => channels().depth.into(),
        gl::STENCIL_BITS => channels().stencil.into(),
        gl::SAMPLE_BUFFERS => target().samples.min(1),
        gl::SAMPLES => target().samples,
        _ => {
            let index = pname
                .checked_sub(gl::DRAW_BUFFER0_WEBGL)
                .filter(|&i| i < state.device.limits().max_draw_buffers)?;
            match state.targets.framebuffer(Binding::Draw) {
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
