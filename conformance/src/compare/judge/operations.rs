//! Compares two operations, fact by fact.

use webgl_native::glam::DMat4;

use webgl_native::gl::{self, Named};

use super::finding::{Finding, SIDES, contrast, contrast_any, show_numbers};
use super::memory::Judge;
use crate::compare::history::Key;
use crate::compare::seen::{Fact, Operation, Shader, Value};

impl Judge {
    /// The first `most` differences between the facts of two operations of one kind.
    pub fn differences(&mut self, [page, port]: [&[Fact]; 2], most: usize) -> Vec<Finding> {
        let (mut findings, mut next) = (Vec::<Finding>::new(), 0);
        // Once an image of something differs, the rest of it has nothing to add.
        let mut settled = None;
        for fact in page {
            let mut places = (next..port.len()).chain(0..next);
            let Some(place) = places.find(|&it| port[it].corresponds_to(fact)) else {
                continue;
            };
            next = place + 1;
            let is_image = matches!(fact.value, Value::Image(_));
            if is_image && settled == Some(fact.owner_name()) {
                continue;
            }
            let facts = [fact, &port[place]];
            let Some(mut finding) = self.difference(facts, page) else {
                continue;
            };
            if is_image {
                settled = Some(fact.owner_name());
            } else if !matches!(fact.value, Value::Stream(_)) {
                finding.blame(facts.map(|it| [it.key.clone().called("")]));
            }
            if is_image || matches!(fact.key, Key::Bytes(..) | Key::Binding(..)) {
                finding.blame(facts.map(|it| it.owner.iter().flat_map(|it| it.causes.clone())));
                finding.notes.extend(contrast_units(facts));
            }
            if findings.iter().all(|it| it.headline != finding.headline) {
                findings.push(finding);
            }
            if findings.len() == most {
                break;
            }
        }
        findings
    }

    pub fn agree(&mut self, operations: [&Operation; 2]) -> bool {
        let [page, port] = operations;
        page.kind == port.kind && self.differences([&page.facts, &port.facts], 1).is_empty()
    }

    fn difference(&mut self, facts: [&Fact; 2], page: &[Fact]) -> Option<Finding> {
        let subject = || subject(facts);
        let agrees = match facts.map(|it| &it.value) {
            [Value::Bool(a), Value::Bool(b)] => a == b,
            [
                Value::Moot(_) | Value::Bool(false),
                Value::Moot(_) | Value::Bool(false),
            ] => true,
            [Value::Constant(a), Value::Constant(b)] => a == b,
            [Value::Text(a), Value::Text(b)]
                if a != b && matches!(facts[0].key, Key::Setting("set_size", _)) =>
            {
                let mut finding = Finding::new(contrast(subject(), [a, b]));
                finding.notes.push(format!(
                    "if the page's size comes from its style sheet, border or window, write Window::new(title, {})",
                    a.replace('x', ", ")
                ));
                return Some(finding);
            }
            [Value::Text(a), Value::Text(b)] => a == b,
            [Value::Integers(a), Value::Integers(b)] => a == b,
            [Value::Floats(a), Value::Floats(b)] => {
                a.len() == b.len() && self.tolerance.mismatch([a, b], 0.0).is_none()
            }
            [Value::Matrix(a, rows), Value::Matrix(b, _)] if a.len() == b.len() => {
                return self.matrix_difference(subject, [a, b], *rows);
            }
            [Value::Shader(a), Value::Shader(b)] => {
                return shader_difference(&facts[0].name, [a, b]);
            }
            [Value::Stream(a), Value::Stream(b)] => {
                return self.stream_difference(&facts[0].name, [a, b]);
            }
            [Value::Image(Some(a)), Value::Image(Some(b))] => {
                let finding = self.image_difference(&subject, [a, b])?;
                return Some(self.mistaken_texture(facts, page).unwrap_or(finding));
            }
            [Value::Image(None), Value::Image(None)] => true,
            [Value::Image(_), Value::Image(_)] => {
                let mut finding =
                    Finding::new(contrast(subject(), facts.map(|it| show(&it.value))));
                if let Key::Image { level: 1.., .. } = facts[0].key {
                    let note = "TEXTURE_MIN_FILTER uses mipmaps, which generate_mipmap makes";
                    finding.notes.push(note.into());
                }
                finding.blame(facts.map(|it| [it.key.clone().called("the image")]));
                return Some(finding);
            }
            _ => false,
        };
        (!agrees).then(|| Finding::new(contrast(subject(), facts.map(|it| show(&it.value)))))
    }

