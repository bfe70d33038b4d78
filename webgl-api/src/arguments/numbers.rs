//! Numbers of any Rust type, and their range checks.

use crate::diagnostics::{InvalidValue, Result};

mod sealed {
    pub trait Int {}
    pub trait Float {}
}

/// An integer argument: any integer type up to 64 bits, or `bool`.
///
/// A value that the call cannot take is an `INVALID_VALUE` error; it never wraps.
#[diagnostic::on_unimplemented(message = "this WebGL argument is an integer, not `{Self}`")]
pub trait Int: sealed::Int + Copy {
    #[doc(hidden)]
    fn to_i64(self) -> i64;
}

macro_rules! ints {
    ($($ty:ty)*) => {$(
        impl sealed::Int for $ty {}
        impl Int for $ty {
            #[inline]
            fn to_i64(self) -> i64 {
                (self as i128).min(i64::MAX.into()) as i64
            }
        }
    )*};
}
ints!(bool u8 i8 u16 i16 u32 i32 u64 i64 usize isize);

/// A floating-point argument: `f32`, `f64`, `i32` or `u32`.
#[diagnostic::on_unimplemented(message = "this WebGL argument is a float, not `{Self}`")]
pub trait Float: sealed::Float + Copy {
    #[doc(hidden)]
    fn narrow(self) -> f32;
}

macro_rules! floats {
    ($($ty:ty)*) => {$(
        impl sealed::Float for $ty {}
        impl Float for $ty {
            #[inline]
            fn narrow(self) -> f32 {
                self as f32
            }
        }
    )*};
}
floats!(f32 f64 i32 u32);

/// Checks that `value` lies in `min..=max`.
#[inline]
pub(crate) fn in_range(argument: &'static str, value: i64, min: i64, max: i64) -> Result<i64> {
    if (min..=max).contains(&value) {
        Ok(value)
    } else {
        Err(InvalidValue::OutOfRange {
            argument,
            value,
            min,
            max,
        }
        .into())
    }
}

/// Checks that `value` fits a `GLint`.
#[inline]
pub(crate) fn int(argument: &'static str, value: i64) -> Result<i32> {
    Ok(in_range(argument, value, i32::MIN.into(), i32::MAX.into())? as i32)
}

/// Checks that `value` fits a `GLsizei` and is not negative.
#[inline]
pub(crate) fn non_negative(argument: &'static str, value: i64) -> Result<u32> {
    Ok(in_range(argument, value, 0, i32::MAX.into())? as u32)
}
