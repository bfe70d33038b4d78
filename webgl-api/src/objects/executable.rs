//! What a successful link makes: a program in the driver, and the values of its uniforms.

use std::{
    cell::Cell,
    collections::{HashMap, HashSet},
    sync::atomic::{AtomicU64, Ordering},
};

use super::Resource;
use crate::{
    GLenum,
    driver::{Driver, Name, TextureTarget},
    gl,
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
}

/// What the components of a GLSL type are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scalar {
    Float,
    /// Floats that only `uniform_matrix*` may set.
    Matrix,
    Int,
    Bool,
    Sampler,
}

/// What one element of a uniform is, or what a `uniform*` call gives for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub scalar: Scalar,
    pub components: u8,
}

/// What WebGL knows about one of GLSL's types.
pub(crate) struct TypeInfo {
    pub gl_enum: GLenum,
    pub shape: Shape,
    pub glsl_name: &'static str,
    pub setter: &'static str,
}

impl TypeInfo {
    pub fn of(ty: VariableType) -> Self {
        use Scalar::{Bool, Float, Int, Matrix, Sampler};
        let (gl_enum, scalar, components, glsl_name, setter) = match ty {
            VariableType::Float => (gl::FLOAT, Float, 1, "float", "uniform1f"),
            VariableType::Vec2 => (gl::FLOAT_VEC2, Float, 2, "vec2", "uniform2f"),
            VariableType::Vec3 => (gl::FLOAT_VEC3, Float, 3, "vec3", "uniform3f"),
            VariableType::Vec4 => (gl::FLOAT_VEC4, Float, 4, "vec4", "uniform4f"),
            VariableType::Int => (gl::INT, Int, 1, "int", "uniform1i"),
            VariableType::IVec2 => (gl::INT_VEC2, Int, 2, "ivec2", "uniform2i"),
            VariableType::IVec3 => (gl::INT_VEC3, Int, 3, "ivec3", "uniform3i"),
            VariableType::IVec4 => (gl::INT_VEC4, Int, 4, "ivec4", "uniform4i"),
            VariableType::Bool => (gl::BOOL, Bool, 1, "bool", "uniform1i"),
            VariableType::BVec2 => (gl::BOOL_VEC2, Bool, 2, "bvec2", "uniform2i"),
            VariableType::BVec3 => (gl::BOOL_VEC3, Bool, 3, "bvec3", "uniform3i"),
            VariableType::BVec4 => (gl::BOOL_VEC4, Bool, 4, "bvec4", "uniform4i"),
            VariableType::Mat2 => (gl::FLOAT_MAT2, Matrix, 4, "mat2", "uniform_matrix2fv"),
            VariableType::Mat3 => (gl::FLOAT_MAT3, Matrix, 9, "mat3", "uniform_matrix3fv"),
            VariableType::Mat4 => (gl::FLOAT_MAT4, Matrix, 16, "mat4", "uniform_matrix4fv"),
            VariableType::Sampler2D => (gl::SAMPLER_2D, Sampler, 1, "sampler2D", "uniform1i"),
            VariableType::SamplerCube => (gl::SAMPLER_CUBE, Sampler, 1, "samplerCube", "uniform1i"),
            _ => unreachable!("GLSL ES 1.00 has no other type"),
        };
        Self {
            gl_enum,
            shape: Shape { scalar, components },
            glsl_name,
            setter,
        }
    }

