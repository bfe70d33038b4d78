//! What the two stages must agree on.

use std::collections::HashMap;

use super::LinkError;
use crate::glsl::builtins::BuiltinVariable;
use crate::glsl::tree::{Module, Storage, Variable};
use crate::glsl::types::{Base, Declared, Precision};

pub fn check(vertex: &Module, fragment: &Module) -> Result<(), LinkError> {
    if vertex.version() != fragment.version() {
        let (vertex, fragment) = (vertex.version().name(), fragment.version().name());
        let LinkError(message) = differs("the language", vertex, fragment);
        return Err(LinkError(format!(
            "{message}: start both with `#version 300 es`, or neither"
        )));
    }
    let stages = Stages { vertex, fragment };
    for (in_vertex, in_fragment) in stages.pairs(Storage::Uniform) {
        if let Some(in_vertex) = in_vertex {
            let name = &in_fragment.declared.name;
            let both_use = in_vertex.mentions > 0 && in_fragment.mentions > 0;
            stages.same_throughout(
                "uniform",
                name,
                &in_vertex.declared,
                &in_fragment.declared,
                both_use,
            )?;
        }
    }
    for (in_vertex, in_fragment) in stages.pairs(Storage::Block) {
        in_vertex.map_or(Ok(()), |it| {
            stages.same_block(&it.declared, &in_fragment.declared)
        })?;
    }
    stages.same_distances(BuiltinVariable::ClipDistance)?;
    stages.same_distances(BuiltinVariable::CullDistance)?;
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

/// The name that the stages know a variable by. That of a block is not that of its instance.
fn shared_name<'m>(module: &'m Module, variable: &'m Variable) -> &'m str {
    module
        .block_name(variable.declared.ty)
        .unwrap_or(&variable.declared.name)
}

impl Stages<'_> {
    /// Each variable of the fragment shader, after its namesake in the vertex shader.
    fn pairs(&self, storage: Storage) -> impl Iterator<Item = (Option<&Variable>, &Variable)> {
        let declared = self.vertex.variables_in(storage);
        let by_name: HashMap<_, _> = declared
            .map(|it| (shared_name(self.vertex, it), it))
            .collect();
        let in_fragment = self.fragment.variables_in(storage);
        in_fragment.map(move |it| (by_name.get(shared_name(self.fragment, it)).copied(), it))
    }

    fn same_type(&self, subject: &str, a: &Declared, b: &Declared) -> Result<(), LinkError> {
        let (a, b) = (self.vertex.type_name(a.ty), self.fragment.type_name(b.ty));
        match a == b {
            true => Ok(()),
            false => Err(differs(subject, &format!("`{a}`"), &format!("`{b}`"))),
        }
    }

    /// As in browsers, precision matters only if both stages use it, and never for a sampler.
    fn same_throughout(
        &self,
        kind: &str,
        path: &str,
        a: &Declared,
        b: &Declared,
        both_use: bool,
    ) -> Result<(), LinkError> {
        let subject = format!("the {kind} `{path}`");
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
        let kind = kind.trim_end_matches(" block");
        a.zip(b).try_for_each(|(a, b)| {
            self.same_throughout(kind, &format!("{path}.{}", a.name), a, b, both_use)
        })
    }

    fn same_block(&self, a: &Declared, b: &Declared) -> Result<(), LinkError> {
        let name = self.vertex.block_name(a.ty).unwrap_or_default();
        self.same_throughout("uniform block", name, a, b, true)?;
        if a.name.is_empty() != b.name.is_empty() {
            let [a, b] = [a, b].map(|it| {
                if it.name.is_empty() {
                    "not named"
                } else {
                    "named"
                }
            });
            return Err(differs(
                &format!("the instance of the uniform block `{name}`"),
                a,
                b,
            ));
        }
        let mut pairs = self
            .vertex
            .fields(a.ty)
            .iter()
            .zip(self.fragment.fields(b.ty));
        let Some((a, b)) = pairs.find(|(a, b)| a.is_row_major != b.is_row_major) else {
            return Ok(());
        };
        let subject = format!("the member `{name}.{}`", a.declared.name);
        let [a, b] = [a, b].map(|it| {
            if it.is_row_major {
                "`row_major`"
            } else {
                "`column_major`"
            }
        });
        Err(differs(&subject, a, b))
    }

    fn same_distances(&self, builtin: BuiltinVariable) -> Result<(), LinkError> {
        let Some(input) = self.fragment.builtin(builtin).filter(|it| it.mentions > 0) else {
            return Ok(());
        };
        let subject = format!("`{}`", input.declared.name);
        match self.vertex.builtin(builtin) {
            Some(output) => self.same_type(&subject, &output.declared, &input.declared),
            None => Err(differs(&subject, "not written", "used")),
        }
    }

    fn same_varying(&self, output: Option<&Variable>, input: &Variable) -> Result<(), LinkError> {
        let subject = format!("the varying `{}`", input.declared.name);
        let Some(output) = output else {
            return match input.mentions {
                0 => Ok(()),
                _ => Err(differs(&subject, "not declared", "used")),
            };
        };
        self.same_throughout(
            "varying",
            &input.declared.name,
            &output.declared,
            &input.declared,
            false,
        )?;
        if output.interpolation != input.interpolation {
            let [a, b] = [output, input].map(|it| format!("`{}`", it.interpolation.keyword()));
            return Err(differs(&subject, &a, &b));
        }
        match (output.invariant, input.invariant) {
            _ if self.vertex.is_es300() => Ok(()),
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
