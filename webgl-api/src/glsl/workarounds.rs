//! Rewrites the expressions that some drivers miscompile. `emit` has the other [`Workarounds`].
//!
//! [`Workarounds`]: super::Workarounds

use super::Workarounds;
use super::build;
use super::builtins::functions_named;
use super::environment::Version;
use super::tree::{BinaryOperator, Callee, ExpressionId, Module, Node, UnaryOperator};
use super::types::{Base, Scalar, Type};

pub fn apply(module: &mut Module) {
    if module.workarounds == Workarounds::default() {
        return;
    }
    for id in (0..module.expressions.len() as u32).map(ExpressionId) {
        if let Some(node) = replacement(module, id) {
            module[id].node = node;
        }
    }
}

fn replacement(module: &mut Module, id: ExpressionId) -> Option<Node> {
    use BinaryOperator::{And, Or, Subtract};
    let wanted = module.workarounds;
    Some(match module[id].node {
        Node::Binary(And, left, right) if wanted.unfold_short_circuits => {
            Node::Conditional([left, right, build::boolean(module, false)])
        }
        Node::Binary(Or, left, right) if wanted.unfold_short_circuits => {
            Node::Conditional([left, build::boolean(module, true), right])
        }
        Node::Unary(UnaryOperator::Negate, operand)
            if wanted.rewrite_float_negation && module[id].ty.scalar() == Some(Scalar::Float) =>
        {
            Node::Binary(
                Subtract,
                build::constant(module, Type::FLOAT, &[0.0]),
                operand,
            )
        }
        Node::Call(Callee::Builtin(builtin), ref arguments)
            if wanted.pre_add_texel_fetch_offsets && builtin.name == "texelFetchOffset" =>
        {
            let [sampler, position, level, offset] = arguments[..].try_into().ok()?;
            let (ty, mut offset) = (module[position].ty, module.value(offset)?.to_vec());
            // A layer has no offset.
            offset.resize(module.contents(ty).scalars as usize, 0.0);
            let offset = build::constant(module, ty, &offset);
            let sum = build::node(
                module,
                ty,
                Node::Binary(BinaryOperator::Add, position, offset),
            );
            let fetch = functions_named("texelFetch", module.version()).next()?;
            Node::Call(Callee::Builtin(fetch), [sampler, sum, level].into())
        }
        Node::Call(Callee::Constructor, ref arguments)
            if wanted.limit_conversions && module.version() == Version::Es300 =>
        {
            let largest = match module[id].ty.scalar()? {
                Scalar::Int => 2_f32.powi(31).next_down(),
                Scalar::UInt => 2_f32.powi(32).next_down(),
                _ => return None,
            };
            let mut arguments = arguments.clone();
            for argument in &mut arguments {
                *argument = at_most(module, *argument, largest).unwrap_or(*argument);
            }
            Node::Call(Callee::Constructor, arguments)
        }
        _ => return None,
    })
}

/// `min(value, largest)`, if that is a float or a vector of them that is not constant.
fn at_most(module: &mut Module, value: ExpressionId, largest: f32) -> Option<ExpressionId> {
    let ty = module[value].ty;
    if !matches!(ty.plain()?, Base::Vector(Scalar::Float, _)) || module.value(value).is_some() {
        return None;
    }
    let min = Callee::Builtin(functions_named("min", module.version()).next()?);
    let limit = build::constant(module, Type::FLOAT, &[largest.into()]);
    Some(build::node(
        module,
        ty,
        Node::Call(min, [value, limit].into()),
    ))
}
