//! Positions and sizes in pixels, which pages work out from the mouse and from their layout.

use super::Int;

mod sealed {
    pub trait Coordinate {}
}

/// A position or a size in pixels: an [`Int`], or a float whose fraction is dropped, as in JavaScript.
///
/// NaN and the infinities count as 0.
#[diagnostic::on_unimplemented(
    message = "this WebGL argument is a number of pixels, not `{Self}`",
    note = "for a reference to a number, write `*value`; for a `Parameter`, `&parameter`"
)]
pub trait Coordinate: sealed::Coordinate + Copy {
    #[doc(hidden)]
    fn whole(self) -> i64;
}

impl<T: Int> sealed::Coordinate for T {}

#[diagnostic::do_not_recommend]
impl<T: Int> Coordinate for T {
    #[inline]
    fn whole(self) -> i64 {
        self.to_i64()
    }
}

macro_rules! floats {
    ($($ty:ty)*) => {$(
        impl sealed::Coordinate for $ty {}
        impl Coordinate for $ty {
            #[inline]
            fn whole(self) -> i64 {
                if self.is_finite() { self as i64 } else { 0 }
            }
        }
    )*};
}
floats!(f32 f64);
