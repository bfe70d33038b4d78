//! Runs one page in QuickJS.
//!
//! The DOM and the event loop are the ES modules in `js/`. What they cannot do in JavaScript they
//! import from `native.js`, whose functions are the `NATIVES` tables here.

mod buffers;
mod call;
mod modules;
mod painting;
mod pictures;
mod platform;
mod text;
mod webgl;

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use rquickjs::{
    CatchResultExt, Context, Ctx, Function, JsLifetime, Module, Object, Runtime, Value,
};

use pictures::Picture;
pub use platform::decode_text;
pub use webgl::driver_kind;

const SCRIPT_STACK_BYTES: usize = 8 << 20;

/// Something that happened while a page ran.
pub enum Event {
    /// An assertion held.
    Passed,
    /// An assertion did not.
    Failed(String),
    /// An exception went uncaught, or the driver raised an error.
    Error(String),
    /// The page or the library wrote to the console.
    Console(String),
}

/// A page to run.
pub struct Page<'a> {
    /// The folder that the page is served from. It can read nothing outside.
    pub root: &'a Path,
    /// The page's file, from `root`.
    pub path: &'a Path,
    pub report: fn(Event),
}

/// What the native functions need to know, kept in the JavaScript context.
struct Environment<'js> {
    root: PathBuf,
    report: fn(Event),
    /// What the JavaScript side provides for Rust to use.
    hooks: Object<'js>,
}

// SAFETY: `Changed` differs from `Self` only in the lifetime of the JavaScript value.
unsafe impl<'js> JsLifetime<'js> for Environment<'js> {
    type Changed<'to> = Environment<'to>;
}

fn environment<'a, 'js>(ctx: &'a Ctx<'js>) -> impl std::ops::Deref<Target = Environment<'js>> + 'a {
    ctx.userdata::<Environment>()
        .expect("the environment is stored before any script runs")
}

fn hook<'js, T: rquickjs::FromJs<'js>>(ctx: &Ctx<'js>, name: &str) -> rquickjs::Result<T> {
    environment(ctx).hooks.get(name)
}

impl Page<'_> {
    /// Runs a page that reports to `webglTestHarness`, and returns whether it said it had finished.
    pub fn run_test(&self) -> Result<bool> {
        self.run(None, |main, path| {
            main.get::<_, Function>("runTest")?.call((path,))
        })
    }

    /// Runs a page up to an animation frame, and returns what its first canvas shows, as a PNG.
    pub fn run_frames(&self, frame: u32, time_limit: Duration) -> Result<Option<Vec<u8>>> {
        let deadline = Instant::now() + time_limit;
        let png = self.run(Some(deadline), |main, path| {
            let canvas: Value = main.get::<_, Function>("runFrames")?.call((path, frame))?;
            Ok(call::unwrap::<Picture>(&canvas).and_then(|canvas| canvas.shown_as_png()))
        });
        ensure!(
            png.is_ok() || Instant::now() < deadline,
            "the page did not reach frame {frame} in {} s; --timeout gives it longer",
            time_limit.as_secs()
        );
        png
    }

    /// Starts the engine, and gives `entry` the exports of `main.js` and the page's path.
    fn run<T: Send>(
        &self,
        deadline: Option<Instant>,
        entry: impl FnOnce(Object, Vec<String>) -> rquickjs::Result<T> + Send,
    ) -> Result<T> {
        let path = self.path.iter().map(|name| name.to_string_lossy().into());
        let run = || {
            let runtime = new_runtime(deadline)?;
            Context::full(&runtime)?.with(|ctx| {
                self.load_host(&ctx)
                    .and_then(|main| entry(main, path.collect()))
                    .catch(&ctx)
                    .map_err(|error| anyhow!("{error}"))
            })
        };
        // Main threads differ in stack size, and scripts must overflow theirs before the real one.
        thread::scope(|scope| {
            thread::Builder::new()
                .stack_size(2 * SCRIPT_STACK_BYTES)
                .spawn_scoped(scope, run)?
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    fn load_host<'js>(&self, ctx: &Ctx<'js>) -> rquickjs::Result<Object<'js>> {
        ctx.store_userdata(Environment {
            root: self.root.to_owned(),
            report: self.report,
            hooks: Object::new(ctx.clone())?,
        })?;
        Module::import(ctx, modules::MAIN)?.finish()
    }
}

fn new_runtime(deadline: Option<Instant>) -> Result<Runtime> {
    let runtime = Runtime::new()?;
    runtime.set_max_stack_size(SCRIPT_STACK_BYTES);
    runtime.set_loader(modules::Modules, modules::Modules);
    runtime.set_host_promise_rejection_tracker(Some(Box::new(|ctx, promise, reason, handled| {
        // Until the hook exists only the host is loading, and its failure is reported anyway.
        let _ = hook(&ctx, "trackRejection")
            .and_then(|track: Function| track.call::<_, ()>((promise, reason, handled)));
    })));
    if let Some(deadline) = deadline {
        runtime.set_interrupt_handler(Some(Box::new(move || Instant::now() > deadline)));
    }
    Ok(runtime)
}

/// Sends the library's explanations of errors to `report`, as a browser's console would show them.
pub fn show_library_messages(report: fn(Event)) {
    struct Console(fn(Event));

    impl log::Log for Console {
        fn enabled(&self, metadata: &log::Metadata) -> bool {
            metadata.level() <= log::max_level()
        }

        fn log(&self, record: &log::Record) {
            // Each message starts with its caller's place, which here is only the binding.
            let text = record.args().to_string();
            let place = text.split_once(": ").filter(|it| it.0.contains(".rs:"));
            self.0(Event::Console(place.map_or(&*text, |it| it.1).to_owned()));
        }

        fn flush(&self) {}
    }

    if log::set_logger(Box::leak(Box::new(Console(report)))).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
}
