//! Declarations of variables and structures.

use super::Parser;
use super::qualifiers::is_es300_qualifier;
use super::recovery::Construct;
use crate::glsl::Stage;
use crate::glsl::check::{Declarator, Layout, Qualifiers, Specifier};
use crate::glsl::diagnostics::Result;
use crate::glsl::preprocess::Kind;
use crate::glsl::tree::{Binding, Statement, Storage};
use crate::glsl::types::{Base, Precision};

impl<'a> Parser<'a> {
    pub(super) fn global_declaration(&mut self) -> Result<()> {
        let first = self.peek();
        let instead = match (first.text, self.checker.module.stage) {
            (";", _) => return Err(self.unexpected("a declaration").with_fix("remove this `;`")),
            _ if self.is_es300() => return self.declaration(&mut Vec::new()),
            ("in", Stage::Vertex) => "write `attribute`",
            ("in", Stage::Fragment) | ("out", Stage::Vertex) => "write `varying`",
            ("out", Stage::Fragment) => "remove this declaration, and write to `gl_FragColor`",
            _ => return self.declaration(&mut Vec::new()),
        };
        let language = self.checker.old_language();
        let fault = first.fault(format!("in {language}, only parameters are `in` or `out`"));
        Err(self.checker.or_use_es300(fault.with_fix(instead)))
    }

    pub(super) fn at_declaration(&self) -> bool {
        match self.peek().text {
            "const" | "attribute" | "uniform" | "varying" | "invariant" | "precision" | "lowp"
            | "mediump" | "highp" | "struct" => true,
            word if self.is_es300() && is_es300_qualifier(word) => true,
            word => {
                self.peek_ahead(1).text != "("
                    && self.checker.type_named(word).is_some()
                    && !self.at_array_constructor()
            }
        }
    }

    /// Whether `[...](` follows the next token.
    fn at_array_constructor(&self) -> bool {
        if !self.is_es300() || self.peek_ahead(1).text != "[" {
            return false;
        }
        let (mut distance, mut open) = (2, 1);
        while open > 0 {
            open += match self.peek_ahead(distance).text {
                "" | ";" => return false,
                "[" => 1,
                "]" => -1,
                _ => 0,
            };
            distance += 1;
        }
        self.peek_ahead(distance).text == "("
    }

    /// Adds a statement to `locals` for each variable that needs one.
    pub(super) fn declaration(&mut self, locals: &mut Vec<Statement>) -> Result<()> {
        let first = self.peek();
        if self.eat("precision") {
            let result = self.default_precision();
            self.checker.precision_is_reported |= result.is_err();
            return result;
        }
        if first.text == "invariant" && self.is_name(self.peek_ahead(1)) {
            self.advance();
            return self.invariant_names();
        }
        let qualifiers = self.qualifiers()?;
        if self.is_es300() && qualifiers.storage.is_some() {
            if self.at_identifier() && self.peek_ahead(1).text == "{" {
                return self.block(first, qualifiers);
            }
            if first.text == "layout" && self.peek().text == ";" {
                self.checker.blocks_are_row_major = self.checker.block_layout(first, qualifiers)?;
                return self.expect(";");
            }
        }
        let specifier = self.specifier(true)?;
        if self.peek().text == "[" && !self.is_es300() {
            return Err(self
                .peek()
                .fault("only a parameter or a field can have its length on its type")
                .with_fix("put the length after the name, as in `float a[2]`"));
        }
        let on_type = self.array_length(None)?;
        if self.peek().kind == Kind::Word && self.peek_ahead(1).text == "(" {
            if qualifiers.storage.is_some() || qualifiers.layout != Layout::default() {
                return Err(first.fault("a function cannot have this qualifier"));
            }
            return self.function(specifier, on_type);
        }
        if self.checker.can_be_redeclared(self.peek().text) {
            let (name, array) = (self.advance(), self.array_length(on_type)?);
            self.checker
                .redeclare(qualifiers, specifier, Declarator { name, array })?;
            return self.expect(";");
        }
        // The grammar lets the first name be left out, for the sake of `struct S { ... };`.
        if !matches!(self.peek().text, ";" | ",") {
            self.variable(qualifiers, specifier, on_type, locals)?;
        } else if on_type == Some(0) {
            return Err(first.fault("an array needs a length"));
        }
        while self.eat(",") {
            self.variable(qualifiers, specifier, on_type, locals)?;
        }
        self.expect(";")
    }

    fn variable(
        &mut self,
        qualifiers: Qualifiers,
        specifier: Specifier,
        on_type: Option<u32>,
        locals: &mut Vec<Statement>,
    ) -> Result<()> {
        let declarator = self.declarator(on_type)?;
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

    pub(super) fn specifier(&mut self, may_define_struct: bool) -> Result<Specifier> {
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
            members.extend(self.fields()?);
        }
        let id = self.checker.declare_struct(keyword, name, &members)?;
        Ok(Base::Struct(id))
    }

    /// One line of a structure or a block, from its type to its `;`.
    pub(super) fn fields(&mut self) -> Result<Vec<(Specifier, Declarator<'a>)>> {
        let specifier = self.specifier(false)?;
        let length = self.array_length(None)?;
        let mut fields = vec![(specifier, self.declarator(length)?)];
        while self.eat(",") {
            fields.push((specifier, self.declarator(length)?));
        }
        self.expect(";").map(|()| fields)
    }

    pub(super) fn declarator(&mut self, on_type: Option<u32>) -> Result<Declarator<'a>> {
        let name = self.new_name()?;
        let array = self.array_length(on_type)?;
        Ok(Declarator { name, array })
    }

    /// The `[length]` that comes next, or else the one that came after the type. `[]` is zero.
    pub(super) fn array_length(&mut self, on_type: Option<u32>) -> Result<Option<u32>> {
        let open = self.peek();
        if !self.eat("[") {
            return Ok(on_type);
        }
        let length = match self.peek().text {
            "]" if self.is_es300() => None,
            "]" => return Err(open.fault("an array needs a length")),
            _ => Some(self.expression_from(Binding::Conditional)?),
        };
        self.expect("]")?;
        if on_type.is_some() || self.peek().text == "[" {
            let language = self.checker.module.version().name();
            return Err(open.fault(format!("{language} has no arrays of arrays")));
        }
        let length = length.map_or(Ok(0), |it| self.checker.array_length(open, it));
        length.map(Some)
    }
}
