//! The types of samplers.

use super::scalar::Scalar;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Flat,
    Volume,
    Cube,
    Layers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    pub shape: Shape,
    /// What a lookup gives. `Bool` stands for the comparison that a shadow sampler makes.
    pub texel: Scalar,
}

const fn sampler(shape: Shape, texel: Scalar) -> Sampler {
    Sampler { shape, texel }
}

impl Sampler {
    /// `sampler2D` and `samplerCube` are all that GLSL ES 1.00 has.
    pub const FLAT: Self = sampler(Shape::Flat, Scalar::Float);
    pub const CUBE: Self = sampler(Shape::Cube, Scalar::Float);

    pub const ALL: [(Self, &'static str); 15] = [
        (Self::FLAT, "sampler2D"),
        (Self::CUBE, "samplerCube"),
        (sampler(Shape::Volume, Scalar::Float), "sampler3D"),
        (sampler(Shape::Layers, Scalar::Float), "sampler2DArray"),
        (sampler(Shape::Flat, Scalar::Bool), "sampler2DShadow"),
        (sampler(Shape::Cube, Scalar::Bool), "samplerCubeShadow"),
        (sampler(Shape::Layers, Scalar::Bool), "sampler2DArrayShadow"),
        (sampler(Shape::Flat, Scalar::Int), "isampler2D"),
        (sampler(Shape::Volume, Scalar::Int), "isampler3D"),
        (sampler(Shape::Cube, Scalar::Int), "isamplerCube"),
        (sampler(Shape::Layers, Scalar::Int), "isampler2DArray"),
        (sampler(Shape::Flat, Scalar::UInt), "usampler2D"),
        (sampler(Shape::Volume, Scalar::UInt), "usampler3D"),
        (sampler(Shape::Cube, Scalar::UInt), "usamplerCube"),
        (sampler(Shape::Layers, Scalar::UInt), "usampler2DArray"),
    ];

    pub fn from_keyword(word: &str) -> Option<Self> {
        Self::ALL.iter().find(|row| row.1 == word).map(|row| row.0)
    }

    /// Its place in [`Self::ALL`].
    pub fn position(self) -> usize {
        Self::ALL.iter().take_while(|row| row.0 != self).count()
    }

    pub fn keyword(self) -> &'static str {
        Self::ALL[self.position()].1
    }

    pub fn is_shadow(self) -> bool {
        self.texel == Scalar::Bool
    }

    /// The components of a direction or a position within one layer.
    pub fn dimensions(self) -> u8 {
        match self.shape {
            Shape::Flat | Shape::Layers => 2,
            Shape::Volume | Shape::Cube => 3,
        }
    }

    /// Those, and then the layer and the depth to compare with, if it has them.
    pub fn coordinates(self) -> u8 {
        self.dimensions() + u8::from(self.shape == Shape::Layers) + u8::from(self.is_shadow())
    }
}
