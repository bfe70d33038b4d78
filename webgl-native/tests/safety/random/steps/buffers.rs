//! Buffers, and the vertex attributes that read them.

use webgl_native::{
    ArrayBufferView, ElementType, GLenum, WebGlBuffer,
    extensions::{AngleInstancedArrays, OesVertexArrayObject},
    gl,
};

use crate::random::{
    observer::ATTRIBUTES,
    pool::Pool,
    run::{Run, call},
};

/// Most buffers hold at least this many vertices or indices of any type.
pub const VERTICES: i64 = 12;

fn pool(run: &Run, target: GLenum) -> &Pool<WebGlBuffer> {
    match (target == gl::ARRAY_BUFFER) != run.dice.errs() {
        true => &run.objects.vertex_buffers,
        false => &run.objects.index_buffers,
    }
}

fn any_target(run: &Run) -> GLenum {
    run.dice.pick(&[gl::ARRAY_BUFFER, gl::ELEMENT_ARRAY_BUFFER])
}

/// Floats from 0 to 1, or indices that are small whichever type they are read as.
pub fn contents(run: &Run, target: GLenum, words: i64) -> Vec<u8> {
    let word = |_| match target {
        gl::ARRAY_BUFFER => run.dice.float().to_ne_bytes(),
        _ if run.gl2.is_some() && run.dice.one_in(12) => [0xFF; 4],
        _ => (run.dice.int_in(0..=VERTICES - 1) as u32).to_ne_bytes(),
    };
    let mut bytes: Vec<_> = (0..words).flat_map(word).collect();
    bytes.truncate(run.dice.length(bytes.len()));
    bytes
}

fn fill(run: &Run, target: GLenum) {
    let (gl, dice) = (&run.gl, &run.dice);
    let usage = dice.name_of(&[gl::STATIC_DRAW, gl::DYNAMIC_DRAW, gl::STREAM_DRAW]);
    let words = match target {
        _ if dice.one_in(8) => dice.between(0..=VERTICES),
        gl::ARRAY_BUFFER => VERTICES * dice.between(4..=6),
        _ => VERTICES + dice.between(0..=2),
    };
    if dice.one_in(5) {
        call!(
            run,
            gl.buffer_data_with_size(dice.name(target), dice.amount(words * 4), usage)
        );
    } else {
        let bytes = contents(run, target, words);
        let data = dice.nullable(ArrayBufferView::new(ElementType::Other, &bytes));
        call!(run, gl.buffer_data(dice.name(target), data, usage));
    }
}

/// Binds a buffer, which is new and filled if there were none.
pub fn bind(run: &Run, target: GLenum) {
    let (gl, dice, pool) = (&run.gl, &run.dice, pool(run, target));
    if pool.is_empty() || dice.one_in(10) {
        let buffer = call!(run, gl.create_buffer());
        pool.add(dice, &buffer);
        call!(run, gl.bind_buffer(target, &buffer));
        fill(run, target);
    } else {
        call!(run, gl.bind_buffer(dice.name(target), &pool.pick(dice)));
    }
}

pub fn define(run: &Run) {
    let target = any_target(run);
    bind(run, target);
    fill(run, target);
}

/// Writes to a buffer that is already bound, and so perhaps in use.
pub fn update(run: &Run) {
    let (gl, dice, target) = (&run.gl, &run.dice, any_target(run));
    let bytes = contents(run, target, dice.between(0..=4));
    let data = dice.nullable(ArrayBufferView::new(ElementType::U8, &bytes));
    let offset = dice.int(dice.between(0..=VERTICES - 4) * 4);
    call!(run, gl.buffer_sub_data(dice.name(target), offset, data));
}

