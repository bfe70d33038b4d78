//! Where vertices come from: the bound buffers, the vertex array, and the constant attributes.

use std::{collections::VecDeque, rc::Rc};

use super::Device;
use crate::{
    diagnostics::{InvalidOperation, Result, Warning, nothing_bound},
    driver::{Limits, Name, ResourceKind, Vector},
    formats::{Numbers, NumbersAt},
    gl::{self, GLenum},
    objects::{
        Buffer, Executable, IndexType, Object, Pointer, Resource, Slot, Supply, VertexArray, bits,
        same,
    },
    owner::{Change, Owner, Part},
};

/// What a draw needs to know of the index buffer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct IndexBuffer {
    pub name: Name,
    pub size: u32,
    /// A type as which no index anywhere in the buffer is past the vertices.
    pub trusted_as: Option<IndexType>,
}

#[repr(C)]
pub(crate) struct VertexInput {
    /// What the last check found.
    supply: Supply,
    indices: Option<IndexBuffer>,
    owner: Owner,
    array_buffer: Slot<Buffer>,
    array: Rc<Object<VertexArray>>,
    default_array: Rc<Object<VertexArray>>,
    /// What each attribute is while it is not an array; `None` until it is set.
    values: Box<[Option<Vector>; Limits::ATTRIBUTES]>,
}

impl VertexInput {
    pub fn new(owner: &Owner) -> Self {
        let array = Object::new(owner, Resource::default(), VertexArray::default());
        Self {
            supply: Supply::default(),
            indices: None,
            owner: owner.clone(),
            array_buffer: None,
            default_array: Rc::clone(&array),
            array,
            values: Box::default(),
        }
    }

    /// The vertex array in use, which may be the default one.
    #[inline]
    pub fn array(&self) -> &Rc<Object<VertexArray>> {
        &self.array
    }

    /// The vertex array that the user has bound.
    pub fn bound_array(&self) -> Option<&Rc<Object<VertexArray>>> {
        Some(&self.array).filter(|array| !Rc::ptr_eq(array, &self.default_array))
    }

    #[inline(always)]
    pub fn bind_array(&mut self, array: Option<&Rc<Object<VertexArray>>>) {
        let array = array.unwrap_or(&self.default_array);
        if !Rc::ptr_eq(&self.array, array) {
            array.note_bound();
            self.array = Rc::clone(array);
            self.owner.note(Change::Attributes);
        }
    }

    #[inline]
    pub fn has_array_buffer(&self) -> bool {
        self.array_buffer.is_some()
    }

    /// Lends `work` the buffer that is bound to `ARRAY_BUFFER` or `ELEMENT_ARRAY_BUFFER`.
    #[inline(always)]
    pub fn with_buffer<T>(
        &self,
        target: GLenum,
        work: impl FnOnce(&Rc<Object<Buffer>>) -> Result<T>,
    ) -> Result<T> {
        let bindings = self.array.bindings();
        let buffer = match target {
            gl::ARRAY_BUFFER => self.array_buffer.as_ref(),
            _ => bindings.index_buffer.as_deref(),
        };
        work(buffer.ok_or_else(|| nothing_bound(target, "bind_buffer"))?)
    }

    /// Whether `ARRAY_BUFFER`, or an attribute of the vertex array in use, has `buffer`.
    pub fn has_buffer(&self, buffer: &Rc<Object<Buffer>>) -> bool {
        let bindings = self.array.bindings();
        same(self.array_buffer.as_ref(), Some(buffer)) || bindings.attributes_with(buffer) != 0
    }

    /// Binds to `ARRAY_BUFFER` or `ELEMENT_ARRAY_BUFFER`. A buffer that is still bound has passed
    /// the checks, so a repeat need not look at it.
    #[inline(always)]
    pub fn bind_buffer(
        &mut self,
        device: &Device,
        target: GLenum,
        buffer: Option<&Rc<Object<Buffer>>>,
    ) -> Result {
        let is_repeat = match target {
            gl::ARRAY_BUFFER => same(self.array_buffer.as_ref(), buffer),
            // A vertex array that was not bound at the time keeps a deleted buffer.
            _ => {
                same(self.array.bindings().index_buffer.as_deref(), buffer)
                    && !buffer.is_some_and(|buffer| buffer.is_deleted())
            }
        };
        if is_repeat {
            return Ok(());
        }
        device.check_bindable(buffer)?;
        buffer.map_or(Ok(()), |it| it.answer_for(it.claim(target)))?;
        match target {
            gl::ARRAY_BUFFER => self.array_buffer = buffer.cloned(),
            _ => self.array.set_index_buffer(buffer),
        }
        Ok(())
    }

