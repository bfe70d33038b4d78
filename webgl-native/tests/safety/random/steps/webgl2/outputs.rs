//! Clearing one buffer, and the fixed-function state that WebGL 2 and its extensions add.

use webgl_native::{
    extensions::{ExtensionId, OesDrawBuffersIndexed},
    gl::*,
};

use crate::random::{
    run::{Run, call},
    steps::raster::any_factor,
};

pub fn clear(run: &Run) {
    let (gl, dice) = run.parts();
    let (buffer, index) = dice.pick(&[
        (COLOR, 0),
        (COLOR, 0),
        (COLOR, 1),
        (COLOR, 2),
        (DEPTH, 0),
        (STENCIL, 0),
    ]);
    let (point, name) = (
        COLOR_ATTACHMENT0 + index,
        FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE,
    );
    let ty = match buffer {
        _ if dice.errs() => dice.pick(&[FLOAT, INT, UNSIGNED_INT]),
        COLOR => run
            .peek(|gl| gl.get_framebuffer_attachment_parameter(FRAMEBUFFER, point, name))
            .as_u32()
            .unwrap_or(FLOAT),
        DEPTH => FLOAT,
        _ => INT,
    };
    let (buffer, index, skipped) = (dice.name(buffer), dice.int(index.into()), dice.below(3));
    let floats = &dice.floats(4 + skipped);
    let ints: &Vec<_> = &floats
        .iter()
        .map(|_| dice.int_in(-3..=300) as i32)
        .collect();
    let uints: &Vec<_> = &ints.iter().map(|it| it.cast_unsigned()).collect();
    match (ty, dice.int(skipped as i64)) {
        _ if dice.one_in(8) => call!(
            run,
            gl.clear_bufferfi(
                dice.name(DEPTH_STENCIL),
                dice.int(0),
                dice.float(),
                dice.int_in(0..=3)
            )
        ),
        (INT, 0) => call!(run, gl.clear_bufferiv(buffer, index, ints)),
        (INT, at) => call!(run, gl.clear_bufferiv_with_offset(buffer, index, ints, at)),
        (UNSIGNED_INT, 0) => call!(run, gl.clear_bufferuiv(buffer, index, uints)),
        (UNSIGNED_INT, at) => call!(
            run,
            gl.clear_bufferuiv_with_offset(buffer, index, uints, at)
        ),
        (_, 0) => call!(run, gl.clear_bufferfv(buffer, index, floats)),
        (_, at) => call!(
            run,
            gl.clear_bufferfv_with_offset(buffer, index, floats, at)
        ),
    }
}

pub fn change(run: &Run) {
    let (gl, dice) = run.parts();
    let Some(indexed) = run
        .extension::<OesDrawBuffersIndexed>()
        .filter(|_| !dice.one_in(4))
    else {
        let plane = (
            Some(ExtensionId::WebglClipCullDistance),
            CLIP_DISTANCE0_WEBGL + dice.below(3) as GLenum,
        );
        let switch = dice.name(run.pick_usable(&[(None, RASTERIZER_DISCARD), plane]));
        return match dice.flip() {
            true => call!(run, gl.enable(switch)),
            false => call!(run, gl.disable(switch)),
        };
    };
    let (index, factor, mostly) = (dice.int_in(0..=3), || any_factor(run), || !dice.one_in(6));
    let equation = || dice.name_of(&[FUNC_ADD, FUNC_SUBTRACT, MIN, MAX]);
    match dice.below(7) {
        0 => call!(run, indexed.enablei_oes(dice.name(BLEND), index)),
        1 => call!(run, indexed.disablei_oes(dice.name(BLEND), index)),
        2 => call!(run, indexed.blend_equationi_oes(index, equation())),
        3 => call!(
            run,
            indexed.blend_equation_separatei_oes(index, equation(), equation())
        ),
        4 => call!(run, indexed.blend_funci_oes(index, factor(), factor())),
        5 => call!(
            run,
            indexed.blend_func_separatei_oes(index, factor(), factor(), factor(), factor())
        ),
        _ => call!(
            run,
            indexed.color_maski_oes(index, mostly(), mostly(), mostly(), mostly())
        ),
    }
}
