//! Samplers under variable indices.
//!
//! GLSL ES 1.00 lets a loop index choose a sampler, and later versions take only constants. So
//! `f(maps[i], uv)` becomes `webgl_choose1(i, uv)`, a function that compares `i` with each index in
//! turn and calls `f` with a constant one. That also clamps the index.

use super::Emitter;
use super::names::Name;
use super::statements::passing_qualifier;
use crate::glsl::tree::{Binding, Callee, ExpressionId, Node, Passing, Storage};
use crate::glsl::types::Type;

/// An argument of the call being rewritten.
#[derive(Clone)]
struct Argument {
    value: ExpressionId,
    /// The name of the parameter that carries it through the helpers, and its declaration.
    name: String,
    declaration: String,
}

impl Emitter<'_> {
    pub(super) fn chooses_sampler(&self, argument: ExpressionId) -> bool {
        let module = self.module;
        module.contents(module[argument].ty).samplers > 0
            && !module.variable_indices(argument).is_empty()
    }

    pub(super) fn call_choosing_samplers(
        &mut self,
        call: ExpressionId,
        callee: Callee,
        name: Name,
        values: &[ExpressionId],
    ) {
        let values = self.define_choosers(call, callee, name, values);
        self.arguments(&values);
    }

    /// Wraps the callee in one helper for each argument that chooses a sampler. Writes the name of
    /// the outermost, and returns its arguments.
    fn define_choosers(
        &mut self,
        call: ExpressionId,
        callee: Callee,
        name: Name,
        values: &[ExpressionId],
    ) -> Vec<ExpressionId> {
        let module = self.module;
        let function = match callee {
            Callee::Function(id) => Some(&module[id]),
            _ => None,
        };
        let passing = |at: usize| function.map_or(Passing::In, |it| it.parameters[at].passing);
        let mut arguments: Vec<_> = (values.iter().enumerate())
            .map(|(position, &value)| self.argument(value, passing(position)))
            .collect();
        if let Callee::Builtin(builtin) = callee
            && let Some(at) = builtin.offset_position()
        {
            // It must stay constant, so no parameter carries it.
            arguments[at].name =
                self.capture(|this| this.expression(values[at], Binding::Assignment));
            arguments[at].declaration.clear();
        }
        let is_carried = |argument: &&Argument| !argument.declaration.is_empty();
        let returns = module[call].ty;
        let mut callee = name.to_string();
        for (position, &value) in values.iter().enumerate().rev() {
            if !self.chooses_sampler(value) {
                continue;
            }
            let inner = arguments.clone();
            arguments.splice(position..=position, self.parts_of(value));
            let body = self.capture(|this| this.choices(&callee, &inner, position, returns));
            callee = format!("webgl_choose{}", self.next_helper());
            let head = format!("{} {callee}", self.type_name(returns));
            let parameters: Vec<_> = arguments
                .iter()
                .filter(is_carried)
                .map(|it| it.declaration.as_str())
                .collect();
            put!(
                self.finished,
                "{head}({}) {{\n{body}}}\n",
                parameters.join(", ")
            );
        }
        self.out.push_str(&callee);
        arguments
            .iter()
            .filter(is_carried)
            .map(|argument| argument.value)
            .collect()
    }

    fn argument(&self, value: ExpressionId, passing: Passing) -> Argument {
        let name = format!("p{}", value.0);
        let declaration = self.declaration(self.module[value].ty, name.clone());
        Argument {
            value,
            declaration: format!("{}{declaration}", passing_qualifier(passing)),
            name,
        }
    }

    /// What a helper needs in order to choose: the variable unless it is global, and the indices.
    fn parts_of(&self, sampler: ExpressionId) -> Vec<Argument> {
        let module = self.module;
        let mut parts = Vec::new();
        let root = module.root(sampler);
        if let Node::Variable(id) = module[root].node
            && module[id].storage != Storage::Uniform
        {
            parts.push(self.argument(root, Passing::In));
        }
        for (_, index) in module.variable_indices(sampler).into_iter().rev() {
            parts.push(self.argument(index, Passing::In));
        }
        parts
    }

    /// Writes one call for each sampler that argument `position` can be.
    fn choices(&mut self, callee: &str, arguments: &[Argument], position: usize, returns: Type) {
        let mut names: Vec<_> = arguments.iter().map(|it| it.name.clone()).collect();
        let mut store = "";
        if returns != Type::VOID {
            let result = self.declaration(returns, "result");
            put!(self.out, "  {result};\n");
            store = "result = ";
        }
        // A driver would nest each `else`, and all that follows a `return`.
        for (tests, path) in self.paths(arguments[position].value) {
            names[position] = path;
            let action = format!("{store}{callee}({});", names.join(", "));
            match tests.is_empty() {
                true => put!(self.out, "  {action}\n"),
                false => put!(self.out, "  if ({}) {action}\n", tests.join(" && ")),
            }
        }
        if returns != Type::VOID {
            self.out.push_str("  return result;\n");
        }
    }

    /// Each spelling of a place with constant indices, after the tests that select it.
    fn paths(&mut self, place: ExpressionId) -> Vec<(Vec<String>, String)> {
        let module = self.module;
        let (base, suffix) = match module[place].node {
            Node::Field(base, position) => (base, self.capture(|this| this.field(base, position))),
            Node::Index(base, index) => match module.value(index) {
                Some(value) => (base, format!("[{}]", value[0])),
                None => return self.indexed_paths(base, index),
            },
            Node::Variable(id) if module[id].storage == Storage::Uniform => {
                return vec![(Vec::new(), self.variable_name(id).to_string())];
            }
            _ => return vec![(Vec::new(), format!("p{}", place.0))],
        };
        let mut paths = self.paths(base);
        paths.iter_mut().for_each(|(_, path)| *path += &suffix);
        paths
    }

    fn indexed_paths(
        &mut self,
        array: ExpressionId,
        index: ExpressionId,
    ) -> Vec<(Vec<String>, String)> {
        let last = self.module[array].ty.elements() - 1;
        let suffix = if self.module[index].ty == Type::UINT {
            "u"
        } else {
            ""
        };
        let mut paths = Vec::new();
        for (tests, path) in self.paths(array) {
            for element in 0..=last {
                let mut tests = tests.clone();
                let comparison = match element {
                    0 => "<=",
                    _ if element == last => ">=",
                    _ => "==",
                };
                tests.extend(
                    (last > 0).then(|| format!("p{} {comparison} {element}{suffix}", index.0)),
                );
                paths.push((tests, format!("{path}[{element}]")));
            }
        }
        paths
    }
}
