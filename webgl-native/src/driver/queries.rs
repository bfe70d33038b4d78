//! Queries and fences.

use glow::{HasContext, NativeQuery};
use webgl_api::{
    driver::{Failure, Name, Queries, QueryKind, ResourceKind},
    gl,
    glsl::Dialect,
};

use super::{
    gl_driver::{GlDriver, Outcome},
    quirks::Quirk,
};

impl GlDriver {
    /// Runs `work`, which is the driver's own drawing, without counting its samples for the user.
    pub(super) fn uncounted(&self, work: impl FnOnce()) {
        let Some(query) = self.bound.queries[QueryKind::Samples as usize].get() else {
            return work();
        };
        self.set_query(QueryKind::Samples, None);
        self.finish();
        let has_passed = self.query_result(QueryKind::Samples, query) == Some(1);
        work();
        self.set_query(QueryKind::Samples, Some(query));
        if has_passed {
            self.passed_earlier.borrow_mut().insert(query);
        }
    }

    pub(super) fn create_fence(&self) -> Outcome<Name> {
        // SAFETY: fences are made only for WebGL 2, so they are *Offered*.
        let fence = unsafe {
            self.functions
                .fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0)
        };
        let fence = fence.map_err(|_| Failure::OutOfMemory)?;
        // GL names a fence by a pointer.
        let index = self.fences.borrow_mut().insert(fence);
        u32::try_from(index + 1)
            .ok()
            .and_then(Name::new)
            .ok_or(Failure::OutOfMemory)
    }

    pub(super) fn delete_fence(&self, name: Name) {
        let fence = self.fences.borrow_mut().remove(name.get() as usize - 1);
        // SAFETY: it has left the table, so it is deleted once and never used again.
        unsafe { self.functions.delete_sync(fence) }
    }

    fn timestamp_at_once(&self) -> Option<i64> {
        let (get, mut time) = (self.extra.get_integer64?, -1);
        // SAFETY: timers are *Offered*, and this name gives one value or is refused.
        unsafe { get(glow::TIMESTAMP, &raw mut time) };
        (time != -1).then_some(time)
    }

    /// The trial of [`Quirk::TimestampQuery`].
    pub(super) fn withholds_timestamp(&self) -> Outcome<bool> {
        Ok(self.timestamp_at_once().is_none())
    }

    fn timestamp_by_query(&self) -> Option<i64> {
        let query = self.create(ResourceKind::Query).ok()?;
        self.query_timestamp(query);
        self.finish();
        let time = self.query_result(QueryKind::Time, query);
        self.delete(ResourceKind::Query, query);
        time.map(u64::cast_signed)
    }
}

impl Queries for GlDriver {
    fn set_query(&self, kind: QueryKind, query: Option<Name>) {
        let gl = &self.functions;
        let target = match kind {
            QueryKind::Time => glow::TIME_ELAPSED,
            QueryKind::Samples => glow::ANY_SAMPLES_PASSED,
        };
        self.bound.queries[kind as usize].set(query);
        query.inspect(|query| _ = self.passed_earlier.borrow_mut().remove(query));
        // SAFETY: this kind is *Offered*, so the functions are loaded. The query is *Live*, and
        // starts and ends alternate.
        unsafe {
            match query {
                Some(query) => gl.begin_query(target, NativeQuery(query)),
                None => gl.end_query(target),
            }
        }
    }

    fn query_timestamp(&self, query: Name) {
        let gl = &self.functions;
        // SAFETY: timers are *Offered*, so the function is loaded, and the query is *Live*.
        unsafe { gl.query_counter(NativeQuery(query), glow::TIMESTAMP) }
    }

    fn query_result(&self, kind: QueryKind, name: Name) -> Option<u64> {
        let (gl, query) = (&self.functions, NativeQuery(name));
        let passed_earlier = self.passed_earlier.borrow().contains(&name);
        // SAFETY: this kind is *Offered*, and the query is *Live*. Each name gives one value, and no
        // query buffer is bound to turn its pointer into an offset.
        unsafe {
            let available = gl.get_query_parameter_u32(query, glow::QUERY_RESULT_AVAILABLE) != 0;
            available.then(|| match kind {
                QueryKind::Time => gl.get_query_parameter_u64(query, glow::QUERY_RESULT),
                QueryKind::Samples => (passed_earlier
                    || gl.get_query_parameter_u32(query, glow::QUERY_RESULT) != 0)
                    .into(),
            })
        }
    }

    fn has_passed(&self, fence: Name) -> bool {
        let fence = self.fences.borrow()[fence.get() as usize - 1];
        // SAFETY: the table has only fences that have not been deleted.
        let status = unsafe {
            self.functions
                .client_wait_sync(fence, glow::SYNC_FLUSH_COMMANDS_BIT, 0)
        };
        status != glow::TIMEOUT_EXPIRED
    }

    fn timestamp(&self) -> i64 {
        let time = if self.capabilities.timestamp_bits == 0 {
            None
        } else if self.has(Quirk::TimestampQuery) {
            self.timestamp_by_query()
        } else {
            self.timestamp_at_once()
        };
        time.unwrap_or(0)
    }

    fn timers_disjoint(&self) -> bool {
        // Desktop GL promises timers that never are.
        self.dialect() != Dialect::Core330
        // SAFETY: timers are *Offered*, and this name gives one value.
        && unsafe { self.functions.get_parameter_i32(gl::GPU_DISJOINT_EXT) } != 0
    }
}
