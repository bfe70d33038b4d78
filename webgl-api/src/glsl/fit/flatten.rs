//! Removes the nesting of branches, so that only loops and calls add levels.
//!
//! Each branch gets a flag, and its statements run under `if (flag)`, beside those of the branches
//! around it. A driver nests whatever follows a `return` or a `continue`, so they clear a flag too.

use super::survey::Survey;
use crate::glsl::build;
use crate::glsl::tree::{ExpressionId, Module, Statement, VariableId};
use crate::glsl::types::Type;

pub fn flatten(module: &mut Module, survey: &Survey) {
    build::rewrite_bodies(module, |module, function, body| {
        let mut out = Vec::new();
        let unreturned = declare_flag(module, "unreturned", None, &mut out);
        let ty = module[function].declared.ty;
        let result = (ty != Type::VOID).then(|| build::local(module, "result", ty, None));
        out.extend(result.map(Statement::Declare));
        let mut flattener = Flattener {
            module,
            survey,
            unreturned,
            result,
            returns: 0,
        };
        let mut level = Level::new(out, unreturned, None);
        flattener.block(&mut level, None, body);
        let value = result.map(|result| build::read(module, result));
        level
            .out
            .extend(value.map(|value| Statement::Return(Some(value))));
        level.out
    });
}

/// Declares a `bool` that starts as `value`, or else as true.
fn declare_flag(
    module: &mut Module,
    name: &str,
    value: Option<ExpressionId>,
    out: &mut Vec<Statement>,
) -> VariableId {
    let value = value.unwrap_or_else(|| build::boolean(module, true));
    let flag = build::local(module, name, Type::BOOL, Some(value));
    out.push(Statement::Declare(flag));
    flag
}

struct Flattener<'a> {
    module: &'a mut Module,
    survey: &'a Survey,
    unreturned: VariableId,
    result: Option<VariableId>,
    /// The `return` statements so far.
    returns: usize,
}

/// The body of a function or of a loop.
struct Level {
    out: Vec<Statement>,
    /// Statements that wait to go under one guard.
    pending: Vec<Statement>,
    /// Cleared to skip the rest of the body.
    running: VariableId,
    may_have_stopped: bool,
    exit: Option<Exit>,
}

/// How to leave a loop.
#[derive(Clone, Copy)]
enum Exit {
    Break,
    /// By skipping the remaining turns. A driver that unrolls a loop with a `break` nests them.
    Clear(VariableId),
}

impl Level {
    fn new(out: Vec<Statement>, running: VariableId, exit: Option<Exit>) -> Self {
        Self {
            out,
            pending: Vec::new(),
            running,
            may_have_stopped: matches!(exit, Some(Exit::Clear(_))),
            exit,
        }
    }
}

impl Flattener<'_> {
    fn block(&mut self, level: &mut Level, branch: Option<VariableId>, body: Vec<Statement>) {
        for statement in body {
            match statement {
                Statement::Declare(id) => self.declare(level, id),
                Statement::Block(body) => self.block(level, branch, body),
                Statement::If {
                    condition,
                    accept,
                    reject,
                } => {
                    let (taken, other) = self.branch(level, branch, condition, !reject.is_empty());
                    self.block(level, Some(taken), accept);
                    self.block(level, other, reject);
                }
                Statement::For(..) | Statement::While(..) => {
                    self.any_loop(level, branch, statement)
                }
                Statement::Return(_) | Statement::Break | Statement::Continue => {
                    return self.jump(level, branch, &statement);
                }
                _ => level.pending.push(statement),
            }
        }
        self.flush(level, branch);
    }

    /// The declaration goes outside the guard, where later guards can see it. Names are unique.
    fn declare(&mut self, level: &mut Level, id: VariableId) {
        level.out.push(Statement::Declare(id));
        if let Some(value) = self.module[id].initializer.take() {
            self.module[id].active = true;
            self.store(level, id, value);
        }
    }

    /// Declares the flags of the two arms.
    fn branch(
        &mut self,
        level: &mut Level,
        branch: Option<VariableId>,
        condition: ExpressionId,
        has_else: bool,
    ) -> (VariableId, Option<VariableId>) {
        self.flush(level, branch);
        let guard = self.guard(level, branch);
        let value = build::and(self.module, guard, condition);
        let taken = declare_flag(self.module, "taken", Some(value), &mut level.out);
        let other = has_else.then(|| {
            let taken = build::read(self.module, taken);
            let value = build::not(self.module, taken);
            let value = build::and(self.module, guard, value);
            declare_flag(self.module, "other", Some(value), &mut level.out)
        });
        (taken, other)
    }

    fn any_loop(
        &mut self,
        level: &mut Level,
        branch: Option<VariableId>,
        mut statement: Statement,
    ) {
        let (body, nests_turns) = match &mut statement {
            Statement::For(header, body) => (body, self.survey.loops[&header.index].nests_turns),
            Statement::While(_, body) => (body, false),
            _ => return level.pending.push(statement),
        };
        let unbroken =
            nests_turns.then(|| declare_flag(self.module, "unbroken", None, &mut level.out));
        let (mut out, returns) = (Vec::new(), self.returns);
        let starts = unbroken.map(|flag| build::read(self.module, flag));
        let running = declare_flag(self.module, "running", starts, &mut out);
        let mut inner = Level::new(
            out,
            running,
            Some(unbroken.map_or(Exit::Break, Exit::Clear)),
        );
        self.block(&mut inner, None, std::mem::take(body));
        *body = inner.out;
        level.pending.push(statement);
        if self.returns == returns {
            return;
        }
        self.flush(level, branch);
        if level.exit.is_none() {
            level.may_have_stopped = true;
            return;
        }
        let unreturned = build::read(self.module, self.unreturned);
        let returned = build::not(self.module, unreturned);
        self.block(
            level,
            branch,
            vec![build::when(returned, vec![Statement::Break])],
        );
    }

    fn jump(&mut self, level: &mut Level, branch: Option<VariableId>, jump: &Statement) {
        let no = build::boolean(self.module, false);
        if let Statement::Return(value) = *jump {
            if let Some((result, value)) = self.result.zip(value) {
                self.store(level, result, value);
            }
            self.store(level, self.unreturned, no);
            self.returns += 1;
        }
        match (jump, level.exit) {
            (_, None) => {}
            (Statement::Continue, _) => self.store(level, level.running, no),
            (_, Some(Exit::Clear(unbroken))) => {
                self.store(level, unbroken, no);
                self.store(level, level.running, no);
            }
            (_, Some(Exit::Break)) => {
                level.pending.push(Statement::Break);
                return self.flush(level, branch);
            }
        }
        self.flush(level, branch);
        level.may_have_stopped = true;
    }

    fn store(&mut self, level: &mut Level, variable: VariableId, value: ExpressionId) {
        let store = build::assign(self.module, variable, value);
        level.pending.push(Statement::Expression(store));
    }

    /// Whether code at this point runs, unless it always does.
    fn guard(&mut self, level: &Level, branch: Option<VariableId>) -> Option<ExpressionId> {
        let running = level.may_have_stopped.then_some(level.running);
        branch.into_iter().chain(running).fold(None, |guard, flag| {
            let flag = build::read(self.module, flag);
            Some(build::and(self.module, guard, flag))
        })
    }

    fn flush(&mut self, level: &mut Level, branch: Option<VariableId>) {
        let pending = std::mem::take(&mut level.pending);
        if pending.is_empty() {
            return;
        }
        match self.guard(level, branch) {
            Some(guard) => level.out.push(build::when(guard, pending)),
            None => level.out.extend(pending),
        }
    }
}
