//! Finds the uniforms that a shader reads whatever their values are.

use std::collections::HashSet;

use crate::glsl::tree::{BinaryOperator, Callee, FunctionId, Module, Node, Statement, Storage};

/// Those that are named before the first branch or loop of `main`, or of a function called there.
pub fn always_read(module: &Module) -> Vec<String> {
    let mut functions: Vec<FunctionId> = module.reachable.last().copied().into_iter().collect();
    let (mut seen, mut names, mut pending) = (HashSet::new(), Vec::new(), Vec::new());
    while let Some(function) = functions.pop() {
        let definition = module[function].definition.iter();
        let unseen = definition.filter(|_| seen.insert(function.0));
        for statement in unseen.flat_map(|it| &it.body) {
            match *statement {
                Statement::Declare(variable) => pending.extend(module[variable].initializer),
                Statement::Expression(value) | Statement::Return(Some(value)) => {
                    pending.push(value)
                }
                _ => break,
            }
        }
        while let Some(expression) = pending.pop() {
            let node = &module[expression].node;
            match *node {
                Node::Conditional([first, ..])
                | Node::Binary(BinaryOperator::And | BinaryOperator::Or, first, _) => {
                    pending.push(first);
                    continue;
                }
                Node::Variable(id) if module[id].storage == Storage::Uniform => {
                    names.push(module[id].declared.name.as_str());
                }
                Node::Call(Callee::Function(callee), _) => functions.push(callee),
                _ => {}
            }
            pending.extend(node.operands());
        }
    }
    names.sort_unstable();
    names.dedup();
    names.into_iter().map(str::to_owned).collect()
}
