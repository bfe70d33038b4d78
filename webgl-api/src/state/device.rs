//! A context's driver, what it may ask of that, and which objects are its own.

use std::rc::Rc;

use crate::{
    GLenum,
    diagnostics::{Failure, InvalidOperation, InvalidValue, Result, ensure},
    driver::{Capabilities, Driver, Limits, ResourceKind},
    glsl,
    objects::{Kind, Object, Resource, Slot},
    owner::{Change, Owner},
    registry::{ExtensionId, ExtensionSet},
};

#[repr(C)]
pub(crate) struct Device {
    driver: Rc<dyn Driver>,
    owner: Owner,
    /// Those that are enabled.
    extensions: ExtensionSet,
    limits: Limits,
}

impl Device {
    pub fn new(driver: Rc<dyn Driver>) -> Self {
        Self {
            owner: Owner::new(),
            extensions: ExtensionSet::default(),
            limits: driver.capabilities().limits,
            driver,
        }
    }

    #[inline]
    pub fn driver(&self) -> &dyn Driver {
        &*self.driver
    }

    pub fn capabilities(&self) -> &Capabilities {
        self.driver.capabilities()
    }

    #[inline]
    pub fn owner(&self) -> &Owner {
        &self.owner
    }

    #[inline]
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    #[inline]
    pub fn extensions(&self) -> ExtensionSet {
        self.extensions
    }

    /// Whether an extension is enabled.
    #[inline]
    pub fn has(&self, extension: ExtensionId) -> bool {
        self.extensions.contains(extension)
    }

    /// Checks that the extension that adds this constant is enabled.
    #[inline]
    pub fn require(&self, extension: ExtensionId, argument: &'static str, value: GLenum) -> Result {
        self.extensions.require(extension, argument, value)
    }

    /// Enables an extension and those that come with it, and says whether the driver has it.
    pub fn enable(&mut self, extension: ExtensionId) -> bool {
        let supported = self.capabilities().extensions.contains(extension);
        if supported && !self.has(extension) {
            self.extensions.insert(extension);
            self.owner.note(Change::Everything);
            for &implied in extension.implied() {
                self.enable(implied);
            }
        }
        supported
    }

    pub fn shader_environment(&self) -> glsl::Environment {
        self.capabilities().shader_environment(self.extensions)
    }

    pub fn create_resource(&self, kind: ResourceKind) -> std::result::Result<Resource, Failure> {
        Resource::new(&self.driver, kind)
    }

    pub fn create<T: Kind>(&self, state: T) -> Result<Rc<Object<T>>> {
        let resource = T::RESOURCE
            .map(|kind| self.create_resource(kind))
            .transpose()?;
        Ok(Object::new(
            &self.owner,
            resource.unwrap_or_default(),
            state,
        ))
    }

    #[inline]
    pub fn owns<T: Kind>(&self, object: &Object<T>) -> bool {
        *object.owner() == self.owner
    }

    #[inline]
    pub fn check_owner<T: Kind>(&self, object: &Object<T>) -> Result {
        ensure!(self.owns(object), InvalidOperation::ForeignObject(T::NOUN));
        Ok(())
    }

    /// Checks an object that is to be bound or attached; none is allowed.
    #[inline]
    pub fn check_bindable<T: Kind>(&self, object: Option<&Rc<Object<T>>>) -> Result {
        if let Some(object) = object {
            self.check_owner(object)?;
            ensure!(
                !object.is_deleted(),
                InvalidOperation::DeletedObject(T::NOUN)
            );
        }
        Ok(())
    }

    /// Checks a shader or program, which can be used until its deletion takes effect.
    pub fn existing<'a, T: Kind>(&self, object: &'a Slot<T>) -> Result<&'a Rc<Object<T>>> {
        let object = object.as_ref().ok_or(InvalidValue::Null(T::NOUN))?;
        self.check_owner(object)?;
        ensure!(!object.is_gone(), InvalidValue::Deleted(T::NOUN));
        Ok(object)
    }
}
