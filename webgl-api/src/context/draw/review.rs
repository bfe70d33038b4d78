//! Looks for mistakes in a draw that break no rule. Each check is silent where a correct program
//! could look the same.
//!
//! Only a draw that follows a change of state can be reviewed, and the program's
//! [probation](crate::objects::Probation) says which of those are.

use std::cell::Cell;

use crate::{
    ElementType,
    diagnostics::Warning,
    gl::{self, GLenum, Named},
    objects::{Attribute, Executable, History, TypeInfo, bits, same},
    state::{Binding, State, warn_if_not_finite},
};

/// The state has passed its checks. `count` is 0 for a draw of no instances.
#[inline(always)]
pub(super) fn if_due(state: &mut State, mode: GLenum, count: u32) {
    let frame = state.targets.canvas().frame();
    if (state.program.linked()).is_some_and(|it| it.probation.is_review_due(frame)) && count > 0 {
        review(state, mode, count);
    }
}

#[cold]
#[inline(never)]
fn review(state: &mut State, mode: GLenum, count: u32) {
    let Some(linked) = state.program.linked() else {
        return;
    };
    let mut found = Vec::new();
    let is_first = linked.probation.note_review(state.targets.canvas().frame());
    review_matrices(linked, is_first, &mut found);
    if is_first {
        found.extend(unset_sampler(state, linked));
    }
    review_arrays(state, linked, &mut found);
    let raster = state.raster.settings();
    if !raster.switches.get(gl::RASTERIZER_DISCARD) && !state.feedback.is_capturing() {
        found.extend(match (mode, count) {
            (gl::POINTS, _) => (!linked.interface.sets_point_size).then_some(Warning::NoPointSize),
            (gl::TRIANGLES, 1 | 2) => Some(Warning::TooFewVertices(count)),
            _ => no_vertices(state, linked),
        });
        found.extend(state.viewport_fit.review(raster.viewport, &state.targets));
        if raster.switches.get(gl::STENCIL_TEST)
            && raster.stencil[0].func != gl::ALWAYS
            && state.targets.checked().channels.stencil == 0
            && state.targets.framebuffer(Binding::Draw).is_none()
        {
            found.push(Warning::NoStencilBuffer);
        }
    }
    state.warnings.extend(found);
}

/// Whether a uniform has not been set, though the shaders cannot do without it.
fn is_missed(linked: &Executable, index: usize) -> bool {
    let uniform = &linked.interface.uniforms[index];
    linked.probation.history[index].get() == History::Unset
        && uniform.array_size.is_none()
        && (linked.interface.always_read_uniforms).contains(&uniform.name)
}

fn review_matrices(linked: &Executable, is_first: bool, found: &mut Vec<Warning>) {
    for (index, words) in linked.matrices() {
        if !are_finite(words) {
            found.extend(warn_if_not_finite(linked, index));
        }
        if is_first && is_missed(linked, index) {
            let uniform = &linked.interface.uniforms[index];
            let (name, setter) = (uniform.name.clone(), TypeInfo::of(uniform.ty).setter);
            found.push(Warning::UnsetMatrix { name, setter });
        }
    }
}

/// With no early exit, this is a few vector instructions.
fn are_finite(words: &[Cell<u32>]) -> bool {
    let values = words.iter().map(|word| f32::from_bits(word.get()));
    values.fold(true, |all, value| all & value.is_finite())
}

/// Two samplers that share unit 0 by default, while the next unit has a texture for nobody.
fn unset_sampler(state: &State, linked: &Executable) -> Option<Warning> {
    let on_first_unit = || linked.samplers.all().filter(|it| it.0 == 0).map(|it| it.1);
    let missed = on_first_unit().filter(|it| is_missed(linked, it.uniform as usize));
    let slot = missed.last()?;
    let other = on_first_unit().find(|it| it.uniform != slot.uniform)?;
    let unit = (1..).find(|&unit| linked.samplers.all().all(|it| it.0 != unit))?;
    state.textures.on_unit(slot.target, unit)?;
    let [name, other] =
        [slot, other].map(|it| &linked.interface.uniforms[it.uniform as usize].name);
    let (name, other) = (name.clone(), other.clone());
    Some(Warning::UnsetSampler { name, other, unit })
}

fn review_arrays(state: &State, linked: &Executable, found: &mut Vec<Warning>) {
    let bindings = state.vertices.array().bindings();
    let enabled = || bits(bindings.enabled).map(|it| &bindings.attributes[it as usize]);
    for index in bits(bindings.enabled & linked.attribute_mask) {
        let Attribute {
            buffer, pointer, ..
        } = &bindings.attributes[index as usize];
        let (ty, stride, length) = (pointer.format.ty, pointer.format.stride, pointer.length);
        if (1..length).contains(&stride) {
            let name = linked.attribute_name(index);
            found.push(Warning::ShortStride {
                name,
                stride,
                length,
            });
        }
        let given = buffer.as_ref().map(|it| it.element_type());
        let Some(given) = given.filter(|&given| !may_hold(given, ty)) else {
            continue;
        };
        // A buffer of mixed types is uploaded as one of them. So the arrays must cover its first
        // vertex between them, with none reading that type.
        let sharing = || enabled().filter(|it| same(it.buffer.as_deref(), buffer.as_deref()));
        let step = stride.max(length);
        if sharing().all(|it| !may_hold(given, it.pointer.format.ty))
            && sharing()
                .map(|it| u32::from(it.pointer.length))
                .sum::<u32>()
                >= step.into()
            && pointer.offset < step.into()
        {
            let (name, ty) = (linked.attribute_name(index), Named(ty));
            found.push(Warning::VertexType { name, ty, given });
        }
    }
}

/// Whether an array of one kind is a usual way to upload attributes of a type.
fn may_hold(array: ElementType, ty: GLenum) -> bool {
    match array {
        ElementType::F32 => ty == gl::FLOAT,
        ElementType::F64 => false,
        ElementType::I16 | ElementType::U16 => {
            matches!(ty, gl::SHORT | gl::UNSIGNED_SHORT | gl::HALF_FLOAT)
        }
        // Smaller numbers are often packed into these.
        ElementType::I32 | ElementType::U32 => ty != gl::FLOAT,
        ElementType::I8 | ElementType::U8 | ElementType::Other => true,
    }
}

/// A draw whose vertices all come out the same, unless another message says why.
fn no_vertices(state: &State, linked: &Executable) -> Option<Warning> {
    let bindings = state.vertices.array().bindings();
    let is_explained_or_advances = |index: u32| {
        let attribute = &bindings.attributes[index as usize];
        match bindings.enabled >> index & 1 != 0 {
            true => attribute.divisor == 0 || !state.device.is_webgl2(),
            false => attribute.buffer.is_some() && !state.vertices.has_value(index as usize),
        }
    };
    if bits(linked.attribute_mask).any(is_explained_or_advances)
        || !linked.interface.builtin_attributes.is_empty()
    {
        return None;
    }
    let name = linked.interface.attributes.first()?.name.clone();
    let fix = match bindings.enabled & linked.attribute_mask {
        0 => "bind its vertex array, or call vertex_attrib_pointer and enable_vertex_attrib_array",
        _ => "set its divisor back to 0",
    };
    Some(Warning::NoVertices { name, fix })
}
