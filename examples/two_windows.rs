//! One scene in two windows, as a page with two canvases: a planet and its moon, from the side and
//! from above. A click in either changes the planet's colour in both, and N opens another view.
//!
//! The windows share the state and one chain of animation frames. Any of them can be closed.

mod square;

use square::bind_square;
use webgl_native::prelude::*;

const VERTEX: &str = "
    attribute vec2 corner;
    uniform vec3 center;
    uniform float radius;
    varying vec2 place;
    void main() {
        place = corner;
        gl_Position = vec4(center.xy + corner * radius, -center.z, 1);
    }";

const FRAGMENT: &str = "
    precision mediump float;
    uniform vec3 color;
    varying vec2 place;
    void main() {
        if (length(place) > 1.0) discard;
        gl_FragColor = vec4(color * (1.0 - 0.5 * smoothstep(0.4, 1.0, length(place))), 1);
    }";

const COLORS: [Vec3; 2] = [vec3(0.2, 0.6, 1.0), vec3(1.0, 0.4, 0.2)];

/// As in a browser, each canvas has its own context, and so its own objects.
struct View {
    window: Window<Page>,
    gl: WebGlRenderingContext,
    program: WebGlProgram,
    tilt: f32,
}

impl View {
    fn draw_ball(&self, center: Vec3, radius: f32, color: Vec3) {
        let gl = &self.gl;
        let location = |name| gl.get_uniform_location(&self.program, name);
        gl.uniform3fv(
            &location("center"),
            &(Mat3::from_rotation_x(self.tilt) * center),
        );
        gl.uniform1f(&location("radius"), radius);
        gl.uniform3fv(&location("color"), &color);
        gl.draw_arrays(gl::TRIANGLE_STRIP, 0, 4);
    }
}

#[derive(Default)]
struct Page {
    window: Window<Self>,
    views: Vec<View>,
    clicks: usize,
}

impl Page {
    fn add_view(&mut self, window: Window<Self>, tilt: f32) -> Result {
        let gl = window.canvas().get_context()?;
        let program = create_program_from_sources(&gl, VERTEX, FRAGMENT)?;
        gl.use_program(&program);
        bind_square(&gl, &program);
        gl.enable(gl::DEPTH_TEST);
        gl.clear_color(0, 0, 0, 1);

        window.on_click(|page, _| page.clicks += 1);
        window.on_key_down(Self::key_down);
        self.views.push(View {
            window,
            gl,
            program,
            tilt,
        });
        Ok(())
    }

    fn key_down(&mut self, event: &KeyboardEvent) -> Result {
        if event.code == "KeyN" {
            self.add_view(self.window.open("Another view", 300, 300)?, 0.8)?;
        }
        Ok(())
    }

    fn draw(&mut self, now: f64) {
        self.views.retain(|view| !view.window.is_closed());
        let moon = Mat3::from_rotation_y(now as f32 / 1000.0) * vec3(0.0, 0.0, 0.75);
        for view in &self.views {
            view.gl.clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
            view.draw_ball(Vec3::ZERO, 0.4, COLORS[self.clicks % COLORS.len()]);
            view.draw_ball(moon, 0.12, Vec3::splat(0.9));
        }
        self.window.request_animation_frame(Self::draw);
    }
}

fn main() -> Result {
    let window = Window::new("From the side", 300, 300)?;
    let mut page = Page {
        window: window.clone(),
        ..Default::default()
    };
    page.add_view(window.clone(), 0.2)?;
    page.add_view(window.open("From above", 300, 300)?, 1.5)?;
    window.request_animation_frame(Page::draw);
    window.run(page)
}
