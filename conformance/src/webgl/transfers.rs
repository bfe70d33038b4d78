//! The methods that take typed arrays or pictures, and the choice among their overloads.

use rquickjs::{Result, Value};
use webgl_native::{ArrayBufferView, ArrayBufferViewMut, ElementType};

use super::context::Context;
use super::storage::TEXEL_BYTES;
use super::values::ImageSource;
use crate::engine::buffers::{Source, View};
use crate::engine::call::{Argument, Call, Native, natives};
use crate::engine::memory::{charge, charge_pixels};

pub const METHODS: &[Native] = natives! { call;
    bufferData(target: u32, data: SizeOrData, usage: u32) => buffer_data(call, target, data, usage)?;
    bufferSubData(target: u32, offset: i64, data: Source) => buffer_sub_data(call, target, offset, &data)?;
    compressedTexImage2D(
        target: u32, level: i32, format: u32, width: i32, height: i32, border: i32, data: View
    ) => {
        let gl = call.this::<Context>()?;
        charge(call.ctx(), data.source.len() as u64);
        typed(Some(data), move |data| {
            gl.compressed_tex_image_2d(target, level, format, width, height, border, data);
        })
    };
    compressedTexSubImage2D(
        target: u32, level: i32, x: i32, y: i32, width: i32, height: i32, format: u32, data: View
    ) => {
        let gl = call.this::<Context>()?;
        typed(Some(data), move |data| {
            gl.compressed_tex_sub_image_2d(target, level, x, y, width, height, format, data);
        })
    };
    readPixels(
        x: i32, y: i32, width: i32, height: i32, format: u32, kind: u32, pixels: Option<View>
    ) => {
        let gl = call.this::<Context>()?;
        match pixels {
            None => gl.read_pixels(x, y, width, height, format, kind, None),
            Some(view) => writable(&view, move |pixels| {
                gl.read_pixels(x, y, width, height, format, kind, pixels);
            }),
        }
    };
    texImage2D(target: u32, level: i32, internal: u32) => {
        let gl = call.this::<Context>()?;
        if takes_picture(call, 6)? {
            tex_image_from_picture(call, target, level, internal)?;
        } else {
            let [width, height, border]: [i32; 3] = [call.next()?, call.next()?, call.next()?];
            let (format, kind) = (call.next()?, call.next()?);
            typed(call.next()?, move |pixels| {
                gl.tex_image_2d(target, level, internal, width, height, border, format, kind, pixels);
            });
            charge_pixels(call.ctx(), width, height, TEXEL_BYTES);
        }
    };
    texSubImage2D(target: u32, level: i32, x: i32, y: i32) => {
        let gl = call.this::<Context>()?;
        if takes_picture(call, 7)? {
            tex_sub_image_from_picture(call, target, level, x, y)?;
        } else {
            let [width, height]: [i32; 2] = [call.next()?, call.next()?];
            let (format, kind) = (call.next()?, call.next()?);
            typed(call.next()?, move |pixels| {
                gl.tex_sub_image_2d(target, level, x, y, width, height, format, kind, pixels);
            });
        }
    };
};

pub fn buffer_data(call: &Call, target: u32, data: SizeOrData, usage: u32) -> Result<()> {
    let gl = call.this::<Context>()?;
    charge(call.ctx(), data.bytes());
    match data {
        SizeOrData::Size(size) => gl.buffer_data_with_size(target, size, usage),
        SizeOrData::Data(None) => gl.buffer_data(target, None, usage),
        SizeOrData::Data(Some(data)) => {
            untyped(&data, move |data| gl.buffer_data(target, data, usage))
        }
    }
    Ok(())
}

pub fn buffer_sub_data(call: &Call, target: u32, offset: i64, data: &Source) -> Result<()> {
    let gl = call.this::<Context>()?;
    untyped(data, move |data| gl.buffer_sub_data(target, offset, data));
    Ok(())
}

/// The rest of a `texImage2D` that takes its size from its picture.
pub fn tex_image_from_picture(call: &Call, target: u32, level: i32, internal: u32) -> Result<()> {
    let gl = call.this::<Context>()?;
    let (format, kind, ImageSource(image)) = (call.next()?, call.next()?, call.next()?);
    gl.tex_image_2d_with_image(target, level, internal, format, kind, &*image);
    let (width, height) = image.size();
    charge_pixels(call.ctx(), width, height, TEXEL_BYTES);
    Ok(())
}

/// The rest of a `texSubImage2D` that takes its size from its picture.
pub fn tex_sub_image_from_picture(
    call: &Call,
    target: u32,
    level: i32,
    x: i32,
    y: i32,
) -> Result<()> {
    let gl = call.this::<Context>()?;
    let (format, kind, ImageSource(image)) = (call.next()?, call.next()?, call.next()?);
    gl.tex_sub_image_2d_with_image(target, level, x, y, format, kind, &*image);
    Ok(())
}

/// Tells an upload's overloads apart by the number of arguments.
pub fn takes_picture(call: &Call, picture_arguments: usize) -> Result<bool> {
    const ARRAY_ARGUMENTS: usize = 9;
    if call.params.len() == picture_arguments {
        return Ok(true);
    }
    call.require(ARRAY_ARGUMENTS).map(|()| false)
}

pub enum SizeOrData<'js> {
    Size(i64),
    Data(Option<Source<'js>>),
}

impl SizeOrData<'_> {
    fn bytes(&self) -> u64 {
        match self {
            Self::Size(size) => u64::try_from(*size).unwrap_or_default(),
            Self::Data(data) => data.as_ref().map_or(0, |data| data.len() as u64),
        }
    }
}

impl<'js> Argument<'js> for SizeOrData<'js> {
    fn convert(value: Value<'js>, call: &Call<'_, 'js>) -> Result<Self> {
        Ok(match Source::new(&value)? {
            Some(data) => Self::Data(Some(data)),
            None => Option::convert(value, call)?.map_or(Self::Data(None), Self::Size),
        })
    }
}

fn untyped(source: &Source, work: impl FnOnce(ArrayBufferView) + 'static) {
    source.with_bytes(|bytes| work(ArrayBufferView::new(ElementType::Other, bytes)));
}

pub fn typed(view: Option<View>, work: impl FnOnce(Option<ArrayBufferView>) + 'static) {
    match view {
        None => work(None),
        Some(view) => readable(&view, move |view| work(Some(view))),
    }
}

pub fn readable(view: &View, work: impl FnOnce(ArrayBufferView) + 'static) {
    let element_type = view.element_type;
    (view.source).with_bytes(move |bytes| work(ArrayBufferView::new(element_type, bytes)));
}

pub fn writable(view: &View, work: impl FnOnce(ArrayBufferViewMut) + 'static) {
    let element_type = view.element_type;
    (view.source).with_bytes(move |bytes| work(ArrayBufferViewMut::new(element_type, bytes)));
}
