//! A context's driver, what it may ask of that, and which objects are its own.

use std::rc::Rc;

use crate::{
    GLenum,
    diagnostics::{Failure, InvalidOperation, InvalidValue, Result, ensure, in_range, one_of},
    driver::{Capabilities, Driver, Limits, ResourceKind, TextureTarget, Webgl2Limits},
    gl, glsl,
    objects::{Kind, Object, Resource, Slot},
    owner::{Change, Owner},
    registry::{ExtensionId, ExtensionSet, Version},
};

#[repr(C)]
pub(crate) struct Device {
    driver: Rc<dyn Driver>,
    owner: Owner,
    /// Those that are enabled.
    extensions: ExtensionSet,
    limits: Limits,
    webgl2_limits: Webgl2Limits,
}

impl Device {
    /// The driver must be able to back this version.
    pub fn new(driver: Rc<dyn Driver>, version: Version) -> Self {
        if version == Version::Webgl2 {
            driver.start_webgl2();
        }
        Self {
            webgl2_limits: driver.capabilities().webgl2.unwrap_or_default(),
            owner: Owner::new(),
            extensions: ExtensionSet::core(version),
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

    pub fn webgl2_limits(&self) -> &Webgl2Limits {
        &self.webgl2_limits
    }

    #[inline]
    pub fn is_webgl2(&self) -> bool {
        self.extensions.is_webgl2()
    }

    /// Checks that a constant which WebGL 2 adds may be used.
    #[inline]
    pub fn require_webgl2(&self, argument: &'static str, value: GLenum) -> Result {
        self.extensions.require_webgl2(argument, value)
    }

    /// The kind of texture that GL calls `target`.
    #[inline]
    pub fn texture_target(&self, target: GLenum) -> Result<TextureTarget> {
        match target {
            gl::TEXTURE_3D | gl::TEXTURE_2D_ARRAY => self.require_webgl2("target", target)?,
            _ => one_of!(target: TEXTURE_2D | TEXTURE_CUBE_MAP)?,
        }
        Ok(TextureTarget::of_face(target))
    }

    /// Checks the number of a texture unit.
    pub fn texture_unit(&self, unit: i64) -> Result<usize> {
        if (gl::TEXTURE0.into()..=gl::TEXTURE31.into()).contains(&unit) {
            return Err(InvalidValue::UnitAsEnum(unit as u32 - gl::TEXTURE0).into());
        }
        let last = i64::from(self.limits.max_combined_texture_image_units) - 1;
        Ok(in_range("the texture unit", unit, 0, last)? as usize)
    }

    /// Checks the number of a draw buffer.
    pub fn draw_buffer_index(&self, index: i64) -> Result<usize> {
        let last = i64::from(self.limits.max_draw_buffers) - 1;
        Ok(in_range("the draw buffer", index, 0, last)? as usize)
    }

    /// Whether an extension can be enabled.
    pub fn supports(&self, extension: ExtensionId) -> bool {
        self.capabilities().extensions.contains(extension)
            && extension.belongs_to(self.extensions.version())
    }

    /// Whether an extension is enabled, or is part of this version.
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
        let supported = self.supports(extension);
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
        ensure!(
            self.owns(object),
            object.blame(InvalidOperation::ForeignObject(T::NOUN))
        );
        Ok(())
    }

    /// Checks an object that is to be bound or attached; none is allowed.
    #[inline]
    pub fn check_bindable<T: Kind>(&self, object: Option<&Rc<Object<T>>>) -> Result {
        if let Some(object) = object {
            self.check_owner(object)?;
            ensure!(
                !object.is_deleted(),
                object.blame(InvalidOperation::DeletedObject(T::NOUN))
            );
        }
        Ok(())
    }

    /// Checks an object that a call needs, which must be neither null nor deleted.
    pub fn required<'a, T: Kind>(&self, object: &'a Slot<T>) -> Result<&'a Rc<Object<T>>> {
        let object = object.as_ref().ok_or(InvalidValue::Null(T::NOUN))?;
        self.check_bindable(Some(object)).map(|()| object)
    }

    /// Checks a shader or program, which can be used until its deletion takes effect.
    pub fn existing<'a, T: Kind>(&self, object: &'a Slot<T>) -> Result<&'a Rc<Object<T>>> {
        let object = object.as_ref().ok_or(InvalidValue::Null(T::NOUN))?;
        self.check_owner(object)?;
        ensure!(
            !object.is_gone(),
            object.blame(InvalidValue::Deleted(T::NOUN))
        );
        Ok(object)
    }
}
