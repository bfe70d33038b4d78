//! What the two stages must agree on.

use std::collections::HashMap;

use super::LinkError;
use crate::glsl::builtins::BuiltinVariable;
use crate::glsl::tree::{Module, Storage, Variable};
use crate::glsl::types::{Base, Declared, Precision};

pub fn check(vertex: &Module, fragment: &Module) -> Result<(), LinkError> {
    let stages = Stages { vertex, fragment };
    for (in_vertex, in_fragment) in stages.pairs(Storage::Uniform) {
        if let Some(in_vertex) = in_vertex {
            let name = &in_fragment.declared.name;
            let both_use = in_vertex.mentions > 0 && in_fragment.mentions > 0;
            stages.same_uniform(name, &in_vertex.declared, &in_fragment.declared, both_use)?;
        }
    }
    for (output, input) in stages.pairs(Storage::Varying) {
        stages.same_varying(output, input)?;
    }
    stages.invariance_follows(BuiltinVariable::FragCoord, BuiltinVariable::Position)?;
    stages.invariance_follows(BuiltinVariable::PointCoord, BuiltinVariable::PointSize)
}

struct Stages<'m> {
    vertex: &'m Module,
    fragment: &'m Module,
}

fn differs(subject: &str, in_vertex: &str, in_fragment: &str) -> LinkError {
    LinkError(format!(
        "{subject} is {in_vertex} in the vertex shader, but {in_fragment} in the fragment shader"
    ))
}

impl Stages<'_> {
    /// Each variable of the fragment shader, after its namesake in the vertex shader.
    fn pairs(&self, storage: Storage) -> impl Iterator<Item = (Option<&Variable>, &Variable)> {
        let declared = self.vertex.variables_in(storage);
        let by_name: HashMap<_, _> = declared.map(|it| (&it.declared.name, it)).collect();
        let in_fragment = self.fragment.variables_in(storage);
        in_fragment.map(move |it| (by_name.get(&it.declared.name).copied(), it))
    }

    fn same_type(&self, subject: &str, a: &Declared, b: &Declared) -> Result<(), LinkError> {
        let (a, b) = (self.vertex.type_name(a.ty), self.fragment.type_name(b.ty));
        match a == b {
            true => Ok(()),
            false => Err(differs(subject, &format!("`{a}`"), &format!("`{b}`"))),
        }
    }

    /// As in browsers, precision matters only if both stages use it, and never for a sampler.
    fn same_uniform(
        &self,
        path: &str,
        a: &Declared,
        b: &Declared,
        both_use: bool,
    ) -> Result<(), LinkError> {
        let subject = format!("the uniform `{path}`");
        self.same_type(&subject, a, b)?;
        if both_use && a.precision != b.precision && !a.ty.base.is_sampler() {
            let [a, b] = [a, b].map(|it| it.precision.map_or("", Precision::keyword));
            let LinkError(message) = differs(&subject, a, b);
            return Err(LinkError(format!(
                "{message}: write the same precision in both declarations"
            )));
        }
        let (Base::Struct(a), Base::Struct(b)) = (a.ty.base, b.ty.base) else {
            return Ok(());
        };
        let [a, b] = [&self.vertex[a], &self.fragment[b]]
            .map(|structure| structure.fields.iter().map(|field| &field.declared));
        if !(a.clone().map(|it| &it.name)).eq(b.clone().map(|it| &it.name)) {
            return Err(LinkError(format!(
                "{subject} does not have the same fields, in the same order, in both shaders"
            )));
        }
        a.zip(b)
            .try_for_each(|(a, b)| self.same_uniform(&format!("{path}.{}", a.name), a, b, both_use))
    }

    fn same_varying(&self, output: Option<&Variable>, input: &Variable) -> Result<(), LinkError> {
        let subject = format!("the varying `{}`", input.declared.name);
        let Some(output) = output else {
            return match input.mentions {
                0 => Ok(()),
                _ => Err(differs(&subject, "not declared", "used")),
            };
        };
        self.same_type(&subject, &output.declared, &input.declared)?;
        match (output.invariant, input.invariant) {
            (true, false) => Err(differs(&subject, "invariant", "not")),
            (false, true) => Err(differs(&subject, "not invariant", "invariant")),
            _ => Ok(()),
        }
    }

    /// An input can be invariant only if the output that it comes from is.
    fn invariance_follows(
        &self,
        input: BuiltinVariable,
        output: BuiltinVariable,
    ) -> Result<(), LinkError> {
        let output_is_invariant = self.vertex.directives.invariant_all
            || self.vertex.builtin(output).is_some_and(|it| it.invariant);
        match self.fragment.builtin(input) {
            Some(input) if input.invariant && !output_is_invariant => Err(LinkError(format!(
                "`{}` can be invariant only if `gl_{output:?}` is",
                input.declared.name
            ))),
            _ => Ok(()),
        }
    }
}
