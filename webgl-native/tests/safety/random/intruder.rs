//! Other GL code, which does as it likes with the thread between a random program's calls.

use crate::foreign::Foreign;

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Away,
    Current,
    /// Destroyed, but still current.
    Doomed,
}

pub struct Intruder {
    /// Not the program's dice, so that a seed makes the same calls with or without an intruder.
    luck: fastrand::Rng,
    context: Foreign,
    place: Place,
}

impl Intruder {
    pub fn new(seed: u64) -> Self {
        Self {
            luck: fastrand::Rng::with_seed(seed),
            context: Foreign::new(),
            place: Place::Current,
        }
    }

    /// Checks that the last call left its context alone, and perhaps moves.
    pub fn interrupt(&mut self) {
        if self.place != Place::Away {
            self.context.assert_undisturbed();
        }
        self.place = match (self.place, self.luck.u32(..1000)) {
            (Place::Doomed, ..20) => {
                self.context = Foreign::new();
                Place::Current
            }
            (Place::Current, 0) => {
                self.context.destroy();
                Place::Doomed
            }
            (Place::Current, ..200) => {
                self.context.release();
                Place::Away
            }
            (Place::Away, ..200) => {
                self.context.make_current();
                Place::Current
            }
            (place, _) => place,
        };
    }
}

impl Drop for Intruder {
    fn drop(&mut self) {
        if self.place == Place::Doomed {
            // Only displacing it frees it.
            self.context = Foreign::new();
        }
    }
}
