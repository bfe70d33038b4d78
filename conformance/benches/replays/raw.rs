//! Makes recorded calls straight through glow. Like `Player`, it has one `match` on the decoded
//! call, and finds objects in tables.

use std::{rc::Rc, slice};

use anyhow::{Context, Result, bail, ensure};
use conformance::recording::{Call, Entry};
use glow::{HasContext, PixelUnpackData};
use webgl_native::gl;

use crate::{
    canvas::RawCanvas,
    names::{Names, Pass},
    script::{Interface, Script},
    unpack::Unpacker,
};

pub struct RawPlayer<'a> {
    gl: Rc<glow::Context>,
    names: Names,
    canvas: RawCanvas,
    unpacker: Unpacker,
    interfaces: slice::Iter<'a, Interface>,
}

/// A `match` on a call, whose first arms only pass the arguments on.
macro_rules! dispatch {
    (
        $call:ident, $gl:ident, $names:ident, $canvas:ident;
        plain { $($plain:ident = $method:ident($($field:ident),*);)* }
        writes { $($write:ident = $writer:ident($($argument:ident),*);)* }
        parts { $($part:ident = $setter:ident($($flag:ident)?);)* }
        makes { $($make:ident = $maker:ident($($kind:ident)?) -> $table:ident;)* }
        $($arms:tt)*
    ) => {
        match $call {
            $(Call::$plain { $($field),* } => $gl.$method($($field.pass($names)),*),)*
            $(Call::$write { $($argument),* } => {
                $canvas.before_write($gl);
                $gl.$writer($($argument.pass($names)),*)
            })*
            $(Call::$part { location, $($flag,)? values, src_offset, src_length } => {
                $gl.$setter(location.pass($names), $(*$flag,)? part(values, *src_offset, *src_length))
            })*
            $(Call::$make { $($kind,)? made } => $names.$table.set(*made, $gl.$maker($(*$kind)?).ok()),)*
            $($arms)*
        }
    };
}

/// The `length` values from `offset`, or all from there if `length` is 0.
#[inline]
fn part<T>(values: &[T], offset: i64, length: i64) -> &[T] {
    let rest = &values[offset as usize..];
    if length == 0 {
        rest
    } else {
        &rest[..length as usize]
    }
}

/// We give every value 32 bits, as desktop browsers do, and the same pixels need the same of raw GL.
fn at_full_precision(source: &str) -> String {
    let defaults = ["float", "int", "sampler2D", "samplerCube"];
    let defaults = defaults.map(|ty| format!("precision highp {ty};"));
    let source: String = (source.split_inclusive(char::is_whitespace))
        .map(
            |word| match word.trim_end().rsplit(['(', ',', ';']).next() {
                Some(lower @ ("mediump" | "lowp")) => word.replace(lower, "highp"),
                _ => word.to_owned(),
            },
        )
        .collect();
    source.replace(&defaults[0], &defaults.concat())
}

impl<'a> RawPlayer<'a> {
    /// # Safety
    /// The context must be new, and current here and in every other method.
    pub unsafe fn new(gl: Rc<glow::Context>, script: &'a Script) -> Self {
        Self {
            // SAFETY: the caller's promise.
            canvas: unsafe { RawCanvas::new(&gl, script.samples) },
            gl,
            names: Names::default(),
            unpacker: Unpacker::default(),
            interfaces: script.interfaces.iter(),
        }
    }

    /// # Safety
    /// The calls must be the script's next ones, or its steady ones again.
    #[inline(never)]
    pub unsafe fn play(&mut self, entries: &[Entry]) -> Result<()> {
        // SAFETY: the caller's promise.
        entries
            .iter()
            .try_for_each(|entry| unsafe { self.make(&entry.call) })
    }

    pub unsafe fn shown(&self) -> Vec<u8> {
        // SAFETY: the context is current, and no call changes the settings for packing.
        unsafe { self.canvas.shown(&self.gl) }
    }

