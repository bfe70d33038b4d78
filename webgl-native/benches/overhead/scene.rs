//! One small textured triangle, which every workload draws.

use bytemuck::Pod;
use webgl_native::gl;

use crate::calls::Calls;

const VERTEX_SHADER: &str = "
attribute vec3 position;
attribute vec2 coords;
uniform mat4 modelView;
uniform mat4 projection;
varying vec2 place;
void main() {
    gl_Position = projection * modelView * vec4(position, 1.0);
    place = coords;
}";

pub const FRAGMENT_SHADER: &str = "
precision mediump float;
varying vec2 place;
uniform sampler2D picture;
void main() {
    gl_FragColor = texture2D(picture, place);
}";

/// Position and texture coordinates: about four pixels in all.
pub const VERTICES: [[f32; 5]; 3] = [
    [-0.2, -0.2, 0.0, 0.0, 0.0],
    [0.2, -0.2, 0.0, 1.0, 0.0],
    [0.0, 0.2, 0.0, 0.5, 1.0],
];

/// A matrix that differs from that of the step before.
pub fn moved(step: usize) -> [f32; 16] {
    let mut matrix = webgl_native::glam::Mat4::IDENTITY.to_cols_array();
    matrix[12] = (step % 8) as f32 * 0.125;
    matrix
}

/// A new buffer that holds `values`, left bound to `target`.
pub fn filled_buffer<G: Calls>(gl: &G, target: u32, values: &[impl Pod]) -> G::Buffer {
    let buffer = gl.create_buffer();
    gl.bind_buffer(target, &buffer);
    gl.buffer_data(target, bytemuck::cast_slice(values), gl::STATIC_DRAW);
    buffer
}

pub struct Object<G: Calls> {
    pub program: G::Program,
    pub model_view: G::Location,
    pub projection: G::Location,
    pub sampler: G::Location,
    pub vertices: G::Buffer,
    pub indices: G::Buffer,
    pub texture: G::Texture,
}

impl<G: Calls> Object<G> {
    /// Makes the object and leaves it ready to draw.
    pub fn new(gl: &G, shade: u8) -> Self {
        let program = gl.build_program(VERTEX_SHADER, FRAGMENT_SHADER);
        let object = Self {
            model_view: gl.uniform_location(&program, "modelView"),
            projection: gl.uniform_location(&program, "projection"),
            sampler: gl.uniform_location(&program, "picture"),
            vertices: gl.create_buffer(),
            indices: gl.create_buffer(),
            texture: gl.create_texture(),
            program,
        };
        gl.use_program(&object.program);
        gl.uniform_matrix4fv(&object.model_view, &moved(0));
        gl.uniform_matrix4fv(&object.projection, &moved(0));
        object.point_attributes(gl);
        gl.buffer_data(
            gl::ARRAY_BUFFER,
            bytemuck::cast_slice(&VERTICES),
            gl::STATIC_DRAW,
        );
        gl.enable_vertex_attrib_array(0);
        gl.enable_vertex_attrib_array(1);
        gl.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, &object.indices);
        gl.buffer_data(
            gl::ELEMENT_ARRAY_BUFFER,
            bytemuck::cast_slice(&[0_u16, 1, 2]),
            gl::STATIC_DRAW,
        );
        gl.bind_texture(&object.texture);
        gl.tex_image_2d(1, &[shade, 128, 64, 255]);
        gl.tex_parameteri(gl::TEXTURE_MAG_FILTER, gl::NEAREST);
        gl.tex_parameteri(gl::TEXTURE_MIN_FILTER, gl::NEAREST);
        object
    }

    pub fn point_attributes(&self, gl: &G) {
        gl.bind_buffer(gl::ARRAY_BUFFER, &self.vertices);
        gl.vertex_attrib_pointer(0, 3, 20, 0);
        gl.vertex_attrib_pointer(1, 2, 20, 12);
    }
}