/// Points an attribute at a buffer, and enables it.
pub fn point(run: &Run, index: i64) {
    let (gl, dice) = (&run.gl, &run.dice);
    bind(run, gl::ARRAY_BUFFER);
    let (size, ty, normalized) = if dice.one_in(4) {
        let types = [
            gl::BYTE,
            gl::UNSIGNED_BYTE,
            gl::SHORT,
            gl::UNSIGNED_SHORT,
            gl::FLOAT,
        ];
        let newer = [
            gl::HALF_FLOAT,
            gl::INT,
            gl::UNSIGNED_INT,
            gl::INT_2_10_10_10_REV,
            gl::UNSIGNED_INT_2_10_10_10_REV,
        ];
        match run.gl2.is_some() && dice.flip() {
            true => (4, dice.pick(&newer), dice.flip()),
            false => (dice.between(1..=4), dice.pick(&types), dice.flip()),
        }
    } else {
        (3, gl::FLOAT, false)
    };
    let (stride, offset) = (
        dice.int(dice.pick(&[0, 0, 4, 16])),
        dice.int(dice.pick(&[0, 0, 4])),
    );
    let (index, size, ty) = (dice.int(index), dice.int(size), dice.name(ty));
    call!(
        run,
        gl.vertex_attrib_pointer(index, size, ty, normalized, stride, offset)
    );
    call!(run, gl.enable_vertex_attrib_array(dice.int(index)));
}

pub fn set_divisor(run: &Run, index: i64, divisor: i64) {
    let (index, divisor) = (run.dice.int(index), run.dice.int(divisor));
    if let Some(gl) = &run.gl2 {
        call!(run, gl.vertex_attrib_divisor(index, divisor));
    } else if let Some(instancing) = run.extension::<AngleInstancedArrays>() {
        call!(run, instancing.vertex_attrib_divisor_angle(index, divisor));
    }
}

pub fn change_attribute(run: &Run) {
    let (gl, dice) = (&run.gl, &run.dice);
    let index = dice.between(0..=ATTRIBUTES - 1);
    match dice.below(8) {
        0..=2 => point(run, index),
        3 => call!(run, gl.enable_vertex_attrib_array(dice.int(index))),
        4 | 5 => call!(run, gl.disable_vertex_attrib_array(dice.int(index))),
        _ => set_divisor(run, index, dice.between(0..=2)),
    }
}

pub fn set_constant(run: &Run) {
    let (gl, dice) = (&run.gl, &run.dice);
    let (index, [x, y, z, w]) = (
        dice.int_in(0..=ATTRIBUTES - 1),
        [(); 4].map(|()| dice.float()),
    );
    match dice.below(8) {
        0 => call!(run, gl.vertex_attrib1f(index, x)),
        1 => call!(run, gl.vertex_attrib2f(index, x, y)),
        2 => call!(run, gl.vertex_attrib3f(index, x, y, z)),
        3 => call!(run, gl.vertex_attrib4f(index, x, y, z, w)),
        4 => call!(run, gl.vertex_attrib1fv(index, &dice.floats(1))),
        5 => call!(run, gl.vertex_attrib2fv(index, &dice.floats(2))),
        6 => call!(run, gl.vertex_attrib3fv(index, &dice.floats(3))),
        _ => call!(run, gl.vertex_attrib4fv(index, &dice.floats(4))),
    }
}

pub fn switch_vertex_array(run: &Run) {
    let (dice, pool) = (&run.dice, &run.objects.vertex_arrays);
    let Some(arrays) = run.extension::<OesVertexArrayObject>() else {
        return;
    };
    match dice.below(8) {
        0 | 1 => pool.add(dice, &call!(run, arrays.create_vertex_array_oes())),
        2 => call!(run, arrays.delete_vertex_array_oes(&pool.retire(dice))),
        3 => _ = call!(run, arrays.is_vertex_array_oes(&pool.pick(dice))),
        4 => call!(run, arrays.bind_vertex_array_oes(None)),
        _ => call!(run, arrays.bind_vertex_array_oes(&pool.pick(dice))),
    }
}
