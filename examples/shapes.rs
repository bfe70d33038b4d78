//! The helpers' primitives, lit and textured. Drag to turn them. The keys 1 to 8 show one alone,
//! 0 shows them all, and R goes back to the start.

use webgl_native::{helpers::*, prelude::*};

const VERTEX: &str = "
    attribute vec4 a_position;
    attribute vec3 a_normal;
    attribute vec2 a_texcoord;
    uniform mat4 u_matrix;
    uniform mat3 u_rotation;
    varying vec3 v_normal;
    varying vec2 v_texcoord;
    void main() {
        gl_Position = u_matrix * a_position;
        v_normal = u_rotation * a_normal;
        v_texcoord = a_texcoord;
    }";

const FRAGMENT: &str = "
    precision highp float;
    uniform vec3 u_color;
    uniform vec3 u_toLight;
    uniform sampler2D u_checks;
    varying vec3 v_normal;
    varying vec2 v_texcoord;
    void main() {
        vec3 normal = normalize(gl_FrontFacing ? v_normal : -v_normal);
        float light = 0.6 + 0.4 * dot(normal, u_toLight);
        gl_FragColor = vec4(u_color * texture2D(u_checks, v_texcoord * 2.0).rgb * light, 1);
    }";

const START: Vec2 = vec2(0.6, 0.6);
const RADIANS_PER_PIXEL: f32 = 0.01;

#[derive(Default)]
struct Shapes {
    window: Window<Self>,
    gl: WebGlRenderingContext,
    program_info: ProgramInfo,
    shared: Uniforms,
    shapes: Vec<(BufferInfo, Uniforms)>,
    alone: Option<usize>,
    turn: Vec2,
    request: CallbackId,
}

impl Shapes {
    fn start(&mut self) -> Result {
        self.gl = self.window.canvas().get_context()?;
        let gl = &self.gl;
        self.program_info = create_program_info(gl, VERTEX, FRAGMENT)?;

        let options = TextureOptions {
            format: gl::LUMINANCE,
            min_mag: gl::LINEAR,
            ..Default::default()
        };
        self.shared = uniforms! {
            u_checks: create_texture(gl, &[255_u8, 150, 150, 255], options)?,
            u_toLight: vec3(-1.0, 2.0, 3.0).normalize(),
        };

        let triangle = arrays! {
            position: [-1, -0.8, 0, 1, -0.8, 0, 0, 1, 0],
            normal: { value: [0, 0, 1] },
            texcoord: [0, 0, 1, 0, 0.5, 1],
        };
        let shapes = [
            primitives::create_cube_buffer_info(gl, 1.3)?,
            primitives::create_sphere_buffer_info(gl, 1, 32, 16)?,
            primitives::create_truncated_cone_buffer_info(gl, 0.9, 0.2, 1.5, 32, 1)?,
            primitives::create_cylinder_buffer_info(gl, 0.7, 1.4, 32, 1)?,
            primitives::create_torus_buffer_info(gl, 0.75, 0.3, 32, 16)?,
            primitives::create_disc_buffer_info(gl, 1, 32)?,
            primitives::create_plane_buffer_info(gl, 1.5, 1.5, 1, 1)?,
            create_buffer_info_from_arrays(gl, triangle)?,
        ];
        let colors = [
            [1.0, 0.3, 0.3],
            [0.3, 1.0, 0.3],
            [0.4, 0.5, 1.0],
            [1.0, 0.9, 0.3],
            [1.0, 0.4, 1.0],
            [0.3, 1.0, 1.0],
            [1.0, 0.6, 0.2],
            [1.0, 1.0, 1.0],
        ];
        let materials = colors.map(|u_color| uniforms! { u_color });
        self.shapes = shapes.into_iter().zip(materials).collect();
        self.turn = START;

        self.window.on_key_down(Self::key_down);
        self.window.on_mouse_move(Self::mouse_move);
        self.window.on_resize(Self::request_draw);
        self.request_draw();
        Ok(())
    }

    fn key_down(&mut self, event: &KeyboardEvent) {
        match (event.key.parse::<usize>(), event.key.as_str()) {
            (Ok(number @ 0..=8), _) => self.alone = number.checked_sub(1),
            (_, "r" | "R") => (self.alone, self.turn) = (None, START),
            _ => return,
        }
        self.request_draw();
    }

    fn mouse_move(&mut self, event: &MouseEvent) {
        if event.buttons & 1 != 0 {
            self.turn += vec2(event.movement_x, event.movement_y) * RADIANS_PER_PIXEL;
            self.request_draw();
        }
    }

    fn request_draw(&mut self) {
        self.window.cancel_animation_frame(self.request);
        self.request = self.window.request_animation_frame(Self::draw);
    }

    fn draw(&mut self, _now: f64) {
        let gl = &self.gl;
        self.window.resize_canvas_to_display_size();
        bind_framebuffer_info(gl, None);
        gl.enable(gl::DEPTH_TEST);
        gl.clear_color(0.1, 0.1, 0.1, 1);
        gl.clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);

        let aspect = gl.canvas().width() as f32 / gl.canvas().height() as f32;
        let projection = perspective(20_f32.to_radians(), aspect, 1.0, 30.0);
        let rotation = Mat4::from_rotation_x(self.turn.y) * Mat4::from_rotation_y(self.turn.x);

        gl.use_program(&self.program_info.program);
        set_uniforms(&self.program_info, &self.shared);
        for (index, (buffer_info, material)) in self.shapes.iter().enumerate() {
            let (column, row) = ((index % 4) as f32, (index / 4) as f32);
            let place = match self.alone {
                None => vec3(2.4 * column - 3.6, 1.2 - 2.4 * row, -15.0),
                Some(alone) if alone == index => vec3(0.0, 0.0, -7.0),
                Some(_) => continue,
            };
            let uniforms = uniforms! {
                u_matrix: projection * Mat4::from_translation(place) * rotation,
                u_rotation: Mat3::from_mat4(rotation),
                ..material
            };
            set_buffers_and_attributes(gl, &self.program_info, buffer_info);
            set_uniforms(&self.program_info, &uniforms);
            draw_buffer_info(gl, buffer_info);
        }
    }
}

fn main() -> Result {
    let window = Window::new("Shapes", 640, 320)?;
    let mut shapes = Shapes {
        window: window.clone(),
        ..Default::default()
    };
    shapes.start()?;
    window.run(shapes)
}
