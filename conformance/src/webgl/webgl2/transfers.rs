//! The methods that take typed arrays, pictures or places in a pixel buffer, and the choice among
//! their overloads.

use std::rc::Rc;

use rquickjs::{Function, Result, Value};

use super::storage::charge_layers;
use crate::engine::buffers::View;
use crate::engine::call::{Argument, Call, Native, natives};
use crate::engine::environment::hook;
use crate::engine::memory::charge;
use crate::natives::pictures::Picture;
use crate::webgl::context::webgl2;
use crate::webgl::transfers::{
    buffer_data, buffer_sub_data, readable, takes_picture, tex_image_from_picture,
    tex_sub_image_from_picture, writable,
};
use crate::webgl::values::ImageSource;

/// Takes the rest of an upload's arguments, and calls the method for their kind.
macro_rules! upload {
    ($call:ident, $pixels:expr, [$plain:ident, $offset:ident, $buffer:ident, $image:ident] ($($argument:ident),*)) => {{
        let gl = webgl2($call)?;
        match $pixels {
            Pixels::None => gl.$plain($($argument,)* None),
            Pixels::View(view, offset) => readable(&view, move |view| gl.$offset($($argument,)* view, offset)),
            Pixels::Buffer(offset) => gl.$buffer($($argument,)* offset),
            Pixels::Picture(picture) => gl.$image($($argument,)* &*picture),
        }
    }};
}

/// As `upload`, for compressed data. It gives the number of bytes.
macro_rules! upload_compressed {
    ($call:ident, $data:ident, [$offset:ident, $buffer:ident] ($($argument:ident),*)) => {{
        let gl = webgl2($call)?;
        if View::new(&$data)?.is_none() && $call.remaining() == 1 {
            let (size, offset) = (i32::convert($data, $call)?, $call.next::<i64>()?);
            gl.$buffer($($argument,)* size, offset);
            u64::try_from(size).unwrap_or_default()
        } else {
            let part = Part::new($call, $data)?;
            let (offset, length) = (part.offset, part.length);
            readable(&part.view, move |view| gl.$offset($($argument,)* view, offset, length));
            part.bytes()
        }
    }};
}

