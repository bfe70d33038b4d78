//! Texture objects: binding them, how they are sampled, and their mipmaps.

use std::rc::Rc;

use super::{
    Dirty, State, WebGlRenderingContext,
    lifetimes::{check_same_target, nothing_bound},
};
use crate::{
    Float, Int, Parameter, WebGlTexture,
    diagnostics::{InvalidOperation, InvalidValue, Result, bad_enum, ensure, one_of},
    driver::{Encoding, TextureParameter, TextureTarget},
    extensions::ExtensionId,
    gl::{self, GLenum},
    objects::{Level, LevelFormat, Object, Texture, same},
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
                for slot in state.textures.as_flattened_mut() {
                    slot.take_if(|bound| Rc::ptr_eq(bound, texture));
                }
                state.dirty |= Dirty::TEXTURES;
                state.detach(|_, attachment| attachment.level_of(texture).is_some());
            },
        );
    }

    /// Whether this is a texture of this context that has been bound and not deleted.
    #[doc(alias = "isTexture")]
    pub fn is_texture<'a>(&self, texture: impl Into<Option<&'a WebGlTexture>>) -> bool {
        self.is(WebGlTexture::of(texture), |texture| {
            texture.target.get().is_some() && !texture.is_deleted()
        })
    }

    /// Chooses the unit, `TEXTURE0 + i`, that other texture calls work on.
    #[doc(alias = "activeTexture")]
    #[inline]
    #[track_caller]
    pub fn active_texture(&self, texture: GLenum) {
        self.call("active_texture", |state| {
            let unit = texture.wrapping_sub(gl::TEXTURE0);
            ensure!(
                unit < state.limits.max_combined_texture_image_units,
                bad_enum(
                    "texture",
                    texture,
                    "TEXTURE0 plus a unit below MAX_COMBINED_TEXTURE_IMAGE_UNITS"
                )
            );
            state.active_unit = unit as usize;
            Ok(())
        });
    }

    /// Binds a texture to `TEXTURE_2D` or `TEXTURE_CUBE_MAP` of the active unit. It keeps its
    /// first target for life.
    #[doc(alias = "bindTexture")]
    #[inline]
    #[track_caller]
    pub fn bind_texture<'a>(&self, target: GLenum, texture: impl Into<Option<&'a WebGlTexture>>) {
        let texture = WebGlTexture::of(texture);
        self.call("bind_texture", |state| state.bind_texture(target, texture));
    }

    /// Sets a filter or wrap mode of the bound texture.
    #[doc(alias = "texParameteri")]
    #[track_caller]
    pub fn tex_parameteri(&self, target: GLenum, pname: GLenum, param: impl Int) {
        self.call("tex_parameteri", |state| {
            state.tex_parameter(target, pname, param.to_i64() as f32)
        });
    }

    /// As [`Self::tex_parameteri`], with a float.
    #[doc(alias = "texParameterf")]
    #[track_caller]
    pub fn tex_parameterf(&self, target: GLenum, pname: GLenum, param: impl Float) {
        self.call("tex_parameterf", |state| {
            state.tex_parameter(target, pname, param.narrow())
        });
    }

    /// A filter or wrap mode of the bound texture.
    #[doc(alias = "getTexParameter")]
    #[track_caller]
    pub fn get_tex_parameter(&self, target: GLenum, pname: GLenum) -> Parameter {
        self.call("get_tex_parameter", |state| {
            let sampling = state.bound_texture(texture_target(target)?)?.sampling();
            state.check_texture_pname(pname)?;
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
            state.generate_mipmap(texture_target(target)?)
        });
    }
}

#[inline]
fn texture_target(target: GLenum) -> Result<TextureTarget> {
    one_of!(target: TEXTURE_2D | TEXTURE_CUBE_MAP)?;
    Ok(if target == gl::TEXTURE_2D {
        TextureTarget::Flat
    } else {
        TextureTarget::Cube
    })
}

impl State {
    pub(super) fn bound_texture(&self, target: TextureTarget) -> Result<Rc<Object<Texture>>> {
        let texture = self.textures[self.active_unit][target as usize].clone();
        texture.ok_or_else(|| nothing_bound(target.gl_enum(), "bind_texture"))
    }

