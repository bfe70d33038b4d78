//! Calls of built-in and user-defined functions.

use super::Checker;
use super::fixes::as_floating;
use super::scopes::Symbol;
use crate::glsl::builtins::BuiltinFunction;
use crate::glsl::diagnostics::{Fault, Result};
use crate::glsl::preprocess::Token;
use crate::glsl::tree::{Callee, Dependence, ExpressionId, Function, FunctionId, Node, Storage};
use crate::glsl::types::{Base, Type};

impl<'a> Checker<'a> {
    /// `name(arguments)`, which may be a constructor.
    pub fn call(&mut self, name: &Token<'a>, arguments: &[ExpressionId]) -> Result<ExpressionId> {
        if let Some(base) = Base::from_keyword(name.text, self.module.version()) {
            return self.construct(name, base, arguments);
        }
        let types: Vec<_> = arguments.iter().map(|&id| self.module[id].ty).collect();
        let function = match self.scopes.get(name.text) {
            Some(Symbol::Struct(id)) => return self.construct(name, Base::Struct(id), arguments),
            Some(Symbol::Variable(_) | Symbol::Member(_) | Symbol::Block) => {
                return Err(name.fault("this is a variable here, not a function"));
            }
            Some(Symbol::Functions) => self.overloads.get(&(name.text, types.clone())),
            None => None,
        };
        let call = match (function, self.builtin_overload(name.text, &types)) {
            (Some(&id), _) => self.call_function(name, id, arguments)?,
            (None, Some((builtin, ty))) => self.call_builtin(name, builtin, ty, arguments)?,
            (None, None) => return Err(self.no_overload(name, arguments, &types)),
        };
        self.count_sampler_choices(name, arguments)?;
        Ok(call)
    }

    /// The built-in that this shader can call with these types, and its result.
    pub(super) fn builtin_overload(
        &self,
        name: &str,
        types: &[Type],
    ) -> Option<(&'static BuiltinFunction, Type)> {
        self.builtins_named(name)
            .filter(|builtin| self.is_available(builtin.availability))
            .find_map(|builtin| Some((builtin, builtin.result(types)?)))
    }

    fn call_function(
        &mut self,
        at: &Token,
        id: FunctionId,
        arguments: &[ExpressionId],
    ) -> Result<ExpressionId> {
        for (position, &argument) in arguments.iter().enumerate() {
            if self.module[id].parameters[position].passing.writes() {
                self.expect_writable(at, argument)?;
            }
        }
        let node = Node::Call(Callee::Function(id), arguments.into());
        let ty = self.module[id].declared.ty;
        self.add(at, node, ty, arguments, Dependence::Anything)
    }

    fn call_builtin(
        &mut self,
        at: &Token,
        builtin: &'static BuiltinFunction,
        ty: Type,
        arguments: &[ExpressionId],
    ) -> Result<ExpressionId> {
        self.check_special_arguments(at, builtin, arguments)?;
        let (first, values) = (self.module[arguments[0]].ty, self.values(arguments));
        if let Some(value) = values.and_then(|values| builtin.evaluate(first, &values)) {
            return self.folded(at, ty, &value, arguments);
        }
        let dependence = match builtin.is_texture_lookup() {
            true => Dependence::Anything,
            false => Dependence::Constants,
        };
        let node = Node::Call(Callee::Builtin(builtin), arguments.into());
        self.add(at, node, ty, arguments, dependence)
    }

    fn check_special_arguments(
        &mut self,
        at: &Token,
        builtin: &BuiltinFunction,
        arguments: &[ExpressionId],
    ) -> Result<()> {
        if builtin.writes() {
            self.expect_writable(at, arguments[arguments.len() - 1])?;
        }
        if builtin.interpolates() && !self.is_input(arguments[0]) {
            return Err(
                at.fault("the first argument must be an `in` variable, or an element of one")
            );
        }
        let Some(position) = builtin.offset_position() else {
            return Ok(());
        };
        let Some(offset) = self.module.value(arguments[position]) else {
            return Err(at
                .fault("the offset must be a constant expression")
                .with_fix("add it to the coordinates instead"));
        };
        let (least, most) = (
            self.environment.min_program_texel_offset,
            self.environment.max_program_texel_offset,
        );
        match offset
            .iter()
            .all(|&it| (least..=most).contains(&(it as i32)))
        {
            true => Ok(()),
            false => Err(at.fault(format!(
                "each component of the offset must be from {least} to {most}"
            ))),
        }
    }

    fn is_input(&self, expression: ExpressionId) -> bool {
        match self.module[expression].node {
            Node::Index(array, _) => self.module[array].ty.array.is_some() && self.is_input(array),
            Node::Variable(id) => self.module[id].storage == Storage::Varying,
            _ => false,
        }
    }

    /// The emitter repeats a call for each sampler that a variable index can choose.
    fn count_sampler_choices(&mut self, at: &Token, arguments: &[ExpressionId]) -> Result<()> {
        for &argument in arguments {
            if !self.holds_sampler(self.module[argument].ty) {
                continue;
            }
            let indices = self.module.variable_indices(argument);
            let lengths = indices
                .iter()
                .map(|&(array, _)| self.module[array].ty.elements());
            let choices: u64 = lengths.map(u64::from).product();
            if !indices.is_empty() {
                self.generate(at, 32 * choices * arguments.len() as u64)?;
            }
        }
        Ok(())
    }

    fn no_overload(&self, name: &Token, arguments: &[ExpressionId], types: &[Type]) -> Fault {
        const SHOWN: usize = 6;
        let builtins = || self.builtins_named(name.text);
        let hidden = builtins().find(|builtin| builtin.result(types).is_some());
        if let Some(Err(fault)) = hidden.map(|it| self.expect_available(name, it.availability)) {
            return fault;
        }
        let signature = |types: &mut dyn Iterator<Item = Type>| {
            let names: Vec<_> = types.take(16).map(|ty| self.module.type_name(ty)).collect();
            format!("{}({})", name.text, names.join(", "))
        };
        let has_name = |function: &&Function| function.declared.name == name.text;
        let declared = self.module.functions.iter().filter(has_name);
        let candidates: Vec<_> = declared
            .map(|function| signature(&mut function.parameters.iter().map(|it| it.declared.ty)))
            .chain(builtins().flat_map(|it| it.signatures(types)))
            .take(SHOWN)
            .collect();
        let given = signature(&mut types.iter().copied());
        let fault = name.fault(format!("no overload matches `{given}`"));
        if candidates.is_empty() {
            return match builtins().next() {
                Some(_) => fault,
                None => self.undeclared(name),
            };
        }
        let floating: Vec<_> = types.iter().copied().map(as_floating).collect();
        let floats_fit = self.builtin_overload(name.text, &floating).is_some()
            || self.overloads.contains_key(&(name.text, floating));
        let conversion = arguments.iter().find_map(|&id| self.float_fix(id));
        let fix = conversion
            .filter(|_| floats_fit)
            .unwrap_or_else(|| format!("call it as `{}`", candidates.join("` or `")));
        fault.with_fix(fix)
    }
}
