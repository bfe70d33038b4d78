//! Runs a page's tasks and frames from a window's callbacks.

use std::rc::Rc;

use rquickjs::convert::List;
use rquickjs::{Function, Object, Value};
use webgl_native::{CallbackId, Result, Window};

use super::engine::{Engine, Live};
use super::input;
use super::mirror::Mirror;
use super::rehearsal::Rehearsal;
use crate::engine::opaque;
use crate::event::{Event, Listener};
use crate::host::Host;
use crate::natives::pictures::Picture;

/// The modes, as `modes.js` names them.
const POINTER_LOCK: &str = "PointerLock";
const FULLSCREEN: &str = "Fullscreen";

/// A page whose first WebGL canvas fills a window. It is the state to run that window with.
///
/// ```no_run
/// use conformance::{Host, Rehearsal, Site, Viewer};
/// use webgl_native::Window;
///
/// let host = Host::new(Site::new("page.html".as_ref(), None)?, |event| eprintln!("{event:?}"));
/// let rehearsal = Rehearsal::run(&host, 1280, 720)?;
/// let (width, height) = rehearsal.window_size();
/// let window = Window::new("Page", width, height)?;
/// window.run(Viewer::new(&host, rehearsal, &window)?)?;
/// # Ok::<(), webgl_native::Error>(())
/// ```
pub struct Viewer {
    engine: Engine,
    listener: Listener,
    rehearsal: Rehearsal,
    window: Window<Self>,
    /// Whether the page has the window's canvas, or is expected to take it.
    is_lent: bool,
    mirror: Option<Mirror>,
    timer: CallbackId,
    awaits_frame: bool,
    notes_given: Vec<&'static str>,
}

impl Viewer {
    /// Loads the page, which `window` then runs. The host's time limit does not apply.
    ///
    /// # Errors
    /// The page cannot be read. Its own mistakes are events.
    pub fn new(host: &Host, rehearsal: Rehearsal, window: &Window<Self>) -> Result<Self> {
        let mut viewer = Self {
            engine: Engine::new(host.site.clone(), host.listener.clone())?,
            listener: host.listener.clone(),
            rehearsal,
            window: window.clone(),
            is_lent: rehearsal.canvas_number.is_some(),
            mirror: None,
            timer: CallbackId::default(),
            awaits_frame: false,
            notes_given: Vec::new(),
        };
        viewer.listen();
        viewer.send(|live| {
            let loan = live.object()?;
            let picture = Rc::new(Picture::Canvas(window.canvas()));
            loan.set("picture", opaque::wrap(picture, live.object()?)?)?;
            loan.set("number", rehearsal.canvas_number)?;
            let clock = window.clone();
            let clock = Function::new(live.ctx().clone(), move || clock.now())?;
            let sizes = [rehearsal.window_size(), rehearsal.page_size];
            let [size, page_size] = sizes.map(|(width, height)| vec![width, height]);
            let (url, ratio) = (
                String::from(host.site.page_url()),
                window.device_pixel_ratio(),
            );
            live.call("load", (url, clock, loan, size, page_size, ratio))
        })?;
        // A window manager may have given it another size.
        if (window.inner_width(), window.inner_height()) != rehearsal.window_size() {
            viewer.resize()?;
        }
        Ok(viewer)
    }

    /// The window that shows the page: the first, unless the page has replaced that one's canvas.
    pub fn window(&self) -> &Window<Self> {
        &self.window
    }

    fn listen(&self) {
        let window = &self.window;
        window.on_mouse_down(|it, event| it.send(|live| input::mouse(live, "mousedown", event)));
        window.on_mouse_up(|it, event| it.send(|live| input::mouse(live, "mouseup", event)));
        window.on_mouse_move(|it, event| it.send(|live| input::mouse(live, "mousemove", event)));
        window.on_mouse_leave(|it, event| it.send(|live| input::mouse(live, "mouseleave", event)));
        window.on_double_click(|it, event| it.send(|live| input::mouse(live, "dblclick", event)));
        window.on_wheel(|it, event| it.send(|live| input::wheel(live, event)));
        window.on_key_down(|it, event| it.send(|live| input::key(live, "keydown", event)));
        window.on_key_up(|it, event| it.send(|live| input::key(live, "keyup", event)));
        window.on_focus(|it| it.send(|live| live.call("setFocus", (true,))));
        window.on_blur(|it| it.send(|live| live.call("setFocus", (false,))));
        window.on_resize(Self::resize);
        window.on_pointer_lock_change(|it| it.settle(POINTER_LOCK, false));
        window.on_pointer_lock_error(|it| it.settle(POINTER_LOCK, true));
        window.on_fullscreen_change(|it| it.settle(FULLSCREEN, false));
        window.on_fullscreen_error(|it| it.settle(FULLSCREEN, true));
        window.on_close(|it| it.send(|live| live.call("close", ())));
        window.on_context_lost(|it, event| {
            let is_mirror = it.mirror.is_some();
            it.send(|live| {
                if is_mirror || !live.call::<bool>("contextEvent", ("webglcontextlost",))? {
                    event.prevent_default();
                }
                Ok(())
            })
        });
        window.on_context_restored(|it| {
            it.mirror = None;
            it.send(|live| live.call("contextEvent", ("webglcontextrestored",)))
        });
    }

