//! Unary, binary, assignment and conditional operators.

use super::{Checker, folding};
use crate::glsl::Stage;
use crate::glsl::diagnostics::{Fault, Result};
use crate::glsl::preprocess::Token;
use crate::glsl::tree::{
    BinaryOperator, Binding, Dependence, ExpressionId, Node, Passing, Storage, UnaryOperator,
};
use crate::glsl::types::{Base, Scalar, Type};

const COPY_IT: &str = "copy it into a local variable, and change that";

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
            UnaryOperator::Complement => ty.scalar().is_some_and(Scalar::is_integer),
            _ => ty.scalar().is_some_and(|it| it != Scalar::Bool),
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
        let apply = |&x: &f64| folding::unary(operator, ty, x);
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
            Binding::Sequence if self.module.is_es300() => {
                types
                    .into_iter()
                    .try_for_each(|ty| self.expect_simple_operand(at, ty))?;
                // In GLSL ES 3.00, a sequence is never constant.
                let node = Node::Binary(operator, left, right);
                return self.add(at, node, ty, &operands, Dependence::Anything);
            }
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
        let value = folding::binary(operator, types, a, b);
        let divides = matches!(operator, BinaryOperator::Divide | BinaryOperator::Remainder);
        let scalars = a.len() as u64;
        if divides && b.contains(&0.0) {
            self.warn(at, "division by zero");
        } else if operator.binding() == Binding::Shift
            && b.iter().any(|it| !(0.0..32.0).contains(it))
        {
            self.warn(at, "a shift must be by 0 to 31 bits");
        } else if self.module.contents(types[0]).has_array {
            self.generate(at, scalars)?;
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
        if self.module.is_es300() {
            self.expect_simple_operand(at, ty)
                .map_err(|fault| fault.with_fix("use `if` and `else`"))?;
        } else if ty.scalar().is_none() && ty != Type::VOID {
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

    /// What WebGL 2 asks of the operands of `,` and `?:`.
    fn expect_simple_operand(&self, at: &Token, ty: Type) -> Result<()> {
        let contents = self.module.contents(ty);
        match ty == Type::VOID || contents.has_array || contents.samplers > 0 {
            true => {
                Err(at
                    .fault("this operator takes no `void`, array or sampler, even in a structure"))
            }
            false => Ok(()),
        }
    }

    pub(super) fn expect_integer(&self, at: &Token, what: &str, value: ExpressionId) -> Result<()> {
        match self.module[value].ty {
            Type::UINT => Ok(()),
            _ => self.expect_type(at, what, Type::INT, value),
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
        .with_optional_fix(self.operand_fix(at.text, operands))
    }

    /// Refuses an expression that is not an l-value.
    pub(super) fn expect_writable(&mut self, at: &Token, mut target: ExpressionId) -> Result<()> {
        let variable = loop {
            match self.module[target].node {
                Node::Variable(id) => break id,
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
        self.module[variable].writes += 1;
        let variable = &self.module[variable];
        let kind = match variable.storage {
            Storage::Attribute => "an attribute",
            Storage::Uniform => "a uniform",
            Storage::Block => {
                return Err(at
                    .fault("a member of a uniform block cannot be changed")
                    .with_fix(COPY_IT));
            }
            Storage::Varying if self.module.stage == Stage::Fragment => "an input of this shader",
            Storage::Builtin(builtin) if !builtin.is_output(self.module.stage) => {
                "an input of this shader"
            }
            Storage::Parameter(Passing::ConstIn) => "a `const` parameter",
            Storage::LoopIndex { .. } => "the index of a loop",
            _ => return Ok(()),
        };
        let name = &variable.declared.name;
        Err(at
            .fault(format!("`{name}` is {kind}, and cannot be changed here"))
            .with_fix(COPY_IT))
    }
}

fn result_type(operator: BinaryOperator, [left, right]: [Type; 2]) -> Option<Type> {
    let comparable = match operator.binding() {
        Binding::Sequence => return Some(right),
        Binding::Shift => return shift_type(left, right),
        Binding::Sum | Binding::Product | Binding::BitOr | Binding::BitXor | Binding::BitAnd => {
            return arithmetic_type(operator, left, right);
        }
        Binding::Equality => true,
        Binding::Relation => matches!(left, Type::FLOAT | Type::INT | Type::UINT),
        _ => left == Type::BOOL,
    };
    (comparable && left == right).then_some(Type::BOOL)
}

fn arithmetic_type(operator: BinaryOperator, left: Type, right: Type) -> Option<Type> {
    let scalar = left.scalar()?;
    if scalar == Scalar::Bool
        || scalar != right.scalar()?
        || (operator.is_integral() && !scalar.is_integer())
    {
        return None;
    }
    let multiplies = operator == BinaryOperator::Multiply;
    match (left.base, right.base) {
        (Base::Matrix(m, rows), Base::Matrix(columns, n)) if multiplies => {
            (m == n).then_some(Type::of(Base::Matrix(columns, rows)))
        }
        _ if left == right => Some(left),
        (Base::Vector(_, 1), _) => Some(right),
        (_, Base::Vector(_, 1)) => Some(left),
        (Base::Matrix(m, size), Base::Vector(_, n))
        | (Base::Vector(_, n), Base::Matrix(size, m))
            if multiplies && m == n =>
        {
            Some(Type::vector(scalar, size))
        }
        _ => None,
    }
}

/// The operands of a shift may differ in sign.
fn shift_type(left: Type, right: Type) -> Option<Type> {
    let (Base::Vector(a, size), Base::Vector(b, count)) = (left.plain()?, right.plain()?) else {
        return None;
    };
    (a.is_integer() && b.is_integer() && (count == 1 || count == size)).then_some(left)
}
