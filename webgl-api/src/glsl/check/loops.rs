//! The one form of loop that Appendix A of GLSL ES guarantees, and so the one that WebGL allows.
//!
//! GLSL ES 3.00 has loops of every form. Those of this one are still told apart, as their turns
//! are known.

use super::Checker;
use crate::glsl::build;
use crate::glsl::diagnostics::Result;
use crate::glsl::preprocess::Token;
use crate::glsl::tree::{
    BinaryOperator, Binding, ExpressionId, Loop, Node, Repeat, Statement, Storage, Turns,
    UnaryOperator, VariableId,
};
use crate::glsl::types::Type;

impl Checker<'_> {
    /// A loop of GLSL ES 3.00, after the statements that start it.
    pub fn end_loop(
        &mut self,
        at: &Token,
        mut setup: Vec<Statement>,
        header: Repeat,
        body: Vec<Statement>,
    ) -> Statement {
        if let Some(counted) = self.as_counted(at, &setup, header) {
            return Statement::For(counted, body);
        }
        if setup.is_empty() {
            return Statement::While(header, body);
        }
        setup.push(Statement::While(header, body));
        Statement::Block(setup)
    }

    fn as_counted(&mut self, at: &Token, setup: &[Statement], header: Repeat) -> Option<Loop> {
        let start @ (index, _) = self.loop_start(at, setup).ok()?;
        let (condition, comparison, bound) = self
            .loop_condition(at, index, Some(header.condition))
            .ok()?;
        let (step, amount) = self.loop_step(at, index, header.step).ok()?;
        // Counting down, a `uint` may wrap around.
        let wraps = self.module[index].declared.ty == Type::UINT && amount < 0.0;
        if wraps || self.module[index].writes > 1 {
            return None;
        }
        let turns = self.begin_loop_body(start, (comparison, bound), amount);
        if turns.most == u64::MAX {
            self.module[index].storage = Storage::Local;
            return None;
        }
        Some(Loop {
            index,
            condition,
            step,
            turns,
        })
    }

    /// The third part of a `for`, whose value is not used.
    pub fn step(&mut self, at: &Token, step: ExpressionId) -> Result<ExpressionId> {
        let mut parts = self.evaluated_parts(step);
        if parts.is_empty() {
            parts.push(self.literal(at, Type::INT, &[0.0])?);
        }
        Ok(build::sequence(&mut self.module, &parts))
    }

    /// The index that the first part of a `for` declares, and its first value.
    pub fn loop_start(&self, at: &Token, declarations: &[Statement]) -> Result<(VariableId, f64)> {
        let is_scalar = |id: VariableId| {
            matches!(
                self.module[id].declared.ty,
                Type::INT | Type::UINT | Type::FLOAT
            )
        };
        let index = match *declarations {
            [Statement::Declare(index)] if is_scalar(index) => index,
            _ => {
                return Err(at
                    .fault("a loop must start by declaring one `int` or `float` index")
                    .with_fix("write it as `for (int i = 0; i < 10; i++)`"));
            }
        };
        let initializer = self.module[index].initializer;
        match initializer.and_then(|id| self.module.value(id)) {
            Some(&[first]) => Ok((index, first)),
            _ => Err(at
                .fault("the index of a loop must start from a constant expression")
                .with_fix("start from a constant, and skip turns with `if (i < first) continue;`")),
        }
    }

    /// The comparison that a loop makes, and its bound.
    pub fn loop_condition(
        &self,
        at: &Token,
        index: VariableId,
        condition: Option<ExpressionId>,
    ) -> Result<(ExpressionId, BinaryOperator, f64)> {
        let name = &self.module[index].declared.name;
        if let Some(condition) = condition
            && let Node::Binary(operator, left, bound) = self.module[condition].node
            && matches!(operator.binding(), Binding::Relation | Binding::Equality)
            && self.is_variable(left, index)
        {
            return match self.module.value(bound) {
                Some(&[bound]) => Ok((condition, operator, bound)),
                _ => Err(at
                    .fault("the bound of a loop must be a constant expression")
                    .with_fix(format!(
                        "loop up to a constant maximum, and leave early with \
                         `if ({name} >= count) break;`"
                    ))),
            };
        }
        Err(at.fault(format!(
            "the condition of a loop must compare its index with a constant, as in `{name} < 10`"
        )))
    }

    /// What a loop adds to its index on each turn.
    pub fn loop_step(
        &self,
        at: &Token,
        index: VariableId,
        step: Option<ExpressionId>,
    ) -> Result<(ExpressionId, f64)> {
        use UnaryOperator::{PostDecrement, PostIncrement, PreDecrement, PreIncrement};
        let change = |step: ExpressionId| {
            let (target, amount) = match self.module[step].node {
                Node::Unary(PreIncrement | PostIncrement, target) => (target, 1.0),
                Node::Unary(PreDecrement | PostDecrement, target) => (target, -1.0),
                Node::Assign(Some(BinaryOperator::Add), target, amount) => {
                    (target, self.module.value(amount)?[0])
                }
                Node::Assign(Some(BinaryOperator::Subtract), target, amount) => {
                    (target, -self.module.value(amount)?[0])
                }
                _ => return None,
            };
            self.is_variable(target, index).then_some((step, amount))
        };
        step.and_then(change).ok_or_else(|| {
            let name = &self.module[index].declared.name;
            at.fault(format!(
                "the step of a loop must be `{name}++`, `{name}--`, or `+=` or `-=` with a constant"
            ))
        })
    }

    /// Makes a variable a loop's index: read-only, and allowed in `[]`.
    pub fn begin_loop_body(
        &mut self,
        (index, first): (VariableId, f64),
        (comparison, bound): (BinaryOperator, f64),
        step: f64,
    ) -> Turns {
        // Beyond this, the 16 bits of a `mediump int` could wrap around.
        const SMALL: f64 = 16_000.0;
        let range = match comparison {
            BinaryOperator::Less if step > 0.0 => Some((first, bound - 1.0)),
            BinaryOperator::LessEqual if step > 0.0 => Some((first, bound)),
            BinaryOperator::Greater if step < 0.0 => Some((bound + 1.0, first)),
            BinaryOperator::GreaterEqual if step < 0.0 => Some((bound, first)),
            _ => None,
        };
        let is_small = [first, bound, step].iter().all(|x| x.abs() < SMALL);
        let below = range
            .filter(|&(lowest, _)| is_small && lowest >= 0.0)
            .map(|(_, highest)| highest as u32 + 1);
        self.module[index].storage = Storage::LoopIndex { below };
        let is_int = self.module[index].declared.ty != Type::FLOAT;
        count_turns(first, (comparison, bound), step, is_int)
    }

    fn is_variable(&self, expression: ExpressionId, variable: VariableId) -> bool {
        matches!(self.module[expression].node, Node::Variable(id) if id == variable)
    }
}

