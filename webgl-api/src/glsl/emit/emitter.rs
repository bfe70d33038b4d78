//! The text written so far, and what every part of the output needs.

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display};

use super::linkage::Linkage;
use super::names::{self, Name};
use super::outputs::ColorOutputs;
use super::precision::Narrowed;
use crate::glsl::extensions::Extension;
use crate::glsl::tree::{Module, Variable};
use crate::glsl::types::{Base, StructId, StructName, Type};
use crate::glsl::{Dialect, Extensions};

pub struct Emitter<'m> {
    pub(super) module: &'m Module,
    pub(super) dialect: Dialect,
    pub(super) linkage: Linkage<'m>,
    /// The varyings of the other stage.
    pub(super) partners: HashMap<&'m str, &'m Variable>,
    pub(super) narrowed: Narrowed<'m>,
    pub(super) struct_names: Vec<Name<'m>>,
    pub(super) colors: ColorOutputs,
    /// Whether a plain variable stands for `gl_PointSize` until the shader ends.
    pub(super) copies_point_size: bool,
    /// The extensions that the text so far needs from the driver.
    pub(super) required: Extensions,
    /// Whole global declarations. A helper is added here, ahead of the function that needs it.
    pub(super) finished: String,
    /// The declaration being written.
    pub(super) out: String,
    pub(super) indent: usize,
    /// How many helpers have been named.
    pub(super) helpers: u32,
    pub(super) named_constants: HashMap<String, u32>,
    /// The numbers of constants that hold arrays, by where their scalars start.
    pub(super) named_arrays: HashMap<(u32, Type), u32>,
    /// The substitutes for built-in functions so far, each with the size of its vectors.
    pub(super) substitutes: HashSet<(&'static str, u8)>,
    /// The heads of the functions that stand for constructors.
    pub(super) scalar_constructors: HashSet<String>,
    pub(super) zeroed_structs: HashSet<StructId>,
}

impl<'m> Emitter<'m> {
    pub(super) fn require(&mut self, extension: Extension) {
        *self.required.flag(extension) = true;
    }

    pub(super) fn finish_item(&mut self) {
        self.finished.push_str(&self.out);
        self.out.clear();
    }

    /// What `write` writes, kept apart from the declaration being written.
    pub(super) fn capture(&mut self, write: impl FnOnce(&mut Self)) -> String {
        let (outer, indent) = (
            std::mem::take(&mut self.out),
            std::mem::take(&mut self.indent),
        );
        write(self);
        self.indent = indent;
        std::mem::replace(&mut self.out, outer)
    }

    pub(super) fn next_helper(&mut self) -> u32 {
        self.helpers += 1;
        self.helpers
    }

    pub(super) fn start_line(&mut self) {
        // Deeper indentation would only make the text grow faster than the source.
        self.out
            .extend(std::iter::repeat_n("  ", self.indent.min(12)));
    }

    pub(super) fn structs(&mut self) {
        let module = self.module;
        for (id, structure) in module.structs.iter().enumerate() {
            if matches!(
                structure.name,
                StructName::DepthRange | StructName::Block(_)
            ) {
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

    pub(super) fn base_name(&self, base: Base) -> Name<'m> {
        match base {
            Base::Struct(id) => self.struct_names[id.0 as usize],
            _ => names::verbatim(base.keyword()),
        }
    }

    /// `type[length]`.
    pub(super) fn type_name(&self, ty: Type) -> impl Display + use<'m> {
        let base = self.base_name(ty.base);
        fmt::from_fn(move |f| {
            write!(f, "{base}")?;
            ty.array.map_or(Ok(()), |length| write!(f, "[{length}]"))
        })
    }

    /// `type name[length]`.
    pub(super) fn declaration<N: Display>(&self, ty: Type, name: N) -> impl Display + use<'m, N> {
        let base = self.base_name(ty.base);
        fmt::from_fn(move |f| {
            write!(f, "{base} {name}")?;
            ty.array.map_or(Ok(()), |length| write!(f, "[{length}]"))
        })
    }
}
