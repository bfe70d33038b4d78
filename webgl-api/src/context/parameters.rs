//! `get_parameter`.

use std::rc::Rc;

use super::{State, WebGlRenderingContext};
use crate::{
    Parameter, WebGlBuffer, WebGlFramebuffer, WebGlProgram, WebGlRenderbuffer, WebGlTexture,
    WebGlVertexArrayObject,
    diagnostics::{InvalidOperation, Result, bad_enum},
    driver::{CompressedFormat, Rect, Switches, TextureTarget},
    extensions::ExtensionId,
    gl::{self, GLenum},
};

const NAME: &str = "webgl-native";

impl WebGlRenderingContext {
    /// A setting, binding or limit of the context, such as `VIEWPORT` or `MAX_TEXTURE_SIZE`.
    #[doc(alias = "getParameter")]
    #[track_caller]
    pub fn get_parameter(&self, pname: GLenum) -> Parameter {
        self.call("get_parameter", |state| state.get_parameter(pname))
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

impl State {
    fn get_parameter(&self, pname: GLenum) -> Result<Parameter> {
        if let Some(extension) = extension_of(pname) {
            self.require(extension, "pname", pname)?;
        }
        match pname {
            _ if Switches::ALL.contains(&pname) => self.is_enabled(pname).map(Parameter::from),
            gl::IMPLEMENTATION_COLOR_READ_FORMAT | gl::IMPLEMENTATION_COLOR_READ_TYPE => {
                let target = self
                    .render_target()
                    .map_err(|_| InvalidOperation::NoReadFormat)?;
                let format = target.has_color().then(|| target.channels.read_format());
                let format = format.ok_or(InvalidOperation::NoColorAttachment)?;
                Ok(if pname == gl::IMPLEMENTATION_COLOR_READ_TYPE {
                    format.ty
                } else {
                    format.format
                }
                .into())
            }
            _ => [
                Self::binding,
                Self::raster_setting,
                Self::other_setting,
                Self::target_property,
                Self::implementation_value,
            ]
            .into_iter()
            .find_map(|group| group(self, pname))
            .ok_or_else(|| bad_enum("pname", pname, "the name of a setting, binding or limit")),
        }
    }

    fn binding(&self, pname: GLenum) -> Option<Parameter> {
        let texture = |target: TextureTarget| WebGlTexture(self.bound_texture(target).ok()).into();
        Some(match pname {
            gl::ACTIVE_TEXTURE => (gl::TEXTURE0 + self.active_unit as u32).into(),
            gl::ARRAY_BUFFER_BINDING => WebGlBuffer(self.array_buffer.clone()).into(),
            gl::CURRENT_PROGRAM => WebGlProgram(self.program.as_deref().cloned()).into(),
            gl::ELEMENT_ARRAY_BUFFER_BINDING => WebGlBuffer(
                self.vertex_array
                    .bindings
                    .borrow()
                    .index_buffer
                    .as_deref()
                    .cloned(),
            )
            .into(),
            gl::FRAMEBUFFER_BINDING => WebGlFramebuffer(self.framebuffer.clone()).into(),
            gl::RENDERBUFFER_BINDING => WebGlRenderbuffer(self.renderbuffer.clone()).into(),
            gl::TEXTURE_BINDING_2D => texture(TextureTarget::Flat),
            gl::TEXTURE_BINDING_CUBE_MAP => texture(TextureTarget::Cube),
            gl::VERTEX_ARRAY_BINDING_OES => {
                let is_default = Rc::ptr_eq(&self.vertex_array, &self.default_vertex_array);
                WebGlVertexArrayObject((!is_default).then(|| Rc::clone(&self.vertex_array))).into()
            }
            _ => return None,
        })
    }

    fn raster_setting(&self, pname: GLenum) -> Option<Parameter> {
        let raster = &self.raster;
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

    fn other_setting(&self, pname: GLenum) -> Option<Parameter> {
        let store = &self.pixel_store;
        Some(match pname {
            gl::COLOR_CLEAR_VALUE => self.clear_values.color[..].into(),
            gl::DEPTH_CLEAR_VALUE => self.clear_values.depth.into(),
            gl::STENCIL_CLEAR_VALUE => self.clear_values.stencil.into(),
            gl::GENERATE_MIPMAP_HINT => self.mipmap_hint.into(),
            gl::FRAGMENT_SHADER_DERIVATIVE_HINT_OES => self.derivative_hint.into(),
            gl::PACK_ALIGNMENT => store.pack_alignment.into(),
            gl::UNPACK_ALIGNMENT => store.unpack_alignment.into(),
            gl::UNPACK_COLORSPACE_CONVERSION_WEBGL => store.colorspace_conversion.into(),
            gl::UNPACK_FLIP_Y_WEBGL => store.flip_y.into(),
            gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL => store.premultiply_alpha.into(),
            _ => return None,
        })
    }

    /// What the bound framebuffer is like. An incomplete one has no bits.
    fn target_property(&self, pname: GLenum) -> Option<Parameter> {
        let channels = || self.render_target().unwrap_or_default().channels;
        let samples = if self.framebuffer.is_some() {
            0
        } else {
            self.drawing_buffer.samples
        };
        let value: u32 = match pname {
            gl::RED_BITS..=gl::ALPHA_BITS => {
                channels().color[(pname - gl::RED_BITS) as usize].into()
            }
            gl::DEPTH_BITS => channels().depth.into(),
            gl::STENCIL_BITS => channels().stencil.into(),
            gl::SAMPLE_BUFFERS => samples.min(1),
            gl::SAMPLES => samples,
            _ => {
                let index = pname
                    .checked_sub(gl::DRAW_BUFFER0_WEBGL)
                    .filter(|&i| i < self.limits.max_draw_buffers)?;
                match &self.framebuffer {
                    Some(object) if object.draw_buffers.get() >> index & 1 != 0 => {
                        gl::COLOR_ATTACHMENT0 + index
                    }
                    None if index == 0 && self.drawing_buffer.is_drawn_to => gl::BACK,
                    _ => gl::NONE,
                }
            }
        };
        Some(value.into())
    }

    fn implementation_value(&self, pname: GLenum) -> Option<Parameter> {
        let (limits, driver) = (&self.limits, self.driver.capabilities());
        Some(match pname {
            gl::ALIASED_LINE_WIDTH_RANGE => limits.aliased_line_width_range[..].into(),
            gl::ALIASED_POINT_SIZE_RANGE => limits.aliased_point_size_range[..].into(),
            gl::COMPRESSED_TEXTURE_FORMATS => {
                Parameter::Uints(CompressedFormat::enabled(self.extensions))
            }
            gl::GPU_DISJOINT_EXT => self.driver.timers_disjoint().into(),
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
                Parameter::String(format!("WebGL GLSL ES 1.0 ({NAME})"))
            }
            gl::SUBPIXEL_BITS => limits.subpixel_bits.into(),
            gl::TIMESTAMP_EXT => Parameter::Int(self.driver.timestamp()),
            gl::UNMASKED_RENDERER_WEBGL => driver.renderer.as_str().into(),
            gl::UNMASKED_VENDOR_WEBGL => driver.vendor.as_str().into(),
            gl::VERSION => Parameter::String(format!("WebGL 1.0 ({})", driver.version)),
            _ => return None,
        })
    }
}
