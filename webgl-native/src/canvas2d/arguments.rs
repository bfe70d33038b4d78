//! Numbers, lists and keywords as the calls take them.

use super::mistakes::{ignore, quoted};

/// Makes each argument an `f32`, and returns if one is not finite.
macro_rules! finite {
    ($call:expr; $($name:ident),+) => {$(
        let $name = $crate::canvas2d::arguments::Number::narrow($name);
        if !$name.is_finite() {
            let problem = format_args!("{} is {}", stringify!($name), $name);
            $crate::canvas2d::mistakes::ignore($call, problem);
            return Default::default();
        }
    )+};
}
pub(super) use finite;

/// A table of the words that a property takes.
pub(super) struct Keywords<T: 'static>(pub &'static [(&'static str, T)]);

impl<T: Copy + PartialEq> Keywords<T> {
    pub fn find(&self, word: &str) -> Result<T, String> {
        let row = self.0.iter().find(|row| row.0 == word);
        row.map(|row| row.1).ok_or_else(|| {
            let words: Vec<_> = self.0.iter().map(|row| row.0).collect();
            format!("{} is not one of {}", quoted(word), words.join(", "))
        })
    }

    #[track_caller]
    pub fn find_or_ignore(&self, call: &str, word: &str) -> Option<T> {
        match self.find(word) {
            Ok(value) => Some(value),
            Err(problem) => {
                ignore(call, problem);
                None
            }
        }
    }

    pub fn word(&self, value: T) -> &'static str {
        (self.0.iter().find(|row| row.1 == value)).map_or("", |row| row.0)
    }
}

pub(super) mod sealed {
    pub trait Number {}

    pub trait NumberList {
        fn to_floats(self) -> Vec<f32>;
    }
}

/// A float or an integer of any type up to 64 bits. The canvas works in `f32`.
#[diagnostic::on_unimplemented(message = "this argument is a number, not `{Self}`")]
pub trait Number: sealed::Number + Copy {
    #[doc(hidden)]
    fn narrow(self) -> f32;
}

macro_rules! numbers {
    ($($type:ty)*) => {$(
        impl sealed::Number for $type {}
        impl Number for $type {
            fn narrow(self) -> f32 {
                self as f32
            }
        }
    )*};
}
numbers!(f32 f64 u8 i8 u16 i16 u32 i32 u64 i64 usize isize);

/// A borrowed slice, vector or array of numbers: `&[5, 2]`, `&[0.5]` or `&[]`.
#[diagnostic::on_unimplemented(message = "this argument is a list such as `&[5, 2]`, not `{Self}`")]
pub trait NumberList: sealed::NumberList {}

impl<L: sealed::NumberList> NumberList for L {}

impl<T: Number> sealed::NumberList for &[T] {
    fn to_floats(self) -> Vec<f32> {
        self.iter().map(|number| number.narrow()).collect()
    }
}

impl<T: Number> sealed::NumberList for &Vec<T> {
    fn to_floats(self) -> Vec<f32> {
        self.as_slice().to_floats()
    }
}

// With one element type, so that `&[]` needs no annotation.
impl sealed::NumberList for &[f32; 0] {
    fn to_floats(self) -> Vec<f32> {
        Vec::new()
    }
}

macro_rules! arrays {
    ($($length:literal)*) => {$(
        impl<T: Number> sealed::NumberList for &[T; $length] {
            fn to_floats(self) -> Vec<f32> {
                self.as_slice().to_floats()
            }
        }
    )*};
}
arrays!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);
