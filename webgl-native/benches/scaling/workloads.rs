//! Each workload does `count` of something, checks that it was done, and gives the time.

use std::time::{Duration, Instant};

use webgl_native::prelude::*;

pub struct Workload {
    pub name: &'static str,
    /// The smaller of the two counts.
    pub count: usize,
    pub time: fn(usize) -> Result<Duration>,
}

const fn workload(
    name: &'static str,
    count: usize,
    time: fn(usize) -> Result<Duration>,
) -> Workload {
    Workload { name, count, time }
}

pub const WORKLOADS: [Workload; 5] = [
    workload("timers", 3000, timers),
    workload("frames", 3000, frames),
    workload("listeners", 3000, listeners),
    workload("loads", 1000, loads),
    workload("uniforms", 100, uniforms),
];

/// Times `set_up` and three frames, in which `calls` callbacks must count themselves.
fn time_window(calls: usize, set_up: impl FnOnce(&Window<usize>)) -> Result<Duration> {
    let (window, mut called) = (Window::headless(1, 1), 0);
    let start = Instant::now();
    set_up(&window);
    window.step(&mut called, 3)?;
    let time = start.elapsed();
    assert_eq!(called, calls);
    Ok(time)
}

/// Adds `count` callbacks, and then removes every second one.
fn add_and_halve(count: usize, add: impl Fn(usize) -> CallbackId, remove: impl Fn(CallbackId)) {
    let ids: Vec<_> = (0..count).map(add).collect();
    ids.into_iter().step_by(2).for_each(remove);
}

fn timers(count: usize) -> Result<Duration> {
    time_window(count, |window| {
        // Scattered from 26 to 49 ms, so that an interval too is due once in three frames.
        let delay = |index| 26.0 + (index * 7919 % 2300) as f64 / 100.0;
        let timeout = |index| window.set_timeout(|called| *called += 1, delay(index));
        let interval = |index| window.set_interval(|called| *called += 1, delay(index));
        add_and_halve(count, timeout, |id| window.clear_timeout(id));
        add_and_halve(count, interval, |id| window.clear_interval(id));
    })
}

fn frames(count: usize) -> Result<Duration> {
    time_window(count / 2, |window| {
        let request = |_| window.request_animation_frame(|called, _| *called += 1);
        add_and_halve(count, request, |id| window.cancel_animation_frame(id));
    })
}

fn listeners(count: usize) -> Result<Duration> {
    time_window(count / 2 + count, |window| {
        let listen = |_| window.on_focus(|called| *called += 1);
        add_and_halve(count, listen, |id| window.remove_event_listener(id));
        window.dispatch_event(Event::Focus);
        window.on_blur(|called| *called += 1);
        (0..count).for_each(|_| window.dispatch_event(Event::Blur));
    })
}

fn loads(count: usize) -> Result<Duration> {
    time_window(count, |window| {
        for _ in 0..count {
            let path = asset!("tests/page/fixtures/files/grey.png");
            window.load_image(path, |called, _| *called += 1);
        }
    })
}

fn uniforms(count: usize) -> Result<Duration> {
    let names: Vec<_> = (0..count).map(|index| format!("u{index}")).collect();
    let terms: String = names.iter().map(|name| format!("sum += {name};")).collect();
    let vertex = format!(
        "uniform float {}; void main() {{ float sum = 0.0; {terms} gl_Position = vec4(sum); }}",
        names.join(", ")
    );
    let gl = create_canvas(1, 1).get_context()?;
    let fragment = "void main() { gl_FragColor = vec4(1); }";
    let program = create_program_from_sources(&gl, &vertex, fragment)?;
    let start = Instant::now();
    for name in names.iter().cycle().take(20 * count) {
        assert!(!gl.get_uniform_location(&program, name).is_null());
    }
    Ok(start.elapsed())
}
