//! What a driver remembers when it shares its objects with a toolkit's context.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use webgl_api::driver::{Name, ResourceKind};

pub(super) struct Guest {
    /// The toolkit's.
    pub texture: Name,
    /// What draws to the texture, and the size that the texture was given, once it has one.
    pub framebuffer: Cell<Option<Name>>,
    pub size: Cell<Option<(u32, u32)>>,
    /// Whether the texture lacks the latest picture.
    pub is_behind: Cell<bool>,
    /// Every object that is alive, by the number of its kind and its name.
    pub objects: RefCell<HashMap<(u8, Name), ResourceKind>>,
}

impl Guest {
    pub fn new(texture: Name) -> Self {
        Self {
            texture,
            framebuffer: Cell::new(None),
            size: Cell::new(None),
            is_behind: Cell::new(true),
            objects: RefCell::default(),
        }
    }

    pub fn note_created(&self, kind: ResourceKind, name: Name) {
        self.objects.borrow_mut().insert((kind as u8, name), kind);
    }

    pub fn note_deleted(&self, kind: ResourceKind, name: Name) {
        self.objects.borrow_mut().remove(&(kind as u8, name));
    }
}
