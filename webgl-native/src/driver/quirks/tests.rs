//! The table, on a real driver.

use glow::HasContext;
use webgl_api::{
    ContextAttributes,
    driver::{Drawing, DrawingBuffer, Failure, Raster, Rect, ResourceKind, StorageFormat},
    gl,
    glsl::Dialect,
};

use super::{Detection, Quirk, TABLE};
use crate::{
    driver::gl_driver::GlDriver,
    platform::{self, Output},
};

/// Runs `test` on a new driver with this `WEBGL_QUIRKS`.
fn with_driver<T>(setting: &str, antialias: bool, test: impl FnOnce(&GlDriver) -> T) -> T {
    let attributes = ContextAttributes {
        antialias,
        ..Default::default()
    };
    let context = platform::create_headless(None).unwrap();
    // SAFETY: the tests only call GL.
    let result = unsafe {
        context.take_turn(Output::Unused, |turn| {
            test(&GlDriver::with_quirks(turn, &attributes, setting).unwrap())
        })
    };
    result.unwrap()
}

fn in_force(setting: &str) -> Vec<&'static str> {
    with_driver(setting, true, |driver| {
        let rows = TABLE.iter().filter(|row| driver.has(row.quirk));
        rows.map(|row| row.name).collect()
    })
}

#[test]
fn each_can_be_forced_on_and_off() {
    let possible: Vec<_> = with_driver("-all", true, |driver| {
        let rows = TABLE.iter().filter(|row| (row.is_possible)(driver));
        rows.map(|row| row.name).collect()
    });
    assert_eq!(in_force("all"), possible);
    for name in TABLE.iter().map(|row| row.name) {
        let (alone, others): (Vec<&str>, Vec<&str>) = possible.iter().partition(|&&it| it == name);
        assert_eq!(in_force(&format!("-all,{name}")), alone);
        assert_eq!(in_force(&format!("all,-{name}")), others);
    }
}

#[test]
fn one_that_the_driver_cannot_carry_out_stays_off() {
    with_driver("all", false, |driver| {
        assert!(!driver.has(Quirk::ScissorLeak));
        let blits = driver.dialect() != Dialect::Es100;
        assert!(blits || !driver.has(Quirk::Rgb16fMipmaps));
    });
}

#[test]
fn a_new_context_has_run_no_trial_that_can_wait() {
    with_driver("", true, |driver| {
        let (format, samples) = (StorageFormat::RGBA8, driver.capabilities.samples);
        driver
            .allocate_drawing_buffer(format, (8, 8), samples)
            .unwrap();
        driver.initialize_drawing_buffer(gl::COLOR_BUFFER_BIT);
        let is_decided = |quirk| driver.quirks[quirk as usize].get().is_some();
        let tried = TABLE
            .iter()
            .filter(|row| matches!(row.detection, Detection::Trial(_)));
        let decided = tried.map(|row| row.quirk).filter(|&it| is_decided(it));
        assert_eq!(decided.collect::<Vec<_>>(), [Quirk::MirrorClamp]);

        driver.create(ResourceKind::Query).unwrap();
        assert!(
            TABLE.iter().all(|row| is_decided(row.quirk)),
            "none is left to be timed"
        );
    });
}

#[test]
fn trials_leave_the_state_and_the_errors_as_they_were() {
    let found = with_driver("", true, |driver| {
        let plain = Raster::new((3, 5));
        driver.set_raster(&Raster {
            switches: plain.switches.with(gl::CULL_FACE, true),
            cull_face: gl::FRONT_AND_BACK,
            color_mask: [false; 4],
            scissor: Rect::of_size((0, 0)),
            ..plain
        });
        let before = driver.audit();
        // SAFETY: GL refuses the name, and does nothing more.
        unsafe { driver.functions.enable(0) };
        driver.detect_all_quirks();
        assert_eq!(
            driver.take_failure(),
            Some(Failure::Refused(gl::INVALID_ENUM))
        );
        assert_eq!(driver.faults.take(), ["the driver raised INVALID_ENUM"]);
        let after = driver.audit();
        assert_eq!(
            (after.draw_state, after.differences),
            (before.draw_state, vec![])
        );
        let rows = TABLE.iter().filter(|row| driver.has(row.quirk));
        rows.map(|row| row.name).collect::<Vec<_>>()
    });
    assert_eq!(found, in_force(""), "the state does not sway them");
}

#[test]
fn the_manual_lists_every_row() {
    let manual = include_str!("../../../../docs/platforms.md");
    let section = manual
        .split("\n## ")
        .find(|it| it.starts_with("Workarounds"))
        .unwrap();
    let rows = section
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    assert_eq!(
        rows.collect::<Vec<_>>(),
        TABLE.iter().map(|row| row.name).collect::<Vec<_>>()
    );
}
