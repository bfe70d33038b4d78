//! Slices, arrays and vectors in the place of typed arrays.

use bytemuck::Pod;

mod sealed {
    pub trait Element {}
    pub trait ArrayData {}
    pub trait ArrayDataMut {}
}

/// What kind of typed array some bytes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ElementType {
    /// `Int8Array`
    I8,
    /// `Uint8Array` or `Uint8ClampedArray`
    U8,
    /// `Int16Array`
    I16,
    /// `Uint16Array`
    U16,
    /// `Int32Array`
    I32,
    /// `Uint32Array`
    U32,
    /// `Float32Array`
    F32,
    /// `Float64Array`, or another view with 8-byte elements: good for buffers, but not as pixels.
    F64,
    /// A `DataView` or a bare `ArrayBuffer`: good for buffers, but not as pixels.
    Other,
}

impl ElementType {
    /// The bytes in one element, which is what an offset into the array counts.
    pub(crate) const fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 | Self::Other => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::F64 => 8,
        }
    }
}

/// What a slice given as a typed array may hold: `f32`, `u8`, `i8`, `u16`, `i16` or `u32`,
/// arrays of those, or glam's vectors and matrices.
///
/// `f64` and `i32` are left out, so that a list of bare literals is either inferred as `f32` or
/// fails to compile. WebGL 2's `i32` data goes in an [`Int32Array`].
///
/// ```compile_fail
/// # use webgl_api::{WebGlRenderingContext, gl};
/// # let gl = WebGlRenderingContext::default();
/// gl.buffer_data(gl::ELEMENT_ARRAY_BUFFER, &[0, 1, 2], gl::STATIC_DRAW); // write `0_u16`
/// ```
#[diagnostic::on_unimplemented(
    message = "WebGL cannot read an array of `{Self}`",
    note = "say which typed array this is: `f32` for Float32Array, `u16` for Uint16Array, `u8` for Uint8Array, as in `[0_u16, 1, 2]`",
    note = "for a real Int32Array, write `Int32Array(&data)`",
    note = "for floats from other numbers, write `[0, 1, -1].map(|n| n as f32)`, or compute in `f32`"
)]
pub trait Element: sealed::Element + Pod {
    /// The typed array that a slice of these stands for.
    const TYPE: ElementType;
}

macro_rules! elements {
    ($($kind:ident: $($ty:ty),*;)*) => {$($(
        impl sealed::Element for $ty {}
        impl Element for $ty {
            const TYPE: ElementType = ElementType::$kind;
        }
    )*)*};
}
elements! {
    I8: i8;
    U8: u8;
    I16: i16;
    U16: u16;
    U32: u32;
    F32: f32, glam::Vec2, glam::Vec3, glam::Vec4, glam::Mat2, glam::Mat3, glam::Mat4;
}

impl<T: Element, const N: usize> sealed::Element for [T; N] {}
impl<T: Element, const N: usize> Element for [T; N] {
    const TYPE: ElementType = T::TYPE;
}

/// Says that a borrowed slice, array or `Vec` of `i32` is meant as such: `Int32Array(&data)`, or to
/// be filled, `Int32Array(&mut data)`.
#[derive(Clone, Copy, Debug)]
pub struct Int32Array<T>(pub T);

impl<T: AsRef<[i32]>> sealed::ArrayData for Int32Array<T> {}
impl<T: AsRef<[i32]>> ArrayData for Int32Array<T> {
    fn view(&self) -> Option<ArrayBufferView<'_>> {
        let bytes = bytemuck::cast_slice(self.0.as_ref());
        Some(ArrayBufferView::new(ElementType::I32, bytes))
    }
}

impl<T: AsMut<[i32]> + ?Sized> sealed::ArrayDataMut for Int32Array<&mut T> {}
impl<T: AsMut<[i32]> + ?Sized> ArrayDataMut for Int32Array<&mut T> {
    fn view_mut(&mut self) -> Option<ArrayBufferViewMut<'_>> {
        let bytes = bytemuck::cast_slice_mut(self.0.as_mut());
        Some(ArrayBufferViewMut::new(ElementType::I32, bytes))
    }
}

/// Bytes with an element type that is known only at run time, or that is the caller's own.
#[derive(Clone, Copy, Debug)]
pub struct ArrayBufferView<'a> {
    pub(crate) element_type: ElementType,
    pub(crate) bytes: &'a [u8],
}

