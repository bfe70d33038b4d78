//! The state of a vertex array. The context's default one is an object like any other.

use std::{
    cell::{Cell, Ref, RefCell, RefMut},
    rc::Rc,
};

use super::{Buffer, Held, Kind, Object, Resource, same};
use crate::{
    driver::{AttributeArray, AttributeFormat, Driver, Limits, Name, ResourceKind},
    formats::{Numbers, NumbersAt},
    gl,
    owner::Change,
};

/// The positions of the bits that are set.
#[inline]
pub(crate) fn bits(mask: impl Into<u64>) -> impl Iterator<Item = u32> {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        position
    })
}

/// The arguments of `vertex_attrib_pointer`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pointer {
    pub format: AttributeFormat,
    pub offset: i64,
    /// The bytes in one vertex's components.
    pub length: u8,
}

impl Default for Pointer {
    fn default() -> Self {
        Self {
            format: AttributeFormat {
                size: 4,
                ty: gl::FLOAT,
                normalized: false,
                stride: 0,
                integer: false,
            },
            offset: 0,
            length: 16,
        }
    }
}

impl Pointer {
    /// What a shader gets from it.
    pub fn numbers(&self) -> Numbers {
        match self.format.ty {
            _ if !self.format.integer => Numbers::Float,
            gl::BYTE | gl::SHORT | gl::INT => Numbers::Int,
            _ => Numbers::Uint,
        }
    }

    /// How many whole values a buffer of `size` bytes holds.
    #[inline]
    pub fn count_in(&self, size: u32) -> u64 {
        let stride = match self.format.stride {
            0 => self.length,
            stride => stride,
        };
        let after_first = (i64::from(size) - i64::from(self.length)).saturating_sub(self.offset);
        u32::try_from(after_first).map_or(0, |bytes| u64::from(bytes / u32::from(stride)) + 1)
    }
}

#[derive(Default)]
pub(crate) struct Attribute {
    pub buffer: Option<Held<Buffer>>,
    pub pointer: Pointer,
    pub divisor: u32,
}

impl Attribute {
    /// How many vertices its buffer has values for, or with a divisor how many instances.
    #[inline]
    pub fn supply(&self) -> Option<u64> {
        let count = self.pointer.count_in(self.buffer.as_ref()?.size());
        Some(count * u64::from(self.divisor.max(1)))
    }
}

/// The first fields share a cache line with the first attribute.
#[derive(Default)]
#[repr(C)]
pub(crate) struct Bindings {
    /// Bit `i` is set while attribute `i` is enabled as an array.
    pub enabled: u32,
    /// Likewise, once it has been pointed. No other has a buffer.
    pointed: u32,
    pub index_buffer: Option<Held<Buffer>>,
    pub attributes: [Attribute; Limits::ATTRIBUTES],
}

impl Bindings {
    /// The attributes that have `buffer`, as bits.
    #[inline]
    pub fn attributes_with(&self, buffer: &Rc<Object<Buffer>>) -> u32 {
        let has_it = |index| {
            same(
                self.attributes[index as usize].buffer.as_deref(),
                Some(buffer),
            )
        };
        bits(self.pointed).fold(0, |all, index| all | u32::from(has_it(index)) << index)
    }

    /// An attribute as the driver takes it, if any size of its buffer could give it a value.
    #[inline]
    pub fn array(&self, index: u32) -> Option<AttributeArray> {
        let attribute = &self.attributes[index as usize];
        Some(AttributeArray {
            buffer: attribute.buffer.as_ref()?.name(),
            format: attribute.pointer.format,
            offset: i32::try_from(attribute.pointer.offset)
                .ok()?
                .cast_unsigned(),
            divisor: attribute.divisor,
        })
    }
}

/// How much the arrays that a program reads can give it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Supply {
    /// How many vertices the shortest array without a divisor holds.
    pub vertices: u64,
    /// How many of those an index may name.
    pub indexed: u64,
    /// How many instances the shortest array with a divisor covers. In WebGL 1 it is 0 if every
    /// array has a divisor, since nothing may be drawn then.
    pub instances: u64,
    /// Bit `i` is set if attribute `i` is read from an array that has any values.
    pub arrays: u32,
}

/// The attributes that a program reads, and the kind of number that it wants from each.
type Reader = (u32, NumbersAt);

/// The driver's copy of a vertex array, and when to make one.
#[derive(Default)]
struct Kept {
    resource: RefCell<Option<Resource>>,
    /// How often the arrays have been sent one by one since they last changed.
    sends: Cell<u32>,
    /// How many copies a change has made useless. Each doubles the wait for the next.
    wasted: Cell<u32>,
}

