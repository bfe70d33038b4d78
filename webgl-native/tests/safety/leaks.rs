//! Programs that never delete anything end with the memory that they began with.

use std::{
    fs::{File, read_dir},
    io::{BufRead, BufReader},
};

use webgl_native::prelude::*;

use crate::{
    process::alone,
    scene::{self, ORANGE},
    webgl2::{Handles, natively},
};

/// The bytes that we and the driver hold: those from `malloc`, and those resident anywhere else,
/// such as stacks and machine code.
///
/// What is resident in `malloc`'s own heaps is left out. Most of that is free space, which one
/// small block on a page is enough to keep there.
fn usage() -> [i64; 2] {
    /// Each of glibc's heaps but the first starts at a multiple of this.
    const HEAP_ALIGNMENT: u64 = 64 << 20;
    // SAFETY: it has no precondition.
    let heap = unsafe { libc::mallinfo2() };
    let (mut resident, mut is_heap) = (0, false);
    for line in BufReader::new(File::open("/proc/self/smaps").unwrap()).lines() {
        match line.unwrap().split_whitespace().collect::<Vec<_>>()[..] {
            ["Rss:", kibibytes, _] if !is_heap => {
                resident += kibibytes.parse::<i64>().unwrap() << 10
            }
            [range, _, _, _, _, ref name @ ..] if !range.ends_with(':') => {
                let start = u64::from_str_radix(range.split_once('-').unwrap().0, 16).unwrap();
                is_heap = name == ["[heap]"] || name.is_empty() && start % HEAP_ALIGNMENT == 0;
            }
            _ => {}
        }
    }
    [(heap.uordblks + heap.hblkhd) as i64, resident]
}

/// How many threads and open files the process has.
fn handles() -> [usize; 2] {
    ["task", "fd"].map(|kind| read_dir(format!("/proc/self/{kind}")).unwrap().count())
}

/// Warms up for a tenth of the rounds, and checks that the rest leave memory as it was.
fn assert_flat(rounds: u32, mut round: impl FnMut(u32)) {
    (0..rounds / 10).for_each(&mut round);
    let (handles_before, before) = (handles(), usage());
    (rounds / 10..rounds).for_each(&mut round);
    let after = usage();
    let [heap, resident] = [0, 1].map(|kind| after[kind] - before[kind]);
    eprintln!(
        "{rounds} rounds: the heap grew by {heap} bytes, and what is resident elsewhere by {resident}"
    );
    assert!(heap < 256 << 10 && resident < 2 << 20);
    assert_eq!(handles(), handles_before);
}

fn frames(count: u32) {
    let gl = scene::context(create_canvas(8, 8));
    assert_flat(count, |_| {
        scene::new_corners(&gl);
        scene::paint(&gl, ORANGE);
        gl.canvas().composite();
        gl.finish();
    });
    scene::assert_works(&gl);
}

fn contexts(count: u32) {
    assert_flat(count, |round| {
        let gl = scene::context(create_canvas(16, 16));
        gl.canvas().set_size(64 + round % 64, 64);
        scene::assert_works(&gl);
        gl.canvas().composite();
    });
}

#[test]
fn frames_that_drop_a_buffer_and_a_texture() {
    alone(|| frames(3000));
}

#[test]
#[ignore = "long"]
fn a_hundred_thousand_frames() {
    alone(|| frames(100_000));
}

#[test]
fn contexts_that_are_resized_and_dropped() {
    alone(|| contexts(30));
}

#[test]
#[ignore = "long"]
fn a_thousand_contexts() {
    alone(|| contexts(1000));
}

#[test]
fn frames_that_drop_every_other_kind_of_object() {
    alone(|| {
        let gl = scene::context(create_canvas(8, 8));
        let arrays = gl.get_extension::<OesVertexArrayObject>().unwrap();
        assert_flat(500, |_| {
            arrays.bind_vertex_array_oes(&arrays.create_vertex_array_oes());
            scene::set_up(&gl);
            let texture = scene::new_texture(&gl, gl::TEXTURE_2D);
            scene::define(&gl, gl::TEXTURE_2D, 0, 32, None);
            scene::render_to(&gl, &texture);
            let depth = gl.create_renderbuffer();
            gl.bind_renderbuffer(gl::RENDERBUFFER, &depth);
            gl.renderbuffer_storage(gl::RENDERBUFFER, gl::DEPTH_COMPONENT16, 32, 32);
            gl.framebuffer_renderbuffer(
                gl::FRAMEBUFFER,
                gl::DEPTH_ATTACHMENT,
                gl::RENDERBUFFER,
                &depth,
            );
            gl.clear(gl::COLOR_BUFFER_BIT);
            gl.finish();
        });
        scene::assert_works(&gl);
    });
}

#[test]
fn frames_that_drop_every_kind_of_object_that_webgl2_adds() {
    alone(|| {
        natively(|gl| {
            assert_flat(60, |_| {
                Handles::new(gl);
                Handles::stop(gl);
                for _ in 0..50 {
                    gl.fence_sync(gl::SYNC_GPU_COMMANDS_COMPLETE, 0);
                    gl.bind_sampler(1, &gl.create_sampler());
                    gl.begin_query(gl::ANY_SAMPLES_PASSED, &gl.create_query());
                    gl.end_query(gl::ANY_SAMPLES_PASSED);
                }
                gl.wait_for_results();
            });
            scene::assert_works(gl);
        });
    });
}

#[test]
fn mistakes_that_differ_every_frame() {
    alone(|| {
        log_to_stderr();
        let gl = scene::context(create_canvas(8, 8));
        assert_flat(20_000, |round| {
            gl.enable(0x10000 + round);
            gl.active_texture(gl::TEXTURE0 + round % 2);
            gl.bind_texture(gl::TEXTURE_2D, &gl.create_texture());
            gl.draw_arrays(gl::TRIANGLES, 0, 0);
        });
    });
}

#[test]
fn contexts_that_go_just_after_dropping_a_program_linked_in_the_background() {
    alone(|| {
        assert_flat(30, |_| {
            let gl = create_canvas(4, 4).get_context().unwrap();
            gl.get_extension::<KhrParallelShaderCompile>().unwrap();
            scene::set_up(&gl);
            scene::paint(&gl, ORANGE);
            scene::set_up(&gl);
            gl.clear(gl::COLOR_BUFFER_BIT);
            scene::assert_no_errors(&gl);
        });
    });
}
