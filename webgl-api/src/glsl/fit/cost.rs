//! What code asks of a driver.

/// The size of some code. Sums saturate, because inlining can double them at each call.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub instructions: u64,
    /// Instructions by their weights.
    pub work: u64,
    /// Work, doubled for each loop around it.
    pub visits: u64,
    /// Those in the text once calls are inlined, before the driver unrolls anything.
    pub branches: u64,
    pub nesting: u32,
    /// The most passes through the end of a loop that it can make, and those that it surely does.
    pub passes: u64,
    pub sure_passes: u64,
    /// Each makes one pass even in a branch that is not taken, as the driver runs that masked.
    pub loops: u64,
    /// The loops that the driver may keep, with no loop in them.
    pub innermost_loops: u64,
    /// Whether it has a loop that the driver surely keeps.
    pub has_long_loop: bool,
    /// Whether it has a loop whose turns are not known. Its passes count one turn of that.
    pub has_open_loop: bool,
    pub breaks: bool,
    pub continues: bool,
    pub returns: bool,
}

impl Cost {
    pub fn of(instructions: u64, work: u64) -> Self {
        Self {
            instructions,
            work,
            visits: work,
            ..Self::default()
        }
    }

    pub fn add(&mut self, other: &Self) {
        for (sum, more) in [
            (&mut self.instructions, other.instructions),
            (&mut self.work, other.work),
            (&mut self.visits, other.visits),
            (&mut self.branches, other.branches),
            (&mut self.passes, other.passes),
            (&mut self.sure_passes, other.sure_passes),
            (&mut self.loops, other.loops),
            (&mut self.innermost_loops, other.innermost_loops),
        ] {
            *sum = sum.saturating_add(more);
        }
        self.nesting = self.nesting.max(other.nesting);
        self.has_long_loop |= other.has_long_loop;
        self.has_open_loop |= other.has_open_loop;
        self.breaks |= other.breaks;
        self.continues |= other.continues;
        self.returns |= other.returns;
    }

    /// Adds code that runs only under a condition.
    pub fn add_branch(&mut self, branch: &Self) {
        self.add(&Self {
            nesting: branch.nesting + 1,
            sure_passes: branch.loops,
            ..*branch
        });
    }

    /// Turns the cost of a body into that of a loop whose turns are not known.
    pub fn in_open_loop(self) -> Self {
        let loops = self.loops.saturating_add(1);
        Self {
            visits: self.visits.saturating_mul(2),
            branches: self.branches.saturating_add(1),
            nesting: self.nesting + 1,
            passes: self.passes.saturating_add(loops.saturating_mul(2)),
            sure_passes: loops,
            loops,
            innermost_loops: self
                .innermost_loops
                .saturating_add((!self.has_long_loop).into()),
            has_long_loop: true,
            has_open_loop: true,
            breaks: false,
            continues: false,
            ..self
        }
    }

    /// The size of this many copies. Passes are left as those of one.
    pub fn copied(mut self, copies: u64) -> Self {
        for size in [
            &mut self.instructions,
            &mut self.work,
            &mut self.visits,
            &mut self.branches,
            &mut self.loops,
            &mut self.innermost_loops,
        ] {
            *size = size.saturating_mul(copies);
        }
        self
    }
}
