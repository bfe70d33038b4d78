//! Draws, and putting right what would stop them.

use webgl_native::{
    GLenum,
    extensions::{AngleInstancedArrays, ExtensionId, WebglMultiDraw},
    gl,
};

use super::{
    buffers::{self, VERTICES},
    framebuffers, programs, raster, textures, uniforms,
};
use crate::random::{
    observer::ATTRIBUTES,
    run::{Run, call},
    shaders::ATTRIBUTE_NAMES,
};

/// Gets ready to draw, and draws many times with small changes in between.
pub fn draw_scene(run: &Run) {
    programs::find_linked(run);
    framebuffers::find_complete(run);
    if !run.dice.one_in(8) {
        disable_stray_arrays(run);
        supply_attributes(run);
        uniforms::supply_samplers(run);
        buffers::bind(run, gl::ELEMENT_ARRAY_BUFFER);
    }
    draw_many(run, |run| draw(run, any_mode(run), any_index_type(run)));
    framebuffers::read(run);
}

/// Draws until it is tired or is refused again and again.
pub fn draw_many(run: &Run, draw: impl Fn(&Run)) {
    let dice = &run.dice;
    let mut refusals = 0;
    for _ in 0..dice.below(60) {
        draw(run);
        refusals = if run.succeeded() { 0 } else { refusals + 1 };
        if refusals == 4 {
            break;
        }
        match dice.below(24) {
            0..=3 => uniforms::set(run),
            4 | 5 => buffers::update(run),
            6 => buffers::define(run),
            7 => buffers::set_constant(run),
            8 => raster::change_value(run),
            9 if dice.one_in(4) => textures::update(run),
            10 if dice.one_in(4) => super::any_step(run),
            _ => {}
        }
    }
}

/// Turns off the arrays that have no buffer.
pub fn disable_stray_arrays(run: &Run) {
    let gl = &run.gl;
    let setting = |index, name| gl.get_vertex_attrib(index, name).is_true();
    for index in 0..gl
        .get_parameter(gl::MAX_VERTEX_ATTRIBS)
        .as_i64()
        .unwrap_or(ATTRIBUTES)
    {
        if setting(index, gl::VERTEX_ATTRIB_ARRAY_ENABLED)
            && !setting(index, gl::VERTEX_ATTRIB_ARRAY_BUFFER_BINDING)
        {
            call!(run, gl.disable_vertex_attrib_array(index));
        }
    }
}

fn supply_attributes(run: &Run) {
    let (gl, dice) = (&run.gl, &run.dice);
    let program = run.objects.program_in_use.borrow().handle.clone();
    for name in ATTRIBUTE_NAMES {
        let index = call!(run, gl.get_attrib_location(&program, &dice.text(name)));
        if run.succeeded() && index >= 0 && (name == "position" || dice.flip()) {
            buffers::point(run, index.into());
            buffers::set_divisor(
                run,
                index.into(),
                (name != "position" && dice.flip()).into(),
            );
        }
    }
}

/// Whether the program in use takes its positions from a buffer, whose size then limits a draw.
fn is_bounded(run: &Run) -> bool {
    run.peek(|gl| {
        let program = gl.get_parameter(gl::CURRENT_PROGRAM).into_program();
        let index = gl.get_attrib_location(&program, "position");
        let has = |name| gl.get_vertex_attrib(index, name).is_true();
        has(gl::VERTEX_ATTRIB_ARRAY_ENABLED) && !has(gl::VERTEX_ATTRIB_ARRAY_DIVISOR)
    })
}

/// The arguments of one draw.
pub struct Range {
    /// The first vertex, or the offset of the first index.
    pub start: i64,
    pub count: i64,
    pub instances: i64,
}

impl Range {
    pub fn new(run: &Run, index_type: Option<GLenum>) -> Self {
        let dice = &run.dice;
        let first = dice.between(0..=3);
        let count = dice.between(3..=VERTICES - first);
        let unit = match index_type {
            Some(gl::UNSIGNED_SHORT) => 2,
            Some(gl::UNSIGNED_INT) => 4,
            _ => 1,
        };
        Self {
            start: dice.int(first * unit),
            count: match dice.int(count) {
                1000.. if index_type.is_none() && !is_bounded(run) => count,
                count => count,
            },
            instances: dice.amount(dice.between(1..=3)),
        }
    }
}

pub fn any_mode(run: &Run) -> GLenum {
    run.dice.name(run.dice.below(7) as GLenum)
}

/// `None` for a draw without indices.
pub fn any_index_type(run: &Run) -> Option<GLenum> {
    let types = [
        (None, gl::UNSIGNED_BYTE),
        (None, gl::UNSIGNED_SHORT),
        (Some(ExtensionId::OesElementIndexUint), gl::UNSIGNED_INT),
    ];
    run.dice
        .flip()
        .then(|| run.dice.name(run.pick_usable(&types)))
}

pub fn draw(run: &Run, mode: GLenum, index_type: Option<GLenum>) {
    let (gl, dice) = (&run.gl, &run.dice);
    let Range {
        start,
        count,
        instances,
    } = Range::new(run, index_type);
    if dice.one_in(5)
        && let Some(multi) = run.extension::<WebglMultiDraw>()
    {
        multi_draw(run, &multi, mode, index_type);
    } else if dice.one_in(3)
        && let Some(angle) = run.extension::<AngleInstancedArrays>()
    {
        match index_type {
            Some(ty) => call!(
                run,
                angle.draw_elements_instanced_angle(mode, count, ty, start, instances)
            ),
            None => call!(
                run,
                angle.draw_arrays_instanced_angle(mode, start, count, instances)
            ),
        }
    } else {
        match index_type {
            Some(ty) => call!(run, gl.draw_elements(mode, count, ty, start)),
            None => call!(run, gl.draw_arrays(mode, start, count)),
        }
    }
}

fn multi_draw(run: &Run, multi: &WebglMultiDraw, mode: GLenum, index_type: Option<GLenum>) {
    let dice = &run.dice;
    let ranges = [(); 3].map(|()| Range::new(run, index_type));
    let list = |field: fn(&Range) -> i64| -> (Vec<i32>, i64) {
        let values = ranges.iter().take(dice.length(3));
        let values = values.map(|range| field(range).try_into().unwrap_or(-1));
        (values.collect(), dice.int_in(0..=1))
    };
    let (starts, a) = &list(|range| range.start);
    let (counts, b) = &list(|range| range.count);
    let (copies, c) = &list(|range| range.instances);
    let (a, b, c, draws) = (*a, *b, *c, dice.int_in(1..=2));
    match (index_type, dice.flip()) {
        (None, false) => call!(
            run,
            multi.multi_draw_arrays_webgl(mode, starts, a, counts, b, draws)
        ),
        (None, true) => call!(
            run,
            multi.multi_draw_arrays_instanced_webgl(mode, starts, a, counts, b, copies, c, draws)
        ),
        (Some(ty), false) => call!(
            run,
            multi.multi_draw_elements_webgl(mode, counts, b, ty, starts, a, draws)
        ),
        (Some(ty), true) => call!(
            run,
            multi.multi_draw_elements_instanced_webgl(
                mode, counts, b, ty, starts, a, copies, c, draws
            )
        ),
    }
}
