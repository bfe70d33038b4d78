//! New nodes for a tree that has been checked.

use crate::glsl::tree::{
    BinaryOperator, Constant, Dependence, Expression, ExpressionId, FunctionId, Module, Node,
    Statement, Storage, UnaryOperator, Variable, VariableId,
};
use crate::glsl::types::{Declared, Type};

pub fn node(module: &mut Module, ty: Type, node: Node) -> ExpressionId {
    let expression = Expression {
        node,
        ty,
        dependence: Dependence::Anything,
        depth: 1,
    };
    ExpressionId::add(module, expression)
}

pub fn constant(module: &mut Module, ty: Type, value: &[f64]) -> ExpressionId {
    let (start, precision) = (module.scalars.len() as u32, None);
    module.scalars.extend(value);
    node(module, ty, Node::Constant(Constant { start, precision }))
}

pub fn boolean(module: &mut Module, value: bool) -> ExpressionId {
    constant(module, Type::BOOL, &[value.into()])
}

pub fn local(module: &mut Module, name: &str, ty: Type, value: Option<ExpressionId>) -> VariableId {
    let declared = Declared {
        name: name.to_owned(),
        offset: 0,
        ty,
        precision: None,
    };
    let variable = Variable {
        initializer: value,
        active: true,
        ..Variable::new(declared, Storage::Local)
    };
    VariableId::add(module, variable)
}

/// A variable that an expression writes and then reads, with no statement to declare it.
pub fn temporary(module: &mut Module, name: &str, ty: Type) -> VariableId {
    let id = local(module, name, ty, None);
    (module[id].storage, module[id].assigned_first) = (Storage::Global, true);
    id
}

pub fn read(module: &mut Module, variable: VariableId) -> ExpressionId {
    node(
        module,
        module[variable].declared.ty,
        Node::Variable(variable),
    )
}

pub fn assign(module: &mut Module, variable: VariableId, value: ExpressionId) -> ExpressionId {
    let target = read(module, variable);
    node(module, module[value].ty, Node::Assign(None, target, value))
}

pub fn not(module: &mut Module, value: ExpressionId) -> ExpressionId {
    node(module, Type::BOOL, Node::Unary(UnaryOperator::Not, value))
}

/// `guard && value`, or `value` alone.
pub fn and(module: &mut Module, guard: Option<ExpressionId>, value: ExpressionId) -> ExpressionId {
    guard.map_or(value, |guard| {
        node(
            module,
            Type::BOOL,
            Node::Binary(BinaryOperator::And, guard, value),
        )
    })
}

/// The expressions joined by commas. There must be at least one.
pub fn sequence(module: &mut Module, steps: &[ExpressionId]) -> ExpressionId {
    join(module, BinaryOperator::Sequence, steps)
}

/// The operands joined by an associative operator, in a tree that is not deep.
pub fn join(
    module: &mut Module,
    operator: BinaryOperator,
    operands: &[ExpressionId],
) -> ExpressionId {
    if let &[only] = operands {
        return only;
    }
    let (first, last) = operands.split_at(operands.len() / 2);
    let (first, last) = (join(module, operator, first), join(module, operator, last));
    node(module, module[last].ty, Node::Binary(operator, first, last))
}

pub fn when(condition: ExpressionId, accept: Vec<Statement>) -> Statement {
    Statement::If {
        condition,
        accept,
        reject: Vec::new(),
    }
}

/// Replaces the body of each function that runs, callees first.
pub fn rewrite_bodies(
    module: &mut Module,
    mut rewrite: impl FnMut(&mut Module, FunctionId, Vec<Statement>) -> Vec<Statement>,
) {
    for id in module.reachable.clone() {
        if let Some(mut definition) = module[id].definition.take() {
            definition.body = rewrite(module, id, definition.body);
            module[id].definition = Some(definition);
        }
    }
}

/// The global variables in use, with their initial values.
pub fn global_values(module: &Module) -> Vec<(VariableId, ExpressionId)> {
    let all = (0..).map(VariableId).zip(&module.variables);
    all.filter(|(_, variable)| variable.storage == Storage::Global && variable.active)
        .filter_map(|(id, variable)| Some((id, variable.initializer?)))
        .collect()
}

/// The whole expressions in statements, in order, each with the variable that it initialises.
pub fn roots(
    module: &Module,
    body: &[Statement],
    found: &mut Vec<(Option<VariableId>, ExpressionId)>,
) {
    for statement in body {
        match *statement {
            Statement::Declare(id) => found.extend(module[id].initializer.map(|it| (Some(id), it))),
            Statement::Expression(id) | Statement::Return(Some(id)) => found.push((None, id)),
            Statement::Block(ref body)
            | Statement::For(_, ref body)
            | Statement::Once(ref body) => {
                roots(module, body, found);
            }
            Statement::While(header, ref body) => {
                found.push((None, header.condition));
                roots(module, body, found);
                found.extend(header.step.map(|step| (None, step)));
            }
            Statement::If {
                condition,
                ref accept,
                ref reject,
            } => {
                found.push((None, condition));
                roots(module, accept, found);
                roots(module, reject, found);
            }
            Statement::Return(None)
            | Statement::Break
            | Statement::Continue
            | Statement::Discard => {}
        }
    }
}
