//! The lists that `uniform*v` and `vertex_attrib*v` take.

use glam::{IVec2, IVec3, IVec4, Mat2, Mat3, Mat4, UVec2, UVec3, UVec4, Vec2, Vec3, Vec4};

mod sealed {
    pub trait Sealed {}
}

macro_rules! list {
    ($(#[$attribute:meta])* $list:ident of $scalar:ty, $($vector:ty),*) => {
        $(#[$attribute])*
        pub trait $list: sealed::Sealed {
            #[doc(hidden)]
            fn values(&self) -> &[$scalar];
        }

        list!(@containers $list, $scalar, $scalar);
        $(
            list!(@containers $list, $scalar, $vector);
            list!(@impl $list, $scalar, [] $vector, |one| std::slice::from_ref(one));
        )*
    };
    (@containers $list:ident, $scalar:ty, $item:ty) => {
        list!(@impl $list, $scalar, [] [$item], |items| items);
        list!(@impl $list, $scalar, [] Vec<$item>, |items| items.as_slice());
        list!(@impl $list, $scalar, [const N: usize] [$item; N], |items| items.as_slice());
    };
    (@impl $list:ident, $scalar:ty, [$($generics:tt)*] $ty:ty, |$this:ident| $slice:expr) => {
        impl<$($generics)*> sealed::Sealed for &$ty {}
        impl<$($generics)*> $list for &$ty {
            #[inline]
            fn values(&self) -> &[$scalar] {
                let $this = *self;
                bytemuck::cast_slice($slice)
            }
        }
    };
}

list! {
    /// A borrowed glam vector or matrix, or a borrowed slice, array or `Vec` of those or of `f32`.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a list of f32",
        note = "pass a reference: `&matrix`, `&vector` or `&[1.0, 0.0, 0.0]`",
        note = "for floats from other numbers, write `&[1, 0, 0].map(|n| n as f32)`, or compute in `f32`"
    )]
    Float32List of f32, Vec2, Vec3, Vec4, Mat2, Mat3, Mat4
}

list! {
    /// A borrowed glam integer vector, or a borrowed slice, array or `Vec` of those or of `i32`.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a list of i32",
        note = "pass a reference: `&[0, 1]`",
        note = "for other numbers, write `&list.map(|n| n as i32)`"
    )]
    Int32List of i32, IVec2, IVec3, IVec4
}

list! {
    /// A borrowed glam unsigned vector, or a borrowed slice, array or `Vec` of those or of `u32`.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a list of u32",
        note = "pass a reference: `&[0, 1]`"
    )]
    Uint32List of u32, UVec2, UVec3, UVec4
}
