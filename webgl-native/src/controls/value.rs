//! What a control holds, and the types of field that it can stand for.

use std::fmt;

use webgl_api::glam::{Vec3, Vec4};

/// What a control holds. It converts from, and compares with, numbers, `bool` and text.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum ControlValue {
    /// A button or a heading has no value. Nor has a field until the window has been lent the state.
    #[default]
    None,
    /// Of a slider or a number field.
    Number(f64),
    /// Of a check box.
    Bool(bool),
    /// Of a text field, or the name of a menu's option.
    Text(String),
    /// Red, green, blue and alpha, from 0 to 1.
    Color([f32; 4]),
}

impl fmt::Display for ControlValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("nothing"),
            Self::Number(number) => number.fmt(f),
            Self::Bool(flag) => flag.fmt(f),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Color(color) => write!(f, "{color:?}"),
        }
    }
}

macro_rules! conversions {
    ($($($type:ty),* => $convert:expr;)*) => {$($(
        impl From<$type> for ControlValue {
            fn from(value: $type) -> Self {
                $convert(value)
            }
        }

        impl PartialEq<$type> for ControlValue {
            fn eq(&self, other: &$type) -> bool {
                let other: Self = Clone::clone(other).into();
                *self == other
            }
        }
    )*)*};
}

conversions! {
    f32, f64, u8, i8, u16, i16, u32, i32, u64, i64, usize, isize
        => |number| Self::Number(Number::to_f64(number));
    bool => Self::Bool;
    &str => |text: &str| Self::Text(text.into());
    String => Self::Text;
    [f32; 3], [f32; 4], Vec3, Vec4 => |color| Self::Color(Rgb::to_rgba(color));
}

mod sealed {
    pub trait Sealed {}
}

/// A number that a control can hold: `f32`, `f64`, or an integer of up to 64 bits.
#[diagnostic::on_unimplemented(
    message = "a slider or number field holds an `f32`, an `f64` or an integer, not `{Self}`",
    note = "for a `bool` use `add_checkbox`, and for a vector add a slider for each component"
)]
pub trait Number: sealed::Sealed + Copy + 'static {
    /// The least and the greatest value.
    #[doc(hidden)]
    const RANGE: [f64; 2];
    #[doc(hidden)]
    const IS_WHOLE: bool;
    #[doc(hidden)]
    fn to_f64(self) -> f64;
    #[doc(hidden)]
    fn from_f64(number: f64) -> Self;
}

macro_rules! numbers {
    ($($($type:ty),*: whole $is_whole:literal, $widen:expr;)*) => {$($(
        impl sealed::Sealed for $type {}

        impl Number for $type {
            const RANGE: [f64; 2] = [Self::MIN as f64, Self::MAX as f64];
            const IS_WHOLE: bool = $is_whole;

            fn to_f64(self) -> f64 {
                $widen(self)
            }

            fn from_f64(number: f64) -> Self {
                number as Self
            }
        }
    )*)*};
}

numbers! {
    // Through its digits, so that 0.1 stays 0.1.
    f32: whole false, |number: f32| number.to_string().parse().unwrap_or(number.into());
    f64: whole false, f64::from;
    u8, i8, u16, i16, u32, i32, u64, i64, usize, isize: whole true, |number| number as f64;
}

/// A colour that a control can hold: `[f32; 3]`, `[f32; 4]`, `Vec3` or `Vec4`, from 0 to 1.
#[diagnostic::on_unimplemented(
    message = "a colour field is `[f32; 3]`, `[f32; 4]`, `Vec3` or `Vec4`, not `{Self}`"
)]
pub trait Rgb: sealed::Sealed + Copy + 'static {
    #[doc(hidden)]
    const HAS_ALPHA: bool;
    #[doc(hidden)]
    fn to_rgba(self) -> [f32; 4];
    #[doc(hidden)]
    fn from_rgba(color: [f32; 4]) -> Self;
}

macro_rules! colors {
    ($($($type:ty),*: alpha $has_alpha:literal, $widen:expr, $narrow:expr;)*) => {$($(
        impl sealed::Sealed for $type {}

        impl Rgb for $type {
            const HAS_ALPHA: bool = $has_alpha;

            fn to_rgba(self) -> [f32; 4] {
                $widen(self.into()).into()
            }

            fn from_rgba(color: [f32; 4]) -> Self {
                $narrow(color.into()).into()
            }
        }
    )*)*};
}

colors! {
    [f32; 3], Vec3: alpha false, |rgb: Vec3| rgb.extend(1.0), Vec4::truncate;
    [f32; 4], Vec4: alpha true, |rgba: Vec4| rgba, |rgba: Vec4| rgba;
}

/// An option of a menu whose field is a `T`.
///
/// A name alone stands for its index if `T` is `usize`, `u32` or `i32`, and for itself if `T` is
/// text. A pair of a name and a value stands for the value.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an option for a menu whose field is `{T}`",
    note = "give each option its value: `[(\"Nearest\", gl::NEAREST), (\"Linear\", gl::LINEAR)]`"
)]
pub trait MenuOption<T> {
    #[doc(hidden)]
    fn into_pair(self, index: usize) -> (String, T);
}

impl<Name: fmt::Display, T> MenuOption<T> for (Name, T) {
    fn into_pair(self, _: usize) -> (String, T) {
        (self.0.to_string(), self.1)
    }
}

impl<'a> MenuOption<&'a str> for &'a str {
    fn into_pair(self, _: usize) -> (String, &'a str) {
        (self.to_owned(), self)
    }
}

macro_rules! names {
    ($($name:ty),*) => {$(
        impl MenuOption<String> for $name {
            fn into_pair(self, _: usize) -> (String, String) {
                (self.to_string(), self.to_string())
            }
        }
        names!($name => usize, u32, i32);
    )*};
    ($name:ty => $($index:ty),*) => {$(
        impl MenuOption<$index> for $name {
            fn into_pair(self, index: usize) -> (String, $index) {
                (self.to_string(), index as $index)
            }
        }
    )*};
}

names!(&str, &&str, String, &String);
