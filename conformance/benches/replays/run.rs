//! The list of scenes, and the two sides that play them.

use std::{cell::RefCell, env, rc::Rc};

use anyhow::{Context, Result, bail, ensure};
use conformance::recording::{Entry, Player};
use glow::HasContext;
use glutin::prelude::*;
use webgl_native::gl;

use crate::{
    egl,
    measure::{
        Row, Side, compare, draws_nothing, print_header, print_row, settle_allocator, setup_count,
        wanted_names,
    },
    raw::RawPlayer,
    script::{STEADY_FRAMES, Script},
};

/// Each has its name, its page in `engines`, and a frame by which it has become steady.
const SCENES: &[(&str, &str, u32)] = &[
    ("three_crowd", "crowds/three.html", 6),
    ("three_shadows", "webgl2/three-shadows.html", 40),
    ("babylon_crowd", "crowds/babylon.html", 30),
    ("babylon_shadows", "webgl2/babylon-shadows.html", 30),
    ("pixi_crowd", "crowds/pixi.html", 10),
    ("pixi_filters", "webgl2/pixi-filters.html", 10),
];

const ROUNDS: usize = 20;

pub fn main() -> Result<()> {
    if draws_nothing() && env::var_os("GALLIUM_THREAD").is_none() {
        // With its own thread, this driver of Mesa 22 crashes on a large write to a buffer in use.
        // SAFETY: no other thread has started.
        unsafe { env::set_var("GALLIUM_THREAD", "0") };
    }
    let names = wanted_names();
    let known: Vec<_> = SCENES.iter().map(|scene| scene.0).collect();
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        bail!("there is no scene {name}, only {}", known.join(", "));
    }
    settle_allocator();
    print_header();
    for &(name, page, frame) in SCENES {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            time_scene(name, page, frame).with_context(|| format!("cannot replay {name}"))?;
        }
    }
    Ok(())
}

fn time_scene(name: &'static str, page: &str, frame: u32) -> Result<()> {
    let script = Script::record(page, frame)?;
    // Frames that are not drawn are so short that a batch needs more of them.
    let passes = if draws_nothing() { 10 } else { 1 };
    let mut rounds = Vec::new();
    for setup in 0..setup_count() {
        let mut sides = [None, None];
        for side in [setup % 2, 1 - setup % 2] {
            sides[side] = Some([our_side, raw_side][side](&script, passes)?);
        }
        rounds.extend(compare(name, ROUNDS, sides.map(Option::unwrap)));
    }
    print_row(&Row(name, passes * STEADY_FRAMES, 1.0, Some(1.05)), &rounds);
    Ok(())
}

#[inline(never)]
fn play(player: &mut Player, entries: &[Entry]) -> Result<()> {
    Ok(entries.iter().try_for_each(|entry| player.play(entry))?)
}

fn our_side(script: &Script, passes: usize) -> Result<Side<'_>> {
    let mut player = Player::default();
    play(&mut player, script.all())?;
    play(&mut player, script.steady())?;
    let gl = player.context(script.context()).context("no context")?;
    let [running, resuming, reading] = [gl; 3].map(Clone::clone);
    Ok(Side {
        run: Box::new(move || {
            (0..passes).for_each(|_| play(&mut player, script.steady()).expect("a steady frame"));
            running.finish();
        }),
        resume: Box::new(move || resuming.flush()),
        pause: Box::new(|| ()),
        picture: Box::new(move || {
            assert_eq!(reading.get_error(), gl::NO_ERROR);
            reading.canvas().shown().rgba().to_vec()
        }),
    })
}

fn raw_side(script: &Script, passes: usize) -> Result<Side<'_>> {
    let (gl, context) = egl::new_context();
    let (gl, context) = (Rc::new(gl), Rc::new(context));
    // SAFETY: the context is current, and the calls are the script's, in its order.
    let player = unsafe {
        let mut player = RawPlayer::new(gl.clone(), script);
        for entry in script.all().iter().chain(script.steady()) {
            let name = entry.call.name();
            (player.play(std::slice::from_ref(entry))).with_context(|| format!("in {name}"))?;
            let error = gl.get_error();
            ensure!(error == 0, "raw GL has error {error:#x} in {name}");
        }
        Rc::new(RefCell::new(player))
    };
    context.make_not_current_in_place()?;
    let (reader, resuming) = (player.clone(), context.clone());
    Ok(Side {
        // SAFETY: each batch starts with `resume`, and the steady frames can be repeated.
        run: Box::new(move || unsafe {
            let mut player = player.borrow_mut();
            (0..passes).for_each(|_| player.play(script.steady()).expect("a steady frame"));
            gl.finish();
        }),
        resume: Box::new(move || resuming.make_current_surfaceless().expect("a context")),
        pause: Box::new(move || context.make_not_current_in_place().expect("no context")),
        // SAFETY: this too follows `resume`.
        picture: Box::new(move || unsafe { reader.borrow().shown() }),
    })
}
