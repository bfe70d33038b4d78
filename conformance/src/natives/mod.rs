//! The functions of `native.js`, apart from WebGL's.

mod agenda;
mod files;
mod painting;
pub mod pictures;
mod platform;
mod text;
mod urls;

use crate::engine::call::Native;
pub use platform::declare_module;

pub const TABLES: &[&[Native]] = &[
    agenda::NATIVES,
    files::NATIVES,
    painting::NATIVES,
    pictures::NATIVES,
    platform::NATIVES,
    text::NATIVES,
    urls::NATIVES,
];
