//! A canvas on a window that the program opens itself, in its own winit loop. The arrow keys turn
//! the triangle, and L loses the context, as a reset of the GPU would.

use std::rc::Rc;

use webgl_native::{WindowCanvas, prelude::*};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Window, WindowId};

const VERTEX: &str = "attribute vec2 p; uniform mat2 turn; varying vec2 v;
    void main() { v = p; gl_Position = vec4(turn * p, 0, 1); }";
const FRAGMENT: &str = "precision mediump float; varying vec2 v;
    void main() { gl_FragColor = vec4(v + 0.5, 1, 1); }";

/// Makes all that a context needs, and gives the location of `turn`.
fn set_up(gl: &WebGlRenderingContext) -> Result<WebGlUniformLocation> {
    let program = create_program_from_sources(gl, VERTEX, FRAGMENT)?;
    gl.use_program(&program);
    let corners = [0.0, 0.5, -0.5, -0.5, 0.5, -0.5];
    gl.bind_buffer(gl::ARRAY_BUFFER, &gl.create_buffer());
    gl.buffer_data(gl::ARRAY_BUFFER, &corners, gl::STATIC_DRAW);
    let p = gl.get_attrib_location(&program, "p");
    gl.vertex_attrib_pointer(p, 2, gl::FLOAT, false, 0, 0);
    gl.enable_vertex_attrib_array(p);
    gl.clear_color(0, 0, 0, 1);
    Ok(gl.get_uniform_location(&program, "turn"))
}

struct View {
    window: Rc<Window>,
    canvas: WindowCanvas,
    gl: WebGlRenderingContext,
    loser: Option<WebglLoseContext>,
    turn: WebGlUniformLocation,
    degrees: f32,
}

impl View {
    fn open(event_loop: &ActiveEventLoop) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("Embedded")
            .with_inner_size(LogicalSize::new(400, 300));
        let window = Rc::new(event_loop.create_window(attributes)?);
        let size = window.inner_size();
        let canvas = WindowCanvas::new(window.clone(), size.width, size.height)?;
        let gl = canvas.get_context()?;
        Ok(Self {
            turn: set_up(&gl)?,
            loser: gl.get_extension(),
            degrees: 0.0,
            window,
            canvas,
            gl,
        })
    }

    fn handle(&mut self, event: WindowEvent) -> Result {
        match event {
            WindowEvent::RedrawRequested => return self.draw(),
            WindowEvent::Resized(size) => self.canvas.resize(size.width, size.height),
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => {
                match event.physical_key {
                    PhysicalKey::Code(KeyCode::ArrowLeft) => self.degrees += 30.0,
                    PhysicalKey::Code(KeyCode::ArrowRight) => self.degrees -= 30.0,
                    PhysicalKey::Code(KeyCode::KeyL) => self.lose_context(),
                    _ => {}
                }
            }
            _ => return Ok(()),
        }
        self.window.request_redraw();
        Ok(())
    }

    fn lose_context(&self) {
        if let Some(loser) = &self.loser {
            loser.lose_context();
            self.canvas.dispatch_events(ContextEvent::prevent_default);
            loser.restore_context();
        }
    }

    fn draw(&mut self) -> Result {
        let (gl, mut is_restored) = (&self.gl, false);
        self.canvas.dispatch_events(|event| match event.is_lost() {
            true => event.prevent_default(),
            false => is_restored = true,
        });
        if is_restored {
            self.turn = set_up(gl)?;
            eprintln!("The context is back.");
        }

        gl.viewport(0, 0, gl.drawing_buffer_width(), gl.drawing_buffer_height());
        gl.clear(gl::COLOR_BUFFER_BIT);
        let turn = Mat2::from_angle(self.degrees.to_radians());
        gl.uniform_matrix2fv(&self.turn, false, &turn);
        gl.draw_arrays(gl::TRIANGLES, 0, 3);
        self.canvas.present()?;

        if self.canvas.time_to_next_event().is_some() {
            self.window.request_redraw();
        }
        Ok(())
    }
}

/// The window, once it is open, or why the program must end.
struct App(Result<Option<View>>);

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0 = View::open(event_loop).map(Some);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event == WindowEvent::CloseRequested {
            event_loop.exit();
        } else if let Ok(Some(view)) = &mut self.0
            && let Err(error) = view.handle(event)
        {
            self.0 = Err(error);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.0.is_err() {
            event_loop.exit();
        }
    }
}

fn main() -> Result {
    let mut app = App(Ok(None));
    EventLoop::new()?.run_app(&mut app)?;
    app.0.map(drop)
}
