//! What the native functions need to know, kept in the JavaScript context.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ops::Deref;

use rquickjs::{Ctx, FromJs, JsLifetime, Object, Result};

use crate::event::{Event, Listener};
use crate::site::Site;

pub struct Environment<'js> {
    pub site: Site,
    pub listener: Listener,
    /// What the JavaScript side provides for Rust to use.
    pub hooks: Object<'js>,
    /// The waiting tasks, by when they are due and then by their numbers.
    pub agenda: RefCell<BTreeSet<(u64, u64)>>,
    /// The native memory that the page has taken since garbage was last collected.
    pub recent_bytes: Cell<u64>,
}

// SAFETY: `Changed` differs from `Self` only in the lifetime of the JavaScript value.
unsafe impl<'js> JsLifetime<'js> for Environment<'js> {
    type Changed<'to> = Environment<'to>;
}

impl<'js> Environment<'js> {
    pub fn install(ctx: &Ctx<'js>, site: Site, listener: Listener) -> Result<()> {
        ctx.store_userdata(Self {
            site,
            listener,
            hooks: Object::new(ctx.clone())?,
            agenda: RefCell::default(),
            recent_bytes: Cell::default(),
        })?;
        Ok(())
    }
}

pub fn environment<'a, 'js>(ctx: &'a Ctx<'js>) -> impl Deref<Target = Environment<'js>> + 'a {
    ctx.userdata::<Environment>()
        .expect("the environment is stored before any script runs")
}

pub fn hook<'js, T: FromJs<'js>>(ctx: &Ctx<'js>, name: &str) -> Result<T> {
    environment(ctx).hooks.get(name)
}

pub fn report(ctx: &Ctx, event: Event) {
    (environment(ctx).listener)(event);
}
