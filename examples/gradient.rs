//! A triangle with a colour at each corner. It is drawn once, and the window keeps the picture.

use webgl_native::prelude::*;

const VSHADER_SOURCE: &str = "
    attribute vec4 a_Position;
    attribute vec4 a_Color;
    varying vec4 v_Color;
    void main() {
        gl_Position = a_Position;
        v_Color = a_Color;
    }";

const FSHADER_SOURCE: &str = "
    precision mediump float;
    varying vec4 v_Color;
    void main() {
        gl_FragColor = v_Color;
    }";

fn main() -> Result {
    let window = Window::new("Gradient", 400, 400)?;
    let gl = window.canvas().get_context()?;
    let program = create_program_from_sources(&gl, VSHADER_SOURCE, FSHADER_SOURCE)?;
    gl.use_program(&program);

    // x and y, then red, green and blue.
    let vertices = [
        [0.0, 0.7, 1.0, 0.0, 0.0],
        [-0.7, -0.6, 0.0, 1.0, 0.0],
        [0.7, -0.6, 0.0, 0.0, 1.0],
    ];
    gl.bind_buffer(gl::ARRAY_BUFFER, &gl.create_buffer());
    gl.buffer_data(gl::ARRAY_BUFFER, &vertices, gl::STATIC_DRAW);
    let a_position = gl.get_attrib_location(&program, "a_Position");
    let a_color = gl.get_attrib_location(&program, "a_Color");
    gl.vertex_attrib_pointer(a_position, 2, gl::FLOAT, false, 20, 0);
    gl.enable_vertex_attrib_array(a_position);
    gl.vertex_attrib_pointer(a_color, 3, gl::FLOAT, false, 20, 8);
    gl.enable_vertex_attrib_array(a_color);

    gl.clear_color(0, 0, 0, 1);
    gl.clear(gl::COLOR_BUFFER_BIT);
    gl.draw_arrays(gl::TRIANGLES, 0, 3);
    window.run(())
}
