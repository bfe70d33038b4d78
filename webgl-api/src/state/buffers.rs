//! The buffer bindings that WebGL 2 adds, and what each of a program's uniform blocks reads.

use std::rc::Rc;

use super::Device;
use crate::{
    diagnostics::{InvalidOperation, Result, ensure},
    driver::BufferRange,
    gl::{self, GLenum},
    objects::{Buffer, Executable, IndexedBinding, Object, Slot, same},
    owner::{Change, Owner},
};

pub(crate) struct Buffers {
    owner: Owner,
    /// By place in [`Self::TARGETS`].
    bound: [Slot<Buffer>; Self::TARGETS.len()],
    /// By binding point, as far as the highest that has been used.
    uniform: Vec<Option<IndexedBinding>>,
}

impl Buffers {
    pub const TARGETS: [GLenum; 6] = [
        gl::COPY_READ_BUFFER,
        gl::COPY_WRITE_BUFFER,
        gl::PIXEL_PACK_BUFFER,
        gl::PIXEL_UNPACK_BUFFER,
        gl::TRANSFORM_FEEDBACK_BUFFER,
        gl::UNIFORM_BUFFER,
    ];

    pub fn new(owner: &Owner) -> Self {
        Self {
            owner: owner.clone(),
            bound: Default::default(),
            uniform: Vec::new(),
        }
    }

    #[inline]
    fn place(target: GLenum) -> Option<usize> {
        Self::TARGETS.iter().position(|&it| it == target)
    }

    /// What is bound to one of [`Self::TARGETS`].
    #[inline]
    pub fn bound(&self, target: GLenum) -> Option<&Rc<Object<Buffer>>> {
        self.bound[Self::place(target)?].as_ref()
    }

    /// Binds a buffer to one of [`Self::TARGETS`], if it may be.
    #[inline(always)]
    pub fn bind(&mut self, target: GLenum, buffer: Option<&Rc<Object<Buffer>>>) -> Result {
        buffer.map_or(Ok(()), |it| it.answer_for(it.claim(target)))?;
        if let Some(place) = Self::place(target)
            && !same(self.bound[place].as_ref(), buffer)
        {
            self.bound[place] = buffer.cloned();
        }
        Ok(())
    }

    pub fn uniform_binding(&self, index: usize) -> Option<&IndexedBinding> {
        self.uniform.get(index)?.as_ref()
    }

    #[inline(always)]
    pub fn set_uniform_binding(&mut self, index: usize, binding: Option<IndexedBinding>) {
        let identity = |it: &IndexedBinding| (Rc::as_ptr(&it.buffer), it.range);
        if self.uniform_binding(index).map(identity) == binding.as_ref().map(identity) {
            return;
        }
        if self.uniform.len() <= index {
            self.uniform.resize_with(index + 1, || None);
        }
        self.uniform[index] = binding;
        self.owner.note(Change::UniformBinding(index));
    }

    pub fn unbind(&mut self, buffer: &Rc<Object<Buffer>>) {
        for slot in &mut self.bound {
            slot.take_if(|bound| Rc::ptr_eq(bound, buffer));
        }
        for (index, slot) in self.uniform.iter_mut().enumerate() {
            if slot.take_if(|it| Rc::ptr_eq(&it.buffer, buffer)).is_some() {
                self.owner.note(Change::UniformBinding(index));
            }
        }
    }

    /// A target that has `buffer`, other than `TRANSFORM_FEEDBACK_BUFFER`.
    pub fn target_of(&self, buffer: &Rc<Object<Buffer>>) -> Option<GLenum> {
        let is_it = |bound| Rc::ptr_eq(bound, buffer);
        let has_it = |&target: &GLenum| {
            target != gl::TRANSFORM_FEEDBACK_BUFFER && self.bound(target).is_some_and(is_it)
        };
        let is_indexed = self.uniform.iter().flatten().any(|it| is_it(&it.buffer));
        Self::TARGETS
            .into_iter()
            .find(has_it)
            .or(is_indexed.then_some(gl::UNIFORM_BUFFER))
    }

    /// What a program's nth uniform block reads, if that is long enough for it.
    #[inline(always)]
    pub fn block_source(&self, linked: &Executable, index: usize) -> Result<&IndexedBinding> {
        let (block, binding) = (
            &linked.interface.uniform_blocks[index],
            linked.block_bindings[index].get(),
        );
        let name = || block.name.clone();
        let source = self.uniform_binding(binding as usize);
        let source = source.ok_or_else(|| InvalidOperation::BlockWithoutBuffer {
            name: name(),
            binding,
        })?;
        let (needed, available) = (block.data_size, source.available().length);
        ensure!(
            needed <= available,
            InvalidOperation::BlockTooShort {
                name: name(),
                binding,
                needed,
                available
            }
        );
        Ok(source)
    }

    /// Checks that each of the program's blocks has enough to read.
    #[inline(always)]
    pub fn check(&self, linked: &Executable) -> Result {
        let check = |index| self.block_source(linked, index).map(drop);
        (self.owner.unchecked()).settle_blocks(&linked.block_bindings, check)
    }

    /// Gives each of the driver's blocks its range.
    #[inline(always)]
    pub fn sync(&self, device: &Device, linked: &Executable) -> Result {
        let send = |index| {
            let range = self.block_source(linked, index)?.available();
            let length = (range.length).min(device.webgl2_limits().max_uniform_block_size);
            (device.driver()).bind_uniform_buffer(index as u32, BufferRange { length, ..range });
            Ok(())
        };
        (self.owner.unsent()).settle_blocks(&linked.block_bindings, send)
    }
}
