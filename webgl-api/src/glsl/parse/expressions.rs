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
    fn from_token(token: &Token, is_es300: bool) -> Option<(Self, Binding)> {
        let operator =
            |symbol| BinaryOperator::from_symbol(symbol).filter(|it| is_es300 || !it.is_integral());
        Some(match token.text {
            ")" | ";" | "]" => return None,
            "?" => (Self::Conditional, Binding::Conditional),
            "=" => (Self::Assign(None), Binding::Assignment),
            "+=" | "-=" | "*=" | "/=" | "%=" | "<<=" | ">>=" | "&=" | "|=" | "^=" => {
                let operator = operator(&token.text[..token.text.len() - 1])?;
                (Self::Assign(Some(operator)), Binding::Assignment)
            }
            symbol => {
                let operator = operator(symbol)?;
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
        while let Some((infix, binding)) = Infix::from_token(self.peek(), self.is_es300())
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
            "~" if self.is_es300() => UnaryOperator::Complement,
            "++" => UnaryOperator::PreIncrement,
            "--" => UnaryOperator::PreDecrement,
            _ => {
                let start = self.position;
                return self
                    .primary()
                    .and_then(|primary| self.postfixes(start, primary));
            }
        };
        let at = self.advance();
        let operand = self.expression_from(Binding::Prefix)?;
        self.checker.unary(at, operator, operand)
    }

    fn postfixes(&mut self, start: usize, mut base: ExpressionId) -> Result<ExpressionId> {
        while let "[" | "." | "++" | "--" = self.peek().text {
            let at = self.advance();
            base = match at.text {
                "[" => self
                    .enclosed("]")
                    .and_then(|index| self.checker.index(at, base, index)),
                "." => self.selection(base),
                "++" => self.checker.unary(at, UnaryOperator::PostIncrement, base),
                _ => self.checker.unary(at, UnaryOperator::PostDecrement, base),
            }?;
        }
        match self.is_es300() {
            true => self.whole_value(start, base),
            false => Ok(base),
        }
    }

    fn whole_value(&self, start: usize, value: ExpressionId) -> Result<ExpressionId> {
        // A part of it may yet be chosen after the brackets.
        let is_bracketed = self.peek().text == ")" && matches!(self.peek_ahead(1).text, "." | "[");
        if !(is_bracketed && self.is_grouping(start - 1)) {
            self.checker
                .expect_whole_value(&self.tokens[start], value)?;
        }
        Ok(value)
    }

    /// Whether the token at `at` is a `(` that is not that of a call.
    fn is_grouping(&self, at: usize) -> bool {
        let before = at.checked_sub(1).map(|before| &self.tokens[before]);
        self.tokens[at].text == "("
            && before.is_some_and(|it| {
                it.text == "return" || (it.kind == Kind::Punctuation && it.text != "]")
            })
    }

    /// What follows a `.`.
    fn selection(&mut self, base: ExpressionId) -> Result<ExpressionId> {
        let name = self.identifier()?;
        if name.text == "length" && self.is_es300() && self.eat("(") {
            self.expect(")")?;
            return self.checker.length(name, base);
        }
        self.checker.select(base, name)
    }

    fn enclosed(&mut self, close: &str) -> Result<ExpressionId> {
        let inner = self.expression()?;
        self.expect(close).map(|()| inner)
    }

    fn primary(&mut self) -> Result<ExpressionId> {
        if self.eat("(") {
            self.enclosed(")")
        } else if self.at_call() {
            self.call()
        } else {
            self.leaf()
        }
    }

    fn at_call(&self) -> bool {
        let word = self.peek().text;
        match self.peek_ahead(1).text {
            "(" => {
                self.at_identifier()
                    || Base::from_keyword(word, self.checker.module.version()).is_some()
            }
            "[" => self.is_es300() && self.checker.type_named(word).is_some(),
            _ => false,
        }
    }

    fn call(&mut self) -> Result<ExpressionId> {
        let name = self.advance();
        let length = self.array_length(None)?;
        self.expect("(")?;
        let mut arguments = Vec::new();
        let mut more = !self.eat_empty_list();
        while more {
            arguments.push(self.expression_from(Binding::Assignment)?);
            more = self.list_continues()?;
        }
        match length.and_then(|length| Some((self.checker.type_named(name.text)?, length))) {
            Some((base, length)) => self.checker.construct_array(name, base, length, &arguments),
            None => self.checker.call(name, &arguments),
        }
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
            (_, "{") if self.is_es300() => {
                let fix = "for an array, write its constructor, as in `float[](1.0, 2.0)`";
                return Err(self.unexpected("an expression").with_fix(fix));
            }
            _ => return Err(self.unexpected("an expression")),
        };
        self.advance();
        self.checker.literal(token, ty, &[value])
    }

    fn number(&mut self, token: &Token) -> Result<(Type, f64)> {
        let unsigned = token.without_unsigned_suffix().filter(|_| self.is_es300());
        if let Some(integer) = unsigned.as_ref().unwrap_or(token).integer() {
            let value = u32::try_from(integer).map_or(i32::MAX, u32::cast_signed);
            if integer > u32::MAX.into() {
                let message = "this integer does not fit in 32 bits";
                if self.is_es300() {
                    return Err(token.fault(message));
                }
                self.checker.warn(token, message);
            }
            return Ok(match unsigned {
                Some(_) => (Type::UINT, integer as f64),
                None => (Type::INT, value.into()),
            });
        }
        let is_float = token.text.contains(['.', 'e', 'E']);
        let bare = token.text.strip_suffix(['f', 'F']);
        match bare
            .filter(|_| self.is_es300())
            .unwrap_or(token.text)
            .parse::<f32>()
        {
            Ok(value) if is_float => {
                if value.is_infinite() {
                    self.checker
                        .warn(token, "this number is too large for a float");
                }
                Ok((Type::FLOAT, value.into()))
            }
            _ => {
                let fix = bare.and_then(|bare| bare.parse::<f32>().ok());
                let fix = fix.map(|value| match self.is_es300() {
                    true => format!("a float needs a point or an exponent: write `{value:?}`"),
                    false => format!("GLSL ES 1.00 has no suffix: write `{value:?}`"),
                });
                Err(token.fault("this is not a number").with_optional_fix(fix))
            }
        }
    }
}
