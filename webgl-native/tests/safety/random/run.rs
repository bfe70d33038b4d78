//! One random program while it runs: what it holds, and what is checked after each of its calls.

use std::{
    cell::{Cell, RefCell},
    fmt::Debug,
    hash::{DefaultHasher, Hash, Hasher},
};

use webgl_native::{
    Canvas, GLenum, WebGl2RenderingContext, WebGlBuffer, WebGlFramebuffer, WebGlRenderbuffer,
    WebGlRenderingContext, WebGlShader, WebGlTimerQuery, WebGlVertexArrayObject, gl,
};

use super::{
    dice::Dice,
    observer::Observer,
    pool::Pool,
    steps::{self, Extensions, Program, Texture, webgl2},
    tally::Tally,
};

/// Makes one call of the program, and checks it: `call!(run, gl.clear(mask))`.
macro_rules! call {
    ($run:ident, $on:ident.$method:ident($($argument:expr),* $(,)?)) => {
        call!(@bind $run, $on.$method [] $($argument,)*)
    };
    (@bind $run:ident, $on:ident.$method:ident [$($bound:ident)*] $next:expr, $($rest:expr,)*) => {
        // Unlike `let`, `match` keeps the argument's temporaries alive.
        match $next {
            argument => call!(@bind $run, $on.$method [$($bound)* argument] $($rest,)*),
        }
    };
    (@bind $run:ident, $on:ident.$method:ident [$($bound:ident)*]) => {
        if $run.begin(stringify!($method), &[$(&$bound),*]) {
            $run.end(stringify!($method), $on.$method($($bound),*))
        } else {
            Default::default()
        }
    };
}
pub(super) use call;

/// What became of one call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    name: &'static str,
    error: GLenum,
    /// A hash of all the pixels that the program had read before it.
    pixels: u64,
}

impl Outcome {
    /// Lack of memory may destroy the storage that was to be replaced, and a loss destroys it all.
    fn was_refused(self) -> bool {
        !matches!(
            self.error,
            gl::NO_ERROR | gl::OUT_OF_MEMORY | gl::CONTEXT_LOST_WEBGL
        )
    }
}

/// How a program is checked.
pub enum Checks {
    /// After each call, compare our state with the driver's and with what it was before.
    Audit,
    /// Only ask for the driver's faults. An audit does work that the library puts off, and so
    /// would hide a mistake in putting it off.
    Faults,
    /// As `Faults`, but leave out the calls that were refused in an earlier run, and expect the
    /// same results from the rest.
    Repeat(Vec<Outcome>),
}

#[derive(Default)]
pub struct Objects {
    pub vertex_buffers: Pool<WebGlBuffer>,
    pub index_buffers: Pool<WebGlBuffer>,
    pub textures: Pool<Texture>,
    pub renderbuffers: Pool<WebGlRenderbuffer>,
    pub framebuffers: Pool<WebGlFramebuffer>,
    pub shaders: Pool<WebGlShader>,
    pub programs: Pool<Program>,
    pub program_in_use: RefCell<Program>,
    pub vertex_arrays: Pool<WebGlVertexArrayObject>,
    pub queries: Pool<WebGlTimerQuery>,
    pub webgl2: webgl2::Objects,
}

pub struct Run {
    pub gl: WebGlRenderingContext,
    /// The same context, if it is for WebGL 2.
    pub gl2: Option<WebGl2RenderingContext>,
    pub dice: Dice,
    pub objects: Objects,
    pub extensions: Extensions,
    /// The canvas of another context on the same thread.
    pub neighbour: Canvas,
    seed: u64,
    checks: Checks,
    traces: bool,
    /// What other code does before each call.
    interrupt: RefCell<Box<dyn FnMut()>>,
    observer: RefCell<Observer>,
    pixels: Cell<u64>,
    outcomes: RefCell<Vec<Outcome>>,
    tally: RefCell<Tally>,
}

