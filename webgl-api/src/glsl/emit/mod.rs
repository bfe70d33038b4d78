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
mod samplers;
mod statements;
mod values;

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display};

pub use interface::ColorOutputs;

use super::environment::Extension;
use super::tree::{Module, Storage, StructId};
use super::types::{Base, Declared, Precision, StructName, Type};
use super::{Dialect, Extensions, Stage};
use names::Name;

/// `read_varyings` names the varyings that the next stage reads, if that is known.
pub fn emit(module: &Module, dialect: Dialect, read_varyings: Option<&HashSet<&str>>) -> String {
    let mut emitter = Emitter {
        module,
        dialect,
        read_varyings,
        struct_names: struct_names(module),
        colors: ColorOutputs::of(module),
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
    emitter.header() + &emitter.finished + &emitter.out
}

struct Emitter<'m> {
    module: &'m Module,
    dialect: Dialect,
    read_varyings: Option<&'m HashSet<&'m str>>,
    struct_names: Vec<Name<'m>>,
    colors: ColorOutputs,
    /// The extensions that the text so far needs from the driver.
    required: Extensions,
    /// Whole global declarations. A helper is added here, ahead of the function that needs it.
    finished: String,
    /// The declaration being written.
    out: String,
    indent: usize,
    /// How many helpers have been named.
    helpers: u32,
    named_constants: HashMap<(Precision, String), u32>,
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
        if self.module.stage == Stage::Fragment && self.dialect != Dialect::Core330 {
            let precision = self.module.highest_precision.keyword();
            put!(header, "precision {precision} float;\n");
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
                let name = names::field(structure, &field.declared.name);
                let declaration = self.declaration(&field.declared, name);
                put!(self.out, "  {declaration};\n");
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

    /// `precision type name[length]`.
    fn typed<N: Display>(
        &self,
        ty: Type,
        precision: Option<Precision>,
        name: N,
    ) -> impl Display + use<'m, N> {
        let precision = precision.filter(|_| self.dialect != Dialect::Core330);
        let base = self.base_name(ty.base);
        fmt::from_fn(move |f| {
            if let Some(precision) = precision {
                write!(f, "{} ", precision.keyword())?;
            }
            write!(f, "{base} {name}")?;
            ty.array.map_or(Ok(()), |length| write!(f, "[{length}]"))
        })
    }

    fn declaration<N: Display>(&self, declared: &Declared, name: N) -> impl Display + use<'m, N> {
        self.typed(declared.ty, declared.precision, name)
    }
}
