//! The loops and the `switch` of GLSL ES 3.00.

use super::Parser;
use super::recovery::Construct;
use crate::glsl::check::{Qualifiers, Switch};
use crate::glsl::diagnostics::Result;
use crate::glsl::tree::{Binding, ExpressionId, Repeat, Statement};
use crate::glsl::types::Type;

impl Parser<'_> {
    pub(super) fn general_loop(&mut self) -> Result<Option<Statement>> {
        // What a loop declares goes in a block around it.
        let (keyword, doubts, mut setup) = (self.peek(), self.doubts.count(), Vec::new());
        self.checker.scopes.enter();
        let mut header = None;
        if !self.eat("do") {
            let semicolons = if keyword.text == "for" { 2 } else { 0 };
            header = self.attempt(Construct::Header { semicolons }, |it| it.header(&mut setup))?;
        }
        self.loops += 1;
        let body = self.body()?;
        self.loops -= 1;
        self.checker.scopes.leave();
        self.doubts.truncate(doubts);
        if keyword.text == "do" {
            header = self.attempt(Construct::Statement, Self::end_of_do)?;
        }
        Ok(header.map(|header| self.checker.end_loop(keyword, setup, header, body)))
    }

    fn header(&mut self, setup: &mut Vec<Statement>) -> Result<Repeat> {
        let keyword = self.advance();
        let is_for = keyword.text == "for";
        self.expect("(")?;
        if is_for && self.at_declaration() {
            self.declaration(setup)?;
        } else if is_for {
            let start = self.expression_unless(";")?;
            setup.extend(
                start
                    .into_iter()
                    .flat_map(|it| self.checker.expression_statement(it)),
            );
            self.expect(";")?;
        }
        let condition = match self.peek().text {
            ";" if is_for => self.checker.literal(keyword, Type::BOOL, &[1.0])?,
            _ if self.at_declaration() => self.declared_condition(setup)?,
            _ => self.expression()?,
        };
        self.checker.expect_condition(keyword, condition)?;
        let mut step = None;
        if is_for {
            self.expect(";")?;
            step = self.expression_unless(")")?;
        }
        self.expect(")")?;
        Ok(Repeat {
            condition,
            step: step.map(|it| self.checker.step(keyword, it)).transpose()?,
            tests_first: true,
        })
    }

    /// `bool name = value`.
    fn declared_condition(&mut self, setup: &mut Vec<Statement>) -> Result<ExpressionId> {
        let specifier = self.specifier(false)?;
        let declarator = self.declarator(None)?;
        self.expect("=")?;
        let value = self.expression_from(Binding::Assignment)?;
        let plain = Qualifiers::default();
        let variable = self
            .checker
            .declare_variable(plain, specifier, declarator, None)?;
        setup.push(Statement::Declare(variable));
        let target = self.checker.identifier(declarator.name)?;
        self.checker.assign(declarator.name, None, target, value)
    }

    fn end_of_do(&mut self) -> Result<Repeat> {
        let keyword = self.peek();
        self.expect("while")?;
        self.expect("(")?;
        let condition = self.expression()?;
        self.expect(")")?;
        self.checker.expect_condition(keyword, condition)?;
        self.expect(";")?;
        Ok(Repeat {
            condition,
            step: None,
            tests_first: false,
        })
    }

    pub(super) fn switch(&mut self) -> Result<Option<Statement>> {
        let (mut switch, doubts) = (Box::<Switch>::default(), self.doubts.count());
        switch.selector = self.attempt(Construct::Header { semicolons: 0 }, Self::selector)?;
        self.expect("{").map_err(|fault| fault.into_final())?;
        self.checker.scopes.enter();
        self.switches += 1;
        let mut last_label = None;
        while !self.eat("}") {
            let next = self.peek();
            last_label = Some(next).filter(|it| matches!(it.text, "case" | "default"));
            if last_label.is_some() {
                self.attempt(Construct::Statement, |it| it.label(&mut switch))?;
            } else if let Some(body) = switch.body() {
                self.statement(body)?;
            } else {
                self.report(next.fault("a `switch` must start with `case` or `default`"))?;
                switch.begin_label();
            }
        }
        self.switches -= 1;
        self.checker.scopes.leave();
        self.doubts.truncate(doubts);
        if let Some(label) = last_label {
            let fault = label.fault("the last label of a `switch` needs a statement");
            self.report(fault.with_fix("add `break;`"))?;
        }
        Ok(self.checker.end_switch(*switch))
    }

    fn selector(&mut self) -> Result<ExpressionId> {
        let keyword = self.advance();
        self.expect("(")?;
        let selector = self.expression()?;
        self.expect(")")?;
        self.checker.expect_selector(keyword, selector)?;
        Ok(selector)
    }

    fn label(&mut self, switch: &mut Switch) -> Result<()> {
        let keyword = self.advance();
        switch.begin_label();
        let value = (keyword.text == "case")
            .then(|| self.expression())
            .transpose()?;
        self.expect(":")?;
        (self.checker.label(keyword, switch, value)).or_else(|fault| self.report(fault))
    }
}
