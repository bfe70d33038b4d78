//! What a successful link makes: a program in the driver, and the values of its uniforms.

use std::{
    cell::{Cell, RefCell},
    collections::{HashMap, HashSet},
    ops::Range,
    sync::atomic::{AtomicU64, Ordering},
};

use super::{
    Probation, Resource, SamplerSlot, Scalar, Shape, TypeInfo, sampler_slots::SamplerSlots,
    variable_types::sampled_by,
};
use crate::{
    driver::{Driver, Name},
    formats::NumbersAt,
    glsl::{self, VariableType},
};

/// Tells the links of programs apart. No two are the same, on any thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LinkId(u64);

impl LinkId {
    pub fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }

    pub fn number(self) -> u64 {
        self.0
    }
}

/// Everything that setting a uniform needs, worked out when its location was asked for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Location {
    pub link: LinkId,
    /// The index of the uniform among the active ones.
    pub uniform: usize,
    pub ty: VariableType,
    pub shape: Shape,
    pub is_array: bool,
    /// The words from this element to the end of the array.
    pub words: Range<usize>,
    /// `None` for a sampler, and if the driver has optimised the element away.
    pub driver_location: Option<u32>,
}

/// Where a uniform is, in one link of one program. The default is JavaScript's `null`, and setting
/// it does nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "WebGLUniformLocation")]
pub struct WebGlUniformLocation(pub(crate) Option<Location>);

impl WebGlUniformLocation {
    /// Whether the program had no such active uniform.
    pub fn is_null(&self) -> bool {
        self.0.is_none()
    }
}

/// What a draw reads comes first, in as few cache lines as will hold it.
#[repr(C)]
pub(crate) struct Executable {
    /// `link`, once its uniforms are no longer watched. Until then it matches no location, which
    /// keeps them off the short route at no cost to that.
    pub unwatched_link: Cell<LinkId>,
    /// The bits of every component of every uniform that is in no block.
    words: Box<[Cell<u32>]>,
    pub samplers: SamplerSlots,
    /// Bit `i` is set if the vertex shader reads location `i`.
    pub attribute_mask: u32,
    pub color_outputs: u32,
    pub secondary_output: bool,
    /// Whether [`Self::assign_driver_units`] has been done.
    has_driver_units: Cell<bool>,
    pub output_numbers: NumbersAt,
    pub unclipped_location: Option<u32>,
    resource: Resource,
    pub probation: Probation,
    pub link: LinkId,
    /// The binding point that each uniform block reads. The driver's nth block reads its nth.
    pub block_bindings: Box<[Cell<u32>]>,
    pub attribute_numbers: NumbersAt,
    /// The bytes that it captures for one vertex, in each buffer.
    pub capture_strides: Vec<u32>,
    /// All that the linker found, without the sources.
    pub interface: glsl::Program,
    /// The index of each uniform that has a location.
    by_name: HashMap<String, usize>,
    /// The variables that are declared and have none.
    unlocated: HashSet<String>,
    /// Names that were asked for and are not declared, and that no warning has mentioned yet.
    pub unknown_names: RefCell<Vec<String>>,
    pub draw_id_location: Option<u32>,
    matrices: Box<[(usize, Range<usize>)]>,
    /// The first word of each uniform.
    offsets: Vec<usize>,
}