fn count_turns(
    first: f64,
    (comparison, bound): (BinaryOperator, f64),
    step: f64,
    is_int: bool,
) -> Turns {
    use BinaryOperator::{Equal, Greater, GreaterEqual, Less, LessEqual};
    let between = |least: f64, most: f64| Turns {
        least: least as u64,
        most: most as u64,
    };
    let (starts, approaches) = match comparison {
        Less => (first < bound, step > 0.0),
        LessEqual => (first <= bound, step > 0.0),
        Greater => (first > bound, step < 0.0),
        GreaterEqual => (first >= bound, step < 0.0),
        Equal => (first == bound, step != 0.0),
        _ => (first != bound, (bound - first) * step > 0.0),
    };
    match (starts, approaches) {
        (false, _) => return between(0.0, 0.0),
        (true, false) => return between(f64::INFINITY, f64::INFINITY),
        (true, true) => {}
    }
    let turns = |step: f64| {
        let steps = (bound - first).abs() / step;
        match comparison {
            Less | Greater => steps.ceil(),
            LessEqual | GreaterEqual | Equal => steps.floor() + 1.0,
            _ if steps.fract() == 0.0 => steps,
            _ => f64::INFINITY,
        }
    };
    let reach = first.abs().max(bound.abs()) + step.abs();
    let counts_exactly = |scale: f64| {
        reach * scale <= 16_777_216.0 && [first, step].iter().all(|x| (x * scale).fract() == 0.0)
    };
    if is_int || counts_exactly(1.0) || counts_exactly(256.0) {
        let turns = turns(step.abs());
        let wraps = (first + turns * step).abs() > f64::from(i32::MAX);
        return between(turns, if wraps { f64::INFINITY } else { turns });
    }
    let indices = std::iter::successors(Some(first as f32), |index| Some(index + step as f32));
    let has_ended = |index: f32| match comparison {
        Less | Greater => (f64::from(index) - bound) * step >= 0.0,
        LessEqual | GreaterEqual | Equal => (f64::from(index) - bound) * step > 0.0,
        _ => f64::from(index) == bound,
    };
    if let Some(turns) = indices.take(64).position(has_ended) {
        return between(turns as f64, turns as f64);
    }
    // Each addition may round by this much.
    let error = reach * f64::from(f32::EPSILON) / 2.0;
    match comparison {
        BinaryOperator::NotEqual => between(1.0, f64::INFINITY),
        _ if error >= step.abs() || error.is_nan() => between(1.0, f64::INFINITY),
        _ => between(turns(step.abs() + error), turns(step.abs() - error)),
    }
}
