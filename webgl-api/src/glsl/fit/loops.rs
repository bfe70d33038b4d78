//! Keeps loops within a driver's cap on their passes, which they all share.
//!
//! A pass that holds several copies of the body makes that many turns. If no affordable number of
//! copies is enough for the loops' bounds, but they may leave early, the shader checks as it ends.

use std::collections::HashMap;

use super::cost::Cost;
use super::survey::Survey;
use crate::glsl::build;
use crate::glsl::builtins::functions_named;
use crate::glsl::diagnostics::{Fault, Result};
use crate::glsl::tree::{Callee, ExpressionId, Loop, Module, Node, Statement, Turns, VariableId};
use crate::glsl::types::Type;
use crate::glsl::{Stage, limits};

/// The work that unrolling may add for passes that may never be made: if that settles the matter,
/// and if it does not.
const GROWTH_TO_FIT: u64 = 8192;
const GROWTH_TO_HELP: u64 = 2048;

/// Counting passes makes the driver's compiler take twice as long for each further loop in a row.
/// A loop around a loop ends the row.
pub fn is_crowded(total: &Cost) -> bool {
    total.innermost_loops > 10
}

/// Gives a warning if the cap may still be reached. `operations` is the limit on the work.
pub fn fit(module: &mut Module, cap: u64, operations: u64) -> Result<Option<Fault>> {
    module.zeroes_without_loops = true;
    let heat = Heat::of(module);
    let plan = plan(module, &heat, cap, operations);
    let fault = |message: String| {
        let hottest = heat
            .turns
            .iter()
            .max_by(|a, b| a.1.total_cmp(b.1).then(a.0.0.cmp(&b.0.0)));
        let index = hottest.map(|(&index, _)| &module[index].declared);
        let message =
            format!("this driver stops a shader's loops after {cap} passes in all, {message}");
        match index {
            Some(index) => Fault::new(index.offset, &index.name, message),
            None => Fault::whole_shader(message),
        }
        .with_fix("lower the bounds of the loops, or share the work among several draws")
    };
    if plan.total.sure_passes > cap {
        return Err(fault("and these need more, even when unrolled".to_owned()));
    }
    let warning = (plan.total.passes > cap).then(|| {
        let outcome = match module.stage {
            Stage::Vertex => "the vertex is dropped",
            Stage::Fragment => "the pixel is drawn magenta",
        };
        fault(format!(
            "which these reach unless they leave early; then {outcome}"
        ))
    });
    build::rewrite_bodies(module, |module, _, body| rewrite(module, &plan, body));
    Ok(warning)
}

/// Unrolls more and more, each loop by what a copy of it saves against what it costs.
fn plan(module: &Module, heat: &Heat, cap: u64, operations: u64) -> Survey {
    let mut best = Survey::of(module);
    let (start, mut sure_passes) = (best.total.work, best.total.sure_passes);
    for step in -24..24 {
        if best.total.passes <= cap {
            break;
        }
        let copies = |header: &Loop, work: u64| {
            // Beyond this, a loop that may never end would leave nothing for the others.
            let turns = heat.turns[&header.index].min(1e9);
            (turns * 2_f64.powi(step) / work as f64).sqrt() as u64
        };
        let next = Survey::unrolled(module, Some(&copies));
        let growth = next.total.work.saturating_sub(start);
        let is_needed = sure_passes > cap;
        // Each loop may also get a branch that ends it within a pass.
        if next.total.branches.saturating_add(next.total.loops) > limits::BRANCHES
            || next.total.work > start.midpoint(operations)
            || (growth > GROWTH_TO_FIT && !is_needed)
        {
            break;
        }
        sure_passes = next.total.sure_passes;
        if is_needed || growth <= GROWTH_TO_HELP || next.total.passes <= cap {
            best = next;
        }
    }
    best
}

/// The most turns that each loop makes in one run of the shader, and calls that each function gets.
struct Heat {
    turns: HashMap<VariableId, f64>,
    calls: Vec<f64>,
}

