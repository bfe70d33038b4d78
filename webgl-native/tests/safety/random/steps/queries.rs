//! Questions about state, timer queries, and deleting objects.

use webgl_native::{
    GLenum,
    extensions::{ExtDisjointTimerQuery, WebglCompressedTextureAstc},
    gl::*,
};

use super::{ATTACHMENT_POINTS, raster};
use crate::random::{
    observer::{self, ATTRIBUTE_NAMES, ATTRIBUTES, TEXTURE_NAMES},
    run::{Run, call},
};

/// Any constant that `get_parameter` accepts, as a rule.
fn any_parameter(run: &Run) -> GLenum {
    let mut names = (0..8).map(|_| run.dice.pick(run.dice.pick(&observer::CONSTANTS)).1);
    let accepted = names.find(|&name| {
        run.gl.get_parameter(name);
        run.gl.get_error() == NO_ERROR
    });
    run.dice.name(accepted.unwrap_or(VIEWPORT))
}

pub fn ask(run: &Run) {
    let (gl, dice, objects) = (&run.gl, &run.dice, &run.objects);
    let (program, shader) = (
        &objects.programs.pick(dice).handle,
        &objects.shaders.pick(dice),
    );
    let index = dice.int_in(0..=ATTRIBUTES - 1);
    let from = |first: GLenum, count| dice.name(first + dice.below(count) as GLenum);
    match dice.below(30) {
        0 => _ = call!(run, gl.is_buffer(&objects.vertex_buffers.pick(dice))),
        1 => _ = call!(run, gl.is_texture(&objects.textures.pick(dice).handle)),
        2 => _ = call!(run, gl.is_framebuffer(&objects.framebuffers.pick(dice))),
        3 => _ = call!(run, gl.is_renderbuffer(&objects.renderbuffers.pick(dice))),
        4 => _ = call!(run, gl.is_program(program)),
        5 => _ = call!(run, gl.is_shader(shader)),
        6 => _ = call!(run, gl.is_enabled(raster::any_capability(run))),
        7 => {
            _ = call!(
                run,
                gl.get_buffer_parameter(from(ARRAY_BUFFER, 2), from(BUFFER_SIZE, 2))
            )
        }
        8 => {
            let target = dice.name_of(&[TEXTURE_2D, TEXTURE_CUBE_MAP]);
            call!(
                run,
                gl.get_tex_parameter(target, dice.name_of(&TEXTURE_NAMES))
            );
        }
        9 => {
            let name = dice.pick(&[from(RENDERBUFFER_WIDTH, 3), from(RENDERBUFFER_RED_SIZE, 6)]);
            call!(
                run,
                gl.get_renderbuffer_parameter(dice.name(RENDERBUFFER), name)
            );
        }
        10 | 11 => {
            let (target, point) = (dice.name(FRAMEBUFFER), dice.name_of(&ATTACHMENT_POINTS));
            let names = [
                from(FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, 4),
                from(FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING_EXT, 2),
            ];
            call!(
                run,
                gl.get_framebuffer_attachment_parameter(target, point, dice.pick(&names))
            );
        }
        12 => {
            _ = call!(
                run,
                gl.get_vertex_attrib(index, dice.name_of(&ATTRIBUTE_NAMES))
            )
        }
        13 => {
            _ = call!(
                run,
                gl.get_vertex_attrib_offset(index, dice.name(VERTEX_ATTRIB_ARRAY_POINTER))
            )
        }
        14 | 15 => {
            let names = [
                LINK_STATUS,
                VALIDATE_STATUS,
                DELETE_STATUS,
                ATTACHED_SHADERS,
                ACTIVE_ATTRIBUTES,
                COMPLETION_STATUS_KHR,
            ];
            call!(run, gl.get_program_parameter(program, dice.name_of(&names)));
        }
        16 => {
            let name = dice.name_of(&[COMPILE_STATUS, DELETE_STATUS, COMPLETION_STATUS_KHR]);
            call!(run, gl.get_shader_parameter(shader, name));
        }
        17 => _ = call!(run, gl.get_program_info_log(program)),
        18 => _ = call!(run, gl.get_shader_info_log(shader)),
        19 => _ = call!(run, gl.get_shader_source(shader)),
        20 => {
            _ = call!(
                run,
                gl.get_shader_precision_format(from(FRAGMENT_SHADER, 2), from(LOW_FLOAT, 6))
            )
        }
        21 => _ = call!(run, gl.get_active_attrib(program, dice.int(0))),
        22 => _ = call!(run, gl.get_context_attributes()),
        23 => {
            if let Some(astc) = run.extension::<WebglCompressedTextureAstc>() {
                call!(run, astc.get_supported_profiles());
            }
        }
        _ => _ = call!(run, gl.get_parameter(any_parameter(run))),
    }
}

pub fn time(run: &Run) {
    let (dice, pool) = (&run.dice, &run.objects.queries);
    let Some(timers) = run.extension::<ExtDisjointTimerQuery>() else {
        return;
    };
    let (query, elapsed) = (&pool.pick(dice), dice.name(TIME_ELAPSED_EXT));
    match dice.below(12) {
        0 => call!(run, timers.delete_query_ext(&pool.retire(dice))),
        1 => _ = call!(run, timers.is_query_ext(query)),
        2 | 3 => call!(run, timers.begin_query_ext(elapsed, query)),
        4 | 5 => call!(run, timers.end_query_ext(elapsed)),
        6 => call!(
            run,
            timers.query_counter_ext(query, dice.name(TIMESTAMP_EXT))
        ),
        7 => {
            let name = dice.name_of(&[CURRENT_QUERY_EXT, QUERY_COUNTER_BITS_EXT]);
            call!(
                run,
                timers.get_query_ext(dice.pick(&[elapsed, TIMESTAMP_EXT]), name)
            );
        }
        8 | 9 => {
            let name = dice.name_of(&[QUERY_RESULT_EXT, QUERY_RESULT_AVAILABLE_EXT]);
            call!(run, timers.get_query_object_ext(query, name));
        }
        _ => pool.add(dice, &call!(run, timers.create_query_ext())),
    }
}

/// Deletes an object, which may be bound or attached.
pub fn delete(run: &Run) {
    let (gl, dice, objects) = (&run.gl, &run.dice, &run.objects);
    match dice.below(6) {
        0 => call!(run, gl.delete_buffer(&objects.vertex_buffers.retire(dice))),
        1 => call!(run, gl.delete_buffer(&objects.index_buffers.retire(dice))),
        2 => call!(
            run,
            gl.delete_framebuffer(&objects.framebuffers.retire(dice))
        ),
        3 => call!(
            run,
            gl.delete_renderbuffer(&objects.renderbuffers.retire(dice))
        ),
        _ => call!(
            run,
            gl.delete_texture(&objects.textures.retire(dice).handle)
        ),
    }
}
