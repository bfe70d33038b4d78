//! Queries, fences, and the questions that WebGL 2 adds.

use webgl_native::{
    extensions::{ExtDisjointTimerQueryWebgl2, ExtensionId},
    gl::*,
};

use super::{
    INDEXED_NAMES, TEXTURE_NAMES, TEXTURE_TARGETS,
    formats::{Format, Kind},
};
use crate::random::{
    run::{Run, call},
    shaders::OUTPUT_NAMES,
    steps::ATTACHMENT_POINTS,
};

pub const QUERY_TARGETS: [GLenum; 4] = [
    ANY_SAMPLES_PASSED,
    ANY_SAMPLES_PASSED_CONSERVATIVE,
    TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN,
    TIME_ELAPSED_EXT,
];

pub fn measure(run: &Run) {
    let ((gl, dice), pool) = (run.parts(), &run.objects.webgl2.queries);
    let count = 3 + usize::from(run.may_use(ExtensionId::ExtDisjointTimerQueryWebgl2));
    let (query, target) = (&pool.pick(dice), dice.name_of(&QUERY_TARGETS[..count]));
    let create = || {
        let query = call!(run, gl.create_query());
        pool.add(dice, &query);
        query
    };
    match dice.below(12) {
        0 => call!(run, gl.delete_query(&pool.retire(dice))),
        1 => _ = call!(run, gl.is_query(query)),
        2 => _ = call!(run, gl.get_query(target, dice.name(CURRENT_QUERY))),
        3 => call!(run, gl.begin_query(target, query)),
        4 | 5 => {
            _ = call!(
                run,
                gl.get_query_parameter(
                    query,
                    dice.name_of(&[QUERY_RESULT, QUERY_RESULT_AVAILABLE])
                )
            )
        }
        6 => {
            if let Some(timers) = run.extension::<ExtDisjointTimerQueryWebgl2>() {
                call!(
                    run,
                    timers.query_counter_ext(
                        &pool.or_other(dice, &create()),
                        dice.name(TIMESTAMP_EXT)
                    )
                );
            }
        }
        _ if run.peek(|_| gl.get_query(target, CURRENT_QUERY)).is_null() != dice.errs() => {
            call!(run, gl.begin_query(target, &create()));
        }
        _ => call!(run, gl.end_query(target)),
    }
}

pub fn fence(run: &Run) {
    let ((gl, dice), pool) = (run.parts(), &run.objects.webgl2.syncs);
    let sync = &pool.pick(dice);
    match if pool.is_empty() { 0 } else { dice.below(9) } {
        0 | 1 => pool.add(
            dice,
            &call!(
                run,
                gl.fence_sync(dice.name(SYNC_GPU_COMMANDS_COMPLETE), dice.name(0))
            ),
        ),
        2 => call!(run, gl.delete_sync(&pool.retire(dice))),
        3 => _ = call!(run, gl.is_sync(sync)),
        4 => {
            _ = call!(
                run,
                gl.client_wait_sync(
                    sync,
                    dice.name_of(&[0, SYNC_FLUSH_COMMANDS_BIT]),
                    dice.int(0)
                )
            )
        }
        5 => call!(
            run,
            gl.wait_sync(sync, dice.name(0), dice.int(TIMEOUT_IGNORED))
        ),
        6 => {
            _ = call!(
                run,
                gl.get_sync_parameter(
                    sync,
                    dice.name_of(&[SYNC_STATUS, SYNC_STATUS, OBJECT_TYPE, SYNC_FLAGS])
                )
            )
        }
        _ => call!(run, gl.wait_for_results()),
    }
}

pub fn ask(run: &Run) {
    let (gl, dice) = run.parts();
    let (program, index) = (&run.objects.programs.pick(dice).handle, dice.int_in(0..=1));
    let from = |first: GLenum, count| dice.name(first + dice.below(count) as GLenum);
    let name = &dice.text(dice.pick(&["Shared", "Light[1]", "rows[0]", "Light.glow", "index"]));
    match dice.below(12) {
        0 => {
            _ = call!(
                run,
                gl.get_indexed_parameter(dice.name_of(&INDEXED_NAMES), index)
            )
        }
        1 => {
            _ = call!(
                run,
                gl.get_tex_parameter(dice.name_of(&TEXTURE_TARGETS), dice.name_of(&TEXTURE_NAMES))
            )
        }
        2 => {
            let format = dice.name(Format::any(run, Kind::any(run), true).internal);
            call!(
                run,
                gl.get_internalformat_parameter(
                    dice.name(RENDERBUFFER),
                    format,
                    dice.name(SAMPLES)
                )
            );
        }
        3 => {
            _ = call!(
                run,
                gl.get_frag_data_location(program, &dice.text(dice.pick(&OUTPUT_NAMES)))
            )
        }
        4 => _ = call!(run, gl.get_uniform_indices(program, &[name])),
        5 => {
            _ = call!(
                run,
                gl.get_active_uniforms(program, &[index as u32], from(UNIFORM_TYPE, 8))
            )
        }
        6 => _ = call!(run, gl.get_uniform_block_index(program, name)),
        7 => _ = call!(run, gl.get_active_uniform_block_name(program, index)),
        8 => {
            _ = call!(
                run,
                gl.get_active_uniform_block_parameter(
                    program,
                    index,
                    from(UNIFORM_BLOCK_BINDING, 8)
                )
            )
        }
        9 => _ = call!(run, gl.get_transform_feedback_varying(program, index)),
        _ => {
            let point = dice.name_of(dice.pick(&[&ATTACHMENT_POINTS[..], &[BACK, DEPTH, STENCIL]]));
            let names = [
                from(FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, 5),
                from(FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING, 8),
            ];
            call!(
                run,
                gl.get_framebuffer_attachment_parameter(
                    from(READ_FRAMEBUFFER, 2),
                    point,
                    dice.pick(&names)
                )
            );
        }
    }
}
