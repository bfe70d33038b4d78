//! Numbers of any Rust type.

pub(crate) mod sealed {
    pub trait Int {}
    pub trait Float {}
}

/// An integer argument: any integer type up to 64 bits, `bool`, or a borrowed
/// [`Parameter`](crate::Parameter).
///
/// A value that the call cannot take is an `INVALID_VALUE` error; it never wraps.
#[diagnostic::on_unimplemented(
    message = "this WebGL argument is an integer, not `{Self}`",
    note = "for a float, write `value as i32`",
    note = "for a reference to a number, write `*value`; for a `Parameter`, `&parameter`",
    note = "a sampler takes the number of a texture unit, not a texture: `uniform1i(&location, 0)`"
)]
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
#[diagnostic::on_unimplemented(
    message = "this WebGL argument is a float, not `{Self}`",
    note = "for another kind of number, write `value as f32`; for a reference to one, `*value`",
    note = "for a vector or a list, call the method that ends in `v`, as in `uniform3fv(&location, &vector)`"
)]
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
