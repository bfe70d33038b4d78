//! The warning for a uniform that no shader declares.
//!
//! Engines ask each program for every name that they know, and set only those that they find. So
//! a name that does not look misspelt is no mistake until a null location is set.

use crate::{
    WebGlRenderingContext,
    diagnostics::{Warning, is_misspelling},
    objects::Executable,
};

const NAMES_IN_A_WARNING: usize = 32;
const NAMES_REMEMBERED: usize = 8;

/// The warning that is due now for asking for `name`, if any.
pub(super) fn note(linked: &Executable, name: &str) -> Option<Warning> {
    let mut uniforms = linked.interface.uniforms.iter();
    if uniforms.any(|it| is_misspelling(name, &it.name)) {
        return Some(warning(linked, name.to_owned()));
    }
    let mut names = linked.unknown_names.borrow_mut();
    if names.len() < NAMES_REMEMBERED && !names.iter().any(|it| it == name) {
        names.push(name.to_owned());
    }
    None
}

impl WebGlRenderingContext {
    #[cold]
    #[track_caller]
    pub(super) fn note_null_location(&self, call: &'static str) {
        self.with_state(|state| {
            if let Some(linked) = state.program.linked() {
                let names = linked.unknown_names.take().into_iter();
                state.warnings.extend(names.map(|it| warning(linked, it)));
            }
        });
        self.log_warnings(call);
    }
}

fn warning(linked: &Executable, name: String) -> Warning {
    let known = linked.interface.uniforms.iter().map(|it| it.name.clone());
    Warning::UnknownUniform {
        name,
        known: known.take(NAMES_IN_A_WARNING).collect(),
    }
}