impl Heat {
    fn of(module: &Module) -> Self {
        let mut heat = Self {
            turns: HashMap::new(),
            calls: vec![0.0; module.functions.len()],
        };
        for &id in module.reachable.iter().rev() {
            if let Some(definition) = &module[id].definition {
                heat.block(module, &definition.body, heat.calls[id.0 as usize].max(1.0));
            }
        }
        heat
    }

    fn block(&mut self, module: &Module, body: &[Statement], runs: f64) {
        for statement in body {
            let mut pending = Vec::new();
            match *statement {
                Statement::For(header, ref body) => {
                    let turns = (runs * header.turns.most as f64).min(1e30);
                    self.turns.insert(header.index, turns);
                    self.block(module, body, turns);
                }
                Statement::While(header, ref body) => {
                    pending.extend(header.step.into_iter().chain([header.condition]));
                    self.block(module, body, runs);
                }
                Statement::Block(ref body) | Statement::Once(ref body) => {
                    self.block(module, body, runs)
                }
                Statement::If {
                    condition,
                    ref accept,
                    ref reject,
                } => {
                    pending.push(condition);
                    self.block(module, accept, runs);
                    self.block(module, reject, runs);
                }
                Statement::Declare(id) => pending.extend(module[id].initializer),
                Statement::Expression(id) | Statement::Return(Some(id)) => pending.push(id),
                _ => {}
            }
            while let Some(id) = pending.pop() {
                pending.extend(module[id].node.operands());
                if let Node::Call(Callee::Function(callee), _) = module[id].node {
                    self.calls[callee.0 as usize] += runs;
                }
            }
        }
    }
}

fn rewrite(module: &mut Module, plan: &Survey, mut body: Vec<Statement>) -> Vec<Statement> {
    for statement in &mut body {
        let mut inner = |body: &mut Vec<_>| *body = rewrite(module, plan, std::mem::take(body));
        match statement {
            Statement::Block(body) => inner(body),
            Statement::If { accept, reject, .. } => [accept, reject].into_iter().for_each(inner),
            Statement::For(header, body) => {
                inner(body);
                *statement = unroll(module, plan, *header, std::mem::take(body));
            }
            Statement::While(header, body) => {
                inner(body);
                if plan.innermost_open.contains(&header.condition) && is_crowded(&plan.total) {
                    let innermost = Statement::While(*header, std::mem::take(body));
                    *statement = Statement::Once(vec![innermost]);
                }
            }
            _ => {}
        }
    }
    body
}

fn unroll(module: &mut Module, plan: &Survey, header: Loop, mut body: Vec<Statement>) -> Statement {
    let facts = plan.loops[&header.index];
    let Turns { least, most } = header.turns;
    if facts.copies > 1 {
        let turn = Statement::Block(body);
        let is_finished = build::not(module, header.condition);
        let step = separate_step(module, header);
        body = vec![turn.clone()];
        for done in 1..facts.copies {
            body.push(Statement::Expression(step));
            // With a known count, the loop can end at only one place in a pass.
            if least != most || done == most % facts.copies {
                body.push(build::when(is_finished, vec![Statement::Break]));
            }
            body.push(turn.clone());
        }
    }
    if facts.vanishes {
        body.insert(0, Statement::Declare(header.index));
        return Statement::Block(body);
    }
    let turns = Turns {
        least: least / facts.copies,
        most: most.div_ceil(facts.copies),
    };
    let unrolled = Statement::For(Loop { turns, ..header }, body);
    match facts.is_innermost && is_crowded(&plan.total) {
        true => Statement::Once(vec![unrolled]),
        false => unrolled,
    }
}

/// A driver adds up the steps of a pass, and so a `float` index would round differently. It does
/// not see through `max`.
fn separate_step(module: &mut Module, header: Loop) -> ExpressionId {
    let rounds = module[header.index].declared.ty == Type::FLOAT;
    let Some(max) = functions_named("max", module.version()).find(|_| rounds) else {
        return header.step;
    };
    let arguments = [
        build::read(module, header.index),
        build::constant(module, Type::FLOAT, &[f32::MIN.into()]),
    ];
    let same = build::node(
        module,
        Type::FLOAT,
        Node::Call(Callee::Builtin(max), arguments.into()),
    );
    let store = build::assign(module, header.index, same);
    build::sequence(module, &[header.step, store])
}
