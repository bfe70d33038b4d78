//! A driver that draws nothing, and panics at anything that could harm a real one.
//!
//! GL raises no error for a vertex past the end of its buffer, a name that has been reused, or a
//! texel that was never written, and Mesa hides the last by zeroing its memory. This model keeps
//! track of all three. It can also run out of memory and be reset, which no real driver does on
//! request.

mod capabilities;
mod drawing;
mod images;

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::{Rc, Weak},
};

use webgl_api::{
    Canvas, ContextAttributes, ContextError, GLenum,
    driver::{
        Audit, Buffers, Capabilities, Driver, Failure, Name, Platform, Programs, ResourceKind,
        Timers,
    },
    glsl::{self, VariableType},
};

use drawing::Bindings;
use images::{Surface, Texture};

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
            was_reset: Cell::new(false),
            objects: RefCell::default(),
            bindings: RefCell::default(),
            canvas: RefCell::default(),
        });
        self.0.drivers.borrow_mut().push(Rc::downgrade(&driver));
        Ok(driver)
    }
}

enum Object {
    Buffer(Vec<u8>),
    Framebuffer(Vec<(GLenum, webgl_api::driver::Image)>),
    Program(Option<Program>),
    Query,
    Renderbuffer(Surface),
    Texture(Texture),
}

struct Program {
    /// Each element of each uniform, by location: its name, its type and a sampler's unit.
    uniforms: Vec<(String, VariableType, u32)>,
}

struct Model {
    machine: Machine,
    capabilities: Capabilities,
    was_reset: Cell<bool>,
    /// All kinds share one range of names, so that a stale name soon has the wrong kind.
    objects: RefCell<HashMap<Name, Object>>,
    bindings: RefCell<Bindings>,
    canvas: RefCell<images::CanvasPlanes>,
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
}

impl Driver for Model {
    fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    fn take_failure(&self) -> Option<Failure> {
        self.was_reset.get().then_some(Failure::ContextLost)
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
            ResourceKind::Buffer => Object::Buffer(Vec::new()),
            ResourceKind::Framebuffer => Object::Framebuffer(Vec::new()),
            ResourceKind::Program => Object::Program(None),
            ResourceKind::Query => Object::Query,
            ResourceKind::Renderbuffer => Object::Renderbuffer(Surface::default()),
            ResourceKind::Texture => Object::Texture(Texture::default()),
        };
        objects.insert(name, object);
        Ok(name)
    }

    fn delete(&self, _: ResourceKind, name: Name) {
        let mut objects = self.objects.borrow_mut();
        assert!(objects.remove(&name).is_some(), "{name} is deleted twice");
        for object in objects.values_mut() {
            if let Object::Framebuffer(attachments) = object
                && attachments
                    .iter()
                    .any(|&(_, image)| images::owner(image) == name)
            {
                attachments.clear();
            }
        }
        self.bindings.borrow_mut().forget(name);
    }
}

impl Buffers for Model {
    fn allocate_buffer(
        &self,
        buffer: Name,
        target: GLenum,
        size: u32,
        usage: GLenum,
    ) -> Allocation {
        self.buffer_data(buffer, target, &vec![0; size as usize], usage)
    }

    fn buffer_data(&self, buffer: Name, _: GLenum, data: &[u8], _: GLenum) -> Allocation {
        let mut bytes = object!(self, Buffer(buffer));
        bytes.clear();
        self.allocate().map(|()| bytes.extend(data))
    }

    fn buffer_sub_data(&self, buffer: Name, _: GLenum, offset: u32, data: &[u8]) {
        object!(self, Buffer(buffer))[offset as usize..][..data.len()].copy_from_slice(data);
    }

    fn read_indices(&self, buffer: Name, bytes: &mut [u8]) -> Allocation {
        assert!(!bytes.is_empty());
        self.allocate()
            .map(|()| bytes.copy_from_slice(&object!(self, Buffer(buffer))))
    }
}

impl Programs for Model {
    fn start_link(&self, name: Name, program: &glsl::Program, _: bool) {
        let elements = |uniform: &glsl::Uniform| -> Vec<_> {
            let element = |_| (uniform.driver_name.clone(), uniform.ty, 0);
            (0..uniform.array_size.unwrap_or(1)).map(element).collect()
        };
        let uniforms = program.uniforms.iter().flat_map(elements).collect();
        *object!(self, Program(name)) = self.allocate().ok().map(|()| Program { uniforms });
    }

    fn link_finished(&self, _: Name) -> bool {
        true
    }

    fn link_result(&self, program: Name) -> Result<(), String> {
        let linked = object!(self, Program(program)).is_some();
        linked
            .then_some(())
            .ok_or_else(|| "out of memory".to_owned())
    }

    fn uniform_location(&self, program: Name, name: &str) -> Option<u32> {
        let (array, element) = match name
            .strip_suffix(']')
            .and_then(|name| name.rsplit_once('['))
        {
            Some((array, element)) => (array, element.parse().unwrap()),
            None => (name, 0),
        };
        let program = object!(self, Program(program));
        let locations = (0..).zip(&program.as_ref().unwrap().uniforms);
        let mut elements = locations.filter(|(_, uniform)| uniform.0 == array);
        elements.nth(element).map(|(location, _)| location)
    }

    fn set_uniform(&self, name: Name, location: u32, ty: VariableType, words: &[u32]) {
        self.bindings.borrow_mut().program = Some(name);
        let mut program = object!(self, Program(name));
        let elements = &mut program.as_mut().unwrap().uniforms[location as usize..];
        assert_eq!(elements[0].1, ty);
        if drawing::sampler_target(ty).is_some() {
            for (element, &unit) in elements[..words.len()].iter_mut().zip(words) {
                assert!(
                    element.1 == ty
                        && unit < self.capabilities.limits.max_combined_texture_image_units
                );
                element.2 = unit;
            }
        }
    }
}

impl Model {
    fn check_query(&self, query: Name) {
        assert!(matches!(self.objects.borrow()[&query], Object::Query));
    }
}

impl Timers for Model {
    fn set_timer(&self, query: Option<Name>) {
        query.inspect(|&query| self.check_query(query));
        let before = std::mem::replace(&mut self.bindings.borrow_mut().timer, query);
        assert_ne!(before.is_some(), query.is_some());
    }

    fn query_timestamp(&self, query: Name) {
        self.check_query(query);
    }

    fn query_result(&self, query: Name) -> Option<u64> {
        self.check_query(query);
        Some(1)
    }

    fn timestamp(&self) -> i64 {
        1
    }

    fn timers_disjoint(&self) -> bool {
        false
    }
}
