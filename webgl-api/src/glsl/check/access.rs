//! Parts of a value: indices, fields and swizzles.

use super::Checker;
use crate::glsl::Stage;
use crate::glsl::builtins::BuiltinVariable;
use crate::glsl::diagnostics::Result;
use crate::glsl::extensions::Extension;
use crate::glsl::preprocess::Token;
use crate::glsl::tree::{BinaryOperator, Constant, Dependence, ExpressionId, Node, Storage};
use crate::glsl::types::{Base, Declared, Scalar, StructId, Type};

impl<'a> Checker<'a> {
    pub fn index(
        &mut self,
        at: &Token,
        base: ExpressionId,
        index: ExpressionId,
    ) -> Result<ExpressionId> {
        self.lengthen_distances(at, base, index)?;
        let Some((ty, length)) = self.module[base].ty.indexed() else {
            return Err(at.fault(format!("`{}` cannot be indexed", self.type_of(base))));
        };
        self.expect_integer(at, "an index", index)?;
        let storage = match self.module[self.module.root(base)].node {
            Node::Variable(id) => Some(self.module[id].storage),
            _ => None,
        };
        if let Some(&[position]) = self.module.value(index) {
            if !(0.0..f64::from(length)).contains(&position) {
                let name = self.type_of(base);
                let lacks_buffers = storage == Some(Storage::Builtin(BuiltinVariable::FragData))
                    && !self.module.directives.extensions.draw_buffers;
                let fix = lacks_buffers.then(|| match self.environment.webgl2 {
                    true => "write the shader in GLSL ES 3.00, with an `out` variable for each"
                        .to_owned(),
                    false => Extension::DrawBuffers.how_to_enable(),
                });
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
        if self.module.is_es300() {
            self.check_es300_index(at, base, storage, index)?;
        } else if !takes_any_index && self.module[index].dependence > Dependence::LoopIndices {
            let fault = at
                .fault("this index can be made only of constants and loop indices")
                .with_fix(
                    "loop over every element, and act on the one whose index is the wanted one",
                );
            return Err(if ty.base.is_sampler() {
                fault
            } else {
                self.or_use_es300(fault)
            });
        }
        let node = Node::Index(base, index);
        self.add(at, node, ty, &[base, index], Dependence::Constants)
    }

    fn check_es300_index(
        &self,
        at: &Token,
        base: ExpressionId,
        storage: Option<Storage>,
        index: ExpressionId,
    ) -> Result<()> {
        let ty = self.module[base].ty;
        let elements = match storage {
            _ if ty.array.is_none() || self.module.value(index).is_some() => return Ok(()),
            _ if ty.base.is_sampler() => "samplers",
            _ if self.module.block_name(ty).is_some() => "uniform blocks",
            Some(Storage::Output) => "fragment outputs",
            _ => return Ok(()),
        };
        Err(at
            .fault(format!(
                "in GLSL ES 3.00, an array of {elements} takes only constant indices"
            ))
            .with_fix("use a `switch`, with a `case` for each element"))
    }

    /// `array.length()`.
    pub fn length(&mut self, at: &Token, array: ExpressionId) -> Result<ExpressionId> {
        let Some(length) = self.module[array].ty.array else {
            let message = format!(
                "only an array has `.length()`, and this is `{}`",
                self.type_of(array)
            );
            let is_vector = matches!(self.module[array].ty.base, Base::Vector(Scalar::Float, _));
            return Err(at.fault(message).with_optional_fix(
                is_vector.then(|| "for the length of a vector, write `length(v)`".to_owned()),
            ));
        };
        if self.unsized_distances(array).is_some() {
            self.expect_whole_value(at, array)?;
        }
        let length = self.literal(at, Type::INT, &[length.into()])?;
        let mut effects = self.evaluated_parts(array);
        effects.retain(|&it| self.module.has_effect(it));
        effects.into_iter().rev().try_fold(length, |rest, effect| {
            let node = Node::Binary(BinaryOperator::Sequence, effect, rest);
            self.add(at, node, Type::INT, &[effect, rest], Dependence::Anything)
        })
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
