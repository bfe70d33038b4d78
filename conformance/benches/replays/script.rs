//! A scene's calls, with the answers that the page was given and that its later calls rely on.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use conformance::recording::{Call, Entry, Player, Recording};
use webgl_native::prelude::{WebGl2RenderingContext, WebGlProgram, gl};

/// How many frames are timed. Two differ wherever something moves, so playing them over and over
/// leaves no more calls redundant than the page did.
pub const STEADY_FRAMES: usize = 2;

/// How a linked program numbered its inputs for the page.
pub struct Interface {
    pub attributes: Vec<(String, u32)>,
    /// The uniform blocks' names, in the order of their indices.
    pub blocks: Vec<String>,
}

/// Calls on one WebGL 2 context that all succeed, the steady ones even when they are repeated.
pub struct Script {
    entries: Vec<Entry>,
    steady_start: usize,
    /// One for each `link_program`, in order.
    pub interfaces: Vec<Interface>,
    /// How many samples the canvas has.
    pub samples: i32,
}

impl Script {
    /// The last frames of the page that draw are the steady ones, and all before them is set-up.
    pub fn record(page: &str, last_frame: u32) -> Result<Self> {
        let recording = record(page, last_frame)?;
        let drawn: Vec<_> = (1..=recording.frame_count())
            .filter_map(|frame| Some((frame, recording.frame(frame).iter().rfind(|it| draws(it))?)))
            .collect();
        let &[(last_of_setup, _), .., (last, draw)] =
            drawn
                .last_chunk::<{ STEADY_FRAMES + 1 }>()
                .with_context(|| format!("it drew only {} frames", drawn.len()))?;
        // Engines make other contexts, to see what is supported.
        let up_to = |frame| {
            let entries = (1..=frame).flat_map(|frame| recording.frame(frame));
            entries.filter(|entry| entry.context == draw.context)
        };
        let mut script = Self {
            entries: up_to(last).cloned().collect(),
            steady_start: up_to(last_of_setup).count(),
            interfaces: Vec::new(),
            samples: 0,
        };
        let links = |entry: &Entry| matches!(entry.call, Call::LinkProgram { .. });
        ensure!(
            !script.steady().iter().any(links),
            "its last frames link a program"
        );
        script.rehearse()?;
        Ok(script)
    }

    pub fn all(&self) -> &[Entry] {
        &self.entries
    }

    pub fn steady(&self) -> &[Entry] {
        &self.entries[self.steady_start..]
    }

    pub fn context(&self) -> usize {
        self.entries[0].context
    }

    /// Plays the calls with validation, and notes the answers.
    fn rehearse(&mut self) -> Result<()> {
        let mut player = Player::default();
        for entry in self
            .entries
            .iter()
            .chain(&self.entries[self.steady_start..])
        {
            player.play(entry)?;
            let gl = player.context(entry.context).and_then(|gl| gl.as_webgl2());
            let gl = gl.context("it does not use WebGL 2")?;
            match entry.call {
                Call::GetContext { .. } => {
                    self.samples = gl.get_parameter(gl::SAMPLES).as_i32().unwrap_or(0);
                }
                Call::LinkProgram { program } => {
                    self.interfaces
                        .push(interface(&gl, player.objects().get(program)));
                }
                _ => {}
            }
            let name = entry.call.name();
            ensure!(gl.get_error() == gl::NO_ERROR, "its call of {name} fails");
        }
        Ok(())
    }
}

fn draws(entry: &Entry) -> bool {
    let name = entry.call.name();
    name.contains("draw_arrays") || name.contains("draw_elements")
}

/// The page runs in a process of its own, so that it has a driver that draws even if this has not.
fn record(page: &str, last_frame: u32) -> Result<Recording> {
    let engines = Path::new(env!("CARGO_MANIFEST_DIR")).join("engines");
    ensure!(
        engines.join("node_modules").is_dir(),
        "the engines are not installed; run \
        `npm ci --prefix conformance/engines --ignore-scripts --legacy-peer-deps`"
    );
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("calls");
    let output = Command::new(env!("CARGO_BIN_EXE_conformance"))
        .args(["page", page, "--frame", &last_frame.to_string()])
        .current_dir(engines)
        .env(webgl_native::recording::VARIABLE, &file)
        .env_remove("GALLIUM_NOOP")
        .output()?;
    let messages = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{page} failed:\n{messages}");
    Recording::from_file(&fs::read(file)?)
}

fn interface(gl: &WebGl2RenderingContext, program: &WebGlProgram) -> Interface {
    let indices = |name| {
        0..gl
            .get_program_parameter(program, name)
            .as_u32()
            .unwrap_or(0)
    };
    Interface {
        attributes: indices(gl::ACTIVE_ATTRIBUTES)
            .filter_map(|index| {
                let name = gl.get_active_attrib(program, index)?.name;
                let location = gl.get_attrib_location(program, &name).try_into().ok()?;
                Some((name, location))
            })
            .collect(),
        blocks: indices(gl::ACTIVE_UNIFORM_BLOCKS)
            .filter_map(|index| gl.get_active_uniform_block_name(program, index))
            .collect(),
    }
}
