//! The port of `sparks.html`.

use webgl_native::prelude::*;

use crate::changes::{has, pick};

const MOVE: [&str; 2] = [
    "#version 300 es
    layout(location = 0) in vec2 spot; out vec2 moved;
    void main() { moved = spot + 0.1; }",
    "#version 300 es
    void main() {}",
];
const SHOW: [&str; 2] = [
    "#version 300 es
    layout(location = 0) in vec2 spot;
    uniform Look { float size; vec3 glow; float spare; }; out vec3 color;
    void main() { color = glow; gl_PointSize = size; gl_Position = vec4(spot, 0, 1); }",
    "#version 300 es
    precision mediump float; uniform mediump sampler2DArray layers; in vec3 color; out vec4 result;
    void main() { result = vec4(color, 1) * texture(layers, vec3(gl_PointCoord, 1)); }",
];

pub fn run() -> Result {
    let canvas = create_canvas(32, 32);
    let gl = &canvas.get_context2_with(ContextAttributes {
        antialias: false,
        ..Default::default()
    })?;
    let mode = gl::SEPARATE_ATTRIBS;
    let moving = create_program_with_varyings(gl, MOVE[0], MOVE[1], &["moved"], mode)?;
    let showing = create_program_from_sources(gl, SHOW[0], SHOW[1])?;
    let mut buffers = [(); 2].map(|()| {
        let (buffer, spots) = (gl.create_buffer(), [-0.8, -0.8, 0.0, -0.5, -0.5, 0.0]);
        gl.bind_buffer(gl::ARRAY_BUFFER, &buffer);
        gl.buffer_data(gl::ARRAY_BUFFER, &spots, gl::STREAM_COPY);
        buffer
    });
    gl.enable_vertex_attrib_array(0);
    make_block(gl, &showing);
    make_texture(gl);

    let (framebuffer, renderbuffer) = (gl.create_framebuffer(), gl.create_renderbuffer());
    gl.bind_renderbuffer(gl::RENDERBUFFER, &renderbuffer);
    gl.renderbuffer_storage(
        gl::RENDERBUFFER,
        pick(gl::RGBA8, "format", gl::RGBA4),
        32,
        32,
    );
    gl.bind_framebuffer(gl::FRAMEBUFFER, &framebuffer);
    gl.framebuffer_renderbuffer(
        gl::FRAMEBUFFER,
        gl::COLOR_ATTACHMENT0,
        gl::RENDERBUFFER,
        &renderbuffer,
    );

    let read = |buffer: &WebGlBuffer, divisor: u32| {
        gl.bind_buffer(gl::ARRAY_BUFFER, buffer);
        gl.vertex_attrib_pointer(0, 2, gl::FLOAT, false, 0, 0);
        gl.vertex_attrib_divisor(0, divisor);
    };
    for _ in 0..2 {
        gl.bind_framebuffer(gl::FRAMEBUFFER, &framebuffer);
        gl.use_program(&moving);
        read(&buffers[0], 0);
        gl.bind_buffer_base(gl::TRANSFORM_FEEDBACK_BUFFER, 0, &buffers[1]);
        gl.enable(gl::RASTERIZER_DISCARD);
        if !has("not captured") {
            gl.begin_transform_feedback(gl::POINTS);
        }
        gl.draw_arrays(gl::POINTS, 0, 3);
        gl.end_transform_feedback();
        gl.disable(gl::RASTERIZER_DISCARD);
        gl.bind_buffer_base(gl::TRANSFORM_FEEDBACK_BUFFER, 0, None);

        gl.clear_color(0, 0, 0.5, 1);
        gl.clear(gl::COLOR_BUFFER_BIT);
        gl.use_program(&showing);
        read(&buffers[1], pick(1, "divisor", 0));
        gl.draw_arrays_instanced(gl::POINTS, 0, 1, pick(3, "instances", 2));
        gl.bind_framebuffer(gl::DRAW_FRAMEBUFFER, None);
        let (top, mask) = (pick(32, "blit", 16), gl::COLOR_BUFFER_BIT);
        gl.blit_framebuffer(0, 0, 32, 32, 0, 0, 32, top, mask, gl::NEAREST);
        if !has("not swapped") {
            buffers.reverse();
        }
        canvas.composite();
    }
    Ok(())
}

fn make_block(gl: &WebGl2RenderingContext, program: &WebGlProgram) {
    let (target, buffer) = (gl::UNIFORM_BUFFER, gl.create_buffer());
    gl.bind_buffer(target, &buffer);
    if has("other layout") {
        gl.buffer_data_with_size(target, 512, gl::DYNAMIC_DRAW);
        gl.buffer_sub_data(target, 256, &[6.0, 9.0, 9.0, 9.0, 1.0, 0.5, 0.25, 9.0]);
        return gl.bind_buffer_range(target, 0, &buffer, 256, 32);
    }
    let padded = [6.0, 0.0, 0.0, 0.0, 1.0, 0.5, 0.25, 0.0];
    let look = pick(
        padded,
        "no padding",
        [6.0, 1.0, 0.5, 0.25, 0.0, 0.0, 0.0, 0.0],
    );
    gl.buffer_data(target, &look, gl::STATIC_DRAW);
    gl.bind_buffer_base(target, 2, &buffer);
    if !has("block not bound") {
        gl.uniform_block_binding(program, 0, 2);
    }
}

fn make_texture(gl: &WebGl2RenderingContext) {
    let (target, ty) = (gl::TEXTURE_2D_ARRAY, gl::UNSIGNED_BYTE);
    gl.bind_texture(target, &gl.create_texture());
    gl.tex_storage_3d(target, 1, gl::R8, 1, 1, 2);
    if has("other layout") {
        gl.bind_buffer(gl::PIXEL_UNPACK_BUFFER, &gl.create_buffer());
        gl.buffer_data(
            gl::PIXEL_UNPACK_BUFFER,
            &[9_u8, 9, 50, 9, 250],
            gl::STATIC_DRAW,
        );
        gl.pixel_storei(gl::UNPACK_ALIGNMENT, 1);
        gl.pixel_storei(gl::UNPACK_ROW_LENGTH, 2);
        gl.pixel_storei(gl::UNPACK_SKIP_PIXELS, 1);
        gl.tex_sub_image_3d_with_buffer(target, 0, 0, 0, 0, 1, 1, 2, gl::RED, ty, 1);
        return gl.tex_parameteri(target, gl::TEXTURE_MIN_FILTER, gl::NEAREST);
    }
    for (layer, red) in [(0, 50_u8), (pick(1, "layer", 0), 250)] {
        gl.tex_sub_image_3d(target, 0, 0, 0, layer, 1, 1, 1, gl::RED, ty, &[red]);
    }
    let (sampler, filter) = (
        gl.create_sampler(),
        pick(gl::NEAREST, "sampler", gl::LINEAR),
    );
    gl.sampler_parameteri(&sampler, gl::TEXTURE_MIN_FILTER, filter);
    gl.bind_sampler(0, &sampler);
}
