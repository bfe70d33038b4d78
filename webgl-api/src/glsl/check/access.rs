//! Parts of a value: indices, fields and swizzles.

use super::Checker;
use crate::glsl::Stage;
use crate::glsl::builtins::BuiltinVariable;
use crate::glsl::diagnostics::Result;
use crate::glsl::environment::Extension;
use crate::glsl::preprocess::Token;
use crate::glsl::tree::{Constant, Dependence, ExpressionId, Node, Storage};
use crate::glsl::types::{Base, Declared, Scalar, StructId, Type};

impl<'a> Checker<'a> {
    pub fn index(
        &mut self,
        at: &Token,
        base: ExpressionId,
        index: ExpressionId,
    ) -> Result<ExpressionId> {
        let Some((ty, length)) = self.module[base].ty.indexed() else {
            return Err(at.fault(format!("`{}` cannot be indexed", self.type_of(base))));
        };
        self.expect_type(at, "an index", Type::INT, index)?;
        let storage = match self.module[self.module.root(base)].node {
            Node::Variable(id) => Some(self.module[id].storage),
            _ => None,
        };
        if let Some(&[position]) = self.module.value(index) {
            if !(0.0..f64::from(length)).contains(&position) {
                let name = self.type_of(base);
                let lacks_buffers = storage == Some(Storage::Builtin(BuiltinVariable::FragData))
                    && !self.module.directives.extensions.draw_buffers;
                let fix = lacks_buffers.then(|| Extension::DrawBuffers.how_to_enable());
                return Err(at
                    .fault(format!("index {position} is out of range for `{name}`"))
                    .with_optional_fix(fix));
            }
            if let Some(whole) = self.constant(base) {
                let skipped = position as u32 * self.module.contents(ty).scalars as u32;
                let start = whole.start + skipped;
                return self.add_constant(at, ty, Constant { start, ..whole });
            }
        }
        // Appendix A, "Indexing of Arrays, Vectors and Matrices".
        let takes_any_index = self.module.stage == Stage::Vertex
            && storage == Some(Storage::Uniform)
            && !ty.base.is_sampler();
        if !takes_any_index && self.module[index].dependence > Dependence::LoopIndices {
            return Err(at
                .fault("this index can be made only of constants and loop indices")
                .with_fix(
                    "loop over every element, and act on the one whose index is the wanted one",
                ));
        }
        let node = Node::Index(base, index);
        self.add(at, node, ty, &[base, index], Dependence::Constants)
    }

    /// `base.name`.
    pub fn select(&mut self, base: ExpressionId, name: &Token<'a>) -> Result<ExpressionId> {
        match self.module[base].ty.plain() {
            Some(Base::Struct(id)) => self.field(base, id, name),
            Some(Base::Vector(scalar, size @ 2..)) => self.swizzle(base, scalar, size, name),
            _ => Err(name.fault(format!("`{}` has no fields", self.type_of(base)))),
        }
    }

    fn field(
        &mut self,
        base: ExpressionId,
        of: StructId,
        name: &Token<'a>,
    ) -> Result<ExpressionId> {
        let Some(&position) = self.fields.get(&(of, name.text)) else {
            return Err(name.fault(format!("`{}` has no such field", self.type_of(base))));
        };
        let field = &self.module[of].fields[position as usize];
        let Declared { ty, precision, .. } = field.declared;
        match self.constant(base) {
            Some(whole) => {
                let start = whole.start + field.start;
                self.add_constant(name, ty, Constant { start, precision })
            }
            None => {
                let node = Node::Field(base, position);
                self.add(name, node, ty, &[base], Dependence::Constants)
            }
        }
    }

    fn swizzle(
        &mut self,
        base: ExpressionId,
        scalar: Scalar,
        size: u8,
        name: &Token,
    ) -> Result<ExpressionId> {
        let count = name.text.len();
        let within = |set: &str| {
            let mut components = [0; 4];
            for (index, letter) in name.text.chars().enumerate() {
                *components.get_mut(index)? = set[..size.into()].find(letter)? as u8;
            }
            Some(components)
        };
        let sets = ["xyzw", "rgba", "stpq"];
        let Some(components) = sets.into_iter().find_map(within) else {
            let [a, b, c] = sets.map(|set| &set[..size.into()]);
            return Err(name.fault(format!(
                "a swizzle of `{}` is up to four letters from one of `{a}`, `{b}` and `{c}`",
                self.type_of(base)
            )));
        };
        let ty = Type::vector(scalar, count as u8);
        match self.module.value(base) {
            Some(value) => {
                let picked = components.map(|component| value[usize::from(component)]);
                self.folded(name, ty, &picked[..count], &[base])
            }
            None => {
                let node = Node::Swizzle(base, components);
                self.add(name, node, ty, &[base], Dependence::Constants)
            }
        }
    }
}
