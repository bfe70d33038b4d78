//! The functions of `native.js`, apart from WebGL's.

mod agenda;
mod context2d;
mod files;
mod markup;
pub mod pictures;
mod platform;
mod selectors;
mod urls;

use crate::engine::call::Native;
pub use platform::declare_module;

pub const TABLES: &[&[Native]] = &[
    agenda::NATIVES,
    context2d::NATIVES,
    files::NATIVES,
    markup::NATIVES,
    pictures::NATIVES,
    platform::NATIVES,
    selectors::NATIVES,
    urls::NATIVES,
];