pub const METHODS: &[Native] = natives! { call;
    bufferData(target: u32, data: Value, usage: u32) => if call.remaining() == 0 {
        buffer_data(call, target, Argument::convert(data, call)?, usage)?;
    } else {
        let (gl, part) = (webgl2(call)?, Part::new(call, data)?);
        let (offset, length) = (part.offset, part.length);
        charge(call.ctx(), part.bytes());
        readable(&part.view, move |view| gl.buffer_data_with_offset(target, view, usage, offset, length));
    };
    bufferSubData(target: u32, start: i64, data: Value) => if call.remaining() == 0 {
        buffer_sub_data(call, target, start, &Argument::convert(data, call)?)?;
    } else {
        let (gl, Part { view, offset, length }) = (webgl2(call)?, Part::new(call, data)?);
        readable(&view, move |view| gl.buffer_sub_data_with_offset(target, start, view, offset, length));
    };
    getBufferSubData(target: u32, start: i64, data: Value) => {
        let (gl, Part { view, offset, length }) = (webgl2(call)?, Part::new(call, data)?);
        writable(&view, move |view| gl.get_buffer_sub_data_with_offset(target, start, view, offset, length))
    };
    compressedTexImage2D(
        target: u32, level: i32, format: u32, width: i32, height: i32, border: i32, data: Value
    ) => charge(call.ctx(), upload_compressed!(
        call, data, [compressed_tex_image_2d_with_offset, compressed_tex_image_2d_with_buffer]
        (target, level, format, width, height, border)
    ));
    compressedTexImage3D(
        target: u32, level: i32, format: u32, width: i32, height: i32, depth: i32, border: i32, data: Value
    ) => charge(call.ctx(), upload_compressed!(
        call, data, [compressed_tex_image_3d_with_offset, compressed_tex_image_3d_with_buffer]
        (target, level, format, width, height, depth, border)
    ));
    compressedTexSubImage2D(
        target: u32, level: i32, x: i32, y: i32, width: i32, height: i32, format: u32, data: Value
    ) => _ = upload_compressed!(
        call, data, [compressed_tex_sub_image_2d_with_offset, compressed_tex_sub_image_2d_with_buffer]
        (target, level, x, y, width, height, format)
    );
    compressedTexSubImage3D(
        target: u32, level: i32, x: i32, y: i32, z: i32, width: i32, height: i32, depth: i32, format: u32,
        data: Value
    ) => _ = upload_compressed!(
        call, data, [compressed_tex_sub_image_3d_with_offset, compressed_tex_sub_image_3d_with_buffer]
        (target, level, x, y, z, width, height, depth, format)
    );
    readPixels(x: i32, y: i32, width: i32, height: i32, format: u32, kind: u32, pixels: Value) => {
        let gl = webgl2(call)?;
        if View::new(&pixels)?.is_some() || call.remaining() > 0 {
            let (view, offset) = (View::convert(pixels, call)?, call.next::<u64>()?);
            writable(&view, move |view| gl.read_pixels_with_offset(x, y, width, height, format, kind, view, offset));
        } else if let Some(offset) = Option::<i64>::convert(pixels, call)? {
            gl.read_pixels_with_buffer(x, y, width, height, format, kind, offset);
        } else {
            gl.read_pixels(x, y, width, height, format, kind, None);
        }
    };
    texImage2D(target: u32, level: i32, internal: u32) => if takes_picture(call, 6)? {
        tex_image_from_picture(call, target, level, internal)?;
    } else {
        let [width, height, border]: [i32; 3] = [call.next()?, call.next()?, call.next()?];
        let [format, kind]: [u32; 2] = [call.next()?, call.next()?];
        upload!(
            call, call.next()?,
            [tex_image_2d, tex_image_2d_with_offset, tex_image_2d_with_buffer, tex_image_2d_with_sized_image]
            (target, level, internal, width, height, border, format, kind)
        );
        charge_layers(call, width, height, 1);
    };
    texSubImage2D(target: u32, level: i32, x: i32, y: i32) => if takes_picture(call, 7)? {
        tex_sub_image_from_picture(call, target, level, x, y)?;
    } else {
        let [width, height]: [i32; 2] = [call.next()?, call.next()?];
        let [format, kind]: [u32; 2] = [call.next()?, call.next()?];
        upload!(
            call, call.next()?,
            [
                tex_sub_image_2d, tex_sub_image_2d_with_offset, tex_sub_image_2d_with_buffer,
                tex_sub_image_2d_with_sized_image
            ]
            (target, level, x, y, width, height, format, kind)
        );
    };
    texImage3D(
        target: u32, level: i32, internal: u32, width: i32, height: i32, depth: i32, border: i32,
        format: u32, kind: u32, pixels: Pixels
    ) => {
        upload!(
            call, pixels,
            [tex_image_3d, tex_image_3d_with_offset, tex_image_3d_with_buffer, tex_image_3d_with_image]
            (target, level, internal, width, height, depth, border, format, kind)
        );
        charge_layers(call, width, height, depth)
    };
    texSubImage3D(
        target: u32, level: i32, x: i32, y: i32, z: i32, width: i32, height: i32, depth: i32,
        format: u32, kind: u32, pixels: Option<Pixels>
    ) => upload!(
        // This one alone takes null with an offset.
        call, pixels.unwrap_or(Pixels::None),
        [
            tex_sub_image_3d, tex_sub_image_3d_with_offset, tex_sub_image_3d_with_buffer,
            tex_sub_image_3d_with_image
        ]
        (target, level, x, y, z, width, height, depth, format, kind)
    );
};

/// A view, with the optional offset and length that end a call's arguments.
struct Part<'js> {
    view: View<'js>,
    offset: u64,
    length: u32,
}

impl<'js> Part<'js> {
    fn new(call: &Call<'_, 'js>, view: Value<'js>) -> Result<Self> {
        Ok(Self {
            view: View::convert(view, call)?,
            offset: call.next()?,
            length: call.next()?,
        })
    }

    /// About how many bytes are used.
    fn bytes(&self) -> u64 {
        match self.length {
            0 => self.view.source.len() as u64,
            length => length.into(),
        }
    }
}

/// The argument that tells an upload's overloads apart, with the offset that may follow a view.
enum Pixels<'js> {
    None,
    View(View<'js>, u64),
    Buffer(i64),
    Picture(Rc<Picture>),
}

impl<'js> Argument<'js> for Pixels<'js> {
    fn convert(value: Value<'js>, call: &Call<'_, 'js>) -> Result<Self> {
        if let Some(view) = View::new(&value)? {
            return Ok(Self::View(view, call.next()?));
        }
        if call.remaining() > 0 {
            return Err(call.wrong_type("an ArrayBufferView"));
        }
        if hook::<Function>(call.ctx(), "hasPicture")?.call((value.clone(),))? {
            return Ok(Self::Picture(ImageSource::convert(value, call)?.0));
        }
        Ok(Option::convert(value, call)?.map_or(Self::None, Self::Buffer))
    }
}
