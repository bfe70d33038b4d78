//! An engine that runs `live.js` on the caller's thread, as a window needs.

use anyhow::{Result, anyhow};
use rquickjs::function::IntoArgs;
use rquickjs::{CatchResultExt, Context, Ctx, FromJs, Function, Module, Object};

use crate::engine::environment::{Environment, environment, hook};
use crate::event::Listener;
use crate::host::new_runtime;
use crate::modules;
use crate::site::Site;

pub struct Engine {
    context: Context,
    stack: Stack,
}

/// The exports of `live.js`.
pub struct Live<'js>(Object<'js>);

impl Engine {
    pub fn new(site: Site, listener: Listener) -> Result<Self> {
        let mut stack = Stack::new()?;
        let context = stack.run(|| {
            let context = Context::full(&new_runtime(None)?)?;
            context.with(|ctx| {
                Environment::install(&ctx, site, listener)?;
                let live = Module::import(&ctx, modules::LIVE).and_then(|it| it.finish::<Object>());
                let live = live.catch(&ctx).map_err(|error| anyhow!("{error}"))?;
                anyhow::Ok(environment(&ctx).hooks.set("live", live)?)
            })?;
            anyhow::Ok(context)
        })?;
        Ok(Self { context, stack })
    }

    pub fn run<T>(&mut self, work: impl FnOnce(&Live) -> rquickjs::Result<T>) -> Result<T> {
        self.stack.run(|| {
            self.context.with(|ctx| {
                let result = hook(&ctx, "live").and_then(|live| work(&Live(live)));
                result.catch(&ctx).map_err(|error| anyhow!("{error}"))
            })
        })
    }
}

impl<'js> Live<'js> {
    pub fn ctx(&self) -> &Ctx<'js> {
        self.0.ctx()
    }

    pub fn object(&self) -> rquickjs::Result<Object<'js>> {
        Object::new(self.ctx().clone())
    }

    pub fn call<T: FromJs<'js>>(
        &self,
        export: &str,
        arguments: impl IntoArgs<'js>,
    ) -> rquickjs::Result<T> {
        self.0.get::<_, Function>(export)?.call(arguments)
    }
}

/// The main thread's own stack may be smaller than scripts are allowed.
#[cfg(not(all(windows, target_arch = "aarch64")))]
struct Stack(corosensei::stack::DefaultStack);

#[cfg(not(all(windows, target_arch = "aarch64")))]
impl Stack {
    fn new() -> Result<Self> {
        let bytes = 2 * crate::host::SCRIPT_STACK_BYTES;
        Ok(Self(corosensei::stack::DefaultStack::new(bytes)?))
    }

    fn run<T>(&mut self, work: impl FnOnce() -> T) -> T {
        corosensei::on_stack(&mut self.0, work)
    }
}

#[cfg(all(windows, target_arch = "aarch64"))]
struct Stack;

#[cfg(all(windows, target_arch = "aarch64"))]
impl Stack {
    fn new() -> Result<Self> {
        anyhow::bail!("a page cannot be viewed on Windows for ARM; use an x86-64 build")
    }

    fn run<T>(&mut self, work: impl FnOnce() -> T) -> T {
        work()
    }
}
