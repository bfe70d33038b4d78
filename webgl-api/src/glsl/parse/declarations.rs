//! Declarations of variables, structures and functions.

use super::Parser;
use super::recovery::Construct;
use crate::glsl::Stage;
use crate::glsl::check::{Declarator, Qualifiers, Specifier};
use crate::glsl::diagnostics::Result;
use crate::glsl::preprocess::{Kind, Token};
use crate::glsl::tree::{Binding, Parameter, Passing, Statement, Storage};
use crate::glsl::types::{Base, Precision};

impl<'a> Parser<'a> {
    pub(super) fn global_declaration(&mut self) -> Result<()> {
        let first = self.peek();
        let instead = match (first.text, self.checker.module.stage) {
            (";", _) => return Err(self.unexpected("a declaration").with_fix("remove this `;`")),
            ("in", Stage::Vertex) => "write `attribute`",
            ("in", Stage::Fragment) | ("out", Stage::Vertex) => "write `varying`",
            ("out", Stage::Fragment) => "remove this declaration, and write to `gl_FragColor`",
            _ => return self.declaration(&mut Vec::new()),
        };
        Err(first
            .fault("in WebGL 1, only parameters are `in` or `out`")
            .with_fix(instead))
    }

    pub(super) fn at_declaration(&self) -> bool {
        match self.peek().text {
            "const" | "attribute" | "uniform" | "varying" | "invariant" | "precision" | "lowp"
            | "mediump" | "highp" | "struct" => true,
            word => self.peek_ahead(1).text != "(" && self.checker.type_named(word).is_some(),
        }
    }

    /// Adds a statement to `locals` for each variable that needs one.
    pub(super) fn declaration(&mut self, locals: &mut Vec<Statement>) -> Result<()> {
        let first = self.peek();
        if self.eat("precision") {
            let result = self.default_precision();
            self.checker.precision_is_reported |= result.is_err();
            return result;
        }
        let invariant = self.eat("invariant");
        if invariant && self.at_identifier() {
            return self.invariant_names();
        }
        let storage = match self.peek().text {
            "const" => Some(Storage::Const),
            "attribute" => Some(Storage::Attribute),
            "uniform" => Some(Storage::Uniform),
            "varying" => Some(Storage::Varying),
            _ => None,
        };
        self.position += usize::from(storage.is_some());
        let qualifiers = Qualifiers { storage, invariant };
        self.checker.check_qualifiers(first, qualifiers)?;
        let specifier = self.specifier(true)?;
        if self.peek().text == "[" {
            return Err(self
                .peek()
                .fault("only a parameter or a field can have its length on its type")
                .with_fix("put the length after the name, as in `float a[2]`"));
        }
        if self.peek().kind == Kind::Word && self.peek_ahead(1).text == "(" {
            if storage.is_some() {
                return Err(first.fault("a function cannot have this qualifier"));
            }
            return self.function(specifier);
        }
        // The grammar lets the first name be left out, for the sake of `struct S { ... };`.
        if !matches!(self.peek().text, ";" | ",") {
            self.variable(qualifiers, specifier, locals)?;
        }
        while self.eat(",") {
            self.variable(qualifiers, specifier, locals)?;
        }
        self.expect(";")
    }

    fn variable(
        &mut self,
        qualifiers: Qualifiers,
        specifier: Specifier,
        locals: &mut Vec<Statement>,
    ) -> Result<()> {
        let declarator = self.declarator(None)?;
        let has_value = self.eat("=");
        let (start, depth) = (self.position, self.depth);
        let value = has_value.then(|| self.expression_from(Binding::Assignment));
        let declared = value.transpose().and_then(|value| {
            self.checker
                .declare_variable(qualifiers, specifier, declarator, value)
        });
        match declared {
            Ok(id) if self.checker.module[id].storage == Storage::Local => {
                locals.push(Statement::Declare(id))
            }
            Ok(_) => {}
            Err(fault) if !has_value => return Err(fault),
            // The variable has its type whatever its value, so its uses can still be checked.
            Err(fault) => {
                self.depth = depth;
                self.recover(Construct::Initializer, start, fault)?;
                match self
                    .checker
                    .declare_variable(qualifiers, specifier, declarator, None)
                {
                    Err(fault) if fault.is_final() => return Err(fault),
                    Err(_) => self.doubts.add(declarator.name.text),
                    Ok(id) => locals.push(Statement::Declare(id)),
                }
            }
        }
        Ok(())
    }

    fn default_precision(&mut self) -> Result<()> {
        let Some(precision) = self.precision() else {
            return Err(self.unexpected("`lowp`, `mediump` or `highp`"));
        };
        let ty = self.advance();
        self.checker.set_default_precision(ty, precision)?;
        self.expect(";")
    }

    fn invariant_names(&mut self) -> Result<()> {
        loop {
            let name = self.identifier()?;
            self.checker.make_invariant(name)?;
            if !self.eat(",") {
                return self.expect(";");
            }
        }
    }

    fn precision(&mut self) -> Option<Precision> {
        let precision = Precision::from_keyword(self.peek().text)?;
        self.advance();
        Some(precision)
    }

    fn specifier(&mut self, may_define_struct: bool) -> Result<Specifier> {
        let precision = self.precision();
        let token = self.peek();
        let base = match self.checker.type_named(token.text) {
            Some(base) => {
                self.advance();
                base
            }
            None if token.text != "struct" => {
                return Err(match self.at_identifier() {
                    true => self.checker.unknown_type(token),
                    false => self.unexpected("a type"),
                });
            }
            None if may_define_struct => self.structure()?,
            None => {
                return Err(token
                    .fault("a structure cannot be defined here")
                    .with_fix("define it earlier, and use its name here"));
            }
        };
        self.checker.specifier(token, base, precision)
    }

    fn structure(&mut self) -> Result<Base> {
        let keyword = self.advance();
        let name = match self.peek().text {
            "{" => None,
            _ => Some(self.new_name()?),
        };
        self.expect("{")?;
        let mut members = Vec::new();
        while !self.eat("}") {
            let specifier = self.specifier(false)?;
            let length = self.array_length(None)?;
            members.push((specifier, self.declarator(length)?));
            while self.eat(",") {
                members.push((specifier, self.declarator(length)?));
            }
            self.expect(";")?;
        }
        let id = self.checker.declare_struct(keyword, name, &members)?;
        Ok(Base::Struct(id))
    }

    fn declarator(&mut self, on_type: Option<u32>) -> Result<Declarator<'a>> {
        let name = self.new_name()?;
        let array = self.array_length(on_type)?;
        Ok(Declarator { name, array })
    }

    /// The `[length]` that comes next, or else the one that came after the type.
    fn array_length(&mut self, on_type: Option<u32>) -> Result<Option<u32>> {
        let open = self.peek();
        if !self.eat("[") {
            return Ok(on_type);
        }
        if self.peek().text == "]" {
            return Err(open.fault("an array needs a length"));
        }
        let length = self.expression_from(Binding::Conditional)?;
        self.expect("]")?;
        if on_type.is_some() || self.peek().text == "[" {
            return Err(open.fault("GLSL ES 1.00 has no arrays of arrays"));
        }
        self.checker.array_length(open, length).map(Some)
    }

    fn function(&mut self, returns: Specifier) -> Result<()> {
        let name = self.new_name()?;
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
            return self.checker.declare_prototype(returns, name, parameters);
        }
        self.expect("{")?;
        self.checker
            .begin_function(returns, name, parameters, &names)?;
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
