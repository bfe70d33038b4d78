//! The integer expressions of `#if`, `#elif` and `#line`.

use super::{Kind, Token};
use crate::glsl::diagnostics::Result;
use crate::glsl::limits;

pub struct Evaluator<'t, 'a> {
    tokens: &'t [Token<'a>],
    directive: Token<'a>,
    depth: u32,
}

impl<'t, 'a> Evaluator<'t, 'a> {
    pub fn new(tokens: &'t [Token<'a>], directive: Token<'a>) -> Self {
        Self {
            tokens,
            directive,
            depth: 0,
        }
    }

    pub fn rest(&self) -> &'t [Token<'a>] {
        self.tokens
    }

    pub fn expression(&mut self) -> Result<i32> {
        self.binary(0, true)
    }

    /// `live` is false in an operand that `&&` or `||` skips, where only the syntax matters.
    fn binary(&mut self, weakest: u8, live: bool) -> Result<i32> {
        self.descend()?;
        let mut left = self.unary(live)?;
        while let Some(operator) = self.tokens.first() {
            let strength = strength(operator.text);
            if strength <= weakest {
                break;
            }
            self.next()?;
            let decided = match operator.text {
                "&&" => left == 0,
                "||" => left != 0,
                _ => false,
            };
            let right = self.binary(strength, live && !decided)?;
            left = match apply(operator.text, left, right) {
                Some(value) => value,
                None if live => {
                    return Err(operator.fault("division by zero, or a shift out of range"));
                }
                None => 0,
            };
        }
        self.depth -= 1;
        Ok(left)
    }

    fn unary(&mut self, live: bool) -> Result<i32> {
        let token = self.next()?;
        match (token.kind, token.text) {
            (Kind::Computed(value), _) => Ok(value),
            (Kind::Number, _) => match token.integer().map(u32::try_from) {
                Some(Ok(value)) => Ok(value.cast_signed()),
                _ => Err(token.fault("expected an integer of at most 32 bits")),
            },
            (_, "defined") => Err(token.fault("`defined` cannot come out of a macro")),
            (Kind::Word, name) if live => Err(token
                .fault("this is not a macro, and GLSL does not take it to be 0")
                .with_fix(format!(
                    "to test whether it is one, write `defined({name})`"
                ))),
            (Kind::Word, _) => Ok(0),
            (_, "(") => {
                let value = self.binary(0, live)?;
                match self.next()? {
                    close if close.text == ")" => Ok(value),
                    other => Err(other.fault("expected `)`")),
                }
            }
            (_, "+") => self.binary(u8::MAX, live),
            (_, "-") => self.binary(u8::MAX, live).map(i32::wrapping_neg),
            (_, "~") => self.binary(u8::MAX, live).map(|value| !value),
            (_, "!") => self.binary(u8::MAX, live).map(|value| (value == 0).into()),
            _ => Err(token.fault("expected an integer expression")),
        }
    }

    fn next(&mut self) -> Result<&'t Token<'a>> {
        let next = self.tokens.split_off_first();
        next.ok_or_else(|| self.directive.fault("the expression is incomplete"))
    }

    fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let limit = limits::NESTING;
            let message = format!("the expression nests past the limit of {limit} levels");
            return Err(self.directive.fault(message));
        }
        Ok(())
    }
}

/// How tightly a binary operator binds, or 0 for any other token.
fn strength(operator: &str) -> u8 {
    match operator {
        "||" => 1,
        "&&" => 2,
        "|" => 3,
        "^" => 4,
        "&" => 5,
        "==" | "!=" => 6,
        "<" | ">" | "<=" | ">=" => 7,
        "<<" | ">>" => 8,
        "+" | "-" => 9,
        "*" | "/" | "%" => 10,
        _ => 0,
    }
}

fn apply(operator: &str, left: i32, right: i32) -> Option<i32> {
    Some(match operator {
        "||" => (left != 0 || right != 0).into(),
        "&&" => (left != 0 && right != 0).into(),
        "|" => left | right,
        "^" => left ^ right,
        "&" => left & right,
        "==" => (left == right).into(),
        "!=" => (left != right).into(),
        "<" => (left < right).into(),
        ">" => (left > right).into(),
        "<=" => (left <= right).into(),
        ">=" => (left >= right).into(),
        "<<" => left.checked_shl(right.cast_unsigned())?,
        ">>" => left.checked_shr(right.cast_unsigned())?,
        "+" => left.wrapping_add(right),
        "-" => left.wrapping_sub(right),
        "*" => left.wrapping_mul(right),
        _ if right == 0 => return None,
        "/" => left.wrapping_div(right),
        _ => left.wrapping_rem(right),
    })
}
