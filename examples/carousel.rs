//! Two pictures, on two texture units, fading into each other on a swinging card.

mod card;

use card::init_vertex_buffers;
use webgl_native::prelude::*;

const VSHADER_SOURCE: &str = "
    attribute vec4 a_Position;
    attribute vec2 a_TexCoord;
    uniform mat4 u_Matrix;
    varying vec2 v_TexCoord;
    void main() {
        gl_Position = u_Matrix * a_Position;
        v_TexCoord = a_TexCoord;
    }";

const FSHADER_SOURCE: &str = "
    precision mediump float;
    uniform sampler2D u_Slides[2];
    uniform float u_Fade;
    varying vec2 v_TexCoord;
    void main() {
        gl_FragColor =
            mix(texture2D(u_Slides[0], v_TexCoord), texture2D(u_Slides[1], v_TexCoord), u_Fade);
    }";

struct Carousel {
    window: Window<Self>,
    gl: WebGlRenderingContext,
    program: WebGlProgram,
    n: usize,
}

impl Carousel {
    fn draw(&mut self, now: f64) {
        let Self { gl, program, .. } = self;
        let mut matrix = perspective(45_f32.to_radians(), 1.0, 0.1, 10.0);
        matrix *= Mat4::from_translation(vec3(0.0, 0.0, -2.2));
        matrix *= Mat4::from_rotation_y(0.8 * (now / 700.0).sin() as f32);
        let fade = 0.5 - 0.5 * (now / 500.0).cos();
        gl.uniform_matrix4fv(
            &gl.get_uniform_location(program, "u_Matrix"),
            false,
            &matrix,
        );
        gl.uniform1f(&gl.get_uniform_location(program, "u_Fade"), fade);
        gl.clear_color(0, 0, 0, 1);
        gl.clear(gl::COLOR_BUFFER_BIT);
        gl.draw_arrays(gl::TRIANGLE_STRIP, 0, self.n);
        self.window.request_animation_frame(Self::draw);
    }
}

fn main() -> Result {
    let window = Window::<Carousel>::new("Carousel", 400, 400)?;
    let gl = window.canvas().get_context()?;
    let program = create_program_from_sources(&gl, VSHADER_SOURCE, FSHADER_SOURCE)?;
    gl.use_program(&program);
    let n = init_vertex_buffers(&gl, &program);
    gl.uniform1iv(&gl.get_uniform_location(&program, "u_Slides"), &[0, 1]);
    gl.pixel_storei(gl::UNPACK_FLIP_Y_WEBGL, 1);
    for (unit, src) in [(0, "assets/0.jpeg"), (1, "assets/1.jpeg")] {
        window.load_image(asset!(src), move |Carousel { gl, .. }, image| {
            gl.active_texture(gl::TEXTURE0 + unit);
            gl.bind_texture(gl::TEXTURE_2D, &gl.create_texture());
            gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_WRAP_S, gl::CLAMP_TO_EDGE);
            gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_WRAP_T, gl::CLAMP_TO_EDGE);
            gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, gl::LINEAR);
            gl.tex_image_2d_with_image(
                gl::TEXTURE_2D,
                0,
                gl::RGBA,
                gl::RGBA,
                gl::UNSIGNED_BYTE,
                &image,
            );
        });
    }
    window.request_animation_frame(Carousel::draw);
    window.run(Carousel {
        window: window.clone(),
        gl,
        program,
        n,
    })
}
