//! A driver that draws nothing, and panics at anything that could harm a real one.
//!
//! GL raises no error for a vertex past the end of its buffer, a name that has been reused, or a
//! texel that was never written, and Mesa hides the last by zeroing its memory. This model keeps
//! track of all three. It can also run out of memory and be reset, which no real driver does on
//! request.

mod buffers;
mod capabilities;
mod drawing;
mod framebuffers;
mod programs;
mod queries;
mod surface;
mod textures;
mod vertex_arrays;

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::{Rc, Weak},
};

use webgl_api::{
    Canvas, ContextAttributes, ContextError,
    driver::{Audit, Capabilities, Driver, Failure, Name, Platform, ResourceKind, Webgl2Limits},
};

use buffers::Buffer;
use drawing::Bindings;
use framebuffers::{CanvasPlanes, Framebuffer};
use programs::Program;
use queries::Query;
use surface::Surface;
use textures::{Sampling, Texture};
use vertex_arrays::VertexArray;

type Allocation<T = ()> = Result<T, Failure>;

/// What a test keeps, to make canvases and to make their drivers fail.
#[derive(Clone, Default)]
pub struct Machine(Rc<Shared>);

#[derive(Default)]
struct Shared {
    drivers: RefCell<Vec<Weak<Model>>>,
    /// Decides when things fail, if they do.
    luck: RefCell<Option<fastrand::Rng>>,
    resets_during_read: Cell<bool>,
    refusals: Cell<u32>,
}

impl Machine {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn canvas(&self, width: u32, height: u32) -> Canvas {
        Canvas::new(self.clone(), width, height)
    }

    /// From now on some allocations fail, and once in a while the GPU is reset.
    pub fn fail_at_random(&self, seed: u64) {
        self.0.luck.replace(Some(fastrand::Rng::with_seed(seed)));
    }

    pub fn reset(&self) {
        self.live()
            .iter()
            .for_each(|driver| driver.was_reset.set(true));
    }

    pub fn reset_during_next_read(&self) {
        self.0.resets_during_read.set(true);
    }

    /// Gives no context the next `times` that it is asked.
    pub fn refuse_contexts(&self, times: u32) {
        self.0.refusals.set(times);
    }

    pub fn drivers(&self) -> usize {
        self.live().len()
    }

    pub fn objects(&self) -> usize {
        self.live()
            .iter()
            .map(|driver| driver.objects.borrow().len())
            .sum()
    }

    fn live(&self) -> Vec<Rc<Model>> {
        self.0
            .drivers
            .borrow()
            .iter()
            .filter_map(Weak::upgrade)
            .collect()
    }

    fn is_unlucky(&self, one_in: u32) -> bool {
        let mut luck = self.0.luck.borrow_mut();
        luck.as_mut().is_some_and(|luck| luck.u32(..one_in) == 0)
    }
}

impl Platform for Machine {
    fn create_driver(&self, _: &ContextAttributes) -> Result<Rc<dyn Driver>, ContextError> {
        if let Some(left) = self.0.refusals.get().checked_sub(1) {
            self.0.refusals.set(left);
            return Err(ContextError::new("the GPU is still resetting"));
        }
        let driver = Rc::new(Model {
            machine: self.clone(),
            capabilities: capabilities::everything(),
            is_webgl2: Cell::new(false),
            was_reset: Cell::new(false),
            failed_write: Cell::new(None),
            objects: RefCell::default(),
            bindings: RefCell::default(),
            canvas: RefCell::default(),
        });
        self.0.drivers.borrow_mut().push(Rc::downgrade(&driver));
        Ok(driver)
    }
}

enum Object {
    Buffer(Buffer),
    Framebuffer(Framebuffer),
    Program(Option<Program>),
    Query(Query),
    Renderbuffer(Surface),
    Sampler(Sampling),
    Sync(()),
    Texture(Texture),
    VertexArray(Option<VertexArray>),
}

