//! The upright card that `texture_strip` and `carousel` both draw on.

use webgl_native::prelude::*;

/// Feeds `a_Position` and `a_TexCoord` with a triangle strip, and returns its length.
pub fn init_vertex_buffers(gl: &WebGlRenderingContext, program: &WebGlProgram) -> usize {
    // x, y and z, then s and t.
    let vertices = [
        [-0.3, 0.7, 0.0, 0.0, 1.0],
        [-0.3, -0.7, 0.0, 0.0, 0.0],
        [0.3, 0.7, 0.0, 1.0, 1.0],
        [0.3, -0.7, 0.0, 1.0, 0.0],
    ];
    const FSIZE: usize = size_of::<f32>();

    let vertex_buffer = gl.create_buffer();
    gl.bind_buffer(gl::ARRAY_BUFFER, &vertex_buffer);
    gl.buffer_data(gl::ARRAY_BUFFER, &vertices, gl::STATIC_DRAW);

    let a_position = gl.get_attrib_location(program, "a_Position");
    let a_tex_coord = gl.get_attrib_location(program, "a_TexCoord");

    gl.vertex_attrib_pointer(a_position, 3, gl::FLOAT, false, FSIZE * 5, 0);
    gl.enable_vertex_attrib_array(a_position);

    gl.vertex_attrib_pointer(a_tex_coord, 2, gl::FLOAT, false, FSIZE * 5, FSIZE * 3);
    gl.enable_vertex_attrib_array(a_tex_coord);

    vertices.len()
}
