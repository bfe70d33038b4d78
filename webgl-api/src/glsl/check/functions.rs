//! Prototypes and definitions of functions, and the statements that depend on which one they are in.

use super::checker::CurrentFunction;
use super::scopes::Symbol;
use super::{Checker, Declarator, Specifier};
use crate::glsl::diagnostics::Result;
use crate::glsl::preprocess::{Kind, Token};
use crate::glsl::tree::{
    Definition, ExpressionId, Function, FunctionId, Node, Parameter, Passing, Statement, Storage,
    Variable,
};
use crate::glsl::types::{Declared, Type};
use crate::glsl::{Stage, limits};

impl<'a> Checker<'a> {
    pub fn parameter(
        &self,
        passing: Passing,
        specifier: Specifier,
        declarator: Declarator,
    ) -> Result<Parameter> {
        let declared = self.declared(specifier, declarator)?;
        if passing.writes() && self.holds_sampler(declared.ty) {
            return Err(declarator
                .name
                .fault("a sampler cannot be `out` or `inout`"));
        }
        Ok(Parameter { declared, passing })
    }

    /// Declares a function, or finds its earlier declaration.
    fn declare_function(
        &mut self,
        returns: Specifier,
        declarator: Declarator<'a>,
        parameters: Vec<Parameter>,
    ) -> Result<FunctionId> {
        let Declarator { name, array } = declarator;
        let ty = Type {
            base: returns.base,
            array,
        };
        if ty != Type::VOID {
            self.declared(returns, declarator)?;
            self.expect_copyable(name, ty, "returned")?;
        }
        if name.text == "main" && (ty != Type::VOID || !parameters.is_empty()) {
            return Err(name.fault("this must be `void main()`"));
        }
        if parameters.len() > limits::PARAMETERS {
            let limit = limits::PARAMETERS;
            return Err(name.fault(format!("the limit for a function is {limit} parameters")));
        }
        let types: Vec<_> = parameters.iter().map(|it| it.declared.ty).collect();
        if self.module.is_es300()
            && self
                .builtins_named(name.text)
                .any(|it| self.is_available(it.availability))
        {
            return Err(name
                .fault("in GLSL ES 3.00, a built-in function has this name")
                .with_fix("call the built-in one, or give yours another name"));
        }
        if self.builtin_overload(name.text, &types).is_some() {
            return Err(name.fault("a built-in function already has this name and these types"));
        }
        self.scopes.declare(name, Symbol::Functions)?;
        let next = FunctionId(self.module.functions.len() as u32);
        let id = *self.overloads.entry((name.text, types)).or_insert(next);
        let function = Function {
            declared: Declared {
                name: name.text.to_owned(),
                offset: name.offset,
                ty,
                precision: returns.precision,
            },
            parameters,
            has_prototype: false,
            definition: None,
        };
        if id == next {
            return Ok(FunctionId::add(&mut self.module, function));
        }
        let earlier = &mut self.module[id];
        let mut pairs = earlier.parameters.iter().zip(&function.parameters);
        if earlier.declared.ty != ty || pairs.any(|(a, b)| a.passing != b.passing) {
            return Err(
                name.fault("the earlier declaration has another result or other qualifiers")
            );
        }
        if earlier.definition.is_none() {
            (earlier.declared, earlier.parameters) = (function.declared, function.parameters);
        }
        Ok(id)
    }

    pub fn declare_prototype(
        &mut self,
        returns: Specifier,
        declarator: Declarator<'a>,
        parameters: Vec<Parameter>,
    ) -> Result<()> {
        let id = self.declare_function(returns, declarator, parameters)?;
        if std::mem::replace(&mut self.module[id].has_prototype, true) && !self.module.is_es300() {
            return Err(declarator
                .name
                .fault("this function already has a prototype"));
        }
        Ok(())
    }

    /// Opens the scope that a function's parameters share with its body.
    pub fn begin_function(
        &mut self,
        returns: Specifier,
        declarator: Declarator<'a>,
        parameters: Vec<Parameter>,
        parameter_names: &[&'a str],
    ) -> Result<()> {
        let name = declarator.name;
        let id = self.declare_function(returns, declarator, parameters.clone())?;
        if self.module[id].definition.is_some() {
            return Err(name.fault("this function already has a body"));
        }
        self.scopes.enter();
        let mut variables = Vec::new();
        for (Parameter { declared, passing }, text) in parameters.into_iter().zip(parameter_names) {
            let name = Token::new(Kind::Word, text, declared.offset);
            let variable = Variable::new(declared, Storage::Parameter(passing));
            variables.push(self.add_variable(&name, variable)?);
        }
        self.current = Some(CurrentFunction {
            id,
            is_main: name.text == "main",
            parameters: variables,
            first_expression: self.module.expressions.len(),
            has_return: false,
        });
        Ok(())
    }

    /// `has_return` also counts a `return` that has an error.
    pub fn end_function(
        &mut self,
        name: &Token,
        body: Vec<Statement>,
        has_return: bool,
    ) -> Result<()> {
        self.scopes.leave();
        let Some(current) = self.current.take() else {
            return Ok(());
        };
        if self.module[current.id].declared.ty != Type::VOID && !has_return {
            return Err(name.fault("this function never returns a value"));
        }
        self.module[current.id].definition = Some(Definition {
            parameters: current.parameters,
            body,
            expressions: current.first_expression..self.module.expressions.len(),
        });
        Ok(())
    }

    pub fn return_statement(
        &mut self,
        at: &Token,
        value: Option<ExpressionId>,
    ) -> Result<Statement> {
        let mut ty = Type::VOID;
        if let Some(current) = &mut self.current {
            current.has_return = true;
            ty = self.module[current.id].declared.ty;
        }
        match (value, ty) {
            (None, Type::VOID) => {}
            (Some(_), Type::VOID) => return Err(at.fault("a `void` function returns no value")),
            (None, _) => return Err(at.fault("this function must return a value")),
            (Some(value), _) => self.expect_type(at, "the function's result", ty, value)?,
        }
        Ok(Statement::Return(value))
    }

    pub fn discard_statement(&self, at: &Token) -> Result<Statement> {
        match self.module.stage {
            Stage::Fragment => Ok(Statement::Discard),
            Stage::Vertex => Err(at.fault("only a fragment shader can discard")),
        }
    }

    pub fn expression_statement(&mut self, id: ExpressionId) -> Vec<Statement> {
        let always_runs = self.scopes.is_function_body()
            && (self.current.as_ref()).is_some_and(|it| it.is_main && !it.has_return);
        if always_runs
            && let Node::Assign(None, target, _) = self.module[id].node
            && let Node::Variable(variable) = self.module[target].node
            && self.module[variable].mentions == 1
        {
            self.module[variable].assigned_first = true;
        }
        let parts = self.evaluated_parts(id).into_iter();
        parts.map(Statement::Expression).collect()
    }

    /// What must be evaluated of an expression whose value is not used.
    pub(super) fn evaluated_parts(&self, id: ExpressionId) -> Vec<ExpressionId> {
        if !self.holds_sampler(self.module[id].ty) {
            return vec![id];
        }
        // Drivers refuse samplers under variable indices, and only those indices can have effects.
        let indices = self.module.variable_indices(id).into_iter().rev();
        indices.map(|(_, index)| index).collect()
    }
}
