//! Timer queries. These are reached only where the timer extension is offered.

use glow::{HasContext, NativeQuery};
use webgl_api::{
    driver::{Name, ResourceKind, Timers},
    gl,
    glsl::Dialect,
};

use super::{
    gl_driver::{GlDriver, Outcome},
    quirks::Quirk,
};

impl GlDriver {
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
        let time = self.query_result(query);
        self.delete(ResourceKind::Query, query);
        time.map(u64::cast_signed)
    }
}

impl Timers for GlDriver {
    fn set_timer(&self, query: Option<Name>) {
        let gl = &self.functions;
        self.bound.timer.set(query);
        // SAFETY: timers are *Offered*, so the functions are loaded. The query is *Live*, and
        // starts and ends alternate.
        unsafe {
            match query {
                Some(query) => gl.begin_query(glow::TIME_ELAPSED, NativeQuery(query)),
                None => gl.end_query(glow::TIME_ELAPSED),
            }
        }
    }

    fn query_timestamp(&self, query: Name) {
        let gl = &self.functions;
        // SAFETY: timers are *Offered*, so the function is loaded, and the query is *Live*.
        unsafe { gl.query_counter(NativeQuery(query), glow::TIMESTAMP) }
    }

    fn query_result(&self, query: Name) -> Option<u64> {
        let (gl, query) = (&self.functions, NativeQuery(query));
        // SAFETY: timers are *Offered*, and the query is *Live*. Each name gives one value, and no
        // query buffer is bound to turn its pointer into an offset.
        unsafe {
            let available = gl.get_query_parameter_u32(query, glow::QUERY_RESULT_AVAILABLE) != 0;
            available.then(|| gl.get_query_parameter_u64(query, glow::QUERY_RESULT))
        }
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
