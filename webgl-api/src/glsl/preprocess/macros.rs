//! Defining and expanding macros.

use std::collections::HashMap;
use std::rc::Rc;

use super::preprocessor::Macro;
use super::{Kind, Preprocessor, Token};
use crate::glsl::diagnostics::Result;
use crate::glsl::environment::Version;
use crate::glsl::source::Offset;
use crate::glsl::{Environment, limits};

impl Macro<'_> {
    fn is_same_as(&self, other: &Self) -> bool {
        fn spelling<'a>((index, token): (usize, &Token<'a>)) -> (&'a str, bool) {
            (token.text, index > 0 && token.spaced)
        }
        let [ours, theirs] = [&self.body, &other.body].map(|body| body.iter().enumerate());
        self.parameters == other.parameters && ours.map(spelling).eq(theirs.map(spelling))
    }
}

pub fn predefined<'a>(
    environment: &Environment,
    version: Version,
) -> HashMap<&'a str, Rc<Macro<'a>>> {
    // `__LINE__` and `__FILE__` get their values where they are used.
    let standard = [
        ("GL_ES", "1"),
        (
            "__VERSION__",
            if version == Version::Es300 {
                "300"
            } else {
                "100"
            },
        ),
        ("__LINE__", "0"),
        ("__FILE__", "0"),
    ];
    let highp = environment
        .fragment_precision_high
        .then_some("GL_FRAGMENT_PRECISION_HIGH");
    let extensions = environment
        .extensions_for(version)
        .iter()
        .map(|each| each.glsl_name());
    let flags = extensions.chain(highp).map(|name| (name, "1"));
    let define = |(name, value)| {
        let definition = Macro {
            body: vec![Token::new(Kind::Number, value, 0)],
            predefined: true,
            ..Macro::default()
        };
        (name, Rc::new(definition))
    };
    standard.into_iter().chain(flags).map(define).collect()
}

/// The bit for the first letter of a word, which is ASCII.
pub fn initial(word: &str) -> u128 {
    word.bytes().next().map_or(0, |letter| 1 << letter)
}

/// Tokens waiting to be expanded.
pub struct Input<'a> {
    /// A stack: the next token is the last.
    pending: Vec<Token<'a>>,
    /// Where a list of tokens ends. Without it, the source follows the pending tokens.
    end: Option<Offset>,
}

impl Input<'_> {
    pub fn source() -> Self {
        Self {
            pending: Vec::new(),
            end: None,
        }
    }
}

