//! Reads one of the arrays that a buffer info is made from: its settings, and its numbers as bytes.

use webgl_api::gl::{self, GLenum, Named};
use webgl_api::{ArrayBufferView, ElementType, WebGlBuffer};

use super::values::{Flat, Other};

/// The settings that are not given are `None`, or 0 where that means the same.
#[derive(Default)]
pub(super) struct Array<'a> {
    pub data: Option<&'a Flat>,
    pub value: Option<&'a [f64]>,
    pub buffer: Option<&'a WebGlBuffer>,
    pub num_components: Option<u32>,
    pub ty: Option<GLenum>,
    pub normalize: Option<bool>,
    pub stride: u32,
    pub offset: u32,
    pub divisor: u32,
    pub draw_type: Option<GLenum>,
}

/// What is wrong with an array, as the end of a sentence that begins with its name.
pub(super) type Flaw = String;

impl<'a> Array<'a> {
    pub fn read(given: &'a Flat) -> Result<Self, Flaw> {
        let mut array = Self::default();
        let [Other::Fields(settings)] = &given.others[..] else {
            array.data = Some(only_numbers(given)?);
            return Ok(array);
        };
        for (key, value) in &settings.0 {
            let unsuited = |wanted| format!("has a `{key}` that is not {wanted}");
            let whole = || match value.numbers[..] {
                [number] if f64::from(number as u32) == number => Ok(number as u32),
                _ => Err(unsuited("a whole number from 0 up")),
            };
            match (&**key, &value.others[..]) {
                ("data", _) => array.data = Some(only_numbers(value)?),
                ("value", []) if (1..=4).contains(&value.numbers.len()) => {
                    array.value = Some(&value.numbers);
                }
                ("value", _) => return Err(unsuited("1 to 4 numbers")),
                ("buffer", [Other::Buffer(buffer)]) => array.buffer = Some(buffer),
                ("buffer", _) => return Err(unsuited("a buffer")),
                ("num_components" | "numComponents" | "size", _) => {
                    array.num_components = Some(whole()?);
                }
                ("type", _) => array.ty = Some(whole()?),
                ("normalize", _) => array.normalize = Some(whole()? != 0),
                ("stride", _) => array.stride = whole()?,
                ("offset", _) => array.offset = whole()?,
                ("divisor", _) => array.divisor = whole()?,
                ("draw_type" | "drawType", _) => array.draw_type = Some(whole()?),
                _ => {
                    return Err(format!(
                        "has a setting `{key}`; the settings are data, value, buffer, \
                         num_components, type, normalize, stride, offset, divisor and draw_type"
                    ));
                }
            }
        }
        let sources = [
            array.data.is_some(),
            array.value.is_some(),
            array.buffer.is_some(),
        ];
        match sources.iter().filter(|&&it| it).count() {
            1 => Ok(array),
            _ => Err("needs just one of `data`, `value` and `buffer`".into()),
        }
    }

    /// The components of each vertex: as given, as the items have, or else as the name suggests.
    pub fn components(&self, name: &str) -> Result<u32, Flaw> {
        let lower = name.to_lowercase();
        let mentions = |words: [&str; 2]| words.iter().any(|word| lower.contains(word));
        let width = self.data.and_then(|data| data.width).map(|it| it as u32);
        let components = match self.num_components.or(width) {
            Some(known @ (1..=4 | 6 | 8 | 9 | 12 | 16)) => known,
            Some(other) => {
                return Err(format!(
                    "has {other} components; a vector has 1 to 4, and a matrix up to 16"
                ));
            }
            None if mentions(["coord", "texture"]) => 2,
            None if mentions(["color", "colour"]) => 4,
            None => 3,
        };
        let length = self.data.map_or(0, |data| data.numbers.len());
        if self.is_packed() && !length.is_multiple_of(components as usize) {
            let cure = self.cure();
            return Err(format!(
                "has {length} numbers, which is not a multiple of its {components} components{cure}"
            ));
        }
        Ok(components)
    }

    /// Whether its data holds nothing but its vertices.
    pub fn is_packed(&self) -> bool {
        self.data.is_some() && self.stride == 0 && self.offset == 0
    }

    /// The end of a message about its length.
    pub fn cure(&self) -> &'static str {
        match self.num_components {
            Some(_) => "",
            None => "; if that count is wrong, write `{ num_components: .., data: .. }`",
        }
    }

    /// The GL type of its numbers, unless they are plain.
    pub fn own_type(&self) -> Option<GLenum> {
        let element_type = self.data.and_then(|data| data.element_type);
        self.ty.or(element_type.and_then(gl_type))
    }
}

fn only_numbers(given: &Flat) -> Result<&Flat, Flaw> {
    match given.others.is_empty() {
        true => Ok(given),
        false => Err(format!("must be numbers, not {}", given.describe())),
    }
}

const TYPES: [(ElementType, GLenum); 7] = [
    (ElementType::I8, gl::BYTE),
    (ElementType::U8, gl::UNSIGNED_BYTE),
    (ElementType::I16, gl::SHORT),
    (ElementType::U16, gl::UNSIGNED_SHORT),
    (ElementType::I32, gl::INT),
    (ElementType::U32, gl::UNSIGNED_INT),
    (ElementType::F32, gl::FLOAT),
];

pub(super) fn gl_type(element_type: ElementType) -> Option<GLenum> {
    TYPES.iter().find(|it| it.0 == element_type).map(|it| it.1)
}

/// A typed array.
pub(super) struct Typed(ElementType, Vec<u8>);

impl Typed {
    /// Converts numbers to `ty`, if each fits.
    pub fn new(numbers: &[f64], ty: GLenum) -> Result<Self, Flaw> {
        let name = Named(ty);
        let found = TYPES.iter().find(|it| it.1 == ty);
        let &(element_type, _) = found.ok_or(format!("cannot be stored as {name}"))?;
        let mut bytes = Vec::new();
        macro_rules! whole {
            ($ty:ty) => {
                for &number in numbers {
                    if f64::from(number as $ty) != number {
                        return Err(format!("holds {number}, which {name} cannot"));
                    }
                    bytes.extend_from_slice(&(number as $ty).to_ne_bytes());
                }
            };
        }
        match element_type {
            ElementType::I8 => whole!(i8),
            ElementType::U8 => whole!(u8),
            ElementType::I16 => whole!(i16),
            ElementType::U16 => whole!(u16),
            ElementType::I32 => whole!(i32),
            ElementType::U32 => whole!(u32),
            _ => bytes.extend(numbers.iter().flat_map(|&it| (it as f32).to_ne_bytes())),
        }
        Ok(Self(element_type, bytes))
    }

    pub fn view(&self) -> ArrayBufferView<'_> {
        ArrayBufferView::new(self.0, &self.1)
    }
}