    fn matrix_difference(
        &self,
        subject: impl Fn() -> String,
        matrices: [&[f64]; 2],
        rows: usize,
    ) -> Option<Finding> {
        let (column, row) = self.tolerance.matrix_mismatch(matrices, rows)?;
        let values = matrices.map(|it| show_numbers(&[it[column * rows + row]]));
        let mut finding = Finding::new(contrast(
            format!("column {column}, row {row} of {}", subject()),
            values,
        ));
        for (side, matrix) in SIDES.iter().zip(matrices) {
            let columns = Vec::from_iter(matrix.chunks(rows).map(show_numbers));
            finding
                .notes
                .push(format!("the {side}'s columns are {}", columns.join(" ")));
        }
        let [page, port] = matrices;
        let turned = Vec::from_iter(
            (0..port.len()).map(|at| port[(at % rows * rows + at / rows) % port.len()]),
        );
        if port.len() == rows * rows
            && self
                .tolerance
                .matrix_mismatch([page, &turned], rows)
                .is_none()
        {
            finding
                .notes
                .push("one is the transpose of the other".into());
        } else if port.len() == 16 {
            let inverse = DMat4::from_cols_slice(port).inverse().to_cols_array();
            let mismatch = self.tolerance.matrix_mismatch([page, &inverse], rows);
            if mismatch.is_none() && inverse.iter().all(|it| it.is_finite()) {
                finding.notes.push("one is the inverse of the other".into());
            }
        }
        Some(finding)
    }

    /// Says so if the port's sampler reads what the page gives to another sampler.
    fn mistaken_texture(&mut self, facts: [&Fact; 2], page: &[Fact]) -> Option<Finding> {
        let (Value::Image(Some(read)), sampler) = (&facts[1].value, facts[1].owner.as_ref()?)
        else {
            return None;
        };
        let unit = sampler.unit?;
        let other = page
            .iter()
            .find_map(|fact| match (&fact.value, &fact.owner) {
                (Value::Image(Some(image)), Some(owner))
                    if fact.name == facts[1].name && owner.unit.is_some() =>
                {
                    self.image_difference(&String::new, [image, read])
                        .is_none()
                        .then_some(owner)
                }
                _ => None,
            })?;
        Some(Finding::new(format!(
            "sampler `{}` reads the wrong texture in the port: the one on its unit {unit} is the one that the page gives `{}`",
            sampler.name, other.name
        )))
    }
}

fn subject(facts: [&Fact; 2]) -> String {
    let [Some(page), Some(port)] = facts.map(|it| it.owner.as_ref()) else {
        return facts[0].name.to_string();
    };
    let owner = match port.unit {
        Some(unit) if port.unit != page.unit => format!("{} (unit {unit} in the port)", page.words),
        _ => page.words.clone(),
    };
    match &*facts[0].name {
        "" => owner,
        name if name.contains(',') => format!("{name} of {owner},"),
        name => format!("{name} of {owner}"),
    }
}

fn contrast_units(facts: [&Fact; 2]) -> Option<String> {
    let [page, port] = facts.map(|it| it.owner.as_ref());
    let (name, units) = (&page?.name, [page?.unit?, port?.unit?]);
    contrast_any(format!("uniform `{name}`"), units)
        .or_else(|| Some(format!("it is read by sampler `{name}`")))
}

fn show(value: &Value) -> String {
    match value {
        Value::Bool(value) => value.to_string(),
        Value::Moot(words) => (*words).into(),
        Value::Constant(gl::NONE) => "NONE".into(),
        Value::Constant(value) => Named(*value).to_string(),
        Value::Text(text) => text.to_string(),
        // A member of a block that has no buffer, or one that is too short.
        Value::Floats(values) | Value::Matrix(values, _) if values.is_empty() => "missing".into(),
        Value::Integers(values) | Value::Floats(values) | Value::Matrix(values, _) => {
            show_numbers(values)
        }
        Value::Image(Some(image)) => format!("a {} image", image.size_in_words()),
        Value::Image(None) => "missing".into(),
        Value::Shader(_) | Value::Stream(_) => "something else".into(),
    }
}

fn shader_difference(name: &str, shaders: [&Shader; 2]) -> Option<Finding> {
    let token = shaders[0].first_difference(shaders[1])?;
    let words = shaders.map(|it| match it.words().nth(token) {
        Some("\n") => "the end of a line".to_owned(),
        Some(word) => format!("`{word}`"),
        None => "nothing more".to_owned(),
    });
    let mut finding = Finding::new(format!(
        "{name} has {} in the page where it has {} in the port",
        words[0], words[1]
    ));
    for (side, shader) in SIDES.iter().zip(shaders) {
        let line = shader.line_of(token);
        finding
            .notes
            .extend(line.map(|(number, text)| format!("line {number} of the {side}'s: {text}")));
    }
    Some(finding)
}