impl Executable {
    pub fn new(driver: &dyn Driver, resource: Resource, mut interface: glsl::Program) -> Self {
        (interface.vertex_source, interface.fragment_source) = Default::default();
        let (mut offsets, mut samplers, mut length) = (Vec::new(), Vec::new(), 0);
        let mut unlocated: HashSet<_> = interface.unused_uniforms.drain(..).collect();
        let (mut by_name, mut matrices) = (HashMap::new(), Vec::new());
        for (index, uniform) in interface.uniforms.iter().enumerate() {
            offsets.push(length);
            if uniform.block.is_some() || uniform.is_builtin() {
                unlocated.insert(variable_of(&uniform.name).to_owned());
                continue;
            }
            by_name.insert(uniform.name.clone(), index);
            let shape = TypeInfo::of(uniform.ty).shape;
            let components = usize::from(shape.components);
            if let Scalar::Matrix(_) = shape.scalar {
                matrices.push((index, length..length + components));
            }
            let words = length..length + components * uniform.array_size.unwrap_or(1) as usize;
            length = words.end;
            if let Some((target, sampled)) = sampled_by(uniform.ty) {
                let uniform = index as u32;
                samplers.extend(words.map(|word| SamplerSlot {
                    word: word as u32,
                    uniform,
                    target,
                    sampled,
                }));
            }
        }
        let (mut attribute_numbers, mut output_numbers) = <(NumbersAt, NumbersAt)>::default();
        for attribute in &interface.attributes {
            attribute_numbers.set(locations(attribute), TypeInfo::of(attribute.ty).numbers());
        }
        for output in interface.outputs.iter().filter(|it| it.index == 0) {
            let mask = ((1 << output.array_size.unwrap_or(1)) - 1) << output.location;
            output_numbers.set(mask, TypeInfo::of(output.ty).numbers());
        }
        for (binding, block) in (0..).zip(&interface.uniform_blocks) {
            driver.assign_uniform_block(resource.name(), &block.driver_name, binding);
        }
        let locate =
            |name: &Option<String>| driver.uniform_location(resource.name(), name.as_ref()?);
        Self {
            link: LinkId::new(),
            unwatched_link: Cell::new(LinkId::new()),
            probation: Probation::new(interface.uniforms.len()),
            attribute_mask: interface
                .attributes
                .iter()
                .map(locations)
                .fold(0, |all, mask| all | mask),
            draw_id_location: locate(&interface.draw_id_uniform),
            unclipped_location: locate(&interface.unclipped_uniform),
            words: vec![Cell::new(0); length].into(),
            block_bindings: vec![Cell::new(0); interface.uniform_blocks.len()].into(),
            capture_strides: capture_strides(&interface),
            color_outputs: interface.color_outputs,
            secondary_output: interface.secondary_output,
            samplers: SamplerSlots::new(&samplers),
            matrices: matrices.into(),
            has_driver_units: Cell::new(false),
            attribute_numbers,
            output_numbers,
            by_name,
            unlocated,
            unknown_names: RefCell::default(),
            resource,
            interface,
            offsets,
        }
    }

    #[inline]
    pub fn name(&self) -> Name {
        self.resource.name()
    }

    /// The words from a location to the end of its array.
    #[inline]
    pub fn words(&self, location: &Location) -> &[Cell<u32>] {
        &self.words[location.words.clone()]
    }

    /// The words of the first element of a uniform that has a location.
    pub fn words_of(&self, uniform: usize) -> &[Cell<u32>] {
        let shape = TypeInfo::of(self.interface.uniforms[uniform].ty).shape;
        &self.words[self.offsets[uniform]..][..shape.components.into()]
    }

    /// To be called once a sampler's words have changed.
    pub fn note_units_set(&self) {
        self.samplers.follow(&self.words);
    }

    /// Each matrix that has a location: its index among the uniforms, and its first element's words.
    pub fn matrices(&self) -> impl Iterator<Item = (usize, &[Cell<u32>])> {
        (self.matrices.iter()).map(|(index, words)| (*index, &self.words[words.clone()]))
    }

    /// Makes the driver's nth sampler read its nth unit, for good. Some drivers rebuild much of
    /// their state when a sampler's unit changes, so draws move the textures instead.
    ///
    /// The program must be the one in use.
    #[inline]
    pub fn assign_driver_units(&self, driver: &dyn Driver) {
        if !self.has_driver_units.replace(true) {
            self.send_driver_units(driver);
        }
    }

    #[cold]
    fn send_driver_units(&self, driver: &dyn Driver) {
        let is_sampler = |it: &&glsl::Uniform| TypeInfo::of(it.ty).shape.scalar == Scalar::Sampler;
        let mut units = 0..;
        for sampler in self.interface.uniforms.iter().filter(is_sampler) {
            let elements = sampler.array_size.unwrap_or(1) as usize;
            let units: Vec<u32> = units.by_ref().take(elements).collect();
            if let Some(location) = driver.uniform_location(self.name(), &sampler.driver_name) {
                driver.set_uniform(self.name(), location, sampler.ty, &units);
            }
        }
    }