#[derive(Default)]
#[repr(C)]
pub(crate) struct VertexArray {
    /// What the last check found, for which reader, and in which supply epoch.
    checked: Cell<Option<(Supply, Reader, u64)>>,
    /// It goes before the buffers do, here and on every change.
    kept: Kept,
    bindings: RefCell<Bindings>,
}

impl Kind for VertexArray {
    const NOUN: &'static str = "vertex array";
    const RESOURCE: Option<ResourceKind> = None;

    fn release(&self) {
        self.kept.resource.take();
        self.bindings.take();
    }
}

impl Object<VertexArray> {
    #[inline]
    pub fn bindings(&self) -> Ref<'_, Bindings> {
        self.bindings.borrow()
    }

    /// What a check for this reader found, if that still holds.
    #[inline]
    pub fn known_supply(&self, reader: Reader) -> Option<Supply> {
        let (supply, checked_for, epoch) = self.checked.get()?;
        ((checked_for, epoch) == (reader, self.owner().supply_epoch())).then_some(supply)
    }

    #[inline]
    pub fn remember_supply(&self, reader: Reader, supply: Supply) {
        let epoch = self.owner().supply_epoch();
        self.checked.set(Some((supply, reader, epoch)));
    }

    /// The driver's name for its copy, if it has one.
    #[inline]
    pub fn kept(&self) -> Option<Name> {
        self.kept.resource.borrow().as_ref().map(Resource::name)
    }

    /// Notes that the driver needs the arrays again, and says whether a copy would now pay.
    #[inline]
    pub fn note_sent(&self) -> bool {
        let sends = self.kept.sends.get().saturating_add(1);
        self.kept.sends.set(sends);
        sends >> self.kept.wasted.get() > 0
    }

    /// Makes a new vertex array of the driver's its copy of this one.
    #[cold]
    pub fn keep(&self, driver: &dyn Driver, resource: Resource) -> Name {
        let (bindings, name) = (self.bindings(), resource.name());
        let arrays = std::array::from_fn(|index| bindings.array(index as u32));
        let indices = bindings.index_buffer.as_ref().map(|it| it.name());
        driver.define_vertex_array(name, &arrays, indices);
        self.kept.resource.replace(Some(resource));
        name
    }

    /// The bindings, for a change to where their values come from.
    #[inline]
    fn change(&self, change: Change) -> RefMut<'_, Bindings> {
        if self.kept.sends.take() > 0 {
            self.drop_copy();
        }
        self.checked.set(None);
        self.owner().note(change);
        self.bindings.borrow_mut()
    }

    #[inline(never)]
    fn drop_copy(&self) {
        if self.kept.resource.take().is_some() {
            self.kept.wasted.update(|count| (count + 1).min(30));
            self.owner().note(Change::Attributes);
        }
    }

    pub fn set_enabled(&self, index: usize, on: bool) {
        let enabled = &mut self.bindings.borrow_mut().enabled;
        if (*enabled >> index & 1 != 0) != on {
            *enabled ^= 1 << index;
            self.checked.set(None);
            self.owner().note(Change::Attributes);
        }
    }

    #[inline]
    pub fn set_pointer(&self, index: usize, pointer: Pointer, buffer: Option<&Rc<Object<Buffer>>>) {
        let is_repeat =
            |it: &Attribute| it.pointer == pointer && same(it.buffer.as_deref(), buffer);
        if !is_repeat(&self.bindings().attributes[index]) {
            let mut bindings = self.change(Change::Attributes);
            bindings.pointed |= 1 << index;
            let attribute = &mut bindings.attributes[index];
            attribute.pointer = pointer;
            attribute.buffer = buffer.map(Held::new);
        }
    }

    pub fn set_divisor(&self, index: usize, divisor: u32) {
        if self.bindings().attributes[index].divisor != divisor {
            self.change(Change::Attributes).attributes[index].divisor = divisor;
        }
    }

    #[inline]
    pub fn set_index_buffer(&self, buffer: Option<&Rc<Object<Buffer>>>) {
        self.change(Change::Indices).index_buffer = buffer.map(Held::new);
    }

    /// Takes a buffer out of every attribute, and out of the indices.
    pub fn forget(&self, buffer: &Rc<Object<Buffer>>) {
        let attributes = self.bindings().attributes_with(buffer);
        for index in bits(attributes) {
            self.change(Change::Attributes).attributes[index as usize].buffer = None;
        }
        if same(self.bindings().index_buffer.as_deref(), Some(buffer)) {
            self.set_index_buffer(None);
        }
    }
}