    /// How many attribute locations it takes: one for each column.
    fn columns(&self) -> u32 {
        match self.shape {
            Shape {
                scalar: Scalar::Matrix,
                components,
            } => components.isqrt().into(),
            _ => 1,
        }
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
    pub words: std::ops::Range<usize>,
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
    pub link: LinkId,
    /// The bits of every component of every uniform.
    words: Box<[Cell<u32>]>,
    /// The word that holds each sampler's unit.
    samplers: Box<[(usize, TextureTarget)]>,
    /// Bit `i` is set if the vertex shader reads location `i`.
    pub attribute_mask: u32,
    pub color_outputs: u32,
    pub secondary_output: bool,
    /// Whether [`Self::assign_driver_units`] has been done.
    has_driver_units: Cell<bool>,
    resource: Resource,
    pub attributes: Vec<glsl::Attribute>,
    pub uniforms: Vec<glsl::Uniform>,
    /// The index of each uniform that has a location.
    by_name: HashMap<String, usize>,
    unused_uniforms: HashSet<String>,
    pub draw_id_location: Option<u32>,
    /// The first word of each uniform.
    offsets: Vec<usize>,
}

impl Executable {
    pub fn new(driver: &dyn Driver, resource: Resource, linked: glsl::Program) -> Self {
        let glsl::Program {
            attributes,
            uniforms,
            unused_uniforms,
            color_outputs,
            secondary_output,
            ..
        } = linked;
        let (mut offsets, mut samplers, mut length) = (Vec::new(), Vec::new(), 0);
        for uniform in &uniforms {
            offsets.push(length);
            let components = usize::from(TypeInfo::of(uniform.ty).shape.components);
            let words = length..length + components * uniform.array_size.unwrap_or(1) as usize;
            length = words.end;
            match uniform.ty {
                VariableType::Sampler2D => {
                    samplers.extend(words.map(|w| (w, TextureTarget::Texture2d)))
                }
                VariableType::SamplerCube => {
                    samplers.extend(words.map(|w| (w, TextureTarget::CubeMap)))
                }
                _ => {}
            }
        }
        let draw_id = linked.draw_id_uniform;
        Self {
            link: LinkId::new(),
            attribute_mask: attributes
                .iter()
                .map(locations)
                .fold(0, |all, mask| all | mask),
            draw_id_location: draw_id
                .and_then(|name| driver.uniform_location(resource.name(), &name)),
            words: vec![Cell::new(0); length].into(),
            by_name: (uniforms.iter().enumerate())
                .filter(|(_, uniform)| !uniform.is_builtin())
                .map(|(index, uniform)| (uniform.name.clone(), index))
                .collect(),
            resource,
            attributes,
            uniforms,
            unused_uniforms: unused_uniforms.into_iter().collect(),
            color_outputs,
            secondary_output,
            samplers: samplers.into(),
            has_driver_units: Cell::new(false),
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

    /// The unit and the target of each sampler.
    #[inline]
    pub fn samplers(&self) -> impl Iterator<Item = (u32, TextureTarget)> {
        self.samplers
            .iter()
            .map(|&(word, target)| (self.words[word].get(), target))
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
        for sampler in self.uniforms.iter().filter(is_sampler) {
            let elements = sampler.array_size.unwrap_or(1) as usize;
            let units: Vec<u32> = units.by_ref().take(elements).collect();
            if let Some(location) = driver.uniform_location(self.name(), &sampler.driver_name) {
                driver.set_uniform(self.name(), location, sampler.ty, &units);
            }
        }
    }

    /// A unit that samplers of both kinds use, if there is one.
    #[inline]
    pub fn sampler_conflict(&self) -> Option<u32> {
        if self.samplers.len() < 2 {
            return None;
        }
        let mut units = [0_u64; 2];
        for (unit, target) in self.samplers() {
            units[target as usize] |= 1 << unit;
        }
        let shared = units[0] & units[1];
        (shared != 0).then(|| shared.trailing_zeros())
    }

    /// The name of the attribute that takes up location `index`.
    pub fn attribute_name(&self, index: u32) -> String {
        let found = self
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
        let variable = name.split(['.', '[']).next().unwrap_or_default();
        variable == "gl_DepthRange" || self.unused_uniforms.contains(variable)
    }

    /// Finds `name`, or for an array `name[index]`.
    pub fn locate(&self, driver: &dyn Driver, name: &str) -> Option<Location> {
        let (base, element) = match name
            .strip_suffix(']')
            .and_then(|rest| rest.rsplit_once('['))
        {
            Some((_, digits)) if !digits.bytes().all(|byte| byte.is_ascii_digit()) => return None,
            Some((base, digits)) => (base, Some(digits.parse::<u32>().ok()?)),
            None => (name, None),
        };
        let index = *self.by_name.get(base)?;
        let glsl::Uniform {
            driver_name,
            ty,
            array_size,
            ..
        } = &self.uniforms[index];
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

/// The locations that an attribute takes up, as a bit mask.
fn locations(attribute: &glsl::Attribute) -> u32 {
    ((1 << TypeInfo::of(attribute.ty).columns()) - 1) << attribute.location
}
