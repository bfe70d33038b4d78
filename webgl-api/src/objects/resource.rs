//! The driver's side of an object.

use std::{
    cell::Cell,
    rc::{Rc, Weak},
};

use crate::driver::{Driver, Failure, Name, ResourceKind};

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

    pub(super) fn release(&self) {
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
