//! Handles may outlive their context, and be dropped in any order and at any time.

use std::{any::Any, cell::RefCell, panic, thread};

use webgl_native::prelude::*;

use crate::{
    model::Machine,
    scene::{self, ORANGE},
};

/// A canvas, its context and one of every kind of object, bound and attached to each other.
fn everything(canvas: Canvas) -> Vec<Box<dyn Any>> {
    let gl = canvas.get_context().unwrap();
    let arrays = gl.get_extension::<OesVertexArrayObject>().unwrap();
    let array = arrays.create_vertex_array_oes();
    arrays.bind_vertex_array_oes(&array);
    scene::set_up(&gl);
    let program = gl.get_parameter(gl::CURRENT_PROGRAM).into_program();
    let (buffer, texture) = (scene::new_corners(&gl), scene::paint(&gl, ORANGE));
    let framebuffer = scene::render_to(&gl, &texture);
    let stencil = gl.create_renderbuffer();
    gl.bind_renderbuffer(gl::RENDERBUFFER, &stencil);
    gl.renderbuffer_storage(gl::RENDERBUFFER, gl::DEPTH_STENCIL, 4, 4);
    gl.framebuffer_renderbuffer(
        gl::FRAMEBUFFER,
        gl::DEPTH_STENCIL_ATTACHMENT,
        gl::RENDERBUFFER,
        &stencil,
    );
    gl.clear(gl::STENCIL_BUFFER_BIT);
    let query = gl.get_extension::<ExtDisjointTimerQuery>().map(|timers| {
        let query = timers.create_query_ext();
        timers.begin_query_ext(gl::TIME_ELAPSED_EXT, &query);
        query
    });
    scene::assert_no_errors(&gl);
    vec![
        Box::new(gl.get_attached_shaders(&program)),
        Box::new(gl.get_uniform_location(&program, "picture")),
        Box::new(gl.create_texture()),
        Box::new(program),
        Box::new(buffer),
        Box::new(texture),
        Box::new(framebuffer),
        Box::new(stencil),
        Box::new(query),
        Box::new(array),
        Box::new(arrays),
        Box::new(gl),
        Box::new(canvas),
    ]
}

#[test]
fn any_order_of_dropping_spares_another_context() {
    let bystander = scene::context(create_canvas(4, 4));
    let texture = scene::paint(&bystander, ORANGE);
    for seed in 0..12 {
        let mut things = everything(create_canvas(4, 4));
        fastrand::Rng::with_seed(seed).shuffle(&mut things);
        for thing in things {
            // Both contexts number their objects from 1, so a deletion in the wrong one would show.
            bystander.clear(gl::COLOR_BUFFER_BIT);
            drop(thing);
            scene::draw(&bystander);
            assert_eq!(scene::read(&bystander, 1), [ORANGE]);
        }
    }
    assert!(bystander.is_texture(&texture));
    scene::assert_no_errors(&bystander);
}

/// A driver's threads may still be working on the query. A failure here is a corrupt heap.
#[test]
fn a_context_may_go_while_its_timer_runs() {
    for _ in 0..30 {
        let gl = scene::context(create_canvas(256, 256));
        if let Some(timers) = gl.get_extension::<ExtDisjointTimerQuery>() {
            timers.begin_query_ext(gl::TIME_ELAPSED_EXT, &timers.create_query_ext());
        }
        scene::paint(&gl, ORANGE);
        scene::assert_no_errors(&gl);
    }
    scene::assert_works(&scene::context(create_canvas(4, 4)));
}

#[test]
fn handles_do_not_keep_the_driver_alive() {
    let machine = Machine::new();
    let mut things = everything(machine.canvas(4, 4));
    assert_eq!(machine.drivers(), 1);
    things.truncate(things.len() - 3);
    assert_eq!(machine.drivers(), 0);
}

#[test]
fn an_object_is_freed_with_its_last_handle_binding_or_attachment() {
    let machine = Machine::new();
    let gl = machine.canvas(4, 4).get_context().unwrap();
    let texture = scene::new_texture(&gl, gl::TEXTURE_2D);
    scene::render_to(&gl, &texture);
    drop(texture);
    gl.bind_texture(gl::TEXTURE_2D, None);
    assert_eq!(machine.objects(), 2);
    gl.bind_framebuffer(gl::FRAMEBUFFER, None);
    assert_eq!(machine.objects(), 0);
}

#[test]
fn a_handle_of_a_dropped_context_is_refused_by_another() {
    let texture = scene::paint(&scene::context(create_canvas(4, 4)), ORANGE);
    let gl = scene::context(create_canvas(4, 4));
    gl.bind_texture(gl::TEXTURE_2D, &texture);
    assert_eq!(gl.get_error(), gl::INVALID_OPERATION);
    scene::assert_works(&gl);
}

/// Draws as it is dropped.
struct LastWords(WebGlRenderingContext);

impl Drop for LastWords {
    fn drop(&mut self) {
        scene::assert_works(&self.0);
    }
}

fn things_and_last_words() -> Vec<Box<dyn Any>> {
    let mut things = everything(create_canvas(4, 4));
    things.push(Box::new(LastWords(scene::context(create_canvas(4, 4)))));
    things
}

#[test]
fn everything_can_be_dropped_as_its_thread_exits() {
    thread_local! {
        static EARLY: RefCell<Vec<Box<dyn Any>>> = RefCell::default();
        static LATE: RefCell<Vec<Box<dyn Any>>> = RefCell::default();
    }
    let bystander = scene::context(create_canvas(4, 4));
    let thread = thread::spawn(|| {
        // Made before the driver's own thread-local data, and so dropped after it.
        EARLY.set(Vec::new());
        EARLY.set(things_and_last_words());
        LATE.set(things_and_last_words());
    });
    thread.join().unwrap();
    scene::assert_works(&bystander);
}

#[test]
fn everything_can_be_dropped_during_a_panic() {
    let bystander = scene::context(create_canvas(4, 4));
    let outcome = panic::catch_unwind(|| {
        let _things = things_and_last_words();
        panic::resume_unwind(Box::new("the program's own panic"));
    });
    assert!(outcome.unwrap_err().is::<&str>());
    scene::assert_works(&bystander);
}

#[test]
fn a_picture_may_use_or_lose_the_context_that_is_uploading_it() {
    struct Meddler(WebGlRenderingContext);
    impl webgl_native::TexImageSource for Meddler {
        fn bitmap(&self, _: bool) -> Option<webgl_native::Bitmap<'_>> {
            scene::assert_works(&self.0);
            let picture = self.0.canvas().snapshot();
            self.0
                .get_extension::<WebglLoseContext>()
                .unwrap()
                .lose_context();
            Some(picture)
        }
    }
    let gl = scene::context(create_canvas(4, 4));
    let source = Meddler(gl.clone());
    gl.tex_image_2d_with_image(
        gl::TEXTURE_2D,
        0,
        gl::RGBA,
        gl::RGBA,
        gl::UNSIGNED_BYTE,
        &source,
    );
    assert_eq!(gl.get_error(), gl::CONTEXT_LOST_WEBGL);
}
