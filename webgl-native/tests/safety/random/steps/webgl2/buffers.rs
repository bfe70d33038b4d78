//! Buffers at every target: parts of arrays, copies, reading back, and indexed bindings.

use webgl_native::{ArrayBufferView, ArrayBufferViewMut, ElementType, GLenum, WebGlBuffer, gl::*};

use crate::random::{
    run::{Run, call},
    steps::buffers::{VERTICES, contents},
};

pub const BUFFER_TARGETS: [GLenum; 6] = [
    COPY_READ_BUFFER,
    COPY_WRITE_BUFFER,
    UNIFORM_BUFFER,
    TRANSFORM_FEEDBACK_BUFFER,
    PIXEL_PACK_BUFFER,
    PIXEL_UNPACK_BUFFER,
];

pub const INDEXED_NAMES: [GLenum; 10] = [
    UNIFORM_BUFFER_BINDING,
    UNIFORM_BUFFER_START,
    UNIFORM_BUFFER_SIZE,
    TRANSFORM_FEEDBACK_BUFFER_BINDING,
    TRANSFORM_FEEDBACK_BUFFER_START,
    TRANSFORM_FEEDBACK_BUFFER_SIZE,
    BLEND_EQUATION_RGB,
    BLEND_SRC_RGB,
    BLEND_DST_ALPHA,
    COLOR_WRITEMASK,
];

fn any_usage(run: &Run) -> GLenum {
    let first = run.dice.pick(&[STREAM_DRAW, STATIC_DRAW, DYNAMIC_DRAW]);
    run.dice.name(first + run.dice.below(3) as GLenum)
}

/// Binds a new buffer that holds `bytes`. Some go on to hold vertices.
pub fn create(run: &Run, target: GLenum, bytes: &[u8]) -> WebGlBuffer {
    let (gl, dice) = run.parts();
    let buffer = call!(run, gl.create_buffer());
    call!(run, gl.bind_buffer(dice.name(target), &buffer));
    call!(run, gl.buffer_data(target, bytes, any_usage(run)));
    if bytes.len() as i64 >= VERTICES * 16 && dice.one_in(4) {
        run.objects.vertex_buffers.add(dice, &buffer);
    }
    buffer
}

/// Binds a buffer of indices or of other data to any target that takes it, and gives its size.
fn bind_any(run: &Run, target: GLenum, indices: bool) -> i64 {
    let (gl, dice) = run.parts();
    let pool = match indices != dice.errs() {
        true => &run.objects.index_buffers,
        false => &run.objects.vertex_buffers,
    };
    call!(run, gl.bind_buffer(dice.name(target), &pool.pick(dice)));
    let size = run.peek(|gl| gl.get_buffer_parameter(target, BUFFER_SIZE));
    size.as_i64().unwrap_or(0)
}

/// Writes part of an array to a buffer, or reads a buffer back.
pub fn transfer(run: &Run) {
    let (gl, dice) = run.parts();
    let indices = dice.one_in(3);
    let (kind, target) = match indices {
        true => (
            ELEMENT_ARRAY_BUFFER,
            dice.pick(&[ELEMENT_ARRAY_BUFFER, COPY_WRITE_BUFFER]),
        ),
        false => (ARRAY_BUFFER, dice.pick(&BUFFER_TARGETS)),
    };
    let words = bind_any(run, target, indices) / 4;
    let (length, skipped) = (dice.between(0..=words.min(8)), dice.between(0..=2));
    let (target, place) = (
        dice.name(target),
        dice.int(4 * dice.between(0..=words - length)),
    );
    let (ty, step) = dice.pick(&[
        (ElementType::U8, 4),
        (ElementType::I16, 2),
        (ElementType::F32, 1),
    ]);
    let (ty, first) = (dice.element_type(ty), dice.int(skipped * step));
    let elements = dice.int(dice.pick(&[0, length * step]));
    let mut bytes = contents(run, kind, skipped + length);
    match dice.below(6) {
        0 => {
            let bytes = contents(run, kind, skipped + VERTICES * 4);
            let data = dice.nullable(ArrayBufferView::new(ty, &bytes));
            call!(
                run,
                gl.buffer_data_with_offset(target, data, any_usage(run), first, dice.int(0))
            );
        }
        1 | 2 => {
            let data = dice.nullable(ArrayBufferView::new(ty, &bytes));
            call!(
                run,
                gl.buffer_sub_data_with_offset(target, place, data, first, elements)
            );
        }
        3 => {
            let room = dice.nullable(ArrayBufferViewMut::new(ty, &mut bytes));
            call!(
                run,
                gl.get_buffer_sub_data_with_offset(target, place, room, first, elements)
            );
            run.note_pixels(&bytes);
        }
        _ => read_back(run, target),
    }
}

