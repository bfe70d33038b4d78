//! The pack and unpack parameters, pixel buffers, and reading pixels.

use webgl_native::{ArrayBufferViewMut, gl::*};

use super::{buffers, formats::Format, framebuffers};
use crate::random::{
    run::{Run, call},
    steps::{formats, textures},
};

/// The row length, the skipped pixels, rows and images, and the image height.
const UNPACK: [GLenum; 5] = [
    UNPACK_ROW_LENGTH,
    UNPACK_SKIP_PIXELS,
    UNPACK_SKIP_ROWS,
    UNPACK_SKIP_IMAGES,
    UNPACK_IMAGE_HEIGHT,
];
const PACK: [GLenum; 3] = [PACK_ROW_LENGTH, PACK_SKIP_PIXELS, PACK_SKIP_ROWS];

/// Sets those of `names` that are not 0 to that.
pub fn zero(run: &Run, names: &[GLenum]) {
    let (gl, _) = run.parts();
    for &name in names.iter().filter(|&&name| run.number(name) != 0) {
        call!(run, gl.pixel_storei(name, 0));
    }
}

/// Makes pixels lie in plain arrays again.
pub fn reset(run: &Run) {
    let (gl, _) = run.parts();
    zero(run, &UNPACK);
    zero(run, &PACK);
    for (target, name) in [
        (PIXEL_PACK_BUFFER, PIXEL_PACK_BUFFER_BINDING),
        (PIXEL_UNPACK_BUFFER, PIXEL_UNPACK_BUFFER_BINDING),
    ] {
        if !gl.get_parameter(name).is_null() {
            call!(run, gl.bind_buffer(target, None));
        }
    }
}

/// Puts gaps round pixels of this size.
fn leave_gaps(run: &Run, names: &[GLenum], [width, height]: [i64; 2]) {
    let (gl, dice) = run.parts();
    let [x, y, z, right, top] = [(); 5].map(|()| dice.between(0..=2));
    let (row, image) = (
        width.saturating_add(x + right),
        height.saturating_add(y + top),
    );
    for (&name, value) in names.iter().zip([row, x, y, z, image]) {
        call!(run, gl.pixel_storei(name, dice.int(value)));
    }
}

/// Exactly the bytes that pixels need with the settings that there are, or too few if that is huge.
fn length(run: &Run, names: &[GLenum], alignment: GLenum, format: Format, size: [i64; 3]) -> usize {
    let [width, height, depth] = size.map(|side| side.clamp(0, 1 << 15));
    if width * height * depth == 0 {
        return 0;
    }
    let setting = |index| {
        names
            .get(index)
            .map_or(0, |&name| run.number(name).min(1 << 15))
    };
    let [row, x, y, z, image] = std::array::from_fn(setting);
    let (row, image) = (
        if row == 0 { width } else { row },
        if image == 0 { height } else { image },
    );
    let pixel = format.elements().2;
    let stride = ((row * pixel) as u64).next_multiple_of(formats::alignment(run, alignment).into());
    let rows = (z + depth - 1) * image + y + height - 1;
    (rows * stride as i64 + (x + width) * pixel).min(1 << 20) as usize
}

/// Perhaps changes the unpack settings, and gives the bytes that an upload then needs.
pub fn prepare_unpack(run: &Run, format: Format, size: [i64; 3], has_layers: bool) -> usize {
    if !run.dice.errs() {
        reset(run);
    }
    let [width, height, depth] = size;
    if format.is_compressed() {
        let layer = formats::length((format.internal, NONE), [width, height], 1);
        return (layer * depth.clamp(0, 1 << 15) as usize).min(1 << 20);
    }
    if run.dice.one_in(4) {
        leave_gaps(run, &UNPACK, [width, height]);
    }
    let names = if has_layers { &UNPACK } else { &UNPACK[..3] };
    length(run, names, UNPACK_ALIGNMENT, format, size)
}

/// Reads the read buffer into an array or a buffer.
pub fn read(run: &Run) {
    let (gl, dice) = run.parts();
    if !dice.errs() {
        reset(run);
        framebuffers::find_readable(run);
    }
    let ask = |name| run.peek(|gl| gl.get_parameter(name)).as_u32().unwrap_or(0);
    let (format, ty) = match (
        ask(IMPLEMENTATION_COLOR_READ_FORMAT),
        ask(IMPLEMENTATION_COLOR_READ_TYPE),
    ) {
        own if dice.flip() => own,
        (RED_INTEGER | RG_INTEGER | RGBA_INTEGER, BYTE | SHORT | INT) => (RGBA_INTEGER, INT),
        (RED_INTEGER | RG_INTEGER | RGBA_INTEGER, _) => (RGBA_INTEGER, UNSIGNED_INT),
        (_, HALF_FLOAT | FLOAT | UNSIGNED_INT_10F_11F_11F_REV) => (RGBA, FLOAT),
        (_, ty @ (BYTE | SHORT)) => (RGBA, ty),
        _ => (RGBA, UNSIGNED_BYTE),
    };
    let packing = Format {
        format,
        ty,
        ..Format::default()
    };
    let [x, y] = [(); 2].map(|()| dice.int(dice.pick(&[0, 0, 0, 0, -2, 1, 3])));
    let [width, height] = textures::any_size(run).map(|side| dice.int(side));
    if dice.one_in(4) {
        leave_gaps(run, &PACK, [width, height]);
    }
    let (element_type, size, _) = packing.elements();
    let skipped = dice.pick(&[0, 0, 1, 4]);
    let needed = length(run, &PACK, PACK_ALIGNMENT, packing, [width, height, 1]);
    let mut bytes = dice.bytes(needed + (skipped * size) as usize);
    let (format, ty) = (dice.name(format), dice.name(ty));
    if dice.one_in(3) {
        buffers::create(run, PIXEL_PACK_BUFFER, &bytes);
        call!(
            run,
            gl.read_pixels_with_buffer(x, y, width, height, format, ty, dice.int(skipped * size))
        );
        return buffers::read_back(run, PIXEL_PACK_BUFFER);
    }
    let room = dice.nullable(ArrayBufferViewMut::new(
        dice.element_type(element_type),
        &mut bytes,
    ));
    match dice.int(skipped) {
        0 => call!(run, gl.read_pixels(x, y, width, height, format, ty, room)),
        offset => call!(
            run,
            gl.read_pixels_with_offset(x, y, width, height, format, ty, room, offset)
        ),
    }
    run.note_pixels(&bytes);
}
