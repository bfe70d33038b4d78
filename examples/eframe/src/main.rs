//! A WebGL canvas among egui's widgets. eframe owns the window, the loop and the GL context.
//!
//! `cargo run --manifest-path examples/eframe/Cargo.toml`

use eframe::egui;
use eframe::glow::{self, HasContext};
use webgl_native::{TextureCanvas, prelude::*};

const VERTEX: &str = "attribute vec2 p; uniform mat2 turn; varying vec2 v;
    void main() { v = p; gl_Position = vec4(turn * p, 0, 1); }";
const FRAGMENT: &str = "precision mediump float; varying vec2 v;
    void main() { gl_FragColor = vec4(v + 0.5, 1, 1); }";

struct App {
    canvas: TextureCanvas,
    /// What egui calls the canvas's texture, once it has been told of it.
    picture: Option<egui::TextureId>,
    gl: WebGlRenderingContext,
    turn: WebGlUniformLocation,
    degrees: f32,
}

impl App {
    fn new(toolkit: &glow::Context) -> Result<Self> {
        // SAFETY: eframe's context is current here, stays on this thread, and outlives the app.
        // egui deletes the texture only after the last frame.
        let canvas = unsafe { TextureCanvas::new(toolkit.create_texture()?.0, 300, 150) }?;
        let gl = canvas.get_context()?;

        let program = create_program_from_sources(&gl, VERTEX, FRAGMENT)?;
        gl.use_program(&program);
        let corners = [0.0, 0.5, -0.5, -0.5, 0.5, -0.5];
        gl.bind_buffer(gl::ARRAY_BUFFER, &gl.create_buffer());
        gl.buffer_data(gl::ARRAY_BUFFER, &corners, gl::STATIC_DRAW);
        let p = gl.get_attrib_location(&program, "p");
        gl.vertex_attrib_pointer(p, 2, gl::FLOAT, false, 0, 0);
        gl.enable_vertex_attrib_array(p);
        gl.clear_color(0, 0, 0, 1);
        Ok(Self {
            turn: gl.get_uniform_location(&program, "turn"),
            picture: None,
            degrees: 0.0,
            canvas,
            gl,
        })
    }

    fn draw(&self, pixels: egui::Vec2) -> Result {
        let gl = &self.gl;
        self.canvas.set_size(pixels.x as u32, pixels.y as u32);
        gl.viewport(0, 0, gl.drawing_buffer_width(), gl.drawing_buffer_height());
        gl.clear(gl::COLOR_BUFFER_BIT);
        let turn = Mat2::from_angle(self.degrees.to_radians());
        gl.uniform_matrix2fv(&self.turn, false, &turn);
        gl.draw_arrays(gl::TRIANGLES, 0, 3);
        self.canvas.present()
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        let texture = glow::NativeTexture(self.canvas.texture());
        let picture =
            *(self.picture).get_or_insert_with(|| frame.register_native_glow_texture(texture));

        egui::Panel::top("controls")
            .exact_size(40.0)
            .show(ui, |ui| {
                ui.horizontal_centered(|ui| {
                    ui.add(egui::Slider::new(&mut self.degrees, 0.0..=180.0).text("degrees"));
                });
            });
        let size = ui.available_size();
        match self.draw((size * ui.pixels_per_point()).round()) {
            Ok(()) => ui.image((picture, size)),
            Err(error) => ui.label(error.to_string()),
        };
    }
}

fn main() -> eframe::Result {
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default().with_inner_size([400.0, 340.0]),
        ..Default::default()
    };
    let create = |context: &eframe::CreationContext<'_>| {
        let toolkit = context.gl.as_ref().ok_or("eframe is not using glow")?;
        Ok(Box::new(App::new(toolkit)?) as _)
    };
    eframe::run_native("WebGL in eframe", options, Box::new(create))
}
