//! Lists the active uniforms of a program.

use std::collections::HashSet;

use super::blocks::subscripts;
use super::{LinkError, Uniform, VariableType};
use crate::glsl::Environment;
use crate::glsl::builtins::BuiltinVariable;
use crate::glsl::emit::names;
use crate::glsl::tree::{Module, Storage};
use crate::glsl::types::{Base, Declared, Type};

pub fn reflect(stages: [&Module; 2], environment: &Environment) -> Result<Vec<Uniform>, LinkError> {
    check_texture_units(stages, environment)?;
    let mut uniforms = Vec::new();
    let mut seen = HashSet::new();
    for module in stages {
        for Declared { name, ty, .. } in active(module) {
            if seen.insert(name) {
                let paths = [name.clone(), names::uniform(name).to_string()];
                flatten(module, *ty, paths, &mut uniforms);
            }
        }
    }
    let depth_range = |module: &&Module| module.uses(BuiltinVariable::DepthRange);
    if let Some(module) = stages.into_iter().find(depth_range)
        && let Some(variable) = module.builtin(BuiltinVariable::DepthRange)
    {
        let Declared { name, ty, .. } = &variable.declared;
        flatten(module, *ty, [name.clone(), name.clone()], &mut uniforms);
    }
    Ok(uniforms)
}

pub fn unused(stages: [&Module; 2]) -> Vec<String> {
    let declared = stages
        .iter()
        .flat_map(|it| it.variables_in(Storage::Uniform));
    let unused = declared.filter(|it| !it.active);
    unused.map(|it| it.declared.name.clone()).collect()
}

fn active(module: &Module) -> impl Iterator<Item = &Declared> {
    let uniforms = module.variables_in(Storage::Uniform);
    uniforms.filter(|it| it.active).map(|it| &it.declared)
}

fn check_texture_units(stages: [&Module; 2], environment: &Environment) -> Result<(), LinkError> {
    let samplers = |module| -> u64 {
        active(module)
            .map(|it| module.contents(it.ty).samplers)
            .sum()
    };
    let [vertex, fragment] = stages.map(samplers);
    let check = |user: &str, used: u64, prefix: &str, limit: u32| match used <= limit.into() {
        true => Ok(()),
        false => Err(LinkError(format!(
            "the {user} uses {used} sampler(s), but {prefix}_TEXTURE_IMAGE_UNITS is {limit}"
        ))),
    };
    let limit = environment.max_vertex_texture_image_units;
    check("vertex shader", vertex, "MAX_VERTEX", limit)?;
    let limit = environment.max_texture_image_units;
    check("fragment shader", fragment, "MAX", limit)?;
    let limit = environment.max_combined_texture_image_units;
    check("program", vertex + fragment, "MAX_COMBINED", limit)
}

fn flatten(module: &Module, ty: Type, [name, driver_name]: [String; 2], out: &mut Vec<Uniform>) {
    let Base::Struct(id) = ty.base else {
        out.extend(VariableType::of(ty.base).map(|element| Uniform {
            name,
            driver_name,
            ty: element,
            array_size: ty.array,
            block: None,
        }));
        return;
    };
    for index in subscripts(ty) {
        for field in &module[id].fields {
            let field = &field.declared;
            let driver_field = names::field(&module[id], &field.name);
            let paths = [
                format!("{name}{index}.{}", field.name),
                format!("{driver_name}{index}.{driver_field}"),
            ];
            flatten(module, field.ty, paths, out);
        }
    }
}
