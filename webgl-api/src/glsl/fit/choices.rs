//! Flattens chains of `?:`, `&&` and `||`, each of which is a branch to the driver.
//!
//! `a ? x : b ? y : z` becomes steps joined by commas. They set a flag for each arm, and then
//! evaluate the arm whose flag is set.

use crate::glsl::build;
use crate::glsl::tree::{BinaryOperator, ExpressionId, Module, Node, VariableId};
use crate::glsl::types::Type;

pub fn flatten(module: &mut Module) {
    let globals = build::global_values(module).into_iter();
    let mut roots: Vec<_> = globals.map(|(_, value)| (None, value)).collect();
    for definition in module
        .reachable
        .iter()
        .flat_map(|&id| &module[id].definition)
    {
        build::roots(module, &definition.body, &mut roots);
    }
    let mut pending: Vec<_> = roots.into_iter().map(|(_, root)| root).collect();
    while let Some(id) = pending.pop() {
        let node = &module[id].node;
        let has_chosen_arm = || {
            node.operands()
                .skip(1)
                .any(|arm| is_choice(&module[arm].node))
        };
        if is_choice(node) && has_chosen_arm() && module[id].ty != Type::VOID {
            spread(module, id, &mut pending);
        } else {
            pending.extend(node.operands());
        }
    }
}

fn is_choice(node: &Node) -> bool {
    use BinaryOperator::{And, Or};
    matches!(node, Node::Conditional(_) | Node::Binary(And | Or, ..))
}

/// Rewrites a choice and those that are its arms. Their other operands go to `pending`.
fn spread(module: &mut Module, root: ExpressionId, pending: &mut Vec<ExpressionId>) {
    let result = build::temporary(module, "chosen", module[root].ty);
    let [yes, no] = [true, false].map(|value| build::boolean(module, value));
    let mut steps = Vec::new();
    let mut arms: Vec<(Option<VariableId>, _)> = vec![(None, root)];
    while let Some((flag, arm)) = arms.pop() {
        let guard = flag.map(|flag| build::read(module, flag));
        let [condition, accept, reject] = match module[arm].node {
            Node::Conditional(parts) => parts,
            Node::Binary(BinaryOperator::And, left, right) => [left, right, no],
            Node::Binary(BinaryOperator::Or, left, right) => [left, yes, right],
            _ => {
                pending.push(arm);
                let store = build::assign(module, result, arm);
                let store = build::sequence(module, &[store, yes]);
                steps.push(build::and(module, guard, store));
                continue;
            }
        };
        pending.push(condition);
        let [taken, other] = ["taken", "other"].map(|it| build::temporary(module, it, Type::BOOL));
        let is_taken = build::read(module, taken);
        for (flag, value) in [(taken, condition), (other, build::not(module, is_taken))] {
            let value = build::and(module, guard, value);
            steps.push(build::assign(module, flag, value));
        }
        arms.extend([(Some(other), reject), (Some(taken), accept)]);
    }
    steps.push(build::read(module, result));
    let all = build::sequence(module, &steps);
    module[root].node = module[all].node.clone();
}
