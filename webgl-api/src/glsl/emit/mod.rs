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

mod expressions;
mod interface;
pub mod names;
mod precision;
mod samplers;
mod statements;
mod values;

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display};

pub use interface::ColorOutputs;

use super::builtins::BuiltinVariable;
use super::environment::Extension;
use super::tree::{Module, Storage};
use super::types::{Base, StructId, StructName, Type};
use super::{Dialect, Extensions};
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
            && interface::is_reread(module, BuiltinVariable::PointSize),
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

struct Emitter<'m> {
    module: &'m Module,
    dialect: Dialect,
    /// The varyings that the next stage reads.
    read_varyings: Option<HashSet<&'m str>>,
    narrowed: Narrowed<'m>,
    struct_names: Vec<Name<'m>>,
    colors: ColorOutputs,
    /// Whether a plain variable stands for `gl_PointSize` until the shader ends.
    copies_point_size: bool,
    /// The extensions that the text so far needs from the driver.
    required: Extensions,
    /// Whole global declarations. A helper is added here, ahead of the function that needs it.
    finished: String,
    /// The declaration being written.
    out: String,
    indent: usize,
    /// How many helpers have been named.
    helpers: u32,
    named_constants: HashMap<String, u32>,
    zeroed_structs: HashSet<StructId>,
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

impl<'m> Emitter<'m> {
    fn header(&self) -> String {
        let mut header = String::from(match self.dialect {
            Dialect::Es100 => "#version 100\n",
            Dialect::Es300 => "#version 300 es\n",
            Dialect::Core330 => "#version 330 core\n",
        });
        for extension in self.required.iter() {
            let is_core = match self.dialect {
                Dialect::Es100 => false,
                Dialect::Es300 => extension != Extension::BlendFuncExtended,
                Dialect::Core330 => true,
            };
            if !is_core {
                put!(header, "#extension {} : require\n", extension.glsl_name());
            }
        }
        if self.dialect != Dialect::Core330 {
            header += &precision::defaults(self.module);
        }
        header
    }

    fn require(&mut self, extension: Extension) {
        *self.required.flag(extension) = true;
    }

    fn finish_item(&mut self) {
        self.finished.push_str(&self.out);
        self.out.clear();
    }

    /// What `write` writes, kept apart from the declaration being written.
    fn capture(&mut self, write: impl FnOnce(&mut Self)) -> String {
        let (outer, indent) = (
            std::mem::take(&mut self.out),
            std::mem::take(&mut self.indent),
        );
        write(self);
        self.indent = indent;
        std::mem::replace(&mut self.out, outer)
    }

    fn next_helper(&mut self) -> u32 {
        self.helpers += 1;
        self.helpers
    }

    fn start_line(&mut self) {
        // Deeper indentation would only make the text grow faster than the source.
        self.out
            .extend(std::iter::repeat_n("  ", self.indent.min(12)));
    }

    fn structs(&mut self) {
        let module = self.module;
        for (id, structure) in module.structs.iter().enumerate() {
            if structure.name == StructName::DepthRange {
                continue;
            }
            put!(self.out, "struct {} {{\n", self.struct_names[id]);
            for field in &structure.fields {
                let (name, ty) = (&field.declared.name, field.declared.ty);
                let precision = self.narrowed.of_field(StructId(id as u32), ty);
                let declaration = self.declaration(ty, names::field(structure, name));
                put!(self.out, "  {precision}{declaration};\n");
            }
            self.out.push_str("};\n");
        }
    }

    fn base_name(&self, base: Base) -> Name<'m> {
        match base {
            Base::Struct(id) => self.struct_names[id.0 as usize],
            _ => names::verbatim(base.keyword()),
        }
    }

    /// `type name[length]`.
    fn declaration<N: Display>(&self, ty: Type, name: N) -> impl Display + use<'m, N> {
        let base = self.base_name(ty.base);
        fmt::from_fn(move |f| {
            write!(f, "{base} {name}")?;
            ty.array.map_or(Ok(()), |length| write!(f, "[{length}]"))
        })
    }
}
