//! Finds the outputs of a vertex shader that transform feedback is to record.

use super::{Capture, CapturedVarying, LinkError, VariableType};
use crate::glsl::Environment;
use crate::glsl::emit::names;
use crate::glsl::tree::{Module, Storage};
use crate::glsl::types::Type;

/// The variable that a name such as `v[1]` or `v.field` starts with.
pub fn root(name: &str) -> &str {
    &name[..name.find(['[', '.']).unwrap_or(name.len())]
}

pub fn resolve(
    vertex: &Module,
    capture: &Capture,
    environment: &Environment,
) -> Result<Vec<CapturedVarying>, LinkError> {
    let count = capture.varyings.len();
    let limit = environment.max_transform_feedback_separate_attribs;
    if capture.separately && count > limit as usize {
        return Err(LinkError(format!(
            "{count} varyings are captured separately, but \
             MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS is {limit}"
        )));
    }
    let (mode, limit) = match capture.separately {
        true => (
            "SEPARATE",
            environment.max_transform_feedback_separate_components,
        ),
        false => (
            "INTERLEAVED",
            environment.max_transform_feedback_interleaved_components,
        ),
    };
    let (mut captured, mut components) = (Vec::<CapturedVarying>::new(), 0);
    for name in &capture.varyings {
        let refuse = |why: &str| {
            let name: String = name.escape_debug().take(2048).collect();
            LinkError(format!("transform feedback cannot capture `{name}`: {why}"))
        };
        let (driver_name, ty) = find(vertex, name).map_err(refuse)?;
        let Some(element) = VariableType::of(ty.base) else {
            return Err(refuse("name the fields of a structure one by one"));
        };
        let overlaps = |it: &CapturedVarying| {
            it.name == *name || it.name == root(name) || root(&it.name) == name
        };
        if captured.iter().any(overlaps) {
            return Err(refuse("it is in the list twice"));
        }
        components = vertex.contents(ty).scalars + if capture.separately { 0 } else { components };
        if components > limit.into() {
            return Err(refuse(&format!(
                "that makes {components} components in one buffer, but \
                 MAX_TRANSFORM_FEEDBACK_{mode}_COMPONENTS is {limit}"
            )));
        }
        captured.push(CapturedVarying {
            name: name.clone(),
            driver_name,
            ty: element,
            size: ty.elements(),
        });
    }
    Ok(captured)
}

/// The driver's name for what a name refers to, and its type.
fn find(vertex: &Module, name: &str) -> Result<(String, Type), &'static str> {
    let (root, rest) = name.split_at(root(name).len());
    let mut outputs = vertex.variables.iter().filter(|it| vertex.is_output(it));
    let (driver_name, ty) = match outputs.find(|it| it.declared.name == root) {
        Some(it) if it.storage == Storage::Varying => {
            (names::varying(root).to_string(), it.declared.ty)
        }
        Some(it) if it.active => (root.to_owned(), it.declared.ty),
        _ if root == "gl_PointSize" => (root.to_owned(), Type::FLOAT),
        _ => return Err("the vertex shader has no output of this name"),
    };
    if let Some(field) = rest.strip_prefix('.') {
        let mut fields = vertex.fields(ty).iter().map(|it| &it.declared);
        let found = fields
            .find(|it| it.name == field)
            .ok_or("it has no such field")?;
        return Ok((format!("{driver_name}.{}", names::member(field)), found.ty));
    }
    if rest.is_empty() {
        return Ok((driver_name, ty));
    }
    let index = rest.trim_matches(['[', ']']).parse::<u32>().ok();
    match index
        .filter(|index| rest == format!("[{index}]"))
        .zip(ty.array)
    {
        Some((index, length)) if index < length => Ok((driver_name + rest, Type::of(ty.base))),
        _ => Err("it has no such element"),
    }
}
