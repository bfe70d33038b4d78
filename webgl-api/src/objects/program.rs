//! The state of a program.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use super::{Executable, Held, Kind, Resource, Shader};
use crate::{
    driver::{Driver, ResourceKind},
    glsl,
};

/// How far the last `link_program` has got.
pub(crate) enum Link {
    /// With the info log.
    Failed(String),
    /// Our linker has accepted it, and the driver has not been asked for its result yet.
    Started(Resource, Box<glsl::Program>),
    Done(Rc<Executable>),
}

impl Default for Link {
    fn default() -> Self {
        Self::Failed(String::new())
    }
}

#[derive(Default)]
pub(crate) struct Program {
    /// The vertex shader and the fragment shader.
    pub shaders: RefCell<[Option<Held<Shader>>; 2]>,
    pub attribute_bindings: RefCell<BTreeMap<String, u32>>,
    /// What the next link is to capture.
    pub capture: RefCell<glsl::Capture>,
    /// Each active transform feedback that was begun with it has a clone.
    pub capture_lock: Rc<()>,
    pub link: RefCell<Link>,
    pub validated: Cell<bool>,
}

impl Program {
    /// What the last link made, if it succeeded. Waits for the driver if need be.
    #[inline]
    pub fn executable(&self, driver: &dyn Driver) -> Option<Rc<Executable>> {
        match &*self.link.borrow() {
            Link::Done(executable) => return Some(Rc::clone(executable)),
            Link::Failed(_) => return None,
            Link::Started(..) => {}
        }
        self.finish_link(driver)
    }

    #[cold]
    fn finish_link(&self, driver: &dyn Driver) -> Option<Rc<Executable>> {
        let Link::Started(resource, linked) = self.link.take() else {
            return None;
        };
        self.link
            .replace(match driver.link_result(resource.name()) {
                Ok(()) => Link::Done(Rc::new(Executable::new(driver, resource, *linked))),
                Err(log) => Link::Failed(format!("the driver could not link the program: {log}")),
            });
        self.executable(driver)
    }
}

impl Kind for Program {
    const NOUN: &'static str = "program";
    /// Each link makes a program of its own in the driver.
    const RESOURCE: Option<ResourceKind> = None;

    fn release(&self) {
        self.shaders.take();
        self.link.take();
    }
}