impl Run {
    pub fn new(
        seed: u64,
        dice: Dice,
        gl: WebGlRenderingContext,
        neighbour: Canvas,
        checks: Checks,
        interrupt: Box<dyn FnMut()>,
    ) -> Self {
        Self {
            gl2: gl.as_webgl2(),
            gl,
            dice,
            objects: Objects::default(),
            extensions: Extensions::default(),
            neighbour,
            seed,
            checks,
            traces: std::env::var_os("SAFETY_TRACE").is_some(),
            interrupt: RefCell::new(interrupt),
            observer: RefCell::default(),
            pixels: Cell::default(),
            outcomes: RefCell::default(),
            tally: RefCell::default(),
        }
    }

    /// Takes steps until at least `calls` calls have been made.
    pub fn complete(self, calls: usize) -> (Tally, Vec<Outcome>) {
        let mut next_step = steps::start(&self);
        while self.outcomes.borrow().len() < calls {
            next_step();
        }
        (self.tally.take(), self.outcomes.take())
    }

    pub fn note_pixels(&self, pixels: &[u8]) {
        let mut hasher = DefaultHasher::new();
        (self.pixels.get(), pixels).hash(&mut hasher);
        self.pixels.set(hasher.finish());
    }

    pub fn note_capture(&self) {
        self.tally.borrow_mut().captures += 1;
    }

    /// Asks something for the program's own use. An error in that is not one of its own.
    pub fn peek<T>(&self, question: impl FnOnce(&WebGlRenderingContext) -> T) -> T {
        let answer = question(&self.gl);
        while self.gl.get_error() != gl::NO_ERROR {}
        answer
    }

    /// Whether the last call raised no error.
    pub fn succeeded(&self) -> bool {
        let outcomes = self.outcomes.borrow();
        outcomes
            .last()
            .is_some_and(|last| last.error == gl::NO_ERROR)
    }

    /// Returns whether to make the call.
    pub fn begin(&self, name: &'static str, arguments: &[&dyn Debug]) -> bool {
        self.interrupt.borrow_mut()();
        let mut outcomes = self.outcomes.borrow_mut();
        if let Checks::Repeat(earlier) = &self.checks
            && earlier[outcomes.len()].was_refused()
        {
            let skipped = earlier[outcomes.len()];
            outcomes.push(skipped);
            return false;
        }
        if self.traces {
            let short = |argument| format!("{:.100}", format!("{argument:?}"));
            let arguments: Vec<_> = arguments.iter().map(short).collect();
            eprintln!("{:5} {name}({})", outcomes.len(), arguments.join(", "));
        }
        true
    }

    pub fn end<T>(&self, name: &'static str, result: T) -> T {
        self.check(name);
        result
    }

    fn check(&self, name: &'static str) {
        let gl = &self.gl;
        let outcome = Outcome {
            name,
            error: gl.get_error(),
            pixels: self.pixels.get(),
        };
        if self.traces && outcome.error != gl::NO_ERROR {
            eprintln!("        {}", gl.last_error().unwrap());
        }
        let mut tally = self.tally.borrow_mut();
        let (made, valid) = tally.calls.entry(name).or_default();
        *made += 1;
        *valid += u64::from(outcome.error == gl::NO_ERROR && !gl.is_context_lost());

        let mut outcomes = self.outcomes.borrow_mut();
        // Asking ends the batch of commands, and long batches must be tried too.
        let asks = !matches!(self.checks, Checks::Repeat(_)) || outcomes.len().is_multiple_of(500);
        let mut faults = if asks {
            gl.take_driver_faults()
        } else {
            Vec::new()
        };
        match &self.checks {
            Checks::Audit => {
                let change = self.observer.borrow_mut().look(self, outcome.was_refused());
                faults.extend(change.map(|change| format!("it was refused, but {change}")));
                faults.extend(gl.audit());
            }
            Checks::Faults => {}
            Checks::Repeat(earlier) => assert_eq!(outcome, earlier[outcomes.len()]),
        }
        assert!(faults.is_empty(), "after {name}: {faults:#?}");
        outcomes.push(outcome);
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let (call, seed) = (self.outcomes.borrow().len(), self.seed);
            eprintln!("Failed at call {call}. Replay it with SAFETY_SEED={seed} SAFETY_TRACE=1");
        }
    }
}
