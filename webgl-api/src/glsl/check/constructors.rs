//! Constructors of scalars, vectors, matrices and structures.

use super::Checker;
use crate::glsl::diagnostics::Result;
use crate::glsl::preprocess::Token;
use crate::glsl::tree::{Callee, Dependence, ExpressionId, Node};
use crate::glsl::types::{Base, StructId, Type};

impl Checker<'_> {
    pub(super) fn construct(
        &mut self,
        at: &Token,
        base: Base,
        arguments: &[ExpressionId],
    ) -> Result<ExpressionId> {
        let ty = Type::of(base);
        if ty == Type::VOID || self.holds_sampler(ty) {
            return Err(at.fault("this type has no constructor"));
        }
        match base {
            Base::Struct(id) => self.check_fields(at, id, arguments)?,
            _ => self.check_components(at, ty, arguments)?,
        }
        let Some(values) = self.values(arguments) else {
            let node = Node::Call(Callee::Constructor, arguments.into());
            return self.add(at, node, ty, arguments, Dependence::Constants);
        };
        let wanted = self.module.contents(ty).scalars as usize;
        let mut value = values.concat();
        match (base, self.module[arguments[0]].ty.base) {
            (Base::Matrix(size), Base::Matrix(from)) => {
                value = resized_matrix(size.into(), &value, from.into(), 1.0);
            }
            (Base::Matrix(size), _) if value.len() == 1 => {
                value = resized_matrix(size.into(), &[], 0, value[0]);
            }
            // Repeats a lone scalar, or drops the end of the last argument.
            _ => value.resize(wanted, value[0]),
        }
        self.folded(at, ty, &value, arguments)
    }

    fn check_fields(&self, at: &Token, id: StructId, arguments: &[ExpressionId]) -> Result<()> {
        let fields = &self.module[id].fields;
        if fields.len() != arguments.len() {
            return Err(at.fault(format!(
                "this structure has {} field(s), but is given {} value(s)",
                fields.len(),
                arguments.len()
            )));
        }
        for (field, &argument) in fields.iter().zip(arguments) {
            let what = format!("the field `{}`", field.declared.name);
            self.expect_type(at, &what, field.declared.ty, argument)?;
        }
        Ok(())
    }

    fn check_components(&self, at: &Token, ty: Type, arguments: &[ExpressionId]) -> Result<()> {
        let wanted = self.module.contents(ty).scalars;
        let mut given = 0;
        for &argument in arguments {
            let from = self.module[argument].ty;
            if from.scalar().is_none() {
                return Err(at.fault(format!("cannot be made from `{}`", self.type_of(argument))));
            }
            if let (Base::Matrix(_), Base::Matrix(_)) = (ty.base, from.base) {
                return match arguments {
                    [_] => Ok(()),
                    _ => Err(at.fault("a matrix made from a matrix takes no other argument")),
                };
            }
            if given >= wanted {
                return Err(at.fault(format!(
                    "too many arguments: the earlier ones already give all {wanted} component(s)"
                )));
            }
            given += self.module.contents(from).scalars;
        }
        if given != 1 && given < wanted {
            return Err(at.fault(format!(
                "this needs {wanted} component(s), but the arguments give {given}"
            )));
        }
        Ok(())
    }
}

/// `matrix` in the top left corner, and `diagonal` down the rest of the diagonal.
fn resized_matrix(size: usize, matrix: &[f64], from: usize, diagonal: f64) -> Vec<f64> {
    let entry = |index: usize| match (index / size, index % size) {
        (column, row) if column.max(row) < from => matrix[column * from + row],
        (column, row) if column == row => diagonal,
        _ => 0.0,
    };
    (0..size * size).map(entry).collect()
}
