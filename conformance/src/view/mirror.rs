//! Copies a canvas that is not the window's own to the window.

use webgl_native::prelude::*;

const VERTEX: &str = "
    attribute vec2 corner;
    varying vec2 place;
    void main() {
        place = vec2(0.5, -0.5) * corner + 0.5;
        gl_Position = vec4(corner, 0, 1);
    }";

const FRAGMENT: &str = "
    precision highp float;
    uniform sampler2D picture;
    varying vec2 place;
    void main() { gl_FragColor = texture2D(picture, place); }";

pub struct Mirror(WebGlRenderingContext);

impl Mirror {
    pub fn new(canvas: &Canvas) -> Result<Self> {
        let attributes = ContextAttributes {
            antialias: false,
            depth: false,
            ..Default::default()
        };
        let gl = canvas.get_context_with(attributes)?;
        let program = create_program_from_sources(&gl, VERTEX, FRAGMENT)?;
        let corner = gl.get_attrib_location(&program, "corner");
        gl.use_program(&program);
        gl.bind_buffer(gl::ARRAY_BUFFER, &gl.create_buffer());
        gl.buffer_data(
            gl::ARRAY_BUFFER,
            &[-1.0, -1.0, 3.0, -1.0, -1.0, 3.0],
            gl::STATIC_DRAW,
        );
        gl.vertex_attrib_pointer(corner, 2, gl::FLOAT, false, 0, 0);
        gl.enable_vertex_attrib_array(corner);
        gl.bind_texture(gl::TEXTURE_2D, &gl.create_texture());
        gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, gl::LINEAR);
        gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_WRAP_S, gl::CLAMP_TO_EDGE);
        gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_WRAP_T, gl::CLAMP_TO_EDGE);
        gl.pixel_storei(gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
        Ok(Self(gl))
    }

    pub fn show(&self, picture: &Image) {
        let gl = &self.0;
        gl.canvas().set_size(picture.width(), picture.height());
        if !picture.data().is_empty() {
            gl.viewport(0, 0, gl.drawing_buffer_width(), gl.drawing_buffer_height());
            gl.tex_image_2d_with_image(
                gl::TEXTURE_2D,
                0,
                gl::RGBA,
                gl::RGBA,
                gl::UNSIGNED_BYTE,
                picture,
            );
            gl.draw_arrays(gl::TRIANGLES, 0, 3);
        }
    }
}