    /// Whether a sampler is a later element of a long array. A renderer that batches its draws
    /// declares one for each unit, and binds only as many textures as a batch needs.
    pub fn is_spare(&self, slot: SamplerSlot) -> bool {
        let uniform = slot.uniform as usize;
        self.interface.uniforms[uniform].array_size >= Some(8)
            && slot.word as usize > self.offsets[uniform]
    }

    /// The name of the attribute that takes up location `index`.
    pub fn attribute_name(&self, index: u32) -> String {
        let found = self
            .interface
            .attributes
            .iter()
            .find(|attribute| locations(attribute) >> index & 1 != 0);
        found
            .map(|attribute| attribute.name.clone())
            .unwrap_or_default()
    }

    /// Whether `name` is, or is part of, a uniform that has no location through no fault of the
    /// caller's.
    pub fn is_unused_uniform(&self, name: &str) -> bool {
        let variable = variable_of(name);
        variable == "gl_DepthRange" || self.unlocated.contains(variable)
    }

    /// The draw buffer that an output, or one element of it, goes to.
    pub fn output_location(&self, name: &str) -> Option<u32> {
        let (base, element) = split_element(name)?;
        let output = self.interface.outputs.iter().find(|it| it.name == base)?;
        match element {
            None => Some(output.location),
            Some(element) => (element < output.array_size?).then(|| output.location + element),
        }
    }

    /// Finds `name`, or for an array `name[index]`.
    pub fn locate(&self, driver: &dyn Driver, name: &str) -> Option<Location> {
        let (base, element) = split_element(name)?;
        let index = *self.by_name.get(base)?;
        let glsl::Uniform {
            driver_name,
            ty,
            array_size,
            ..
        } = &self.interface.uniforms[index];
        let driver_name = match (element, *array_size) {
            (None, _) => driver_name,
            (Some(element), Some(size)) if element < size => &format!("{driver_name}[{element}]"),
            _ => return None,
        };
        let shape = TypeInfo::of(*ty).shape;
        let driver_location = match shape.scalar {
            Scalar::Sampler => None,
            _ => driver.uniform_location(self.name(), driver_name),
        };
        let word =
            |element: u32| self.offsets[index] + element as usize * usize::from(shape.components);
        Some(Location {
            link: self.link,
            uniform: index,
            ty: *ty,
            shape,
            is_array: array_size.is_some(),
            words: word(element.unwrap_or(0))..word(array_size.unwrap_or(1)),
            driver_location,
        })
    }
}

/// Splits `name[index]`, or gives a plain name. `None` if the index is not a number.
fn split_element(name: &str) -> Option<(&str, Option<u32>)> {
    match name
        .strip_suffix(']')
        .and_then(|rest| rest.rsplit_once('['))
    {
        Some((_, digits)) if !digits.bytes().all(|byte| byte.is_ascii_digit()) => None,
        Some((base, digits)) => Some((base, Some(digits.parse().ok()?))),
        None => Some((name, None)),
    }
}

/// The variable that `name` is, or is a part of.
fn variable_of(name: &str) -> &str {
    name.split(['.', '[']).next().unwrap_or_default()
}

fn capture_strides(interface: &glsl::Program) -> Vec<u32> {
    let bytes =
        |it: &glsl::CapturedVarying| 4 * it.size * u32::from(TypeInfo::of(it.ty).shape.components);
    let each = interface.captured.iter().map(bytes);
    match interface.captures_separately {
        true => each.collect(),
        false => each.reduce(|all, one| all + one).into_iter().collect(),
    }
}

/// The locations that an attribute takes up, as a bit mask.
fn locations(attribute: &glsl::Attribute) -> u32 {
    ((1 << TypeInfo::of(attribute.ty).columns()) - 1) << attribute.location
}
