//! The lines that start with `#`.

use super::condition::Evaluator;
use super::preprocessor::{Conditional, State};
use super::{Kind, Preprocessor, Token};
use crate::glsl::Stage;
use crate::glsl::diagnostics::{Fault, Result};
use crate::glsl::environment::Version;

impl<'a> Preprocessor<'a, '_> {
    pub(super) fn is_skipping(&self) -> bool {
        let innermost = self.conditionals.last();
        innermost.is_some_and(|conditional| conditional.state != State::Taking)
    }

    /// Obeys the directive whose `#` has been read, and reads to the end of its line.
    pub(super) fn directive(&mut self) -> Result<()> {
        let name = self.lexer.next()?;
        match name.text {
            "" => return Ok(()),
            "if" | "ifdef" | "ifndef" => return self.open_conditional(name),
            "elif" | "else" | "endif" => return self.continue_conditional(name),
            _ if self.is_skipping() => return self.skip_line(),
            _ => {}
        }
        let (line, end) = self.rest_of_line()?;
        match name.text {
            "define" => match &line[..] {
                [word, rest @ ..] if word.kind == Kind::Word => self.define(*word, rest),
                _ => Err(name.fault("expected the name of a macro")),
            },
            "undef" => self.undefine(only_word(name, &line)?),
            "version" => self.version(name, &line),
            "extension" => self.extension(name, &line),
            "line" => self.line(name, line, end),
            "pragma" => self.pragma(name, &line),
            "error" => {
                let start = line.first().unwrap_or(&end).offset as usize;
                let text = self.source.text()[start..end.offset as usize].trim_end();
                Err(Fault::new(name.offset, "#error", text))
            }
            "include" => Err(name
                .fault("GLSL has no #include")
                .with_fix("join the sources into one string before compiling")),
            _ => Err(name.fault("there is no such directive")),
        }
    }

    /// The tokens up to the end of the line, and that end.
    fn rest_of_line(&mut self) -> Result<(Vec<Token<'a>>, Token<'a>)> {
        let mut line = Vec::new();
        loop {
            let token = self.lexer.next()?;
            if token.ends_line() {
                return Ok((line, token));
            }
            self.spend(&token)?;
            line.push(token);
        }
    }

    fn skip_line(&mut self) -> Result<()> {
        while !self.lexer.next()?.ends_line() {}
        Ok(())
    }

    fn open_conditional(&mut self, start: Token<'a>) -> Result<()> {
        self.spend(&start)?;
        let state = if self.is_skipping() {
            self.skip_line()?;
            State::Ignored
        } else {
            self.test_condition(start)?
        };
        self.conditionals.push(Conditional {
            start,
            state,
            seen_else: false,
        });
        Ok(())
    }

    fn continue_conditional(&mut self, name: Token<'a>) -> Result<()> {
        let Some(mut conditional) = self.conditionals.pop() else {
            return Err(name.fault("there is no #if for this"));
        };
        if conditional.seen_else && name.text != "endif" {
            return Err(name.fault("only #endif can follow #else"));
        }
        conditional.seen_else = name.text == "else";
        conditional.state = match (name.text, conditional.state) {
            (_, State::Ignored) => self.skip_line().map(|()| State::Ignored)?,
            ("elif", State::Seeking) => self.test_condition(name)?,
            ("elif", _) => self.skip_line().map(|()| State::Done)?,
            (_, state) => {
                expect_end(&self.rest_of_line()?.0)?;
                match state {
                    State::Seeking => State::Taking,
                    _ => State::Done,
                }
            }
        };
        if name.text != "endif" {
            self.conditionals.push(conditional);
        }
        Ok(())
    }

    fn test_condition(&mut self, directive: Token<'a>) -> Result<State> {
        let (line, _) = self.rest_of_line()?;
        let holds = match directive.text {
            "ifdef" => self.macros.contains_key(only_word(directive, &line)?.text),
            "ifndef" => !self.macros.contains_key(only_word(directive, &line)?.text),
            _ => {
                let line = self.replace_defined(&line)?;
                let mut line = self.expand_all(line, directive)?;
                if self.directives.version == Version::Es300 {
                    for token in &mut line {
                        *token = token.without_unsigned_suffix().unwrap_or(*token);
                    }
                }
                let mut evaluator = Evaluator::new(&line, directive);
                let value = evaluator.expression()?;
                expect_end(evaluator.rest())?;
                value != 0
            }
        };
        Ok(if holds { State::Taking } else { State::Seeking })
    }

    fn replace_defined(&self, mut line: &[Token<'a>]) -> Result<Vec<Token<'a>>> {
        let mut replaced = Vec::new();
        while let Some((&first, rest)) = line.split_first() {
            line = rest;
            if first.text != "defined" {
                replaced.push(first);
                continue;
            }
            let (name, length) = match rest {
                [open, name, close, ..] if open.text == "(" && close.text == ")" => (name, 3),
                [name, ..] => (name, 1),
                [] => (&Token::new(Kind::End, "", 0), 0),
            };
            if name.kind != Kind::Word {
                return Err(first.fault("expected `defined NAME` or `defined(NAME)`"));
            }
            let kind = Kind::Computed(self.macros.contains_key(name.text).into());
            replaced.push(Token { kind, ..first });
            line = &rest[length..];
        }
        Ok(replaced)
    }

    fn pragma(&mut self, directive: Token, line: &[Token]) -> Result<()> {
        let words = line.iter().map(|token| token.text);
        if words.eq(["STDGL", "invariant", "(", "all", ")"]) {
            if (self.directives.version, self.stage) == (Version::Es300, Stage::Fragment) {
                return Err(directive.fault("only a vertex shader can have `invariant(all)`"));
            }
            self.directives.invariant_all = true;
        }
        Ok(())
    }

    fn line(&mut self, directive: Token<'a>, line: Vec<Token<'a>>, end: Token) -> Result<()> {
        let line = self.expand_all(line, directive)?;
        let mut evaluator = Evaluator::new(&line, directive);
        let mut location = self.source.location(end.offset);
        location.line = evaluator.expression()?;
        if !evaluator.rest().is_empty() {
            location.file = evaluator.expression()?;
        }
        expect_end(evaluator.rest())?;
        self.source.renumber(end.offset, location);
        Ok(())
    }
}

fn only_word<'a>(directive: Token, line: &[Token<'a>]) -> Result<Token<'a>> {
    match line {
        [word, rest @ ..] if word.kind == Kind::Word => expect_end(rest).map(|()| *word),
        _ => Err(directive.fault("expected the name of a macro")),
    }
}

pub(super) fn expect_end(rest: &[Token]) -> Result<()> {
    match rest.first() {
        Some(extra) => Err(extra.fault("expected the directive to end here")),
        None => Ok(()),
    }
}