    /// Takes a buffer out of its binding and out of the vertex array in use.
    pub fn unbind_buffer(&mut self, buffer: &Rc<Object<Buffer>>) {
        self.array_buffer.take_if(|bound| Rc::ptr_eq(bound, buffer));
        self.array.forget(buffer);
    }

    /// Points an attribute into the buffer that is bound to `ARRAY_BUFFER`.
    #[inline]
    pub fn set_pointer(&mut self, index: usize, pointer: Pointer) {
        self.array
            .set_pointer(index, pointer, self.array_buffer.as_ref());
    }

    pub fn value(&self, index: usize) -> Vector {
        self.values[index].unwrap_or_default()
    }

    /// Whether an attribute's constant value has ever been set.
    pub fn has_value(&self, index: usize) -> bool {
        self.values[index].is_some()
    }

    /// Sets an attribute's constant value.
    pub fn set_value(&mut self, device: &Device, index: usize, value: Vector) {
        if self.value(index).numbers != value.numbers {
            self.owner.note(Change::Supply);
        }
        if self.values[index].replace(value) != Some(value) {
            device.driver().set_attribute_value(index as u32, value);
        }
    }

    /// Checks that each attribute is given the kind of number that the shader declares.
    fn check_numbers(&self, linked: &Executable) -> Result {
        let (bindings, mut given) = (self.array.bindings(), NumbersAt::default());
        let is_array = |index: u32| bindings.enabled >> index & 1 != 0;
        for index in bits(linked.attribute_mask) {
            given.set(
                1 << index,
                match is_array(index) {
                    true => bindings.attributes[index as usize].pointer.numbers(),
                    false => self.value(index as usize).numbers,
                },
            );
        }
        let Some(index) = bits(given.differences(linked.attribute_numbers)).next() else {
            return Ok(());
        };
        let wanted = linked.attribute_numbers.get(index);
        let fix = match (wanted, is_array(index)) {
            (Numbers::Float, true) => "vertex_attrib_pointer",
            (Numbers::Int, true) => "vertex_attrib_i_pointer with a signed type",
            (Numbers::Uint, true) => "vertex_attrib_i_pointer with an unsigned type",
            (Numbers::Float, false) => "enable_vertex_attrib_array or vertex_attrib4f",
            (Numbers::Int, false) => "enable_vertex_attrib_array or vertex_attrib_i4i",
            (Numbers::Uint, false) => "enable_vertex_attrib_array or vertex_attrib_i4ui",
        };
        let (name, wanted, given) = (
            linked.attribute_name(index),
            wanted.noun(),
            given.get(index).noun(),
        );
        Err(InvalidOperation::AttributeType {
            name,
            wanted,
            given,
            fix,
        }
        .into())
    }

    /// Checks that every array has a buffer, and finds out how much they hold.
    #[inline(never)]
    fn check_arrays(
        &self,
        device: &Device,
        linked: &Executable,
        warnings: &mut VecDeque<Warning>,
    ) -> Result<Supply> {
        if device.is_webgl2() {
            self.check_numbers(linked)?;
        }
        let bindings = self.array.bindings();
        let (mut vertices, mut instances, mut arrays) = (u64::MAX, u64::MAX, 0);
        for index in bits(bindings.enabled) {
            let attribute = &bindings.attributes[index as usize];
            let supply = attribute
                .supply()
                .ok_or(InvalidOperation::AttributeWithoutBuffer(index))?;
            if linked.attribute_mask >> index & 1 != 0 {
                let least = if attribute.divisor == 0 {
                    &mut vertices
                } else {
                    &mut instances
                };
                *least = supply.min(*least);
                arrays |= u32::from(supply > 0) << index;
            }
        }
        for index in bits(linked.attribute_mask & !bindings.enabled) {
            let has_buffer = bindings.attributes[index as usize].buffer.is_some();
            if has_buffer && self.values[index as usize].is_none() {
                let name = linked.attribute_name(index);
                warnings.push_back(Warning::DisabledAttribute { name, index });
            }
        }
        if vertices == u64::MAX && instances != u64::MAX && !device.is_webgl2() {
            instances = 0;
        }
        let indexed = match device.is_webgl2() {
            true => vertices.min(u64::from(device.webgl2_limits().max_element_index) + 1),
            false => vertices,
        };
        let supply = Supply {
            vertices,
            indexed,
            instances,
            arrays,
        };
        (self.array).remember_supply((linked.attribute_mask, linked.attribute_numbers), supply);
        Ok(supply)
    }

