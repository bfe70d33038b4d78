//! Vertex arrays, and attributes of integers.

use webgl_native::gl::*;

use crate::random::{
    observer::ATTRIBUTES,
    run::{Run, call},
    steps::{buffers, draws},
};

pub fn switch_array(run: &Run) {
    let ((gl, dice), pool) = (run.parts(), &run.objects.vertex_arrays);
    match dice.below(8) {
        0 | 1 => pool.add(dice, &call!(run, gl.create_vertex_array())),
        2 => call!(run, gl.delete_vertex_array(&pool.retire(dice))),
        3 => _ = call!(run, gl.is_vertex_array(&pool.pick(dice))),
        4 => call!(run, gl.bind_vertex_array(None)),
        _ => call!(run, gl.bind_vertex_array(&pool.pick(dice))),
    }
}

fn point_at_integers(run: &Run, index: i64, signed: bool) {
    let (gl, dice) = run.parts();
    buffers::bind(run, ARRAY_BUFFER);
    let ty = dice.name(dice.pick(&[BYTE, SHORT, INT]) + GLenum::from(!signed));
    let [stride, offset] = [[0, 4, 16], [0, 0, 4]].map(|choices| dice.int(dice.pick(&choices)));
    call!(
        run,
        gl.vertex_attrib_i_pointer(dice.int(index), dice.int_in(1..=3), ty, stride, offset)
    );
    call!(run, gl.enable_vertex_attrib_array(dice.int(index)));
}

fn set_integers(run: &Run, index: i64, signed: bool) {
    let (gl, dice) = run.parts();
    let (index, [x, y, z, w]) = (dice.int(index), [(); 4].map(|()| dice.int_in(0..=3)));
    let length = dice.length(4);
    match (signed, dice.flip()) {
        (true, true) => call!(run, gl.vertex_attrib_i4i(index, x, y, z, w)),
        (true, false) => call!(run, gl.vertex_attrib_i4iv(index, &vec![x as i32; length])),
        (false, true) => call!(run, gl.vertex_attrib_i4ui(index, x, y, z, w)),
        (false, false) => call!(run, gl.vertex_attrib_i4uiv(index, &vec![x as u32; length])),
    }
}

pub fn change_attribute(run: &Run) {
    let dice = &run.dice;
    let change = dice.pick(&[point_at_integers, set_integers]);
    change(run, dice.between(0..=ATTRIBUTES - 1), dice.flip());
}

/// Gives each attribute of the program in use an array or a value, of the numbers that it takes.
pub fn supply(run: &Run) {
    let (gl, dice) = run.parts();
    draws::disable_stray_arrays(run);
    let program = run.objects.program_in_use.borrow().handle.clone();
    let active = (0..).map_while(|index| run.peek(|gl| gl.get_active_attrib(&program, index)));
    for attribute in active.filter(|it| !it.name.starts_with("gl_")) {
        let first = i64::from(run.peek(|gl| gl.get_attrib_location(&program, &attribute.name)));
        let columns = if [FLOAT_MAT2, FLOAT_MAT2x3].contains(&attribute.ty) {
            2
        } else {
            1
        };
        let is_position = attribute.name == "position";
        for index in first..first + columns {
            let is_array = is_position || !dice.one_in(3);
            match (attribute.ty, is_array) {
                (INT_VEC2 | UNSIGNED_INT_VEC4, true) => {
                    point_at_integers(run, index, attribute.ty == INT_VEC2)
                }
                (INT_VEC2 | UNSIGNED_INT_VEC4, false) => {
                    set_integers(run, index, attribute.ty == INT_VEC2)
                }
                (_, true) => buffers::point(run, index),
                (_, false) => call!(run, gl.vertex_attrib2f(index, dice.float(), dice.float())),
            }
            match is_array {
                true => buffers::set_divisor(
                    run,
                    index,
                    if is_position { 0 } else { dice.between(0..=2) },
                ),
                false => call!(run, gl.disable_vertex_attrib_array(index)),
            }
        }
    }
}
