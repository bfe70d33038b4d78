//! WebGL 1.0 as its specification defines it.

#![forbid(unsafe_code)]

pub mod glsl;
