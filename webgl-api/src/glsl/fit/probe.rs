//! Has a shader find out, as it ends, whether the driver cut its loops short.

use crate::glsl::build;
use crate::glsl::builtins::BuiltinVariable;
use crate::glsl::tree::{
    BinaryOperator, Callee, Definition, ExpressionId, Function, FunctionId, Loop, Module, Node,
    Repeat, Statement, Storage, Turns, UnaryOperator, VariableId,
};
use crate::glsl::types::Type;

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
    let mut body = vec![Statement::Expression(run)];
    let is_short = match module.is_es300() {
        true => opaque_loop(module, &mut body),
        false => long_loop(module, &mut body),
    };
    body.push(build::when(is_short, mark_failure(module)));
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

/// Adds a loop too long to unroll, and gives whether it was cut short.
fn long_loop(module: &mut Module, body: &mut Vec<Statement>) -> ExpressionId {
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
    body.push(Statement::Declare(count));
    body.push(Statement::For(header, vec![Statement::Expression(tally)]));
    is_short
}

/// The same in four turns, which the driver cannot count: `while (x < 40) x = x * x + 1;` from 1.
fn opaque_loop(module: &mut Module, body: &mut Vec<Statement>) -> ExpressionId {
    let (count, condition, _) = counter(module, Type::INT);
    let (x, one) = (
        build::read(module, count),
        build::constant(module, Type::INT, &[1.0]),
    );
    module[count].initializer = Some(one);
    let square = build::join(module, BinaryOperator::Multiply, &[x, x]);
    let next = build::join(module, BinaryOperator::Add, &[square, one]);
    let header = Repeat {
        condition,
        step: Some(build::assign(module, count, next)),
        tests_first: true,
    };
    body.extend([
        Statement::Declare(count),
        Statement::While(header, Vec::new()),
    ]);
    // The driver would take the loop's own condition to be false here.
    let other_bound = build::constant(module, Type::INT, &[100.0]);
    let test = Node::Binary(BinaryOperator::Less, x, other_bound);
    build::node(module, Type::BOOL, test)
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
    let mut marks = Vec::new();
    for id in (0..module.variables.len() as u32).map(VariableId) {
        let value = match module[id].storage {
            _ if !module[id].active => continue,
            Storage::Builtin(Position) => [0.0; 4],
            Storage::Builtin(FragColor | FragData) | Storage::Output => [1.0, 0.0, 1.0, 1.0],
            _ => continue,
        };
        let ty = module[id].declared.ty;
        let color = Type::of(ty.base);
        let value = build::constant(
            module,
            color,
            &value[..module.contents(color).scalars as usize],
        );
        for element in 0..ty.elements() {
            let mut target = build::read(module, id);
            if ty.array.is_some() {
                let element = build::constant(module, Type::INT, &[element.into()]);
                target = build::node(module, color, Node::Index(target, element));
            }
            let store = build::node(module, color, Node::Assign(None, target, value));
            marks.push(Statement::Expression(store));
        }
    }
    marks
}
