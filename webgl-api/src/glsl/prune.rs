//! Removes dead code, and finds which functions and variables are left in use.
//!
//! The rules are Chromium's, neither weaker nor stronger, because programs can see what is active.

use std::mem::take;

use super::tree::{Callee, Constant, ExpressionId, Module, Node, Statement, Storage, VariableId};

/// [`Module::reachable`] comes in as the functions that `main` names, however indirectly.
pub fn prune(module: &mut Module) {
    let mut functions = take(&mut module.reachable);
    let mut pruner = Pruner {
        is_called: vec![false; module.functions.len()],
        module,
    };
    if let Some(main) = functions.last() {
        pruner.is_called[main.0 as usize] = true;
    }
    // Everything is visited backwards, so that its uses are known before it is reached.
    for &id in functions.iter().rev() {
        let Some(mut definition) = pruner.module[id].definition.take() else {
            continue;
        };
        pruner.keep_outputs(definition.expressions.clone());
        if pruner.is_called[id.0 as usize] {
            pruner.drop_skipped(&mut definition.body);
            pruner.sweep(&mut definition.body);
        }
        pruner.module[id].definition = Some(definition);
    }
    for id in (0..pruner.module.variables.len() as u32).rev() {
        let variable = &pruner.module[VariableId(id)];
        match variable.storage {
            Storage::Global if variable.active => pruner.keep_all(variable.initializer),
            // These are part of the program's interface even if nothing names them.
            Storage::Block | Storage::Output => pruner.module[VariableId(id)].active = true,
            _ => {}
        }
    }
    functions.retain(|id| pruner.is_called[id.0 as usize]);
    module.reachable = functions;
}

struct Pruner<'m> {
    module: &'m mut Module,
    is_called: Vec<bool>,
}

impl Pruner<'_> {
    /// An output that only dead code writes still counts as written, with zero.
    fn keep_outputs(&mut self, expressions: std::ops::Range<usize>) {
        for at in expressions {
            if let Node::Variable(id) = self.module.expressions[at].node
                && matches!(self.module[id].storage, Storage::Builtin(it) if it.is_output(self.module.stage))
            {
                self.module[id].active = true;
            }
        }
    }

    /// Drops the statements that a constant condition or a jump passes over. Tells whether what is
    /// left ends in a jump.
    fn drop_skipped(&self, body: &mut Vec<Statement>) -> bool {
        for (position, statement) in body.iter_mut().enumerate() {
            let jumps = match statement {
                Statement::If {
                    condition,
                    accept,
                    reject,
                } => {
                    match self.module.value(*condition) {
                        Some([0.0]) => accept.clear(),
                        Some(_) => reject.clear(),
                        None => {}
                    }
                    let jumps = self.drop_skipped(accept) | self.drop_skipped(reject);
                    jumps && self.module.value(*condition).is_some()
                }
                Statement::Block(body) => self.drop_skipped(body),
                Statement::For(_, body) | Statement::While(_, body) | Statement::Once(body) => {
                    self.drop_skipped(body);
                    false
                }
                Statement::Declare(_) | Statement::Expression(_) => false,
                Statement::Return(_)
                | Statement::Break
                | Statement::Continue
                | Statement::Discard => true,
            };
            if jumps {
                body.truncate(position + 1);
                return true;
            }
        }
        false
    }

    /// Drops the statements whose values nothing reads, and keeps what the others name.
    fn sweep(&mut self, body: &mut Vec<Statement>) {
        body.reverse();
        body.retain_mut(|statement| {
            match statement {
                Statement::Declare(id) if self.is_idle(*id) => return false,
                Statement::Declare(id) => self.keep_all(self.module[*id].initializer),
                Statement::Expression(id) if !self.module.has_effect(*id) => return false,
                Statement::Expression(id) | Statement::Return(Some(id)) => self.keep_all([*id]),
                Statement::Block(body) | Statement::Once(body) => self.sweep(body),
                Statement::If {
                    condition,
                    accept,
                    reject,
                } => {
                    self.sweep(reject);
                    self.sweep(accept);
                    self.keep_all([*condition]);
                    let is_empty = accept.is_empty() && reject.is_empty();
                    return !is_empty || self.module.value(*condition).is_none();
                }
                Statement::For(header, body) => {
                    self.sweep(body);
                    self.keep_all([header.condition, header.step]);
                }
                Statement::While(header, body) => {
                    self.sweep(body);
                    self.keep_all(header.step.into_iter().chain([header.condition]));
                }
                Statement::Return(None)
                | Statement::Break
                | Statement::Continue
                | Statement::Discard => {}
            }
            true
        });
        body.reverse();
    }

    /// Whether a variable computes a value for nothing.
    fn is_idle(&self, id: VariableId) -> bool {
        let is_pure_work =
            |value| self.module.value(value).is_none() && !self.module.has_effect(value);
        !self.module[id].active && self.module[id].initializer.is_some_and(is_pure_work)
    }

    fn keep_all(&mut self, roots: impl IntoIterator<Item = ExpressionId>) {
        let mut pending = Vec::from_iter(roots);
        while let Some(id) = pending.pop() {
            match self.module[id].node {
                Node::Variable(variable) => self.module[variable].active = true,
                Node::Call(Callee::Function(callee), _) => self.is_called[callee.0 as usize] = true,
                Node::Conditional([condition, accept, reject]) => {
                    match self.module.value(condition) {
                        Some([0.0]) => self.blank(accept),
                        Some(_) => self.blank(reject),
                        None => {}
                    }
                }
                _ => {}
            }
            pending.extend(self.module[id].node.operands());
        }
    }

    /// Puts zero in place of an arm of `?:`. The choice stays, as what is around it was checked
    /// and is written as the user of a value that is not constant.
    fn blank(&mut self, id: ExpressionId) {
        let ty = self.module[id].ty;
        if ty.scalar().is_some() {
            let (start, precision) = (self.module.scalars.len() as u32, None);
            let zeros = std::iter::repeat_n(0.0, self.module.contents(ty).scalars as usize);
            self.module.scalars.extend(zeros);
            self.module[id].node = Node::Constant(Constant { start, precision });
        }
    }
}
