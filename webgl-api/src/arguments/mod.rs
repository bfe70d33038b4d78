//! The traits that let one Rust argument stand where JavaScript takes any number or typed array.
//!
//! They are sealed. Each entry point converts at once and calls a body that is not generic.

mod arrays;
mod coordinates;
mod lists;
mod numbers;

pub use arrays::{
    ArrayBufferView, ArrayBufferViewMut, ArrayData, ArrayDataMut, Element, ElementType, Int32Array,
};
pub use coordinates::Coordinate;
pub use lists::{Float32List, Int32List, Uint32List};
pub(crate) use numbers::sealed::Int as SealedInt;
pub use numbers::{Float, Int};
