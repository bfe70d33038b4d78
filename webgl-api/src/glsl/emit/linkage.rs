//! What one stage needs to know of the rest of its program.

use std::collections::HashMap;

use crate::glsl::tree::{Module, Storage, Variable};

#[derive(Clone, Copy, Default)]
pub struct Linkage<'m> {
    /// The other stage, if that is known.
    pub other: Option<&'m Module>,
    /// The names of the variables that transform feedback records, whole or in part.
    pub captured: &'m [&'m str],
}

impl<'m> Linkage<'m> {
    /// The varyings of the other stage.
    pub fn partners(&self) -> HashMap<&'m str, &'m Variable> {
        let varyings = self
            .other
            .into_iter()
            .flat_map(|it| it.variables_in(Storage::Varying));
        varyings.map(|it| (it.declared.name.as_str(), it)).collect()
    }
}
