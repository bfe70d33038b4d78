//! Everything is as precise as its stage can be, as in a desktop browser, whatever the source says.

use std::collections::HashSet;

use crate::glsl::Stage;
use crate::glsl::tree::{Module, Storage};
use crate::glsl::types::{Base, Declared, StructId, Type};

/// The `precision` statements that make qualifiers needless.
pub fn defaults(module: &Module) -> String {
    let has = |base: Base| {
        let variables = module.variables.iter().map(|it| &it.declared);
        let fields = module.structs.iter().flat_map(|it| &it.fields);
        let mut all = variables.chain(fields.map(|it| &it.declared));
        all.any(|declared| declared.ty.base == base)
    };
    let (mut text, precision) = (String::new(), module.highest_precision.keyword());
    for base in [
        Type::FLOAT.base,
        Type::INT.base,
        Base::Sampler2D,
        Base::SamplerCube,
    ] {
        // The numbers of a vertex shader are `highp` already.
        let is_needed = match base.is_sampler() {
            true => has(base),
            false => module.stage == Stage::Fragment,
        };
        if is_needed {
            put!(text, "precision {precision} {};\n", base.keyword());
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
