//! The scalar types. Constants of each are held as `f64`, which is exact for them all.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Float,
    Int,
    UInt,
    Bool,
}

impl Scalar {
    pub fn is_integer(self) -> bool {
        matches!(self, Self::Int | Self::UInt)
    }

    /// Converts a float as a constructor does.
    pub fn convert(self, value: f64) -> f64 {
        match self {
            Self::Float => f64::from(value as f32),
            // As in Chromium, what has no `int` becomes the lowest.
            Self::Int if value.is_nan() || value >= -f64::from(i32::MIN) => i32::MIN.into(),
            Self::Int => f64::from(value as i32),
            Self::UInt => self.wrap(value as i64),
            Self::Bool => f64::from(value != 0.0),
        }
    }

    /// Converts a value of any type. Between `int` and `uint`, the bits stay.
    pub fn convert_from(self, from: Self, value: f64) -> f64 {
        match self.is_integer() && from.is_integer() {
            true => self.wrap(value as i64),
            false => self.convert(value),
        }
    }

    /// The integer of this type that has the same low 32 bits.
    pub fn wrap(self, value: i64) -> f64 {
        match self {
            Self::UInt => (value as u32).into(),
            _ => (value as i32).into(),
        }
    }
}
