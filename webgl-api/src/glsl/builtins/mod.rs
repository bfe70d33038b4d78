//! The functions, variables and constants that the language and its extensions declare.

mod availability;
mod common;
mod es100;
mod es300;
mod function;
mod lookups;
mod patterns;
mod variables;

use std::sync::LazyLock;

pub use availability::Availability;
pub use function::BuiltinFunction;
pub use variables::{BuiltinVariable, DEPTH_RANGE_TYPE, builtin_constant};

use super::environment::Version;

/// The functions of a name, whether or not a given shader of this version can see them.
pub fn functions_named(
    name: &str,
    version: Version,
) -> impl Iterator<Item = &'static BuiltinFunction> {
    let rows = BY_LENGTH[version as usize]
        .get(name.len())
        .map_or(&[][..], Vec::as_slice);
    rows.iter().copied().filter(move |row| row.name == name)
}

/// For each version, the functions by the lengths of their names.
static BY_LENGTH: LazyLock<[Vec<Vec<&BuiltinFunction>>; 2]> = LazyLock::new(|| {
    let es100 = [common::FUNCTIONS, es100::FUNCTIONS, &[]];
    let es300 = [common::FUNCTIONS, es300::FUNCTIONS, lookups::FUNCTIONS];
    [es100, es300].map(|tables| {
        let mut groups = Vec::new();
        for row in tables.into_iter().flatten() {
            groups.resize(groups.len().max(row.name.len() + 1), Vec::new());
            groups[row.name.len()].push(row);
        }
        groups
    })
});
