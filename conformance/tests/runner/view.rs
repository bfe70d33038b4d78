//! A page in a window that is off screen. `.ci/view` drives one with real input.

use std::sync::{Arc, Mutex};

use conformance::{Host, Rehearsal, Site, Viewer};
use webgl_native::{Event, KeyboardEvent, MouseEvent, WheelEvent, Window};

use crate::{Folder, Run};

const GREEN: &str = "const paint = (canvas, red = 0) => {
    const gl = canvas.getContext('webgl');
    gl.clearColor(red, 1, 0, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    return gl;
}";

struct View {
    window: Window<Viewer>,
    viewer: Viewer,
    lines: Arc<Mutex<Vec<String>>>,
    _folder: Folder,
}

impl View {
    fn of(markup: &str, script: &str) -> Self {
        let folder = Folder::new();
        folder.write(
            "page.html",
            format!("<!doctype html>{markup}<script>{GREEN}; {script}</script>"),
        );
        let lines = Arc::new(Mutex::new(Vec::new()));
        let heard = lines.clone();
        let host = Host::new(
            Site::new(&folder.path("page.html"), None).unwrap(),
            move |event| {
                heard.lock().unwrap().push(match event {
                    conformance::Event::Console(text) => text,
                    other => format!("{other:?}"),
                });
            },
        );
        let rehearsal = Rehearsal::run(&host, 400, 300).unwrap();
        let (width, height) = rehearsal.window_size();
        let window = Window::headless(width, height);
        let mut viewer = Viewer::new(&host, rehearsal, &window).unwrap();
        window.step(&mut viewer, 1).unwrap();
        Self {
            window,
            viewer,
            lines,
            _folder: folder,
        }
    }

    /// What the page has logged, up to two frames after `events`.
    fn after(&mut self, events: impl IntoIterator<Item = Event>) -> String {
        events
            .into_iter()
            .for_each(|event| self.viewer.window().dispatch_event(event));
        self.window.step(&mut self.viewer, 2).unwrap();
        std::mem::take(&mut *self.lines.lock().unwrap()).join(", ")
    }

    fn first_pixel(&self) -> Vec<u8> {
        self.viewer.window().screenshot().data()[..4].to_vec()
    }
}

fn at(x: f32, button: u32, buttons: u32) -> MouseEvent {
    MouseEvent {
        button,
        buttons,
        ..MouseEvent::new(x, 5.0)
    }
}

#[test]
fn a_drag_fires_a_browsers_events_in_its_order() {
    let mut view = View::of(
        "<canvas id=c width=40 height=20></canvas>",
        "paint(c);
        for (const type of 'pointerdown pointermove pointerup mousedown mousemove mouseup click contextmenu gotpointercapture lostpointercapture'.split(' '))
            addEventListener(type, (e) => console.log(type, e.target.localName, e.offsetX));
        c.onmouseenter = () => console.log('enter');
        c.onpointerdown = (e) => { if (e.button) return c.setPointerCapture(e.pointerId), false };",
    );
    let drag = |button, buttons| {
        [
            Event::MouseDown(at(3.5, button, buttons)),
            Event::MouseMove(at(50.0, 0, buttons)),
            Event::MouseUp(at(50.0, button, 0)),
        ]
    };
    assert_eq!(
        view.after(drag(0, 1)),
        "enter, pointerdown canvas 3.5, mousedown canvas 3, pointermove html 50, mousemove html 50, \
         pointerup html 50, mouseup html 50, click html 50"
    );
    assert_eq!(
        view.after(drag(2, 2)),
        "enter, pointerdown canvas 3.5, contextmenu canvas 3, gotpointercapture canvas 50, \
         pointermove canvas 50, pointerup canvas 50, lostpointercapture canvas 50"
    );
}

#[test]
fn keys_go_to_the_focus_and_events_are_captured_and_stopped() {
    let mut view = View::of(
        "<body onkeypress='console.log(event.charCode)'><canvas id=c tabindex=0></canvas>",
        "paint(c);
        addEventListener('keydown', () => console.log(event.target.localName, event.which, event.eventPhase), true);
        c.onkeydown = (e) => (e.stopPropagation(), e.preventDefault());
        document.onkeydown = () => console.log('bubbled');
        c.onfocus = c.onblur = onblur = function (e) { console.log(e.type, this === window) };
        c.addEventListener('mousewheel', (e) => console.log(e.wheelDelta));
        document.onwheel = (e) => console.log(e.deltaY);
        document.onmousewheel = () => console.log('twice');",
    );
    let key = || Event::KeyDown(KeyboardEvent::new("a", "KeyA"));
    assert_eq!(view.after([key()]), "body 65 1, bubbled, 97");
    assert_eq!(
        view.after([Event::MouseDown(at(1.0, 0, 1)), key()]),
        "focus false, canvas 65 1"
    );
    assert_eq!(view.after([Event::Blur]), "blur false, blur true");
    assert_eq!(
        view.after([Event::Wheel(WheelEvent::new(0.0, 120.0))]),
        "-120, 120"
    );
}

