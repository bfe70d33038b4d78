//! The layout of a recording.
//!
//! After the header, each call is its context's number, its name, its caller's file and line, the
//! count of its arguments, and each argument after its tag. A number is 8 bytes, little-endian.
//! Text and arrays follow their length.

use crate::ElementType;

/// The last number changes with the layout.
pub const HEADER: &str = concat!("webgl-native recording ", env!("CARGO_PKG_VERSION"), " 1\n");

pub const NULL: u8 = 0;
pub const INT: u8 = 1;
pub const FLOAT: u8 = 2;
pub const OBJECT: u8 = 3;
pub const TEXT: u8 = 4;
/// Followed by a place in [`ELEMENT_TYPES`].
pub const ARRAY: u8 = 5;
pub const PICTURE: u8 = 6;

pub const ELEMENT_TYPES: [ElementType; 9] = {
    use ElementType::*;
    [I8, U8, I16, U16, I32, U32, F32, F64, Other]
};
