//! What has been found to agree so far, in one pair of contexts.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use webgl_native::prelude::*;

use super::tolerance::Tolerance;
use crate::compare::seen::{ArrayLayout, Image, Operation};

#[derive(Default)]
pub struct Judge {
    pub(super) tolerance: Tolerance,
    /// By their serial numbers.
    pub(super) operations: HashSet<[usize; 2]>,
    /// The images are kept, so that no others get their addresses.
    pub(super) images: HashMap<[*const Image; 2], [Rc<Image>; 2]>,
    pub(super) streams: HashSet<[StreamName; 2]>,
}

/// All that decides the values of a stream from an array.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct StreamName {
    pub buffer: (WebGlBuffer, usize),
    pub layout: ArrayLayout,
    /// The version of their buffer, their offset and their type.
    pub indices: Option<(usize, usize, GLenum)>,
    pub extent: [usize; 5],
}

impl Judge {
    pub fn new(tolerance: Tolerance) -> Self {
        Self {
            tolerance,
            ..Self::default()
        }
    }

    /// From now on, what the two wrote counts as the same.
    pub fn pair(&mut self, operations: [&Operation; 2]) {
        self.operations.insert(operations.map(|it| it.serial));
    }
}