    #[inline(always)]
    unsafe fn make(&mut self, call: &Call) -> Result<()> {
        let Self {
            gl,
            names,
            canvas,
            unpacker,
            interfaces,
        } = self;
        let gl = &**gl;
        // SAFETY: the context is current. A script's calls have passed WebGL's validation, so each
        // array is as long as GL takes it to be, and conversions keep the length.
        unsafe {
            dispatch! {
                call, gl, names, canvas;
                plain {
                    ActiveTexture = active_texture(texture);
                    AttachShader = attach_shader(program, shader);
                    BindAttribLocation = bind_attrib_location(program, index, name);
                    BindBuffer = bind_buffer(target, buffer);
                    BindBufferBase = bind_buffer_base(target, index, buffer);
                    BindBufferRange = bind_buffer_range(target, index, buffer, offset, size);
                    BindRenderbuffer = bind_renderbuffer(target, renderbuffer);
                    BindSampler = bind_sampler(unit, sampler);
                    BindTexture = bind_texture(target, texture);
                    BindVertexArray = bind_vertex_array(array);
                    BlendColor = blend_color(red, green, blue, alpha);
                    BlendEquation = blend_equation(mode);
                    BlendEquationSeparate = blend_equation_separate(mode_rgb, mode_alpha);
                    BlendFunc = blend_func(sfactor, dfactor);
                    BlendFuncSeparate = blend_func_separate(src_rgb, dst_rgb, src_alpha, dst_alpha);
                    BufferData = buffer_data_u8_slice(target, data, usage);
                    BufferDataWithSize = buffer_data_size(target, size, usage);
                    BufferSubData = buffer_sub_data_u8_slice(target, offset, data);
                    ClearColor = clear_color(red, green, blue, alpha);
                    ClearDepth = clear_depth_f32(depth);
                    ClearStencil = clear_stencil(s);
                    CompileShader = compile_shader(shader);
                    CopyTexSubImage2d = copy_tex_sub_image_2d(target, level, xoffset, yoffset, x, y, width, height);
                    CullFace = cull_face(mode);
                    DeleteBuffer = delete_buffer(object);
                    DeleteProgram = delete_program(object);
                    DeleteRenderbuffer = delete_renderbuffer(object);
                    DeleteShader = delete_shader(object);
                    DeleteTexture = delete_texture(object);
                    DeleteVertexArray = delete_vertex_array(object);
                    DepthFunc = depth_func(func);
                    DetachShader = detach_shader(program, shader);
                    DisableVertexAttribArray = disable_vertex_attrib_array(index);
                    EnableVertexAttribArray = enable_vertex_attrib_array(index);
                    Finish = finish();
                    Flush = flush();
                    FramebufferRenderbuffer = framebuffer_renderbuffer(target, attachment, renderbuffertarget, renderbuffer);
                    FramebufferTexture2d = framebuffer_texture_2d(target, attachment, textarget, texture, level);
                    FrontFace = front_face(mode);
                    GenerateMipmap = generate_mipmap(target);
                    InvalidateFramebuffer = invalidate_framebuffer(target, attachments);
                    PolygonOffset = polygon_offset(factor, units);
                    RenderbufferStorage = renderbuffer_storage(target, internalformat, width, height);
                    RenderbufferStorageMultisample = renderbuffer_storage_multisample(target, samples, internalformat, width, height);
                    SamplerParameteri = sampler_parameter_i32(sampler, pname, param);
                    Scissor = scissor(x, y, width, height);
                    StencilFunc = stencil_func(func, reference, mask);
                    StencilFuncSeparate = stencil_func_separate(face, func, reference, mask);
                    StencilOp = stencil_op(fail, zfail, zpass);
                    StencilOpSeparate = stencil_op_separate(face, fail, zfail, zpass);
                    TexParameterf = tex_parameter_f32(target, pname, param);
                    TexParameteri = tex_parameter_i32(target, pname, param);
                    TexStorage2d = tex_storage_2d(target, levels, internalformat, width, height);
                    UseProgram = use_program(program);
                    VertexAttribDivisor = vertex_attrib_divisor(index, divisor);
                    VertexAttribIPointer = vertex_attrib_pointer_i32(index, size, ty, stride, offset);
                    VertexAttribPointer = vertex_attrib_pointer_f32(index, size, ty, normalized, stride, offset);
                    Viewport = viewport(x, y, width, height);
                    Uniform1f = uniform_1_f32(location, x);
                    Uniform1fv = uniform_1_f32_slice(location, values);
                    Uniform1i = uniform_1_i32(location, x);
                    Uniform1iv = uniform_1_i32_slice(location, values);
                    Uniform2f = uniform_2_f32(location, x, y);
                    Uniform2fv = uniform_2_f32_slice(location, values);
                    Uniform2i = uniform_2_i32(location, x, y);
                    Uniform2iv = uniform_2_i32_slice(location, values);
                    Uniform3f = uniform_3_f32(location, x, y, z);
                    Uniform3fv = uniform_3_f32_slice(location, values);
                    Uniform3i = uniform_3_i32(location, x, y, z);
                    Uniform3iv = uniform_3_i32_slice(location, values);
                    Uniform4f = uniform_4_f32(location, x, y, z, w);
                    Uniform4fv = uniform_4_f32_slice(location, values);
                    Uniform4i = uniform_4_i32(location, x, y, z, w);
                    Uniform4iv = uniform_4_i32_slice(location, values);
                    UniformMatrix2fv = uniform_matrix_2_f32_slice(location, transpose, values);
                    UniformMatrix3fv = uniform_matrix_3_f32_slice(location, transpose, values);
                    UniformMatrix4fv = uniform_matrix_4_f32_slice(location, transpose, values);
                }
                writes {
                    BlitFramebuffer = blit_framebuffer(src_x0, src_y0, src_x1, src_y1, dst_x0, dst_y0, dst_x1, dst_y1, mask, filter);
                    DrawArrays = draw_arrays(mode, first, count);
                    DrawArraysInstanced = draw_arrays_instanced(mode, first, count, instance_count);
                    DrawElements = draw_elements(mode, count, ty, offset);
                    DrawElementsInstanced = draw_elements_instanced(mode, count, ty, offset, instance_count);
                }
                parts {
                    Uniform1fvWithOffset = uniform_1_f32_slice();
                    Uniform1ivWithOffset = uniform_1_i32_slice();
                    Uniform2fvWithOffset = uniform_2_f32_slice();
                    Uniform2ivWithOffset = uniform_2_i32_slice();
                    Uniform3fvWithOffset = uniform_3_f32_slice();
                    Uniform3ivWithOffset = uniform_3_i32_slice();
                    Uniform4fvWithOffset = uniform_4_f32_slice();
                    Uniform4ivWithOffset = uniform_4_i32_slice();
                    UniformMatrix2fvWithOffset = uniform_matrix_2_f32_slice(transpose);
                    UniformMatrix3fvWithOffset = uniform_matrix_3_f32_slice(transpose);
                    UniformMatrix4fvWithOffset = uniform_matrix_4_f32_slice(transpose);
                }
                makes {
                    CreateBuffer = create_buffer() -> buffers;
                    CreateFramebuffer = create_framebuffer() -> framebuffers;
                    CreateProgram = create_program() -> programs;
                    CreateRenderbuffer = create_renderbuffer() -> renderbuffers;
                    CreateSampler = create_sampler() -> samplers;
                    CreateShader = create_shader(ty) -> shaders;
                    CreateTexture = create_texture() -> textures;
                    CreateVertexArray = create_vertex_array() -> vertex_arrays;
                }

                &Call::GetContext { width, height, attributes, .. } => canvas.open(gl, (width, height), attributes),
                Call::GetExtension { .. } => {}
                &Call::SetSize { width, height } => canvas.resize(gl, (width, height)),
                Call::Composite {} => canvas.composite(gl),
                Call::BindFramebuffer { target, framebuffer } => {
                    gl.bind_framebuffer(*target, Some(canvas.bind(*target, framebuffer.pass(names))))
                }
                Call::DeleteFramebuffer { object } => {
                    let name = object.pass(names);
                    gl.delete_framebuffer(name);
                    canvas.after_deleting(gl, name);
                }
                Call::DrawBuffers { buffers } => match **buffers {
                    [gl::BACK] => gl.draw_buffers(&[gl::COLOR_ATTACHMENT0]),
                    _ => gl.draw_buffers(buffers),
                },
                &Call::ReadBuffer { src } => gl.read_buffer(if src == gl::BACK { gl::COLOR_ATTACHMENT0 } else { src }),
                &Call::Clear { mask } => {
                    canvas.before_clear(mask);
                    canvas.before_write(gl);
                    gl.clear(mask);
                }
                &Call::Enable { cap } => {
                    canvas.masks.scissor |= cap == gl::SCISSOR_TEST;
                    gl.enable(cap);
                }
                &Call::Disable { cap } => {
                    canvas.masks.scissor &= cap != gl::SCISSOR_TEST;
                    gl.disable(cap);
                }
                &Call::ColorMask { red, green, blue, alpha } => {
                    canvas.masks.color = [red, green, blue, alpha];
                    gl.color_mask(red, green, blue, alpha);
                }
                &Call::DepthMask { flag } => {
                    canvas.masks.depth = flag;
                    gl.depth_mask(flag);
                }
                &Call::StencilMask { mask } => {
                    canvas.masks.stencil = mask as u8;
                    gl.stencil_mask(mask);
                }

                Call::ShaderSource { shader, source } => gl.shader_source(shader.pass(names), &at_full_precision(source)),
                // The page's later calls use the numbers that WebGL gave it.
                &Call::LinkProgram { program: id } => {
                    let (program, interface) = (id.pass(names), interfaces.next().context("an unknown link")?);
                    for (name, location) in &interface.attributes {
                        gl.bind_attrib_location(program, *location, name);
                    }
                    gl.link_program(program);
                    ensure!(gl.get_program_link_status(program), "{}", gl.get_program_info_log(program));
                    let blocks = interface.blocks.iter().map(|name| gl.get_uniform_block_index(program, name));
                    names.blocks.set(id, Some(blocks.collect()));
                }
                Call::GetUniformLocation { program, name, made } => {
                    names.locations.set(*made, gl.get_uniform_location(program.pass(names), name))
                }
                &Call::UniformBlockBinding { program, index, binding } => {
                    if let Some(index) = names.blocks.get(program).and_then(|blocks| blocks[index as usize]) {
                        gl.uniform_block_binding(program.pass(names), index, binding as u32);
                    }
                }

                &Call::BufferSubDataWithOffset { target, dst_byte_offset, ref data, src_offset, length } => {
                    let bytes = data.part(src_offset, length).unwrap_or_default();
                    gl.buffer_sub_data_u8_slice(target, dst_byte_offset as i32, bytes);
                }
                &Call::PixelStorei { pname, param } => match pname {
                    gl::UNPACK_FLIP_Y_WEBGL => unpacker.flip = param != 0,
                    gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL => unpacker.premultiply = param != 0,
                    gl::UNPACK_COLORSPACE_CONVERSION_WEBGL => {}
                    gl::UNPACK_ALIGNMENT if param <= 4 => gl.pixel_store_i32(pname, param as i32),
                    _ => ensure!(param == 0, "the raw side cannot set {pname:#x} to {param}"),
                },
                &Call::TexImage2d { target, level, internalformat, width, height, format, ty, ref pixels, .. } => {
                    let pixels = unpacker.array(pixels, 0, (width, height), (format, ty))?;
                    gl.tex_image_2d(target, level as i32, internalformat as i32, width as i32, height as i32, 0, format, ty, pixels);
                }
                &Call::TexImage2dWithOffset { target, level, internalformat, width, height, format, ty, ref pixels, src_offset, .. } => {
                    let pixels = unpacker.array(pixels, src_offset, (width, height), (format, ty))?;
                    gl.tex_image_2d(target, level as i32, internalformat as i32, width as i32, height as i32, 0, format, ty, pixels);
                }
                &Call::TexSubImage2d { target, level, xoffset, yoffset, width, height, format, ty, ref pixels } => {
                    let pixels = unpacker.array(pixels, 0, (width, height), (format, ty))?;
                    gl.tex_sub_image_2d(target, level as i32, xoffset as i32, yoffset as i32, width as i32, height as i32, format, ty, pixels);
                }
                &Call::TexSubImage2dWithOffset { target, level, xoffset, yoffset, width, height, format, ty, ref pixels, src_offset } => {
                    let pixels = unpacker.array(pixels, src_offset, (width, height), (format, ty))?;
                    gl.tex_sub_image_2d(target, level as i32, xoffset as i32, yoffset as i32, width as i32, height as i32, format, ty, pixels);
                }
                &Call::TexImage3d { target, level, internalformat, width, height, depth, format, ty, ref pixels, .. } => {
                    let pixels = PixelUnpackData::Slice(pixels.bytes());
                    gl.tex_image_3d(target, level as i32, internalformat as i32, width as i32, height as i32, depth as i32, 0, format, ty, pixels);
                }
                &Call::TexImage3dWithOffset { target, level, internalformat, width, height, depth, format, ty, ref pixels, src_offset, .. } => {
                    let pixels = PixelUnpackData::Slice(pixels.part(src_offset, 0));
                    gl.tex_image_3d(target, level as i32, internalformat as i32, width as i32, height as i32, depth as i32, 0, format, ty, pixels);
                }
                &Call::TexImage2dWithImage { target, level, internalformat, format, ty, ref source } => {
                    let (width, height, pixels) = unpacker.picture(source, None, (format, ty))?;
                    gl.tex_image_2d(target, level as i32, internalformat as i32, width, height, 0, format, ty, pixels);
                }
                &Call::TexImage2dWithSizedImage { target, level, internalformat, width, height, format, ty, ref source, .. } => {
                    let (width, height, pixels) = unpacker.picture(source, Some((width, height)), (format, ty))?;
                    gl.tex_image_2d(target, level as i32, internalformat as i32, width, height, 0, format, ty, pixels);
                }
                &Call::TexSubImage2dWithImage { target, level, xoffset, yoffset, format, ty, ref source } => {
                    let (width, height, pixels) = unpacker.picture(source, None, (format, ty))?;
                    gl.tex_sub_image_2d(target, level as i32, xoffset as i32, yoffset as i32, width, height, format, ty, pixels);
                }
                _ => bail!("the raw side does not support {}", call.name()),
            }
        }
        Ok(())
    }
}
