//! Texture objects: binding them, how they are sampled, and their mipmaps.

use super::sampling;
use crate::{
    Float, Int, Parameter, WebGlRenderingContext, WebGlTexture,
    diagnostics::{InvalidOperation, Result, ensure, non_negative, one_of},
    driver::{Mipmaps, TextureImage},
    gl::{self, GLenum, Named},
    objects::{Level, LevelBounds, Texture, confirmed},
    recording::record,
    registry::ExtensionId,
    state::State,
};

impl WebGlRenderingContext {
    /// Makes a texture with no image.
    #[doc(alias = "createTexture")]
    #[track_caller]
    pub fn create_texture(&self) -> WebGlTexture {
        WebGlTexture(self.create("create_texture", Texture::default()))
    }

    /// Unbinds a texture and detaches it from the bound framebuffer. It is freed once no other
    /// framebuffer has it attached.
    #[doc(alias = "deleteTexture")]
    #[track_caller]
    pub fn delete_texture<'a>(&self, texture: impl Into<Option<&'a WebGlTexture>>) {
        self.delete(
            "delete_texture",
            WebGlTexture::of(texture),
            |state, texture| {
                state.textures.unbind(texture);
                state
                    .targets
                    .detach(&state.device, |it| it.level_of(texture).is_some());
            },
        );
    }

    /// Whether this is a texture of this context that has been bound and not deleted.
    #[doc(alias = "isTexture")]
    pub fn is_texture<'a>(&self, texture: impl Into<Option<&'a WebGlTexture>>) -> bool {
        self.is(WebGlTexture::of(texture), |texture| {
            texture.target().is_some() && !texture.is_deleted()
        })
    }

    /// Chooses the unit, `TEXTURE0 + i`, that other texture calls work on.
    #[doc(alias = "activeTexture")]
    #[inline]
    #[track_caller]
    pub fn active_texture(&self, texture: GLenum) {
        record!(self; active_texture: texture);
        self.call("active_texture", |state| {
            state.textures.activate(&state.device, texture)
        });
    }

    /// Binds a texture to `TEXTURE_2D` or `TEXTURE_CUBE_MAP` of the active unit, or in WebGL 2 to
    /// `TEXTURE_3D` or `TEXTURE_2D_ARRAY`. It keeps its first target for life.
    #[doc(alias = "bindTexture")]
    #[inline]
    #[track_caller]
    pub fn bind_texture<'a>(&self, target: GLenum, texture: impl Into<Option<&'a WebGlTexture>>) {
        let texture = WebGlTexture::of(texture);
        record!(self; bind_texture: target, texture);
        self.call("bind_texture", |state| {
            state.textures.bind(&state.device, target, texture)
        });
    }

    /// Sets a filter or wrap mode of the bound texture. WebGL 2 adds its range of levels, and how
    /// its depth is compared.
    #[doc(alias = "texParameteri")]
    #[track_caller]
    pub fn tex_parameteri(&self, target: GLenum, pname: GLenum, param: impl Int) {
        record!(self; tex_parameteri: target, pname, param);
        self.call("tex_parameteri", |state| {
            tex_parameter(state, target, pname, param.to_i64() as f64)
        });
    }

    /// As [`Self::tex_parameteri`], with a float.
    #[doc(alias = "texParameterf")]
    #[track_caller]
    pub fn tex_parameterf(&self, target: GLenum, pname: GLenum, param: impl Float) {
        record!(self; tex_parameterf: target, pname, param.narrow());
        self.call("tex_parameterf", |state| {
            tex_parameter(state, target, pname, param.narrow().into())
        });
    }

    /// A filter or wrap mode of the bound texture.
    #[doc(alias = "getTexParameter")]
    #[track_caller]
    pub fn get_tex_parameter(&self, target: GLenum, pname: GLenum) -> Parameter {
        self.call("get_tex_parameter", |state| {
            get_tex_parameter(state, target, pname)
        })
    }

    /// Makes every smaller level of the bound texture from its base level. In WebGL 1 that is
    /// level 0, whose sides must be powers of two.
    #[doc(alias = "generateMipmap")]
    #[track_caller]
    pub fn generate_mipmap(&self, target: GLenum) {
        record!(self; generate_mipmap: target);
        self.call("generate_mipmap", |state| generate_mipmap(state, target));
    }
}

/// Checks a name that only textures have, and says whether it is one.
fn is_own_pname(state: &State, pname: GLenum) -> Result<bool> {
    match pname {
        gl::TEXTURE_BASE_LEVEL | gl::TEXTURE_MAX_LEVEL => {
            state.device.require_webgl2("pname", pname)?
        }
        gl::DEPTH_STENCIL_TEXTURE_MODE_WEBGL => {
            state
                .device
                .require(ExtensionId::WebglStencilTexturing, "pname", pname)?
        }
        _ => return Ok(false),
    }
    Ok(true)
}

