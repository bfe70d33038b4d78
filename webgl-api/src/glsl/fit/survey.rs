//! Measures a shader as a driver sees it: with calls inlined and short loops unrolled.

use std::collections::{HashMap, HashSet};

use super::cost::Cost;
use super::known::Known;
use super::weights;
use crate::glsl::tree::{
    BinaryOperator, Callee, ExpressionId, Loop, Module, Node, Passing, Repeat, Statement, Storage,
    VariableId,
};
use crate::glsl::types::{Base, Type};

/// Drivers unroll a loop of up to this many turns, if it indexes an array of that length...
const UNROLLED_TURNS: u64 = 32;
/// ...or comes to about this many instructions.
const UNROLLED_INSTRUCTIONS: u64 = 832;

#[derive(Clone, Copy, Debug)]
pub struct LoopFacts {
    /// How many copies of its body make one pass.
    pub copies: u64,
    /// Whether they are all of its turns, and no loop is left.
    pub vanishes: bool,
    /// Whether it counts among [`Cost::innermost_loops`].
    pub is_innermost: bool,
    /// Whether the driver may unroll it with each turn nested in the one before.
    pub nests_turns: bool,
}

/// How many copies a loop should have of a body that is so much work.
pub type Copies<'a> = dyn Fn(&Loop, u64) -> u64 + 'a;

pub struct Survey {
    pub total: Cost,
    /// By their indices.
    pub loops: HashMap<VariableId, LoopFacts>,
    /// The conditions of the other loops that count among [`Cost::innermost_loops`].
    pub innermost_open: HashSet<ExpressionId>,
    pub has_continue: bool,
}

impl Survey {
    pub fn of(module: &Module) -> Self {
        Self::unrolled(module, None)
    }

    /// What the shader would be with its loops unrolled.
    pub fn unrolled(module: &Module, copies: Option<&Copies>) -> Self {
        let mut surveyor = Surveyor {
            module,
            copies,
            functions: vec![Cost::default(); module.functions.len()],
            zeroings: Vec::new(),
            around: Vec::new(),
            survey: Self {
                total: Cost::default(),
                loops: HashMap::new(),
                innermost_open: HashSet::new(),
                has_continue: false,
            },
        };
        let total = surveyor.shader();
        Self {
            total,
            ..surveyor.survey
        }
    }
}

struct Surveyor<'a> {
    module: &'a Module,
    copies: Option<&'a Copies<'a>>,
    functions: Vec<Cost>,
    /// The loops that set each structure to zero.
    zeroings: Vec<Cost>,
    /// The loops around this code, each with whether it indexes an array of its own length.
    around: Vec<(Option<Loop>, bool)>,
    survey: Survey,
}

/// The statements of a block so far.
#[derive(Default)]
struct Run {
    total: Cost,
    /// How many of them may skip the rest.
    skips: u32,
    known: Known,
}

