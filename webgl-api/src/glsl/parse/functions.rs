//! Functions and their parameters.

use super::Parser;
use crate::glsl::check::{Declarator, Specifier};
use crate::glsl::diagnostics::Result;
use crate::glsl::preprocess::{Kind, Token};
use crate::glsl::tree::{Parameter, Passing};

impl<'a> Parser<'a> {
    pub(super) fn function(&mut self, returns: Specifier, array: Option<u32>) -> Result<()> {
        let name = self.new_name()?;
        let declarator = Declarator { name, array };
        if !self.checker.scopes.is_global() {
            // This is usually for want of a `}`, and then no later scope is what it seems.
            return Err(name
                .fault("a function can be declared only at global scope")
                .into_final());
        }
        self.expect("(")?;
        let (mut parameters, mut names) = (Vec::new(), Vec::new());
        let mut more = !self.eat_empty_list();
        while more {
            let (parameter, name) = self.parameter()?;
            parameters.push(parameter);
            names.push(name);
            more = self.list_continues()?;
        }
        if self.eat(";") {
            return self
                .checker
                .declare_prototype(returns, declarator, parameters);
        }
        self.expect("{")?;
        self.checker
            .begin_function(returns, declarator, parameters, &names)?;
        let start = self.position;
        let body = self.rest_of_block()?;
        let has_return = (self.tokens[start..self.position].iter()).any(|it| it.text == "return");
        (self.checker.end_function(name, body, has_return)).or_else(|fault| self.report(fault))
    }

    /// After a `(`, reads the rest of `()` or `(void)`.
    pub(super) fn eat_empty_list(&mut self) -> bool {
        if self.peek_ahead(1).text == ")" {
            self.eat("void");
        }
        self.eat(")")
    }

    /// Reads the `,` or `)` after an item in a list.
    pub(super) fn list_continues(&mut self) -> Result<bool> {
        match self.eat(",") {
            true => Ok(true),
            false => self.expect(")").map(|()| false),
        }
    }

    fn parameter(&mut self) -> Result<(Parameter, &'a str)> {
        let passing = if self.eat("out") {
            Passing::Out
        } else if self.eat("inout") {
            Passing::InOut
        } else {
            let is_const = self.eat("const");
            self.eat("in");
            if is_const {
                Passing::ConstIn
            } else {
                Passing::In
            }
        };
        let specifier = self.specifier(false)?;
        let on_type = self.array_length(None)?;
        let unnamed = Token::new(Kind::Word, "", self.peek().offset);
        let name = match self.peek().kind {
            Kind::Word => self.new_name()?,
            _ => &unnamed,
        };
        let text = name.text;
        let array = self.array_length(on_type)?;
        let declarator = Declarator { name, array };
        Ok((
            self.checker.parameter(passing, specifier, declarator)?,
            text,
        ))
    }
}
