//! A square from -1 to 1, for the examples that need no other shape.

use webgl_native::prelude::*;

/// Feeds the program's `vec2 corner` with a triangle strip of four vertices.
pub fn bind_square(gl: &WebGlRenderingContext, program: &WebGlProgram) {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];
    gl.bind_buffer(gl::ARRAY_BUFFER, &gl.create_buffer());
    gl.buffer_data(gl::ARRAY_BUFFER, &corners, gl::STATIC_DRAW);
    let corner = gl.get_attrib_location(program, "corner");
    gl.vertex_attrib_pointer(corner, 2, gl::FLOAT, false, 0, 0);
    gl.enable_vertex_attrib_array(corner);
}
