//! Statements.

use super::Parser;
use super::recovery::Construct;
use crate::glsl::diagnostics::{Fault, Result};
use crate::glsl::preprocess::Token;
use crate::glsl::tree::{ExpressionId, Loop, Statement, Storage};

impl Parser<'_> {
    /// The statements up to a `}`, in the scope that is already open.
    pub(super) fn rest_of_block(&mut self) -> Result<Vec<Statement>> {
        let (mut block, doubts) = (Vec::new(), self.doubts.count());
        while !self.eat("}") {
            self.statement(&mut block)?;
        }
        self.doubts.truncate(doubts);
        Ok(block)
    }

    /// The body of a branch or a loop, with or without braces, in the scope that is already open.
    pub(super) fn body(&mut self) -> Result<Vec<Statement>> {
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

    pub(super) fn statement(&mut self, block: &mut Vec<Statement>) -> Result<()> {
        self.descend()?;
        match self.peek().text {
            "{" => block.push(Statement::Block(self.scoped_body()?)),
            "if" => block.extend(self.branch()?),
            "for" | "while" | "do" | "switch" if self.is_es300() => self.es300_control(block)?,
            "for" | "while" | "do" => block.extend(self.any_loop()?),
            _ => self.attempt_simple_statement(block)?,
        }
        self.ascend();
        Ok(())
    }

    fn es300_control(&mut self, block: &mut Vec<Statement>) -> Result<()> {
        // Each may become two levels of the tree.
        self.descend()?;
        let read = match self.peek().text {
            "switch" => Self::switch,
            _ => Self::general_loop,
        };
        block.extend(read(self)?);
        self.ascend();
        Ok(())
    }

    /// What `read` gives, or `None` if it met an error that the parse can survive.
    pub(super) fn attempt<T>(
        &mut self,
        construct: Construct,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let (start, depth) = (self.position, self.depth);
        read(self).map(Some).or_else(|fault| {
            self.depth = depth;
            self.recover(construct, start, fault).map(|()| None)
        })
    }

    fn attempt_simple_statement(&mut self, block: &mut Vec<Statement>) -> Result<()> {
        let construct = match self.at_declaration() {
            true => Construct::Declaration,
            false => Construct::Statement,
        };
        self.attempt(construct, |this| this.simple_statement(block))
            .map(drop)
    }

    /// A statement that holds no others.
    fn simple_statement(&mut self, block: &mut Vec<Statement>) -> Result<()> {
        match self.peek().text {
            ";" => {}
            "" => return Err(self.unexpected("`}`").into_final()),
            "return" | "break" | "continue" | "discard" => block.push(self.jump()?),
            "case" | "default" if self.is_es300() => {
                return Err(self
                    .peek()
                    .fault("a label must be directly in the braces of a `switch`"));
            }
            _ if self.at_declaration() => return self.declaration(block),
            _ => {
                let expression = self.expression()?;
                block.extend(self.checker.expression_statement(expression));
            }
        }
        self.expect(";")
    }

    fn jump(&mut self) -> Result<Statement> {
        let keyword = self.advance();
        match keyword.text {
            "return" => {
                let value = self.expression_unless(";")?;
                self.checker.return_statement(keyword, value)
            }
            "discard" => self.checker.discard_statement(keyword),
            "break" if self.switches > 0 => Ok(Statement::Break),
            _ if self.loops == 0 => Err(keyword.fault("this is allowed only in a loop")),
            "break" => Ok(Statement::Break),
            _ => Ok(Statement::Continue),
        }
    }

    fn branch(&mut self) -> Result<Option<Statement>> {
        let condition = self.attempt(Construct::Header { semicolons: 0 }, Self::branch_header)?;
        let accept = self.scoped_body()?;
        let reject = match self.eat("else") {
            true => self.scoped_body()?,
            false => Vec::new(),
        };
        Ok(condition.map(|condition| Statement::If {
            condition,
            accept,
            reject,
        }))
    }

    fn branch_header(&mut self) -> Result<ExpressionId> {
        let keyword = self.advance();
        self.expect("(")?;
        let condition = self.expression()?;
        self.expect(")")?;
        self.checker.expect_condition(keyword, condition)?;
        Ok(condition)
    }

    /// The loops that WebGL forbids are read too, for the errors in their bodies.
    fn any_loop(&mut self) -> Result<Option<Statement>> {
        let (is_do, doubts) = (self.peek().text == "do", self.doubts.count());
        self.checker.scopes.enter();
        let header = self.any_loop_header()?;
        self.loops += 1;
        let body = self.body()?;
        self.loops -= 1;
        self.checker.scopes.leave();
        self.doubts.truncate(doubts);
        if is_do && self.eat("while") {
            self.attempt_simple_statement(&mut Vec::new())?;
        }
        Ok(header.map(|header| Statement::For(header, body)))
    }

    fn any_loop_header(&mut self) -> Result<Option<Loop>> {
        let (start, keyword) = (self.position, self.peek());
        match self.peek().text {
            "for" => {
                return Ok(self
                    .attempt(Construct::Header { semicolons: 2 }, Self::loop_header)?
                    .flatten());
            }
            "while" => self.recover(
                Construct::Header { semicolons: 0 },
                start,
                self.forbidden_loop(keyword),
            )?,
            _ => {
                self.advance();
                self.report(self.forbidden_loop(keyword))?;
            }
        }
        Ok(None)
    }

    fn forbidden_loop(&self, keyword: &Token) -> Fault {
        let language = self.checker.old_language();
        self.checker.or_use_es300(keyword.fault(format!("{language} has only `for` loops")).with_fix(
            "write `for (int i = 0; i < 100; i++)` with a constant maximum, and leave with `break`",
        ))
    }

    /// `None` after an error that has been reported.
    fn loop_header(&mut self) -> Result<Option<Loop>> {
        self.advance();
        self.expect("(")?;
        let at = self.peek();
        let mut declarations = Vec::new();
        let failures = self.failures;
        if self.at_declaration() {
            self.declaration(&mut declarations)?;
        }
        if self.failures > failures {
            self.expression_unless(";")?;
            self.expect(";")?;
            self.expression_unless(")")?;
            if let [Statement::Declare(index), ..] = declarations[..] {
                self.checker.module[index].storage = Storage::LoopIndex { below: None };
            }
            return self.expect(")").map(|()| None);
        }
        let start @ (index, _) = self.checker.loop_start(at, &declarations)?;

        let at = self.peek();
        let condition = self.expression_unless(";")?;
        self.expect(";")?;
        let condition = self.checker.loop_condition(at, index, condition);
        let condition = condition
            .map(Some)
            .or_else(|fault| self.report(fault).map(|()| None))?;

        let at = self.peek();
        let step = self.expression_unless(")")?;
        self.expect(")")?;
        let (step, amount) = self.checker.loop_step(at, index, step)?;
        let Some((condition, comparison, bound)) = condition else {
            self.checker.module[index].storage = Storage::LoopIndex { below: None };
            return Ok(None);
        };

        let turns = self
            .checker
            .begin_loop_body(start, (comparison, bound), amount);
        Ok(Some(Loop {
            index,
            condition,
            step,
            turns,
        }))
    }

    pub(super) fn expression_unless(&mut self, end: &str) -> Result<Option<ExpressionId>> {
        (self.peek().text != end)
            .then(|| self.expression())
            .transpose()
    }
}
