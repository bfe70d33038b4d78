//! The steps that programs are made of. Each is a few calls that make sense together.

mod buffers;
mod canvas;
mod draws;
mod extensions;
mod formats;
mod framebuffers;
mod programs;
mod queries;
mod raster;
mod textures;
mod uniforms;
pub mod webgl2;

pub use extensions::Extensions;
pub use framebuffers::ATTACHMENT_POINTS;
pub use programs::Program;
pub use textures::Texture;
pub use uniforms::Uniform;

use super::run::Run;

type Step = fn(&Run);

/// Each step, and how often it is taken.
const STEPS: &[(usize, Step)] = &[
    (30, buffers::define),
    (40, buffers::update),
    (30, buffers::change_attribute),
    (20, buffers::set_constant),
    (15, buffers::switch_vertex_array),
    (25, textures::create),
    (40, textures::redefine),
    (60, textures::update),
    (50, textures::copy),
    (40, textures::set_parameter),
    (25, textures::generate_mipmap),
    (25, textures::set_pixel_store),
    (20, framebuffers::assemble),
    (30, framebuffers::bind),
    (15, framebuffers::attach),
    (15, framebuffers::redefine_renderbuffer),
    (10, framebuffers::choose_draw_buffers),
    (40, framebuffers::clear),
    (60, framebuffers::read),
    (1, programs::build),
    (8, programs::tinker),
    (10, programs::choose),
    (60, uniforms::set),
    (40, raster::change_pipeline),
    (40, raster::change_value),
    (60, queries::ask),
    (15, queries::time),
    (25, queries::delete),
    (5, extensions::enable_one),
    (15, canvas::show),
    (8, canvas::resize),
    (3, canvas::visit_neighbour),
    (1, canvas::lose),
];

/// Sets a program up, and returns a function that takes its next step.
pub fn start(run: &Run) -> impl FnMut() {
    // Each program leaves some kinds of step out, so that the others get further.
    let kept = steps(run).filter(|_| !run.dice.one_in(5));
    let scene: (_, Step) = match run.gl2 {
        None => (12, draws::draw_scene),
        Some(_) => (50, webgl2::draw_scene),
    };
    let steps: Vec<_> = kept
        .chain([scene])
        .flat_map(|(weight, step)| std::iter::repeat_n(step, weight))
        .collect();
    set_up(run);
    move || {
        if run.gl.is_context_lost() && run.dice.one_in(6) {
            return canvas::restore(run);
        }
        if run.gl2.is_some() && run.dice.flip() {
            webgl2::tidy(run);
        }
        run.dice.pick(&steps)(run);
    }
}

/// Those of the program's version, apart from scenes.
fn steps(run: &Run) -> impl Iterator<Item = (usize, Step)> + use<> {
    let newer = run.gl2.as_ref().map_or(&[][..], |_| webgl2::STEPS);
    STEPS.iter().chain(newer).copied()
}

fn set_up(run: &Run) {
    extensions::enable_some(run);
    programs::build(run);
    for _ in 0..3 {
        buffers::define(run);
        textures::create(run);
    }
    framebuffers::assemble(run);
    if run.gl2.is_some() {
        webgl2::set_up(run);
    }
}

/// Any step but a scene, to come between two draws.
fn any_step(run: &Run) {
    run.dice.pick(&steps(run).collect::<Vec<_>>()).1(run);
}
