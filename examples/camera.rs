//! A camera that orbits a cube. Drag or press the arrow keys to turn it, scroll to move closer,
//! press R to go back to the start, and Escape to quit.
//!
//! It draws only when something has changed, and keeps one canvas pixel to each of the screen's.

mod square;

use std::f32::consts::FRAC_PI_2;

use square::bind_square;
use webgl_native::prelude::*;

const VERTEX: &str = "
    attribute vec2 corner;
    uniform mat4 matrix;
    void main() {
        gl_Position = matrix * vec4(corner, 1, 1);
    }";

const FRAGMENT: &str = "
    precision mediump float;
    uniform vec3 color;
    void main() {
        gl_FragColor = vec4(color, 1);
    }";

/// Each face's outward direction, and its colour.
const FACES: [(Vec3, Vec3); 6] = [
    (Vec3::Z, vec3(0.8, 0.2, 0.2)),
    (Vec3::X, vec3(0.2, 0.8, 0.2)),
    (Vec3::Y, vec3(0.2, 0.4, 1.0)),
    (Vec3::NEG_Z, vec3(0.2, 0.8, 0.8)),
    (Vec3::NEG_X, vec3(0.8, 0.2, 0.8)),
    (Vec3::NEG_Y, vec3(1.0, 0.8, 0.2)),
];

const RADIANS_PER_KEY: f32 = FRAC_PI_2 / 6.0;
const RADIANS_PER_PIXEL: f32 = FRAC_PI_2 / 150.0;

struct Orbit {
    yaw: f32,
    pitch: f32,
    distance: f32,
}

const START: Orbit = Orbit {
    yaw: 0.5,
    pitch: 0.4,
    distance: 6.0,
};

struct Camera {
    window: Window<Self>,
    gl: WebGlRenderingContext,
    program: WebGlProgram,
    orbit: Orbit,
    request: CallbackId,
}

impl Camera {
    fn key_down(&mut self, event: &KeyboardEvent) {
        match event.key.as_str() {
            "ArrowLeft" => self.orbit.yaw -= RADIANS_PER_KEY,
            "ArrowRight" => self.orbit.yaw += RADIANS_PER_KEY,
            "ArrowUp" => self.orbit.pitch += RADIANS_PER_KEY,
            "ArrowDown" => self.orbit.pitch -= RADIANS_PER_KEY,
            "r" | "R" => self.orbit = START,
            "Escape" => self.window.close(),
            _ => return,
        }
        self.request_draw();
    }

    fn mouse_move(&mut self, event: &MouseEvent) {
        if event.buttons & 1 != 0 {
            self.orbit.yaw -= event.movement_x * RADIANS_PER_PIXEL;
            self.orbit.pitch += event.movement_y * RADIANS_PER_PIXEL;
            self.request_draw();
        }
    }

    fn wheel(&mut self, event: &WheelEvent) {
        self.orbit.distance = (self.orbit.distance + event.delta_y / 120.0).clamp(3.0, 30.0);
        self.request_draw();
    }

    fn request_draw(&mut self) {
        self.window.cancel_animation_frame(self.request);
        self.request = self.window.request_animation_frame(Self::draw);
    }

    fn draw(&mut self, _now: f64) {
        let gl = &self.gl;
        self.window.resize_canvas_to_display_size();
        let (width, height) = (gl.canvas().width(), gl.canvas().height());
        gl.viewport(0, 0, width, height);
        gl.clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);

        let view_projection = perspective(FRAC_PI_2 / 2.0, width as f32 / height as f32, 0.1, 50.0)
            * Mat4::from_translation(vec3(0.0, 0.0, -self.orbit.distance))
            * Mat4::from_rotation_x(self.orbit.pitch)
            * Mat4::from_rotation_y(-self.orbit.yaw);
        for (direction, color) in FACES {
            let matrix =
                view_projection * Mat4::from_quat(Quat::from_rotation_arc(Vec3::Z, direction));
            gl.uniform_matrix4fv(
                &gl.get_uniform_location(&self.program, "matrix"),
                false,
                &matrix,
            );
            gl.uniform3fv(&gl.get_uniform_location(&self.program, "color"), &color);
            gl.draw_arrays(gl::TRIANGLE_STRIP, 0, 4);
        }
    }
}

fn main() -> Result {
    let window = Window::new("Camera", 480, 360)?;
    let gl = window.canvas().get_context()?;
    let program = create_program_from_sources(&gl, VERTEX, FRAGMENT)?;
    gl.use_program(&program);
    bind_square(&gl, &program);
    gl.enable(gl::DEPTH_TEST);
    gl.clear_color(0.2, 0.2, 0.2, 1);

    window.on_key_down(Camera::key_down);
    window.on_mouse_move(Camera::mouse_move);
    window.on_wheel(Camera::wheel);
    window.on_resize(Camera::request_draw);
    let request = window.request_animation_frame(Camera::draw);
    window.run(Camera {
        window: window.clone(),
        gl,
        program,
        orbit: START,
        request,
    })
}