struct Model {
    machine: Machine,
    capabilities: Capabilities,
    is_webgl2: Cell<bool>,
    was_reset: Cell<bool>,
    /// How a write has failed since the last `confirm` began.
    failed_write: Cell<Option<Failure>>,
    /// All kinds share one range of names, so that a stale name soon has the wrong kind.
    objects: RefCell<HashMap<Name, Object>>,
    bindings: RefCell<Bindings>,
    canvas: RefCell<CanvasPlanes>,
}

/// The object that a name stands for, which must be alive and of this kind.
macro_rules! object {
    ($model:expr, $kind:ident($name:expr)) => {
        std::cell::RefMut::map($model.objects.borrow_mut(), |objects| {
            match objects.get_mut(&$name) {
                Some($crate::model::Object::$kind(object)) => object,
                _ => panic!("{} is no {}", $name, stringify!($kind)),
            }
        })
    };
}
use object;

impl Model {
    /// The limits of WebGL 2, for a command that only it may give.
    #[track_caller]
    fn webgl2(&self) -> Webgl2Limits {
        assert!(self.is_webgl2.get(), "not a command of WebGL 1");
        self.capabilities.webgl2.unwrap()
    }

    fn allocate(&self) -> Allocation {
        if self.machine.is_unlucky(4000) {
            self.was_reset.set(true);
        }
        if self.was_reset.get() {
            return Err(Failure::ContextLost);
        }
        match self.machine.is_unlucky(25) {
            true => Err(Failure::OutOfMemory),
            false => Ok(()),
        }
    }

    /// Runs a write, unless it fails. Only `confirm` tells of that.
    fn try_write(&self, write: impl FnOnce()) -> Allocation {
        match self.allocate() {
            Ok(()) => write(),
            Err(failure) => self.failed_write.set(Some(failure)),
        }
        Ok(())
    }
}

impl Driver for Model {
    fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    fn start_webgl2(&self) {
        assert!(!self.is_webgl2.replace(true) && self.objects.borrow().is_empty());
    }

    fn take_failure(&self) -> Option<Failure> {
        self.was_reset.get().then_some(Failure::ContextLost)
    }

    fn confirm(&self, writes: &mut dyn FnMut()) -> Allocation {
        self.failed_write.take();
        writes();
        self.failed_write.take().map_or(Ok(()), Err)
    }

    fn take_faults(&self) -> Vec<String> {
        Vec::new()
    }

    fn audit(&self) -> Audit {
        Audit::default()
    }

    fn flush(&self) {}

    fn finish(&self) {}

    fn create(&self, kind: ResourceKind) -> Allocation<Name> {
        self.allocate()?;
        let mut objects = self.objects.borrow_mut();
        let mut names = (1..).filter_map(Name::new);
        let name = names.find(|name| !objects.contains_key(name)).unwrap();
        let object = match kind {
            ResourceKind::Buffer => Object::Buffer(Buffer::default()),
            ResourceKind::Framebuffer => Object::Framebuffer(Framebuffer::default()),
            ResourceKind::Program => Object::Program(None),
            ResourceKind::Query => Object::Query(Query::default()),
            ResourceKind::Renderbuffer => Object::Renderbuffer(Surface::default()),
            ResourceKind::Sampler => Object::Sampler(Sampling::default()),
            ResourceKind::Sync => Object::Sync(()),
            ResourceKind::Texture => Object::Texture(Texture::default()),
            ResourceKind::VertexArray => Object::VertexArray(None),
        };
        objects.insert(name, object);
        Ok(name)
    }

    fn delete(&self, _: ResourceKind, name: Name) {
        let mut objects = self.objects.borrow_mut();
        assert!(objects.remove(&name).is_some(), "{name} is deleted twice");
        for object in objects.values_mut() {
            match object {
                Object::Framebuffer(framebuffer) => framebuffer.forget(name),
                Object::VertexArray(Some(array)) => {
                    assert!(!array.has(name), "{name} is still held")
                }
                _ => {}
            }
        }
        self.bindings.borrow_mut().forget(name);
    }
}
