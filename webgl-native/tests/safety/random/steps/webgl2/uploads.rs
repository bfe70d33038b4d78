//! Every form of upload: to all or part of an image, with or without layers, from each source.

use webgl_native::{ArrayBufferView, gl::*};

use super::{
    buffers,
    formats::{Format, Kind},
    pixels,
};
use crate::random::{
    run::{Run, call},
    steps::textures::Picture,
};

enum Source<'a> {
    Array(Option<ArrayBufferView<'a>>),
    Part(Option<ArrayBufferView<'a>>, i64),
    Buffer(i64),
    Image(Picture),
}
use Source::{Array, Buffer, Image, Part};

#[derive(Clone, Copy)]
pub struct Upload {
    pub face: GLenum,
    pub level: i64,
    /// Where the part starts that is overwritten. `None` defines the image.
    pub origin: Option<[i64; 3]>,
    pub format: Format,
    pub size: [i64; 3],
}

impl Upload {
    fn has_layers(self) -> bool {
        matches!(self.face, TEXTURE_3D | TEXTURE_2D_ARRAY)
    }

    pub fn run(mut self, run: &Run) {
        let (dice, asked) = (&run.dice, self.size);
        self.format = self.format.varied(run);
        self.size = asked.map(|side| dice.int(side));
        if !self.has_layers() {
            self.size[2] = 1;
        }
        let (format, is_new) = (self.format, self.origin.is_none());
        let needed = pixels::prepare_unpack(run, format, self.size, self.has_layers());
        let ((element_type, element, _), choice) = (format.elements(), dice.below(8));
        let takes_pictures =
            matches!(format.ty, UNSIGNED_BYTE | HALF_FLOAT | FLOAT) && format.kind != Kind::Depth;
        let is_buffered = choice < 2 || format.ty == FLOAT_32_UNSIGNED_INT_24_8_REV && !is_new;
        if (is_buffered || self.has_layers() && choice != 2) && !dice.errs() {
            pixels::zero(run, &[UNPACK_FLIP_Y_WEBGL, UNPACK_PREMULTIPLY_ALPHA_WEBGL]);
        }
        let skipped = if is_buffered || choice == 3 {
            dice.between(0..=3)
        } else {
            0
        };
        // A buffer with room to spare is read by the driver, and any other by us.
        let spare = if is_buffered && dice.flip() { 1024 } else { 0 };
        let bytes = dice.bytes(needed + (skipped * element) as usize + spare);
        let data = dice.nullable(ArrayBufferView::new(
            dice.element_type(element_type),
            &bytes,
        ));
        let source = match choice {
            _ if is_buffered => {
                buffers::create(run, PIXEL_UNPACK_BUFFER, &bytes);
                Buffer(dice.int(skipped * element))
            }
            2 if takes_pictures => Image(Picture::new(
                run,
                [asked[0] + 2, (asked[1] + 4) * (asked[2] + 2)],
            )),
            3 => Part(data, dice.int(skipped)),
            2 | 4..=6 if is_new && !format.is_compressed() => Array(None),
            _ => Array(data),
        };
        self.send(run, source, dice.int(needed as i64));
    }

    #[rustfmt::skip]
    fn send(self, run: &Run, source: Source<'_>, length: i64) {
        let ((gl, dice), [w, h, d], format) = (run.parts(), self.size, self.format);
        let [face, internal, name, ty] = [self.face, format.internal, format.format, format.ty].map(|it| dice.name(it));
        let (level, edge) = (dice.int(self.level), dice.int(0));
        let origin = self.origin.map(|origin| origin.map(|offset| dice.int(offset)));
        if format.is_compressed() {
            return match (origin, self.has_layers(), source) {
                (None, false, Array(data)) => call!(run, gl.compressed_tex_image_2d(face, level, internal, w, h, edge, data)),
                (None, false, Part(data, at)) => call!(run, gl.compressed_tex_image_2d_with_offset(face, level, internal, w, h, edge, data, at, length)),
                (None, false, Buffer(at)) => call!(run, gl.compressed_tex_image_2d_with_buffer(face, level, internal, w, h, edge, length, at)),
                (None, true, Array(data)) => call!(run, gl.compressed_tex_image_3d(face, level, internal, w, h, d, edge, data)),
                (None, true, Part(data, at)) => call!(run, gl.compressed_tex_image_3d_with_offset(face, level, internal, w, h, d, edge, data, at, length)),
                (None, true, Buffer(at)) => call!(run, gl.compressed_tex_image_3d_with_buffer(face, level, internal, w, h, d, edge, length, at)),
                (Some([x, y, _]), false, Array(data)) => call!(run, gl.compressed_tex_sub_image_2d(face, level, x, y, w, h, name, data)),
                (Some([x, y, _]), false, Part(data, at)) => call!(run, gl.compressed_tex_sub_image_2d_with_offset(face, level, x, y, w, h, name, data, at, length)),
                (Some([x, y, _]), false, Buffer(at)) => call!(run, gl.compressed_tex_sub_image_2d_with_buffer(face, level, x, y, w, h, name, length, at)),
                (Some([x, y, z]), true, Array(data)) => call!(run, gl.compressed_tex_sub_image_3d(face, level, x, y, z, w, h, d, name, data)),
                (Some([x, y, z]), true, Part(data, at)) => call!(run, gl.compressed_tex_sub_image_3d_with_offset(face, level, x, y, z, w, h, d, name, data, at, length)),
                (Some([x, y, z]), true, Buffer(at)) => call!(run, gl.compressed_tex_sub_image_3d_with_buffer(face, level, x, y, z, w, h, d, name, length, at)),
                (.., Image(_)) => unreachable!("no picture is compressed"),
            };
        }
        match (origin, self.has_layers(), source) {
            (None, false, Array(data)) => call!(run, gl.tex_image_2d(face, level, internal, w, h, edge, name, ty, data)),
            (None, false, Part(data, at)) => call!(run, gl.tex_image_2d_with_offset(face, level, internal, w, h, edge, name, ty, data, at)),
            (None, false, Buffer(at)) => call!(run, gl.tex_image_2d_with_buffer(face, level, internal, w, h, edge, name, ty, at)),
            (None, false, Image(it)) => call!(run, gl.tex_image_2d_with_sized_image(face, level, internal, w, h, edge, name, ty, &it)),
            (None, true, Array(data)) => call!(run, gl.tex_image_3d(face, level, internal, w, h, d, edge, name, ty, data)),
            (None, true, Part(data, at)) => call!(run, gl.tex_image_3d_with_offset(face, level, internal, w, h, d, edge, name, ty, data, at)),
            (None, true, Buffer(at)) => call!(run, gl.tex_image_3d_with_buffer(face, level, internal, w, h, d, edge, name, ty, at)),
            (None, true, Image(it)) => call!(run, gl.tex_image_3d_with_image(face, level, internal, w, h, d, edge, name, ty, &it)),
            (Some([x, y, _]), false, Array(data)) => call!(run, gl.tex_sub_image_2d(face, level, x, y, w, h, name, ty, data)),
            (Some([x, y, _]), false, Part(data, at)) => call!(run, gl.tex_sub_image_2d_with_offset(face, level, x, y, w, h, name, ty, data, at)),
            (Some([x, y, _]), false, Buffer(at)) => call!(run, gl.tex_sub_image_2d_with_buffer(face, level, x, y, w, h, name, ty, at)),
            (Some([x, y, _]), false, Image(it)) => call!(run, gl.tex_sub_image_2d_with_sized_image(face, level, x, y, w, h, name, ty, &it)),
            (Some([x, y, z]), true, Array(data)) => call!(run, gl.tex_sub_image_3d(face, level, x, y, z, w, h, d, name, ty, data)),
            (Some([x, y, z]), true, Part(data, at)) => call!(run, gl.tex_sub_image_3d_with_offset(face, level, x, y, z, w, h, d, name, ty, data, at)),
            (Some([x, y, z]), true, Buffer(at)) => call!(run, gl.tex_sub_image_3d_with_buffer(face, level, x, y, z, w, h, d, name, ty, at)),
            (Some([x, y, z]), true, Image(it)) => call!(run, gl.tex_sub_image_3d_with_image(face, level, x, y, z, w, h, d, name, ty, &it)),
        }
    }
}
