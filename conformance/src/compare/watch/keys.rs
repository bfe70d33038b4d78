//! What each call sets, or would have if it had not failed.

use webgl_native::prelude::*;

use super::watcher::{Watcher, any};
use crate::compare::history::Key;
use crate::recording::{Call, Objects};

impl Watcher {
    pub(super) fn keys_set_by(&self, call: &Call, objects: &Objects) -> Vec<Key> {
        if let Some(location) = call.uniform_location() {
            let uniform = self.locations.get(&location).cloned();
            return Vec::from_iter(
                uniform.map(|(program, name, at)| Key::Uniform(program, name, at)),
            );
        }
        let attribute =
            |method, index| Key::Attribute(method, self.bound_vertex_array(), index as u32);
        let bytes = |target, start: i64, length: Option<usize>| {
            let start = start.max(0) as usize;
            let end = length.map_or(usize::MAX, |it| start.saturating_add(it));
            Key::Bytes(self.bound_buffer(target), start..end)
        };
        let key = match *call {
            Call::GetContext { .. } => {
                return vec![Key::Setting("get_context", 0), Key::Setting("set_size", 0)];
            }
            Call::DrawingBufferStorage { .. } => {
                return vec![Key::Setting(call.name(), 0), Key::Setting("set_size", 0)];
            }
            any!(StencilFunc | StencilMask | StencilOp) => {
                return stencil(call, gl::FRONT_AND_BACK);
            }
            any!(StencilFuncSeparate | StencilMaskSeparate | StencilOpSeparate { face }) => {
                return stencil(call, face);
            }
            Call::BindFramebuffer {
                target: gl::FRAMEBUFFER,
                ..
            } => {
                return [gl::DRAW_FRAMEBUFFER, gl::READ_FRAMEBUFFER]
                    .map(|it| Key::Binding(it, 0))
                    .into();
            }
            any!(
                FramebufferTexture2d
                    | FramebufferTextureLayer
                    | FramebufferRenderbuffer { target, attachment }
            ) => {
                let points = match attachment {
                    gl::DEPTH_STENCIL_ATTACHMENT => {
                        vec![gl::DEPTH_ATTACHMENT, gl::STENCIL_ATTACHMENT]
                    }
                    point => vec![point],
                };
                let key = |point| Key::Framebuffer(self.bound_framebuffer(target), point);
                return points.into_iter().map(key).collect();
            }
            Call::BindFramebuffer { target, .. } => Key::Binding(target, 0),
            any!(DrawBuffers | DrawBuffersWebgl) => {
                Key::Framebuffer(self.bound_framebuffer(gl::FRAMEBUFFER), gl::DRAW_BUFFER0)
            }
            Call::ReadBuffer { .. } => Key::Framebuffer(
                self.bound_framebuffer(gl::READ_FRAMEBUFFER),
                gl::READ_BUFFER,
            ),

            any!(Enable | Disable { cap }) => Key::Setting("enable", cap),
            any!(EnableiOes | DisableiOes { target }) => Key::Setting("enable", target),
            any!(BlendEquationSeparate | BlendEquationiOes | BlendEquationSeparateiOes) => {
                Key::Setting("blend_equation", 0)
            }
            any!(BlendFuncSeparate | BlendFunciOes | BlendFuncSeparateiOes) => {
                Key::Setting("blend_func", 0)
            }
            Call::ColorMaskiOes { .. } => Key::Setting("color_mask", 0),
            Call::PolygonOffsetClampExt { .. } => Key::Setting("polygon_offset", 0),
            Call::PixelStorei { pname, .. } => Key::Setting("pixel_storei", pname),
            any!(EndTransformFeedback | PauseTransformFeedback | ResumeTransformFeedback) => {
                Key::Setting("begin_transform_feedback", 0)
            }

            Call::BindTexture { target, .. } => Key::Binding(target, self.active_unit()),
            Call::BindSampler { unit, .. } => Key::Binding(gl::SAMPLER_BINDING, unit as u32),
            any!(TexParameteri | TexParameterf { target, pname }) => {
                Key::TextureParameter(self.bound_texture(target), pname)
            }
            any!(SamplerParameteri | SamplerParameterf { sampler, pname }) => {
                Key::SamplerParameter(objects.get(sampler).clone(), pname)
            }
            Call::GenerateMipmap { target } => Key::Mipmaps(self.bound_texture(target)),

            any!(VertexAttribPointer | VertexAttribIPointer { index }) => {
                attribute("vertex_attrib_pointer", index)
            }
            any!(EnableVertexAttribArray | DisableVertexAttribArray { index }) => {
                attribute("enable_vertex_attrib_array", index)
            }
            any!(VertexAttribDivisor | VertexAttribDivisorAngle { index }) => {
                attribute("vertex_attrib_divisor", index)
            }
            any!(
                VertexAttrib1f
                    | VertexAttrib2f
                    | VertexAttrib3f
                    | VertexAttrib4f
                    | VertexAttrib1fv
                    | VertexAttrib2fv
                    | VertexAttrib3fv
                    | VertexAttrib4fv
                    | VertexAttribI4i
                    | VertexAttribI4iv
                    | VertexAttribI4ui
                    | VertexAttribI4uiv { index }
            ) => Key::Setting("vertex_attrib", index as u32),
            Call::BindVertexArrayOes { .. } => Key::Setting("bind_vertex_array", 0),

            any!(BindBufferBase | BindBufferRange { target, index }) => {
                Key::Binding(target, index as u32)
            }
            any!(BufferData | BufferDataWithSize | BufferDataWithOffset { target }) => {
                bytes(target, 0, None)
            }
            Call::BufferSubData {
                target,
                offset,
                ref data,
            } => bytes(target, offset, data.bytes().map(<[u8]>::len)),
            Call::BufferSubDataWithOffset {
                target,
                dst_byte_offset,
                ref data,
                src_offset,
                length,
            } => bytes(
                target,
                dst_byte_offset,
                data.part(src_offset, length).map(<[u8]>::len),
            ),
            Call::CopyBufferSubData {
                write_target,
                write_offset,
                size,
                ..
            } => bytes(write_target, write_offset, size.try_into().ok()),

            Call::LinkProgram { program } if self.programs.contains_key(objects.get(program)) => {
                Key::Uniforms(objects.get(program).clone())
            }
            Call::UniformBlockBinding { program, index, .. } => {
                Key::BlockBinding(objects.get(program).clone(), index as u32)
            }
            _ => self.image_key(call).unwrap_or(Key::Setting(call.name(), 0)),
        };
        vec![key]
    }
}

fn stencil(call: &Call, face: GLenum) -> Vec<Key> {
    let method = call.name().trim_end_matches("_separate");
    let sides = [gl::FRONT, gl::BACK].into_iter();
    let chosen = sides.filter(|&side| side == face || !matches!(face, gl::FRONT | gl::BACK));
    chosen.map(|side| Key::Setting(method, side)).collect()
}