/// Reads all of the buffer at a target, which counts as reading pixels.
pub fn read_back(run: &Run, target: GLenum) {
    let (gl, dice) = run.parts();
    let size = run.peek(|gl| gl.get_buffer_parameter(target, BUFFER_SIZE));
    let mut bytes = dice.bytes(size.as_u32().unwrap_or(0) as usize);
    let room = dice.nullable(ArrayBufferViewMut::new(ElementType::U8, &mut bytes));
    call!(run, gl.get_buffer_sub_data(target, dice.int(0), room));
    run.note_pixels(&bytes);
}

/// Copies between buffers of one kind, often into the indices that the next draw reads.
pub fn copy(run: &Run) {
    let (gl, dice) = run.parts();
    let (indices, from) = (dice.flip(), COPY_READ_BUFFER);
    let to = match (dice.flip(), indices) {
        (true, _) => COPY_WRITE_BUFFER,
        (_, true) => ELEMENT_ARRAY_BUFFER,
        (_, false) => ARRAY_BUFFER,
    };
    let grain = if dice.one_in(8) { 1 } else { 4 };
    let sizes = [from, to].map(|target| bind_any(run, target, indices) / grain);
    let length = dice.between(0..=sizes[0].min(sizes[1]) / 3);
    let [read, written] = sizes.map(|size| dice.int(grain * dice.between(0..=size - length)));
    call!(
        run,
        gl.copy_buffer_sub_data(
            dice.name(from),
            dice.name(to),
            read,
            written,
            dice.int(length * grain)
        )
    );
}

/// Binds a new buffer, or a range of it, that has room for `length` bytes.
pub fn supply_indexed(run: &Run, target: GLenum, index: i64, length: i64) {
    let (gl, dice) = run.parts();
    let step = match target {
        UNIFORM_BUFFER => run.number(UNIFORM_BUFFER_OFFSET_ALIGNMENT),
        _ => 4,
    };
    let offset = step * dice.between(0..=2);
    let buffer = create(
        run,
        target,
        &contents(run, ARRAY_BUFFER, (offset + length) / 4),
    );
    let (target, index) = (dice.name(target), dice.int(index));
    match dice.one_in(3) {
        true => call!(run, gl.bind_buffer_base(target, index, &buffer)),
        false => call!(
            run,
            gl.bind_buffer_range(target, index, &buffer, dice.int(offset), dice.int(length))
        ),
    }
}

/// Binds any buffer at any index.
pub fn bind_indexed(run: &Run) {
    let (gl, dice) = run.parts();
    let target = dice.name_of(&[UNIFORM_BUFFER, UNIFORM_BUFFER, TRANSFORM_FEEDBACK_BUFFER]);
    let (index, buffer) = (dice.int_in(0..=3), run.objects.vertex_buffers.pick(dice));
    let offset = dice.int(run.number(UNIFORM_BUFFER_OFFSET_ALIGNMENT) * dice.between(0..=4));
    match dice.below(4) {
        0 => call!(run, gl.bind_buffer_base(target, index, None)),
        1 => call!(run, gl.bind_buffer_base(target, index, &buffer)),
        _ => call!(
            run,
            gl.bind_buffer_range(
                target,
                index,
                &buffer,
                offset,
                dice.int(4 * dice.between(1..=80))
            )
        ),
    }
}
