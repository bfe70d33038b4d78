//! The text written so far, and what every part of the output needs.

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display};

use super::names::{self, Name};
use super::outputs::ColorOutputs;
use super::precision::{self, Narrowed};
use crate::glsl::environment::Extension;
use crate::glsl::tree::Module;
use crate::glsl::types::{Base, StructId, StructName, Type};
use crate::glsl::{Dialect, Extensions};

pub struct Emitter<'m> {
    pub(super) module: &'m Module,
    pub(super) dialect: Dialect,
    /// The varyings that the next stage reads.
    pub(super) read_varyings: Option<HashSet<&'m str>>,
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
    pub(super) zeroed_structs: HashSet<StructId>,
}

impl<'m> Emitter<'m> {
    pub(super) fn header(&self) -> String {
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

    pub(super) fn base_name(&self, base: Base) -> Name<'m> {
        match base {
            Base::Struct(id) => self.struct_names[id.0 as usize],
            _ => names::verbatim(base.keyword()),
        }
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
