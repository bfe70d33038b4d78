//! Unary, binary, assignment and conditional operators.

use super::Checker;
use crate::glsl::Stage;
use crate::glsl::diagnostics::{Fault, Result};
use crate::glsl::preprocess::Token;
use crate::glsl::tree::{
    BinaryOperator, Binding, Dependence, ExpressionId, Node, Passing, Storage, UnaryOperator,
};
use crate::glsl::types::{Base, Scalar, Type};

impl Checker<'_> {
    pub fn unary(
        &mut self,
        at: &Token,
        operator: UnaryOperator,
        operand: ExpressionId,
    ) -> Result<ExpressionId> {
        let ty = self.module[operand].ty;
        let applies = match operator {
            UnaryOperator::Not => ty == Type::BOOL,
            _ => matches!(ty.scalar(), Some(Scalar::Float | Scalar::Int)),
        };
        if !applies {
            let given = self.type_of(operand);
            return Err(at.fault(format!("this operator does not apply to `{given}`")));
        }
        let node = Node::Unary(operator, operand);
        if operator.writes() {
            self.expect_writable(at, operand)?;
            return self.add(at, node, ty, &[operand], Dependence::Anything);
        }
        let Some(value) = self.module.value(operand) else {
            return self.add(at, node, ty, &[operand], Dependence::Constants);
        };
        let apply = |&x: &f64| match (operator, ty.scalar()) {
            (UnaryOperator::Not, _) => 1.0 - x,
            (UnaryOperator::Negate, Some(Scalar::Int)) => (x as i32).wrapping_neg().into(),
            (UnaryOperator::Negate, _) => -x,
            _ => x,
        };
        let value: Vec<_> = value.iter().map(apply).collect();
        self.folded(at, ty, &value, &[operand])
    }

    pub fn binary(
        &mut self,
        at: &Token,
        operator: BinaryOperator,
        left: ExpressionId,
        right: ExpressionId,
    ) -> Result<ExpressionId> {
        let operands = [left, right];
        let types = operands.map(|id| self.module[id].ty);
        let ty = result_type(operator, types).ok_or_else(|| self.mismatch(at, operands))?;
        match operator.binding() {
            Binding::Equality => self.expect_copyable(at, types[0], "compared")?,
            Binding::Sequence => {
                let is_opaque = |&ty: &Type| ty.array.is_some() || self.holds_sampler(ty);
                if types.iter().any(is_opaque) {
                    return Err(at.fault("arrays and samplers cannot be operands"));
                }
            }
            _ => {}
        }
        let (Some(a), Some(b)) = (self.module.value(left), self.module.value(right)) else {
            let node = Node::Binary(operator, left, right);
            return self.add(at, node, ty, &operands, Dependence::Constants);
        };
        let value = fold(operator, types, a, b);
        if operator == BinaryOperator::Divide && b.contains(&0.0) {
            self.warn(at, "division by zero");
        }
        self.folded(at, ty, &value, &operands)
    }

    pub fn assign(
        &mut self,
        at: &Token,
        operator: Option<BinaryOperator>,
        target: ExpressionId,
        value: ExpressionId,
    ) -> Result<ExpressionId> {
        let operands = [target, value];
        let types = operands.map(|id| self.module[id].ty);
        self.expect_writable(at, target)?;
        self.expect_copyable(at, types[0], "assigned")?;
        match operator {
            None => self.expect_type(at, "the left side", types[0], value)?,
            Some(operator) if result_type(operator, types) == Some(types[0]) => {}
            Some(_) => return Err(self.mismatch(at, operands)),
        }
        let node = Node::Assign(operator, target, value);
        self.add(at, node, types[0], &operands, Dependence::Anything)
    }

    pub fn conditional(&mut self, at: &Token, operands: [ExpressionId; 3]) -> Result<ExpressionId> {
        let [condition, accept, reject] = operands;
        self.expect_condition(at, condition)?;
        let ty = self.module[accept].ty;
        if ty != self.module[reject].ty {
            return Err(self.mismatch(at, [accept, reject]));
        }
        if ty.scalar().is_none() && ty != Type::VOID {
            return Err(at
                .fault("`?:` cannot choose between structures, arrays or samplers")
                .with_fix("use `if` and `else`"));
        }
        match self.values(&operands) {
            Some(values) => {
                let chosen = values[if values[0] == [1.0] { 1 } else { 2 }].to_vec();
                self.folded(at, ty, &chosen, &operands)
            }
            None => {
                let node = Node::Conditional(operands);
                self.add(at, node, ty, &operands, Dependence::Constants)
            }
        }
    }

    pub fn expect_condition(&self, at: &Token, condition: ExpressionId) -> Result<()> {
        self.expect_type(at, "a condition", Type::BOOL, condition)
    }

    pub(super) fn holds_sampler(&self, ty: Type) -> bool {
        self.module.contents(ty).samplers > 0
    }

    fn mismatch(&self, at: &Token, operands: [ExpressionId; 2]) -> Fault {
        let [left, right] = operands.map(|id| self.type_of(id));
        at.fault(format!(
            "this operator does not apply to `{left}` and `{right}`"
        ))
        .with_optional_fix(self.operand_fix(operands))
    }

    /// Refuses an expression that is not an l-value.
    pub(super) fn expect_writable(&self, at: &Token, mut target: ExpressionId) -> Result<()> {
        let variable = loop {
            match self.module[target].node {
                Node::Variable(id) => break &self.module[id],
                Node::Index(base, _) | Node::Field(base, _) => target = base,
                Node::Swizzle(base, components) => {
                    let count = self.module.contents(self.module[target].ty).scalars as usize;
                    if (1..count).any(|i| components[..i].contains(&components[i])) {
                        return Err(at.fault("a swizzle that repeats a component is read-only"));
                    }
                    target = base;
                }
                Node::Constant(_) => return Err(at.fault("a constant cannot be changed")),
                _ => return Err(at.fault("only a variable, or a part of one, can be changed")),
            }
        };
        let kind = match variable.storage {
            Storage::Attribute => "an attribute",
            Storage::Uniform => "a uniform",
            Storage::Varying if self.module.stage == Stage::Fragment => "an input of this shader",
            Storage::Builtin(builtin) if !builtin.is_output() => "an input of this shader",
            Storage::Parameter(Passing::ConstIn) => "a `const` parameter",
            Storage::LoopIndex { .. } => "the index of a loop",
            _ => return Ok(()),
        };
        let name = &variable.declared.name;
        Err(at
            .fault(format!("`{name}` is {kind}, and cannot be changed here"))
            .with_fix("copy it into a local variable, and change that"))
    }
}

