//! Finds the statements whose results a driver works out as it compiles, and so makes no code for.

use std::collections::HashSet;

use crate::glsl::tree::{Binding, Callee, ExpressionId, Module, Node, Statement, VariableId};

#[derive(Default)]
pub struct Known {
    /// Those that the latest statements have computed from constants alone.
    variables: HashSet<VariableId>,
    /// The work of all such statements, in eighths.
    eighths: u64,
}

impl Known {
    /// Takes the next statement of a block, and tells whether its work is now counted here.
    pub fn absorb(&mut self, module: &Module, statement: &Statement, work: u64) -> bool {
        let Some(variable) = self.computed(module, statement) else {
            // It may write to anything.
            self.variables = HashSet::new();
            return false;
        };
        self.variables.insert(variable);
        // A whole vector is folded at once, in half the time that a scalar takes to compile.
        let scalars = module.contents(module[variable].declared.ty).scalars;
        self.eighths += 4 * work / scalars.min(4);
        true
    }

    pub fn work(&self) -> u64 {
        self.eighths.div_ceil(8)
    }

    fn computed(&self, module: &Module, statement: &Statement) -> Option<VariableId> {
        let (variable, value) = match *statement {
            Statement::Declare(id) => (id, module[id].initializer?),
            Statement::Expression(id) => {
                let Node::Assign(operator, target, value) = module[id].node else {
                    return None;
                };
                match module[target].node {
                    Node::Variable(id) if operator.is_none() || self.variables.contains(&id) => {
                        (id, value)
                    }
                    _ => return None,
                }
            }
            _ => return None,
        };
        let is_plain = module[variable].declared.ty.scalar().is_some();
        (is_plain && self.is_known(module, value)).then_some(variable)
    }

    fn is_known(&self, module: &Module, id: ExpressionId) -> bool {
        let node = &module[id].node;
        let folds = match node {
            Node::Variable(variable) => self.variables.contains(variable),
            Node::Constant(_) | Node::Swizzle(..) | Node::Call(Callee::Constructor, _) => true,
            Node::Unary(operator, _) => !operator.writes(),
            Node::Binary(operator, ..) => operator.binding() >= Binding::Sum,
            _ => false,
        };
        folds && node.operands().all(|id| self.is_known(module, id))
    }
}
