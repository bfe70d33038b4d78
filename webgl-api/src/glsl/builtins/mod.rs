//! The functions, variables and constants that the language and its extensions declare.

mod availability;
mod common;
mod es100;
mod es300;
mod function;
mod lookups;
mod patterns;
mod variables;

pub use availability::Availability;
pub use function::BuiltinFunction;
pub use variables::{BuiltinVariable, DEPTH_RANGE_TYPE, builtin_constant};

use super::environment::Version;

/// The functions of a name, whether or not a given shader of this version can see them.
pub fn functions_named(
    name: &str,
    version: Version,
) -> impl Iterator<Item = &'static BuiltinFunction> {
    let tables = match version {
        Version::Es100 => [common::FUNCTIONS, es100::FUNCTIONS, &[]],
        Version::Es300 => [common::FUNCTIONS, es300::FUNCTIONS, lookups::FUNCTIONS],
    };
    tables
        .into_iter()
        .flatten()
        .filter(move |row| row.name == name)
}
