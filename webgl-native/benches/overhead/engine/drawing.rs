//! Workloads that change what is drawn, and how.

use std::array;

use webgl_native::gl;

use super::calls::EngineCalls;
use crate::{
    measure::Side,
    scene::{FRAGMENT_SHADER, Object, VERTICES, filled_buffer, moved},
    workloads::{DRAWS, side},
};

/// Meshes whose four attributes each have a buffer, as three.js lays them out.
pub fn vertex_arrays<G: EngineCalls>(gl: &G) -> Side<'_> {
    const SHADER: &str = "#version 300 es
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec2 coords;
        layout(location = 2) in vec3 normal;
        layout(location = 3) in vec4 tint;
        uniform mat4 modelView;
        out vec4 shade;
        void main() {
            gl_Position = modelView * vec4(position, 1);
            shade = tint * normal.z + coords.xyxy * 0.25;
        }";
    let program = gl.build_program(SHADER, SHADED);
    gl.use_program(&program);
    let model_view = gl.uniform_location(&program, "modelView");
    let meshes: [_; 50] = array::from_fn(|mesh| {
        let array = gl.create_vertex_array();
        gl.bind_vertex_array(&array);
        let shade = mesh as f32 / 100.0;
        let buffers = [
            (0, VERTICES.map(|it| [it[0], it[1], it[2]]).concat()),
            (1, VERTICES.map(|it| [it[3], it[4]]).concat()),
            (2, [0.0, 0.0, 1.0].repeat(3)),
            (3, [shade, 0.5, 0.25, 0.75].repeat(3)),
        ]
        .map(|(index, values)| {
            let buffer = filled_buffer(gl, gl::ARRAY_BUFFER, &values);
            gl.vertex_attrib_pointer(index, values.len() as i32 / 3, 0, 0);
            gl.enable_vertex_attrib_array(index);
            buffer
        });
        let indices = filled_buffer(gl, gl::ELEMENT_ARRAY_BUFFER, &[0_u16, 1, 2]);
        (array, buffers, indices)
    });
    side(gl, DRAWS, move |step| {
        gl.bind_vertex_array(&meshes[step % meshes.len()].0);
        gl.uniform_matrix4fv(&model_view, &moved(step));
        gl.draw_elements(3, 0);
    })
}

const SHADED: &str = "#version 300 es
    precision mediump float;
    in vec4 shade;
    out vec4 color;
    void main() { color = shade; }";

/// A palette of 32 matrices for each draw, all of which have moved.
pub fn bones<G: EngineCalls>(gl: &G) -> Side<'_> {
    const SHADER: &str = "
        attribute vec3 position;
        attribute vec2 coords;
        uniform mat4 bones[32];
        varying vec2 place;
        void main() {
            gl_Position = bones[int(coords.x * 31.0)] * vec4(position, 1.0);
            place = coords;
        }";
    let (object, program) = (
        Object::new(gl, 255),
        gl.build_program(SHADER, FRAGMENT_SHADER),
    );
    gl.use_program(&program);
    let bones = gl.uniform_location(&program, "bones");
    let poses: [_; 8] = array::from_fn(|pose| moved(pose).repeat(32));
    side(gl, DRAWS, move |step| {
        let _alive = &object;
        gl.uniform_matrices(&bones, &poses[step % poses.len()]);
        gl.draw_elements(3, 0);
    })
}

/// Several small uniforms for each draw, and other blending for every fourth.
pub fn materials<G: EngineCalls>(gl: &G) -> Side<'_> {
    const SHADER: &str = "
        attribute vec3 position;
        uniform mat4 modelView;
        void main() { gl_Position = modelView * vec4(position, 1.0); }";
    const MATERIAL: &str = "
        precision mediump float;
        uniform vec3 diffuse, emissive;
        uniform float roughness, opacity;
        void main() { gl_FragColor = vec4(diffuse * roughness + emissive, opacity); }";
    let (object, program) = (Object::new(gl, 255), gl.build_program(SHADER, MATERIAL));
    gl.use_program(&program);
    let [model_view, diffuse, emissive, roughness, opacity] =
        ["modelView", "diffuse", "emissive", "roughness", "opacity"]
            .map(|name| gl.uniform_location(&program, name));
    side(gl, DRAWS, move |step| {
        let (_alive, amount) = (&object, (step % 5) as f32 / 8.0 + 0.25);
        if step.is_multiple_of(4) {
            gl.switch(gl::BLEND, step.is_multiple_of(8));
            gl.blend_func(gl::SRC_ALPHA, gl::ONE_MINUS_SRC_ALPHA);
        }
        gl.uniform_matrix4fv(&model_view, &moved(step));
        gl.uniform3fv(&diffuse, &[amount, 0.5, 0.25]);
        gl.uniform3fv(&emissive, &[0.0, amount / 4.0, 0.0]);
        gl.uniform1f(&roughness, amount);
        gl.uniform1f(&opacity, amount);
        gl.draw_elements(3, 0);
    })
}

