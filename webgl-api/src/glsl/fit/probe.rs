//! Has a shader find out, as it ends, whether the driver cut its loops short.

use super::build;
use crate::glsl::builtins::BuiltinVariable;
use crate::glsl::tree::{
    BinaryOperator, Callee, Definition, ExpressionId, Function, FunctionId, Loop, Module, Node,
    Statement, Storage, Turns, UnaryOperator, VariableId,
};
use crate::glsl::types::{Scalar, Type};

/// More than a driver unrolls.
const PROBE_TURNS: u64 = 40;

/// Adds a `main` that runs the user's, and then one more loop. If that is cut short, the passes ran
/// out, and the output is replaced with one that nobody takes for a result.
pub fn add(module: &mut Module) {
    let Some(&main) = module.reachable.last() else {
        return;
    };
    let run = build::node(
        module,
        Type::VOID,
        Node::Call(Callee::Function(main), [].into()),
    );
    let (index, condition, step) = counter(module, Type::INT);
    let (count, is_short, tally) = counter(module, Type::FLOAT);
    let turns = Turns {
        least: PROBE_TURNS,
        most: PROBE_TURNS,
    };
    let header = Loop {
        index,
        condition,
        step,
        turns,
    };
    let body = vec![
        Statement::Expression(run),
        Statement::Declare(count),
        Statement::For(header, vec![Statement::Expression(tally)]),
        build::when(is_short, mark_failure(module)),
    ];
    let function = Function {
        definition: Some(Definition {
            parameters: Vec::new(),
            body,
            expressions: 0..0,
        }),
        declared: module[main].declared.clone(),
        parameters: Vec::new(),
        has_prototype: false,
    };
    let id = FunctionId::add(module, function);
    module.reachable.push(id);
}

/// A variable that starts at zero, whether it is below [`PROBE_TURNS`], and its increment.
fn counter(module: &mut Module, ty: Type) -> (VariableId, ExpressionId, ExpressionId) {
    let [zero, end] = [0.0, PROBE_TURNS as f64].map(|it| build::constant(module, ty, &[it]));
    let variable = build::local(module, "probe", ty, Some(zero));
    let value = build::read(module, variable);
    let is_below = build::node(
        module,
        Type::BOOL,
        Node::Binary(BinaryOperator::Less, value, end),
    );
    let step = build::node(module, ty, Node::Unary(UnaryOperator::PreIncrement, value));
    (variable, is_below, step)
}

fn mark_failure(module: &mut Module) -> Vec<Statement> {
    use BuiltinVariable::{FragColor, FragData, Position};
    let (vec4, mut marks) = (Type::vector(Scalar::Float, 4), Vec::new());
    for id in (0..module.variables.len() as u32).map(VariableId) {
        let value = match module[id].storage {
            _ if !module[id].active => continue,
            Storage::Builtin(Position) => [0.0; 4],
            Storage::Builtin(FragColor | FragData) => [1.0, 0.0, 1.0, 1.0],
            _ => continue,
        };
        let (value, ty) = (
            build::constant(module, vec4, &value),
            module[id].declared.ty,
        );
        for element in 0..ty.elements() {
            let mut target = build::read(module, id);
            if ty.array.is_some() {
                let element = build::constant(module, Type::INT, &[element.into()]);
                target = build::node(module, vec4, Node::Index(target, element));
            }
            let store = build::node(module, vec4, Node::Assign(None, target, value));
            marks.push(Statement::Expression(store));
        }
    }
    marks
}
