//! Which objects hold much memory. Defining or deleting one of the others can wait in the queue.

use std::{
    cell::{Cell, RefCell},
    collections::{HashMap, HashSet},
};

use webgl_api::driver::{Name, ResourceKind};

/// More data than this is dearer to copy into the queue than to send in a turn of its own.
pub(super) const MOST_DATA_BYTES: usize = 32 << 10;

/// Past this size, a buffer's new storage is asked about even if it has had as much before.
const MOST_STREAMED_BYTES: usize = 16 << 20;

/// A program may free memory and then make no call for a long time, so only this many small objects
/// wait to be deleted.
const MOST_WAITING: u32 = 256;

#[derive(Default)]
pub(super) struct Storage {
    /// The bytes that each large buffer last got when it asked.
    buffers: RefCell<HashMap<Name, usize>>,
    textures: RefCell<HashSet<Name>>,
    waiting: Cell<u32>,
}

impl Storage {
    /// Whether a buffer is so likely to get this much that the caller need not wait to hear.
    #[inline]
    pub fn is_routine(&self, buffer: Name, bytes: usize) -> bool {
        let has_had = || self.buffers.borrow().get(&buffer) >= Some(&bytes);
        bytes <= MOST_DATA_BYTES || bytes <= MOST_STREAMED_BYTES && has_had()
    }

    /// Notes that a buffer has asked for storage, and whether it got it. Even if not, it may hold some.
    pub fn note_buffer(&self, buffer: Name, bytes: usize, got_it: bool) {
        if bytes > MOST_DATA_BYTES {
            let had = if got_it { bytes } else { 0 };
            self.buffers.borrow_mut().insert(buffer, had);
        }
    }

    /// Notes that a texture may have been given a large image.
    pub fn note_texture(&self, texture: Name) {
        self.textures.borrow_mut().insert(texture);
    }

    /// Forgets an object, and says whether it holds little memory.
    pub fn forget(&self, kind: ResourceKind, name: Name) -> bool {
        let (mut buffers, mut textures) = (self.buffers.borrow_mut(), self.textures.borrow_mut());
        match kind {
            ResourceKind::Buffer => buffers.is_empty() || buffers.remove(&name).is_none(),
            ResourceKind::Texture => textures.is_empty() || !textures.remove(&name),
            ResourceKind::VertexArray => true,
            _ => false,
        }
    }

    /// Counts the deletion of a small object, and says whether it can wait.
    pub fn may_wait(&self) -> bool {
        self.waiting.update(|count| count.saturating_add(1));
        self.waiting.get() <= MOST_WAITING
    }

    /// Notes that no deletion is waiting.
    pub fn note_freed(&self) {
        self.waiting.set(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_that_was_refused_much_is_neither_trusted_with_it_nor_taken_for_small() {
        let (storage, buffer) = (Storage::default(), Name::MIN);
        for got_it in [true, false] {
            storage.note_buffer(buffer, 1 << 20, got_it);
            assert_eq!(storage.is_routine(buffer, 1 << 20), got_it);
            assert!(!storage.forget(ResourceKind::Buffer, buffer));
        }
        assert!(storage.forget(ResourceKind::Buffer, buffer));
    }
}
