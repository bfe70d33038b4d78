//! Cuts long chains of values that each depend on the one before.
//!
//! A driver may join such a chain into one expression, even across statements and calls. It then
//! needs stack in proportion to the depth, and time up to its cube. It does not look through an
//! array, so now and then a value goes through one: `(cut[0] = value, cut[0])`.

use std::collections::HashSet;

use crate::glsl::build;
use crate::glsl::tree::{Callee, ExpressionId, Module, Node};
use crate::glsl::types::Type;

/// Operations in a chain that is left whole.
pub const LONGEST: u32 = 128;

/// The length of the chain that ends in each variable, and of the longest in each function.
struct Lengths {
    variables: Vec<u32>,
    functions: Vec<u32>,
    /// The values that go through an array. The copies of an unrolled body share their nodes.
    cut: HashSet<ExpressionId>,
}

pub fn cut(module: &mut Module) {
    let mut lengths = Lengths {
        variables: vec![0; module.variables.len()],
        functions: vec![0; module.functions.len()],
        cut: HashSet::new(),
    };
    for (variable, value) in build::global_values(module) {
        lengths.variables[variable.0 as usize] = lengths.follow(module, value);
    }
    build::rewrite_bodies(module, |module, function, body| {
        let (mut roots, mut longest) = (Vec::new(), 0);
        build::roots(module, &body, &mut roots);
        for (variable, value) in roots {
            let length = lengths.follow(module, value);
            longest = longest.max(length);
            if let Some(variable) = variable {
                lengths.variables[variable.0 as usize] = length;
            }
        }
        lengths.functions[function.0 as usize] = longest;
        body
    });
}

impl Lengths {
    fn follow(&mut self, module: &mut Module, id: ExpressionId) -> u32 {
        let node = module[id].node.clone();
        let mut length = 0;
        for operand in node.operands() {
            length = length.max(self.follow(module, operand));
        }
        match node {
            _ if self.cut.contains(&id) => 0,
            Node::Variable(variable) => *self.variables.get(variable.0 as usize).unwrap_or(&0),
            Node::Assign(_, target, _) => {
                if let Node::Variable(variable) = module[target].node {
                    self.variables[variable.0 as usize] = length;
                }
                length
            }
            // These may be assigned to.
            Node::Constant(_) | Node::Index(..) | Node::Field(..) | Node::Swizzle(..) => length,
            Node::Call(Callee::Function(callee), _) => {
                self.cut_if_long(module, id, length + self.functions[callee.0 as usize])
            }
            _ => self.cut_if_long(module, id, length + 1),
        }
    }

    /// Gives the length that remains.
    fn cut_if_long(&mut self, module: &mut Module, id: ExpressionId, length: u32) -> u32 {
        let ty = module[id].ty;
        let contents = module.contents(ty);
        if length <= LONGEST || ty == Type::VOID || contents.has_array || contents.samplers > 0 {
            return length.min(LONGEST);
        }
        let array = build::temporary(
            module,
            "cut",
            Type {
                array: Some(1),
                ..ty
            },
        );
        let (array, zero) = (
            build::read(module, array),
            build::constant(module, Type::INT, &[0.0]),
        );
        let element = build::node(module, ty, Node::Index(array, zero));
        let value = build::node(module, ty, module[id].node.clone());
        let store = build::node(module, ty, Node::Assign(None, element, value));
        let both = build::sequence(module, &[store, element]);
        module[id].node = module[both].node.clone();
        self.cut.extend([id, value]);
        0
    }
}
