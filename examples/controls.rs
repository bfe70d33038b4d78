//! A cube that a panel of controls turns, scales and colours.
//!
//! It draws only when a control changes, as the pages of WebGL Fundamentals do.

mod square;

use std::f32::consts::PI;

use square::bind_square;
use webgl_native::prelude::*;

const VERTEX: &str = "
    attribute vec2 corner;
    uniform mat4 matrix;
    void main() {
        gl_Position = matrix * vec4(corner, 1, 1);
    }";

const FRAGMENT: &str = "
    precision mediump float;
    uniform vec3 color;
    void main() {
        gl_FragColor = vec4(color, 1);
    }";

const FACES: [Vec3; 6] = [
    Vec3::Z,
    Vec3::X,
    Vec3::Y,
    Vec3::NEG_Z,
    Vec3::NEG_X,
    Vec3::NEG_Y,
];

struct Settings {
    angle: f32,
    distance: f64,
    cubes: u32,
    is_lit: bool,
    color: Vec3,
    background: Vec3,
}

const BACKGROUNDS: [(&str, Vec3); 3] = [
    ("Grey", vec3(0.4, 0.4, 0.4)),
    ("Blue", vec3(0.2, 0.4, 0.6)),
    ("Green", vec3(0.2, 0.6, 0.4)),
];

const START: Settings = Settings {
    angle: PI / 6.0,
    distance: 9.0,
    cubes: 1,
    is_lit: true,
    color: vec3(1.0, 0.6, 0.2),
    background: BACKGROUNDS[0].1,
};

struct Page {
    window: Window<Self>,
    gl: WebGlRenderingContext,
    program: WebGlProgram,
    settings: Settings,
}

impl Page {
    /// The controls follow, since they show the fields.
    fn reset(&mut self) {
        self.settings = START;
        self.draw();
    }

    fn draw(&mut self) {
        let (gl, settings) = (&self.gl, &self.settings);
        self.window.resize_canvas_to_display_size();
        let (width, height) = (gl.canvas().width(), gl.canvas().height());
        gl.viewport(0, 0, width, height);
        let Vec3 { x, y, z } = settings.background;
        gl.clear_color(x, y, z, 1);
        gl.clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);

        let view = perspective(PI / 4.0, width as f32 / height as f32, 0.1, 100.0)
            * Mat4::from_translation(vec3(-1.5, -0.5, -settings.distance as f32));
        let turn = Quat::from_rotation_x(0.4) * Quat::from_rotation_y(settings.angle);
        let matrix = gl.get_uniform_location(&self.program, "matrix");
        let color = gl.get_uniform_location(&self.program, "color");
        for cube in 0..settings.cubes {
            let place = view * Mat4::from_translation(vec3(3.0, -1.0, -3.0) * cube as f32);
            for face in FACES {
                let rotation = turn * Quat::from_rotation_arc(Vec3::Z, face);
                let light = match settings.is_lit {
                    true => 0.6 + 0.4 * (turn * face).dot(vec3(0.48, 0.64, 0.6)),
                    false => 1.0,
                };
                gl.uniform_matrix4fv(&matrix, false, &(place * Mat4::from_quat(rotation)));
                gl.uniform3fv(&color, &(settings.color * light));
                gl.draw_arrays(gl::TRIANGLE_STRIP, 0, 4);
            }
        }
    }
}

fn main() -> Result {
    let window = Window::<Page>::new("Controls", 560, 320)?;
    let gl = window.canvas().get_context()?;
    let program = create_program_from_sources(&gl, VERTEX, FRAGMENT)?;
    gl.use_program(&program);
    bind_square(&gl, &program);
    gl.enable(gl::DEPTH_TEST);

    window
        .add_slider("Angle", |page| &mut page.settings.angle)
        .min(-PI)
        .max(PI)
        .display_scale(180.0 / PI)
        .precision(0)
        .on_change(Page::draw);
    window
        .add_slider("Cubes", |page| &mut page.settings.cubes)
        .max(5)
        .on_change(Page::draw);
    window
        .add_number("Distance", |page| &mut page.settings.distance)
        .min(4)
        .step(0.1)
        .on_change(Page::draw);
    window
        .add_checkbox("Lighting", |page| &mut page.settings.is_lit)
        .on_change(Page::draw);
    window
        .add_color("Colour", |page| &mut page.settings.color)
        .on_change(Page::draw);
    window
        .add_menu("Background", BACKGROUNDS, |page| {
            &mut page.settings.background
        })
        .on_change(Page::draw);
    window.add_button("Reset", Page::reset);

    // The page hears only of clicks that are not on the panel.
    window.on_click(|page, event| {
        let (x, y) = (event.client_x, event.client_y);
        page.window
            .set_title(format!("Controls: clicked at {x}, {y}"));
    });
    window.on_resize(Page::draw);
    window.request_animation_frame(|page, _| page.draw());
    window.run(Page {
        window: window.clone(),
        gl,
        program,
        settings: START,
    })
}
