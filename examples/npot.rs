//! What WebGL 1.0 does with an image whose sides are not powers of two, in four quarters.
//!
//! The top two are black, one because it repeats and one because its filter wants mipmaps; the
//! messages on standard error say so. The bottom two show, with and without the Y flip.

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

fn draw(gl: &WebGlRenderingContext, image: &Image) -> Result {
    let program = create_program_from_sources(gl, VSHADER_SOURCE, FSHADER_SOURCE)?;
    gl.use_program(&program);
    let vertices = [
        [-1.0, 1.0, 0.0, 1.0],
        [-1.0, -1.0, 0.0, 0.0],
        [1.0, 1.0, 1.0, 1.0],
        [1.0, -1.0, 1.0, 0.0],
    ];
    gl.bind_buffer(gl::ARRAY_BUFFER, &gl.create_buffer());
    gl.buffer_data(gl::ARRAY_BUFFER, &vertices, gl::STATIC_DRAW);
    let a_position = gl.get_attrib_location(&program, "a_Position");
    let a_tex_coord = gl.get_attrib_location(&program, "a_TexCoord");
    gl.vertex_attrib_pointer(a_position, 2, gl::FLOAT, false, 16, 0);
    gl.enable_vertex_attrib_array(a_position);
    gl.vertex_attrib_pointer(a_tex_coord, 2, gl::FLOAT, false, 16, 8);
    gl.enable_vertex_attrib_array(a_tex_coord);
    gl.clear_color(0.2, 0.4, 0.6, 1);
    gl.clear(gl::COLOR_BUFFER_BIT);

    for (x, y, wrap, min_filter, flip_y) in [
        (50, 225, gl::REPEAT, gl::LINEAR, true),
        (350, 225, gl::CLAMP_TO_EDGE, gl::LINEAR_MIPMAP_LINEAR, true),
        (50, 25, gl::CLAMP_TO_EDGE, gl::LINEAR, true),
        (350, 25, gl::CLAMP_TO_EDGE, gl::LINEAR, false),
    ] {
        gl.bind_texture(gl::TEXTURE_2D, &gl.create_texture());
        gl.pixel_storei(gl::UNPACK_FLIP_Y_WEBGL, flip_y);
        gl.tex_image_2d_with_image(
            gl::TEXTURE_2D,
            0,
            gl::RGB,
            gl::RGB,
            gl::UNSIGNED_BYTE,
            image,
        );
        gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_WRAP_S, wrap);
        gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_WRAP_T, wrap);
        gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, min_filter);
        if min_filter != gl::LINEAR {
            gl.generate_mipmap(gl::TEXTURE_2D);
            let refused = gl.get_error() == gl::INVALID_OPERATION;
            println!("generate_mipmap gave INVALID_OPERATION: {refused}");
        }
        gl.viewport(x, y, image.width(), image.height());
        gl.draw_arrays(gl::TRIANGLE_STRIP, 0, 4);
    }
    Ok(())
}

fn main() -> Result {
    let window = Window::new("Not a power of two", 600, 400)?;
    let gl = window.canvas().get_context()?;
    window.load_image(asset!("assets/npot.png"), move |_, image| draw(&gl, &image));
    window.run(())
}
