//! The size of an image that may have layers.

use std::fmt;

/// The size of an image in texels. One that is not 3D or an array has a depth of 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "self-explanatory")]
pub struct Extent {
    pub width: u32,
    pub height: u32,
    pub depth: u32,
}

impl Extent {
    /// The width and height.
    pub fn plane(self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// Whether it has no texels.
    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0 || self.depth == 0
    }

    /// The number of its texels, or the most that a `usize` holds.
    #[inline]
    pub fn texels(self) -> usize {
        let sides = [self.width, self.height, self.depth].into_iter();
        sides.fold(1, |all, side| all.saturating_mul(side as usize))
    }
}

impl From<(u32, u32)> for Extent {
    fn from((width, height): (u32, u32)) -> Self {
        Self {
            width,
            height,
            depth: 1,
        }
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)?;
        match self.depth {
            1 => Ok(()),
            depth => write!(f, "x{depth}"),
        }
    }
}
