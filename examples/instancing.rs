//! A hundred turning squares from one draw call, through `ANGLE_instanced_arrays`.

mod square;

use square::bind_square;
use webgl_native::prelude::*;

const VERTEX: &str = "
    attribute vec2 corner;
    attribute vec2 center;
    uniform float seconds;
    varying vec3 color;
    void main() {
        float angle = seconds + center.x + center.y;
        mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
        color = vec3(center * 0.5 + 0.5, 0.8);
        gl_Position = vec4(center + turn * corner * 0.065, 0, 1);
    }";

const FRAGMENT: &str = "
    precision mediump float;
    varying vec3 color;
    void main() {
        gl_FragColor = vec4(color, 1);
    }";

const COUNT: u8 = 100;

struct Page {
    window: Window<Self>,
    gl: WebGlRenderingContext,
    ext: AngleInstancedArrays,
    seconds: WebGlUniformLocation,
}

impl Page {
    fn draw(&mut self, now: f64) {
        self.gl.uniform1f(&self.seconds, now / 1000.0);
        self.gl.clear(gl::COLOR_BUFFER_BIT);
        self.ext
            .draw_arrays_instanced_angle(gl::TRIANGLE_STRIP, 0, 4, COUNT);
        self.window.request_animation_frame(Self::draw);
    }
}

fn main() -> Result {
    let window = Window::new("Instancing", 400, 400)?;
    let gl = window.canvas().get_context()?;
    let ext: AngleInstancedArrays = gl
        .get_extension()
        .ok_or("this driver cannot draw instances")?;
    let program = create_program_from_sources(&gl, VERTEX, FRAGMENT)?;
    gl.use_program(&program);
    let seconds = gl.get_uniform_location(&program, "seconds");
    bind_square(&gl, &program);

    // A divisor of 1 moves to the next centre for each instance, and not for each vertex.
    let on_grid = |i| vec2(f32::from(i % 10), f32::from(i / 10)) * 0.2 - 0.9;
    let centers: Vec<Vec2> = (0..COUNT).map(on_grid).collect();
    gl.bind_buffer(gl::ARRAY_BUFFER, &gl.create_buffer());
    gl.buffer_data(gl::ARRAY_BUFFER, &centers, gl::STATIC_DRAW);
    let center = gl.get_attrib_location(&program, "center");
    gl.vertex_attrib_pointer(center, 2, gl::FLOAT, false, 0, 0);
    gl.enable_vertex_attrib_array(center);
    ext.vertex_attrib_divisor_angle(center, 1);
    gl.clear_color(0.1, 0.1, 0.1, 1);

    window.request_animation_frame(Page::draw);
    window.run(Page {
        window: window.clone(),
        gl,
        ext,
        seconds,
    })
}
