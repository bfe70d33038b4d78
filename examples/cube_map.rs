//! A mirror ball inside a chequered room, both drawn from one cube map.

mod square;

use square::bind_square;
use webgl_native::prelude::*;

const VERTEX: &str = "
    attribute vec2 corner;
    varying vec2 point;
    void main() {
        point = corner;
        gl_Position = vec4(corner, 0, 1);
    }";

const FRAGMENT: &str = "
    precision highp float;
    uniform samplerCube room;
    uniform mat3 heading;
    varying vec2 point;
    void main() {
        vec3 ray = vec3(point, -1);
        float depth = 0.3 - dot(point, point);
        if (depth > 0.0) {
            ray = reflect(vec3(0, 0, -1), normalize(vec3(point, sqrt(depth))));
        }
        gl_FragColor = textureCube(room, heading * ray);
    }";

const FACES: [(GLenum, [u8; 3]); 6] = [
    (gl::TEXTURE_CUBE_MAP_POSITIVE_X, [230, 70, 70]),
    (gl::TEXTURE_CUBE_MAP_NEGATIVE_X, [70, 210, 210]),
    (gl::TEXTURE_CUBE_MAP_POSITIVE_Y, [240, 240, 240]),
    (gl::TEXTURE_CUBE_MAP_NEGATIVE_Y, [90, 200, 90]),
    (gl::TEXTURE_CUBE_MAP_POSITIVE_Z, [80, 110, 240]),
    (gl::TEXTURE_CUBE_MAP_NEGATIVE_Z, [250, 200, 60]),
];
const SIZE: usize = 256;

fn chequer(light: [u8; 3]) -> Vec<[u8; 3]> {
    let dark = light.map(|channel| channel / 2);
    let is_light = |x: usize, y: usize| (x / 32 + y / 32).is_multiple_of(2);
    let texel = |i| {
        if is_light(i % SIZE, i / SIZE) {
            light
        } else {
            dark
        }
    };
    (0..SIZE * SIZE).map(texel).collect()
}

struct Page {
    window: Window<Self>,
    gl: WebGlRenderingContext,
    heading: WebGlUniformLocation,
}

impl Page {
    fn draw(&mut self, now: f64) {
        let heading = Mat3::from_rotation_y((now / 2000.0) as f32) * Mat3::from_rotation_x(-0.3);
        self.gl.uniform_matrix3fv(&self.heading, false, &heading);
        self.gl.draw_arrays(gl::TRIANGLE_STRIP, 0, 4);
        self.window.request_animation_frame(Self::draw);
    }
}

fn main() -> Result {
    let window = Window::new("Cube map", 400, 400)?;
    let gl = window.canvas().get_context()?;
    let program = create_program_from_sources(&gl, VERTEX, FRAGMENT)?;
    gl.use_program(&program);
    let heading = gl.get_uniform_location(&program, "heading");
    bind_square(&gl, &program);

    gl.bind_texture(gl::TEXTURE_CUBE_MAP, &gl.create_texture());
    for (face, color) in FACES {
        gl.tex_image_2d(
            face,
            0,
            gl::RGB,
            SIZE,
            SIZE,
            0,
            gl::RGB,
            gl::UNSIGNED_BYTE,
            &chequer(color),
        );
    }
    gl.tex_parameteri(gl::TEXTURE_CUBE_MAP, gl::TEXTURE_MIN_FILTER, gl::LINEAR);
    gl.tex_parameteri(gl::TEXTURE_CUBE_MAP, gl::TEXTURE_WRAP_S, gl::CLAMP_TO_EDGE);
    gl.tex_parameteri(gl::TEXTURE_CUBE_MAP, gl::TEXTURE_WRAP_T, gl::CLAMP_TO_EDGE);

    window.request_animation_frame(Page::draw);
    window.run(Page {
        window: window.clone(),
        gl,
        heading,
    })
}