#[test]
fn a_canvas_follows_the_window_or_is_stretched_over_it() {
    let script = "paint(c);
        onresize = () => console.log(c.clientWidth);
        new ResizeObserver(([{ contentRect }]) => console.log('now', contentRect.width)).observe(c);
        c.onmousemove = (e) => console.log('at', e.clientX)";
    for (width, first, expected) in [
        ("100%", 384, "now 384, 200, now 200, at 50"),
        ("100px", 100, "now 100, 100, at 25"),
    ] {
        let mut view = View::of(
            &format!("<canvas id=c style='width: {width}'></canvas>"),
            script,
        );
        assert_eq!(view.window.inner_width(), first);
        let resize = Event::Resize {
            width: 200,
            height: 100,
        };
        assert_eq!(
            view.after([resize, Event::MouseMove(at(50.0, 0, 0))]),
            expected
        );
    }
}

#[test]
fn the_first_webgl_canvas_is_the_windows_own() {
    let mut view = View::of(
        "<title>Two</title><canvas id=flat></canvas><canvas id=later></canvas>",
        "flat.getContext('2d');
        paint(later, 1);
        const own = Object.assign(document.createElement('canvas'), { width: 7 });
        paint(own);
        document.body.insertBefore(own, later);",
    );
    let notes = view.after([]);
    assert!(
        notes.contains("several canvases") && !notes.contains("copied"),
        "{notes}"
    );
    assert_eq!(view.first_pixel(), [0, 255, 0, 255]);
    assert_eq!(
        (view.window.inner_width(), view.window.title()),
        (7, "Two".into())
    );
}

#[test]
fn a_canvas_that_comes_late_or_replaces_another_is_copied() {
    for first in ["", "paint(c, 1)"] {
        let script = format!(
            "{first}; onkeyup = () => {{ c.remove(); paint(document.body.appendChild(document.createElement('canvas'))) }};
            onkeydown = () => console.log('heard')"
        );
        let mut view = View::of("<canvas id=c></canvas>", &script);
        let key = KeyboardEvent::new("a", "KeyA");
        assert!(
            view.after([Event::KeyUp(key.clone())])
                .contains("copied through memory")
        );
        assert_eq!(view.first_pixel(), [0, 255, 0, 255]);
        assert_eq!(view.after([Event::KeyDown(key)]), "heard");
    }
}

#[test]
fn a_page_outlives_its_errors_and_the_loss_of_its_context() {
    let mut view = View::of(
        "<canvas id=c></canvas>",
        "const loser = paint(c, 1).getExtension('WEBGL_lose_context');
        c.addEventListener('webglcontextlost', (e) => (e.preventDefault(), setTimeout(() => loser.restoreContext())));
        c.addEventListener('webglcontextrestored', () => paint(c));
        onblur = () => loser.loseContext();
        onfocus = function deeper() { deeper() };",
    );
    assert!(view.after([Event::Focus]).contains("uncaught RangeError"));
    assert_eq!(view.after([Event::Blur]) + &view.after([]), "");
    assert_eq!(view.first_pixel(), [0, 255, 0, 255]);
}

#[test]
fn a_page_can_lock_the_pointer_and_fill_the_screen() {
    let mut view = View::of(
        "<canvas id=c style='width: 100vw'></canvas>",
        "paint(c);
        onfocus = () => c.requestPointerLock();
        c.onmousemove = (e) => (console.log(e.movementX), document.exitPointerLock(), c.requestFullscreen());
        document.onpointerlockchange = () => console.log('locked', document.pointerLockElement === c);
        document.onfullscreenchange = () => console.log(document.fullscreenElement.clientWidth);",
    );
    assert_eq!(view.after([Event::Focus]), "locked true");
    let far = MouseEvent {
        movement_x: 7.0,
        ..at(900.0, 0, 0)
    };
    assert_eq!(view.after([Event::MouseMove(far)]), "7, locked false, 1920");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so() {
    let folder = Folder::new();
    folder.write("page.html", "<script>console.log('ran')</script>");
    let mut command = folder.command("view page.html");
    let run = Run::of(command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"));
    run.assert(2, &["error: there is no display"]);
    assert_eq!(run.text.lines().count(), 1);
    folder
        .run("view page.html --size 0x9")
        .assert(2, &["like 800x600"]);
}
