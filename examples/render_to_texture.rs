//! Draws a turning square into a small texture, then shows that texture on a swinging card.

mod square;

use square::bind_square;
use webgl_native::prelude::*;

const VERTEX: &str = "
    attribute vec2 corner;
    uniform mat4 matrix;
    varying vec2 uv;
    void main() {
        uv = corner * 0.5 + 0.5;
        gl_Position = matrix * vec4(corner, 0, 1);
    }";

const FRAGMENT: &str = "
    precision mediump float;
    uniform sampler2D picture;
    varying vec2 uv;
    void main() {
        gl_FragColor = texture2D(picture, uv);
    }";

const TARGET_SIZE: u32 = 128;

struct Page {
    window: Window<Self>,
    gl: WebGlRenderingContext,
    matrix: WebGlUniformLocation,
    tiles: WebGlTexture,
    target: WebGlTexture,
    framebuffer: WebGlFramebuffer,
}

impl Page {
    fn draw_square(&self, texture: &WebGlTexture, matrix: Mat4) {
        let gl = &self.gl;
        gl.clear(gl::COLOR_BUFFER_BIT);
        gl.bind_texture(gl::TEXTURE_2D, texture);
        gl.uniform_matrix4fv(&self.matrix, false, &matrix);
        gl.draw_arrays(gl::TRIANGLE_STRIP, 0, 4);
    }

    fn draw(&mut self, now: f64) {
        let gl = &self.gl;
        let seconds = (now / 1000.0) as f32;

        gl.bind_framebuffer(gl::FRAMEBUFFER, &self.framebuffer);
        gl.viewport(0, 0, TARGET_SIZE, TARGET_SIZE);
        gl.clear_color(1, 1, 1, 1);
        let turn = Mat4::from_rotation_z(seconds) * Mat4::from_scale(Vec3::splat(0.6));
        self.draw_square(&self.tiles, turn);

        gl.bind_framebuffer(gl::FRAMEBUFFER, None);
        gl.viewport(0, 0, gl.drawing_buffer_width(), gl.drawing_buffer_height());
        gl.clear_color(0.1, 0.1, 0.2, 1);
        let swing = perspective(0.8, 1.0, 0.1, 10.0)
            * Mat4::from_translation(vec3(0.0, 0.0, -3.5))
            * Mat4::from_rotation_y(seconds.sin());
        self.draw_square(&self.target, swing);

        self.window.request_animation_frame(Self::draw);
    }
}

/// Makes and binds a texture that is shown without smoothing.
fn create_texture(gl: &WebGlRenderingContext) -> WebGlTexture {
    let texture = gl.create_texture();
    gl.bind_texture(gl::TEXTURE_2D, &texture);
    gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, gl::NEAREST);
    gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MAG_FILTER, gl::NEAREST);
    gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_WRAP_S, gl::CLAMP_TO_EDGE);
    gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_WRAP_T, gl::CLAMP_TO_EDGE);
    texture
}

fn main() -> Result {
    let window = Window::new("Render to texture", 400, 400)?;
    let gl = window.canvas().get_context()?;
    let program = create_program_from_sources(&gl, VERTEX, FRAGMENT)?;
    gl.use_program(&program);
    let matrix = gl.get_uniform_location(&program, "matrix");
    bind_square(&gl, &program);

    let tiles = create_texture(&gl);
    let texels: [[u8; 4]; _] = [
        [230, 60, 60, 255],
        [60, 180, 80, 255],
        [60, 100, 230, 255],
        [250, 200, 50, 255],
    ];
    gl.tex_image_2d(
        gl::TEXTURE_2D,
        0,
        gl::RGBA,
        2,
        2,
        0,
        gl::RGBA,
        gl::UNSIGNED_BYTE,
        &texels,
    );

    let target = create_texture(&gl);
    gl.tex_image_2d(
        gl::TEXTURE_2D,
        0,
        gl::RGBA,
        TARGET_SIZE,
        TARGET_SIZE,
        0,
        gl::RGBA,
        gl::UNSIGNED_BYTE,
        None,
    );
    let framebuffer = gl.create_framebuffer();
    gl.bind_framebuffer(gl::FRAMEBUFFER, &framebuffer);
    gl.framebuffer_texture_2d(
        gl::FRAMEBUFFER,
        gl::COLOR_ATTACHMENT0,
        gl::TEXTURE_2D,
        &target,
        0,
    );

    window.request_animation_frame(Page::draw);
    window.run(Page {
        window: window.clone(),
        gl,
        matrix,
        tiles,
        target,
        framebuffer,
    })
}
