//! What each linked program reads and writes.

use webgl_api::{
    driver::{Name, Numbers, Programs, Sampled, TextureTarget},
    glsl::{self, VariableType},
};

use super::{Model, object};

#[derive(Clone)]
pub struct Program {
    pub interface: std::rc::Rc<glsl::Program>,
    /// Each element of each uniform, by location.
    pub uniforms: Vec<Element>,
    /// The binding of each block.
    pub bindings: Vec<u32>,
}

#[derive(Clone)]
pub struct Element {
    /// Its place in the interface.
    uniform: usize,
    pub ty: Type,
    /// A sampler's unit.
    pub unit: u32,
}

/// What the name of a type says about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Type {
    pub numbers: Numbers,
    pub columns: u32,
    pub components: u32,
    pub sampler: Option<(TextureTarget, Sampled)>,
}

impl Type {
    pub fn of(ty: VariableType) -> Self {
        let name = format!("{ty:?}");
        let numbers = match name.as_bytes()[0] {
            b'I' => Numbers::Int,
            b'U' => Numbers::Uint,
            _ => Numbers::Float,
        };
        let sampler = name.split_once("Sampler").map(|(_, shape)| {
            let target = match shape.trim_end_matches("Shadow") {
                "2D" => TextureTarget::Texture2d,
                "3D" => TextureTarget::Texture3d,
                "Cube" => TextureTarget::CubeMap,
                _ => TextureTarget::Array,
            };
            match shape.ends_with("Shadow") {
                true => (target, Sampled::Shadow),
                false => (target, Sampled::Values(numbers)),
            }
        });
        let digits = name.chars().filter_map(|it| it.to_digit(10));
        let digits: Vec<_> = digits.filter(|_| sampler.is_none()).collect();
        let columns = if name.starts_with("Mat") {
            digits[0]
        } else {
            1
        };
        Self {
            numbers,
            columns,
            components: columns * digits.last().unwrap_or(&1),
            sampler,
        }
    }
}

impl Program {
    fn new(interface: &glsl::Program) -> Self {
        let uniforms = interface.uniforms.iter().enumerate();
        let located = uniforms.filter(|(_, it)| it.block.is_none());
        let elements = located.flat_map(|(uniform, it)| {
            let (ty, unit) = (Type::of(it.ty), 0);
            vec![Element { uniform, ty, unit }; it.array_size.unwrap_or(1) as usize]
        });
        Self {
            uniforms: elements.collect(),
            bindings: vec![0; interface.uniform_blocks.len()],
            interface: interface.clone().into(),
        }
    }

    /// The bytes that one vertex puts in each buffer.
    pub fn capture_strides(&self) -> Vec<u32> {
        let captured = self.interface.captured.iter();
        let sizes = captured.map(|it| 4 * it.size * Type::of(it.ty).components);
        match self.interface.captures_separately {
            true => sizes.collect(),
            false => vec![sizes.sum()],
        }
    }
}

impl Programs for Model {
    fn start_link(&self, name: Name, program: &glsl::Program, _: bool) {
        let linked = self.allocate().ok().map(|()| Program::new(program));
        let before = std::mem::replace(&mut *object!(self, Program(name)), linked);
        assert!(before.is_none());
    }

    fn link_finished(&self, _: Name) -> bool {
        true
    }

    fn link_result(&self, program: Name) -> Result<(), String> {
        let linked = object!(self, Program(program)).is_some();
        linked
            .then_some(())
            .ok_or_else(|| "out of memory".to_owned())
    }

    fn uniform_location(&self, program: Name, name: &str) -> Option<u32> {
        let (array, element) = match name
            .strip_suffix(']')
            .and_then(|name| name.rsplit_once('['))
        {
            Some((array, element)) => (array, element.parse().unwrap()),
            None => (name, 0),
        };
        let program = object!(self, Program(program));
        let program = program.as_ref().unwrap();
        let mut elements = (0..)
            .zip(&program.uniforms)
            .filter(|(_, it)| program.interface.uniforms[it.uniform].driver_name == array);
        elements.nth(element).map(|(location, _)| location)
    }

    fn assign_uniform_block(&self, program: Name, name: &str, binding: u32) {
        assert!(binding < self.webgl2().max_uniform_buffer_bindings);
        let mut program = object!(self, Program(program));
        let program = program.as_mut().unwrap();
        let mut blocks = program.interface.uniform_blocks.iter();
        program.bindings[blocks.position(|it| it.driver_name == name).unwrap()] = binding;
    }

    fn set_uniform(&self, name: Name, location: u32, ty: VariableType, words: &[u32]) {
        self.bindings.borrow_mut().program = Some(name);
        let mut program = object!(self, Program(name));
        let program = program.as_mut().unwrap();
        let elements = &mut program.uniforms[location as usize..];
        let (uniform, components) = (elements[0].uniform, elements[0].ty.components as usize);
        assert_eq!(program.interface.uniforms[uniform].ty, ty);
        assert!(words.len().is_multiple_of(components));
        let elements = &mut elements[..words.len() / components];
        for (element, &unit) in elements.iter_mut().zip(words) {
            assert_eq!(element.uniform, uniform, "past the end of the uniform");
            if element.ty.sampler.is_some() {
                assert!(unit < self.capabilities.limits.max_combined_texture_image_units);
                element.unit = unit;
            }
        }
    }
}
