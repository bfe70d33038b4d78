//! A reset of the GPU is a lost context. No real driver resets on request, so this uses the model.

use webgl_native::{ContextEvent, prelude::*};

use crate::{
    model::Machine,
    scene::{self, ORANGE},
};

fn events(canvas: &Canvas, restore: bool) -> Vec<bool> {
    let mut losses = Vec::new();
    while canvas.has_events() {
        canvas.dispatch_events(|event: &ContextEvent| {
            losses.push(event.is_lost());
            if restore {
                event.prevent_default();
            }
        });
    }
    losses
}

#[test]
fn each_call_that_waits_for_the_gpu_reports_a_reset() {
    let calls: [fn(&WebGlRenderingContext); 8] = [
        |gl| gl.flush(),
        |gl| gl.finish(),
        |gl| drop(scene::read(gl, 1)),
        |gl| _ = gl.canvas().composite(),
        |gl| drop(gl.canvas().snapshot()),
        |gl| drop(gl.canvas().shown()),
        |gl| gl.canvas().set_size(8, 8),
        |gl| scene::define(gl, gl::TEXTURE_2D, 0, 8, None),
    ];
    for (index, call) in calls.into_iter().enumerate() {
        let machine = Machine::new();
        let gl = scene::context(machine.canvas(4, 4));
        scene::paint(&gl, ORANGE);
        gl.canvas().composite();
        machine.reset();
        call(&gl);
        assert!(gl.is_context_lost(), "call {index}");
        assert_eq!(
            [gl.get_error(), gl.get_error()],
            [gl::CONTEXT_LOST_WEBGL, gl::NO_ERROR]
        );
        assert_eq!(machine.drivers(), 0);
    }
}

#[test]
fn a_reset_during_a_read_is_reported_by_that_read() {
    let machine = Machine::new();
    let gl = scene::context(machine.canvas(4, 4));
    machine.reset_during_next_read();
    scene::read(&gl, 1);
    assert_eq!(gl.get_error(), gl::CONTEXT_LOST_WEBGL);
}

#[test]
fn a_context_comes_back_after_a_reset_only_if_it_is_asked_to() {
    for restore in [false, true] {
        let machine = Machine::new();
        let gl = scene::context(machine.canvas(4, 4));
        let old = scene::paint(&gl, ORANGE);
        machine.reset();
        gl.finish();
        let expected: &[bool] = if restore { &[true, false] } else { &[true] };
        assert_eq!(events(&gl.canvas(), restore), expected);
        assert_eq!(gl.is_context_lost(), !restore);
        if restore {
            scene::set_up(&gl);
            scene::paint(&gl, ORANGE);
            scene::assert_no_errors(&gl);
            gl.bind_texture(gl::TEXTURE_2D, &old);
            assert_eq!(gl.get_error(), gl::INVALID_OPERATION);
        }
    }
}

#[test]
fn a_restore_that_fails_is_tried_again_without_spinning() {
    let machine = Machine::new();
    let gl = scene::context(machine.canvas(4, 4));
    let canvas = gl.canvas();
    machine.reset();
    machine.refuse_contexts(3);
    gl.finish();
    assert_eq!(events(&canvas, true), [true]);
    let mut restored = 0;
    while let Some(time) = canvas.time_to_next_event() {
        assert!(gl.is_context_lost());
        std::thread::sleep(time);
        assert!(canvas.has_events());
        canvas.dispatch_events(|event| restored += u32::from(!event.is_lost()));
    }
    assert_eq!(restored, 1);
    scene::set_up(&gl);
    scene::paint(&gl, ORANGE);
    scene::assert_no_errors(&gl);
}
