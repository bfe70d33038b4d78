//! Statements.

use super::Parser;
use crate::glsl::diagnostics::{Fault, Result};
use crate::glsl::tree::{ExpressionId, Loop, Statement};

impl Parser<'_> {
    /// The statements up to a `}`, in the scope that is already open.
    pub(super) fn rest_of_block(&mut self) -> Result<Vec<Statement>> {
        let mut block = Vec::new();
        while !self.eat("}") {
            self.statement(&mut block)?;
        }
        Ok(block)
    }

    /// The body of a branch or a loop, with or without braces, in the scope that is already open.
    fn body(&mut self) -> Result<Vec<Statement>> {
        if self.eat("{") {
            return self.rest_of_block();
        }
        let mut block = Vec::new();
        self.statement(&mut block)?;
        Ok(block)
    }

    fn scoped_body(&mut self) -> Result<Vec<Statement>> {
        self.checker.scopes.enter();
        let block = self.body();
        self.checker.scopes.leave();
        block
    }

    fn statement(&mut self, block: &mut Vec<Statement>) -> Result<()> {
        self.descend()?;
        match self.peek().text {
            "{" => block.push(Statement::Block(self.scoped_body()?)),
            "if" => block.push(self.branch()?),
            "for" => block.push(self.for_loop()?),
            _ => self.simple_statement(block)?,
        }
        self.ascend();
        Ok(())
    }

    /// A statement that holds no others.
    fn simple_statement(&mut self, block: &mut Vec<Statement>) -> Result<()> {
        match self.peek().text {
            ";" => {}
            "" => return Err(self.unexpected("`}`")),
            "while" | "do" => return Err(self.forbidden_loop()),
            "return" | "break" | "continue" | "discard" => block.push(self.jump()?),
            _ if self.at_declaration() => return self.declaration(block),
            _ => {
                let expression = self.expression()?;
                block.extend(self.checker.expression_statement(expression));
            }
        }
        self.expect(";")
    }

    fn forbidden_loop(&self) -> Fault {
        let keyword = self.peek();
        keyword.fault("WebGL 1 has only `for` loops").with_fix(
            "write `for (int i = 0; i < 100; i++)` with a constant maximum, and leave with `break`",
        )
    }

    fn jump(&mut self) -> Result<Statement> {
        let keyword = self.advance();
        match keyword.text {
            "return" => {
                let value = self.expression_unless(";")?;
                self.checker.return_statement(keyword, value)
            }
            "discard" => self.checker.discard_statement(keyword),
            _ if self.loops == 0 => Err(keyword.fault("this is allowed only in a loop")),
            "break" => Ok(Statement::Break),
            _ => Ok(Statement::Continue),
        }
    }

    fn branch(&mut self) -> Result<Statement> {
        let condition = self.branch_header()?;
        let accept = self.scoped_body()?;
        let reject = match self.eat("else") {
            true => self.scoped_body()?,
            false => Vec::new(),
        };
        Ok(Statement::If {
            condition,
            accept,
            reject,
        })
    }

    fn branch_header(&mut self) -> Result<ExpressionId> {
        let keyword = self.advance();
        self.expect("(")?;
        let condition = self.expression()?;
        self.expect(")")?;
        self.checker.expect_condition(keyword, condition)?;
        Ok(condition)
    }

    fn for_loop(&mut self) -> Result<Statement> {
        self.checker.scopes.enter();
        let header = self.loop_header()?;
        self.loops += 1;
        let body = self.body()?;
        self.loops -= 1;
        self.checker.scopes.leave();
        Ok(Statement::For(header, body))
    }

    fn loop_header(&mut self) -> Result<Loop> {
        self.advance();
        self.expect("(")?;
        let at = self.peek();
        let mut declarations = Vec::new();
        if self.at_declaration() {
            self.declaration(&mut declarations)?;
        }
        let start @ (index, _) = self.checker.loop_start(at, &declarations)?;

        let at = self.peek();
        let condition = self.expression_unless(";")?;
        self.expect(";")?;
        let (condition, comparison, bound) = self.checker.loop_condition(at, index, condition)?;

        let at = self.peek();
        let step = self.expression_unless(")")?;
        self.expect(")")?;
        let (step, amount) = self.checker.loop_step(at, index, step)?;

        let turns = self
            .checker
            .begin_loop_body(start, (comparison, bound), amount);
        Ok(Loop {
            index,
            condition,
            step,
            turns,
        })
    }

    fn expression_unless(&mut self, end: &str) -> Result<Option<ExpressionId>> {
        (self.peek().text != end)
            .then(|| self.expression())
            .transpose()
    }
}
