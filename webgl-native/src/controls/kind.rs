//! The kinds of control, and the values that each can hold.

use super::value::{ControlValue as Value, Number};

pub(crate) enum Kind {
    Slider(Numbers),
    Number(Numbers),
    Checkbox,
    /// Its value is the index of an option.
    Menu(Vec<String>),
    Text,
    Color {
        has_alpha: bool,
    },
    Button,
    Heading,
    /// Of a handle that is a default value.
    Unset,
}

/// The numbers that a control offers, and how it writes them.
#[derive(Clone, Copy)]
pub(crate) struct Numbers {
    pub min: f64,
    pub max: f64,
    pub step: Option<f64>,
    pub precision: Option<usize>,
    /// What the value is multiplied by to be shown.
    pub scale: f64,
    is_whole: bool,
    /// What the field's type can hold.
    limits: [f64; 2],
}

impl Numbers {
    pub(super) fn of<T: Number>([min, max]: [f64; 2]) -> Self {
        Self {
            min,
            max,
            step: T::IS_WHOLE.then_some(1.0),
            precision: None,
            scale: 1.0,
            is_whole: T::IS_WHOLE,
            limits: T::RANGE,
        }
    }

    /// `min` and `max`, as far as the field can hold them.
    pub(super) fn ends(&self) -> [f64; 2] {
        [self.min, self.max].map(|end| end.clamp(self.limits[0], self.limits[1]))
    }

    fn range(&self) -> [f64; 2] {
        let [a, b] = self.ends();
        let (low, high) = (a.min(b), a.max(b));
        match self.is_whole {
            true => [low.ceil(), high.floor().max(low.ceil())],
            false => [low, high],
        }
    }

    /// The nearest number in range that the field can hold.
    pub(super) fn fit(&self, number: f64) -> f64 {
        let [low, high] = self.range();
        let number = if self.is_whole {
            number.round()
        } else {
            number
        };
        // Adding zero turns -0 into 0.
        number.clamp(low, high) + 0.0
    }

    /// As [`Self::fit`], and a whole number of steps from `min`, unless it is `max`.
    pub(super) fn snap(&self, number: f64) -> f64 {
        let [start, end] = self.ends();
        let Some(step) = self.step.filter(|_| number != end) else {
            return self.fit(number);
        };
        let stepped = start + ((number - start) / step).round() * step;
        // Three steps of 0.1 are 0.3, and not 0.30000000000000004.
        let digits = decimals(step).max(decimals(start));
        let tidy = format!("{stepped:.digits$}").parse().ok();
        self.fit(tidy.filter(|it: &f64| it.is_finite()).unwrap_or(number))
    }

    pub(super) fn write(&self, number: f64) -> String {
        const MOST_DECIMALS: usize = 4;
        let shown = number * self.scale;
        let digits = self.precision.unwrap_or_else(|| {
            let sample = self.step.map_or(shown, |step| step * self.scale);
            let for_small = (2.0 - sample.abs().log10()).min(12.0) as usize;
            decimals(sample).min(MOST_DECIMALS.max(for_small))
        });
        format!("{shown:.digits$}")
    }

    pub(super) fn read(&self, text: &str) -> Option<f64> {
        let number = text.trim().parse::<f64>().ok()? / self.scale;
        number.is_finite().then_some(number)
    }
}

/// How many digits follow the point.
fn decimals(number: f64) -> usize {
    (number.to_string().split_once('.')).map_or(0, |(_, digits)| digits.len())
}

