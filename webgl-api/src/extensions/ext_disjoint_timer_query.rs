//! `EXT_disjoint_timer_query`

use std::rc::Rc;

use super::ExtDisjointTimerQuery;
use crate::{
    Parameter, WebGlTimerQuery,
    context::{State, lifetimes::check_same_target},
    diagnostics::{InvalidOperation, InvalidValue, Result, ensure, one_of},
    gl::{self, GLenum},
    objects::{Kind, Object, Query, Slot, same},
};

/// The context's side of timer queries.
#[derive(Default)]
pub(crate) struct Timers {
    running: Slot<Query>,
    /// Counts returns to the event loop.
    task: u64,
    /// Whether a result is being held back until the next task.
    pub awaits_next_task: bool,
}

impl Timers {
    pub fn start_task(&mut self) {
        self.task += 1;
        self.awaits_next_task = false;
    }

    fn hold_back(&mut self, query: &Query) {
        query.result.set(None);
        query.task.set(self.task);
        self.awaits_next_task = true;
    }
}

impl ExtDisjointTimerQuery {
    /// Makes a query.
    #[doc(alias = "createQueryEXT")]
    #[track_caller]
    pub fn create_query_ext(&self) -> WebGlTimerQuery {
        WebGlTimerQuery(self.0.create("create_query_ext"))
    }

    /// Frees a query, ending it first if it is running.
    #[doc(alias = "deleteQueryEXT")]
    #[track_caller]
    pub fn delete_query_ext<'a>(&self, query: impl Into<Option<&'a WebGlTimerQuery>>) {
        self.0.gl.delete(
            "delete_query_ext",
            WebGlTimerQuery::of(query),
            |state, query| {
                if state
                    .timers
                    .running
                    .take_if(|running| Rc::ptr_eq(running, query))
                    .is_some()
                {
                    state.driver.set_timer(None);
                }
            },
        );
    }

    /// Whether this is a query of this context that has been used and not deleted.
    #[doc(alias = "isQueryEXT")]
    pub fn is_query_ext<'a>(&self, query: impl Into<Option<&'a WebGlTimerQuery>>) -> bool {
        self.0.gl.is(WebGlTimerQuery::of(query), |query| {
            query.target.get().is_some() && !query.is_deleted()
        })
    }

    /// Starts to measure `TIME_ELAPSED_EXT`.
    #[doc(alias = "beginQueryEXT")]
    #[track_caller]
    pub fn begin_query_ext(&self, target: GLenum, query: &WebGlTimerQuery) {
        self.0.call("begin_query_ext", |state| {
            one_of!(target: TIME_ELAPSED_EXT)?;
            ensure!(
                state.timers.running.is_none(),
                InvalidOperation::QueryRunning
            );
            let query = state.claim_query(query, target)?;
            // That clear is not the user's to time. And llvmpipe's timers are wrong until something
            // has been drawn.
            state.clear_stale_planes();
            state.driver.set_timer(Some(query.name()));
            state.timers.running = Some(Rc::clone(query));
            Ok(())
        });
    }

    /// Stops the query that is running.
    #[doc(alias = "endQueryEXT")]
    #[track_caller]
    pub fn end_query_ext(&self, target: GLenum) {
        self.0.call("end_query_ext", |state| {
            one_of!(target: TIME_ELAPSED_EXT)?;
            let query = state
                .timers
                .running
                .take()
                .ok_or(InvalidOperation::NoQueryRunning)?;
            state.driver.set_timer(None);
            state.timers.hold_back(&query);
            Ok(())
        });
    }

    /// Records the `TIMESTAMP_EXT` at which the GPU gets this far.
    #[doc(alias = "queryCounterEXT")]
    #[track_caller]
    pub fn query_counter_ext(&self, query: &WebGlTimerQuery, target: GLenum) {
        self.0.call("query_counter_ext", |state| {
            one_of!(target: TIMESTAMP_EXT)?;
            let query = state.claim_query(query, target)?;
            state.driver.query_timestamp(query.name());
            state.timers.hold_back(query);
            Ok(())
        });
    }

    /// A target's `CURRENT_QUERY_EXT` or `QUERY_COUNTER_BITS_EXT`.
    #[doc(alias = "getQueryEXT")]
    #[track_caller]
    pub fn get_query_ext(&self, target: GLenum, pname: GLenum) -> Parameter {
        self.0.call("get_query_ext", |state| {
            one_of!(target: TIME_ELAPSED_EXT | TIMESTAMP_EXT)?;
            one_of!(pname: CURRENT_QUERY_EXT | QUERY_COUNTER_BITS_EXT)?;
            Ok(match (pname, target) {
                (gl::QUERY_COUNTER_BITS_EXT, _) => state.driver.capabilities().timer_bits.into(),
                (_, gl::TIME_ELAPSED_EXT) => WebGlTimerQuery(state.timers.running.clone()).into(),
                _ => Parameter::Null,
            })
        })
    }

    /// A query's `QUERY_RESULT_AVAILABLE_EXT`, or its `QUERY_RESULT_EXT` in nanoseconds.
    ///
    /// As in a browser, a result becomes available only after a return to the event loop. A
    /// program without a window calls [`Canvas::dispatch_events`](crate::Canvas::dispatch_events)
    /// between polls.
    #[doc(alias = "getQueryObjectEXT")]
    #[track_caller]
    pub fn get_query_object_ext(&self, query: &WebGlTimerQuery, pname: GLenum) -> Parameter {
        self.0.call("get_query_object_ext", |state| {
            let query = state.idle_query(query)?;
            ensure!(
                query.target.get().is_some(),
                InvalidOperation::NeverBound(Query::NOUN)
            );
            one_of!(pname: QUERY_RESULT_EXT | QUERY_RESULT_AVAILABLE_EXT)?;
            if query.result.get().is_none() && query.task.get() != state.timers.task {
                state.timers.hold_back(query);
                query.result.set(state.driver.query_result(query.name()));
            }
            Ok(match pname {
                gl::QUERY_RESULT_EXT => {
                    Parameter::Int(query.result.get().unwrap_or(0).cast_signed())
                }
                _ => query.result.get().is_some().into(),
            })
        })
    }
}

impl State {
    fn idle_query<'a>(&self, query: &'a WebGlTimerQuery) -> Result<&'a Rc<Object<Query>>> {
        let query = query.0.as_ref().ok_or(InvalidValue::Null(Query::NOUN))?;
        self.check_bindable(Some(query))?;
        ensure!(
            !same(self.timers.running.as_ref(), Some(query)),
            InvalidOperation::QueryRunning
        );
        Ok(query)
    }

    /// Checks that a query can be used with `target`, which it then keeps.
    fn claim_query<'a>(
        &self,
        query: &'a WebGlTimerQuery,
        target: GLenum,
    ) -> Result<&'a Rc<Object<Query>>> {
        let query = self.idle_query(query)?;
        check_same_target::<Query>(query.target.get(), target)?;
        query.target.set(Some(target));
        Ok(query)
    }
}
