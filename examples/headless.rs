//! Draws a Julia set and saves it, with no window and no event loop:
//! `cargo run --example headless -- julia.png`.

mod square;

use square::bind_square;
use webgl_native::prelude::*;

const VERTEX: &str = "
    attribute vec2 corner;
    varying vec2 start;
    void main() {
        start = corner * vec2(1.6, 1.2);
        gl_Position = vec4(corner, 0, 1);
    }";

const FRAGMENT: &str = "
    precision highp float;
    varying vec2 start;
    void main() {
        vec2 z = start;
        float glow = 0.0;
        for (int i = 0; i < 24; i++) {
            z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + vec2(-0.4, 0.6);
            if (dot(z, z) > 64.0) break;
            glow += exp(-length(z)) / 16.0;
        }
        gl_FragColor = vec4(glow * glow, glow, sqrt(glow), 1);
    }";

fn main() -> Result {
    let path = std::env::args_os()
        .nth(1)
        .ok_or("name the PNG file to write")?;

    let canvas = create_canvas(400, 300);
    let gl = canvas.get_context()?;
    let program = create_program_from_sources(&gl, VERTEX, FRAGMENT)?;
    gl.use_program(&program);
    bind_square(&gl, &program);
    gl.draw_arrays(gl::TRIANGLE_STRIP, 0, 4);
    canvas.save_png(path)
}