fn get_tex_parameter(state: &State, target: GLenum, pname: GLenum) -> Result<Parameter> {
    let texture = state.textures.bound(state.device.texture_target(target)?)?;
    if let gl::TEXTURE_IMMUTABLE_FORMAT | gl::TEXTURE_IMMUTABLE_LEVELS = pname {
        state.device.require_webgl2("pname", pname)?;
    } else if !is_own_pname(state, pname)? {
        return sampling::get(&state.device, texture.sampling(), pname);
    }
    Ok(match pname {
        gl::TEXTURE_BASE_LEVEL => texture.bounds().base.into(),
        gl::TEXTURE_MAX_LEVEL => texture.bounds().max.into(),
        gl::TEXTURE_IMMUTABLE_FORMAT => (texture.immutable_levels() > 0).into(),
        gl::TEXTURE_IMMUTABLE_LEVELS => texture.immutable_levels().into(),
        _ if texture.samples_stencil() => gl::STENCIL_INDEX_WEBGL.into(),
        _ => gl::DEPTH_COMPONENT.into(),
    })
}

fn tex_parameter(state: &State, target: GLenum, pname: GLenum, value: f64) -> Result {
    let (driver, target) = (state.device.driver(), state.device.texture_target(target)?);
    let texture = state.textures.bound(target)?;
    if !is_own_pname(state, pname)? {
        let send = |parameter| driver.tex_parameter(texture.name(), target, parameter);
        if let Some(new) = sampling::set(&state.device, texture.sampling(), pname, value, send)? {
            texture.set_sampling(new);
        }
    } else if pname == gl::DEPTH_STENCIL_TEXTURE_MODE_WEBGL {
        let param = sampling::constant(value);
        one_of!(param: DEPTH_COMPONENT | STENCIL_INDEX_WEBGL)?;
        texture.set_samples_stencil(param == gl::STENCIL_INDEX_WEBGL);
    } else {
        let level = non_negative("the level", (value.round() as i64).min(i32::MAX.into()))?;
        let bounds = match pname {
            gl::TEXTURE_BASE_LEVEL => LevelBounds {
                base: level,
                ..texture.bounds()
            },
            _ => LevelBounds {
                max: level,
                ..texture.bounds()
            },
        };
        if bounds != texture.bounds() {
            texture.set_bounds(driver, bounds);
        }
    }
    Ok(())
}

fn generate_mipmap(state: &State, target: GLenum) -> Result {
    let (device, target) = (&state.device, state.device.texture_target(target)?);
    let texture = state.textures.bound(target)?;
    // In WebGL 1 the driver must be able to filter the format, whether or not the user may.
    let filters = if device.is_webgl2() {
        device.extensions()
    } else {
        device.capabilities().extensions
    };
    let base = texture
        .filterable_base(filters)
        .map_err(|reason| texture.blame(InvalidOperation::MipmapIncomplete(reason)))?;
    let (width, height) = base.size.plane();
    ensure!(
        device.is_webgl2() || Level::is_power_of_two(base.size),
        texture.blame(InvalidOperation::MipmapNonPowerOfTwo { width, height })
    );
    let format = base
        .format
        .plain()
        .filter(|it| it.has_mipmaps(device.extensions()));
    let unsuited = InvalidOperation::MipmapFormat(Named(base.internal_format));
    let format = format.ok_or_else(|| texture.blame(unsuited))?;
    let levels = Mipmaps {
        texture: texture.name(),
        target,
        base: texture.effective_bounds().base,
        size: base.size,
        count: texture.chain(base).count() as u32,
    };
    if levels.count == 1 {
        return Ok(());
    }
    texture
        .faces()
        .try_for_each(|face| texture.initialize(device.driver(), face, levels.base))?;
    let (driver, has_stray_levels) = (device.driver(), texture.has_stray_levels(base));
    let generate = || Ok(driver.generate_mipmap(levels, format, has_stray_levels)?);
    let is_written = |(image, size): (TextureImage, _)| {
        let initialized = true;
        texture.level(image.face, image.level)
            == Some(Level {
                size,
                initialized,
                ..base
            })
    };
    if !has_stray_levels && levels.images().all(is_written) {
        return generate();
    }
    let result = confirmed(driver, generate);
    // Immutable levels stay, whatever has become of their contents.
    let still_exist = result.is_ok() || texture.immutable_levels() > 0;
    for (image, size) in levels.images().filter(|it| it.0.level != levels.base) {
        let level = Level {
            size,
            initialized: result.is_ok(),
            ..base
        };
        texture.set_level(image.face, image.level, still_exist.then_some(level));
    }
    result
}
