//! The overlay in a real X11 window. `.ci/x11` runs this on each kind of driver.

use std::process::Command;

use webgl_native::prelude::*;

use super::{WHITE, pixel, seen};
use crate::process::alone_with;
use crate::{difference, fill, first_pixel};

const VERTEX: &str = "
    attribute vec2 corner;
    attribute vec4 tint;
    varying vec4 color;
    void main() {
        color = tint;
        gl_Position = vec4(corner, 0, 1);
    }";

const FRAGMENT: &str = "
    precision mediump float;
    uniform sampler2D picture;
    varying vec4 color;
    void main() {
        gl_FragColor = color * texture2D(picture, vec2(0));
    }";

const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

struct Page {
    window: Window<Self>,
    gl: WebGlRenderingContext,
    loser: WebglLoseContext,
    stage: u32,
    tries: u32,
}

fn screen() -> Vec<u8> {
    let id = std::process::id();
    let script = format!(
        "import -silent -window $(xdotool search --sync --onlyvisible --pid {id}) ppm:- \
         | convert - -depth 8 rgba:-"
    );
    let output = Command::new("sh").args(["-c", &script]).output();
    output.unwrap().stdout
}

impl Page {
    /// Leaves state that would spoil the overlay, and that the overlay would spoil.
    fn set_up(&mut self) -> Result {
        let gl = &self.gl;
        let program = create_program_from_sources(gl, VERTEX, FRAGMENT)?;
        gl.use_program(&program);
        let arrays: OesVertexArrayObject = gl.get_extension().ok_or("no vertex arrays")?;
        arrays.bind_vertex_array_oes(&arrays.create_vertex_array_oes());
        for (name, data) in [
            ("corner", [-1.0, -1.0, 3.0, -1.0, -1.0, 3.0]),
            ("tint", [1.0; 6]),
        ] {
            let index = gl.get_attrib_location(&program, name);
            gl.bind_buffer(gl::ARRAY_BUFFER, &gl.create_buffer());
            gl.buffer_data(gl::ARRAY_BUFFER, &data, gl::STATIC_DRAW);
            gl.vertex_attrib_pointer(index, 2, gl::FLOAT, false, 0, 0);
            gl.enable_vertex_attrib_array(index);
        }
        gl.bind_texture(gl::TEXTURE_2D, &gl.create_texture());
        let (format, kind) = (gl::RGBA, gl::UNSIGNED_BYTE);
        gl.pixel_storei(gl::UNPACK_ALIGNMENT, 8);
        gl.tex_image_2d(gl::TEXTURE_2D, 0, format, 1, 1, 0, format, kind, &GREEN);
        self.window.resize_canvas_to_display_size();
        gl.viewport(0, 0, gl.canvas().width(), gl.canvas().height());
        fill(gl, BLUE);
        for switch in [gl::SCISSOR_TEST, gl::CULL_FACE, gl::DEPTH_TEST] {
            gl.enable(switch);
        }
        gl.scissor(20, 20, 100, 100);
        gl.blend_func(gl::ZERO, gl::ZERO);
        gl.color_mask(false, true, true, true);
        gl.draw_arrays(gl::TRIANGLES, 0, 3);
        Ok(())
    }

    fn check(&mut self) {
        self.compare();
        self.window.set_timeout(Self::check, 100);
    }

    /// Moves on a stage once the screen shows what it should.
    fn compare(&mut self) {
        let (expected, screen) = (seen(&self.window), screen());
        let (gl, height) = (&self.gl, expected.height());
        let shown = [10, 30].map(|at| pixel(&expected, at, height - at));
        let drawn = match self.stage {
            0 | 3 => [BLUE, GREEN],
            2 => [WHITE; 2],
            _ => [WHITE, GREEN],
        };
        if shown != drawn
            || screen.len() != expected.data().len()
            || difference(&screen, expected.data()) > 2
        {
            self.tries += 1;
            assert!(
                self.tries < 20,
                "the screen is wrong in stage {}",
                self.stage
            );
            return;
        }
        match self.stage {
            0 | 3 => {
                assert_eq!(gl.audit(), [""; 0]);
                // With nothing set again. The canvas was cleared when it was shown.
                gl.draw_arrays(gl::TRIANGLES, 0, 3);
                let mut inside = [0; 4];
                gl.read_pixels(30, 30, 1, 1, gl::RGBA, gl::UNSIGNED_BYTE, &mut inside);
                assert_eq!((inside, first_pixel(gl)), (GREEN, [0; 4]));
                self.window.labels()[0].set_text(format!("Stage {}", self.stage));
            }
            1 => self.loser.lose_context(),
            2 => self.loser.restore_context(),
            _ => self.window.close(),
        }
        (self.stage, self.tries) = (self.stage + 1, 0);
    }
}

#[test]
#[ignore = "needs an X11 display"]
fn the_overlay_and_the_users_state_leave_each_other_alone_through_a_lost_context() {
    let display = std::env::var_os("DISPLAY").expect("there is no display");
    let body = || {
        let window = Window::<Page>::new("Overlay", 300, 200).unwrap();
        let gl = window.canvas().get_context().unwrap();
        window.add_label("Start");
        window.add_slider("Stage", |page| &mut page.stage).max(4);
        let odd = Bitmap::new(
            3,
            3,
            Vec::from_iter((0..36).map(|it| it * 7)),
            Alpha::Straight,
        );
        window.add_picture(&odd.unwrap()).set_position(150, 100);
        window.on_context_lost(|_, event| event.prevent_default());
        window.on_context_restored(Page::set_up);
        window.set_timeout(Page::set_up, 0);
        window.set_timeout(Page::check, 200);
        let page = Page {
            window: window.clone(),
            loser: gl.get_extension().unwrap(),
            gl,
            stage: 0,
            tries: 0,
        };
        window.run(page).unwrap();
    };
    alone_with(|command| command.env("DISPLAY", display), body);
}