    fn resize(&mut self) -> Result {
        let window = &self.window;
        let state = (
            window.inner_width(),
            window.inner_height(),
            window.device_pixel_ratio(),
        );
        self.send(|live| live.call("resize", state))
    }

    fn settle(&mut self, mode: &str, is_refused: bool) -> Result {
        let is_on = match mode {
            POINTER_LOCK => self.window.has_pointer_lock(),
            _ => self.window.is_fullscreen(),
        };
        self.send(|live| live.call("settleMode", (mode, is_on, is_refused)))
    }

    fn pass_on_requests(&mut self) -> Result {
        let requests: Vec<List<(String, bool)>> =
            self.engine.run(|live| live.call("takeRequests", ()))?;
        for List((mode, is_wanted)) in requests {
            match (mode.as_str(), is_wanted) {
                (POINTER_LOCK, true) => self.window.request_pointer_lock(),
                (POINTER_LOCK, false) => self.window.exit_pointer_lock(),
                (_, true) => self.window.request_fullscreen(),
                (_, false) => self.window.exit_fullscreen(),
            }
        }
        Ok(())
    }

    /// Runs some of the page's code, and then a frame, to show whatever that drew.
    fn send(&mut self, work: impl FnOnce(&Live) -> rquickjs::Result<()>) -> Result {
        self.engine.run(work)?;
        self.plan(true)
    }

    fn plan(&mut self, may_have_drawn: bool) -> Result {
        self.pass_on_requests()?;
        let (wants_frame, wait): (bool, f64) = (self.engine).run(|live| {
            Ok((
                live.call("wantsFrame", ())?,
                live.call("timeToNextTask", ())?,
            ))
        })?;
        if (wants_frame || may_have_drawn) && !self.awaits_frame {
            self.awaits_frame = true;
            self.window.request_animation_frame(Self::run_frame);
        }
        self.window.clear_timeout(self.timer);
        if wait.is_finite() {
            let run_tasks = |it: &mut Self| it.send(|live| live.call("runTasks", ()));
            self.timer = self.window.set_timeout(run_tasks, wait.ceil().max(0.0));
        }
        Ok(())
    }

    fn run_frame(&mut self, now: f64) -> Result {
        self.awaits_frame = false;
        let (picture, count, title): (_, u32, String) = self.engine.run(|live| {
            let frame: Object = live.call("runFrame", (now,))?;
            let picture = opaque::unwrap::<Picture>(&frame.get::<_, Value>("picture")?);
            Ok((picture, frame.get("count")?, frame.get("title")?))
        })?;
        if !title.is_empty() && title != self.window.title() {
            self.window.set_title(title);
        }
        if count > 1 {
            self.note(
                "the page has several canvases, and the window shows the first that has WebGL",
            );
        }
        match picture {
            Some(picture) => self.show(&picture)?,
            None if !self.is_lent => self.note("the page has no canvas with a context so far"),
            None => {}
        }
        self.plan(false)
    }

    fn show(&mut self, picture: &Picture) -> Result {
        match picture {
            Picture::Canvas(canvas) if *canvas == self.window.canvas() => return Ok(()),
            Picture::Canvas(_) => {
                self.note("the canvas came late or was replaced, so it is copied through memory");
                if self.is_lent {
                    self.change_window()?;
                }
            }
            // The WebGL canvas is still to come.
            _ if self.is_lent => return Ok(()),
            _ => {}
        }
        let mirror = match &self.mirror {
            Some(mirror) => mirror,
            None => self.mirror.insert(Mirror::new(&self.window.canvas())?),
        };
        mirror.show(&picture.shown());
        Ok(())
    }

    /// A window has one context for life, and this one's is the page's.
    fn change_window(&mut self) -> Result {
        let size: Vec<f64> = self.engine.run(|live| live.call("shownSize", ()))?;
        let (width, height) = self.rehearsal.fit((size[0] as u32, size[1] as u32));
        let new = self.window.open(&self.window.title(), width, height)?;
        self.window.clear_timeout(self.timer);
        std::mem::replace(&mut self.window, new).close();
        self.is_lent = false;
        self.listen();
        self.send(|live| live.call("changeWindow", (width, height)))
    }

    fn note(&mut self, note: &'static str) {
        if !self.notes_given.contains(&note) {
            self.notes_given.push(note);
            (self.listener)(Event::Console(format!("note: {note}")));
        }
    }
}