impl Kind {
    pub(crate) fn noun(&self) -> &'static str {
        match self {
            Self::Slider(_) => "slider",
            Self::Number(_) => "number field",
            Self::Checkbox => "check box",
            Self::Menu(_) => "menu",
            Self::Text => "text field",
            Self::Color { .. } => "colour field",
            Self::Button => "button",
            Self::Heading => "heading",
            Self::Unset => "default control",
        }
    }

    /// `value` as the control keeps it, or else what it takes.
    pub(super) fn convert(&self, value: &Value) -> Result<Value, String> {
        let converted = match (self, value) {
            (Self::Slider(_) | Self::Number(_), Value::Number(_))
            | (Self::Checkbox, Value::Bool(_))
            | (Self::Text, Value::Text(_)) => Some(value.clone()),
            (Self::Menu(options), Value::Text(name)) => {
                (options.iter().position(|option| option == name)).map(Value::from)
            }
            (Self::Menu(options), Value::Number(_)) => {
                (0..options.len()).map(Value::from).find(|it| it == value)
            }
            (Self::Color { .. }, Value::Color(color)) => {
                let is_valid = color.iter().all(|it| (0.0..=1.0).contains(it));
                is_valid.then(|| value.clone())
            }
            (Self::Color { .. }, Value::Text(css)) => {
                let color = csscolorparser::parse(css).ok();
                color.map(|color| color.clamp().to_array().into())
            }
            _ => None,
        };
        converted.ok_or_else(|| self.takes())
    }

    /// As [`Self::convert`], for only what a user could enter.
    pub(super) fn accept(&self, value: &Value) -> Result<Value, String> {
        let (Self::Slider(numbers) | Self::Number(numbers), &Value::Number(number)) = (self, value)
        else {
            return self.convert(value);
        };
        match self {
            _ if numbers.fit(number) != number => Err(self.takes()),
            Self::Slider(_) => Ok(numbers.snap(number).into()),
            _ => Ok(number.into()),
        }
    }

    fn takes(&self) -> String {
        match self {
            Self::Slider(numbers) | Self::Number(numbers) => match numbers.range() {
                range if numbers.is_whole => {
                    format!("a whole number from {} to {}", range[0], range[1])
                }
                range if range == numbers.limits => "a finite number".into(),
                [low, high] if high == numbers.limits[1] => format!("a number from {low} up"),
                [low, high] if low == numbers.limits[0] => format!("a number up to {high}"),
                [low, high] => format!("a number from {low} to {high}"),
            },
            Self::Checkbox => "true or false".into(),
            Self::Menu(options) => format!("the name or index of one of {options:?}"),
            Self::Text => "text".into(),
            Self::Color { .. } => "a CSS colour, or channels from 0 to 1".into(),
            Self::Button | Self::Heading | Self::Unset => "no value".into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stepped(min: f64, max: f64, step: f64) -> Numbers {
        Numbers {
            step: Some(step),
            ..Numbers::of::<f64>([min, max])
        }
    }

    #[test]
    fn steps_start_at_the_minimum_and_have_no_rounding_error() {
        assert_eq!(stepped(0.0, 1.0, 0.1).snap(0.31), 0.3);
        assert_eq!(stepped(-5.0, 5.0, 0.01).snap(1.0701), 1.07);
        assert_eq!(stepped(0.25, 9.0, 1.0).snap(2.0), 2.25);
        assert_eq!(stepped(0.0, 10.0, 3.0).snap(10.0), 10.0);
        assert_eq!(stepped(10.0, 0.0, 4.0).snap(5.5), 6.0);
        assert_eq!(stepped(-1e308, 1e308, 1e-300).snap(7.0), 7.0);
    }

    #[test]
    fn a_number_stays_within_its_type() {
        let bytes = Numbers::of::<u8>([-10.0, 1000.0]);
        assert_eq!([-3.0, 7.6, 300.0].map(|it| bytes.snap(it)), [0., 8., 255.]);
    }

    #[test]
    fn a_number_has_the_decimals_of_its_step_or_those_that_it_needs() {
        assert_eq!(stepped(0.0, 5.0, 0.01).write(1.0), "1.00");
        assert_eq!(stepped(0.0, 5.0, 1.0).write(2.6), "3");
        let free = Numbers::of::<f64>([0.0, 5.0]);
        let written = [2.0, 0.25, 1.0 / 3.0, 0.000_02, f64::NAN].map(|it| free.write(it));
        assert_eq!(written, ["2", "0.25", "0.3333", "0.00002", "NaN"]);
    }
}
