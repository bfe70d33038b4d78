//! Nested scopes of names and of default precisions.

use std::collections::HashMap;

use crate::glsl::Stage;
use crate::glsl::diagnostics::Result;
use crate::glsl::preprocess::Token;
use crate::glsl::sampler::Sampler;
use crate::glsl::tree::VariableId;
use crate::glsl::types::{Base, Precision, Scalar, StructId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Variable(VariableId),
    Struct(StructId),
    /// All the overloads of a name.
    Functions,
    /// The name of a uniform block, which is for the application alone.
    Block,
    /// A member of the block whose instance has no name.
    Member(VariableId),
}

/// A symbol, and the depth of the scope that declared it.
type Entry = (Symbol, usize);

/// For `float`, `int`, and then each sampler.
type Precisions = [Option<Precision>; 2 + Sampler::ALL.len()];

pub struct Scopes<'a> {
    visible: HashMap<&'a str, Entry>,
    /// The local names, each with the entry that it hides.
    hidden: Vec<(&'a str, Option<Entry>)>,
    precisions: Precisions,
    /// For each open scope: the length of `hidden` and the precisions at its start.
    open: Vec<(usize, Precisions)>,
}

impl<'a> Scopes<'a> {
    pub fn new(stage: Stage) -> Self {
        let (float, int) = match stage {
            Stage::Vertex => (Some(Precision::High), Precision::High),
            Stage::Fragment => (None, Precision::Medium),
        };
        let mut precisions = Precisions::default();
        precisions[..4].copy_from_slice(&[
            float,
            Some(int),
            Some(Precision::Low),
            Some(Precision::Low),
        ]);
        Self {
            visible: HashMap::with_capacity(32),
            hidden: Vec::new(),
            precisions,
            open: Vec::new(),
        }
    }

    pub fn is_global(&self) -> bool {
        self.open.is_empty()
    }

    /// Whether this is the outermost scope of a function.
    pub fn is_function_body(&self) -> bool {
        self.open.len() == 1
    }

    pub fn enter(&mut self) {
        self.open.push((self.hidden.len(), self.precisions));
    }

    pub fn leave(&mut self) {
        let Some((start, precisions)) = self.open.pop() else {
            return;
        };
        self.precisions = precisions;
        for (name, outer) in self.hidden.drain(start..) {
            match outer {
                Some(entry) => self.visible.insert(name, entry),
                None => self.visible.remove(name),
            };
        }
    }

    pub fn leave_all(&mut self) {
        while !self.is_global() {
            self.leave();
        }
    }

    pub fn get(&self, name: &str) -> Option<Symbol> {
        self.visible.get(name).map(|entry| entry.0)
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.visible.keys().copied()
    }

    pub fn declare(&mut self, name: &Token<'a>, symbol: Symbol) -> Result<()> {
        let depth = self.open.len();
        match self.visible.get(name.text).copied() {
            Some((Symbol::Functions, _)) if symbol == Symbol::Functions => {}
            Some((_, earlier)) if earlier == depth => {
                return Err(name.fault("this name is already declared in this scope"));
            }
            outer if depth > 0 => self.hidden.push((name.text, outer)),
            _ => {}
        }
        self.visible.insert(name.text, (symbol, depth));
        Ok(())
    }

    /// Built-ins are declared when first named, but belong to the global scope.
    pub fn declare_builtin(&mut self, name: &'a str, symbol: Symbol) {
        self.visible.insert(name, (symbol, 0));
    }

    /// The default precision of a type that a `precision` statement can name.
    pub fn default_precision(&mut self, base: Base) -> Option<&mut Option<Precision>> {
        let index = match base {
            Base::Vector(Scalar::Float, 1) => 0,
            Base::Vector(Scalar::Int, 1) => 1,
            Base::Sampler(sampler) => 2 + sampler.position(),
            _ => return None,
        };
        Some(&mut self.precisions[index])
    }
}
