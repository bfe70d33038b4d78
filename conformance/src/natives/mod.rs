//! The functions of `native.js`, apart from WebGL's.

mod agenda;
mod files;
mod markup;
mod painting;
pub mod pictures;
mod platform;
mod selectors;
mod text;
mod urls;

use crate::engine::call::Native;
pub use platform::declare_module;

pub const TABLES: &[&[Native]] = &[
    agenda::NATIVES,
    files::NATIVES,
    markup::NATIVES,
    painting::NATIVES,
    pictures::NATIVES,
    platform::NATIVES,
    selectors::NATIVES,
    text::NATIVES,
    urls::NATIVES,
];
