//! A small drawing that the tests share.

use webgl_native::{create_program_from_sources, prelude::*};

pub type Color = [u8; 4];

pub const TRANSPARENT: Color = [0; 4];
pub const ORANGE: Color = [255, 128, 0, 255];

const VERTEX_SHADER: &str = "
    attribute vec2 corner;
    varying vec2 place;
    void main() { place = corner * 0.5 + 0.5; gl_Position = vec4(corner, 0, 1); }";

const FRAGMENT_SHADER: &str = "
    precision mediump float;
    uniform sampler2D picture;
    varying vec2 place;
    void main() { gl_FragColor = texture2D(picture, place); }";

/// One triangle that covers the viewport.
pub const CORNERS: [f32; 6] = [-1.0, -1.0, 3.0, -1.0, -1.0, 3.0];

/// A context that is ready to [`draw`] the bound texture over its canvas.
pub fn context(canvas: Canvas) -> WebGlRenderingContext {
    let gl = canvas.get_context().unwrap();
    set_up(&gl);
    gl
}

/// A WebGL 2 context, or on GL ES 2 none, once it has been checked that the error says why.
pub fn webgl2(canvas: &Canvas, attributes: ContextAttributes) -> Option<WebGl2RenderingContext> {
    let error = match canvas.get_context2_with(attributes) {
        Ok(gl) => return Some(gl),
        Err(error) => error.to_string(),
    };
    let older = canvas.get_context().unwrap();
    let version = older.driver_info().unwrap().version;
    assert!(version.starts_with("OpenGL ES 2."), "{version}: {error}");
    assert!(
        error.contains("WebGL 2") && error.contains(&version),
        "{error}"
    );
    None
}

pub fn set_up(gl: &WebGlRenderingContext) {
    use_shader(gl, FRAGMENT_SHADER);
    new_corners(gl);
}

/// Draws with a fragment shader that is given `varying vec2 place`.
pub fn use_shader(gl: &WebGlRenderingContext, source: &str) -> WebGlProgram {
    let program = create_program_from_sources(gl, VERTEX_SHADER, source).unwrap();
    gl.use_program(&program);
    program
}

pub fn new_corners(gl: &WebGlRenderingContext) -> WebGlBuffer {
    let buffer = gl.create_buffer();
    gl.bind_buffer(gl::ARRAY_BUFFER, &buffer);
    gl.buffer_data(gl::ARRAY_BUFFER, &CORNERS, gl::STATIC_DRAW);
    gl.vertex_attrib_pointer(0, 2, gl::FLOAT, false, 0, 0);
    gl.enable_vertex_attrib_array(0);
    buffer
}

/// Binds a new texture that needs no mipmaps.
pub fn new_texture(gl: &WebGlRenderingContext, target: GLenum) -> WebGlTexture {
    let texture = gl.create_texture();
    gl.bind_texture(target, &texture);
    gl.tex_parameteri(target, gl::TEXTURE_MIN_FILTER, gl::NEAREST);
    gl.tex_parameteri(target, gl::TEXTURE_MAG_FILTER, gl::NEAREST);
    gl.tex_parameteri(target, gl::TEXTURE_WRAP_S, gl::CLAMP_TO_EDGE);
    gl.tex_parameteri(target, gl::TEXTURE_WRAP_T, gl::CLAMP_TO_EDGE);
    texture
}

/// Defines a square RGBA image of one colour, or with no data.
pub fn define(
    gl: &WebGlRenderingContext,
    face: GLenum,
    level: u32,
    side: u32,
    color: Option<Color>,
) {
    let bytes = color.map(|color| color.repeat((side * side) as usize));
    let data = bytes
        .as_ref()
        .map(|bytes| webgl_native::ArrayBufferView::new(webgl_native::ElementType::U8, bytes));
    gl.tex_image_2d(
        face,
        level,
        gl::RGBA,
        side,
        side,
        0,
        gl::RGBA,
        gl::UNSIGNED_BYTE,
        data,
    );
}

/// Binds a new framebuffer that draws to a texture.
pub fn render_to(gl: &WebGlRenderingContext, texture: &WebGlTexture) -> WebGlFramebuffer {
    let framebuffer = gl.create_framebuffer();
    gl.bind_framebuffer(gl::FRAMEBUFFER, &framebuffer);
    gl.framebuffer_texture_2d(
        gl::FRAMEBUFFER,
        gl::COLOR_ATTACHMENT0,
        gl::TEXTURE_2D,
        texture,
        0,
    );
    framebuffer
}

pub fn draw(gl: &WebGlRenderingContext) {
    gl.draw_arrays(gl::TRIANGLES, 0, 3);
}

/// Draws a new texture of one colour.
pub fn paint(gl: &WebGlRenderingContext, color: Color) -> WebGlTexture {
    let texture = new_texture(gl, gl::TEXTURE_2D);
    define(gl, gl::TEXTURE_2D, 0, 4, Some(color));
    draw(gl);
    texture
}

/// A square from the corner of the bound framebuffer.
pub fn read(gl: &WebGlRenderingContext, side: usize) -> Vec<Color> {
    let mut pixels = vec![[7; 4]; side * side];
    gl.read_pixels(0, 0, side, side, gl::RGBA, gl::UNSIGNED_BYTE, &mut pixels);
    pixels
}

#[track_caller]
pub fn assert_no_errors(gl: &WebGlRenderingContext) {
    assert_eq!(gl.get_error(), gl::NO_ERROR, "{:?}", gl.last_error());
    assert_eq!(gl.audit(), [""; 0]);
}

/// Checks that the context can still upload, draw and read.
#[track_caller]
pub fn assert_works(gl: &WebGlRenderingContext) {
    gl.bind_framebuffer(gl::FRAMEBUFFER, None);
    new_corners(gl);
    paint(gl, ORANGE);
    assert_eq!(read(gl, 1), [ORANGE]);
    assert_no_errors(gl);
}