    /// A texture that is still bound has passed the checks, so a repeat need not look at it.
    #[inline(always)]
    fn bind_texture(&mut self, target: GLenum, texture: Option<&Rc<Object<Texture>>>) -> Result {
        let [flat, cube] = &self.textures[self.active_unit];
        let is_repeat = match target {
            gl::TEXTURE_2D => same(flat.as_ref(), texture),
            gl::TEXTURE_CUBE_MAP => same(cube.as_ref(), texture),
            _ => false,
        };
        if is_repeat {
            return Ok(());
        }
        self.check_bindable(texture)?;
        let kind = texture_target(target)?;
        if let Some(texture) = texture {
            check_same_target::<Texture>(texture.target.get().map(TextureTarget::gl_enum), target)?;
            texture.target.set(Some(kind));
        }
        self.textures[self.active_unit][kind as usize] = texture.cloned();
        self.dirty |= Dirty::TEXTURES;
        Ok(())
    }

    fn check_texture_pname(&self, pname: GLenum) -> Result {
        match pname {
            gl::TEXTURE_MAX_ANISOTROPY_EXT => {
                self.require(ExtensionId::ExtTextureFilterAnisotropic, "pname", pname)
            }
            _ => {
                one_of!(pname: TEXTURE_MIN_FILTER | TEXTURE_MAG_FILTER | TEXTURE_WRAP_S | TEXTURE_WRAP_T)
            }
        }
    }

    fn tex_parameter(&mut self, target: GLenum, pname: GLenum, value: f32) -> Result {
        let target = texture_target(target)?;
        let texture = self.bound_texture(target)?;
        self.check_texture_pname(pname)?;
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
            gl::TEXTURE_WRAP_S => sampling.wrap_s = self.wrap_mode(param)?,
            gl::TEXTURE_WRAP_T => sampling.wrap_t = self.wrap_mode(param)?,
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
            let send = |parameter| self.driver.tex_parameter(texture.name(), target, parameter);
            let is_anisotropy = pname == gl::TEXTURE_MAX_ANISOTROPY_EXT;
            if !is_anisotropy {
                send(TextureParameter::Mode(pname, param));
            }
            if is_anisotropy || sampling.anisotropy > 1.0 {
                send(TextureParameter::Anisotropy {
                    most: sampling
                        .anisotropy
                        .min(self.limits.max_texture_max_anisotropy),
                    filters: [sampling.min_filter, sampling.mag_filter],
                });
            }
            self.dirty |= Dirty::TEXTURES;
        }
        Ok(())
    }

    fn wrap_mode(&self, param: GLenum) -> Result<GLenum> {
        match param {
            gl::MIRROR_CLAMP_TO_EDGE_EXT => {
                self.require(ExtensionId::ExtTextureMirrorClampToEdge, "param", param)?
            }
            _ => one_of!(param: REPEAT | CLAMP_TO_EDGE | MIRRORED_REPEAT)?,
        }
        Ok(param)
    }

    fn generate_mipmap(&mut self, target: TextureTarget) -> Result {
        let texture = self.bound_texture(target)?;
        // The driver must be able to filter the format, whether or not the user may.
        let base = texture
            .filterable_base(self.driver.capabilities().extensions)
            .map_err(InvalidOperation::MipmapIncomplete)?;
        let (width, height) = base.size;
        ensure!(
            Level::is_power_of_two(base.size),
            InvalidOperation::MipmapNonPowerOfTwo { width, height }
        );
        let format = match base.format {
            LevelFormat::Plain(format)
                if !format.is_depth() && format.channels.encoding != Encoding::Srgb =>
            {
                format
            }
            other => return Err(InvalidOperation::MipmapFormat(other.name()).into()),
        };
        texture
            .faces()
            .try_for_each(|face| texture.initialize(&*self.driver, face, 0))?;
        let generate = || {
            // After a stray level Mesa may silently generate nothing, until it gets a true one.
            if let Some((level, size)) = base.chain().nth(1)
                && texture.has_stray_levels(base)
            {
                for face in texture.faces() {
                    self.driver
                        .allocate_image(texture.image(face, level), format, size)?;
                }
            }
            self.driver
                .generate_mipmap(texture.name(), target, format, base.size)
        };
        let result = generate();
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
        self.note_redefined(texture.is_held());
        Ok(result?)
    }
}
