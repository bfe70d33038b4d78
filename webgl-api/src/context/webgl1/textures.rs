//! Texture objects: binding them, how they are sampled, and their mipmaps.

use crate::{
    Float, Int, Parameter, WebGlRenderingContext, WebGlTexture,
    diagnostics::{InvalidOperation, InvalidValue, Result, ensure, one_of},
    driver::{TextureParameter, TextureTarget},
    gl::{self, GLenum},
    objects::{Level, LevelFormat, Texture},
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
        self.call("active_texture", |state| {
            state.textures.activate(&state.device, texture)
        });
    }

    /// Binds a texture to `TEXTURE_2D` or `TEXTURE_CUBE_MAP` of the active unit. It keeps its
    /// first target for life.
    #[doc(alias = "bindTexture")]
    #[inline]
    #[track_caller]
    pub fn bind_texture<'a>(&self, target: GLenum, texture: impl Into<Option<&'a WebGlTexture>>) {
        let texture = WebGlTexture::of(texture);
        self.call("bind_texture", |state| {
            state.textures.bind(&state.device, target, texture)
        });
    }

    /// Sets a filter or wrap mode of the bound texture.
    #[doc(alias = "texParameteri")]
    #[track_caller]
    pub fn tex_parameteri(&self, target: GLenum, pname: GLenum, param: impl Int) {
        self.call("tex_parameteri", |state| {
            tex_parameter(state, target, pname, param.to_i64() as f32)
        });
    }

    /// As [`Self::tex_parameteri`], with a float.
    #[doc(alias = "texParameterf")]
    #[track_caller]
    pub fn tex_parameterf(&self, target: GLenum, pname: GLenum, param: impl Float) {
        self.call("tex_parameterf", |state| {
            tex_parameter(state, target, pname, param.narrow())
        });
    }

    /// A filter or wrap mode of the bound texture.
    #[doc(alias = "getTexParameter")]
    #[track_caller]
    pub fn get_tex_parameter(&self, target: GLenum, pname: GLenum) -> Parameter {
        self.call("get_tex_parameter", |state| {
            let sampling = state
                .textures
                .bound(TextureTarget::named(target)?)?
                .sampling();
            check_texture_pname(state, pname)?;
            Ok(match pname {
                gl::TEXTURE_MIN_FILTER => sampling.min_filter.into(),
                gl::TEXTURE_MAG_FILTER => sampling.mag_filter.into(),
                gl::TEXTURE_WRAP_S => sampling.wrap_s.into(),
                gl::TEXTURE_WRAP_T => sampling.wrap_t.into(),
                _ => sampling.anisotropy.into(),
            })
        })
    }

    /// Makes every smaller level of the bound texture from level 0, whose sides must be powers of two.
    #[doc(alias = "generateMipmap")]
    #[track_caller]
    pub fn generate_mipmap(&self, target: GLenum) {
        self.call("generate_mipmap", |state| {
            generate_mipmap(state, TextureTarget::named(target)?)
        });
    }
}

fn check_texture_pname(state: &State, pname: GLenum) -> Result {
    match pname {
        gl::TEXTURE_MAX_ANISOTROPY_EXT => {
            state
                .device
                .require(ExtensionId::ExtTextureFilterAnisotropic, "pname", pname)
        }
        _ => {
            one_of!(pname: TEXTURE_MIN_FILTER | TEXTURE_MAG_FILTER | TEXTURE_WRAP_S | TEXTURE_WRAP_T)
        }
    }
}

fn tex_parameter(state: &State, target: GLenum, pname: GLenum, value: f32) -> Result {
    let target = TextureTarget::named(target)?;
    let texture = state.textures.bound(target)?;
    check_texture_pname(state, pname)?;
    let mut sampling = texture.sampling();
    let param = value.round() as GLenum;

    match pname {
        gl::TEXTURE_MIN_FILTER => {
            one_of!(param: NEAREST | LINEAR | NEAREST_MIPMAP_NEAREST | LINEAR_MIPMAP_NEAREST
                    | NEAREST_MIPMAP_LINEAR | LINEAR_MIPMAP_LINEAR)?;
            sampling.min_filter = param;
        }
        gl::TEXTURE_MAG_FILTER => {
            one_of!(param: NEAREST | LINEAR)?;
            sampling.mag_filter = param;
        }
        gl::TEXTURE_WRAP_S => sampling.wrap_s = wrap_mode(state, param)?,
        gl::TEXTURE_WRAP_T => sampling.wrap_t = wrap_mode(state, param)?,
        _ => {
            ensure!(
                value >= 1.0,
                InvalidValue::Float {
                    argument: "param",
                    value,
                    expected: "at least 1"
                }
            );
            sampling.anisotropy = value;
        }
    }
    if sampling != texture.sampling() {
        texture.set_sampling(sampling);
        let send = |parameter| {
            state
                .device
                .driver()
                .tex_parameter(texture.name(), target, parameter)
        };
        let is_anisotropy = pname == gl::TEXTURE_MAX_ANISOTROPY_EXT;
        if !is_anisotropy {
            send(TextureParameter::Mode(pname, param));
        }
        if is_anisotropy || sampling.anisotropy > 1.0 {
            send(TextureParameter::Anisotropy {
                most: sampling
                    .anisotropy
                    .min(state.device.limits().max_texture_max_anisotropy),
                filters: [sampling.min_filter, sampling.mag_filter],
            });
        }
    }
    Ok(())
}

fn wrap_mode(state: &State, param: GLenum) -> Result<GLenum> {
    match param {
        gl::MIRROR_CLAMP_TO_EDGE_EXT => {
            state
                .device
                .require(ExtensionId::ExtTextureMirrorClampToEdge, "param", param)?
        }
        _ => one_of!(param: REPEAT | CLAMP_TO_EDGE | MIRRORED_REPEAT)?,
    }
    Ok(param)
}

fn generate_mipmap(state: &State, target: TextureTarget) -> Result {
    let texture = state.textures.bound(target)?;
    // The driver must be able to filter the format, whether or not the user may.
    let base = texture
        .filterable_base(state.device.capabilities().extensions)
        .map_err(InvalidOperation::MipmapIncomplete)?;
    let (width, height) = base.size;
    ensure!(
        Level::is_power_of_two(base.size),
        InvalidOperation::MipmapNonPowerOfTwo { width, height }
    );
    let format = match base.format {
        LevelFormat::Plain(format) if format.mipmappable.holds(state.device.extensions()) => format,
        other => return Err(InvalidOperation::MipmapFormat(other.name()).into()),
    };
    texture
        .faces()
        .try_for_each(|face| texture.initialize(state.device.driver(), face, 0))?;
    let has_strays = texture.has_stray_levels(base);
    let result = state.device.driver().generate_mipmap(
        texture.name(),
        target,
        format,
        base.size,
        has_strays,
    );
    for (level, size) in base.chain().skip(1) {
        let image = result.is_ok().then_some(Level {
            size,
            format: base.format,
            initialized: true,
        });
        texture
            .faces()
            .for_each(|face| texture.set_level(face, level, image));
    }
    Ok(result?)
}
