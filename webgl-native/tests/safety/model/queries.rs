//! Queries and fences, which are ready at once unless the machine is unlucky.

use webgl_api::driver::{Name, Queries, QueryKind};

use super::{Model, object};

#[derive(Default)]
pub struct Query {
    /// It has none until it is used.
    kind: Option<QueryKind>,
}

impl Model {
    fn use_query(&self, kind: QueryKind, query: Name) {
        assert_eq!(*object!(self, Query(query)).kind.get_or_insert(kind), kind);
    }
}

impl Queries for Model {
    fn set_query(&self, kind: QueryKind, query: Option<Name>) {
        query.inspect(|&query| self.use_query(kind, query));
        let running = &mut self.bindings.borrow_mut().queries[kind as usize];
        let before = std::mem::replace(running, query);
        assert_ne!(before.is_some(), query.is_some());
    }

    fn query_timestamp(&self, query: Name) {
        assert!(!self.bindings.borrow().queries.contains(&Some(query)));
        self.use_query(QueryKind::Time, query);
    }

    fn query_result(&self, kind: QueryKind, query: Name) -> Option<u64> {
        assert!(!self.bindings.borrow().queries.contains(&Some(query)));
        assert_eq!(object!(self, Query(query)).kind, Some(kind));
        (!self.machine.is_unlucky(4)).then_some(1)
    }

    fn has_passed(&self, fence: Name) -> bool {
        self.webgl2();
        drop(object!(self, Sync(fence)));
        !self.machine.is_unlucky(4)
    }

    fn timestamp(&self) -> i64 {
        1
    }

    fn timers_disjoint(&self) -> bool {
        false
    }
}
