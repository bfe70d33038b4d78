//! Qualifiers, and the uniform blocks that follow them.

use super::Parser;
use crate::glsl::Stage;
use crate::glsl::check::{Layout, Qualifiers};
use crate::glsl::diagnostics::Result;
use crate::glsl::extensions::Extension;
use crate::glsl::preprocess::Token;
use crate::glsl::tree::{Interpolation, Sampling, Storage};

/// Whether a word is a qualifier in GLSL ES 3.00, or is one there that it used to be.
#[rustfmt::skip]
pub fn is_es300_qualifier(word: &str) -> bool {
    matches!(
        word,
        "invariant" | "layout" | "smooth" | "flat" | "noperspective" | "centroid" | "sample"
        | "const" | "in" | "out" | "uniform" | "attribute" | "varying"
    )
}

impl Parser<'_> {
    pub(super) fn qualifiers(&mut self) -> Result<Qualifiers> {
        let (first, mut qualifiers) = (self.peek(), Qualifiers::default());
        if self.is_es300() {
            self.es300_qualifiers(&mut qualifiers)?;
        } else {
            qualifiers.invariant = self.eat("invariant");
        }
        let next = self.peek();
        qualifiers.storage = match (next.text, self.is_es300(), self.checker.module.stage) {
            ("const", ..) => Some(Storage::Const),
            ("uniform", ..) => Some(Storage::Uniform),
            ("attribute", false, _) | ("in", true, Stage::Vertex) => Some(Storage::Attribute),
            ("out", true, Stage::Fragment) => Some(Storage::Output),
            ("varying", false, _) | ("in" | "out", true, _) => Some(Storage::Varying),
            ("attribute" | "varying", true, stage) => {
                let is_output = (next.text, stage) == ("varying", Stage::Vertex);
                return Err(next
                    .fault("GLSL ES 3.00 does not have this qualifier")
                    .with_fix(if is_output {
                        "write `out`"
                    } else {
                        "write `in`"
                    }));
            }
            _ => None,
        };
        self.position += usize::from(qualifiers.storage.is_some());
        if self.is_es300() && is_es300_qualifier(self.peek().text) {
            return Err(self
                .peek()
                .fault("this qualifier is repeated or out of order")
                .with_fix(
                    "the order is `invariant`, `flat` or `smooth`, `layout(...)`, `centroid`, \
                 `in` or `out`, and then the precision",
                ));
        }
        self.checker.check_qualifiers(first, qualifiers)?;
        Ok(qualifiers)
    }

    /// Those that come before the storage. As in Chromium, a layout can be anywhere among them.
    fn es300_qualifiers(&mut self, qualifiers: &mut Qualifiers) -> Result<()> {
        self.layout(&mut qualifiers.layout)?;
        qualifiers.invariant = self.eat("invariant");
        self.layout(&mut qualifiers.layout)?;
        qualifiers.interpolation = match self.peek().text {
            "smooth" => Some(Interpolation::Smooth),
            "flat" => Some(Interpolation::Flat),
            "noperspective" => {
                let extension = Extension::NoperspectiveInterpolation;
                self.checker.expect_extension(self.peek(), extension)?;
                Some(Interpolation::NoPerspective)
            }
            _ => None,
        };
        self.position += usize::from(qualifiers.interpolation.is_some());
        self.layout(&mut qualifiers.layout)?;
        let next = self.peek();
        if self.eat("centroid") {
            qualifiers.sampling = Sampling::Centroid;
        } else if self.eat("sample") {
            self.checker
                .expect_extension(next, Extension::MultisampleInterpolation)?;
            qualifiers.sampling = Sampling::Sample;
        }
        Ok(())
    }

    /// Reads `layout(...)`, if it comes next and is the first.
    fn layout(&mut self, layout: &mut Layout) -> Result<()> {
        if *layout != Layout::default() || !self.eat("layout") {
            return Ok(());
        }
        self.expect("(")?;
        loop {
            let name = self.identifier()?;
            self.layout_item(name, layout)?;
            if !self.list_continues()? {
                return Ok(());
            }
        }
    }

    fn layout_item(&mut self, name: &Token, layout: &mut Layout) -> Result<()> {
        match name.text {
            "std140" => layout.is_std140 = true,
            "row_major" | "column_major" => layout.is_row_major = Some(name.text == "row_major"),
            "location" => layout.location = Some(self.layout_value()?),
            "index" => {
                self.checker
                    .expect_extension(name, Extension::BlendFuncExtended)?;
                layout.index = Some(self.layout_value()?);
                if layout.index > Some(1) {
                    return Err(name.fault("the index of an output is 0 or 1"));
                }
            }
            "shared" | "packed" | "std430" => {
                return Err(name
                    .fault("WebGL has only the `std140` layout")
                    .with_fix("write `std140`"));
            }
            "binding" => {
                return Err(name.fault("GLSL ES 3.00 cannot set a binding").with_fix(
                    "remove it, and call `uniform_block_binding`, or `uniform1i` for a sampler",
                ));
            }
            word => {
                let mut depths = ["depth_any", "depth_greater", "depth_less"].into_iter();
                layout.depth = depths.find(|&it| it == word);
                if layout.depth.is_none() {
                    return Err(name.fault("there is no such layout"));
                }
                self.checker
                    .expect_extension(name, Extension::ConservativeDepth)?;
            }
        }
        Ok(())
    }

    fn layout_value(&mut self) -> Result<u32> {
        self.expect("=")?;
        let token = self.peek();
        let digits = token.without_unsigned_suffix().unwrap_or(*token);
        let value = digits.integer().and_then(|it| u32::try_from(it).ok());
        let value = value.ok_or_else(|| self.unexpected("a whole number, in digits"))?;
        self.advance();
        Ok(value)
    }

    /// From the name of a block to its `;`.
    pub(super) fn block(&mut self, first: &Token, qualifiers: Qualifiers) -> Result<()> {
        let is_row_major = self.checker.block_layout(first, qualifiers)?;
        let name = self.new_name()?;
        self.expect("{")?;
        let mut members = Vec::new();
        while !self.eat("}") {
            let (first, qualifiers) = (self.peek(), self.qualifiers()?);
            let own = self.checker.member_layout(first, qualifiers)?;
            let fields = self.fields()?.into_iter();
            members.extend(fields.map(|(specifier, declarator)| (specifier, declarator, own)));
        }
        let instance = self
            .at_identifier()
            .then(|| self.declarator(None))
            .transpose()?;
        self.checker
            .declare_block(name, is_row_major, &members, instance)?;
        self.expect(";")
    }
}
