//! A whole program on one screen.

use webgl_native::prelude::*;

const VERTEX: &str = "attribute vec2 p; varying vec2 v;
    void main() { v = p; gl_Position = vec4(p, 0, 1); }";
const FRAGMENT: &str = "precision mediump float; varying vec2 v;
    void main() { gl_FragColor = vec4(v + 0.5, 1, 1); }";

fn main() -> Result {
    let window = Window::new("Hello", 400, 300)?;
    let gl = window.canvas().get_context()?;
    let program = create_program_from_sources(&gl, VERTEX, FRAGMENT)?;
    gl.use_program(&program);

    let corners = [0.0, 0.5, -0.5, -0.5, 0.5, -0.5];
    gl.bind_buffer(gl::ARRAY_BUFFER, &gl.create_buffer());
    gl.buffer_data(gl::ARRAY_BUFFER, &corners, gl::STATIC_DRAW);
    let p = gl.get_attrib_location(&program, "p");
    gl.vertex_attrib_pointer(p, 2, gl::FLOAT, false, 0, 0);
    gl.enable_vertex_attrib_array(p);

    gl.clear_color(0, 0, 0, 1);
    gl.clear(gl::COLOR_BUFFER_BIT);
    gl.draw_arrays(gl::TRIANGLES, 0, 3);
    window.run(())
}
