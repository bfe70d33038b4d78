//! Names the object that a message is about.

use std::panic::Location;

/// An object as its user knows it: by its label, or else by the line that made it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Subject {
    pub noun: &'static str,
    pub label: String,
    pub origin: Option<&'static Location<'static>>,
}

impl Subject {
    /// Puts the name where `message` first speaks of such an object, or else at its end.
    pub(super) fn name_in(&self, message: &mut String) {
        let (noun, is_labelled) = (self.noun, !self.label.is_empty());
        let name = match self.origin {
            _ if is_labelled => format!("{:?}", self.label),
            Some(origin) => format!("made at {}:{}", origin.file(), origin.line()),
            None => return,
        };
        let mentions = ["the", "the bound", "the index"].into_iter();
        let ends = mentions.filter_map(|article| {
            let words = format!("{article} {noun} ");
            Some(message.find(&words)? + words.len())
        });
        match ends.min() {
            Some(end) if is_labelled => message.insert_str(end, &format!("{name} ")),
            Some(end) => message.insert_str(end, &format!("({name}) ")),
            None => *message += &format!(" (the {noun} {name})"),
        }
    }
}
