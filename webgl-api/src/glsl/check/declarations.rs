//! Declarations of variables, structures, precisions and invariance.

use std::collections::HashMap;

use super::scopes::Symbol;
use super::{Checker, Qualifiers};
use crate::glsl::builtins::BuiltinVariable;
use crate::glsl::diagnostics::Result;
use crate::glsl::limits;
use crate::glsl::preprocess::Token;
use crate::glsl::tree::{Dependence, ExpressionId, Storage, Variable, VariableId};
use crate::glsl::types::{
    Base, Contents, Declared, Field, Precision, Struct, StructId, StructName, Type,
};

/// A type as written, with the precision that is written or in force.
#[derive(Clone, Copy)]
pub struct Specifier {
    pub base: Base,
    pub precision: Option<Precision>,
}

/// A name being declared, and the `[length]` after it.
#[derive(Clone, Copy)]
pub struct Declarator<'a> {
    pub name: &'a Token<'a>,
    /// Zero stands for `[]`.
    pub array: Option<u32>,
}

impl<'a> Checker<'a> {
    pub fn specifier(
        &mut self,
        at: &Token,
        base: Base,
        written: Option<Precision>,
    ) -> Result<Specifier> {
        let class = base.precision_class();
        let default = class.and_then(|class| self.scopes.default_precision(class).copied());
        let precision = match (written, default) {
            (Some(_), None) => return Err(at.fault("this type cannot have a precision")),
            (Some(precision), _) => Some(self.supported(at, precision)?),
            (None, Some(None)) if base.is_sampler() => {
                let name = base.keyword();
                let fault = at.fault(format!("`{name}` has no default precision"));
                self.report
                    .error(fault.with_fix(format!("put `precision highp {name};` above this")));
                Some(self.module.highest_precision)
            }
            (None, Some(None)) => {
                if !std::mem::replace(&mut self.precision_is_reported, true) {
                    let fault = at.fault("a fragment shader has no default precision for float");
                    self.report
                        .error(fault.with_fix(match self.module.is_es300() {
                            true => {
                                "put `precision highp float;` on the line after `#version 300 es`"
                            }
                            false => "start the shader with `precision mediump float;`",
                        }));
                }
                Some(self.module.highest_precision)
            }
            (None, default) => default.flatten(),
        };
        Ok(Specifier { base, precision })
    }

    pub fn set_default_precision(&mut self, ty: &Token, precision: Precision) -> Result<()> {
        let precision = self.supported(ty, precision)?;
        let default = Base::from_keyword(ty.text, self.module.version())
            .and_then(|base| self.scopes.default_precision(base))
            .ok_or_else(|| ty.fault("only `float`, `int` and samplers have a default precision"))?;
        *default = Some(precision);
        Ok(())
    }

    fn supported(&self, at: &Token, precision: Precision) -> Result<Precision> {
        if precision > self.module.highest_precision {
            return Err(at
                .fault("this device has no `highp` in fragment shaders")
                .with_fix("use `mediump` unless GL_FRAGMENT_PRECISION_HIGH is defined"));
        }
        Ok(precision)
    }

    pub fn array_length(&self, at: &Token, length: ExpressionId) -> Result<u32> {
        self.expect_integer(at, "the length of an array", length)?;
        match self.module.value(length) {
            Some(&[length]) if length >= 1.0 => Ok(length as u32),
            Some(_) => Err(at.fault("the length of an array must be at least 1")),
            None => Err(at.fault("the length of an array must be a constant expression")),
        }
    }

    /// The checks that variables, fields and parameters share.
    pub(super) fn declared(
        &self,
        specifier: Specifier,
        declarator: Declarator,
    ) -> Result<Declared> {
        let Declarator { name, array } = declarator;
        let ty = Type {
            base: specifier.base,
            array,
        };
        if ty.base == Base::Void {
            return Err(name.fault("only a function can be `void`"));
        }
        if array == Some(0) {
            return Err(name.fault("an array needs a length, or a value that gives it one"));
        }
        check_size(name, self.module.contents(ty))?;
        Ok(Declared {
            name: name.text.to_owned(),
            offset: name.offset,
            ty,
            precision: specifier.precision,
        })
    }

    pub fn declare_variable(
        &mut self,
        qualifiers: Qualifiers,
        specifier: Specifier,
        mut declarator: Declarator<'a>,
        initializer: Option<ExpressionId>,
    ) -> Result<VariableId> {
        let name = declarator.name;
        self.expect_plain_layout(name, qualifiers.layout)?;
        if let (Some(0), Some(value)) = (declarator.array, initializer) {
            declarator.array = Some(self.module[value].ty.elements());
        }
        let declared = self.declared(specifier, declarator)?;
        let storage = qualifiers.storage.unwrap_or(match self.scopes.is_global() {
            true => Storage::Global,
            false => Storage::Local,
        });
        self.check_storage(name, storage, qualifiers, declared.ty)?;
        match initializer {
            Some(value) => self.check_initializer(name, storage, declared.ty, value)?,
            None if storage == Storage::Const => {
                return Err(name.fault("a `const` variable needs a value"));
            }
            None => {}
        }
        let variable = Variable {
            initializer,
            invariant: qualifiers.invariant,
            interpolation: qualifiers.interpolation.unwrap_or_default(),
            sampling: qualifiers.sampling,
            location: qualifiers.layout.location,
            is_secondary: qualifiers.layout.index == Some(1),
            ..Variable::new(declared, storage)
        };
        self.add_variable(name, variable)
    }