impl<'a> Preprocessor<'a, '_> {
    /// `#define`, given the rest of its line.
    pub(super) fn define(&mut self, name: Token<'a>, rest: &[Token<'a>]) -> Result<()> {
        self.check_not_predefined(name)?;
        if name.text == "defined" || name.text.starts_with("GL_") {
            return Err(name.fault("this name is reserved, and cannot be a macro"));
        }
        if name.text.contains("__") {
            let warning = "macro names with two underscores in a row are reserved";
            self.report.warn(name.fault(warning));
        }
        let (parameters, body) = match rest {
            [open, rest @ ..] if open.text == "(" && !open.spaced => {
                let Some(close) = rest.iter().position(|token| token.text == ")") else {
                    return Err(open.fault("the macro's parameter list is never closed"));
                };
                (Some(parameters(&rest[..close])?), &rest[close + 1..])
            }
            _ => (None, rest),
        };
        let definition = Rc::new(Macro {
            parameters,
            body: body.to_vec(),
            ..Macro::default()
        });
        self.macro_initials |= initial(name.text);
        match self.macros.insert(name.text, definition.clone()) {
            Some(earlier) if !earlier.is_same_as(&definition) => Err(name
                .fault("this macro already has another definition")
                .with_fix(format!("put `#undef {}` before this line", name.text))),
            _ => Ok(()),
        }
    }

    pub(super) fn undefine(&mut self, name: Token<'a>) -> Result<()> {
        self.check_not_predefined(name)?;
        self.macros.remove(name.text);
        Ok(())
    }

    fn check_not_predefined(&self, name: Token) -> Result<()> {
        match self.macros.get(name.text) {
            Some(known) if known.predefined => {
                Err(name.fault("a predefined macro cannot be changed"))
            }
            _ => Ok(()),
        }
    }

    /// Expands a list of tokens by itself: the line of a directive, or a macro's argument.
    pub(super) fn expand_all(
        &mut self,
        mut tokens: Vec<Token<'a>>,
        at: Token,
    ) -> Result<Vec<Token<'a>>> {
        if self.argument_depth == limits::NESTING {
            let limit = limits::NESTING;
            return Err(at.fault(format!("macro calls nest past the limit of {limit} levels")));
        }
        self.argument_depth += 1;
        tokens.reverse();
        let mut input = Input {
            pending: tokens,
            end: Some(at.offset),
        };
        let mut expanded = Vec::new();
        loop {
            let token = self.next_expanded(&mut input)?;
            if token.kind == Kind::End {
                self.argument_depth -= 1;
                return Ok(expanded);
            }
            expanded.push(token);
        }
    }

    pub(super) fn next_expanded(&mut self, input: &mut Input<'a>) -> Result<Token<'a>> {
        loop {
            let (name, definition) = self.next_unexpanded(input)?;
            let Some(definition) = definition else {
                return Ok(name);
            };
            if let "__LINE__" | "__FILE__" = name.text {
                let location = self.source.location(name.offset);
                let value = match name.text {
                    "__LINE__" => location.line,
                    _ => location.file,
                };
                return Ok(Token::new(Kind::Computed(value), name.text, name.offset));
            }
            let (mut arguments, mut offset) = (Vec::new(), name.offset);
            if let Some(parameters) = &definition.parameters {
                let (next, _) = self.next_unexpanded(input)?;
                if next.text != "(" {
                    input.pending.push(next);
                    return Ok(name);
                }
                (arguments, offset) = self.arguments(input, name, parameters.len())?;
                for argument in &mut arguments {
                    *argument = self.expand_all(std::mem::take(argument), name)?;
                }
            }
            let end = Token::new(Kind::EndOfMacro, name.text, offset);
            self.substitute(input, end, &definition, &arguments)?;
        }
    }

    /// The next token, and the macro that it names if that can be expanded here.
    fn next_unexpanded(
        &mut self,
        input: &mut Input<'a>,
    ) -> Result<(Token<'a>, Option<Rc<Macro<'a>>>)> {
        loop {
            let mut token = match (input.pending.pop(), input.end) {
                (Some(token), _) => token,
                (None, Some(end)) => Token::new(Kind::End, "", end),
                (None, None) => self.next_from_source()?,
            };
            if !matches!(token.kind, Kind::Word | Kind::EndOfMacro)
                || self.macro_initials & initial(token.text) == 0
            {
                return Ok((token, None));
            }
            let definition = self.macros.get(token.text);
            if token.kind == Kind::Word {
                token.frozen |= definition.is_some_and(|known| known.expanding.get());
                return Ok((token, definition.filter(|_| !token.frozen).cloned()));
            }
            if let Some(finished) = definition {
                finished.expanding.set(false);
            }
        }
    }

    /// The arguments of a call whose `(` has been read, and where its `)` is.
    fn arguments(
        &mut self,
        input: &mut Input<'a>,
        name: Token,
        expected: usize,
    ) -> Result<(Vec<Vec<Token<'a>>>, Offset)> {
        let mut arguments = Vec::new();
        let mut argument = Vec::new();
        let mut depth = 0_u32;
        let close = loop {
            let (token, _) = self.next_unexpanded(input)?;
            self.spend(&token)?;
            match token.text {
                "" => return Err(name.fault("the arguments of this macro are never closed")),
                ")" if depth == 0 => break token.offset,
                "," if depth == 0 => {
                    arguments.push(std::mem::take(&mut argument));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            argument.push(token);
        };
        if expected > 0 || !arguments.is_empty() || !argument.is_empty() {
            arguments.push(argument);
        }
        if arguments.len() != expected {
            let given = arguments.len();
            return Err(name.fault(format!(
                "this macro takes {expected} argument(s), but is given {given}"
            )));
        }
        Ok((arguments, close))
    }

    /// Puts a macro's body in front of the input, to be scanned for more macros.
    fn substitute(
        &mut self,
        input: &mut Input<'a>,
        end: Token<'a>,
        definition: &Macro<'a>,
        arguments: &[Vec<Token<'a>>],
    ) -> Result<()> {
        // A directive among the arguments may have replaced the definition that the end resets.
        if let Some(current) = self.macros.get(end.text) {
            current.expanding.set(true);
        }
        input.pending.push(end);
        for token in definition.body.iter().rev() {
            let token = Token {
                offset: end.offset,
                ..*token
            };
            self.spend(&token)?;
            let parameters = definition.parameters.as_ref();
            match parameters.and_then(|positions| positions.get(token.text)) {
                Some(&position) => {
                    for copied in arguments[position].iter().rev() {
                        self.spend(copied)?;
                        input.pending.push(*copied);
                    }
                }
                None => input.pending.push(token),
            }
        }
        Ok(())
    }
}

fn parameters<'a>(list: &[Token<'a>]) -> Result<HashMap<&'a str, usize>> {
    let mut positions = HashMap::new();
    for pair in list.chunks(2) {
        let name = pair[0];
        if name.kind != Kind::Word {
            return Err(name.fault("expected the name of a macro parameter"));
        }
        if positions.insert(name.text, positions.len()).is_some() {
            return Err(name.fault("the macro already has a parameter of this name"));
        }
        match pair.get(1) {
            Some(comma) if comma.text != "," || positions.len() * 2 == list.len() => {
                return Err(comma.fault("expected `, name` or `)` in the macro's parameters"));
            }
            _ => {}
        }
    }
    Ok(positions)
}
