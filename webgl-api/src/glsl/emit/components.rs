//! Spells out, component by component, what some drivers get wrong when it is written whole.

use std::iter::zip;

use super::Emitter;
use crate::glsl::tree::{ExpressionId, Node};
use crate::glsl::types::{Base, Type};

fn is_scalar(base: Base) -> bool {
    matches!(base, Base::Vector(_, 1))
}

/// The scalars of a variable, in the order that a constructor takes them.
fn scalars(name: String, base: Base) -> Vec<String> {
    match base {
        Base::Vector(_, size @ 2..) => (0..size).map(|at| format!("{name}[{at}]")).collect(),
        Base::Matrix(columns, rows) => (0..columns * rows)
            .map(|at| format!("{name}[{}][{}]", at / rows, at % rows))
            .collect(),
        _ => vec![name],
    }
}

/// The scalars that make `result` from parameters named `p0` onwards.
fn parts(result: Base, parameters: &[Base]) -> Vec<String> {
    let count = match (result, parameters) {
        (Base::Matrix(columns, rows), &[Base::Matrix(has_columns, has_rows)]) => {
            let entry = |column, row| match column < has_columns && row < has_rows {
                true => format!("p0[{column}][{row}]"),
                false => format!("{}.0", u8::from(column == row)),
            };
            return (0..columns * rows)
                .map(|at| entry(at / rows, at % rows))
                .collect();
        }
        (Base::Matrix(columns, rows), _) => columns * rows,
        (Base::Vector(_, size), _) => size,
        _ => 0,
    };
    let all = zip(0.., parameters).flat_map(|(at, &base)| scalars(format!("p{at}"), base));
    all.take(count.into()).collect()
}

impl Emitter<'_> {
    /// Writes the name of a function to call in place of a constructor, if it needs one, and says
    /// whether it did. A function evaluates each argument once, wherever the constructor stands.
    pub(super) fn scalar_constructor(&mut self, result: Type, arguments: &[ExpressionId]) -> bool {
        let module = self.module;
        let is_numeric = matches!(result.plain(), Some(Base::Vector(..) | Base::Matrix(..)));
        if !module.workarounds.scalarize_constructors || !is_numeric {
            return false;
        }
        let parameters: Vec<_> = arguments.iter().map(|&id| module[id].ty.base).collect();
        if parameters.iter().copied().all(is_scalar) {
            return false;
        }
        let ty = result.base.keyword();
        let list = zip(0.., &parameters).map(|(at, base)| format!("{} p{at}", base.keyword()));
        let head = format!("{ty} webgl_{ty}({})", list.collect::<Vec<_>>().join(", "));
        if self.scalar_constructors.insert(head.clone()) {
            let parts = parts(result.base, &parameters).join(", ");
            put!(self.finished, "{head} {{ return {ty}({parts}); }}\n");
        }
        put!(self.out, "webgl_{ty}");
        true
    }

    /// If a variable index into `vector` must not meet a swizzle: what is under its swizzles, and
    /// the component of that which each index stands for.
    pub(super) fn unswizzled(&self, vector: ExpressionId) -> Option<(ExpressionId, Vec<u8>)> {
        let module = self.module;
        let (Node::Swizzle(..), Some((_, length))) =
            (&module[vector].node, module[vector].ty.indexed())
        else {
            return None;
        };
        if !module.workarounds.unswizzle_indexed_vectors {
            return None;
        }
        let (mut under, mut order) = (vector, (0..length as u8).collect::<Vec<_>>());
        while let Node::Swizzle(base, components) = module[under].node {
            order
                .iter_mut()
                .for_each(|at| *at = components[usize::from(*at)]);
            under = base;
        }
        Some((under, order))
    }
}
