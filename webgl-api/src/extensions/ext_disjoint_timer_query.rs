//! `EXT_disjoint_timer_query`

use std::rc::Rc;

use super::types::ExtDisjointTimerQuery;
use crate::{
    Parameter, WebGlTimerQuery,
    diagnostics::{InvalidOperation, InvalidValue, Result, ensure, one_of},
    gl::{self, GLenum},
    objects::{Kind, check_same_target},
    objects::{Object, Query, same},
    state::State,
};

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
                if same(state.timers.running(), Some(query)) {
                    state.timers.end(&state.device);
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
                state.timers.running().is_none(),
                InvalidOperation::QueryRunning
            );
            let query = claim_query(state, query, target)?;
            // That clear is not the user's to time.
            state.targets.canvas_mut().clear_stale_planes(&state.device);
            state.timers.begin(&state.device, query);
            Ok(())
        });
    }

    /// Stops the query that is running.
    #[doc(alias = "endQueryEXT")]
    #[track_caller]
    pub fn end_query_ext(&self, target: GLenum) {
        self.0.call("end_query_ext", |state| {
            one_of!(target: TIME_ELAPSED_EXT)?;
            ensure!(
                state.timers.end(&state.device),
                InvalidOperation::NoQueryRunning
            );
            Ok(())
        });
    }

    /// Records the `TIMESTAMP_EXT` at which the GPU gets this far.
    #[doc(alias = "queryCounterEXT")]
    #[track_caller]
    pub fn query_counter_ext(&self, query: &WebGlTimerQuery, target: GLenum) {
        self.0.call("query_counter_ext", |state| {
            one_of!(target: TIMESTAMP_EXT)?;
            let query = claim_query(state, query, target)?;
            state.timers.record_timestamp(&state.device, query);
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
                (gl::QUERY_COUNTER_BITS_EXT, gl::TIMESTAMP_EXT) => {
                    state.device.capabilities().timestamp_bits.into()
                }
                (gl::QUERY_COUNTER_BITS_EXT, _) => state.device.capabilities().timer_bits.into(),
                (_, gl::TIME_ELAPSED_EXT) => {
                    WebGlTimerQuery(state.timers.running().cloned()).into()
                }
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
            let query = idle_query(state, query)?;
            ensure!(
                query.target.get().is_some(),
                InvalidOperation::NeverBound(Query::NOUN)
            );
            one_of!(pname: QUERY_RESULT_EXT | QUERY_RESULT_AVAILABLE_EXT)?;
            let result = state.timers.result(&state.device, query);
            Ok(match pname {
                gl::QUERY_RESULT_EXT => Parameter::Int(result.unwrap_or(0).cast_signed()),
                _ => result.is_some().into(),
            })
        })
    }
}

fn idle_query<'a>(state: &State, query: &'a WebGlTimerQuery) -> Result<&'a Rc<Object<Query>>> {
    let query = query.0.as_ref().ok_or(InvalidValue::Null(Query::NOUN))?;
    state.device.check_bindable(Some(query))?;
    ensure!(
        !same(state.timers.running(), Some(query)),
        InvalidOperation::QueryRunning
    );
    Ok(query)
}

/// Checks that a query can be used with `target`, which it then keeps.
fn claim_query<'a>(
    state: &State,
    query: &'a WebGlTimerQuery,
    target: GLenum,
) -> Result<&'a Rc<Object<Query>>> {
    let query = idle_query(state, query)?;
    check_same_target::<Query>(query.target.get(), target)?;
    query.target.set(Some(target));
    Ok(query)
}
