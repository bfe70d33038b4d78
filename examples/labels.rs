//! Planets whose names follow them, a counter, and a picture over the canvas. Press Space to stop
//! and start them, and L to hide and show the names. Click to leave a note.

mod square;

use square::bind_square;
use webgl_native::prelude::*;

const VERTEX: &str = "
    attribute vec2 corner;
    uniform mat4 matrix;
    varying vec2 place;
    void main() {
        place = corner;
        gl_Position = matrix * vec4(corner, 0, 1);
    }";

const FRAGMENT: &str = "
    precision mediump float;
    uniform vec3 color;
    varying vec2 place;
    void main() {
        if (length(place) > 1.0) discard;
        gl_FragColor = vec4(color * (1.0 - 0.4 * dot(place, place)), 1);
    }";

/// Each body's name, orbit, radius and colour.
const BODIES: [(&str, f32, f32, Vec3); 4] = [
    ("Sun", 0.0, 0.7, vec3(1.0, 0.8, 0.2)),
    ("Αφροδίτη", 1.8, 0.3, vec3(0.9, 0.7, 0.6)),
    ("Земля", 2.9, 0.3, vec3(0.3, 0.5, 1.0)),
    ("Mars", 4.0, 0.2, vec3(0.9, 0.3, 0.2)),
];

#[derive(Default)]
struct Page {
    window: Window<Self>,
    gl: WebGlRenderingContext,
    program: WebGlProgram,
    names: Vec<Label>,
    counter: Label,
    note: Label,
    day: u32,
    is_stopped: bool,
    request: CallbackId,
}

impl Page {
    fn start(&mut self) -> Result {
        let window = &self.window;
        self.gl = window.canvas().get_context()?;
        self.program = create_program_from_sources(&self.gl, VERTEX, FRAGMENT)?;
        self.gl.use_program(&self.program);
        bind_square(&self.gl, &self.program);
        self.gl.enable(gl::DEPTH_TEST);
        self.gl.clear_color(0, 0, 0.2, 1);

        for (name, ..) in BODIES {
            let label = window.add_label(name).with_color("white");
            self.names.push(label.with_anchor(0.5, 1));
        }
        self.counter = window.add_label("").with_monospace(true);
        self.note = window.add_label("").with_background("#fc0").with_padding(6);

        // A key to the colours, with one pixel for each.
        let colors = BODIES.map(|(.., color)| color.extend(1.0).to_array());
        let bytes = colors.as_flattened().iter().map(|it| (it * 255.0) as u8);
        let key = Bitmap::new(4, 1, Vec::from_iter(bytes), Alpha::Straight)?;
        let picture = window.add_picture(&key);
        picture.set_position(8, 296);
        picture.set_size(120, 16);

        window.on_key_down(Self::key_down);
        window.on_click(|page, event| {
            let (x, y) = (event.client_x, event.client_y);
            page.note.set_text(format!("<{x}, {y}>"));
            page.note.set_position(x, y);
        });
        window.on_resize(Self::draw);
        self.request = window.request_animation_frame(Self::tick);
        Ok(())
    }

    fn key_down(&mut self, event: &KeyboardEvent) {
        if event.key == "l" {
            for name in &self.names {
                name.set_visible(!name.is_visible());
            }
        } else if event.key == " " {
            self.is_stopped = !self.is_stopped;
            self.window.cancel_animation_frame(self.request);
            if !self.is_stopped {
                self.request = self.window.request_animation_frame(Self::tick);
            }
        }
    }

    fn tick(&mut self, _now: f64) {
        self.day += 1;
        self.counter.set_text(format!("Day {}", self.day));
        self.draw();
        self.request = self.window.request_animation_frame(Self::tick);
    }

    fn draw(&mut self) {
        let gl = &self.gl;
        self.window.resize_canvas_to_display_size();
        gl.viewport(0, 0, gl.canvas().width(), gl.canvas().height());
        gl.clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);

        // Labels are placed in CSS pixels, which the canvas may have more than one pixel to.
        let (width, height) = (gl.canvas().client_width(), gl.canvas().client_height());
        let size = vec2(width as f32, height as f32);
        let projection = perspective(0.7, size.x / size.y, 1.0, 30.0);
        let view = look_at_mat4(vec3(0.0, 6.0, 8.0), Vec3::ZERO, Vec3::Y);
        for ((_, orbit, radius, color), name) in BODIES.into_iter().zip(&self.names) {
            let angle = orbit * 2.0 + self.day as f32 * 0.03 / (1.0 + orbit);
            let center = view.transform_point3(vec3(angle.cos(), 0.0, -angle.sin()) * orbit);
            let matrix =
                projection * Mat4::from_translation(center) * Mat4::from_scale(Vec3::splat(radius));
            let location = |name| gl.get_uniform_location(&self.program, name);
            gl.uniform_matrix4fv(&location("matrix"), false, &matrix);
            gl.uniform3fv(&location("color"), &color);
            gl.draw_arrays(gl::TRIANGLE_STRIP, 0, 4);

            let top = matrix.project_point3(Vec3::Y);
            name.set_position((0.5 + top.x / 2.0) * size.x, (0.5 - top.y / 2.0) * size.y);
        }
    }
}

fn main() -> Result {
    let window = Window::new("Labels", 480, 320)?;
    let mut page = Page {
        window: window.clone(),
        ..Default::default()
    };
    page.start()?;
    window.run(page)
}
