//! A red triangle on blue, drawn again for every frame.

use webgl_native::prelude::*;

const SHADER_SRC_VS: &str = "
    attribute vec4 a_position;
    void main() {
        gl_Position = a_position;
    }";

const SHADER_SRC_PS: &str = "
    void main() {
        gl_FragColor = vec4(1, 0, 0, 1);
    }";

#[derive(Default)]
struct Page {
    window: Window<Self>,
    gl: WebGlRenderingContext,
    vertex_buffer: WebGlBuffer,
    program: WebGlProgram,
}

impl Page {
    fn create_shader(&mut self) -> Result {
        let gl = &self.gl;
        let vs = gl.create_shader(gl::VERTEX_SHADER);
        let fs = gl.create_shader(gl::FRAGMENT_SHADER);

        gl.shader_source(&vs, SHADER_SRC_VS);
        gl.shader_source(&fs, SHADER_SRC_PS);

        gl.compile_shader(&vs);
        gl.compile_shader(&fs);

        if !gl.get_shader_parameter(&vs, gl::COMPILE_STATUS) {
            return Err(gl.get_shader_info_log(&vs).into());
        }
        if !gl.get_shader_parameter(&fs, gl::COMPILE_STATUS) {
            return Err(gl.get_shader_info_log(&fs).into());
        }

        self.program = gl.create_program();
        gl.attach_shader(&self.program, &vs);
        gl.attach_shader(&self.program, &fs);
        gl.link_program(&self.program);

        if !gl.get_program_parameter(&self.program, gl::LINK_STATUS) {
            return Err(gl.get_program_info_log(&self.program).into());
        }
        Ok(())
    }

    fn create_buffer(&mut self) {
        let gl = &self.gl;
        let vertices = [[-0.5, 0.5, 0.0], [-0.5, -0.5, 0.0], [0.5, -0.5, 0.0]];

        self.vertex_buffer = gl.create_buffer();
        gl.bind_buffer(gl::ARRAY_BUFFER, &self.vertex_buffer);
        gl.buffer_data(gl::ARRAY_BUFFER, &vertices, gl::STATIC_DRAW);
    }

    fn init_gl(&mut self) -> Result {
        self.gl.clear_color(0.0, 0.0, 1.0, 1.0);
        self.create_shader()?;
        self.create_buffer();
        Ok(())
    }

    fn render(&mut self) {
        let gl = &self.gl;
        gl.clear(gl::COLOR_BUFFER_BIT);
        gl.use_program(&self.program);

        let index_pos = gl.get_attrib_location(&self.program, "a_position");
        gl.bind_buffer(gl::ARRAY_BUFFER, &self.vertex_buffer);
        gl.enable_vertex_attrib_array(index_pos);
        gl.vertex_attrib_pointer(index_pos, 3, gl::FLOAT, false, 0, 0);

        gl.draw_arrays(gl::TRIANGLES, 0, 3);

        self.window.request_animation_frame(|page, _| page.render());
    }
}

fn main() -> Result {
    let window = Window::new("Triangle", 400, 300)?;
    let gl = window.canvas().get_context()?;
    let mut page = Page {
        window: window.clone(),
        gl,
        ..Default::default()
    };
    page.init_gl()?;
    page.render();
    window.run(page)
}
