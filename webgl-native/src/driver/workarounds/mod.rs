//! The workarounds that are too long to stand where they act.

mod rgb16f_mipmaps;
mod scissor_leak;