impl Surveyor<'_> {
    fn shader(&mut self) -> Cost {
        let module = self.module;
        for structure in &module.structs {
            let mut cost = Cost::default();
            (structure.fields.iter()).for_each(|field| cost.add(&self.zeroing(field.declared.ty)));
            self.zeroings.push(cost);
        }
        let mut total = Cost::default();
        for &id in &module.reachable {
            let function = &module[id];
            total = Cost::default();
            for parameter in function
                .parameters
                .iter()
                .filter(|it| it.passing == Passing::Out)
            {
                total.add(&self.zeroing(parameter.declared.ty));
            }
            if let Some(definition) = &function.definition {
                total.add(&self.block(&definition.body));
            }
            total.returns = false;
            self.functions[id.0 as usize] = total;
        }
        for (id, variable) in (0..).map(VariableId).zip(&module.variables) {
            let is_set = matches!(
                variable.storage,
                Storage::Global | Storage::Varying | Storage::Output | Storage::Builtin(_)
            );
            if is_set && variable.active && !variable.assigned_first {
                self.declaration(id, &mut total);
            }
        }
        total
    }

    fn zeroing(&self, ty: Type) -> Cost {
        let mut cost = match ty.base {
            Base::Struct(id) => self.zeroings[id.0 as usize],
            _ => Cost::default(),
        };
        if let Some(length) = ty.array.filter(|_| !self.module.zeroes_without_loops) {
            let length = u64::from(length);
            cost.passes = (cost.passes + 1).saturating_mul(length + 1);
            cost.innermost_loops += u64::from(length > UNROLLED_TURNS);
            cost.loops += 1;
            cost.nesting += 1;
        }
        cost
    }

    fn declaration(&mut self, id: VariableId, cost: &mut Cost) {
        let variable = &self.module[id];
        if variable.is_unused() {
            return;
        }
        cost.add(&Cost::of(
            0,
            weights::storage(self.module, variable.declared.ty),
        ));
        match variable.initializer {
            Some(value) => self.expression(value, cost),
            None => cost.add(&self.zeroing(variable.declared.ty)),
        }
    }

    fn block(&mut self, body: &[Statement]) -> Cost {
        let mut run = Run::default();
        self.extend(&mut run, body);
        run.total.add(&Cost::of(0, run.known.work()));
        run.total
    }

    fn extend(&mut self, run: &mut Run, body: &[Statement]) {
        for statement in body {
            // A driver takes this branch as it compiles. One of its arms is empty.
            if let Statement::If {
                condition,
                accept,
                reject,
            } = statement
                && self.module.value(*condition).is_some()
            {
                self.extend(run, accept);
                self.extend(run, reject);
                continue;
            }
            let mut cost = Cost::default();
            self.statement(statement, &mut cost);
            cost.work = cost.work.max(1);
            if run.known.absorb(self.module, statement, cost.work) {
                (cost.work, cost.visits) = (0, 0);
            }
            cost.nesting += run.skips;
            // What follows goes in a branch. In a loop, `return` becomes `break`, which needs none.
            run.skips += u32::from(cost.continues || (cost.returns && self.around.is_empty()));
            run.total.add(&cost);
        }
    }

    fn statement(&mut self, statement: &Statement, cost: &mut Cost) {
        match *statement {
            Statement::Declare(id) => self.declaration(id, cost),
            Statement::Expression(id) => self.expression(id, cost),
            Statement::Block(ref body) => *cost = self.block(body),
            Statement::If {
                condition,
                ref accept,
                ref reject,
            } => {
                *cost = Cost::of(1, weights::BRANCH);
                cost.branches = 1;
                self.expression(condition, cost);
                for arm in [accept, reject] {
                    cost.add_branch(&self.block(arm));
                }
            }
            Statement::For(ref header, ref body) => {
                self.around.push((Some(*header), false));
                *cost = self.block(body);
                self.repeat(header, cost);
            }
            Statement::While(ref header, ref body) => {
                self.around.push((None, false));
                *cost = self.block(body);
                self.repeat_openly(header, cost);
            }
            Statement::Once(ref body) => {
                *cost = self.block(body);
                cost.visits = cost.visits.saturating_mul(2);
                cost.nesting += 1;
            }
            Statement::Return(value) => {
                value.into_iter().for_each(|id| self.expression(id, cost));
                cost.returns = true;
            }
            Statement::Break => cost.breaks = true,
            Statement::Continue => (cost.continues, self.survey.has_continue) = (true, true),
            Statement::Discard => *cost = Cost::of(1, weights::DISCARD),
        }
    }

    fn repeat_openly(&mut self, header: &Repeat, cost: &mut Cost) {
        self.around.pop();
        for id in header.step.into_iter().chain([header.condition]) {
            self.expression(id, cost);
        }
        if !cost.has_long_loop {
            self.survey.innermost_open.insert(header.condition);
        }
        *cost = cost.in_open_loop();
        cost.add(&Cost::of(2, weights::LOOP));
    }

    /// Closes a loop: turns the cost of its body into its own.
    fn repeat(&mut self, header: &Loop, cost: &mut Cost) {
        let indexes_array = self.around.pop().is_some_and(|(_, indexes)| indexes);
        let (least, most) = (header.turns.least, header.turns.most);
        let (leaves, is_exact) = (cost.breaks || cost.returns, least == most);
        cost.add(&Cost::of(2, if is_exact { 1 } else { weights::BRANCH }));
        let body = Cost {
            breaks: false,
            continues: false,
            ..*cost
        };
        let is_short = most <= UNROLLED_TURNS && !body.has_long_loop;
        let size = body.instructions.saturating_mul(most);
        let unrolls = |margin: u64| is_short && (indexes_array || size <= margin);
        let can_vanish = is_exact && !leaves && !cost.continues;
        let copies = self.copies.map(
            |copies| match can_vanish && unrolls(UNROLLED_INSTRUCTIONS) {
                // This is free, and does not leave the count of passes to the driver's choice.
                true => most,
                false => copies(header, body.work).min(most),
            },
        );
        let vanishes = can_vanish && most > 0 && copies == Some(most);
        let copies = copies.unwrap_or(1).max(1);
        let facts = LoopFacts {
            copies,
            vanishes,
            is_innermost: !vanishes
                && !body.has_long_loop
                && (leaves || !unrolls(UNROLLED_INSTRUCTIONS / 3)),
            nests_turns: leaves && unrolls(UNROLLED_INSTRUCTIONS * 2),
        };
        self.survey.loops.insert(header.index, facts);

        let is_unrolled = vanishes || unrolls(UNROLLED_INSTRUCTIONS);
        *cost = body.copied(if is_unrolled { most.max(1) } else { copies });
        cost.branches = body
            .branches
            .saturating_add((!is_exact).into())
            .saturating_mul(copies);
        cost.loops = body.loops.saturating_mul(copies);
        let sure_turns = if leaves { least.min(1) } else { least };
        cost.passes = body.passes.saturating_mul(most);
        cost.sure_passes = body.sure_passes.saturating_mul(sure_turns);
        if vanishes {
            return;
        }
        cost.loops = cost.loops.saturating_add(1);
        // The pass that finds the loop finished runs the body too, masked. Each loop in that pass
        // may be in a `Once`.
        let last = cost.loops.saturating_mul(2);
        cost.passes = cost
            .passes
            .saturating_add(most / copies)
            .saturating_add(last);
        cost.sure_passes = cost
            .sure_passes
            .saturating_add((sure_turns / copies).max(1));
        cost.innermost_loops = cost
            .innermost_loops
            .saturating_add(facts.is_innermost.into());
        cost.has_long_loop |= most / copies > UNROLLED_TURNS;
        cost.nesting += if facts.nests_turns {
            most as u32 + 1
        } else {
            1
        };
        cost.visits = body.visits.saturating_mul(2 * copies);
        cost.add(&Cost::of(0, if is_unrolled { 2 } else { weights::LOOP }));
    }

    /// Adds the cost of an expression.
    fn expression(&mut self, id: ExpressionId, cost: &mut Cost) {
        use BinaryOperator::{And, Or};
        let node = &self.module[id].node;
        let is_choice = matches!(node, Node::Conditional(_) | Node::Binary(And | Or, ..));
        cost.branches = cost.branches.saturating_add(is_choice.into());
        for (position, operand) in node.operands().enumerate() {
            if is_choice && position > 0 {
                let mut arm = Cost::default();
                self.expression(operand, &mut arm);
                cost.add_branch(&arm);
            } else {
                self.expression(operand, cost);
            }
        }
        if !matches!(node, Node::Constant(_) | Node::Variable(_)) {
            self.operation(id, cost);
        }
    }

    fn operation(&mut self, id: ExpressionId, cost: &mut Cost) {
        let module = self.module;
        let (instructions, work) = weights::operation(module, id);
        let mut own = Cost::of(instructions, work);
        match module[id].node {
            Node::Index(array, index) => self.note_index(array, index),
            Node::Call(callee, ref arguments) => {
                if let Callee::Function(callee) = callee {
                    own.add(&self.functions[callee.0 as usize]);
                }
                // The call is repeated for each sampler that a variable index can choose.
                for &argument in arguments {
                    if module.contents(module[argument].ty).samplers == 0 {
                        continue;
                    }
                    for (array, _) in module.variable_indices(argument) {
                        let choices = module[array].ty.elements().into();
                        own.passes = own.passes.saturating_mul(choices);
                        own.nesting += 1;
                        own = own.copied(choices);
                    }
                }
            }
            _ => {}
        }
        cost.add(&own);
    }

    fn note_index(&mut self, array: ExpressionId, index: ExpressionId) {
        let Node::Variable(index) = self.module[index].node else {
            return;
        };
        let length = self.module[array]
            .ty
            .indexed()
            .map(|(_, length)| length.into());
        for (header, indexes_array) in &mut self.around {
            *indexes_array |=
                header.is_some_and(|it| it.index == index && length == Some(it.turns.most));
        }
    }
}
