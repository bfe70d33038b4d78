//! Writes a checked shader in the driver's language.
//!
//! Only what `main` reaches is written, with constants folded, so the driver has less to compile
//! than the user wrote. Variables start at zero, and variable indices are clamped.

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        let _ = std::fmt::Write::write_fmt(&mut $out, format_args!($($format)*));
    }};
}

mod emitter;
mod expressions;
mod interface;
pub mod names;
mod outputs;
mod precision;
mod samplers;
mod statements;
mod values;

use std::collections::{HashMap, HashSet};

pub use outputs::ColorOutputs;

use super::builtins::BuiltinVariable;
use super::tree::{Module, Storage};
use super::types::{Base, StructId};
use super::{Dialect, Extensions};
use emitter::Emitter;
use names::Name;
use precision::Narrowed;

/// `next` is the fragment shader that follows a vertex shader, if that is known.
pub fn emit(module: &Module, dialect: Dialect, next: Option<&Module>) -> String {
    let mut emitter = Emitter {
        module,
        dialect,
        read_varyings: next.map(|next| next.active_names(Storage::Varying)),
        narrowed: Narrowed::of(module, next.filter(|_| dialect != Dialect::Core330)),
        struct_names: struct_names(module),
        colors: ColorOutputs::of(module, dialect),
        copies_point_size: dialect == Dialect::Es100
            && outputs::is_reread(module, BuiltinVariable::PointSize),
        required: Extensions::default(),
        finished: String::new(),
        out: String::new(),
        indent: 0,
        helpers: 0,
        named_constants: HashMap::new(),
        zeroed_structs: HashSet::new(),
    };
    emitter.structs();
    emitter.globals();
    emitter.finish_item();
    for &function in &module.reachable {
        emitter.function(function);
        emitter.finish_item();
    }
    emitter.copy_colors();
    emitter.copy_point_size();
    emitter.header() + &emitter.finished + &emitter.out
}

fn struct_names(module: &Module) -> Vec<Name<'_>> {
    let mut first_uniforms = vec![None; module.structs.len()];
    for uniform in module.variables_in(Storage::Uniform) {
        if let Base::Struct(id) = uniform.declared.ty.base {
            first_uniforms[id.0 as usize].get_or_insert(uniform.declared.name.as_str());
        }
    }
    let name = |(id, uniform)| names::structure(module, StructId(id), uniform);
    (0..).zip(first_uniforms).map(name).collect()
}
