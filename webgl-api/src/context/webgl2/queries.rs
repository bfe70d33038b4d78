//! Queries: whether any samples passed, how many primitives were captured, and how long it took.

use std::rc::Rc;

use crate::{
    Parameter, WebGl2RenderingContext, WebGlQuery, WebGlRenderingContext,
    diagnostics::{InvalidOperation, Result, ensure, one_of},
    gl::{self, GLenum},
    objects::{Kind, Object, Query, Slot, check_same_target},
    recording::record,
    registry::ExtensionId,
    state::{Counter, State},
};

impl WebGl2RenderingContext {
    /// Makes a query. Its first use decides for life what it measures.
    #[doc(alias = "createQuery")]
    #[track_caller]
    pub fn create_query(&self) -> WebGlQuery {
        WebGlQuery(self.create("create_query", Query::default()))
    }

    /// Frees a query, ending it first if it is running.
    #[doc(alias = "deleteQuery")]
    #[track_caller]
    pub fn delete_query<'a>(&self, query: impl Into<Option<&'a WebGlQuery>>) {
        self.delete("delete_query", WebGlQuery::of(query), stop);
    }

    /// Whether this is a query of this context that has been used and not deleted.
    #[doc(alias = "isQuery")]
    pub fn is_query<'a>(&self, query: impl Into<Option<&'a WebGlQuery>>) -> bool {
        exists(self, WebGlQuery::of(query))
    }

    /// Starts to measure `ANY_SAMPLES_PASSED`, `ANY_SAMPLES_PASSED_CONSERVATIVE` or
    /// `TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN`.
    #[doc(alias = "beginQuery")]
    #[track_caller]
    pub fn begin_query(&self, target: GLenum, query: &WebGlQuery) {
        record!(self; begin_query: target, query.0.as_ref());
        self.call("begin_query", |state| {
            check_target(state, target).and_then(|()| begin(state, target, &query.0))
        });
    }

    /// Stops the query that is running for `target`.
    #[doc(alias = "endQuery")]
    #[track_caller]
    pub fn end_query(&self, target: GLenum) {
        record!(self; end_query: target);
        self.call("end_query", |state| {
            check_target(state, target).and_then(|()| end(state, target))
        });
    }

    /// A target's `CURRENT_QUERY`, or for time its `QUERY_COUNTER_BITS_EXT`.
    #[doc(alias = "getQuery")]
    #[track_caller]
    pub fn get_query(&self, target: GLenum, pname: GLenum) -> Parameter {
        self.call("get_query", |state| get_query(state, target, pname))
    }

    /// A query's `QUERY_RESULT_AVAILABLE`, or its `QUERY_RESULT`, which is 0 until then.
    ///
    /// As in a browser, a result arrives only after a return to the event loop. A program that has
    /// none calls [`Self::wait_for_results`] first.
    #[doc(alias = "getQueryParameter")]
    #[track_caller]
    pub fn get_query_parameter(&self, query: &WebGlQuery, pname: GLenum) -> Parameter {
        self.ask_and_warn("get_query_parameter", |state| {
            parameter(state, &query.0, pname)
        })
    }

    /// Waits for the GPU, and makes the result of every query that has ended, and of every sync,
    /// available at once. It stands in for the return to the event loop that JavaScript needs.
    #[track_caller]
    pub fn wait_for_results(&self) {
        self.poll_failure_after("wait_for_results", |driver| driver.finish());
        self.with_state(|state| state.queries.start_task());
    }
}

fn check_target(state: &State, target: GLenum) -> Result {
    match target {
        gl::TIME_ELAPSED_EXT => {
            state
                .device
                .require(ExtensionId::ExtDisjointTimerQueryWebgl2, "target", target)
        }
        _ => {
            one_of!(target: ANY_SAMPLES_PASSED | ANY_SAMPLES_PASSED_CONSERVATIVE | TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN)
        }
    }
}

