//! The process exits while other threads are in the driver.

use std::{cell::RefCell, sync::mpsc, thread, time::Duration};

use webgl_native::prelude::*;

use crate::{
    process::{in_new_process, setting},
    scene::{self, ORANGE},
};

/// Compiles and draws shaders that no cache has seen, for ever.
fn keep_compiling(in_background: bool, drawn: &mpsc::Sender<()>) {
    let gl = scene::context(create_canvas(4, 4));
    if in_background {
        gl.get_extension::<KhrParallelShaderCompile>();
    }
    loop {
        let terms: String = (0..40)
            .map(|_| format!("c = sin(c * {:?} + place.xyxy);", fastrand::f32() + 1.0))
            .collect();
        let source = format!(
            "precision mediump float; varying vec2 place;
            void main() {{ vec4 c = vec4(0); {terms} gl_FragColor = c; }}"
        );
        scene::use_shader(&gl, &source);
        scene::paint(&gl, ORANGE);
        gl.finish();
        assert!(!gl.is_context_lost());
        _ = drawn.send(());
    }
}

/// Starts threads that compile, and gives a message for each picture that they draw.
fn start_threads() -> mpsc::Receiver<()> {
    let (sender, drawn) = mpsc::channel();
    for (in_background, sender) in [(false, sender.clone()), (true, sender)] {
        thread::spawn(move || keep_compiling(in_background, &sender));
    }
    drawn
}

fn pause(most_milliseconds: u64) {
    thread::sleep(Duration::from_millis(fastrand::u64(..most_milliseconds)));
}

fn assert_exits_cleanly(body: impl Fn() + Copy) {
    for _ in 0..setting("SAFETY_EXITS").unwrap_or(4) {
        let Some(output) = in_new_process(body) else {
            return;
        };
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success() && errors.is_empty(),
            "{}: {errors}",
            output.status
        );
    }
}

#[test]
fn main_returns_while_other_threads_compile() {
    assert_exits_cleanly(|| {
        start_threads().recv().unwrap();
        pause(50);
    });
}

#[test]
fn main_returns_while_other_threads_start_up() {
    assert_exits_cleanly(|| {
        start_threads();
        pause(150);
    });
}

#[test]
fn a_thread_that_never_drew_exits_while_others_compile() {
    assert_exits_cleanly(|| {
        start_threads().recv().unwrap();
        pause(50);
        std::process::exit(0);
    });
}

#[test]
fn a_thread_that_never_drew_exits_while_others_start_up() {
    assert_exits_cleanly(|| {
        start_threads();
        pause(150);
        std::process::exit(0);
    });
}

/// Leaves a context, and its thread for links, to the thread's destructors.
fn keep_in_thread() {
    thread_local!(static KEPT: RefCell<Option<WebGlRenderingContext>> = const { RefCell::new(None) });
    let gl = create_canvas(4, 4).get_context().unwrap();
    gl.get_extension::<KhrParallelShaderCompile>();
    scene::set_up(&gl);
    scene::assert_works(&gl);
    KEPT.set(Some(gl));
}

#[test]
fn a_thread_ends_with_a_context_that_links_in_the_background() {
    assert_exits_cleanly(|| thread::spawn(keep_in_thread).join().unwrap());
}

#[test]
fn the_process_exits_with_a_context_that_links_in_the_background() {
    assert_exits_cleanly(|| {
        keep_in_thread();
        std::process::exit(0);
    });
}
