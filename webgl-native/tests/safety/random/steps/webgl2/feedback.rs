//! Transform feedback.

use webgl_native::{WebGlProgram, gl::*};

use super::buffers;
use crate::random::run::{Run, call};

pub fn choose_varyings(run: &Run, program: &WebGlProgram, has_tag: bool) {
    let (gl, dice) = run.parts();
    let all = ["place", "gl_Position", "tag"];
    let names = all[..2 + usize::from(has_tag)]
        .iter()
        .filter(|_| !dice.one_in(3));
    let names: Vec<_> = names.map(|name| dice.text(name)).collect();
    let mode = dice.name_of(&[INTERLEAVED_ATTRIBS, SEPARATE_ATTRIBS]);
    call!(run, gl.transform_feedback_varyings(program, &names, mode));
}

pub fn is_capturing(run: &Run) -> bool {
    run.number(TRANSFORM_FEEDBACK_ACTIVE) > run.number(TRANSFORM_FEEDBACK_PAUSED)
}

/// Usually starts to capture, if the program in use has anything to capture, and gives the mode.
pub fn start(run: &Run) -> Option<GLenum> {
    let (gl, dice) = run.parts();
    let program = run.objects.program_in_use.borrow().handle.clone();
    let ask = |name| {
        run.peek(|gl| gl.get_program_parameter(&program, name))
            .as_i64()
    };
    let varyings = ask(TRANSFORM_FEEDBACK_VARYINGS).filter(|&it| it > 0 && !dice.one_in(4))?;
    let is_separate = ask(TRANSFORM_FEEDBACK_BUFFER_MODE) == Some(SEPARATE_ATTRIBS.into());
    if dice.one_in(3) {
        let feedback = call!(run, gl.create_transform_feedback());
        run.objects.webgl2.feedbacks.add(dice, &feedback);
        call!(
            run,
            gl.bind_transform_feedback(dice.name(TRANSFORM_FEEDBACK), &feedback)
        );
    }
    // Some scenes fill their buffers.
    let length = 4 * dice.pick(&[90, 600, 2000]);
    for index in 0..if is_separate { varyings } else { 1 } {
        buffers::supply_indexed(run, TRANSFORM_FEEDBACK_BUFFER, index, length);
    }
    if dice.one_in(6) {
        call!(run, gl.enable(RASTERIZER_DISCARD));
    }
    let mode = dice.name_of(&[POINTS, LINES, TRIANGLES]);
    call!(run, gl.begin_transform_feedback(mode));
    Some(mode)
}

/// Pauses or resumes.
pub fn toggle(run: &Run) {
    let (gl, dice) = run.parts();
    match is_capturing(run) != dice.errs() {
        true => call!(run, gl.pause_transform_feedback()),
        false => call!(run, gl.resume_transform_feedback()),
    }
}

/// Ends any capture, reads what it wrote, and frees its buffers for other uses.
pub fn stop(run: &Run) {
    let (gl, _) = run.parts();
    if run.number(TRANSFORM_FEEDBACK_ACTIVE) != 0 {
        call!(run, gl.end_transform_feedback());
        buffers::read_back(run, TRANSFORM_FEEDBACK_BUFFER);
    }
    for index in 0..4 {
        if !gl
            .get_indexed_parameter(TRANSFORM_FEEDBACK_BUFFER_BINDING, index)
            .is_null()
        {
            call!(
                run,
                gl.bind_buffer_base(TRANSFORM_FEEDBACK_BUFFER, index, None)
            );
        }
    }
}

/// Does things in no sensible order, such as leaving a paused object for another.
pub fn tinker(run: &Run) {
    let ((gl, dice), pool) = (run.parts(), &run.objects.webgl2.feedbacks);
    let target = dice.name(TRANSFORM_FEEDBACK);
    match dice.below(12) {
        0 => call!(run, gl.delete_transform_feedback(&pool.retire(dice))),
        1 => _ = call!(run, gl.is_transform_feedback(&pool.pick(dice))),
        2 => call!(run, gl.bind_transform_feedback(target, None)),
        3 => call!(run, gl.begin_transform_feedback(dice.name(POINTS))),
        4 => call!(run, gl.end_transform_feedback()),
        5 => toggle(run),
        6 => choose_varyings(run, &run.objects.programs.pick(dice).handle, true),
        7 | 8 if start(run).is_some() => {
            toggle(run);
            call!(run, gl.bind_transform_feedback(target, &pool.pick(dice)));
        }
        _ => call!(run, gl.bind_transform_feedback(target, &pool.pick(dice))),
    }
}