/// Each draw writes its matrix to a range of one buffer, and binds that range.
pub fn uniform_blocks<G: EngineCalls>(gl: &G) -> Side<'_> {
    const SHADER: &str = "#version 300 es
        in vec3 position;
        layout(std140) uniform Scene { mat4 projection; };
        layout(std140) uniform Model { mat4 modelView; };
        out vec4 shade;
        void main() {
            gl_Position = projection * modelView * vec4(position, 1);
            shade = vec4(modelView[3].xww, 1);
        }";
    /// No driver asks for a larger alignment.
    const RANGE: usize = 256;
    const RANGES: usize = 64;
    let (object, program) = (Object::new(gl, 255), gl.build_program(SHADER, SHADED));
    gl.use_program(&program);
    gl.bind_block(&program, "Scene", 0);
    gl.bind_block(&program, "Model", 1);
    let scene = filled_buffer(gl, gl::UNIFORM_BUFFER, &moved(0));
    gl.bind_buffer_range(gl::UNIFORM_BUFFER, 0, &scene, 0, 64);
    let models = filled_buffer(gl, gl::UNIFORM_BUFFER, &[0_u8; RANGE * RANGES]);
    side(gl, DRAWS, move |step| {
        let (_alive, offset) = ((&object, &scene), (step % RANGES * RANGE) as i32);
        gl.bind_buffer_range(gl::UNIFORM_BUFFER, 1, &models, offset, 64);
        gl.buffer_sub_data(gl::UNIFORM_BUFFER, offset, bytemuck::bytes_of(&moved(step)));
        gl.draw_elements(3, 0);
    })
}

/// Four instances for each draw, whose places are written first.
pub fn instancing<G: EngineCalls>(gl: &G) -> Side<'_> {
    const SHADER: &str = "#version 300 es
        in vec3 position;
        layout(location = 2) in vec4 place;
        out vec4 shade;
        void main() {
            gl_Position = vec4(position.xy + place.xy, 0, 1);
            shade = place;
        }";
    let (object, program) = (Object::new(gl, 255), gl.build_program(SHADER, SHADED));
    gl.use_program(&program);
    let places = filled_buffer(gl, gl::ARRAY_BUFFER, &[0.0_f32; 16]);
    gl.vertex_attrib_pointer(2, 4, 0, 0);
    gl.vertex_attrib_divisor(2, 1);
    gl.enable_vertex_attrib_array(2);
    side(gl, DRAWS, move |step| {
        let _alive = (&object, &places);
        gl.buffer_sub_data(gl::ARRAY_BUFFER, 0, bytemuck::bytes_of(&moved(step)));
        gl.draw_instances(3, 4);
    })
}

/// Particles that move from one buffer to another and back. The picture shows where three end up.
pub fn feedback<G: EngineCalls>(gl: &G) -> Side<'_> {
    const SHADER: &str = "#version 300 es
        layout(location = 0) in vec3 position;
        out vec3 next;
        out vec4 shade;
        void main() {
            next = vec3(fract(position.x + 1.0 / 64.0), position.yz);
            gl_Position = vec4(position, 1);
            shade = vec4(1);
        }";
    const PARTICLES: i32 = 30;
    let program = gl.build_capturing_program(SHADER, SHADED, "next");
    gl.use_program(&program);
    let start = [0.0_f32, 0.0, 0.0, 0.5, 0.0, 0.0, 0.25, 0.5, 0.0].repeat(PARTICLES as usize / 3);
    let ends = [0, 1].map(|_| {
        let array = gl.create_vertex_array();
        gl.bind_vertex_array(&array);
        let buffer = filled_buffer(gl, gl::ARRAY_BUFFER, &start);
        gl.vertex_attrib_pointer(0, 3, 0, 0);
        gl.enable_vertex_attrib_array(0);
        let indices = filled_buffer(gl, gl::ELEMENT_ARRAY_BUFFER, &[0_u16, 1, 2]);
        (array, buffer, indices)
    });
    gl.unbind_buffer(gl::ARRAY_BUFFER);
    side(gl, DRAWS, move |step| {
        let (from, to) = (&ends[step % 2], &ends[1 - step % 2]);
        if step == 0 {
            gl.switch(gl::RASTERIZER_DISCARD, true);
        }
        gl.bind_vertex_array(&from.0);
        gl.bind_buffer_range(gl::TRANSFORM_FEEDBACK_BUFFER, 0, &to.1, 0, 12 * PARTICLES);
        gl.capture_points(PARTICLES);
        if step == DRAWS - 1 {
            gl.switch(gl::RASTERIZER_DISCARD, false);
        }
    })
}