    pub(super) fn add_variable(
        &mut self,
        name: &Token<'a>,
        variable: Variable,
    ) -> Result<VariableId> {
        self.declared_scalars += self.module.contents(variable.declared.ty).scalars;
        if self.declared_scalars > limits::TOTAL_SCALARS {
            return Err(name
                .fault(format!(
                    "the shader's variables pass the limit of {} scalars in all",
                    limits::TOTAL_SCALARS
                ))
                .into_final());
        }
        let id = VariableId::add(&mut self.module, variable);
        if !name.text.is_empty() {
            self.scopes.declare(name, Symbol::Variable(id))?;
        }
        Ok(id)
    }

    fn check_initializer(
        &mut self,
        name: &Token,
        storage: Storage,
        ty: Type,
        value: ExpressionId,
    ) -> Result<()> {
        if !matches!(storage, Storage::Const | Storage::Global | Storage::Local) {
            return Err(name.fault(match self.module.is_es300() {
                true => "inputs, outputs and uniforms cannot be initialised",
                false => "attributes, uniforms and varyings cannot be initialised",
            }));
        }
        self.expect_copyable(name, ty, "initialised")?;
        self.expect_type(name, "the variable", ty, value)?;
        match (storage, self.module[value].dependence) {
            (_, Dependence::Constants) | (Storage::Local, _) => Ok(()),
            (Storage::Const, _) => Err(name
                .fault("the value of a `const` variable must be a constant expression")
                .with_fix("remove `const`")),
            _ if self.module.is_es300() => Err(name
                .fault(
                    "in GLSL ES 3.00, a global variable can start only from a constant expression",
                )
                .with_fix("assign it at the start of `main`")),
            (_, Dependence::Anything) => Err(name
                .fault("a global variable can start only from constants, uniforms and globals")
                .with_fix("assign it at the start of `main`")),
            _ => {
                self.warn(
                    name,
                    "GLSL ES asks for a constant here, though WebGL does not",
                );
                Ok(())
            }
        }
    }

    /// `invariant name;`
    pub fn make_invariant(&mut self, name: &Token<'a>) -> Result<()> {
        if !self.scopes.is_global() {
            return Err(name.fault("`invariant` is allowed only at global scope"));
        }
        let id = self.variable_named(name)?;
        let is_interpolated = matches!(
            self.module[id].storage,
            Storage::Varying
                | Storage::Builtin(BuiltinVariable::FragCoord | BuiltinVariable::PointCoord)
        );
        let can_be_invariant =
            self.module.is_output(&self.module[id]) || (is_interpolated && !self.module.is_es300());
        if !can_be_invariant {
            return Err(name.fault("this variable cannot be invariant"));
        }
        self.module[id].invariant = true;
        Ok(())
    }

    pub fn declare_struct(
        &mut self,
        at: &Token,
        name: Option<&Token<'a>>,
        members: &[(Specifier, Declarator<'a>)],
    ) -> Result<StructId> {
        if members.is_empty() {
            return Err(at.fault("a structure needs at least one field"));
        }
        let kind = match name.map(|name| name.text.to_owned()) {
            Some(name) if self.scopes.is_global() => StructName::Global(name),
            Some(name) => StructName::Local(name),
            None => StructName::Anonymous,
        };
        let id = self.add_struct(kind, members)?;
        if let Some(name) = name {
            self.scopes.declare(name, Symbol::Struct(id))?;
        }
        Ok(id)
    }

    pub(super) fn add_struct(
        &mut self,
        name: StructName,
        members: &[(Specifier, Declarator<'a>)],
    ) -> Result<StructId> {
        let own_level = u32::from(!matches!(name, StructName::Block(_)));
        let id = StructId(self.module.structs.len() as u32);
        let mut contents = Contents::default();
        // Nothing is recorded until all is well, as checking goes on after an error.
        let (mut fields, mut positions) = (Vec::new(), HashMap::new());
        for (position, &(specifier, declarator)) in (0..).zip(members) {
            let declared = self.declared(specifier, declarator)?;
            let field = declarator.name;
            if positions.insert((id, field.text), position).is_some() {
                return Err(field.fault("the structure already has a field of this name"));
            }
            let (start, inner) = (contents.scalars as u32, self.module.contents(declared.ty));
            contents = Contents {
                scalars: contents.scalars + inner.scalars,
                samplers: contents.samplers + inner.samplers,
                has_array: contents.has_array || inner.has_array,
                struct_nesting: contents
                    .struct_nesting
                    .max(inner.struct_nesting + own_level),
            };
            check_size(field, contents)?;
            fields.push(Field {
                declared,
                start,
                is_row_major: false,
            });
        }
        self.fields.extend(positions);
        let definition = Struct {
            name,
            fields,
            contents,
        };
        Ok(StructId::add(&mut self.module, definition))
    }
}

pub fn check_size(name: &Token, contents: Contents) -> Result<()> {
    if contents.struct_nesting > limits::STRUCT_NESTING {
        let limit = limits::STRUCT_NESTING;
        return Err(name.fault(format!(
            "WebGL lets structures nest only {limit} levels deep"
        )));
    }
    if contents.scalars > limits::VARIABLE_SCALARS {
        return Err(name.fault(format!(
            "this takes {} scalars, and the limit for one variable or structure is {}",
            contents.scalars,
            limits::VARIABLE_SCALARS
        )));
    }
    Ok(())
}
