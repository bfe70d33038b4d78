//! A JPEG on a triangle strip, drawn once when it has loaded.

mod card;

use card::init_vertex_buffers;
use webgl_native::prelude::*;

const VSHADER_SOURCE: &str = "
    attribute vec4 a_Position;
    attribute vec2 a_TexCoord;
    varying vec2 v_TexCoord;
    void main() {
        gl_Position = a_Position;
        v_TexCoord = a_TexCoord;
    }";

const FSHADER_SOURCE: &str = "
    precision mediump float;
    uniform sampler2D u_Sampler;
    varying vec2 v_TexCoord;
    void main() {
        gl_FragColor = texture2D(u_Sampler, v_TexCoord);
    }";

fn init_textures(
    gl: &WebGlRenderingContext,
    program: &WebGlProgram,
    image: &Image,
    n: usize,
    index: u32,
) {
    let texture = gl.create_texture();
    let u_sampler = gl.get_uniform_location(program, "u_Sampler");

    // An image's first row is its top, but t = 0 is at the bottom of the card.
    gl.pixel_storei(gl::UNPACK_FLIP_Y_WEBGL, 1);
    gl.active_texture(gl::TEXTURE0 + index);
    gl.bind_texture(gl::TEXTURE_2D, &texture);

    // The image's sides are not powers of two, so it may neither repeat nor use mipmaps.
    gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_WRAP_S, gl::CLAMP_TO_EDGE);
    gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_WRAP_T, gl::CLAMP_TO_EDGE);
    gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, gl::LINEAR);
    gl.tex_image_2d_with_image(
        gl::TEXTURE_2D,
        0,
        gl::RGBA,
        gl::RGBA,
        gl::UNSIGNED_BYTE,
        image,
    );

    gl.uniform1i(&u_sampler, index);
    gl.draw_arrays(gl::TRIANGLE_STRIP, 0, n);
}

fn main() -> Result {
    let window = Window::new("Texture strip", 400, 400)?;
    let gl = window.canvas().get_context()?;
    window.load_image(asset!("assets/0.jpeg"), move |_, image| {
        let program = create_program_from_sources(&gl, VSHADER_SOURCE, FSHADER_SOURCE)?;
        gl.use_program(&program);
        gl.clear_color(0, 0, 0, 1);
        gl.clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
        init_textures(&gl, &program, &image, init_vertex_buffers(&gl, &program), 0);
        Ok(())
    });
    window.run(())
}
