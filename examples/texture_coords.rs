//! A brick wall on a square, with its texture coordinates in a buffer of their own.

use webgl_native::prelude::*;

const FRAGMENT_SHADER: &str = "
    precision highp float;
    uniform sampler2D uSampler;
    varying vec2 vTextureCoords;

    void main(void) {
        gl_FragColor = texture2D(uSampler, vTextureCoords);
    }";

const VERTEX_SHADER: &str = "
    attribute vec3 aVertexPosition;
    attribute vec2 aVertexTextureCoords;
    varying vec2 vTextureCoords;

    void main(void) {
        gl_Position = vec4(aVertexPosition, 1.0);
        vTextureCoords = aVertexTextureCoords;
    }";

#[derive(Default)]
struct Page {
    window: Window<Self>,
    gl: WebGlRenderingContext,
    shader_program: WebGlProgram,
    vertex_position_attribute: i32,
    vertex_texture_attribute: i32,
    vertex_buffer: WebGlBuffer,
    texture_coords_buffer: WebGlBuffer,
    index_count: usize,
    texture: WebGlTexture,
}

impl Page {
    fn init_shaders(&mut self) -> Result {
        let gl = &self.gl;
        let fragment_shader = self.get_shader(gl::FRAGMENT_SHADER, FRAGMENT_SHADER)?;
        let vertex_shader = self.get_shader(gl::VERTEX_SHADER, VERTEX_SHADER)?;

        self.shader_program = gl.create_program();
        let program = &self.shader_program;
        gl.attach_shader(program, &vertex_shader);
        gl.attach_shader(program, &fragment_shader);
        gl.link_program(program);
        if !gl.get_program_parameter(program, gl::LINK_STATUS) {
            return Err("the shaders did not link".into());
        }
        gl.use_program(program);

        self.vertex_position_attribute = gl.get_attrib_location(program, "aVertexPosition");
        gl.enable_vertex_attrib_array(self.vertex_position_attribute);
        self.vertex_texture_attribute = gl.get_attrib_location(program, "aVertexTextureCoords");
        gl.enable_vertex_attrib_array(self.vertex_texture_attribute);
        Ok(())
    }

    fn get_shader(&self, kind: GLenum, source: &str) -> Result<WebGlShader> {
        let gl = &self.gl;
        let shader = gl.create_shader(kind);
        gl.shader_source(&shader, source);
        gl.compile_shader(&shader);
        if !gl.get_shader_parameter(&shader, gl::COMPILE_STATUS) {
            let log = gl.get_shader_info_log(&shader);
            gl.delete_shader(&shader);
            return Err(format!("a shader did not compile: {log}").into());
        }
        Ok(shader)
    }

    fn init_buffers(&mut self) {
        let gl = &self.gl;
        let vertices = [
            [-0.5, -0.5, 0.5],
            [-0.5, 0.5, 0.5],
            [0.5, 0.5, 0.5],
            [0.5, -0.5, 0.5],
        ];
        self.vertex_buffer = gl.create_buffer();
        gl.bind_buffer(gl::ARRAY_BUFFER, &self.vertex_buffer);
        gl.buffer_data(gl::ARRAY_BUFFER, &vertices, gl::STATIC_DRAW);

        // The binding keeps this buffer alive after its handle is gone.
        let indices: [u16; _] = [0, 1, 2, 2, 3, 0];
        let index_buffer = gl.create_buffer();
        gl.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, &index_buffer);
        gl.buffer_data(gl::ELEMENT_ARRAY_BUFFER, &indices, gl::STATIC_DRAW);
        self.index_count = indices.len();

        let texture_coords = [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]];
        self.texture_coords_buffer = gl.create_buffer();
        gl.bind_buffer(gl::ARRAY_BUFFER, &self.texture_coords_buffer);
        gl.buffer_data(gl::ARRAY_BUFFER, &texture_coords, gl::STATIC_DRAW);
    }

    fn draw(&self) {
        let gl = &self.gl;
        gl.bind_buffer(gl::ARRAY_BUFFER, &self.vertex_buffer);
        gl.vertex_attrib_pointer(self.vertex_position_attribute, 3, gl::FLOAT, false, 0, 0);

        gl.bind_buffer(gl::ARRAY_BUFFER, &self.texture_coords_buffer);
        gl.vertex_attrib_pointer(self.vertex_texture_attribute, 2, gl::FLOAT, false, 0, 0);
        gl.active_texture(gl::TEXTURE0);
        gl.bind_texture(gl::TEXTURE_2D, &self.texture);

        gl.draw_elements(gl::TRIANGLES, self.index_count, gl::UNSIGNED_SHORT, 0);
    }

    fn setup_webgl(&self) {
        let gl = &self.gl;
        gl.clear_color(0.0, 0.0, 0.0, 1.0);
        gl.clear(gl::COLOR_BUFFER_BIT);
        gl.viewport(0, 0, gl.canvas().width(), gl.canvas().height());
    }

    fn set_textures(&mut self) {
        let gl = &self.gl;
        self.texture = gl.create_texture();
        gl.bind_texture(gl::TEXTURE_2D, &self.texture);
        self.window
            .load_image(asset!("assets/brickwall.png"), |page, image| {
                handle_texture_loaded(&page.gl, &image, &page.texture);
            });

        let sampler_uniform = gl.get_uniform_location(&self.shader_program, "uSampler");
        gl.uniform1i(&sampler_uniform, 0);
    }

    fn animloop(&mut self) {
        self.setup_webgl();
        self.draw();
        self.window
            .request_animation_frame(|page, _| page.animloop());
    }
}

fn handle_texture_loaded(gl: &WebGlRenderingContext, image: &Image, texture: &WebGlTexture) {
    gl.bind_texture(gl::TEXTURE_2D, texture);
    gl.pixel_storei(gl::UNPACK_FLIP_Y_WEBGL, true);
    gl.tex_image_2d_with_image(
        gl::TEXTURE_2D,
        0,
        gl::RGBA,
        gl::RGBA,
        gl::UNSIGNED_BYTE,
        image,
    );
    gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MAG_FILTER, gl::NEAREST);
    gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, gl::NEAREST);
    gl.bind_texture(gl::TEXTURE_2D, None);
}

fn main() -> Result {
    let window = Window::new("3D in WebGL!", 400, 300)?;
    let gl = window.canvas().get_context()?;
    let mut page = Page {
        window: window.clone(),
        gl,
        ..Default::default()
    };
    page.init_shaders()?;
    page.init_buffers();
    page.set_textures();
    page.animloop();
    window.run(page)
}