fn result_type(operator: BinaryOperator, [left, right]: [Type; 2]) -> Option<Type> {
    let comparable = match operator.binding() {
        Binding::Sequence => return Some(right),
        Binding::Sum | Binding::Product => return arithmetic_type(operator, left, right),
        Binding::Equality => true,
        Binding::Relation => left == Type::FLOAT || left == Type::INT,
        _ => left == Type::BOOL,
    };
    (comparable && left == right).then_some(Type::BOOL)
}

fn arithmetic_type(operator: BinaryOperator, left: Type, right: Type) -> Option<Type> {
    let scalar = left.scalar()?;
    if scalar == Scalar::Bool || scalar != right.scalar()? {
        return None;
    }
    let multiplies = operator == BinaryOperator::Multiply;
    match (left.base, right.base) {
        _ if left == right => Some(left),
        (Base::Vector(_, 1), _) => Some(right),
        (_, Base::Vector(_, 1)) => Some(left),
        (Base::Matrix(m), Base::Vector(_, n)) if multiplies && m == n => Some(right),
        (Base::Vector(_, n), Base::Matrix(m)) if multiplies && m == n => Some(left),
        _ => None,
    }
}

fn fold(operator: BinaryOperator, types: [Type; 2], a: &[f64], b: &[f64]) -> Vec<f64> {
    use BinaryOperator as B;
    if let (B::Multiply, [Base::Matrix(size), _] | [_, Base::Matrix(size)]) =
        (operator, types.map(|ty| ty.base))
        && a.len().min(b.len()) > 1
    {
        return matrix_product(size.into(), a, b);
    }
    let truth = match operator {
        B::Sequence => return b.to_vec(),
        B::Add | B::Subtract | B::Multiply | B::Divide => {
            let component = |i| arithmetic(operator, types[0], a[i % a.len()], b[i % b.len()]);
            return (0..a.len().max(b.len())).map(component).collect();
        }
        B::Or => a[0] + b[0] > 0.0,
        B::And => a[0] * b[0] > 0.0,
        B::Equal => a == b,
        B::Xor | B::NotEqual => a != b,
        B::Less => a < b,
        B::Greater => a > b,
        B::LessEqual => a <= b,
        B::GreaterEqual => a >= b,
    };
    vec![truth.into()]
}

fn arithmetic(operator: BinaryOperator, ty: Type, x: f64, y: f64) -> f64 {
    let (i, j) = (x as i32, y as i32);
    let (float, int) = match operator {
        BinaryOperator::Add => (x + y, i.wrapping_add(j)),
        BinaryOperator::Subtract => (x - y, i.wrapping_sub(j)),
        BinaryOperator::Multiply => (x * y, i.wrapping_mul(j)),
        _ => (x / y, i.checked_div(j).unwrap_or(i32::MAX)),
    };
    match ty.scalar() {
        Some(Scalar::Int) => int.into(),
        _ => float,
    }
}

/// A vector is one row on the left, and one column on the right.
fn matrix_product(size: usize, a: &[f64], b: &[f64]) -> Vec<f64> {
    let rows = a.len() / size;
    let entry = |column: &[f64], row: usize| (0..size).map(|k| a[k * rows + row] * column[k]).sum();
    b.chunks(size)
        .flat_map(|column| (0..rows).map(move |row| entry(column, row)))
        .collect()
}
