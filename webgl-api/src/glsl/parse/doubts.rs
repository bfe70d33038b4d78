//! The names whose declarations have failed, for as long as they would have been in scope.

use std::collections::HashSet;

#[derive(Default)]
pub struct Doubts<'a> {
    names: HashSet<&'a str>,
    in_order: Vec<&'a str>,
}

impl<'a> Doubts<'a> {
    pub fn add(&mut self, name: &'a str) {
        if self.names.insert(name) {
            self.in_order.push(name);
        }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn count(&self) -> usize {
        self.in_order.len()
    }

    /// Ends a scope, at whose start there were `count`.
    pub fn truncate(&mut self, count: usize) {
        for name in self.in_order.drain(count..) {
            self.names.remove(name);
        }
    }
}
