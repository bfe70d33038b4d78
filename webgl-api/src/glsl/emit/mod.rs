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

mod components;
mod emitter;
mod expressions;
mod header;
mod interface;
mod linkage;
pub mod names;
mod outputs;
mod precision;
mod samplers;
mod statements;
mod substitutes;
mod values;
mod wrapper;

use std::collections::{HashMap, HashSet};

pub use linkage::Linkage;
pub use outputs::ColorOutputs;
pub use wrapper::switched_distances;

use super::builtins::BuiltinVariable;
use super::tree::{Module, Storage};
use super::types::{Base, StructId};
use super::{Dialect, Extensions, Stage};
use emitter::Emitter;
use names::Name;
use precision::Narrowed;

pub fn emit(module: &Module, dialect: Dialect, linkage: Linkage) -> String {
    let next = linkage.other.filter(|other| other.stage == Stage::Fragment);
    let mut emitter = Emitter {
        module,
        dialect,
        linkage,
        partners: linkage.partners(),
        narrowed: Narrowed::of(module, next.filter(|_| dialect != Dialect::Core330)),
        struct_names: struct_names(module),
        colors: ColorOutputs::of(module, dialect),
        copies_point_size: dialect == Dialect::Es100
            && outputs::is_reread(module, BuiltinVariable::PointSize),
        required: Extensions::default(),
        finished: String::with_capacity(2048),
        out: String::with_capacity(1024),
        indent: 0,
        helpers: 0,
        named_constants: HashMap::new(),
        named_arrays: HashMap::new(),
        substitutes: HashSet::new(),
        scalar_constructors: HashSet::new(),
        zeroed_structs: HashSet::new(),
    };
    emitter.structs();
    emitter.globals();
    emitter.finish_item();
    for &function in &module.reachable {
        emitter.function(function);
        emitter.finish_item();
    }
    emitter.wrapper();
    emitter.header() + &emitter.finished + &emitter.out
}

fn struct_names(module: &Module) -> Vec<Name<'_>> {
    let mut first_users = vec![None; module.structs.len()];
    for shared in &module.variables {
        if let (Storage::Uniform | Storage::Varying, Base::Struct(id)) =
            (shared.storage, shared.declared.ty.base)
        {
            first_users[id.0 as usize].get_or_insert(shared.declared.name.as_str());
        }
    }
    let name = |(id, user)| names::structure(module, StructId(id), user);
    (0..).zip(first_users).map(name).collect()
}
