//! Scenes that give a program all that it asks for, and the draws that WebGL 2 adds.

use webgl_native::{
    GLenum,
    extensions::{
        WebglDrawInstancedBaseVertexBaseInstance, WebglMultiDrawInstancedBaseVertexBaseInstance,
    },
    gl,
};

use super::{buffers, feedback, framebuffers, pixels, sampling, uniforms, vertices};
use crate::random::{
    run::{Run, call},
    steps::{
        self,
        draws::{self, Range},
    },
};

pub fn draw_scene(run: &Run) {
    let dice = &run.dice;
    super::tidy(run);
    if dice.one_in(3) {
        steps::programs::choose(run);
    }
    steps::programs::find_linked(run);
    for supply in [
        framebuffers::supply,
        vertices::supply,
        sampling::supply,
        uniforms::supply_blocks,
    ] {
        if !dice.errs() {
            supply(run);
        }
    }
    steps::buffers::bind(run, gl::ELEMENT_ARRAY_BUFFER);
    let captured = feedback::start(run);
    draws::draw_many(run, |run| {
        let is_capturing = feedback::is_capturing(run);
        match captured.filter(|_| is_capturing && !dice.errs()) {
            Some(mode) => draw(run, mode, None),
            None => draw(run, draws::any_mode(run), draws::any_index_type(run)),
        }
        if !run.succeeded() {
            return;
        }
        if is_capturing {
            run.note_capture();
        }
        match dice.below(40) {
            0 => buffers::copy(run),
            1 | 2 if captured.is_some() => feedback::toggle(run),
            _ => {}
        }
    });
    if !dice.errs() {
        feedback::stop(run);
    }
    pixels::read(run);
}

fn draw(run: &Run, mode: GLenum, index_type: Option<GLenum>) {
    let (gl, dice) = run.parts();
    let Range {
        start,
        count,
        instances,
    } = Range::new(run, index_type);
    let (vertex, instance) = (dice.int(dice.pick(&[0, 1, 1, 3, -1])), dice.int_in(0..=2));
    if dice.one_in(6)
        && let Some(based) = run.extension::<WebglDrawInstancedBaseVertexBaseInstance>()
    {
        return match index_type {
            None => call!(
                run,
                based.draw_arrays_instanced_base_instance_webgl(
                    mode, start, count, instances, instance
                )
            ),
            Some(ty) => call!(
                run,
                based.draw_elements_instanced_base_vertex_base_instance_webgl(
                    mode, count, ty, start, instances, vertex, instance
                )
            ),
        };
    }
    if dice.one_in(10)
        && let Some(multi) = run.extension::<WebglMultiDrawInstancedBaseVertexBaseInstance>()
    {
        let list = |value: i64| vec![value.try_into().unwrap_or(-1); dice.length(3)];
        let [starts, counts, copies, vertices] = &[start, count, instances, vertex].map(list);
        let firsts = &vec![instance as u32; dice.length(3)];
        let ([a, b, c, d, e], draws) = ([(); 5].map(|()| dice.int_in(0..=1)), dice.int_in(1..=2));
        return match index_type {
            None => call!(
                run,
                multi.multi_draw_arrays_instanced_base_instance_webgl(
                    mode, starts, a, counts, b, copies, c, firsts, d, draws
                )
            ),
            Some(ty) => call!(
                run,
                multi.multi_draw_elements_instanced_base_vertex_base_instance_webgl(
                    mode, counts, a, ty, starts, b, copies, c, vertices, d, firsts, e, draws
                )
            ),
        };
    }
    match (index_type, dice.below(4)) {
        (None, 0 | 1) => call!(run, gl.draw_arrays_instanced(mode, start, count, instances)),
        (Some(ty), 0) => call!(
            run,
            gl.draw_elements_instanced(mode, count, ty, start, instances)
        ),
        // The range is only a hint, and may be wrong.
        (Some(ty), 1) => call!(
            run,
            gl.draw_range_elements(
                mode,
                dice.int_in(0..=3),
                dice.int_in(3..=20),
                count,
                ty,
                start
            )
        ),
        _ => draws::draw(run, mode, index_type),
    }
}
