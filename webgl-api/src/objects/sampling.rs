//! The filters and wrap modes that a texture has, and that a sampler object has in its place.

use std::cell::Cell;

use super::{Kind, Object};
use crate::{
    driver::ResourceKind,
    gl::{self, GLenum},
    owner::Change,
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Sampling {
    pub min_filter: GLenum,
    pub mag_filter: GLenum,
    pub wrap_s: GLenum,
    pub wrap_t: GLenum,
    pub wrap_r: GLenum,
    pub compare_mode: GLenum,
    pub compare_func: GLenum,
    pub min_lod: f32,
    pub max_lod: f32,
    pub anisotropy: f32,
}

impl Default for Sampling {
    fn default() -> Self {
        Self {
            min_filter: gl::NEAREST_MIPMAP_LINEAR,
            mag_filter: gl::LINEAR,
            wrap_s: gl::REPEAT,
            wrap_t: gl::REPEAT,
            wrap_r: gl::REPEAT,
            compare_mode: gl::NONE,
            compare_func: gl::LEQUAL,
            min_lod: -1000.0,
            max_lod: 1000.0,
            anisotropy: 1.0,
        }
    }
}

impl Sampling {
    pub(super) fn uses_mipmaps(&self) -> bool {
        !matches!(self.min_filter, gl::NEAREST | gl::LINEAR)
    }

    pub(super) fn interpolates(&self) -> bool {
        self.mag_filter != gl::NEAREST
            || !matches!(self.min_filter, gl::NEAREST | gl::NEAREST_MIPMAP_NEAREST)
    }

    pub(super) fn compares(&self) -> bool {
        self.compare_mode != gl::NONE
    }
}

#[derive(Default)]
pub(crate) struct Sampler {
    sampling: Cell<Sampling>,
}

impl Kind for Sampler {
    const NOUN: &'static str = "sampler";
    const RESOURCE: Option<ResourceKind> = Some(ResourceKind::Sampler);
}

impl Object<Sampler> {
    pub fn sampling(&self) -> Sampling {
        self.sampling.get()
    }

    pub fn set_sampling(&self, sampling: Sampling) {
        self.sampling.set(sampling);
        self.owner().note(Change::Sampling);
    }
}
