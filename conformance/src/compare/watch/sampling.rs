//! What each sampler of a draw reads.

use std::rc::Rc;

use webgl_native::gl::Named;
use webgl_native::prelude::*;

use super::programs::sampled_target;
use super::uploads::mipmap_sizes;
use super::watcher::{ImageName, Program, Watcher, faces_of, numbers, whole};
use crate::compare::history::Key;
use crate::compare::seen::{Fact, Owner, Value};

impl Watcher {
    pub(super) fn texture_facts(
        &self,
        handle: &WebGlProgram,
        program: &Program,
        facts: &mut Vec<Fact>,
    ) {
        let active = self.ask(gl::ACTIVE_TEXTURE);
        for uniform in &program.uniforms {
            let Some(target) = sampled_target(uniform.ty) else {
                continue;
            };
            let unit = whole(self.gl.get_uniform(handle, &uniform.location));
            let sampler = Key::Uniform(handle.clone(), uniform.variable.clone(), uniform.element);
            let owner = Rc::new(Owner {
                name: uniform.name.clone(),
                words: format!("the texture on unit {unit}"),
                unit: Some(unit),
                causes: vec![
                    sampler.called("the sampler's unit"),
                    Key::Binding(target, unit).called("the texture of that unit"),
                ],
            });
            self.gl.active_texture(gl::TEXTURE0 + unit);
            facts.extend(
                self.facts_of_unit(target, unit)
                    .into_iter()
                    .map(|it| it.of(&owner)),
            );
        }
        self.gl.active_texture(active);
    }

    fn facts_of_unit(&self, target: GLenum, unit: u32) -> Vec<Fact> {
        let texture = self.bound_texture(target);
        let binding = Value::text(if texture.is_null() { "null" } else { "bound" });
        let mut facts = vec![Fact::new("", binding, Key::Binding(target, unit))];
        if texture.is_null() {
            return facts;
        }
        let own = |pname| Key::TextureParameter(texture.clone(), pname);
        let is_stencil = self.has(ExtensionId::WebglStencilTexturing)
            && self
                .gl
                .get_tex_parameter(target, gl::DEPTH_STENCIL_TEXTURE_MODE_WEBGL)
                == gl::STENCIL_INDEX_WEBGL;
        let image = |face, level| {
            self.image(&ImageName {
                is_stencil,
                ..ImageName::of_texture(&texture, face, level)
            })
        };
        let level_facts = |level| {
            let (image, texture) = (&image, &texture);
            faces_of(target).map(move |face| {
                let name = match target {
                    gl::TEXTURE_CUBE_MAP => format!("level {level} of {}", Named(face)),
                    _ => format!("level {level}"),
                };
                let image = image(face, level).inspect(|it| it.is_being_drawn.set(false));
                Fact::new(
                    name,
                    Value::Image(image),
                    Key::Image {
                        texture: texture.clone(),
                        face,
                        level,
                    },
                )
            })
        };
        let (first, last) = self.level_bounds(target);
        facts.push(Fact::new(
            "TEXTURE_BASE_LEVEL",
            Value::integer(first),
            own(gl::TEXTURE_BASE_LEVEL),
        ));
        facts.extend(level_facts(first));
        let base = image(*faces_of(target).start(), first);
        let is_depth = base.as_ref().is_some_and(|it| it.format.is_depth());
        if self.parameter_facts(target, &texture, is_depth, &mut facts)
            && let Some(base) = base
        {
            let last = last.min(first + mipmap_sizes(target, base.size).count() as u32 - 1);
            facts.extend((first + 1..=last).flat_map(level_facts));
            facts.push(Fact::new(
                "TEXTURE_MAX_LEVEL",
                Value::integer(last),
                own(gl::TEXTURE_MAX_LEVEL),
            ));
        }
        facts
    }

    /// Those of the unit's sampler object, if it has one. Returns whether mipmaps are used.
    fn parameter_facts(
        &self,
        target: GLenum,
        texture: &WebGlTexture,
        is_depth: bool,
        facts: &mut Vec<Fact>,
    ) -> bool {
        let sampler = self
            .gl2
            .as_ref()
            .map(|gl| (gl, gl.get_parameter(gl::SAMPLER_BINDING).into_sampler()));
        let sampler = sampler.filter(|it| !it.1.is_null());
        let ask = |pname| match &sampler {
            Some((gl, sampler)) => gl.get_sampler_parameter(sampler, pname),
            None => self.gl.get_tex_parameter(target, pname),
        };
        let mut add = |name: &'static str, pname, value| {
            let key = match &sampler {
                Some((_, sampler)) => Key::SamplerParameter(sampler.clone(), pname),
                None => Key::TextureParameter(texture.clone(), pname),
            };
            facts.push(Fact::new(name, value, key));
        };
        macro_rules! add {
            ($pname:ident) => {
                add!($pname, Value::Constant(whole(ask(gl::$pname))))
            };
            ($pname:ident, $value:expr) => {
                add(stringify!($pname), gl::$pname, $value)
            };
        }
        add!(TEXTURE_MIN_FILTER);
        add!(TEXTURE_MAG_FILTER);
        // WebGL 2 filters across the edges of a cube map.
        if target != gl::TEXTURE_CUBE_MAP || self.gl2.is_none() {
            add!(TEXTURE_WRAP_S);
            add!(TEXTURE_WRAP_T);
        }
        if target == gl::TEXTURE_3D {
            add!(TEXTURE_WRAP_R);
        }
        let anisotropy = match self.has(ExtensionId::ExtTextureFilterAnisotropic) {
            true => numbers(&ask(gl::TEXTURE_MAX_ANISOTROPY_EXT)),
            false => vec![1.0],
        };
        add!(TEXTURE_MAX_ANISOTROPY_EXT, Value::Floats(anisotropy));
        if self.gl2.is_some() {
            add!(
                TEXTURE_MIN_LOD,
                Value::Floats(numbers(&ask(gl::TEXTURE_MIN_LOD)))
            );
            add!(
                TEXTURE_MAX_LOD,
                Value::Floats(numbers(&ask(gl::TEXTURE_MAX_LOD)))
            );
            if is_depth {
                add!(TEXTURE_COMPARE_MODE);
                if ask(gl::TEXTURE_COMPARE_MODE) != gl::NONE {
                    add!(TEXTURE_COMPARE_FUNC);
                }
            }
        }
        !matches!(whole(ask(gl::TEXTURE_MIN_FILTER)), gl::NEAREST | gl::LINEAR)
    }
}
