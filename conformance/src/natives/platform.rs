//! The natives behind scripts and reporting.

use std::thread;
use std::time::Duration;

use rquickjs::context::EvalOptions;
use rquickjs::module::Declared;
use rquickjs::{Ctx, Module, Result, Value};

use crate::engine::call::{Native, natives};
use crate::engine::environment::report;
use crate::engine::memory;
use crate::event::Event;

pub const NATIVES: &[Native] = natives! { call;
    evaluate(source: String, url: String) => evaluate(call.ctx(), source, url)?;
    evaluateModule(source: String, url: String) =>
        declare_module(call.ctx(), &url, source)?.eval()?.1.into_value();
    runMicrotasks() => run_microtasks(call.ctx());
    collectGarbage() => memory::collect(call.ctx());
    sleep(milliseconds: f64) => thread::sleep(Duration::from_micros((milliseconds * 1e3) as u64));

    reportPassed() => report(call.ctx(), Event::Passed);
    reportFailed(text: String) => report(call.ctx(), Event::Failed(text));
    reportUncaught(text: String) => report(call.ctx(), Event::Error(format!("uncaught {text}")));
    reportMissing(text: String) => report(call.ctx(), Event::Missing(text));
    reportConsole(text: String) => report(call.ctx(), Event::Console(text));
};

/// Compiles one of the page's modules.
pub fn declare_module<'js>(
    ctx: &Ctx<'js>,
    url: &str,
    source: String,
) -> Result<Module<'js, Declared>> {
    let module = Module::declare(ctx.clone(), url, source)?;
    module.meta()?.set("url", url)?;
    Ok(module)
}

fn evaluate(ctx: &Ctx, source: String, url: String) -> Result<()> {
    let mut options = EvalOptions::default();
    options.strict = false;
    options.filename = Some(url);
    ctx.eval_with_options::<Value, _>(source, options).map(drop)
}

fn run_microtasks(ctx: &Ctx) {
    while let Err(error) = ctx.drain_jobs() {
        report(ctx, Event::Error(format!("uncaught {error}")));
    }
}
