//! The canvas: showing and resizing it, losing its context, and another context beside it.

use webgl_native::{
    ColorSpace, ContextEvent,
    extensions::{ExtDisjointTimerQuery, ExtensionId, OesVertexArrayObject, WebglLoseContext},
    gl,
};

use super::{Program, Texture};
use crate::random::run::{Run, call};

fn dispatch_events(run: &Run) {
    let canvas = run.gl.canvas();
    if run.begin("dispatch_events", &[]) {
        canvas.dispatch_events(ContextEvent::prevent_default);
        run.end("dispatch_events", ());
    }
}

pub fn show(run: &Run) {
    let (gl, canvas) = (&run.gl, run.gl.canvas());
    match run.dice.below(8) {
        0 => call!(run, gl.flush()),
        1 => call!(run, gl.finish()),
        2 => run.note_pixels(call!(run, canvas.shown()).rgba()),
        3 => run.note_pixels(call!(run, canvas.snapshot()).rgba()),
        4 if !gl.is_context_lost() => dispatch_events(run),
        _ => _ = call!(run, canvas.composite()),
    }
}

pub fn resize(run: &Run) {
    let (gl, dice, canvas) = (&run.gl, &run.dice, run.gl.canvas());
    let (width, height) = (dice.between(0..=16), dice.between(0..=16));
    match dice.below(6) {
        0 => {
            let format = run.pick_usable(&[
                (None, gl::RGBA8),
                (Some(ExtensionId::ExtSrgb), gl::SRGB8_ALPHA8_EXT),
                (Some(ExtensionId::ExtColorBufferHalfFloat), gl::RGBA16F_EXT),
            ]);
            call!(
                run,
                gl.drawing_buffer_storage(dice.name(format), dice.int(width), dice.amount(height))
            );
        }
        1 => {
            let space = dice.pick(&[ColorSpace::Srgb, ColorSpace::DisplayP3]);
            call!(run, gl.set_drawing_buffer_color_space(space));
        }
        // Only the width is ever huge, so that the area is not.
        2 => call!(run, canvas.set_width(dice.int(width) as u32)),
        3 => call!(run, canvas.set_height(height as u32)),
        _ => call!(run, canvas.set_size(width as u32, height as u32)),
    }
}

pub fn lose(run: &Run) {
    if let Some(loser) = run.extension::<WebglLoseContext>() {
        match run.dice.errs() {
            true => call!(run, loser.restore_context()),
            false => call!(run, loser.lose_context()),
        }
    }
}

/// Does what a careful program does after a loss, on purpose or not.
pub fn restore(run: &Run) {
    let (dice, objects) = (&run.dice, &run.objects);
    dispatch_events(run);
    if let Some(loser) = run.extension::<WebglLoseContext>() {
        call!(run, loser.restore_context());
    }
    dispatch_events(run);
    objects.vertex_buffers.retire_all(dice);
    objects.index_buffers.retire_all(dice);
    objects.textures.retire_all(dice);
    objects.renderbuffers.retire_all(dice);
    objects.framebuffers.retire_all(dice);
    objects.shaders.retire_all(dice);
    objects.programs.retire_all(dice);
    objects.vertex_arrays.retire_all(dice);
    objects.queries.retire_all(dice);
    objects.webgl2.retire_all(dice);
    super::set_up(run);
}

/// Makes another context current, and takes some of its handles to misuse.
pub fn visit_neighbour(run: &Run) {
    let (dice, objects) = (&run.dice, &run.objects);
    let other = match run.gl2 {
        None => run.neighbour.get_context().unwrap(),
        Some(_) => run.neighbour.get_context2().unwrap().into(),
    };
    if let Some(other) = other.as_webgl2() {
        super::webgl2::borrow_handles(run, &other);
    }
    other.clear_color(dice.float(), 0.5, 0.25, 1.0);
    other.clear(gl::COLOR_BUFFER_BIT);
    let program = Program {
        handle: other.create_program(),
        ..Program::default()
    };
    objects.programs.add_unusable(dice, program);
    objects
        .shaders
        .add_unusable(dice, other.create_shader(gl::VERTEX_SHADER));
    objects
        .vertex_buffers
        .add_unusable(dice, other.create_buffer());
    objects
        .textures
        .add_unusable(dice, Texture::of(other.create_texture()));
    objects
        .renderbuffers
        .add_unusable(dice, other.create_renderbuffer());
    objects
        .framebuffers
        .add_unusable(dice, other.create_framebuffer());
    if let Some(arrays) = other.get_extension::<OesVertexArrayObject>() {
        objects
            .vertex_arrays
            .add_unusable(dice, arrays.create_vertex_array_oes());
    }
    if let Some(timers) = other.get_extension::<ExtDisjointTimerQuery>() {
        objects
            .queries
            .add_unusable(dice, timers.create_query_ext());
    }
    assert_eq!(other.take_driver_faults(), [""; 0]);
}
