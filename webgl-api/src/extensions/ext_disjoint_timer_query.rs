//! `EXT_disjoint_timer_query`, and `EXT_disjoint_timer_query_webgl2`

use super::types::{ExtDisjointTimerQuery, ExtDisjointTimerQueryWebgl2};
use crate::{
    Parameter, WebGlQuery, WebGlTimerQuery,
    context::webgl2::queries,
    diagnostics::one_of,
    gl::{self, GLenum},
    recording::record,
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
            queries::stop,
        );
    }

    /// Whether this is a query of this context that has been used and not deleted.
    #[doc(alias = "isQueryEXT")]
    pub fn is_query_ext<'a>(&self, query: impl Into<Option<&'a WebGlTimerQuery>>) -> bool {
        queries::exists(&self.0.gl, WebGlTimerQuery::of(query))
    }

    /// Starts to measure `TIME_ELAPSED_EXT`.
    #[doc(alias = "beginQueryEXT")]
    #[track_caller]
    pub fn begin_query_ext(&self, target: GLenum, query: &WebGlTimerQuery) {
        record!(self.0.gl; begin_query_ext: target, query.0.as_ref());
        self.0.call("begin_query_ext", |state| {
            one_of!(target: TIME_ELAPSED_EXT)?;
            queries::begin(state, target, &query.0)
        });
    }

    /// Stops the query that is running.
    #[doc(alias = "endQueryEXT")]
    #[track_caller]
    pub fn end_query_ext(&self, target: GLenum) {
        record!(self.0.gl; end_query_ext: target);
        self.0.call("end_query_ext", |state| {
            one_of!(target: TIME_ELAPSED_EXT)?;
            queries::end(state, target)
        });
    }

    /// Records the `TIMESTAMP_EXT` at which the GPU gets this far.
    #[doc(alias = "queryCounterEXT")]
    #[track_caller]
    pub fn query_counter_ext(&self, query: &WebGlTimerQuery, target: GLenum) {
        record!(self.0.gl; query_counter_ext: query.0.as_ref(), target);
        self.0.call("query_counter_ext", |state| {
            queries::record_timestamp(state, &query.0, target)
        });
    }

    /// A target's `CURRENT_QUERY_EXT` or `QUERY_COUNTER_BITS_EXT`.
    #[doc(alias = "getQueryEXT")]
    #[track_caller]
    pub fn get_query_ext(&self, target: GLenum, pname: GLenum) -> Parameter {
        self.0.call("get_query_ext", |state| {
            one_of!(target: TIME_ELAPSED_EXT | TIMESTAMP_EXT)?;
            one_of!(pname: CURRENT_QUERY_EXT | QUERY_COUNTER_BITS_EXT)?;
            Ok(match pname {
                gl::QUERY_COUNTER_BITS_EXT => queries::counter_bits(state, target),
                _ => WebGlTimerQuery(queries::running(state, target)).into(),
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
        let answer = self.0.call("get_query_object_ext", |state| {
            queries::parameter(state, &query.0, pname)
        });
        self.0.gl.log_warnings("get_query_object_ext");
        answer
    }
}

impl ExtDisjointTimerQueryWebgl2 {
    /// Records the `TIMESTAMP_EXT` at which the GPU gets this far.
    #[doc(alias = "queryCounterEXT")]
    #[track_caller]
    pub fn query_counter_ext(&self, query: &WebGlQuery, target: GLenum) {
        record!(self.0.gl; query_counter_ext_webgl2: query.0.as_ref(), target);
        self.0.call("query_counter_ext", |state| {
            queries::record_timestamp(state, &query.0, target)
        });
    }
}
