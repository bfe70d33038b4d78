//! Lesson 6: a turning cube with a texture, and the frame rate in the title.

use webgl_native::prelude::*;

const VERTEX_SHADER: &str = "
    attribute vec3 aVertexPosition;
    attribute vec2 aTextureCoords;

    uniform mat4 uMVMatrix;
    uniform mat4 uPMatrix;

    varying vec2 vTextureCoords;

    void main(void) {
        gl_Position = uPMatrix * uMVMatrix * vec4(aVertexPosition, 1.0);
        vTextureCoords = aTextureCoords;
    }";

const FRAGMENT_SHADER: &str = "
    precision mediump float;

    varying vec2 vTextureCoords;
    uniform sampler2D uSampler;

    void main(void) {
        gl_FragColor = texture2D(uSampler, vTextureCoords);
    }";

/// The script's global variables.
#[derive(Default)]
struct Lesson6 {
    window: Window<Self>,
    gl: WebGlRenderingContext,

    vertex_position_attribute: i32,
    texture_coord_attribute: i32,
    p_matrix_uniform: WebGlUniformLocation,
    mv_matrix_uniform: WebGlUniformLocation,
    sampler_uniform: WebGlUniformLocation,

    cube_vertex_buffer: WebGlBuffer,
    cube_vertex_index_buffer: WebGlBuffer,
    cube_index_count: usize,
    my_texture: WebGlTexture,

    model_view_matrix: Mat4,
    projection_matrix: Mat4,
    /// Degrees about each axis.
    rotation: Vec3,

    previous_time: f64,
    previous_second: f64,
    fps: u32,
}

