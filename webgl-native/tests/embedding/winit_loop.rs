//! Canvases on winit's windows, on X11 or Wayland. A process can have only one event loop.

use std::any::Any;
use std::rc::Rc;

use webgl_native::WindowCanvas;
use webgl_native::prelude::*;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::window::{Window, WindowId};

use crate::{RED, drop_in_turn, fill, in_order};

fn open(event_loop: &ActiveEventLoop, order: usize) -> Result<Vec<Box<dyn Any>>> {
    let attributes = Window::default_attributes()
        .with_inner_size(winit::dpi::PhysicalSize::new(32, 32))
        .with_transparent(order.is_multiple_of(2));
    let window = Rc::new(event_loop.create_window(attributes)?);
    let canvas = WindowCanvas::new(window.clone(), 32, 32)?;
    let gl = canvas.get_context()?;
    let buffer = Box::new(gl.create_buffer());
    fill(&gl, RED);
    canvas.present()?;
    if order == 0 {
        for (width, height) in [(u32::MAX, 1), (30_000, 30_000)] {
            canvas.set_window_size(width, height);
            let error = canvas.present().unwrap_err().to_string();
            assert!(error.contains("at most 32767"), "{error}");
        }
        for (width, height) in [(32_767, 1), (0, 0), (32, 32)] {
            canvas.set_window_size(width, height);
            canvas.present()?;
        }
    }
    let things = [
        Box::new(window) as _,
        Box::new(canvas) as _,
        Box::new(gl) as _,
        buffer as _,
    ];
    Ok(in_order(things, order))
}

struct Opener(Vec<Vec<Box<dyn Any>>>);

impl ApplicationHandler for Opener {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        for order in 0..24 {
            drop_in_turn(open(event_loop, order).unwrap());
        }
        self.0
            .extend((0..24).map(|order| open(event_loop, order).unwrap()));
        event_loop.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

#[test]
#[ignore = "needs a display server"]
fn all_may_be_dropped_in_any_order_before_or_after_the_loop_ends() -> Result {
    let mut opener = Opener(Vec::new());
    let event_loop = EventLoop::builder().with_any_thread(true).build()?;
    event_loop.run_app(&mut opener)?;
    assert_eq!(opener.0.len(), 24);
    opener.0.into_iter().for_each(drop_in_turn);
    Ok(())
}
