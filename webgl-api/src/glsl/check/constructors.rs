//! Constructors of scalars, vectors, matrices, structures and arrays.

use super::Checker;
use super::declarations::check_size;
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
        let converted = values
            .iter()
            .zip(arguments)
            .flat_map(|(&value, &argument)| {
                let scalars = ty.scalar().zip(self.module[argument].ty.scalar());
                value
                    .iter()
                    .map(move |&x| scalars.map_or(x, |(to, from)| to.convert_from(from, x)))
            });
        let mut value: Vec<_> = converted.collect();
        match (base, self.module[arguments[0]].ty.base) {
            (Base::Matrix(columns, rows), Base::Matrix(from_columns, from_rows)) => {
                value = resized_matrix([columns, rows], &value, [from_columns, from_rows], 1.0);
            }
            (Base::Matrix(columns, rows), _) if value.len() == 1 => {
                value = resized_matrix([columns, rows], &[], [0, 0], value[0]);
            }
            // Repeats a lone scalar, or drops the end of the last argument.
            _ => value.resize(wanted, value[0]),
        }
        self.folded(at, ty, &value, arguments)
    }

    /// `base[length](arguments)`. A length of zero stands for `[]`.
    pub fn construct_array(
        &mut self,
        at: &Token,
        base: Base,
        length: u32,
        arguments: &[ExpressionId],
    ) -> Result<ExpressionId> {
        let (element, given) = (Type::of(base), arguments.len() as u32);
        if element == Type::VOID || self.holds_sampler(element) {
            return Err(at.fault("this type has no constructor"));
        }
        if given == 0 {
            return Err(at.fault("an array needs at least one element"));
        }
        if length != 0 && length != given {
            return Err(at.fault(format!(
                "this array has {length} element(s), but is given {given} value(s)"
            )));
        }
        for &argument in arguments {
            self.expect_type(at, "an element", element, argument)?;
        }
        let ty = Type {
            base,
            array: Some(given),
        };
        check_size(at, self.module.contents(ty))?;
        match self.values(arguments).map(|values| values.concat()) {
            Some(value) => self.folded(at, ty, &value, arguments),
            None => {
                let node = Node::Call(Callee::Constructor, arguments.into());
                self.add(at, node, ty, arguments, Dependence::Constants)
            }
        }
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
            if let (Base::Matrix(..), Base::Matrix(..)) = (ty.base, from.base) {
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
fn resized_matrix(size: [u8; 2], matrix: &[f64], from: [u8; 2], diagonal: f64) -> Vec<f64> {
    let ([columns, rows], [from_columns, from_rows]) =
        (size.map(usize::from), from.map(usize::from));
    let entry = |index: usize| match (index / rows, index % rows) {
        (column, row) if column < from_columns && row < from_rows => {
            matrix[column * from_rows + row]
        }
        (column, row) if column == row => diagonal,
        _ => 0.0,
    };
    (0..columns * rows).map(entry).collect()
}
