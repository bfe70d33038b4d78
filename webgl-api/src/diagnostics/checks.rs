//! The checks that calls of every kind make.

use super::{InvalidEnum, InvalidOperation, InvalidValue, Refusal, Result};
use crate::gl::{GLenum, Named};

/// The error for a constant that is not one of those `expected`.
#[cold]
pub(crate) fn bad_enum(
    argument: &'static str,
    value: GLenum,
    expected: &'static str,
) -> Box<Refusal> {
    InvalidEnum::Unexpected {
        argument,
        value: Named(value),
        expected,
    }
    .into()
}

/// Checks that the variable holds one of the constants, and names them all if it does not.
macro_rules! one_of {
    ($value:ident: $first:ident $(| $other:ident)*) => {
        match $value {
            $crate::gl::$first $(| $crate::gl::$other)* => Ok(()),
            _ => Err($crate::diagnostics::bad_enum(
                stringify!($value),
                $value,
                concat!(stringify!($first) $(, " or ", stringify!($other))*),
            )),
        }
    };
}
pub(crate) use one_of;

/// Returns the error unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $error:expr $(,)?) => {
        let holds: bool = $condition;
        if !holds {
            std::hint::cold_path();
            return Err($error.into());
        }
    };
}
pub(crate) use ensure;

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

/// The error for a call that needs something bound to `target`.
#[cold]
pub(crate) fn nothing_bound(target: GLenum, bind: &'static str) -> Box<Refusal> {
    InvalidOperation::NothingBound {
        target: Named(target),
        bind,
    }
    .into()
}

/// The rule of "Buffer Offset and Stride Requirements". `size` is a power of two.
#[inline]
pub(crate) fn check_aligned(argument: &'static str, value: i64, ty: GLenum, size: u32) -> Result {
    ensure!(
        value & i64::from(size - 1) == 0,
        InvalidOperation::Misaligned {
            argument,
            value,
            ty: Named(ty),
            size
        }
    );
    Ok(())
}
