//! Collects the GL calls of the page on this thread, each with the script's stack.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;

use rquickjs::{Ctx, Exception, Object, Result};

/// Deep enough to get from inside an engine back to the page.
const STACK_FRAMES: u32 = 40;

#[derive(Default)]
pub struct Tape {
    /// The calls, as the library's recorder writes them.
    pub bytes: Vec<u8>,
    /// Each stack is that of the calls from the previous offset in `bytes` up to this one.
    pub stacks: Vec<(usize, Rc<str>)>,
    distinct_stacks: HashSet<Rc<str>>,
}

thread_local! {
    static TAPE: RefCell<Option<Tape>> = const { RefCell::new(None) };
    static LACKS_STACK: Cell<bool> = const { Cell::new(false) };
}

pub fn start(ctx: &Ctx) -> Result<()> {
    TAPE.set(Some(Tape::default()));
    webgl_native::recording::listen(|call| {
        TAPE.with_borrow_mut(|tape| {
            if let Some(tape) = tape {
                tape.bytes.extend_from_slice(call);
                LACKS_STACK.set(true);
            }
        });
    });
    (ctx.globals().get::<_, Object>("Error")?).set("stackTraceLimit", STACK_FRAMES)
}

pub fn stop() -> Tape {
    TAPE.take().unwrap_or_default()
}

/// Is called as each native function returns.
pub fn note_caller(ctx: &Ctx) {
    if !LACKS_STACK.take() {
        return;
    }
    let error = Exception::from_message(ctx.clone(), "").ok();
    let stack = error.and_then(|it| it.stack()).unwrap_or_default();
    TAPE.with_borrow_mut(|tape| {
        if let Some(tape) = tape {
            let known = tape.distinct_stacks.get(&*stack).cloned();
            let stack = known.unwrap_or_else(|| stack.into());
            tape.distinct_stacks.insert(stack.clone());
            tape.stacks.push((tape.bytes.len(), stack));
        }
    });
}
