//! The types of a call's fields: how each is decoded, and how it is passed to the method.

use std::sync::Arc;
use std::vec;

use webgl_native::recording::Value;
use webgl_native::{ArrayBufferView, Bitmap, ColorSpace, ElementType, TexImageSource};

use super::objects::{Handle, Id, Numbering, Objects};

pub(super) type Floats = Box<[f32]>;
pub(super) type Ints = Box<[i32]>;
pub(super) type Uints = Box<[u32]>;

/// A typed array, or null. Clones share their bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Array(Option<(ElementType, Arc<[u8]>)>);

impl Array {
    /// What kind of array it is, unless it is null.
    pub fn element_type(&self) -> Option<ElementType> {
        Some(self.0.as_ref()?.0)
    }

    /// Its bytes, unless it is null.
    #[inline]
    pub fn bytes(&self) -> Option<&[u8]> {
        Some(&self.0.as_ref()?.1)
    }

    /// The bytes of `length` elements from element `offset`, or of all from there if `length` is 0.
    pub fn part(&self, offset: i64, length: i64) -> Option<&[u8]> {
        let size = match self.element_type()? {
            ElementType::I16 | ElementType::U16 => 2,
            ElementType::I32 | ElementType::U32 | ElementType::F32 => 4,
            ElementType::F64 => 8,
            _ => 1,
        };
        let in_bytes = |count| usize::try_from(count).ok()?.checked_mul(size);
        let rest = self.bytes()?.get(in_bytes(offset)?..)?;
        match length {
            0 => Some(rest),
            _ => rest.get(..in_bytes(length)?),
        }
    }
}

/// The pixels that an image, a canvas or the like had when it was uploaded. Clones share them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// `None` if there was no memory for them.
    pub bitmap: Option<Arc<Bitmap<'static>>>,
    /// Whether an upload may flip and premultiply them, as it may not an `ImageBitmap`.
    pub obeys_unpack_settings: bool,
}

impl TexImageSource for Picture {
    fn bitmap(&self, convert_color_space: bool) -> Option<Bitmap<'_>> {
        self.bitmap.as_ref()?.bitmap(convert_color_space)
    }
}

/// The arguments of one call that have yet to be decoded.
pub(super) struct Decoder<'a, 'b> {
    pub values: vec::IntoIter<Value<'a>>,
    pub numbering: &'b mut Numbering,
}

impl Decoder<'_, '_> {
    pub fn take<T: Argument>(&mut self) -> Option<T> {
        T::decode(self.values.next()?, self.numbering)
    }

    pub fn take_made<T: Handle>(&mut self) -> Option<Id<T>> {
        match self.values.next()? {
            Value::Object(recorded) => Some(self.numbering.add(recorded)),
            other => Id::decode(other, self.numbering),
        }
    }
}

pub(super) trait Argument: Sized {
    type Passed<'a>
    where
        Self: 'a;

    fn decode(value: Value<'_>, numbering: &Numbering) -> Option<Self>;
    fn pass<'a>(&'a self, objects: &'a Objects) -> Self::Passed<'a>;
}

macro_rules! arguments {
    ($($ty:ty { $($pattern:pat => $decoded:expr),* } |$this:ident| -> $passed:ty = $pass:expr;)*) => {$(
        impl Argument for $ty {
            type Passed<'a> = $passed;

            fn decode(value: Value<'_>, _: &Numbering) -> Option<Self> {
                match value {
                    $($pattern => Some($decoded),)*
                    _ => None,
                }
            }

            #[inline]
            fn pass<'a>(&'a self, _: &'a Objects) -> $passed {
                let $this = self;
                $pass
            }
        }
    )*};
}

arguments! {
    bool { Value::Int(it) => it != 0 } |it| -> bool = *it;
    u32 { Value::Int(it) => it.try_into().ok()? } |it| -> u32 = *it;
    i64 { Value::Int(it) => it } |it| -> i64 = *it;
    f32 { Value::Float(it) => it } |it| -> f32 = *it;
    ColorSpace { Value::Int(0) => Self::Srgb, Value::Int(1) => Self::DisplayP3 } |it| -> Self = *it;
    String { Value::Text(it) => it.into() } |it| -> &'a str = it;
    Vec<String> {
        Value::Text(it) => it.split_terminator('\0').map(String::from).collect()
    } |it| -> &'a [String] = it;
    Floats { Value::Array(ElementType::F32, it) => list(it) } |it| -> &'a [f32] = it;
    Ints { Value::Array(ElementType::I32, it) => list(it) } |it| -> &'a [i32] = it;
    Uints { Value::Array(ElementType::U32, it) => list(it) } |it| -> &'a [u32] = it;
    Array {
        Value::Array(kind, bytes) => Self(Some((kind, bytes.into()))),
        Value::Null => Self(None)
    } |it| -> Option<ArrayBufferView<'a>> =
        it.0.as_ref().map(|(kind, bytes)| ArrayBufferView::new(*kind, bytes));
    Picture {
        Value::Picture { bitmap, obeys_unpack_settings } =>
            Self { bitmap: Some(bitmap.into()), obeys_unpack_settings },
        Value::Null => Self { bitmap: None, obeys_unpack_settings: true }
    } |it| -> &'a Self = it;
}

fn list<T: bytemuck::Pod>(bytes: &[u8]) -> Box<[T]> {
    let items = bytes.chunks_exact(size_of::<T>());
    items.map(bytemuck::pod_read_unaligned).collect()
}

impl<T: Handle> Argument for Id<T> {
    type Passed<'a> = &'a T;

    fn decode(value: Value<'_>, numbering: &Numbering) -> Option<Self> {
        match value {
            Value::Object(recorded) => Some(numbering.find(recorded)),
            Value::Null => Some(Self::default()),
            _ => None,
        }
    }

    #[inline]
    fn pass<'a>(&'a self, objects: &'a Objects) -> &'a T {
        objects.get(*self)
    }
}