    /// Checks the arrays, and finds out how much they and the indices hold.
    #[inline(always)]
    pub fn check(
        &mut self,
        device: &Device,
        linked: &Executable,
        warnings: &mut VecDeque<Warning>,
    ) -> Result {
        if self.owner.unchecked().contains(Part::VERTICES) {
            let reader = (linked.attribute_mask, linked.attribute_numbers);
            self.supply = match self.array.known_supply(reader) {
                Some(supply) => supply,
                None => self.check_arrays(device, linked, warnings)?,
            };
            self.owner.unchecked().take(Part::VERTICES);
        }
        if self.owner.unchecked().take(Part::INDICES) {
            let bindings = self.array.bindings();
            self.indices = bindings.index_buffer.as_ref().map(|buffer| IndexBuffer {
                name: buffer.name(),
                size: buffer.size(),
                trusted_as: buffer.safe_type(self.supply.indexed),
            });
        }
        Ok(())
    }

    /// What [`Self::check`] found.
    #[inline(always)]
    pub fn supply(&self) -> Supply {
        self.supply
    }

    /// What [`Self::check`] found, and [`Self::trust_indices`] since.
    #[inline(always)]
    pub fn index_buffer(&self) -> Option<&IndexBuffer> {
        self.indices.as_ref()
    }

    /// Says whether a bound on the whole index buffer shows any draw of this type to be safe, and
    /// remembers that. Trust in any other type ends, since the buffer may stop tracking its bound.
    #[inline]
    pub fn trust_indices(&mut self, ty: IndexType) -> bool {
        let bindings = self.array.bindings();
        let is_safe = bindings.index_buffer.as_ref().is_some_and(|buffer| {
            buffer.note_drawn_as(ty);
            buffer.has_indices_below(ty, self.supply.indexed)
        });
        if let Some(indices) = &mut self.indices {
            indices.trusted_as = is_safe.then_some(ty);
        }
        is_safe
    }

    /// Gives the driver just the arrays that the program reads.
    #[inline(always)]
    pub fn sync(&self, device: &Device) {
        if !self.owner.unsent().take(Part::VERTICES) {
            return;
        }
        match self.array.kept() {
            Some(name) => device.driver().use_vertex_array(name, self.supply.arrays),
            None => self.send_arrays(device),
        }
    }

    #[inline(never)]
    fn send_arrays(&self, device: &Device) {
        let (driver, mask) = (device.driver(), self.supply.arrays);
        if let Some(name) = self.keep_if_settled(device) {
            return driver.use_vertex_array(name, mask);
        }
        let bindings = self.array.bindings();
        for index in bits(mask) {
            let it = bindings.array(index).expect("it has values");
            driver.set_attribute_array(index, it.buffer, it.format, it.offset, it.divisor);
        }
        driver.enable_attribute_arrays(mask);
    }

    /// Has the driver keep the vertex array, if it is one that is drawn with more than it is changed.
    #[inline]
    fn keep_if_settled(&self, device: &Device) -> Option<Name> {
        // The default one is for programs that point their attributes before each draw.
        if !self.bound_array()?.note_sent() || !device.capabilities().has_vertex_arrays {
            return None;
        }
        // Without it, draws are only slower.
        let resource = device.create_resource(ResourceKind::VertexArray).ok()?;
        Some(self.array.keep(device.driver(), resource))
    }
}
