//! A program's samplers, and which of them read each texture unit.

use std::cell::Cell;

use super::bits;
use crate::driver::{Limits, Sampled, TextureTarget};

/// One sampler of a program, or one element of an array of them.
#[derive(Clone, Copy)]
pub(crate) struct SamplerSlot {
    /// The word of the program's uniforms that holds its unit.
    pub(super) word: u32,
    /// The index of its uniform among the active ones.
    pub uniform: u32,
    pub target: TextureTarget,
    pub sampled: Sampled,
}

struct Entry {
    slot: SamplerSlot,
    unit: Cell<u32>,
    /// The samplers of other types, as bits.
    unlike: u64,
}

/// The linker allows no more samplers than there are units, so a set of either fits a `u64`.
pub(crate) struct SamplerSlots {
    entries: Box<[Entry]>,
    /// By unit, the samplers that read it, as bits.
    readers: Box<[Cell<u64>; Limits::TEXTURE_UNITS]>,
}

impl SamplerSlots {
    /// They all start on unit 0.
    pub(super) fn new(slots: &[SamplerSlot]) -> Self {
        let matching = |matches: &dyn Fn(&SamplerSlot) -> bool| {
            let numbered = slots.iter().enumerate();
            numbered.fold(0, |all, (index, it)| all | u64::from(matches(it)) << index)
        };
        let entry = |&slot: &SamplerSlot| Entry {
            slot,
            unit: Cell::new(0),
            unlike: matching(&|it| (it.target, it.sampled) != (slot.target, slot.sampled)),
        };
        let readers = Box::new([const { Cell::new(0) }; _]);
        readers[0].set(matching(&|_| true));
        Self {
            entries: slots.iter().map(entry).collect(),
            readers,
        }
    }

    /// Takes up the units that the program's uniforms now name.
    pub(super) fn follow(&self, words: &[Cell<u32>]) {
        for (index, entry) in self.entries.iter().enumerate() {
            let unit = words[entry.slot.word as usize].get();
            self.readers[entry.unit.replace(unit) as usize].update(|it| it & !(1 << index));
            self.readers[unit as usize].update(|it| it | 1 << index);
        }
    }

    /// Each sampler, after its unit.
    pub fn all(&self) -> impl Iterator<Item = (u32, SamplerSlot)> {
        self.entries.iter().map(|it| (it.unit.get(), it.slot))
    }

    /// Each sampler that reads one of a set of units, after its own number and its unit.
    #[inline(always)]
    pub fn reading(&self, units: u64) -> impl Iterator<Item = (u32, u32, SamplerSlot)> {
        let chosen = match units {
            u64::MAX => !u64::MAX.unbounded_shl(self.entries.len() as u32),
            _ => bits(units).fold(0, |all, unit| all | self.readers[unit as usize].get()),
        };
        bits(chosen).map(|index| {
            let entry = &self.entries[index as usize];
            (index, entry.unit.get(), entry.slot)
        })
    }

    /// A unit that samplers of two types read, if there is one.
    #[inline]
    pub fn conflict(&self) -> Option<u32> {
        let mixed = self.entries.iter().take_while(|it| it.unlike != 0);
        mixed
            .map(|it| (it.unit.get(), it.unlike))
            .find(|&(unit, unlike)| self.readers[unit as usize].get() & unlike != 0)
            .map(|(unit, _)| unit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_agrees_with_a_search_after_any_change_of_units() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in [0, 1, 2, 7, 63, 64] {
            let slot = |word| SamplerSlot {
                word,
                uniform: word,
                target: TextureTarget::ALL[usize::from(word % 5 == 1)],
                sampled: Sampled::Shadow,
            };
            let slots: Vec<_> = (0..count).map(slot).collect();
            let (table, words) = (SamplerSlots::new(&slots), vec![Cell::new(0); slots.len()]);
            for _ in 0..500 {
                let unit_of = |slot: &SamplerSlot| words[slot.word as usize].get();
                for units in [u64::MAX, 1, random.u64(..)] {
                    let found = table.reading(units).map(|(index, unit, _)| (index, unit));
                    let all = slots.iter().map(|it| (it.word, unit_of(it)));
                    assert!(found.eq(all.filter(|(_, unit)| units >> unit & 1 != 0)));
                }
                let clashes = |one: &&SamplerSlot| {
                    (slots.iter()).any(|it| it.target != one.target && unit_of(it) == unit_of(one))
                };
                assert_eq!(table.conflict(), slots.iter().find(clashes).map(unit_of));
                random.choice(&words).inspect(|it| it.set(random.u32(..64)));
                table.follow(&words);
            }
        }
    }
}
