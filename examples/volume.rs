//! Marches a ray for each pixel through a WebGL 2 3D texture, which holds a ball of lace.

mod square;

use square::bind_square;
use webgl_native::prelude::*;

const VERTEX: &str = "#version 300 es
    in vec2 corner;
    out vec2 screen;
    void main() {
        screen = corner;
        gl_Position = vec4(corner, 0, 1);
    }";

const FRAGMENT: &str = "#version 300 es
    precision highp float;
    uniform highp sampler3D volume;
    uniform mat3 turn;
    in vec2 screen;
    out vec4 color;
    void main() {
        vec3 eye = turn * vec3(0, 0, 3), ray = turn * normalize(vec3(screen, -2.6));
        vec3 toLamp = turn * vec3(-0.02, 0.025, 0.015);
        color = vec4(0);
        for (float depth = 2.0; depth < 4.0 && color.a < 0.99; depth += 0.025) {
            vec3 place = eye + depth * ray, at = place * 0.5 + 0.5;
            float density = textureLod(volume, at, 0.0).r;
            float light = 0.7 + density - textureLod(volume, at + toLamp, 0.0).r;
            vec3 tint = mix(vec3(1.4, 0.4, 0.1), vec3(0.3, 0.8, 1), pow(length(place), 4.0));
            color += (1.0 - color.a) * 0.6 * density * vec4(tint * light, 1);
        }
        color += (1.0 - color.a) * vec4(0.03, 0.03, 0.07, 1);
    }";

const SIZE: u8 = 64;

/// How solid a point is: a gyroid, cut to the unit ball.
fn density(p: Vec3) -> f32 {
    let q = p * 7.0;
    let gyroid = q.x.sin() * q.y.cos() + q.y.sin() * q.z.cos() + q.z.sin() * q.x.cos();
    (1.0 - 2.5 * gyroid.abs()).max(0.0) * (12.0 * (0.95 - p.length())).clamp(0.0, 1.0)
}

struct Page {
    window: Window<Self>,
    gl: WebGl2RenderingContext,
    turn: WebGlUniformLocation,
}

impl Page {
    fn draw(&mut self, now: f64) {
        let turn = Mat3::from_rotation_y((now / 2000.0) as f32) * Mat3::from_rotation_x(-0.4);
        self.gl.uniform_matrix3fv(&self.turn, false, &turn);
        self.gl.draw_arrays(gl::TRIANGLE_STRIP, 0, 4);
        self.window.request_animation_frame(Self::draw);
    }
}

fn main() -> Result {
    let window = Window::new("Volume", 300, 300)?;
    let gl = window.canvas().get_context2()?;
    let program = create_program_from_sources(&gl, VERTEX, FRAGMENT)?;
    gl.use_program(&program);
    let turn = gl.get_uniform_location(&program, "turn");
    bind_square(&gl, &program);

    let along = || (0..SIZE).map(|i| (2.0 * f32::from(i) + 1.0) / f32::from(SIZE) - 1.0);
    let mut texels = Vec::new();
    for z in along() {
        for y in along() {
            for x in along() {
                texels.push((255.0 * density(vec3(x, y, z))) as u8);
            }
        }
    }
    gl.bind_texture(gl::TEXTURE_3D, &gl.create_texture());
    gl.tex_image_3d(
        gl::TEXTURE_3D,
        0,
        gl::R8,
        SIZE,
        SIZE,
        SIZE,
        0,
        gl::RED,
        gl::UNSIGNED_BYTE,
        &texels,
    );
    gl.tex_parameteri(gl::TEXTURE_3D, gl::TEXTURE_MIN_FILTER, gl::LINEAR);
    for wrap in [gl::TEXTURE_WRAP_S, gl::TEXTURE_WRAP_T, gl::TEXTURE_WRAP_R] {
        gl.tex_parameteri(gl::TEXTURE_3D, wrap, gl::CLAMP_TO_EDGE);
    }

    window.request_animation_frame(Page::draw);
    window.run(Page {
        window: window.clone(),
        gl,
        turn,
    })
}
