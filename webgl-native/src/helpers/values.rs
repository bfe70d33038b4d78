//! JavaScript's object literal, in which the helpers take uniforms and arrays.

use std::borrow::Cow;

use webgl_api::glam::{
    IVec2, IVec3, IVec4, Mat2, Mat3, Mat4, Quat, UVec2, UVec3, UVec4, Vec2, Vec3, Vec4,
};
use webgl_api::{ElementType, Int32Array, WebGlBuffer, WebGlSampler, WebGlTexture};

/// Values by name, in the order that they were first given. [`uniforms!`](crate::uniforms) and
/// [`arrays!`](crate::arrays) make one.
#[derive(Clone, Debug, Default)]
pub struct NamedValues(pub(super) Vec<(Cow<'static, str>, Flat)>);

/// What [`set_uniforms`](super::set_uniforms) takes.
pub type Uniforms = NamedValues;

/// What [`create_buffer_info_from_arrays`](super::create_buffer_info_from_arrays) takes.
pub type Arrays = NamedValues;

impl NamedValues {
    /// Gives `name` a copy of `value`, in the place of any that it had.
    pub fn set(&mut self, name: impl Into<Cow<'static, str>>, value: impl NamedValue) {
        self.put(name.into(), &value);
    }

    /// Sets each of `other`'s values.
    #[doc(alias = "assign")]
    pub fn extend(&mut self, other: &Self) {
        for (name, value) in &other.0 {
            *self.entry(name.clone()) = value.clone();
        }
    }

    /// Removes a value, if there is one of that name.
    #[doc(alias = "delete")]
    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(known, _)| known != name);
    }

    /// The numbers that `name` has. There are none if it has no value.
    pub fn numbers(&self, name: &str) -> &[f64] {
        self.get(name).map_or(&[], |value| &value.numbers)
    }

    pub(super) fn get(&self, name: &str) -> Option<&Flat> {
        let found = self.0.iter().find(|(known, _)| known == name);
        found.map(|(_, value)| value)
    }

    fn put(&mut self, name: Cow<'static, str>, value: &dyn NamedValue) {
        let entry = self.entry(name);
        *entry = Flat::default();
        value.add_to(entry);
    }

    fn entry(&mut self, name: Cow<'static, str>) -> &mut Flat {
        let found = self.0.iter().position(|(known, _)| *known == name);
        let index = found.unwrap_or_else(|| {
            self.0.push((name, Flat::default()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }
}

impl From<&Self> for NamedValues {
    fn from(values: &Self) -> Self {
        values.clone()
    }
}

/// A value with its nesting of lists undone. An `f64` holds every number that GL takes.
#[derive(Clone, Debug, Default)]
pub struct Flat {
    pub(super) numbers: Vec<f64>,
    /// The typed array that the first number stands for. `None` is a plain JavaScript array.
    pub(super) element_type: Option<ElementType>,
    /// How many numbers are in each item, if it is a list of vectors or matrices.
    pub(super) width: Option<usize>,
    pub(super) is_list: bool,
    pub(super) others: Vec<Other>,
}

#[derive(Clone, Debug)]
pub(super) enum Other {
    Texture(WebGlTexture),
    Sampler(WebGlSampler),
    Buffer(WebGlBuffer),
    Fields(NamedValues),
}

impl Flat {
    fn push(&mut self, element_type: Option<ElementType>, number: f64) {
        if self.numbers.is_empty() {
            self.element_type = element_type;
        }
        self.numbers.push(number);
    }

    /// What a message calls it.
    pub(super) fn describe(&self) -> String {
        let noun = match self.others.first() {
            None => "number",
            Some(Other::Texture(_)) => "texture",
            Some(Other::Sampler(_)) => "sampler",
            Some(Other::Buffer(_)) => "buffer",
            Some(Other::Fields(_)) => "struct",
        };
        match self.others.len() {
            0 => counted(self.numbers.len(), noun),
            count => counted(count, noun),
        }
    }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A number or a `bool`; a glam vector, matrix or quaternion; a texture, sampler or buffer; nested
/// [`NamedValues`]; or a slice, array or `Vec` of any of those. `None` is the null texture.
///
/// `i32`, `f64` and `usize` stand for plain JavaScript numbers, and the other types for the
/// elements of their typed arrays. In a list of mixed types, the first decides.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the value of a uniform or an array",
    note = "give a number, a glam vector or matrix, a texture, or an array, slice or Vec of those",
    note = "for an image, give the texture that `create_texture_with_image` makes of it",
    note = "for a struct, write its fields: `light: {{ color: [1, 1, 1], power: 2 }}`"
)]
pub trait NamedValue {
    #[doc(hidden)]
    fn add_to(&self, flat: &mut Flat);
}

macro_rules! values {
    ($($($ty:ty),* => |$this:ident, $flat:ident| $body:expr;)*) => {$($(
        impl NamedValue for $ty {
            fn add_to(&self, $flat: &mut Flat) {
                let $this = self;
                $body;
            }
        }
    )*)*};
}

values! {
    i32, i64, isize, usize, u64 => |it, flat| flat.push(None, *it as f64);
    f64 => |it, flat| flat.push(None, *it);
    bool => |it, flat| flat.push(None, f64::from(*it));
    i8 => |it, flat| flat.push(Some(ElementType::I8), f64::from(*it));
    u8 => |it, flat| flat.push(Some(ElementType::U8), f64::from(*it));
    i16 => |it, flat| flat.push(Some(ElementType::I16), f64::from(*it));
    u16 => |it, flat| flat.push(Some(ElementType::U16), f64::from(*it));
    u32 => |it, flat| flat.push(Some(ElementType::U32), f64::from(*it));
    f32 => |it, flat| flat.push(Some(ElementType::F32), f64::from(*it));
    Vec2, Vec3, Vec4, Quat, UVec2, UVec3, UVec4 => |it, flat| add_each(&it.to_array(), flat);
    IVec2, IVec3, IVec4 => |it, flat| Int32Array(it.to_array()).add_to(flat);
    Mat2, Mat3, Mat4 => |it, flat| add_each(&it.to_cols_array(), flat);
    WebGlTexture => |it, flat| flat.others.push(Other::Texture(it.clone()));
    Option<WebGlTexture> => |it, flat| it.clone().unwrap_or_default().add_to(flat);
    WebGlSampler => |it, flat| flat.others.push(Other::Sampler(it.clone()));
    WebGlBuffer => |it, flat| flat.others.push(Other::Buffer(it.clone()));
    NamedValues => |it, flat| flat.others.push(Other::Fields(it.clone()));
}

fn add_each<T: NamedValue>(items: &[T], flat: &mut Flat) {
    flat.numbers.reserve(items.len());
    items.iter().for_each(|item| item.add_to(flat));
}

impl<T: AsRef<[i32]>> NamedValue for Int32Array<T> {
    fn add_to(&self, flat: &mut Flat) {
        for &number in self.0.as_ref() {
            flat.push(Some(ElementType::I32), number.into());
        }
    }
}

impl<T: NamedValue> NamedValue for [T] {
    fn add_to(&self, flat: &mut Flat) {
        flat.is_list = true;
        if let Some((first, rest)) = self.split_first() {
            let before = flat.numbers.len();
            first.add_to(flat);
            if let width @ (2..=4 | 9 | 16) = flat.numbers.len() - before {
                flat.width.get_or_insert(width);
            }
            add_each(rest, flat);
        }
    }
}

impl<T: NamedValue, const N: usize> NamedValue for [T; N] {
    fn add_to(&self, flat: &mut Flat) {
        self.as_slice().add_to(flat);
    }
}

impl<T: NamedValue> NamedValue for Vec<T> {
    fn add_to(&self, flat: &mut Flat) {
        self.as_slice().add_to(flat);
    }
}

impl<T: NamedValue + ?Sized> NamedValue for &T {
    fn add_to(&self, flat: &mut Flat) {
        (**self).add_to(flat);
    }
}