impl<'a> ArrayBufferView<'a> {
    /// Views `bytes` as a typed array.
    pub fn new(element_type: ElementType, bytes: &'a [u8]) -> Self {
        Self {
            element_type,
            bytes,
        }
    }

    /// What kind of typed array it is.
    pub fn element_type(self) -> ElementType {
        self.element_type
    }

    /// Its bytes.
    pub fn bytes(self) -> &'a [u8] {
        self.bytes
    }
}

/// An [`ArrayBufferView`] that can be written to.
#[derive(Debug)]
pub struct ArrayBufferViewMut<'a> {
    pub(crate) element_type: ElementType,
    pub(crate) bytes: &'a mut [u8],
}

impl<'a> ArrayBufferViewMut<'a> {
    /// Views `bytes` as a typed array.
    pub fn new(element_type: ElementType, bytes: &'a mut [u8]) -> Self {
        Self {
            element_type,
            bytes,
        }
    }
}

/// A typed array to read: a borrowed slice, array or `Vec` of an [`Element`], a borrowed glam
/// vector or matrix, an [`ArrayBufferView`], or `None` for JavaScript's `null`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot stand for a typed array",
    note = "pass `&data`, where `data` is a slice, array or Vec of f32, u8, i8, u16, i16 or u32",
    note = "for a size in bytes, call `buffer_data_with_size`; for an image, `tex_image_2d_with_image`"
)]
pub trait ArrayData: sealed::ArrayData {
    #[doc(hidden)]
    fn view(&self) -> Option<ArrayBufferView<'_>>;
}

/// A typed array to fill: as [`ArrayData`], but borrowed mutably.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot stand for a typed array to fill",
    note = "pass `&mut data`, where `data` is a slice, array or Vec, as in `let mut data = [0_u8; 4]`"
)]
pub trait ArrayDataMut: sealed::ArrayDataMut {
    #[doc(hidden)]
    fn view_mut(&mut self) -> Option<ArrayBufferViewMut<'_>>;
}

macro_rules! containers {
    ($([$($generics:tt)*] $ty:ty;)*) => {$(
        impl<T: Element, $($generics)*> sealed::ArrayData for &$ty {}
        impl<T: Element, $($generics)*> ArrayData for &$ty {
            #[inline]
            fn view(&self) -> Option<ArrayBufferView<'_>> {
                Some(ArrayBufferView::new(T::TYPE, bytemuck::cast_slice(&self[..])))
            }
        }

        impl<T: Element, $($generics)*> sealed::ArrayDataMut for &mut $ty {}
        impl<T: Element, $($generics)*> ArrayDataMut for &mut $ty {
            #[inline]
            fn view_mut(&mut self) -> Option<ArrayBufferViewMut<'_>> {
                Some(ArrayBufferViewMut::new(T::TYPE, bytemuck::cast_slice_mut(&mut self[..])))
            }
        }
    )*};
}
containers! {
    [] [T];
    [] Vec<T>;
    [const N: usize] [T; N];
}

macro_rules! single_values {
    ($($ty:ident),*) => {$(
        impl sealed::ArrayData for &glam::$ty {}
        impl ArrayData for &glam::$ty {
            #[inline]
            fn view(&self) -> Option<ArrayBufferView<'_>> {
                Some(ArrayBufferView::new(ElementType::F32, bytemuck::bytes_of(*self)))
            }
        }
    )*};
}
single_values!(Vec2, Vec3, Vec4, Mat2, Mat3, Mat4);

impl sealed::ArrayData for ArrayBufferView<'_> {}
impl ArrayData for ArrayBufferView<'_> {
    fn view(&self) -> Option<ArrayBufferView<'_>> {
        Some(*self)
    }
}

impl sealed::ArrayData for Option<ArrayBufferView<'_>> {}
impl ArrayData for Option<ArrayBufferView<'_>> {
    fn view(&self) -> Option<ArrayBufferView<'_>> {
        *self
    }
}

impl sealed::ArrayDataMut for ArrayBufferViewMut<'_> {}
impl ArrayDataMut for ArrayBufferViewMut<'_> {
    fn view_mut(&mut self) -> Option<ArrayBufferViewMut<'_>> {
        Some(ArrayBufferViewMut::new(self.element_type, self.bytes))
    }
}

impl sealed::ArrayDataMut for Option<ArrayBufferViewMut<'_>> {}
impl ArrayDataMut for Option<ArrayBufferViewMut<'_>> {
    fn view_mut(&mut self) -> Option<ArrayBufferViewMut<'_>> {
        self.as_mut()?.view_mut()
    }
}
