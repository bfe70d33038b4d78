//! The handles that users hold, and the state behind them.
//!
//! A handle is a counted reference to an [`Object`], so an object lives while a handle, a binding
//! or an attachment refers to it, and its [`Resource`] goes with it. `delete_*` frees the resource
//! sooner: as soon as no [`Held`] reference is left.

mod buffer;
mod executable;
mod framebuffer;
mod handles;
mod index_data;
mod index_type;
mod program;
mod query;
mod renderbuffer;
mod shader;
mod texture;
mod vertex_array;

use std::{
    cell::{Cell, RefCell},
    ops::Deref,
    rc::{Rc, Weak},
    sync::atomic::{AtomicU64, Ordering},
};

pub(crate) use buffer::Buffer;
pub use executable::WebGlUniformLocation;
pub(crate) use executable::{Executable, Location, Scalar, Shape, TypeInfo};
pub(crate) use framebuffer::{Attachment, Framebuffer, RenderTarget};
pub use handles::*;
pub(crate) use index_type::IndexType;
pub(crate) use program::{Link, Program};
pub(crate) use query::Query;
pub(crate) use renderbuffer::Renderbuffer;
pub(crate) use shader::Shader;
pub(crate) use texture::{Level, LevelFormat, Texture};
pub(crate) use vertex_array::{Bindings, Pointer, VertexArray};

use crate::driver::{Driver, Failure, Name, ResourceKind};

/// Tells contexts apart, and the links of programs. No two are the same, on any thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Identity(u64);

impl Identity {
    pub fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Owns one of the driver's objects. It does not keep the driver alive. Draws read only the name,
/// so that comes first.
#[repr(C)]
pub(crate) struct Resource {
    name: Name,
    owner: Cell<Option<(Weak<dyn Driver>, ResourceKind)>>,
}

impl Resource {
    pub fn new(driver: &Rc<dyn Driver>, kind: ResourceKind) -> Result<Self, Failure> {
        let name = driver.create(kind)?;
        Ok(Self {
            name,
            owner: Cell::new(Some((Rc::downgrade(driver), kind))),
        })
    }

    fn release(&self) {
        if let Some((driver, kind)) = self.owner.take()
            && let Some(driver) = driver.upgrade()
        {
            driver.delete(kind, self.name);
        }
    }

    #[inline]
    pub fn name(&self) -> Name {
        self.name
    }
}

/// For an object that the driver has no part in.
impl Default for Resource {
    fn default() -> Self {
        Self {
            name: Name::MAX,
            owner: Cell::new(None),
        }
    }
}

impl Drop for Resource {
    fn drop(&mut self) {
        self.release();
    }
}

/// The state that is particular to one kind of object.
pub(crate) trait Kind: Default {
    /// What messages call it.
    const NOUN: &'static str;
    /// What the driver keeps for it.
    const RESOURCE: Option<ResourceKind>;

    /// Lets go of what a deleted object no longer needs.
    fn release(&self) {}
}

/// What every kind of object has. What a binding reads comes first, beside the reference count.
#[repr(C)]
pub(crate) struct Object<T> {
    pub owner: Identity,
    holders: Cell<usize>,
    deleted: Cell<bool>,
    resource: Resource,
    state: T,
    label: RefCell<String>,
}

impl<T: Kind> Object<T> {
    pub fn new(owner: Identity, resource: Resource, state: T) -> Rc<Self> {
        let (label, deleted, holders) = Default::default();
        Rc::new(Self {
            owner,
            resource,
            label,
            deleted,
            holders,
            state,
        })
    }

    /// An object that belongs to no context: the spec calls it invalidated.
    pub fn orphan(state: T) -> Rc<Self> {
        Self::new(Identity::new(), Resource::default(), state)
    }

    #[inline]
    pub fn name(&self) -> Name {
        self.resource.name
    }

    /// Whether `delete_*` has been called on it.
    #[inline]
    pub fn is_deleted(&self) -> bool {
        self.deleted.get()
    }

    pub fn is_held(&self) -> bool {
        self.holders.get() > 0
    }

    /// Whether its deletion has taken effect.
    pub fn is_gone(&self) -> bool {
        self.is_deleted() && !self.is_held()
    }

    pub fn delete(&self) {
        self.deleted.set(true);
        self.release_if_gone();
    }

    #[inline]
    fn release_if_gone(&self) {
        if self.is_gone() {
            self.state.release();
            self.resource.release();
        }
    }
}

impl<T> Deref for Object<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.state
    }
}

/// A reference that postpones deletion: an attachment, a vertex array's buffer, or the program in use.
pub(crate) struct Held<T: Kind>(Rc<Object<T>>);

impl<T: Kind> Held<T> {
    #[inline]
    pub fn new(object: &Rc<Object<T>>) -> Self {
        object.holders.set(object.holders.get() + 1);
        Self(Rc::clone(object))
    }
}

impl<T: Kind> Deref for Held<T> {
    type Target = Rc<Object<T>>;

    #[inline]
    fn deref(&self) -> &Rc<Object<T>> {
        &self.0
    }
}

impl<T: Kind> Drop for Held<T> {
    #[inline]
    fn drop(&mut self) {
        self.0.holders.set(self.0.holders.get() - 1);
        self.0.release_if_gone();
    }
}

/// A handle's contents, or a binding that deletion clears.
pub(crate) type Slot<T> = Option<Rc<Object<T>>>;

/// Whether both are the same object, or both are none.
#[inline]
pub(crate) fn same<T>(a: Option<&Rc<Object<T>>>, b: Option<&Rc<Object<T>>>) -> bool {
    a.map(Rc::as_ptr) == b.map(Rc::as_ptr)
}
