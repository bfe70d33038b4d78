//! Gives each active attribute its locations.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Attribute, LinkError, VariableType};
use crate::glsl::Environment;
use crate::glsl::builtins::BuiltinVariable;
use crate::glsl::emit::names;
use crate::glsl::tree::{Module, Storage, Variable};
use crate::glsl::types::{Base, Type};

pub fn assign(
    vertex: &Module,
    bindings: &BTreeMap<String, u32>,
    environment: &Environment,
) -> Result<Vec<Attribute>, LinkError> {
    let limit = environment.max_vertex_attribs;
    let fixed = |it: &Variable| {
        it.location
            .or_else(|| bindings.get(&it.declared.name).copied())
    };
    let attempt = |places_all: bool, rank| {
        // In GLSL ES 3.00, even an attribute that is not active may not share its location.
        let is_placed = |it: &&Variable| {
            it.active || (vertex.is_es300() && (places_all || fixed(it).is_some()))
        };
        let placed: Vec<_> = vertex
            .variables_in(Storage::Attribute)
            .filter(is_placed)
            .collect();
        let locations = place(&placed, &fixed, limit, rank)?;
        let active = placed
            .into_iter()
            .zip(locations)
            .filter(|(it, _)| it.active);
        Ok(active
            .filter_map(|(it, location)| {
                let name = &it.declared.name;
                Some(Attribute {
                    name: name.clone(),
                    driver_name: names::attribute(name).to_string(),
                    ty: VariableType::of(it.declared.ty.base)?,
                    location,
                })
            })
            .collect())
    };
    // Browsers go in the order of the declarations, and much code relies on that. Where it leaves
    // no gap long enough for a matrix, the widest go first.
    attempt(true, |_| 0).or_else(|_: LinkError| attempt(false, width))
}

pub fn builtins(vertex: &Module) -> Vec<Attribute> {
    let used = [BuiltinVariable::VertexId, BuiltinVariable::InstanceId].into_iter();
    let active = used
        .filter_map(|it| vertex.builtin(it))
        .filter(|it| it.active);
    let attribute = |it: &Variable| Attribute {
        name: it.declared.name.clone(),
        driver_name: it.declared.name.clone(),
        ty: VariableType::Int,
        location: 0,
    };
    active.map(attribute).collect()
}

/// Places those that are bound, and then each of the others, by `rank`, in the first gap.
fn place(
    attributes: &[&Variable],
    fixed: &dyn Fn(&Variable) -> Option<u32>,
    limit: u32,
    rank: fn(Type) -> u32,
) -> Result<Vec<u32>, LinkError> {
    let mut order: Vec<_> = attributes.iter().enumerate().collect();
    order.sort_by_key(|(_, it)| (fixed(it).is_none(), Reverse(rank(it.declared.ty))));
    let mut locations = vec![0; attributes.len()];
    let mut owners: BTreeMap<u32, &str> = BTreeMap::new();
    for (position, attribute) in order {
        let name = attribute.declared.name.as_str();
        let span = |first: u32| first..first.saturating_add(width(attribute.declared.ty));
        let owner = |first| owners.range(span(first)).next();
        let free = || (0..limit).find(|&first| owner(first).is_none());
        let first = fixed(attribute).or_else(free);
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
        locations[position] = first;
        owners.extend(span(first).map(|taken| (taken, name)));
    }
    Ok(locations)
}

fn width(ty: Type) -> u32 {
    match ty.base {
        Base::Matrix(columns, _) => columns.into(),
        _ => 1,
    }
}
