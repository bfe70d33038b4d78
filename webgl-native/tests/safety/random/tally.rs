//! What random programs got done, which shows whether they test anything.

use std::{collections::BTreeMap, fmt};

#[derive(Default)]
pub struct Tally {
    /// For each entry point: the calls made, and how many a live context accepted.
    pub calls: BTreeMap<&'static str, (u64, u64)>,
    /// The draws that were accepted while transform feedback was capturing.
    pub captures: u64,
}

impl Tally {
    pub fn add(&mut self, other: &Self) {
        for (name, (made, valid)) in &other.calls {
            let total = self.calls.entry(name).or_default();
            *total = (total.0 + made, total.1 + valid);
        }
        self.captures += other.captures;
    }

    /// The calls made and accepted, of those whose names contain any of `parts`.
    pub fn count(&self, parts: &[&str]) -> (u64, u64) {
        let matching = |name: &str| parts.iter().any(|part| name.contains(part));
        let rows = self.calls.iter().filter(|(name, _)| matching(name));
        rows.fold((0, 0), |all, (_, row)| (all.0 + row.0, all.1 + row.1))
    }

    pub fn made(&self) -> u64 {
        self.count(&[""]).0
    }

    /// As [`Self::count`], for each kind of call that makes the driver work.
    pub fn work(&self) -> [(&'static str, (u64, u64)); 5] {
        let kinds: [(_, &[_]); 5] = [
            ("draws", &["draw_arrays", "draw_elements", "draw_range"]),
            ("uploads", &["tex_image", "tex_sub_image"]),
            ("reads", &["read_pixels", "snapshot", "shown"]),
            ("copies", &["copy_"]),
            ("blits", &["blit_"]),
        ];
        kinds.map(|(kind, parts)| (kind, self.count(parts)))
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((made, valid), names) = (self.count(&[""]), self.calls.len());
        write!(
            f,
            "{valid} of {made} calls to {names} entry points were valid:"
        )?;
        for (kind, (made, valid)) in self.work() {
            write!(f, " {valid} of {made} {kind},")?;
        }
        write!(f, " and {} captures", self.captures)
    }
}
