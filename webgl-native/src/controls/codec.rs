//! Between the program's types and the values of controls.

use super::kind::{Kind, Numbers};
use super::value::{ControlValue as Value, MenuOption, Number, Rgb};

type Decode<T> = Box<dyn Fn(&Value) -> Option<T>>;

/// A kind of control, and how a `T` goes in and out of it.
pub(crate) struct Codec<T> {
    pub kind: Kind,
    pub encode: Box<dyn Fn(&T) -> Value>,
    pub decode: Decode<T>,
}

impl<T: Number> Codec<T> {
    pub fn slider() -> Self {
        Self::of_numbers(Kind::Slider(Numbers::of::<T>([0.0, 1.0])))
    }

    pub fn number() -> Self {
        Self::of_numbers(Kind::Number(Numbers::of::<T>(T::RANGE)))
    }

    fn of_numbers(kind: Kind) -> Self {
        Self {
            kind,
            encode: Box::new(|number| Value::Number(number.to_f64())),
            decode: Box::new(|value| match value {
                Value::Number(number) => Some(T::from_f64(*number)),
                _ => None,
            }),
        }
    }
}

impl Codec<bool> {
    pub fn checkbox() -> Self {
        Self {
            kind: Kind::Checkbox,
            encode: Box::new(|flag| Value::Bool(*flag)),
            decode: Box::new(|value| Some(*value == true)),
        }
    }
}

impl Codec<String> {
    pub fn text() -> Self {
        Self {
            kind: Kind::Text,
            encode: Box::new(|text| Value::Text(text.clone())),
            decode: Box::new(|value| match value {
                Value::Text(text) => Some(text.clone()),
                _ => None,
            }),
        }
    }
}

impl<T: Rgb> Codec<T> {
    pub fn color() -> Self {
        Self {
            kind: Kind::Color {
                has_alpha: T::HAS_ALPHA,
            },
            encode: Box::new(|color| Value::Color(color.to_rgba())),
            decode: Box::new(|value| match value {
                Value::Color(color) => Some(T::from_rgba(*color)),
                _ => None,
            }),
        }
    }
}

impl<T: Clone + PartialEq + 'static> Codec<T> {
    pub fn menu(options: impl IntoIterator<Item: MenuOption<T>>) -> Self {
        let pairs = (options.into_iter().zip(0..)).map(|(option, index)| option.into_pair(index));
        let (names, values): (_, Vec<T>) = pairs.unzip();
        let sought = values.clone();
        Self {
            kind: Kind::Menu(names),
            encode: Box::new(move |value| {
                let index = sought.iter().position(|option| option == value);
                index.map_or(Value::None, Value::from)
            }),
            decode: Box::new(move |value| match value {
                Value::Number(index) => values.get(*index as usize).cloned(),
                _ => None,
            }),
        }
    }
}
