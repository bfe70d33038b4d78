//! Contexts on many threads, several to a thread, see only their own pixels.

use std::{sync::Barrier, thread};

use webgl_native::prelude::*;

use crate::scene;

const THREADS: u8 = 8;
const CONTEXTS: u8 = 3;

fn churn(rounds: u8) {
    // They all start at once, as the first context of a process is the one that opens the display.
    let start = Barrier::new(THREADS.into());
    thread::scope(|scope| {
        for thread in 0..THREADS {
            let start = &start;
            scope.spawn(move || {
                start.wait();
                (0..rounds).for_each(|round| draw_in_several(thread, round));
            });
        }
    });
}

fn draw_in_several(thread: u8, round: u8) {
    let mut contexts: Vec<_> = (0..CONTEXTS)
        .map(|index| {
            (
                scene::context(create_canvas(8, 8)),
                [thread * 30, index * 100, round, 255],
            )
        })
        .collect();
    for (gl, color) in &contexts {
        scene::paint(gl, *color);
    }
    while !contexts.is_empty() {
        for (gl, color) in &contexts {
            assert_eq!(scene::read(gl, 8), [*color; 64]);
            gl.clear(gl::COLOR_BUFFER_BIT);
            scene::draw(gl);
            scene::assert_no_errors(gl);
        }
        // Sometimes the one that is current, and sometimes not.
        contexts.remove(usize::from(thread + round) % contexts.len());
    }
}

#[test]
fn eight_threads_create_draw_and_drop() {
    churn(2);
}

#[test]
#[ignore = "long"]
fn eight_threads_create_draw_and_drop_over_and_over() {
    churn(60);
}

#[test]
fn a_thread_with_a_small_stack_draws() {
    // What musl gives a thread that C code starts.
    let builder = thread::Builder::new().stack_size(128 << 10);
    let draw = || scene::assert_works(&scene::context(create_canvas(8, 8)));
    builder.spawn(draw).unwrap().join().unwrap();
}
