//! Expressions, by precedence climbing.

use super::Parser;
use crate::glsl::diagnostics::Result;
use crate::glsl::preprocess::{Kind, Token};
use crate::glsl::tree::{BinaryOperator, Binding, ExpressionId, UnaryOperator};
use crate::glsl::types::{Base, Type};

/// An operator that stands between operands.
#[derive(Clone, Copy)]
enum Infix {
    Binary(BinaryOperator),
    Assign(Option<BinaryOperator>),
    Conditional,
}

impl Infix {
    fn from_symbol(symbol: &str) -> Option<(Self, Binding)> {
        Some(match symbol {
            "?" => (Self::Conditional, Binding::Conditional),
            "=" | "+=" | "-=" | "*=" | "/=" => {
                let operator = BinaryOperator::from_symbol(&symbol[..1]);
                (Self::Assign(operator), Binding::Assignment)
            }
            _ => {
                let operator = BinaryOperator::from_symbol(symbol)?;
                (Self::Binary(operator), operator.binding())
            }
        })
    }
}

impl<'a> Parser<'a> {
    pub(super) fn expression(&mut self) -> Result<ExpressionId> {
        self.expression_from(Binding::Sequence)
    }

    /// An expression whose operators bind at least as tightly as `weakest`.
    pub(super) fn expression_from(&mut self, weakest: Binding) -> Result<ExpressionId> {
        self.descend()?;
        let mut left = self.operand()?;
        while let Some((infix, binding)) = Infix::from_symbol(self.peek().text)
            && binding >= weakest
        {
            left = self.infix(left, infix)?;
        }
        self.ascend();
        Ok(left)
    }

    fn infix(&mut self, left: ExpressionId, infix: Infix) -> Result<ExpressionId> {
        let at = self.advance();
        match infix {
            Infix::Binary(operator) => {
                let right = self.expression_from(operator.right_binding())?;
                self.checker.binary(at, operator, left, right)
            }
            Infix::Assign(operator) => {
                let right = self.expression_from(Binding::Assignment)?;
                self.checker.assign(at, operator, left, right)
            }
            Infix::Conditional => {
                let accept = self.expression()?;
                self.expect(":")?;
                let reject = self.expression_from(Binding::Assignment)?;
                self.checker.conditional(at, [left, accept, reject])
            }
        }
    }

    fn operand(&mut self) -> Result<ExpressionId> {
        let operator = match self.peek().text {
            "+" => UnaryOperator::Plus,
            "-" => UnaryOperator::Negate,
            "!" => UnaryOperator::Not,
            "++" => UnaryOperator::PreIncrement,
            "--" => UnaryOperator::PreDecrement,
            _ => return self.primary().and_then(|primary| self.postfixes(primary)),
        };
        let at = self.advance();
        let operand = self.expression_from(Binding::Prefix)?;
        self.checker.unary(at, operator, operand)
    }

    fn postfixes(&mut self, mut base: ExpressionId) -> Result<ExpressionId> {
        while let "[" | "." | "++" | "--" = self.peek().text {
            let at = self.advance();
            base = match at.text {
                "[" => self
                    .enclosed("]")
                    .and_then(|index| self.checker.index(at, base, index)),
                "." => self
                    .identifier()
                    .and_then(|name| self.checker.select(base, name)),
                "++" => self.checker.unary(at, UnaryOperator::PostIncrement, base),
                _ => self.checker.unary(at, UnaryOperator::PostDecrement, base),
            }?;
        }
        Ok(base)
    }

    fn enclosed(&mut self, close: &str) -> Result<ExpressionId> {
        let inner = self.expression()?;
        self.expect(close).map(|()| inner)
    }

    fn primary(&mut self) -> Result<ExpressionId> {
        if self.eat("(") {
            self.enclosed(")")
        } else if self.peek_ahead(1).text == "("
            && (self.at_identifier() || Base::from_keyword(self.peek().text).is_some())
        {
            self.call()
        } else {
            self.leaf()
        }
    }

    fn call(&mut self) -> Result<ExpressionId> {
        let name = self.advance();
        self.advance();
        let mut arguments = Vec::new();
        let mut more = !self.eat_empty_list();
        while more {
            arguments.push(self.expression_from(Binding::Assignment)?);
            more = self.list_continues()?;
        }
        self.checker.call(name, &arguments)
    }

    fn leaf(&mut self) -> Result<ExpressionId> {
        let token = self.peek();
        let (ty, value) = match (token.kind, token.text) {
            (Kind::Computed(value), _) => (Type::INT, value.into()),
            (Kind::Number, _) => self.number(token)?,
            (_, "true") => (Type::BOOL, 1.0),
            (_, "false") => (Type::BOOL, 0.0),
            _ if self.at_identifier() => {
                self.advance();
                return self.checker.identifier(token);
            }
            _ => return Err(self.unexpected("an expression")),
        };
        self.advance();
        self.checker.literal(token, ty, &[value])
    }

    fn number(&mut self, token: &Token) -> Result<(Type, f64)> {
        if let Some(integer) = token.integer() {
            let value = u32::try_from(integer).map_or(i32::MAX, u32::cast_signed);
            if integer > u32::MAX.into() {
                self.checker
                    .warn(token, "this integer does not fit in 32 bits");
            }
            return Ok((Type::INT, value.into()));
        }
        let is_float = token.text.contains(['.', 'e', 'E']);
        match token.text.parse::<f32>() {
            Ok(value) if is_float => {
                if value.is_infinite() {
                    self.checker
                        .warn(token, "this number is too large for a float");
                }
                Ok((Type::FLOAT, value.into()))
            }
            _ => {
                let bare = token.text.strip_suffix(['f', 'F']);
                let fix = bare.and_then(|bare| bare.parse::<f32>().ok());
                let fix = fix.map(|value| format!("GLSL ES 1.00 has no suffix: write `{value:?}`"));
                Err(token.fault("this is not a number").with_optional_fix(fix))
            }
        }
    }
}
