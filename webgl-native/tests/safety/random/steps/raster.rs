//! The fixed-function state.

use webgl_native::{
    GLenum,
    extensions::{ExtClipControl, ExtPolygonOffsetClamp, ExtensionId, WebglPolygonMode},
    gl::*,
};

use crate::random::run::{Run, call};

pub fn any_capability(run: &Run) -> GLenum {
    run.dice.name(run.pick_usable(&[
        (None, BLEND),
        (None, CULL_FACE),
        (None, DEPTH_TEST),
        (None, DITHER),
        (None, POLYGON_OFFSET_FILL),
        (None, SAMPLE_ALPHA_TO_COVERAGE),
        (None, SAMPLE_COVERAGE),
        (None, SCISSOR_TEST),
        (None, STENCIL_TEST),
        (Some(ExtensionId::ExtDepthClamp), DEPTH_CLAMP_EXT),
        (
            Some(ExtensionId::WebglPolygonMode),
            POLYGON_OFFSET_LINE_WEBGL,
        ),
    ]))
}

pub fn any_factor(run: &Run) -> GLenum {
    let dice = &run.dice;
    dice.name(match dice.below(16) {
        0 if run.may_use(ExtensionId::WebglBlendFuncExtended) => {
            dice.pick(&[SRC1_COLOR_WEBGL, ONE_MINUS_SRC1_ALPHA_WEBGL])
        }
        0..=3 => dice.pick(&[ZERO, ONE]),
        4..=6 => CONSTANT_COLOR + dice.below(4) as GLenum,
        _ => SRC_COLOR + dice.below(9) as GLenum,
    })
}

/// Changes a setting that a software driver builds into its shaders.
pub fn change_pipeline(run: &Run) {
    let (gl, dice) = (&run.gl, &run.dice);
    let minmax = Some(ExtensionId::ExtBlendMinmax);
    let equations = [
        (None, FUNC_ADD),
        (None, FUNC_SUBTRACT),
        (None, FUNC_REVERSE_SUBTRACT),
        (minmax, MIN_EXT),
        (minmax, MAX_EXT),
    ];
    let equation = || dice.name(run.pick_usable(&equations));
    let factor = || any_factor(run);
    let comparison = || dice.name(NEVER + dice.below(8) as GLenum);
    let operation = || {
        dice.name_of(&[
            KEEP, ZERO, REPLACE, INCR, INCR_WRAP, DECR, DECR_WRAP, INVERT,
        ])
    };
    let face = || dice.name_of(&[FRONT, BACK, FRONT_AND_BACK]);
    let (reference, mask) = (dice.int_in(0..=1), dice.int(0xFF) as u32);
    let mostly = || !dice.one_in(6);
    match dice.below(24) {
        0 => call!(run, gl.blend_equation(equation())),
        1 => call!(run, gl.blend_equation_separate(equation(), equation())),
        2 => call!(run, gl.blend_func(factor(), factor())),
        3 => call!(
            run,
            gl.blend_func_separate(factor(), factor(), factor(), factor())
        ),
        4 => call!(run, gl.color_mask(mostly(), mostly(), mostly(), mostly())),
        5 => call!(run, gl.depth_func(comparison())),
        6 => call!(run, gl.depth_mask(mostly())),
        7 => call!(run, gl.stencil_func(comparison(), reference, mask)),
        8 => call!(
            run,
            gl.stencil_func_separate(face(), comparison(), reference, mask)
        ),
        9 => call!(run, gl.stencil_mask(mask)),
        10 => call!(run, gl.stencil_mask_separate(face(), mask)),
        11 => call!(run, gl.stencil_op(operation(), operation(), operation())),
        12 => call!(
            run,
            gl.stencil_op_separate(face(), operation(), operation(), operation())
        ),
        13 => call!(run, gl.cull_face(face())),
        14 => {
            if let Some(clip) = run.extension::<ExtClipControl>() {
                let origin = dice.name_of(&[LOWER_LEFT_EXT, UPPER_LEFT_EXT]);
                let depth = dice.name_of(&[NEGATIVE_ONE_TO_ONE_EXT, ZERO_TO_ONE_EXT]);
                call!(run, clip.clip_control_ext(origin, depth));
            }
        }
        15 => {
            if let Some(polygons) = run.extension::<WebglPolygonMode>() {
                let mode = dice.name_of(&[LINE_WEBGL, FILL_WEBGL]);
                call!(
                    run,
                    polygons.polygon_mode_webgl(dice.name(FRONT_AND_BACK), mode)
                );
            }
        }
        16..=18 => call!(run, gl.enable(any_capability(run))),
        _ => call!(run, gl.disable(any_capability(run))),
    }
}

pub fn change_value(run: &Run) {
    let (gl, dice) = (&run.gl, &run.dice);
    let float = || dice.float();
    let (corner, side) = (|| dice.int_in(-2..=2), || dice.int_in(4..=16));
    match dice.below(12) {
        0 | 1 => call!(run, gl.viewport(corner(), corner(), side(), side())),
        2 | 3 => call!(run, gl.scissor(corner(), corner(), side(), side())),
        4 => call!(run, gl.blend_color(float(), float(), float(), float())),
        5 => call!(run, gl.depth_range(float() / 2.0, 0.5 + float())),
        6 => call!(run, gl.front_face(dice.name_of(&[CW, CCW]))),
        7 => call!(run, gl.line_width(float() * 3.0)),
        8 => call!(run, gl.polygon_offset(float(), float())),
        9 => call!(run, gl.sample_coverage(float(), dice.flip())),
        10 => {
            let derivatives = Some(ExtensionId::OesStandardDerivatives);
            let hints = [
                (None, GENERATE_MIPMAP_HINT),
                (derivatives, FRAGMENT_SHADER_DERIVATIVE_HINT_OES),
            ];
            let mode = dice.name_of(&[DONT_CARE, FASTEST, NICEST]);
            call!(run, gl.hint(dice.name(run.pick_usable(&hints)), mode));
        }
        _ => {
            if let Some(offset) = run.extension::<ExtPolygonOffsetClamp>() {
                call!(
                    run,
                    offset.polygon_offset_clamp_ext(float(), float(), float())
                );
            }
        }
    }
}
