//! What one operation costs a driver to compile, where adding two floats costs 1.
//!
//! The weights come from timing a driver that compiles for the CPU, which is the slowest kind.

use crate::glsl::tree::{BinaryOperator, Callee, ExpressionId, Module, Node, Storage};
use crate::glsl::types::{Base, Type};

pub const BRANCH: u64 = 8;
pub const DISCARD: u64 = 48;
pub const LOOP: u64 = 48;

/// The scalar instructions of a node apart from its operands, and their weight.
pub fn operation(module: &Module, id: ExpressionId) -> (u64, u64) {
    let scalars = |id: ExpressionId| module.contents(module[id].ty).scalars;
    let node = &module[id].node;
    let widest = || node.operands().map(scalars).fold(scalars(id), u64::max);
    let (instructions, each) = match *node {
        Node::Constant(_) | Node::Variable(_) => (0, 0),
        Node::Index(base, index) if module.value(index).is_none() => {
            (scalars(id).min(16), variable_index(module, base, index))
        }
        Node::Swizzle(base, _) if matches!(module[base].node, Node::Swizzle(..)) => return (0, 1),
        Node::Index(..) | Node::Field(..) | Node::Swizzle(..) => (0, 0),
        Node::Binary(BinaryOperator::Sequence, ..) => return (0, 1),
        Node::Binary(BinaryOperator::Multiply, left, right)
        | Node::Assign(Some(BinaryOperator::Multiply), left, right) => {
            match (module[left].ty.base, module[right].ty.base) {
                (Base::Matrix(size, _), Base::Matrix(..)) => (widest() * u64::from(size), 2),
                _ => (widest(), 1),
            }
        }
        Node::Conditional(_) | Node::Binary(BinaryOperator::And | BinaryOperator::Or, ..) => {
            return (widest(), widest() + 2);
        }
        Node::Assign(None, ..) if module.contents(module[id].ty).has_array => {
            return (0, storage(module, module[id].ty));
        }
        // A copy vanishes early, but not before it has been inlined.
        Node::Assign(None, ..) | Node::Call(Callee::Constructor, _) => {
            return (0, widest().div_ceil(4));
        }
        Node::Call(Callee::Function(_), ref arguments) => {
            let copies = arguments.iter().map(|&id| copy(module, module[id].ty));
            return (0, 2 + copy(module, module[id].ty) + copies.sum::<u64>());
        }
        Node::Call(Callee::Builtin(builtin), _) if builtin.is_texture_lookup() => (1, 16),
        Node::Call(Callee::Builtin(builtin), _) => match builtin.name {
            "sin" | "cos" | "exp" | "exp2" | "log" | "log2" => (widest(), 16),
            "pow" | "tan" => (widest(), 24),
            "asin" | "acos" | "atan" => (16 * widest(), 3),
            "sinh" | "cosh" | "tanh" | "asinh" | "acosh" | "atanh" => (6 * widest(), 6),
            "inverse" => (8 * widest(), 1),
            "smoothstep" | "refract" => (6 * widest(), 1),
            // A chain of these takes time that grows as its square.
            "mix" => return (3 * widest(), 3 * widest() + 8),
            "mod" | "clamp" | "normalize" | "reflect" | "distance" | "cross" | "determinant" => {
                (3 * widest(), 1)
            }
            _ => (widest(), 1),
        },
        Node::Unary(..) | Node::Binary(..) | Node::Assign(..) => (widest(), 1),
    };
    (instructions, instructions * each)
}

/// Reading or writing one scalar. It costs most in memory that is written, unless the index is one
/// that unrolling may turn into a constant.
fn variable_index(module: &Module, base: ExpressionId, index: ExpressionId) -> u64 {
    let storage = |id: ExpressionId| match module[id].node {
        Node::Variable(variable) => Some(module[variable].storage),
        _ => None,
    };
    let root = module.root(base);
    match (storage(root), storage(index)) {
        _ if module
            .value(root)
            .is_some_and(|_| module.contents(module[root].ty).has_array) =>
        {
            16
        }
        (Some(Storage::Uniform | Storage::Block), _)
        | (_, Some(Storage::LoopIndex { below: Some(..=32) })) => 16,
        _ => 64,
    }
}

/// Passing a value to a function. An array is copied by element, in time that grows as the square.
fn copy(module: &Module, ty: Type) -> u64 {
    let contents = module.contents(ty);
    match contents.has_array {
        true => storage(module, ty) + contents.scalars * contents.scalars / 4,
        false => contents.scalars.div_ceil(4),
    }
}

/// Declaring a variable.
pub fn storage(module: &Module, ty: Type) -> u64 {
    let contents = module.contents(ty);
    match contents.has_array {
        true => 6 * contents.scalars,
        false => contents.scalars.div_ceil(4),
    }
}
