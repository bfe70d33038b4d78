//! Everything is as precise as its stage can be, as in a desktop browser, whatever the source says.

use std::collections::HashSet;

use crate::glsl::Stage;
use crate::glsl::sampler::Sampler;
use crate::glsl::tree::{Module, Storage};
use crate::glsl::types::{Base, Declared, StructId, Type};

/// The `precision` statements that make qualifiers needless.
pub fn defaults(module: &Module) -> String {
    let variables = module.variables.iter().map(|it| &it.declared);
    let fields = module.structs.iter().flat_map(|it| &it.fields);
    let mut has = [false; Sampler::ALL.len()];
    for declared in variables.chain(fields.map(|it| &it.declared)) {
        if let Base::Sampler(sampler) = declared.ty.base {
            has[sampler.position()] = true;
        }
    }
    // The numbers of a vertex shader are `highp` already.
    let numbers = ["float", "int"].map(|name| (name, module.stage == Stage::Fragment));
    let samplers = Sampler::ALL.into_iter().map(|(_, name)| name).zip(has);
    let (mut text, precision) = (String::new(), module.highest_precision.keyword());
    for (name, is_needed) in numbers.into_iter().chain(samplers) {
        if is_needed {
            put!(text, "precision {precision} {name};\n");
        }
    }
    text
}

/// The uniforms that a vertex shader shares with a fragment shader that has no `highp`, and their
/// structures. Both stages must give them the same precision.
#[derive(Default)]
pub struct Narrowed<'m> {
    uniforms: HashSet<&'m str>,
    structs: HashSet<StructId>,
}

impl<'m> Narrowed<'m> {
    pub fn of(module: &Module, next: Option<&'m Module>) -> Self {
        let Some(next) = next.filter(|next| next.highest_precision < module.highest_precision)
        else {
            return Self::default();
        };
        let uniforms = next.active_names(Storage::Uniform);
        let mut types: Vec<_> = (module.variables_in(Storage::Uniform))
            .filter(|uniform| uniform.active && uniforms.contains(uniform.declared.name.as_str()))
            .map(|uniform| uniform.declared.ty)
            .collect();
        let mut structs = HashSet::new();
        while let Some(ty) = types.pop() {
            if let Base::Struct(id) = ty.base
                && structs.insert(id)
            {
                types.extend(module[id].fields.iter().map(|field| field.declared.ty));
            }
        }
        Self { uniforms, structs }
    }

    pub fn is_empty(&self) -> bool {
        self.uniforms.is_empty()
    }

    pub fn of_uniform(&self, uniform: &Declared) -> &'static str {
        qualifier(self.uniforms.contains(uniform.name.as_str()), uniform.ty)
    }

    pub fn of_field(&self, structure: StructId, ty: Type) -> &'static str {
        qualifier(self.structs.contains(&structure), ty)
    }
}

fn qualifier(is_narrowed: bool, ty: Type) -> &'static str {
    match is_narrowed && ty.base.precision_class().is_some() {
        true => "mediump ",
        false => "",
    }
}
