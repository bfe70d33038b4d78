//! What a texture's image or a renderbuffer holds, as the writes that made it.
//!
//! What was drawn is not read back. If two draws agree, so does what they leave.

use std::cell::Cell;
use std::rc::Rc;

use webgl_native::GLenum;

use super::{Format, Texels};

#[derive(Clone, Copy, PartialEq)]
pub struct Region {
    pub origin: [usize; 3],
    pub size: [usize; 3],
}

impl Region {
    pub fn whole(size: [usize; 3]) -> Self {
        Self {
            origin: [0; 3],
            size,
        }
    }

    pub fn contains(&self, other: &Self) -> bool {
        (0..3).all(|axis| {
            self.origin[axis] <= other.origin[axis]
                && other.origin[axis] + other.size[axis] <= self.origin[axis] + self.size[axis]
        })
    }
}

/// What an operation left at one of its attachment points.
#[derive(Clone)]
pub struct Drawn {
    pub serial: usize,
    pub title: Rc<str>,
    pub point: GLenum,
}

pub enum Source {
    Texels(Texels),
    Compressed(Vec<u8>),
    Drawn(Drawn),
    /// Generated from this.
    Mipmap(Rc<Image>),
}

pub struct Write {
    pub region: Region,
    pub source: Source,
    pub call: usize,
}

/// Each change makes a new one, so an operation keeps what it saw.
#[derive(Clone)]
pub struct Image {
    pub size: [usize; 3],
    pub format: Format,
    pub samples: i64,
    pub defined_by: usize,
    /// The oldest first, without those that a later one has replaced.
    pub writes: Vec<Rc<Write>>,
    /// Whether it has been drawn to, and not read since.
    pub is_being_drawn: Cell<bool>,
}

impl Image {
    pub fn blank(size: [usize; 3], format: Format, defined_by: usize) -> Self {
        let (writes, is_being_drawn) = Default::default();
        Self {
            size,
            format,
            samples: 0,
            defined_by,
            writes,
            is_being_drawn,
        }
    }

    pub fn with(&self, write: Write) -> Self {
        let mut image = self.clone();
        (image.is_being_drawn).set(matches!(write.source, Source::Drawn(_)));
        image
            .writes
            .retain(|old| !write.region.contains(&old.region));
        image.writes.push(write.into());
        image
    }

    pub fn size_in_words(&self) -> String {
        match self.size {
            [width, height, 1] => format!("{width}x{height}"),
            [width, height, depth] => format!("{width}x{height}x{depth}"),
        }
    }

    /// Each texel of a row, with the write that it is from. Only an upload gives it a value.
    pub fn row(&self, y: usize, z: usize) -> Vec<([f64; 4], Option<&Write>)> {
        let mut row = vec![(self.format.blank(), None); self.size[0]];
        for write in &self.writes {
            let Region {
                origin: [left, top, first],
                size: [width, height, depth],
            } = write.region;
            if !(top..top + height).contains(&y) || !(first..first + depth).contains(&z) {
                continue;
            }
            let part = &mut row[left..left + width];
            part.iter_mut().for_each(|it| it.1 = Some(&**write));
            if let Source::Texels(texels) = &write.source {
                let values = texels.row([width, height], y - top, z - first);
                part.iter_mut()
                    .zip(values)
                    .for_each(|(it, value)| it.0 = value);
            }
        }
        row
    }
}
