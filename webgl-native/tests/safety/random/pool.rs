//! The handles that a program keeps.

use std::cell::RefCell;

use super::dice::Dice;

/// Few enough that the same objects meet again and again.
const CAPACITY: usize = 5;

#[derive(Default)]
pub struct Pool<T> {
    live: RefCell<Vec<T>>,
    /// Deleted, from before a loss, or from another context.
    unusable: RefCell<Vec<T>>,
}

/// Adds to a list, and drops another handle if it is full.
fn keep<T>(list: &RefCell<Vec<T>>, dice: &Dice, item: T) {
    let mut list = list.borrow_mut();
    if list.len() == CAPACITY {
        list.swap_remove(dice.below(CAPACITY));
    }
    list.push(item);
}

impl<T: Clone + Default> Pool<T> {
    pub fn add(&self, dice: &Dice, item: &T) {
        keep(&self.live, dice, item.clone());
    }

    pub fn add_unusable(&self, dice: &Dice, item: T) {
        keep(&self.unusable, dice, item);
    }

    pub fn is_empty(&self) -> bool {
        self.live.borrow().is_empty()
    }

    /// Any live handle. Null if there is none.
    pub fn pick(&self, dice: &Dice) -> T {
        let list = match self.is_empty() || dice.errs() {
            true if dice.one_in(4) => return T::default(),
            true => self.unusable.borrow(),
            false => self.live.borrow(),
        };
        let index = dice.below(list.len().max(1));
        list.get(index).cloned().unwrap_or_default()
    }

    /// `right`, or by mistake any other handle.
    pub fn or_other(&self, dice: &Dice, right: &T) -> T {
        if dice.errs() {
            self.pick(dice)
        } else {
            right.clone()
        }
    }

    /// A handle to delete.
    pub fn retire(&self, dice: &Dice) -> T {
        if self.is_empty() || dice.errs() {
            return self.pick(dice);
        }
        let index = dice.below(self.live.borrow().len());
        let item = self.live.borrow_mut().swap_remove(index);
        self.add_unusable(dice, item.clone());
        item
    }

    pub fn retire_all(&self, dice: &Dice) {
        for item in self.live.take() {
            self.add_unusable(dice, item);
        }
    }
}
