//! The table, on a real driver.

use std::collections::BTreeSet;

use glow::HasContext;
use webgl_api::{
    ContextAttributes,
    driver::{Drawing, DrawingBuffer, Failure, Raster, Rect, ResourceKind, StorageFormat},
    extensions::ExtensionId,
    gl,
    glsl::Dialect,
};

use super::{Detection, Identity, Quirk, TABLE};
use crate::{
    driver::gl_driver::GlDriver,
    platform::{self, Output},
};

/// Runs `test` on a new driver with this `WEBGL_QUIRKS`.
fn with_driver<T>(setting: &str, antialias: bool, test: impl FnOnce(&mut GlDriver) -> T) -> T {
    let attributes = ContextAttributes {
        antialias,
        ..Default::default()
    };
    let context = platform::create_headless(None).unwrap();
    // SAFETY: the tests only call GL.
    let result = unsafe {
        context.take_turn(Output::Unused, |turn| {
            test(&mut GlDriver::with_quirks(turn, &attributes, setting).unwrap())
        })
    };
    result.unwrap()
}

fn in_force(setting: &str) -> Vec<&'static str> {
    with_driver(setting, true, |driver| driver.workarounds())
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
        driver.workarounds()
    });
    assert_eq!(found, in_force(""), "the state does not sway them");
}

#[test]
fn a_timer_needs_a_counter_that_holds_a_second() {
    for (bits, expected) in [
        ([64, 64], (true, 64)),
        ([30, 0], (true, 0)),
        ([32, 16], (true, 0)),
        ([0, 0], (false, 0)),
    ] {
        with_driver("", false, |driver| {
            let claims = &mut driver.capabilities;
            [claims.timer_bits, claims.timestamp_bits] = bits;
            driver.correct_capabilities();
            let is_offered = driver.offers(ExtensionId::ExtDisjointTimerQuery);
            assert_eq!((is_offered, driver.capabilities.timestamp_bits), expected);
        });
    }
}

#[test]
fn drivers_are_known_by_their_names() {
    const NVIDIA: &str = "sticky-attachment point-size atan frag-depth constructors";
    const DESKTOP: &str = "srgb-clear packed-color";
    const APPLE: &str = "short-circuit dxt1-alpha large-update swizzle-index capture-binding level-zero srgb-mipmaps";
    const APPLE_INTEL: &str = "old-compiler zeroing-loop loop-condition integer-abs fetch-offset first-instance unflushed-work base-level";
    const ETC: &str = "emulated-etc";
    const ASTC: &str = "emulated-astc";
    #[rustfmt::skip]
    let drivers: &[(&str, &[&str])] = &[
        ("linux|NVIDIA Corporation|NVIDIA GeForce RTX 4070/PCIe/SSE2|OpenGL ES 3.2 NVIDIA 560.35", &[ETC, NVIDIA]),
        ("windows|NVIDIA Corporation|Quadro P2000/PCIe/SSE2|3.3.0 NVIDIA 552.22", &[ETC, NVIDIA, "switched-framebuffer swizzle-index"]),
        ("linux|NVIDIA Corporation|NVIDIA Tegra Orin (nvgpu)/integrated|OpenGL ES 3.2 NVIDIA 36.3", &[NVIDIA]),
        ("linux|Mesa|zink Vulkan 1.3(NVIDIA GeForce RTX 3060 (NVK))|OpenGL ES 3.2 Mesa 25.1.0", &[ETC, ASTC]),
        ("linux|AMD|AMD Radeon RX 6600 (radeonsi, navi23)|OpenGL ES 3.2 Mesa 24.2.8", &[ETC, ASTC, "narrow-outputs"]),
        ("windows|ATI Technologies Inc.|Radeon RX 580 Series|3.3.0 Core Profile Context 24.3.1", &[ETC, DESKTOP, "swizzle-index indexed-blending"]),
        ("linux|Intel|Mesa Intel(R) UHD Graphics 620 (KBL GT2)|OpenGL ES 3.2 Mesa 24.2.8", &[]),
        ("linux|Intel|Mesa Intel(R) HD Graphics 4600 (HSW GT2)|OpenGL ES 3.2 Mesa 24.2.8", &[ETC, ASTC]),
        ("linux|Intel|Mesa Intel(R) Arc(tm) A770 Graphics (DG2)|OpenGL ES 3.2 Mesa 24.2.8", &[ASTC]),
        ("windows|Intel|Intel(R) Iris(R) Xe Graphics|3.3.0 - Build 31.0.101.5186", &[DESKTOP, "swizzle-index"]),
        ("macos|Apple|Apple M2|4.1 Metal - 88.1", &[ETC, APPLE]),
        ("macos|Intel Inc.|Intel(R) UHD Graphics 630|4.1 INTEL-22.5.11", &[DESKTOP, APPLE, APPLE_INTEL]),
        ("macos|Google Inc. (Apple)|ANGLE (Apple, ANGLE Metal Renderer: Apple M2)|OpenGL ES 3.0.0 (ANGLE 2.1)", &[ETC]),
        ("linux|Broadcom|V3D 7.1|OpenGL ES 3.1 Mesa 24.2.8", &[]),
        ("linux|Mesa|llvmpipe (LLVM 19.1.7, 256 bits)|4.5 (Core Profile) Mesa 25.0.7", &[ETC, ASTC, "idle-clipping wrapping-conversion"]),
    ];
    with_driver("", false, |driver| {
        for (names, expected) in drivers {
            let [system, vendor, renderer, version] = names.split('|').collect::<Vec<_>>()[..]
            else {
                panic!("{names}");
            };
            let identity = Identity {
                vendor,
                renderer,
                version,
                is_desktop_gl: !version.starts_with("OpenGL ES"),
                system,
            };
            let rows = TABLE.iter().filter(
                |row| matches!(row.detection, Detection::Name(is_known) if is_known(driver, identity)),
            );
            assert_eq!(
                rows.map(|row| row.name).collect::<BTreeSet<_>>(),
                expected.iter().flat_map(|it| it.split(' ')).collect(),
                "{names}"
            );
        }
    });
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
