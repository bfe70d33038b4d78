//! The workarounds that are too long to stand where they act.

mod bindings;
pub(super) mod blit_region;
mod claims;
mod first_instance;
mod levels;
mod lone_stencil;
mod rgb16f_mipmaps;
mod scissor_leak;
mod srgb_clear;
mod storage;
