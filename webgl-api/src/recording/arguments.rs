//! How each kind of argument is written.

use std::rc::Rc;

use super::tags;
use crate::{
    Alpha, ArrayBufferView, Bitmap, ColorSpace, ElementType, Int, WebGlUniformLocation,
    objects::Object,
};

pub(crate) trait Argument {
    fn write(&self, out: &mut Vec<u8>);
}

pub(super) fn number(out: &mut Vec<u8>, number: u64) {
    out.extend_from_slice(&number.to_le_bytes());
}

pub(super) fn bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    number(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

fn tagged(out: &mut Vec<u8>, tag: u8, value: u64) {
    out.push(tag);
    number(out, value);
}

impl<T: Int> Argument for T {
    fn write(&self, out: &mut Vec<u8>) {
        tagged(out, tags::INT, self.to_i64().cast_unsigned());
    }
}

impl Argument for f32 {
    fn write(&self, out: &mut Vec<u8>) {
        tagged(out, tags::FLOAT, self.to_bits().into());
    }
}

impl Argument for ColorSpace {
    fn write(&self, out: &mut Vec<u8>) {
        (*self == Self::DisplayP3).write(out);
    }
}

impl<T: Argument> Argument for Option<T> {
    fn write(&self, out: &mut Vec<u8>) {
        match self {
            Some(value) => value.write(out),
            None => out.push(tags::NULL),
        }
    }
}

/// An address serves as an identity, since it comes back only with a call that makes an object.
impl<T> Argument for &Rc<Object<T>> {
    fn write(&self, out: &mut Vec<u8>) {
        tagged(out, tags::OBJECT, Rc::as_ptr(self).addr() as u64);
    }
}

impl Argument for &WebGlUniformLocation {
    fn write(&self, out: &mut Vec<u8>) {
        match &self.0 {
            Some(it) => tagged(
                out,
                tags::OBJECT,
                it.link.number() << 32 | it.words.start as u64,
            ),
            None => out.push(tags::NULL),
        }
    }
}

impl Argument for &str {
    fn write(&self, out: &mut Vec<u8>) {
        out.push(tags::TEXT);
        bytes(out, self.as_bytes());
    }
}

/// Names are one text, in which a zero ends each.
impl Argument for &[String] {
    fn write(&self, out: &mut Vec<u8>) {
        let text: String = self.iter().flat_map(|name| [name, "\0"]).collect();
        text.as_str().write(out);
    }
}

impl Argument for ArrayBufferView<'_> {
    fn write(&self, out: &mut Vec<u8>) {
        let kind = (tags::ELEMENT_TYPES.iter()).position(|&it| it == self.element_type);
        tagged(out, tags::ARRAY, kind.map_or(u64::MAX, |it| it as u64));
        bytes(out, self.bytes);
    }
}

macro_rules! lists {
    ($($ty:ty: $kind:ident),*) => {$(
        impl Argument for &[$ty] {
            fn write(&self, out: &mut Vec<u8>) {
                ArrayBufferView::new(ElementType::$kind, bytemuck::cast_slice(self)).write(out);
            }
        }
    )*};
}
lists!(f32: F32, i32: I32, u32: U32);

impl Argument for &Bitmap<'_> {
    fn write(&self, out: &mut Vec<u8>) {
        tagged(out, tags::PICTURE, self.width().into());
        number(out, self.height().into());
        out.extend_from_slice(&[
            (self.alpha == Alpha::Premultiplied).into(),
            (self.color_space == ColorSpace::DisplayP3).into(),
            self.obeys_unpack_settings.into(),
        ]);
        bytes(out, self.rgba());
        bytes(out, bytemuck::cast_slice(self.rgba16().unwrap_or_default()));
    }
}
