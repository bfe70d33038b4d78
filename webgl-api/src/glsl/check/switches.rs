//! `switch`, which becomes a row of `if` statements.
//!
//! Drivers do much the same, and have got wrong its declarations, its empty cases and a `continue`
//! in it. A flag is set by the label that matches and cleared by `break`, and guards each section.

use std::collections::HashSet;

use super::Checker;
use crate::glsl::build;
use crate::glsl::diagnostics::Result;
use crate::glsl::preprocess::Token;
use crate::glsl::tree::{BinaryOperator, ExpressionId, Module, Node, Statement, VariableId};
use crate::glsl::types::Type;

/// A `switch` that is being read.
#[derive(Default)]
pub struct Switch {
    /// `None` after an error.
    pub selector: Option<ExpressionId>,
    sections: Vec<Section>,
    /// The labels so far. `None` is `default`.
    seen: HashSet<Option<i64>>,
}

/// Labels, and the statements up to the next.
#[derive(Default)]
struct Section {
    labels: Vec<ExpressionId>,
    is_default: bool,
    body: Vec<Statement>,
}

impl Switch {
    /// Where the next statement goes, unless no label has come yet.
    pub fn body(&mut self) -> Option<&mut Vec<Statement>> {
        self.sections.last_mut().map(|section| &mut section.body)
    }

    /// Starts a label, even one that will turn out to be wrong.
    pub fn begin_label(&mut self) {
        if self.body().is_none_or(|body| !body.is_empty()) {
            self.sections.push(Section::default());
        }
    }
}

impl Checker<'_> {
    pub fn expect_selector(&self, at: &Token, selector: ExpressionId) -> Result<()> {
        match self.module[selector].ty {
            Type::INT | Type::UINT => Ok(()),
            _ => self.expect_type(at, "what a `switch` tests", Type::INT, selector),
        }
    }

    /// `case label:`, or `default:`.
    pub fn label(
        &self,
        at: &Token,
        switch: &mut Switch,
        label: Option<ExpressionId>,
    ) -> Result<()> {
        let mut value = None;
        if let Some(label) = label {
            let ty = self.module[switch.selector.unwrap_or(label)].ty;
            self.expect_type(at, "what the `switch` tests", ty, label)?;
            let Some(&[number]) = self.module.value(label) else {
                return Err(at.fault("a label must be a constant expression"));
            };
            value = Some(number as i64);
        }
        if !switch.seen.insert(value) {
            return Err(at.fault("the `switch` already has this label"));
        }
        if let Some(section) = switch.sections.last_mut() {
            section.labels.extend(label);
            section.is_default |= label.is_none();
        }
        Ok(())
    }

    pub fn end_switch(&mut self, switch: Switch) -> Option<Statement> {
        let (module, value) = (&mut self.module, switch.selector?);
        let selector = build::local(module, "selector", module[value].ty, Some(value));
        let no = build::boolean(module, false);
        let running = build::local(module, "running", Type::BOOL, Some(no));
        let mut out = vec![Statement::Declare(selector), Statement::Declare(running)];
        let all: Vec<_> = switch
            .sections
            .iter()
            .flat_map(|it| it.labels.clone())
            .collect();
        let mut falls_through = false;
        for section in switch.sections {
            let mut entries = matches(module, selector, &section.labels);
            if section.is_default {
                let any = matches(module, selector, &all);
                let any = either(module, &any);
                entries.push(build::not(module, any));
            }
            entries.extend(falls_through.then(|| build::read(module, running)));
            let enters = either(module, &entries);
            out.push(Statement::Expression(build::assign(
                module, running, enters,
            )));
            let mut body = section.body;
            let end = body.iter().position(|it| matches!(it, Statement::Break));
            falls_through = end.is_none();
            // What follows is dead, but for the variables that it declares.
            let dead = body.split_off(end.unwrap_or(body.len()));
            for statement in dead {
                if let Statement::Declare(id) = statement {
                    module[id].initializer = None;
                    out.push(statement);
                }
            }
            guard(module, running, body, &mut out);
        }
        Some(Statement::Block(out))
    }
}

fn matches(
    module: &mut Module,
    selector: VariableId,
    labels: &[ExpressionId],
) -> Vec<ExpressionId> {
    let test = |&label| {
        let value = build::read(module, selector);
        build::node(
            module,
            Type::BOOL,
            Node::Binary(BinaryOperator::Equal, value, label),
        )
    };
    labels.iter().map(test).collect()
}

/// Whether one of the tests holds. No two can, so `^^` serves, and unlike `||` it does not branch.
fn either(module: &mut Module, tests: &[ExpressionId]) -> ExpressionId {
    match tests {
        [] => build::boolean(module, false),
        _ => build::join(module, BinaryOperator::Xor, tests),
    }
}

/// Adds statements that run only while the flag is set, with a new test after each that may clear
/// it. Their variables are declared outside the tests, where later statements can see them.
fn guard(module: &mut Module, running: VariableId, body: Vec<Statement>, out: &mut Vec<Statement>) {
    let (mut pending, count) = (Vec::new(), body.len());
    for (position, mut statement) in body.into_iter().enumerate() {
        let may_break = replace_breaks(module, running, &mut statement);
        if let Statement::Declare(id) = statement {
            out.push(statement);
            let store = module[id]
                .initializer
                .take()
                .map(|it| build::assign(module, id, it));
            pending.extend(store.map(Statement::Expression));
        } else {
            pending.push(statement);
        }
        if !pending.is_empty() && (may_break || position + 1 == count) {
            out.push(build::when(
                build::read(module, running),
                std::mem::take(&mut pending),
            ));
        }
    }
}

/// Has each `break` of the `switch` clear its flag instead. Tells whether there was one.
fn replace_breaks(module: &mut Module, running: VariableId, statement: &mut Statement) -> bool {
    let mut replace_in = |body: &mut Vec<Statement>| {
        let first = body
            .iter_mut()
            .position(|it| replace_breaks(module, running, it));
        let Some(first) = first else {
            return false;
        };
        let rest = body.split_off(first + 1);
        guard(module, running, rest, body);
        true
    };
    match statement {
        Statement::Block(body) => replace_in(body),
        Statement::If { accept, reject, .. } => replace_in(accept) | replace_in(reject),
        Statement::Break => {
            let no = build::boolean(module, false);
            *statement = Statement::Expression(build::assign(module, running, no));
            true
        }
        _ => false,
    }
}
