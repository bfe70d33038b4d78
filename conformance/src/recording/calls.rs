//! Every call that is recorded, under the type that has the method.

use webgl_native::prelude::*;
use webgl_native::{ColorSpace, WebGlTimerQuery};

use super::arguments::{Array, Floats, Ints, Picture, Uints};
use super::definition::calls;
use super::objects::Id;

calls! {
    methods {
        Canvas {
            Composite = composite();
            SetSize = set_size(width: u32, height: u32);
        }
        WebGlRenderingContext {
            ActiveTexture = active_texture(texture: GLenum);
            AttachShader = attach_shader(program: Id<WebGlProgram>, shader: Id<WebGlShader>);
            BindAttribLocation = bind_attrib_location(program: Id<WebGlProgram>, index: i64, name: String);
            BindBuffer = bind_buffer(target: GLenum, buffer: Id<WebGlBuffer>);
            BindFramebuffer = bind_framebuffer(target: GLenum, framebuffer: Id<WebGlFramebuffer>);
            BindRenderbuffer = bind_renderbuffer(target: GLenum, renderbuffer: Id<WebGlRenderbuffer>);
            BindTexture = bind_texture(target: GLenum, texture: Id<WebGlTexture>);
            BlendColor = blend_color(red: f32, green: f32, blue: f32, alpha: f32);
            BlendEquation = blend_equation(mode: GLenum);
            BlendEquationSeparate = blend_equation_separate(mode_rgb: GLenum, mode_alpha: GLenum);
            BlendFunc = blend_func(sfactor: GLenum, dfactor: GLenum);
            BlendFuncSeparate = blend_func_separate(src_rgb: GLenum, dst_rgb: GLenum, src_alpha: GLenum, dst_alpha: GLenum);
            BufferData = buffer_data(target: GLenum, data: Array, usage: GLenum);
            BufferDataWithSize = buffer_data_with_size(target: GLenum, size: i64, usage: GLenum);
            BufferSubData = buffer_sub_data(target: GLenum, offset: i64, data: Array);
            Clear = clear(mask: u32);
            ClearColor = clear_color(red: f32, green: f32, blue: f32, alpha: f32);
            ClearDepth = clear_depth(depth: f32);
            ClearStencil = clear_stencil(s: i64);
            ColorMask = color_mask(red: bool, green: bool, blue: bool, alpha: bool);
            CompileShader = compile_shader(shader: Id<WebGlShader>);
            CompressedTexImage2d = compressed_tex_image_2d(target: GLenum, level: i64, internalformat: GLenum, width: i64, height: i64, border: i64, data: Array);
            CompressedTexSubImage2d = compressed_tex_sub_image_2d(target: GLenum, level: i64, xoffset: i64, yoffset: i64, width: i64, height: i64, format: GLenum, data: Array);
            CopyTexImage2d = copy_tex_image_2d(target: GLenum, level: i64, internalformat: GLenum, x: i64, y: i64, width: i64, height: i64, border: i64);
            CopyTexSubImage2d = copy_tex_sub_image_2d(target: GLenum, level: i64, xoffset: i64, yoffset: i64, x: i64, y: i64, width: i64, height: i64);
            CreateBuffer = create_buffer() -> made: WebGlBuffer;
            CreateFramebuffer = create_framebuffer() -> made: WebGlFramebuffer;
            CreateProgram = create_program() -> made: WebGlProgram;
            CreateRenderbuffer = create_renderbuffer() -> made: WebGlRenderbuffer;
            CreateShader = create_shader(ty: GLenum) -> made: WebGlShader;
            CreateTexture = create_texture() -> made: WebGlTexture;
            CullFace = cull_face(mode: GLenum);
            DeleteBuffer = delete_buffer(object: Id<WebGlBuffer>);
            DeleteFramebuffer = delete_framebuffer(object: Id<WebGlFramebuffer>);
            DeleteProgram = delete_program(object: Id<WebGlProgram>);
            DeleteRenderbuffer = delete_renderbuffer(object: Id<WebGlRenderbuffer>);
            DeleteShader = delete_shader(object: Id<WebGlShader>);
            DeleteTexture = delete_texture(object: Id<WebGlTexture>);
            DepthFunc = depth_func(func: GLenum);
            DepthMask = depth_mask(flag: bool);
            DepthRange = depth_range(z_near: f32, z_far: f32);
            DetachShader = detach_shader(program: Id<WebGlProgram>, shader: Id<WebGlShader>);
            Disable = disable(cap: GLenum);
            DisableVertexAttribArray = disable_vertex_attrib_array(index: i64);
            DrawArrays = draw_arrays(mode: GLenum, first: i64, count: i64);
            DrawElements = draw_elements(mode: GLenum, count: i64, ty: GLenum, offset: i64);
            DrawingBufferStorage = drawing_buffer_storage(sized_format: GLenum, width: i64, height: i64);
            Enable = enable(cap: GLenum);
            EnableVertexAttribArray = enable_vertex_attrib_array(index: i64);
            Finish = finish();
            Flush = flush();
            FramebufferRenderbuffer = framebuffer_renderbuffer(target: GLenum, attachment: GLenum, renderbuffertarget: GLenum, renderbuffer: Id<WebGlRenderbuffer>);
            FramebufferTexture2d = framebuffer_texture_2d(target: GLenum, attachment: GLenum, textarget: GLenum, texture: Id<WebGlTexture>, level: i64);
            FrontFace = front_face(mode: GLenum);
            GenerateMipmap = generate_mipmap(target: GLenum);
            GetUniformLocation = get_uniform_location(program: Id<WebGlProgram>, name: String) -> made: WebGlUniformLocation;
            Hint = hint(target: GLenum, mode: GLenum);
            LineWidth = line_width(width: f32);
            LinkProgram = link_program(program: Id<WebGlProgram>);
            PixelStorei = pixel_storei(pname: GLenum, param: i64);
            PolygonOffset = polygon_offset(factor: f32, units: f32);
            RenderbufferStorage = renderbuffer_storage(target: GLenum, internalformat: GLenum, width: i64, height: i64);
            SampleCoverage = sample_coverage(value: f32, invert: bool);
            Scissor = scissor(x: i64, y: i64, width: i64, height: i64);
            SetDrawingBufferColorSpace = set_drawing_buffer_color_space(color_space: ColorSpace);
            SetUnpackColorSpace = set_unpack_color_space(color_space: ColorSpace);
            ShaderSource = shader_source(shader: Id<WebGlShader>, source: String);
            StencilFunc = stencil_func(func: GLenum, reference: i64, mask: u32);
            StencilFuncSeparate = stencil_func_separate(face: GLenum, func: GLenum, reference: i64, mask: u32);
            StencilMask = stencil_mask(mask: u32);
            StencilMaskSeparate = stencil_mask_separate(face: GLenum, mask: u32);
            StencilOp = stencil_op(fail: GLenum, zfail: GLenum, zpass: GLenum);
            StencilOpSeparate = stencil_op_separate(face: GLenum, fail: GLenum, zfail: GLenum, zpass: GLenum);
            TexImage2d = tex_image_2d(target: GLenum, level: i64, internalformat: GLenum, width: i64, height: i64, border: i64, format: GLenum, ty: GLenum, pixels: Array);
            TexImage2dWithImage = tex_image_2d_with_image(target: GLenum, level: i64, internalformat: GLenum, format: GLenum, ty: GLenum, source: Picture);
            TexParameterf = tex_parameterf(target: GLenum, pname: GLenum, param: f32);
            TexParameteri = tex_parameteri(target: GLenum, pname: GLenum, param: i64);
            TexSubImage2d = tex_sub_image_2d(target: GLenum, level: i64, xoffset: i64, yoffset: i64, width: i64, height: i64, format: GLenum, ty: GLenum, pixels: Array);
            TexSubImage2dWithImage = tex_sub_image_2d_with_image(target: GLenum, level: i64, xoffset: i64, yoffset: i64, format: GLenum, ty: GLenum, source: Picture);
            UseProgram = use_program(program: Id<WebGlProgram>);
            ValidateProgram = validate_program(program: Id<WebGlProgram>);
            VertexAttrib1f = vertex_attrib1f(index: i64, x: f32);
            VertexAttrib1fv = vertex_attrib1fv(index: i64, values: Floats);
            VertexAttrib2f = vertex_attrib2f(index: i64, x: f32, y: f32);
            VertexAttrib2fv = vertex_attrib2fv(index: i64, values: Floats);
            VertexAttrib3f = vertex_attrib3f(index: i64, x: f32, y: f32, z: f32);
            VertexAttrib3fv = vertex_attrib3fv(index: i64, values: Floats);
            VertexAttrib4f = vertex_attrib4f(index: i64, x: f32, y: f32, z: f32, w: f32);
            VertexAttrib4fv = vertex_attrib4fv(index: i64, values: Floats);
            VertexAttribPointer = vertex_attrib_pointer(index: i64, size: i64, ty: GLenum, normalized: bool, stride: i64, offset: i64);
            Viewport = viewport(x: i64, y: i64, width: i64, height: i64);
        }
        WebGl2RenderingContext {
            BeginQuery = begin_query(target: GLenum, query: Id<WebGlQuery>);
            BeginTransformFeedback = begin_transform_feedback(primitive_mode: GLenum);
            BindBufferBase = bind_buffer_base(target: GLenum, index: i64, buffer: Id<WebGlBuffer>);
            BindBufferRange = bind_buffer_range(target: GLenum, index: i64, buffer: Id<WebGlBuffer>, offset: i64, size: i64);
            BindSampler = bind_sampler(unit: i64, sampler: Id<WebGlSampler>);
            BindTransformFeedback = bind_transform_feedback(target: GLenum, feedback: Id<WebGlTransformFeedback>);
            BindVertexArray = bind_vertex_array(array: Id<WebGlVertexArrayObject>);
            BlitFramebuffer = blit_framebuffer(src_x0: i64, src_y0: i64, src_x1: i64, src_y1: i64, dst_x0: i64, dst_y0: i64, dst_x1: i64, dst_y1: i64, mask: u32, filter: GLenum);
            BufferDataWithOffset = buffer_data_with_offset(target: GLenum, data: Array, usage: GLenum, src_offset: i64, length: i64);
            BufferSubDataWithOffset = buffer_sub_data_with_offset(target: GLenum, dst_byte_offset: i64, data: Array, src_offset: i64, length: i64);
            ClearBufferfi = clear_bufferfi(buffer: GLenum, drawbuffer: i64, depth: f32, stencil: i64);
            ClearBufferfv = clear_bufferfv(buffer: GLenum, drawbuffer: i64, values: Floats);
            ClearBufferfvWithOffset = clear_bufferfv_with_offset(buffer: GLenum, drawbuffer: i64, values: Floats, src_offset: i64);
            ClearBufferiv = clear_bufferiv(buffer: GLenum, drawbuffer: i64, values: Ints);
            ClearBufferivWithOffset = clear_bufferiv_with_offset(buffer: GLenum, drawbuffer: i64, values: Ints, src_offset: i64);
            ClearBufferuiv = clear_bufferuiv(buffer: GLenum, drawbuffer: i64, values: Uints);
            ClearBufferuivWithOffset = clear_bufferuiv_with_offset(buffer: GLenum, drawbuffer: i64, values: Uints, src_offset: i64);
            CompressedTexImage2dWithBuffer = compressed_tex_image_2d_with_buffer(target: GLenum, level: i64, internalformat: GLenum, width: i64, height: i64, border: i64, image_size: i64, pbo_offset: i64);
            CompressedTexImage2dWithOffset = compressed_tex_image_2d_with_offset(target: GLenum, level: i64, internalformat: GLenum, width: i64, height: i64, border: i64, data: Array, src_offset: i64, src_length: i64);
            CompressedTexImage3d = compressed_tex_image_3d(target: GLenum, level: i64, internalformat: GLenum, width: i64, height: i64, depth: i64, border: i64, data: Array);
            CompressedTexImage3dWithBuffer = compressed_tex_image_3d_with_buffer(target: GLenum, level: i64, internalformat: GLenum, width: i64, height: i64, depth: i64, border: i64, image_size: i64, pbo_offset: i64);
            CompressedTexImage3dWithOffset = compressed_tex_image_3d_with_offset(target: GLenum, level: i64, internalformat: GLenum, width: i64, height: i64, depth: i64, border: i64, data: Array, src_offset: i64, src_length: i64);
            CompressedTexSubImage2dWithBuffer = compressed_tex_sub_image_2d_with_buffer(target: GLenum, level: i64, xoffset: i64, yoffset: i64, width: i64, height: i64, format: GLenum, image_size: i64, pbo_offset: i64);
            CompressedTexSubImage2dWithOffset = compressed_tex_sub_image_2d_with_offset(target: GLenum, level: i64, xoffset: i64, yoffset: i64, width: i64, height: i64, format: GLenum, data: Array, src_offset: i64, src_length: i64);
            CompressedTexSubImage3d = compressed_tex_sub_image_3d(target: GLenum, level: i64, xoffset: i64, yoffset: i64, zoffset: i64, width: i64, height: i64, depth: i64, format: GLenum, data: Array);
            CompressedTexSubImage3dWithBuffer = compressed_tex_sub_image_3d_with_buffer(target: GLenum, level: i64, xoffset: i64, yoffset: i64, zoffset: i64, width: i64, height: i64, depth: i64, format: GLenum, image_size: i64, pbo_offset: i64);
            CompressedTexSubImage3dWithOffset = compressed_tex_sub_image_3d_with_offset(target: GLenum, level: i64, xoffset: i64, yoffset: i64, zoffset: i64, width: i64, height: i64, depth: i64, format: GLenum, data: Array, src_offset: i64, src_length: i64);
            CopyBufferSubData = copy_buffer_sub_data(read_target: GLenum, write_target: GLenum, read_offset: i64, write_offset: i64, size: i64);
            CopyTexSubImage3d = copy_tex_sub_image_3d(target: GLenum, level: i64, xoffset: i64, yoffset: i64, zoffset: i64, x: i64, y: i64, width: i64, height: i64);
            CreateQuery = create_query() -> made: WebGlQuery;
            CreateSampler = create_sampler() -> made: WebGlSampler;
            CreateTransformFeedback = create_transform_feedback() -> made: WebGlTransformFeedback;
            CreateVertexArray = create_vertex_array() -> made: WebGlVertexArrayObject;
            DeleteQuery = delete_query(object: Id<WebGlQuery>);
            DeleteSampler = delete_sampler(object: Id<WebGlSampler>);
            DeleteSync = delete_sync(object: Id<WebGlSync>);
            DeleteTransformFeedback = delete_transform_feedback(object: Id<WebGlTransformFeedback>);
            DeleteVertexArray = delete_vertex_array(object: Id<WebGlVertexArrayObject>);
            DrawArraysInstanced = draw_arrays_instanced(mode: GLenum, first: i64, count: i64, instance_count: i64);
            DrawBuffers = draw_buffers(buffers: Uints);
            DrawElementsInstanced = draw_elements_instanced(mode: GLenum, count: i64, ty: GLenum, offset: i64, instance_count: i64);
            DrawRangeElements = draw_range_elements(mode: GLenum, start: i64, end: i64, count: i64, ty: GLenum, offset: i64);
            EndQuery = end_query(target: GLenum);
            EndTransformFeedback = end_transform_feedback();
            FenceSync = fence_sync(condition: GLenum, flags: u32) -> made: WebGlSync;
            FramebufferTextureLayer = framebuffer_texture_layer(target: GLenum, attachment: GLenum, texture: Id<WebGlTexture>, level: i64, layer: i64);
            InvalidateFramebuffer = invalidate_framebuffer(target: GLenum, attachments: Uints);
            InvalidateSubFramebuffer = invalidate_sub_framebuffer(target: GLenum, attachments: Uints, x: i64, y: i64, width: i64, height: i64);
            PauseTransformFeedback = pause_transform_feedback();
            ReadBuffer = read_buffer(src: GLenum);
            ReadPixelsWithBuffer = read_pixels_with_buffer(x: i64, y: i64, width: i64, height: i64, format: GLenum, ty: GLenum, pbo_offset: i64);
            RenderbufferStorageMultisample = renderbuffer_storage_multisample(target: GLenum, samples: i64, internalformat: GLenum, width: i64, height: i64);
            ResumeTransformFeedback = resume_transform_feedback();
            SamplerParameterf = sampler_parameterf(sampler: Id<WebGlSampler>, pname: GLenum, param: f32);
            SamplerParameteri = sampler_parameteri(sampler: Id<WebGlSampler>, pname: GLenum, param: i64);
            TexImage2dWithBuffer = tex_image_2d_with_buffer(target: GLenum, level: i64, internalformat: GLenum, width: i64, height: i64, border: i64, format: GLenum, ty: GLenum, pbo_offset: i64);
            TexImage2dWithOffset = tex_image_2d_with_offset(target: GLenum, level: i64, internalformat: GLenum, width: i64, height: i64, border: i64, format: GLenum, ty: GLenum, pixels: Array, src_offset: i64);
            TexImage2dWithSizedImage = tex_image_2d_with_sized_image(target: GLenum, level: i64, internalformat: GLenum, width: i64, height: i64, border: i64, format: GLenum, ty: GLenum, source: Picture);
            TexImage3d = tex_image_3d(target: GLenum, level: i64, internalformat: GLenum, width: i64, height: i64, depth: i64, border: i64, format: GLenum, ty: GLenum, pixels: Array);
            TexImage3dWithBuffer = tex_image_3d_with_buffer(target: GLenum, level: i64, internalformat: GLenum, width: i64, height: i64, depth: i64, border: i64, format: GLenum, ty: GLenum, pbo_offset: i64);
            TexImage3dWithImage = tex_image_3d_with_image(target: GLenum, level: i64, internalformat: GLenum, width: i64, height: i64, depth: i64, border: i64, format: GLenum, ty: GLenum, source: Picture);
            TexImage3dWithOffset = tex_image_3d_with_offset(target: GLenum, level: i64, internalformat: GLenum, width: i64, height: i64, depth: i64, border: i64, format: GLenum, ty: GLenum, pixels: Array, src_offset: i64);
            TexStorage2d = tex_storage_2d(target: GLenum, levels: i64, internalformat: GLenum, width: i64, height: i64);
            TexStorage3d = tex_storage_3d(target: GLenum, levels: i64, internalformat: GLenum, width: i64, height: i64, depth: i64);
            TexSubImage2dWithBuffer = tex_sub_image_2d_with_buffer(target: GLenum, level: i64, xoffset: i64, yoffset: i64, width: i64, height: i64, format: GLenum, ty: GLenum, pbo_offset: i64);
            TexSubImage2dWithOffset = tex_sub_image_2d_with_offset(target: GLenum, level: i64, xoffset: i64, yoffset: i64, width: i64, height: i64, format: GLenum, ty: GLenum, pixels: Array, src_offset: i64);
            TexSubImage2dWithSizedImage = tex_sub_image_2d_with_sized_image(target: GLenum, level: i64, xoffset: i64, yoffset: i64, width: i64, height: i64, format: GLenum, ty: GLenum, source: Picture);
            TexSubImage3d = tex_sub_image_3d(target: GLenum, level: i64, xoffset: i64, yoffset: i64, zoffset: i64, width: i64, height: i64, depth: i64, format: GLenum, ty: GLenum, pixels: Array);
            TexSubImage3dWithBuffer = tex_sub_image_3d_with_buffer(target: GLenum, level: i64, xoffset: i64, yoffset: i64, zoffset: i64, width: i64, height: i64, depth: i64, format: GLenum, ty: GLenum, pbo_offset: i64);
            TexSubImage3dWithImage = tex_sub_image_3d_with_image(target: GLenum, level: i64, xoffset: i64, yoffset: i64, zoffset: i64, width: i64, height: i64, depth: i64, format: GLenum, ty: GLenum, source: Picture);
            TexSubImage3dWithOffset = tex_sub_image_3d_with_offset(target: GLenum, level: i64, xoffset: i64, yoffset: i64, zoffset: i64, width: i64, height: i64, depth: i64, format: GLenum, ty: GLenum, pixels: Array, src_offset: i64);
            TransformFeedbackVaryings = transform_feedback_varyings(program: Id<WebGlProgram>, varyings: Vec<String>, buffer_mode: GLenum);
            UniformBlockBinding = uniform_block_binding(program: Id<WebGlProgram>, index: i64, binding: i64);
            VertexAttribDivisor = vertex_attrib_divisor(index: i64, divisor: i64);
            VertexAttribI4i = vertex_attrib_i4i(index: i64, x: i64, y: i64, z: i64, w: i64);
            VertexAttribI4iv = vertex_attrib_i4iv(index: i64, values: Ints);
            VertexAttribI4ui = vertex_attrib_i4ui(index: i64, x: i64, y: i64, z: i64, w: i64);
            VertexAttribI4uiv = vertex_attrib_i4uiv(index: i64, values: Uints);
            VertexAttribIPointer = vertex_attrib_i_pointer(index: i64, size: i64, ty: GLenum, stride: i64, offset: i64);
            WaitSync = wait_sync(sync: Id<WebGlSync>, flags: u32, timeout: i64);
        }
        AngleInstancedArrays {
            DrawArraysInstancedAngle = draw_arrays_instanced_angle(mode: GLenum, first: i64, count: i64, primcount: i64);
            DrawElementsInstancedAngle = draw_elements_instanced_angle(mode: GLenum, count: i64, ty: GLenum, offset: i64, primcount: i64);
            VertexAttribDivisorAngle = vertex_attrib_divisor_angle(index: i64, divisor: i64);
        }
        ExtClipControl {
            ClipControlExt = clip_control_ext(origin: GLenum, depth: GLenum);
        }
        ExtDisjointTimerQuery {
            BeginQueryExt = begin_query_ext(target: GLenum, query: Id<WebGlTimerQuery>);
            CreateQueryExt = create_query_ext() -> made: WebGlTimerQuery;
            DeleteQueryExt = delete_query_ext(object: Id<WebGlTimerQuery>);
            EndQueryExt = end_query_ext(target: GLenum);
            QueryCounterExt = query_counter_ext(query: Id<WebGlTimerQuery>, target: GLenum);
        }
        ExtDisjointTimerQueryWebgl2 {
            QueryCounterExtWebgl2 = query_counter_ext(query: Id<WebGlQuery>, target: GLenum);
        }
        ExtPolygonOffsetClamp {
            PolygonOffsetClampExt = polygon_offset_clamp_ext(factor: f32, units: f32, clamp: f32);
        }
        OesDrawBuffersIndexed {
            BlendEquationSeparateiOes = blend_equation_separatei_oes(buf: i64, mode_rgb: GLenum, mode_alpha: GLenum);
            BlendEquationiOes = blend_equationi_oes(buf: i64, mode: GLenum);
            BlendFuncSeparateiOes = blend_func_separatei_oes(buf: i64, src_rgb: GLenum, dst_rgb: GLenum, src_alpha: GLenum, dst_alpha: GLenum);
            BlendFunciOes = blend_funci_oes(buf: i64, src: GLenum, dst: GLenum);
            ColorMaskiOes = color_maski_oes(buf: i64, red: bool, green: bool, blue: bool, alpha: bool);
            DisableiOes = disablei_oes(target: GLenum, index: i64);
            EnableiOes = enablei_oes(target: GLenum, index: i64);
        }
        OesVertexArrayObject {
            BindVertexArrayOes = bind_vertex_array_oes(array: Id<WebGlVertexArrayObject>);
            CreateVertexArrayOes = create_vertex_array_oes() -> made: WebGlVertexArrayObject;
            DeleteVertexArrayOes = delete_vertex_array_oes(object: Id<WebGlVertexArrayObject>);
        }
        WebglDrawBuffers {
            DrawBuffersWebgl = draw_buffers_webgl(buffers: Uints);
        }
        WebglDrawInstancedBaseVertexBaseInstance {
            DrawArraysInstancedBaseInstanceWebgl = draw_arrays_instanced_base_instance_webgl(mode: GLenum, first: i64, count: i64, instance_count: i64, base_instance: i64);
            DrawElementsInstancedBaseVertexBaseInstanceWebgl = draw_elements_instanced_base_vertex_base_instance_webgl(mode: GLenum, count: i64, ty: GLenum, offset: i64, instance_count: i64, base_vertex: i64, base_instance: i64);
        }
        WebglLoseContext {
            LoseContext = lose_context();
        }
        WebglMultiDraw {
            MultiDrawArraysInstancedWebgl = multi_draw_arrays_instanced_webgl(mode: GLenum, firsts: Ints, firsts_offset: i64, counts: Ints, counts_offset: i64, instance_counts: Ints, instance_counts_offset: i64, drawcount: i64);
            MultiDrawArraysWebgl = multi_draw_arrays_webgl(mode: GLenum, firsts: Ints, firsts_offset: i64, counts: Ints, counts_offset: i64, drawcount: i64);
            MultiDrawElementsInstancedWebgl = multi_draw_elements_instanced_webgl(mode: GLenum, counts: Ints, counts_offset: i64, ty: GLenum, offsets: Ints, offsets_offset: i64, instance_counts: Ints, instance_counts_offset: i64, drawcount: i64);
            MultiDrawElementsWebgl = multi_draw_elements_webgl(mode: GLenum, counts: Ints, counts_offset: i64, ty: GLenum, offsets: Ints, offsets_offset: i64, drawcount: i64);
        }
        WebglMultiDrawInstancedBaseVertexBaseInstance {
            MultiDrawArraysInstancedBaseInstanceWebgl = multi_draw_arrays_instanced_base_instance_webgl(mode: GLenum, firsts: Ints, firsts_offset: i64, counts: Ints, counts_offset: i64, instance_counts: Ints, instance_counts_offset: i64, base_instances: Uints, base_instances_offset: i64, drawcount: i64);
            MultiDrawElementsInstancedBaseVertexBaseInstanceWebgl = multi_draw_elements_instanced_base_vertex_base_instance_webgl(mode: GLenum, counts: Ints, counts_offset: i64, ty: GLenum, offsets: Ints, offsets_offset: i64, instance_counts: Ints, instance_counts_offset: i64, base_vertices: Ints, base_vertices_offset: i64, base_instances: Uints, base_instances_offset: i64, drawcount: i64);
        }
        WebglPolygonMode {
            PolygonModeWebgl = polygon_mode_webgl(face: GLenum, mode: GLenum);
        }
    }
    // Each of these has a `location` first.
    uniforms {
        WebGlRenderingContext {
            Uniform1f = uniform1f(x: f32);
            Uniform1fv = uniform1fv(values: Floats);
            Uniform1i = uniform1i(x: i64);
            Uniform1iv = uniform1iv(values: Ints);
            Uniform2f = uniform2f(x: f32, y: f32);
            Uniform2fv = uniform2fv(values: Floats);
            Uniform2i = uniform2i(x: i64, y: i64);
            Uniform2iv = uniform2iv(values: Ints);
            Uniform3f = uniform3f(x: f32, y: f32, z: f32);
            Uniform3fv = uniform3fv(values: Floats);
            Uniform3i = uniform3i(x: i64, y: i64, z: i64);
            Uniform3iv = uniform3iv(values: Ints);
            Uniform4f = uniform4f(x: f32, y: f32, z: f32, w: f32);
            Uniform4fv = uniform4fv(values: Floats);
            Uniform4i = uniform4i(x: i64, y: i64, z: i64, w: i64);
            Uniform4iv = uniform4iv(values: Ints);
            UniformMatrix2fv = uniform_matrix2fv(transpose: bool, values: Floats);
            UniformMatrix3fv = uniform_matrix3fv(transpose: bool, values: Floats);
            UniformMatrix4fv = uniform_matrix4fv(transpose: bool, values: Floats);
        }
        WebGl2RenderingContext {
            Uniform1fvWithOffset = uniform1fv_with_offset(values: Floats, src_offset: i64, src_length: i64);
            Uniform1ivWithOffset = uniform1iv_with_offset(values: Ints, src_offset: i64, src_length: i64);
            Uniform1ui = uniform1ui(x: i64);
            Uniform1uiv = uniform1uiv(values: Uints);
            Uniform1uivWithOffset = uniform1uiv_with_offset(values: Uints, src_offset: i64, src_length: i64);
            Uniform2fvWithOffset = uniform2fv_with_offset(values: Floats, src_offset: i64, src_length: i64);
            Uniform2ivWithOffset = uniform2iv_with_offset(values: Ints, src_offset: i64, src_length: i64);
            Uniform2ui = uniform2ui(x: i64, y: i64);
            Uniform2uiv = uniform2uiv(values: Uints);
            Uniform2uivWithOffset = uniform2uiv_with_offset(values: Uints, src_offset: i64, src_length: i64);
            Uniform3fvWithOffset = uniform3fv_with_offset(values: Floats, src_offset: i64, src_length: i64);
            Uniform3ivWithOffset = uniform3iv_with_offset(values: Ints, src_offset: i64, src_length: i64);
            Uniform3ui = uniform3ui(x: i64, y: i64, z: i64);
            Uniform3uiv = uniform3uiv(values: Uints);
            Uniform3uivWithOffset = uniform3uiv_with_offset(values: Uints, src_offset: i64, src_length: i64);
            Uniform4fvWithOffset = uniform4fv_with_offset(values: Floats, src_offset: i64, src_length: i64);
            Uniform4ivWithOffset = uniform4iv_with_offset(values: Ints, src_offset: i64, src_length: i64);
            Uniform4ui = uniform4ui(x: i64, y: i64, z: i64, w: i64);
            Uniform4uiv = uniform4uiv(values: Uints);
            Uniform4uivWithOffset = uniform4uiv_with_offset(values: Uints, src_offset: i64, src_length: i64);
            UniformMatrix2fvWithOffset = uniform_matrix2fv_with_offset(transpose: bool, values: Floats, src_offset: i64, src_length: i64);
            UniformMatrix2x3fv = uniform_matrix2x3fv(transpose: bool, values: Floats);
            UniformMatrix2x3fvWithOffset = uniform_matrix2x3fv_with_offset(transpose: bool, values: Floats, src_offset: i64, src_length: i64);
            UniformMatrix2x4fv = uniform_matrix2x4fv(transpose: bool, values: Floats);
            UniformMatrix2x4fvWithOffset = uniform_matrix2x4fv_with_offset(transpose: bool, values: Floats, src_offset: i64, src_length: i64);
            UniformMatrix3fvWithOffset = uniform_matrix3fv_with_offset(transpose: bool, values: Floats, src_offset: i64, src_length: i64);
            UniformMatrix3x2fv = uniform_matrix3x2fv(transpose: bool, values: Floats);
            UniformMatrix3x2fvWithOffset = uniform_matrix3x2fv_with_offset(transpose: bool, values: Floats, src_offset: i64, src_length: i64);
            UniformMatrix3x4fv = uniform_matrix3x4fv(transpose: bool, values: Floats);
            UniformMatrix3x4fvWithOffset = uniform_matrix3x4fv_with_offset(transpose: bool, values: Floats, src_offset: i64, src_length: i64);
            UniformMatrix4fvWithOffset = uniform_matrix4fv_with_offset(transpose: bool, values: Floats, src_offset: i64, src_length: i64);
            UniformMatrix4x2fv = uniform_matrix4x2fv(transpose: bool, values: Floats);
            UniformMatrix4x2fvWithOffset = uniform_matrix4x2fv_with_offset(transpose: bool, values: Floats, src_offset: i64, src_length: i64);
            UniformMatrix4x3fv = uniform_matrix4x3fv(transpose: bool, values: Floats);
            UniformMatrix4x3fvWithOffset = uniform_matrix4x3fv_with_offset(transpose: bool, values: Floats, src_offset: i64, src_length: i64);
        }
    }
}
