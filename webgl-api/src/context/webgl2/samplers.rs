//! Sampler objects.

use crate::{
    Float, Int, Parameter, WebGl2RenderingContext, WebGlSampler, context::webgl1::sampling,
    diagnostics::Result, gl::GLenum, objects::Sampler, recording::record, state::State,
};

impl WebGl2RenderingContext {
    /// Makes a sampler with the settings of a new texture.
    #[doc(alias = "createSampler")]
    #[track_caller]
    pub fn create_sampler(&self) -> WebGlSampler {
        WebGlSampler(self.create("create_sampler", Sampler::default()))
    }

    /// Takes a sampler off every unit, and frees it.
    #[doc(alias = "deleteSampler")]
    #[track_caller]
    pub fn delete_sampler<'a>(&self, sampler: impl Into<Option<&'a WebGlSampler>>) {
        self.delete(
            "delete_sampler",
            WebGlSampler::of(sampler),
            |state, sampler| state.textures.unbind_sampler(sampler),
        );
    }

    /// Whether this is a sampler of this context that has not been deleted.
    #[doc(alias = "isSampler")]
    pub fn is_sampler<'a>(&self, sampler: impl Into<Option<&'a WebGlSampler>>) -> bool {
        self.is(WebGlSampler::of(sampler), |it| !it.is_deleted())
    }

    /// Makes a unit sample with these settings, or with `None` with its texture's own. `unit` is a
    /// number from 0, and not `TEXTURE0`.
    #[doc(alias = "bindSampler")]
    #[track_caller]
    pub fn bind_sampler<'a>(&self, unit: impl Int, sampler: impl Into<Option<&'a WebGlSampler>>) {
        let sampler = WebGlSampler::of(sampler);
        record!(self; bind_sampler: unit, sampler);
        self.call("bind_sampler", |state| {
            state.device.check_bindable(sampler)?;
            let unit = state.device.texture_unit(unit.to_i64())?;
            state.textures.bind_sampler(unit, sampler);
            Ok(())
        });
    }

    /// Sets a filter, a wrap mode, or how depth is compared.
    #[doc(alias = "samplerParameteri")]
    #[track_caller]
    pub fn sampler_parameteri(&self, sampler: &WebGlSampler, pname: GLenum, param: impl Int) {
        record!(self; sampler_parameteri: sampler.0.as_ref(), pname, param);
        self.call("sampler_parameteri", |state| {
            set(state, sampler, pname, param.to_i64() as f64)
        });
    }

    /// As [`Self::sampler_parameteri`], with a float, such as `TEXTURE_MIN_LOD`.
    #[doc(alias = "samplerParameterf")]
    #[track_caller]
    pub fn sampler_parameterf(&self, sampler: &WebGlSampler, pname: GLenum, param: impl Float) {
        record!(self; sampler_parameterf: sampler.0.as_ref(), pname, param.narrow());
        self.call("sampler_parameterf", |state| {
            set(state, sampler, pname, param.narrow().into())
        });
    }

    /// One of a sampler's settings.
    #[doc(alias = "getSamplerParameter")]
    #[track_caller]
    pub fn get_sampler_parameter(&self, sampler: &WebGlSampler, pname: GLenum) -> Parameter {
        self.call("get_sampler_parameter", |state| {
            sampling::get(
                &state.device,
                state.device.required(&sampler.0)?.sampling(),
                pname,
            )
        })
    }
}

fn set(state: &State, sampler: &WebGlSampler, pname: GLenum, value: f64) -> Result {
    let sampler = state.device.required(&sampler.0)?;
    let send = |parameter| {
        state
            .device
            .driver()
            .sampler_parameter(sampler.name(), parameter)
    };
    if let Some(new) = sampling::set(&state.device, sampler.sampling(), pname, value, send)? {
        sampler.set_sampling(new);
    }
    Ok(())
}