impl Lesson6 {
    fn setup_buffers(&mut self) {
        let gl = &self.gl;
        self.cube_vertex_buffer = gl.create_buffer();
        gl.bind_buffer(gl::ARRAY_BUFFER, &self.cube_vertex_buffer);
        #[rustfmt::skip]
        let vertices = [
            // x, y, z, then s and t. Front:
            -0.5, -0.5,  0.5,  0.0, 0.0,
             0.5, -0.5,  0.5,  1.0, 0.0,
             0.5,  0.5,  0.5,  1.0, 1.0,
            -0.5,  0.5,  0.5,  0.0, 1.0,
            // Back
            -0.5, -0.5, -0.5,  1.0, 0.0,
            -0.5,  0.5, -0.5,  1.0, 1.0,
             0.5,  0.5, -0.5,  0.0, 1.0,
             0.5, -0.5, -0.5,  0.0, 0.0,
            // Top
            -0.5,  0.5, -0.5,  0.0, 1.0,
            -0.5,  0.5,  0.5,  0.0, 0.0,
             0.5,  0.5,  0.5,  1.0, 0.0,
             0.5,  0.5, -0.5,  1.0, 1.0,
            // Bottom
            -0.5, -0.5, -0.5,  1.0, 1.0,
             0.5, -0.5, -0.5,  0.0, 1.0,
             0.5, -0.5,  0.5,  0.0, 0.0,
            -0.5, -0.5,  0.5,  1.0, 0.0,
            // Right
             0.5, -0.5, -0.5,  1.0, 0.0,
             0.5,  0.5, -0.5,  1.0, 1.0,
             0.5,  0.5,  0.5,  0.0, 1.0,
             0.5, -0.5,  0.5,  0.0, 0.0,
            // Left
            -0.5, -0.5, -0.5,  0.0, 0.0,
            -0.5, -0.5,  0.5,  1.0, 0.0,
            -0.5,  0.5,  0.5,  1.0, 1.0,
            -0.5,  0.5, -0.5,  0.0, 1.0,
        ];
        gl.buffer_data(gl::ARRAY_BUFFER, &vertices, gl::STATIC_DRAW);

        self.cube_vertex_index_buffer = gl.create_buffer();
        gl.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, &self.cube_vertex_index_buffer);
        #[rustfmt::skip]
        let indices: [u16; _] = [
             0,  1,  2,   0,  2,  3,
             4,  5,  6,   4,  6,  7,
             8,  9, 10,   8, 10, 11,
            12, 13, 14,  12, 14, 15,
            16, 17, 18,  16, 18, 19,
            20, 21, 22,  20, 22, 23,
        ];
        gl.buffer_data(gl::ELEMENT_ARRAY_BUFFER, &indices, gl::STATIC_DRAW);
        self.cube_index_count = indices.len();
    }

    fn setup_texture(&mut self) {
        self.my_texture = self.gl.create_texture();
        self.window
            .load_image(asset!("assets/webgl.gif"), Self::texture_finished_loading);
    }

    fn texture_finished_loading(&mut self, image: Image) {
        let gl = &self.gl;
        gl.bind_texture(gl::TEXTURE_2D, &self.my_texture);
        gl.pixel_storei(gl::UNPACK_FLIP_Y_WEBGL, true);
        gl.tex_image_2d_with_image(
            gl::TEXTURE_2D,
            0,
            gl::RGBA,
            gl::RGBA,
            gl::UNSIGNED_BYTE,
            &image,
        );
        gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MAG_FILTER, gl::NEAREST);
        gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, gl::NEAREST);
        gl.bind_texture(gl::TEXTURE_2D, None);
    }

    fn setup_shaders(&mut self) -> Result {
        let gl = &self.gl;
        let vertex_shader = self.load_shader(gl::VERTEX_SHADER, VERTEX_SHADER)?;
        let fragment_shader = self.load_shader(gl::FRAGMENT_SHADER, FRAGMENT_SHADER)?;

        let program = gl.create_program();
        gl.attach_shader(&program, &vertex_shader);
        gl.attach_shader(&program, &fragment_shader);
        gl.link_program(&program);
        if !gl.get_program_parameter(&program, gl::LINK_STATUS) {
            return Err("the shaders did not link".into());
        }
        gl.use_program(&program);

        self.vertex_position_attribute = gl.get_attrib_location(&program, "aVertexPosition");
        self.texture_coord_attribute = gl.get_attrib_location(&program, "aTextureCoords");
        self.p_matrix_uniform = gl.get_uniform_location(&program, "uPMatrix");
        self.mv_matrix_uniform = gl.get_uniform_location(&program, "uMVMatrix");
        self.sampler_uniform = gl.get_uniform_location(&program, "uSampler");

        gl.enable_vertex_attrib_array(self.vertex_position_attribute);
        gl.enable_vertex_attrib_array(self.texture_coord_attribute);
        Ok(())
    }

    fn load_shader(&self, kind: GLenum, source: &str) -> Result<WebGlShader> {
        let gl = &self.gl;
        let shader = gl.create_shader(kind);
        gl.shader_source(&shader, source);
        gl.compile_shader(&shader);
        if !gl.get_shader_parameter(&shader, gl::COMPILE_STATUS) {
            return Err(gl.get_shader_info_log(&shader).into());
        }
        Ok(shader)
    }

    fn upload_model_view_matrix_to_shader(&self) {
        let gl = &self.gl;
        gl.uniform_matrix4fv(&self.mv_matrix_uniform, false, &self.model_view_matrix);
    }

    fn upload_projection_matrix_to_shader(&self) {
        let gl = &self.gl;
        gl.uniform_matrix4fv(&self.p_matrix_uniform, false, &self.projection_matrix);
    }

    fn draw(&mut self, now: f64) {
        self.window.request_animation_frame(Self::draw);

        if now - self.previous_second >= 1000.0 {
            self.window
                .set_title(format!("Lesson 6, FPS: {}", self.fps));
            self.fps = 0;
            self.previous_second = now;
        }
        let elapsed = (now - self.previous_time) as f32;
        self.previous_time = now;
        self.rotation += 90.0 * elapsed / 1000.0;

        let gl = &self.gl;
        let (width, height) = (gl.canvas().width(), gl.canvas().height());
        gl.viewport(0, 0, width, height);
        gl.clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);

        let aspect = width as f32 / height as f32;
        self.projection_matrix = perspective(45_f32.to_radians(), aspect, 0.1, 100.0);

        self.model_view_matrix = Mat4::IDENTITY;
        self.model_view_matrix *= Mat4::from_translation(vec3(0.0, 0.0, -2.5));
        self.model_view_matrix *= Mat4::from_rotation_x(self.rotation.x.to_radians());
        self.model_view_matrix *= Mat4::from_rotation_y(self.rotation.y.to_radians());
        self.model_view_matrix *= Mat4::from_rotation_z(self.rotation.z.to_radians());

        self.upload_model_view_matrix_to_shader();
        self.upload_projection_matrix_to_shader();

        // A vertex is 20 bytes: 12 of position, then 8 of texture coordinates.
        gl.bind_buffer(gl::ARRAY_BUFFER, &self.cube_vertex_buffer);
        gl.vertex_attrib_pointer(self.vertex_position_attribute, 3, gl::FLOAT, false, 20, 0);
        gl.vertex_attrib_pointer(self.texture_coord_attribute, 2, gl::FLOAT, false, 20, 12);

        gl.active_texture(gl::TEXTURE0);
        gl.bind_texture(gl::TEXTURE_2D, &self.my_texture);
        gl.uniform1i(&self.sampler_uniform, 0);

        gl.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, &self.cube_vertex_index_buffer);
        gl.draw_elements(gl::TRIANGLES, self.cube_index_count, gl::UNSIGNED_SHORT, 0);

        self.fps += 1;
    }

    fn startup(&mut self) -> Result {
        self.gl = self.window.canvas().get_context()?;
        self.previous_time = self.window.now();
        self.previous_second = self.previous_time;

        self.setup_shaders()?;
        self.setup_buffers();
        self.setup_texture();

        self.gl.clear_color(0.0, 0.0, 0.0, 1.0);
        self.gl.enable(gl::DEPTH_TEST);

        self.draw(self.window.now());
        Ok(())
    }
}

fn main() -> Result {
    let window = Window::new("Lesson 6", 500, 500)?;
    let mut page = Lesson6 {
        window: window.clone(),
        ..Default::default()
    };
    page.startup()?;
    window.run(page)
}
