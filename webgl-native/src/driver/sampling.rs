//! How textures are sampled, and the black ones that stand in for those that cannot be.

use glow::HasContext;
use webgl_api::{
    driver::{
        Layout, Mipmaps, Name, Numbers, Pixels, ResourceKind, Sampled, StorageFormat,
        TextureParameter, TextureTarget, Textures,
    },
    gl,
    glsl::Dialect,
};

use super::{formats::UNSWIZZLED, gl_driver::GlDriver, quirks::Quirk};

/// The value of one of GL's parameters.
#[derive(Clone, Copy)]
enum Value {
    Int(i32),
    Float(f32),
}

impl GlDriver {
    /// A texture that samples as opaque black. GL's own incomplete textures should, but not every
    /// driver's do, and GL ES 3 finds more textures complete than WebGL 1 does.
    #[cold]
    pub(super) fn black_texture(&self, target: TextureTarget, sampled: Sampled) -> Option<Name> {
        let (index, format, texel) = match sampled {
            Sampled::Values(Numbers::Float) => (0, StorageFormat::RGBA8, [0, 0, 0, 255]),
            Sampled::Values(Numbers::Int) => (1, StorageFormat::RGBA8I, [0, 0, 0, 1]),
            Sampled::Values(Numbers::Uint) => (2, StorageFormat::RGBA8UI, [0, 0, 0, 1]),
            Sampled::Shadow => (3, StorageFormat::DEPTH_COMPONENT16, [0; 4]),
        };
        *self.black[target as usize][index].get_or_init(|| {
            let texture = self.create(ResourceKind::Texture).ok()?;
            let pixel = Pixels::new(Layout::tight(format.packing(), (1, 1)), &texel).ok()?;
            let level = Mipmaps {
                texture,
                target,
                base: 0,
                size: (1, 1).into(),
                count: 1,
            };
            level
                .images()
                .try_for_each(|(image, _)| self.tex_image(image, format, pixel))
                .ok()?;
            let set = |name, value| {
                self.tex_parameter(texture, target, TextureParameter::Mode(name, value))
            };
            set(gl::TEXTURE_MIN_FILTER, gl::NEAREST);
            set(gl::TEXTURE_MAG_FILTER, gl::NEAREST);
            if sampled == Sampled::Shadow {
                set(gl::TEXTURE_COMPARE_MODE, gl::COMPARE_REF_TO_TEXTURE);
                set(gl::TEXTURE_COMPARE_FUNC, gl::NEVER);
            }
            Some(texture)
        })
    }

    fn crashes_with_anisotropy(&self, [min, mag]: [u32; 2]) -> bool {
        let is_linear = |filter| {
            matches!(
                filter,
                gl::LINEAR | gl::LINEAR_MIPMAP_NEAREST | gl::LINEAR_MIPMAP_LINEAR
            )
        };
        is_linear(min) != is_linear(mag) && self.has(Quirk::MixedAnisotropy)
    }

    /// Gives `set` each of GL's parameters that stands for one of ours.
    fn translate(&self, parameter: TextureParameter, set: impl Fn(u32, Value)) {
        match parameter {
            TextureParameter::Mode(name, value) => set(name, Value::Int(value.cast_signed())),
            TextureParameter::Lod(name, value) => set(name, Value::Float(value)),
            TextureParameter::Anisotropy { most, filters } => {
                let most = if self.crashes_with_anisotropy(filters) {
                    1.0
                } else {
                    most
                };
                set(glow::TEXTURE_MAX_ANISOTROPY, Value::Float(most));
            }
            // GL ES 2 has no swizzles, and never needs one.
            TextureParameter::Format { .. } if self.dialect() == Dialect::Es100 => {}
            TextureParameter::Format { old, new } => {
                let (old, new) = (
                    old.map_or(UNSWIZZLED, |it| self.swizzle(it)),
                    self.swizzle(new),
                );
                for (name, source) in (glow::TEXTURE_SWIZZLE_R..).zip(new).filter(|_| old != new) {
                    set(name, Value::Int(source.cast_signed()));
                }
            }
        }
    }

    pub(super) fn set_texture_parameter(
        &self,
        texture: Name,
        target: TextureTarget,
        parameter: TextureParameter,
    ) {
        let gl = &self.functions;
        self.translate(parameter, |name, value| {
            // SAFETY: the value is passed by copy, and by *Legal* and *Offered* GL knows the name.
            self.editing(gl, texture, target, || unsafe {
                match value {
                    Value::Int(value) => gl.tex_parameter_i32(target.gl_enum(), name, value),
                    Value::Float(value) => gl.tex_parameter_f32(target.gl_enum(), name, value),
                }
            });
        });
    }

    pub(super) fn set_sampler_parameter(&self, sampler: Name, parameter: TextureParameter) {
        let (gl, sampler) = (&self.functions, glow::NativeSampler(sampler));
        // SAFETY: as for a texture, and the sampler is *Live*.
        self.translate(parameter, |name, value| unsafe {
            match value {
                Value::Int(value) => gl.sampler_parameter_i32(sampler, name, value),
                Value::Float(value) => gl.sampler_parameter_f32(sampler, name, value),
            }
        });
    }
}
