//! The steps that WebGL 2 adds. Its programs take those of WebGL 1 too.

mod buffers;
mod draws;
mod feedback;
mod formats;
mod framebuffers;
mod outputs;
mod pixels;
mod queries;
mod sampling;
mod textures;
mod uniforms;
mod uploads;
mod vertices;

pub use buffers::{BUFFER_TARGETS, INDEXED_NAMES};
pub use draws::draw_scene;
pub use feedback::choose_varyings;
pub use pixels::read;
pub use queries::QUERY_TARGETS;
pub use sampling::TEXTURE_NAMES;
pub use textures::TEXTURE_TARGETS;
pub use uniforms::set as set_uniform;

use webgl_native::{
    WebGl2RenderingContext, WebGlQuery, WebGlSampler, WebGlSync, WebGlTransformFeedback, gl,
};

use super::Step;
use crate::random::{
    dice::Dice,
    pool::Pool,
    run::{Run, call},
};

pub(super) const STEPS: &[(usize, Step)] = &[
    (40, buffers::transfer),
    (40, buffers::copy),
    (20, buffers::bind_indexed),
    (20, vertices::switch_array),
    (20, vertices::change_attribute),
    (40, textures::create),
    (25, textures::compress),
    (40, textures::redefine),
    (100, textures::update),
    (60, textures::copy),
    (25, textures::generate_mipmap),
    (8, textures::delete),
    (50, sampling::set_parameter),
    (30, sampling::use_sampler),
    (25, framebuffers::assemble),
    (15, framebuffers::attach),
    (15, framebuffers::bind),
    (15, framebuffers::choose_read_buffer),
    (10, framebuffers::invalidate),
    (30, framebuffers::blit),
    (50, outputs::clear),
    (20, outputs::change),
    (20, feedback::tinker),
    (30, queries::measure),
    (20, queries::fence),
    (30, queries::ask),
    (3, super::programs::build),
];

#[derive(Default)]
pub struct Objects {
    textures: Pool<textures::Texture>,
    samplers: Pool<WebGlSampler>,
    feedbacks: Pool<WebGlTransformFeedback>,
    queries: Pool<WebGlQuery>,
    syncs: Pool<WebGlSync>,
}

impl Objects {
    pub fn retire_all(&self, dice: &Dice) {
        self.textures.retire_all(dice);
        self.samplers.retire_all(dice);
        self.feedbacks.retire_all(dice);
        self.queries.retire_all(dice);
        self.syncs.retire_all(dice);
    }
}

impl Run {
    /// What most steps start with.
    fn parts(&self) -> (&WebGl2RenderingContext, &Dice) {
        (self.gl2.as_ref().unwrap(), &self.dice)
    }

    /// A parameter that is a number or a switch, or 0 while the context is lost.
    fn number(&self, name: gl::GLenum) -> i64 {
        let value = self.gl.get_parameter(name);
        value.as_i64().unwrap_or(value.is_true().into())
    }
}

pub fn set_up(run: &Run) {
    textures::create(run);
    framebuffers::assemble(run);
}

/// Takes some handles of another context to misuse.
pub fn borrow_handles(run: &Run, other: &WebGl2RenderingContext) {
    let (dice, objects) = (&run.dice, &run.objects.webgl2);
    let fence = other.fence_sync(gl::SYNC_GPU_COMMANDS_COMPLETE, 0);
    objects.syncs.add_unusable(dice, fence);
    objects.samplers.add_unusable(dice, other.create_sampler());
    objects.queries.add_unusable(dice, other.create_query());
    let (feedback, array) = (
        other.create_transform_feedback(),
        other.create_vertex_array(),
    );
    objects.feedbacks.add_unusable(dice, feedback);
    run.objects.vertex_arrays.add_unusable(dice, array);
}

/// Puts back whatever an earlier step has left that would get most calls refused.
pub fn tidy(run: &Run) {
    let (gl, _) = run.parts();
    feedback::stop(run);
    pixels::reset(run);
    if gl.is_enabled(gl::RASTERIZER_DISCARD) && run.dice.one_in(4) {
        call!(run, gl.disable(gl::RASTERIZER_DISCARD));
    }
}