fn get_query(state: &State, target: GLenum, pname: GLenum) -> Result<Parameter> {
    check_target(
        state,
        if target == gl::TIMESTAMP_EXT {
            gl::TIME_ELAPSED_EXT
        } else {
            target
        },
    )?;
    if (Counter::of(target), pname) == (Counter::Time, gl::QUERY_COUNTER_BITS_EXT) {
        return Ok(counter_bits(state, target));
    }
    one_of!(pname: CURRENT_QUERY)?;
    Ok(WebGlQuery(running(state, target)).into())
}

pub(crate) fn counter_bits(state: &State, target: GLenum) -> Parameter {
    match target {
        gl::TIMESTAMP_EXT => state.device.capabilities().timestamp_bits.into(),
        _ => state.device.capabilities().timer_bits.into(),
    }
}

/// The query that is running for exactly this target.
pub(crate) fn running(state: &State, target: GLenum) -> Slot<Query> {
    let query = state.queries.running(Counter::of(target));
    query.filter(|it| it.target.get() == Some(target)).cloned()
}

pub(crate) fn exists(context: &WebGlRenderingContext, query: Option<&Rc<Object<Query>>>) -> bool {
    context.is(query, |query| {
        query.target.get().is_some() && !query.is_deleted()
    })
}

/// Ends a query if it is running.
pub(crate) fn stop(state: &mut State, query: &Rc<Object<Query>>) {
    if let Some(counter) = state.queries.counter_of(query) {
        state.queries.end(&state.device, counter);
    }
}

fn idle<'a>(state: &State, query: &'a Slot<Query>) -> Result<&'a Rc<Object<Query>>> {
    let query = state.device.required(query)?;
    ensure!(
        state.queries.counter_of(query).is_none(),
        InvalidOperation::QueryRunning
    );
    Ok(query)
}

/// Checks that a query can be used with `target`, which it then keeps.
fn claim<'a>(
    state: &State,
    query: &'a Slot<Query>,
    target: GLenum,
) -> Result<&'a Rc<Object<Query>>> {
    let query = idle(state, query)?;
    query.answer_for(check_same_target::<Query>(query.target.get(), target))?;
    query.target.set(Some(target));
    Ok(query)
}

pub(crate) fn begin(state: &mut State, target: GLenum, query: &Slot<Query>) -> Result {
    let counter = Counter::of(target);
    ensure!(
        state.queries.running(counter).is_none(),
        InvalidOperation::QueryRunning
    );
    let query = claim(state, query, target)?;
    if counter == Counter::Time {
        // That clear is not the user's to time.
        state.targets.canvas_mut().clear_stale_planes(&state.device);
    }
    state.queries.begin(&state.device, counter, query);
    Ok(())
}

pub(crate) fn end(state: &mut State, target: GLenum) -> Result {
    ensure!(
        running(state, target).is_some(),
        InvalidOperation::NoQueryRunning
    );
    state.queries.end(&state.device, Counter::of(target));
    Ok(())
}

pub(crate) fn record_timestamp(state: &mut State, query: &Slot<Query>, target: GLenum) -> Result {
    one_of!(target: TIMESTAMP_EXT)?;
    let query = claim(state, query, target)?;
    state.queries.record_timestamp(&state.device, query);
    Ok(())
}

pub(crate) fn parameter(
    state: &mut State,
    query: &Slot<Query>,
    pname: GLenum,
) -> Result<Parameter> {
    let query = idle(state, query)?;
    let target = query
        .target
        .get()
        .ok_or_else(|| query.blame(InvalidOperation::NeverBound(Query::NOUN)))?;
    one_of!(pname: QUERY_RESULT | QUERY_RESULT_AVAILABLE)?;
    let result = state
        .queries
        .result(&state.device, target, query, &mut state.warnings);
    Ok(match pname {
        gl::QUERY_RESULT => Parameter::Int(result.unwrap_or(0).cast_signed()),
        _ => result.is_some().into(),
    })
}
