//! Two programs read one camera and its lamps from a WebGL 2 uniform block. Each ball reads its
//! own range of a second buffer.

mod sphere;

use sphere::bind_sphere;
use webgl_native::prelude::*;

const VERTEX: &str = "#version 300 es
    layout(std140) uniform Scene { mat4 camera; vec4 eye; vec4 lamps[2]; };
    layout(std140) uniform Ball { vec3 center; float radius; vec3 paint; float gloss; };
    layout(location = 0) in vec3 point;
    out vec3 place;
    void main() {
        place = center + radius * point;
        gl_Position = camera * vec4(place, 1);
    }";

const SHINY: &str = "#version 300 es
    precision highp float;
    layout(std140) uniform Scene { mat4 camera; vec4 eye; vec4 lamps[2]; };
    layout(std140) uniform Ball { vec3 center; float radius; vec3 paint; float gloss; };
    in vec3 place;
    out vec4 color;
    void main() {
        vec3 normal = normalize(place - center), sum = 0.05 * paint;
        for (int i = 0; i < lamps.length(); i++) {
            vec3 toLamp = normalize(lamps[i].xyz - place);
            vec3 halfway = normalize(toLamp + normalize(eye.xyz - place));
            float shine = pow(max(dot(normal, halfway), 0.0), gloss);
            sum += lamps[i].w * max(dot(normal, toLamp), 0.0) * (paint + shine);
        }
        color = vec4(sqrt(sum), 1);
    }";

const CARTOON: &str = "#version 300 es
    precision highp float;
    layout(std140) uniform Scene { mat4 camera; vec4 eye; vec4 lamps[2]; };
    layout(std140) uniform Ball { vec3 center; float radius; vec3 paint; float gloss; };
    in vec3 place;
    out vec4 color;
    void main() {
        float light = dot(normalize(place - center), normalize(lamps[0].xyz - place));
        color = vec4(sqrt(paint) * (0.3 + 0.23 * ceil(3.0 * max(light, 0.0))), 1);
    }";

const SCENE_BINDING: u32 = 0;
const BALL_BINDING: u32 = 1;
const BALLS: u32 = 13;
const BALL_SIZE: u32 = 32;

struct Page {
    window: Window<Self>,
    gl: WebGl2RenderingContext,
    programs: [WebGlProgram; 2],
    scene: WebGlBuffer,
    balls: WebGlBuffer,
    stride: u32,
    index_count: usize,
}

impl Page {
    fn draw(&mut self, now: f64) {
        let gl = &self.gl;
        let turn = (now / 3000.0) as f32;
        let eye = vec3(5.5 * turn.sin(), 4.5, 5.5 * turn.cos());
        let camera = perspective(0.7, 1.0, 0.1, 20.0) * look_at_mat4(eye, Vec3::ZERO, Vec3::Y);
        let lamps = [vec4(-4.0, 6.0, 3.0, 0.9), vec4(6.0, 1.0, -1.0, 0.4)];
        gl.bind_buffer(gl::UNIFORM_BUFFER, &self.scene);
        gl.buffer_sub_data(gl::UNIFORM_BUFFER, 0, &camera);
        gl.buffer_sub_data(gl::UNIFORM_BUFFER, 64, &eye);
        gl.buffer_sub_data(gl::UNIFORM_BUFFER, 80, &lamps);

        gl.clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
        for (ball, program) in (0..BALLS).zip(self.programs.iter().cycle()) {
            let offset = ball * self.stride;
            gl.use_program(program);
            gl.bind_buffer_range(
                gl::UNIFORM_BUFFER,
                BALL_BINDING,
                &self.balls,
                offset,
                BALL_SIZE,
            );
            gl.draw_elements(gl::TRIANGLE_STRIP, self.index_count, gl::UNSIGNED_SHORT, 0);
        }
        self.window.request_animation_frame(Self::draw);
    }
}

fn main() -> Result {
    let window = Window::new("Uniform blocks", 400, 400)?;
    let gl = window.canvas().get_context2()?;
    let programs = [
        create_program_from_sources(&gl, VERTEX, SHINY)?,
        create_program_from_sources(&gl, VERTEX, CARTOON)?,
    ];
    for program in &programs {
        for (name, binding) in [("Scene", SCENE_BINDING), ("Ball", BALL_BINDING)] {
            gl.uniform_block_binding(program, gl.get_uniform_block_index(program, name), binding);
        }
    }

    let block = gl.get_uniform_block_index(&programs[0], "Scene");
    let size =
        gl.get_active_uniform_block_parameter(&programs[0], block, gl::UNIFORM_BLOCK_DATA_SIZE);
    let scene = gl.create_buffer();
    gl.bind_buffer_base(gl::UNIFORM_BUFFER, SCENE_BINDING, &scene);
    gl.buffer_data_with_size(gl::UNIFORM_BUFFER, &size, gl::DYNAMIC_DRAW);

    // A range must start at a multiple of the driver's alignment.
    let alignment = gl.get_parameter(gl::UNIFORM_BUFFER_OFFSET_ALIGNMENT);
    let stride = BALL_SIZE.next_multiple_of(alignment.as_u32().ok_or("the context is lost")?);
    let balls = gl.create_buffer();
    gl.bind_buffer(gl::UNIFORM_BUFFER, &balls);
    gl.buffer_data_with_size(gl::UNIFORM_BUFFER, BALLS * stride, gl::STATIC_DRAW);
    for ball in 0..BALLS {
        let (sin, cos) = (ball as f32 * 30.0).to_radians().sin_cos();
        let center = vec4(1.75 * cos, 0.3, 1.75 * sin, 0.44);
        let paint = vec4(0.45 + 0.4 * cos, 0.35 + 0.3 * sin, 0.45 - 0.4 * cos, 60.0);
        let data = match ball {
            0 => [vec4(0.0, 0.5, 0.0, 1.0), vec4(0.8, 0.5, 0.1, 20.0)],
            _ => [center, paint],
        };
        gl.buffer_sub_data(gl::UNIFORM_BUFFER, ball * stride, &data);
    }

    let index_count = bind_sphere(&gl);
    gl.clear_color(0.08, 0.09, 0.13, 1);
    gl.enable(gl::DEPTH_TEST);

    window.request_animation_frame(Page::draw);
    window.run(Page {
        window: window.clone(),
        gl,
        programs,
        scene,
        balls,
        stride,
        index_count,
    })
}
