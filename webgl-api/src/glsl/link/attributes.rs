//! Gives each active attribute its locations.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Attribute, LinkError, VariableType};
use crate::glsl::Environment;
use crate::glsl::emit::names;
use crate::glsl::tree::{Module, Storage};

pub fn assign(
    vertex: &Module,
    bindings: &BTreeMap<String, u32>,
    environment: &Environment,
) -> Result<Vec<Attribute>, LinkError> {
    let mut attributes: Vec<_> = vertex
        .variables_in(Storage::Attribute)
        .filter(|variable| variable.active)
        .filter_map(|variable| {
            Some(Attribute {
                name: variable.declared.name.clone(),
                driver_name: names::attribute(&variable.declared.name).to_string(),
                ty: VariableType::of(variable.declared.ty.base)?,
                location: 0,
            })
        })
        .collect();
    // Browsers go in the order of the declarations, and much code relies on that. Where it leaves
    // no gap long enough for a matrix, the widest go first.
    let limit = environment.max_vertex_attribs;
    place(&mut attributes, bindings, limit, |_| 0)
        .or_else(|_| place(&mut attributes, bindings, limit, width))?;
    Ok(attributes)
}

/// Places those that are bound, and then each of the others, by `rank`, in the first gap.
fn place(
    attributes: &mut [Attribute],
    bindings: &BTreeMap<String, u32>,
    limit: u32,
    rank: fn(VariableType) -> u32,
) -> Result<(), LinkError> {
    let mut order: Vec<_> = attributes.iter_mut().collect();
    order.sort_by_key(|it| (!bindings.contains_key(&it.name), Reverse(rank(it.ty))));
    let mut owners: BTreeMap<u32, &str> = BTreeMap::new();
    for Attribute {
        name, ty, location, ..
    } in order
    {
        let span = |first: u32| first..first.saturating_add(width(*ty));
        let owner = |first| owners.range(span(first)).next();
        let free = || (0..limit).find(|&first| owner(first).is_none());
        let first = bindings.get(name).copied().or_else(free);
        let Some(first) = first.filter(|&first| span(first).end <= limit) else {
            return Err(LinkError(format!(
                "the attribute `{name}` does not fit in MAX_VERTEX_ATTRIBS, which is {limit}"
            )));
        };
        if let Some((shared, other)) = owner(first) {
            return Err(LinkError(format!(
                "the attributes `{other}` and `{name}` are both bound to location {shared}"
            )));
        }
        *location = first;
        let name: &str = name;
        owners.extend(span(first).map(|taken| (taken, name)));
    }
    Ok(())
}

fn width(ty: VariableType) -> u32 {
    match ty {
        VariableType::Mat2 => 2,
        VariableType::Mat3 => 3,
        VariableType::Mat4 => 4,
        _ => 1,
    }
}
