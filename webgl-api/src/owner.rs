//! What a context and its objects share: an identity, and which cached work is out of date.
//!
//! Whatever changes something that draws depend on notes that here itself, whether it is part of
//! the state or an object. The part of the state that does the work takes its flag down again.

use std::{cell::Cell, fmt, rc::Rc};

bitflags::bitflags! {
    /// The parts of getting ready to draw. Each is checked, and then sent to the driver.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Part: u32 {
        /// What is drawn to.
        const TARGET = 1;
        /// The fixed-function state, which has nothing to check by itself.
        const RASTER = 2;
        /// The program, and how its fragments reach the target.
        const OUTPUT = 4;
        /// The attribute arrays.
        const VERTICES = 8;
        /// The index buffer, which has nothing to send.
        const INDICES = 16;
        /// What each sampler reads.
        const TEXTURES = 32;
        /// What each uniform block reads.
        const BUFFERS = 64;
        /// Whether any buffer that is read is also captured to, which has nothing to send.
        const SHARING = 128;
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Change {
    /// Another framebuffer, or other attachments or draw buffers; a resize, clear or read of the
    /// canvas as a whole.
    Target,
    /// Any fixed-function setting.
    Raster,
    /// Another executable.
    Program,
    /// Another vertex array, or any change to one.
    Attributes,
    /// A buffer's size, or the kind of number in a constant attribute, which any vertex array may
    /// have counted on.
    Supply,
    /// Another index buffer, new contents for one, or a write that raises its bound.
    Indices,
    /// A texture's images or sampling, or a sampler's unit.
    Sampling,
    /// Another texture or sampler on this unit.
    Unit(usize),
    /// Another buffer or range at this index of `UNIFORM_BUFFER`.
    UniformBinding(usize),
    /// The index that a block reads.
    BlockBinding,
    /// Another transform feedback, or another buffer in it.
    Captured,
    /// A new size or format for an image that some framebuffer has attached.
    AttachedImage,
    /// Anything at all, as when an extension is enabled.
    Everything,
}

impl Change {
    #[inline(always)]
    fn invalidates(self) -> Part {
        match self {
            // The target decides which tests run, and which textures would be a feedback loop.
            Self::Target | Self::AttachedImage => {
                Part::TARGET | Part::RASTER | Part::OUTPUT | Part::TEXTURES
            }
            Self::Raster => Part::RASTER | Part::OUTPUT,
            Self::Program => Part::all() - Part::TARGET - Part::RASTER,
            Self::Attributes => Part::VERTICES | Part::INDICES | Part::SHARING,
            Self::Supply => Part::VERTICES | Part::INDICES | Part::BUFFERS,
            Self::UniformBinding(_) | Self::BlockBinding => Part::BUFFERS | Part::SHARING,
            Self::Captured => Part::SHARING,
            Self::Indices => Part::INDICES,
            Self::Sampling | Self::Unit(_) => Part::TEXTURES,
            Self::Everything => Part::all(),
        }
    }

    /// The units whose samplers it concerns, as bits.
    #[inline(always)]
    fn units(self) -> u64 {
        match self {
            Self::Unit(unit) => 1 << unit,
            _ if self.invalidates().contains(Part::TEXTURES) => u64::MAX,
            _ => 0,
        }
    }

    /// The indices of `UNIFORM_BUFFER` that it concerns.
    #[inline(always)]
    fn bindings(self) -> u64 {
        match self {
            Self::UniformBinding(index) => binding_bit(index),
            _ if self.invalidates().contains(Part::BUFFERS) => u64::MAX,
            _ => 0,
        }
    }
}

/// The highest indices share bits with the lowest, which only costs a needless check.
#[inline(always)]
fn binding_bit(index: usize) -> u64 {
    1 << (index % u64::BITS as usize)
}

/// The parts that have one kind of work waiting.
pub(crate) struct Pending {
    parts: Cell<Part>,
    /// The units for which [`Part::TEXTURES`] is waiting, as bits.
    units: Cell<u64>,
    /// Likewise, the indices of `UNIFORM_BUFFER` for [`Part::BUFFERS`].
    bindings: Cell<u64>,
}

impl Pending {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.parts.get().is_empty()
    }

    #[inline(always)]
    pub fn contains(&self, part: Part) -> bool {
        self.parts.get().contains(part)
    }

    /// Does `work` if `part` is waiting. If that fails, it goes on waiting, so that the next draw
    /// fails in the same way.
    #[inline(always)]
    pub fn settle<E>(&self, part: Part, work: impl FnOnce() -> Result<(), E>) -> Result<(), E> {
        if self.contains(part) {
            work()?;
            self.parts.set(self.parts.get() - part);
        }
        Ok(())
    }

    /// As [`Self::settle`], for [`Part::TEXTURES`]. `work` is given the units that are waiting.
    #[inline(always)]
    pub fn settle_units<E>(&self, work: impl FnOnce(u64) -> Result<(), E>) -> Result<(), E> {
        self.settle(Part::TEXTURES, || {
            work(self.units.get()).map(|()| self.units.set(0))
        })
    }

    /// As [`Self::settle`], for [`Part::BUFFERS`]. Given the index that each block reads, it does
    /// `work` for each block whose index is waiting.
    #[inline(always)]
    pub fn settle_blocks<E>(
        &self,
        bindings: &[Cell<u32>],
        mut work: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<(), E> {
        self.settle(
            Part::BUFFERS,
            #[inline(always)]
            || {
                for (block, binding) in bindings.iter().enumerate() {
                    if self.bindings.get() & binding_bit(binding.get() as usize) != 0 {
                        work(block)?;
                    }
                }
                self.bindings.set(0);
                Ok(())
            },
        )
    }

    /// Whether `part` was waiting, which it no longer is.
    #[inline(always)]
    pub fn take(&self, part: Part) -> bool {
        let was_waiting = self.contains(part);
        if was_waiting {
            self.parts.set(self.parts.get() - part);
        }
        was_waiting
    }

    #[inline(always)]
    fn add(&self, parts: Part, change: Change) {
        self.units.update(|it| it | change.units());
        self.bindings.update(|it| it | change.bindings());
        self.parts.update(|it| it | parts);
    }
}

struct Shared {
    unchecked: Pending,
    unsent: Pending,
    storage_epoch: Cell<u64>,
    supply_epoch: Cell<u64>,
}

/// One life of one context. Clones are equal, and no others are.
#[derive(Clone)]
pub(crate) struct Owner(Rc<Shared>);

impl Owner {
    pub fn new() -> Self {
        let nothing = || Pending {
            parts: Cell::new(Part::empty()),
            units: Cell::new(0),
            bindings: Cell::new(0),
        };
        let owner = Self(Rc::new(Shared {
            unchecked: nothing(),
            unsent: nothing(),
            storage_epoch: Cell::new(0),
            supply_epoch: Cell::new(0),
        }));
        owner.note(Change::Everything);
        owner
    }

    #[inline(always)]
    pub fn note(&self, change: Change) {
        let parts = change.invalidates();
        self.0.unchecked.add(parts - Part::RASTER, change);
        (self.0.unsent).add(parts - Part::INDICES - Part::SHARING, change);
        match change {
            Change::AttachedImage => self.0.storage_epoch.update(|epoch| epoch + 1),
            Change::Supply | Change::Everything => self.0.supply_epoch.update(|epoch| epoch + 1),
            _ => {}
        }
    }

    /// The parts whose rules must be checked again.
    #[inline(always)]
    pub fn unchecked(&self) -> &Pending {
        &self.0.unchecked
    }

    /// The parts that the driver has yet to be told of.
    #[inline(always)]
    pub fn unsent(&self) -> &Pending {
        &self.0.unsent
    }

    /// Advances with each [`Change::AttachedImage`], which makes every framebuffer check again.
    pub fn storage_epoch(&self) -> u64 {
        self.0.storage_epoch.get()
    }

    /// Advances with each [`Change::Supply`], which makes every vertex array check again.
    #[inline]
    pub fn supply_epoch(&self) -> u64 {
        self.0.supply_epoch.get()
    }
}

impl PartialEq for Owner {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Owner({:p})", self.0)
    }
}
