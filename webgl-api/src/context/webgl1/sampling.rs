//! The settings that textures and sampler objects share.

use super::depth_stencil::check_comparison;
use crate::{
    Parameter,
    diagnostics::{InvalidValue, Result, ensure, one_of},
    driver::TextureParameter,
    gl::{self, GLenum},
    objects::Sampling,
    registry::ExtensionId,
    state::Device,
};

fn check_pname(device: &Device, pname: GLenum) -> Result {
    match pname {
        gl::TEXTURE_MAX_ANISOTROPY_EXT => {
            device.require(ExtensionId::ExtTextureFilterAnisotropic, "pname", pname)
        }
        gl::TEXTURE_WRAP_R
        | gl::TEXTURE_COMPARE_MODE
        | gl::TEXTURE_COMPARE_FUNC
        | gl::TEXTURE_MIN_LOD
        | gl::TEXTURE_MAX_LOD => device.require_webgl2("pname", pname),
        _ => {
            one_of!(pname: TEXTURE_MIN_FILTER | TEXTURE_MAG_FILTER | TEXTURE_WRAP_S | TEXTURE_WRAP_T)
        }
    }
}

pub(in crate::context) fn get(
    device: &Device,
    sampling: Sampling,
    pname: GLenum,
) -> Result<Parameter> {
    check_pname(device, pname)?;
    Ok(match pname {
        gl::TEXTURE_MIN_FILTER => sampling.min_filter.into(),
        gl::TEXTURE_MAG_FILTER => sampling.mag_filter.into(),
        gl::TEXTURE_WRAP_S => sampling.wrap_s.into(),
        gl::TEXTURE_WRAP_T => sampling.wrap_t.into(),
        gl::TEXTURE_WRAP_R => sampling.wrap_r.into(),
        gl::TEXTURE_COMPARE_MODE => sampling.compare_mode.into(),
        gl::TEXTURE_COMPARE_FUNC => sampling.compare_func.into(),
        gl::TEXTURE_MIN_LOD => sampling.min_lod.into(),
        gl::TEXTURE_MAX_LOD => sampling.max_lod.into(),
        _ => sampling.anisotropy.into(),
    })
}

/// The constant that a number given as a parameter stands for, or one that is never allowed.
pub(super) fn constant(value: f64) -> GLenum {
    if value >= 0.0 {
        value.round() as GLenum
    } else {
        GLenum::MAX
    }
}

/// Changes one setting. If that is a change, it tells the driver through `send`, and returns the
/// new settings.
pub(in crate::context) fn set(
    device: &Device,
    old: Sampling,
    pname: GLenum,
    value: f64,
    send: impl Fn(TextureParameter),
) -> Result<Option<Sampling>> {
    check_pname(device, pname)?;
    let (mut new, param, value) = (old, constant(value), value as f32);
    match pname {
        gl::TEXTURE_MIN_FILTER => {
            one_of!(param: NEAREST | LINEAR | NEAREST_MIPMAP_NEAREST | LINEAR_MIPMAP_NEAREST
                    | NEAREST_MIPMAP_LINEAR | LINEAR_MIPMAP_LINEAR)?;
            new.min_filter = param;
        }
        gl::TEXTURE_MAG_FILTER => {
            new.mag_filter = one_of!(param: NEAREST | LINEAR).map(|()| param)?
        }
        gl::TEXTURE_WRAP_S => new.wrap_s = wrap_mode(device, param)?,
        gl::TEXTURE_WRAP_T => new.wrap_t = wrap_mode(device, param)?,
        gl::TEXTURE_WRAP_R => new.wrap_r = wrap_mode(device, param)?,
        gl::TEXTURE_COMPARE_MODE => {
            new.compare_mode = one_of!(param: NONE | COMPARE_REF_TO_TEXTURE).map(|()| param)?
        }
        gl::TEXTURE_COMPARE_FUNC => new.compare_func = check_comparison(param).map(|()| param)?,
        gl::TEXTURE_MIN_LOD => new.min_lod = value,
        gl::TEXTURE_MAX_LOD => new.max_lod = value,
        _ => {
            ensure!(
                value >= 1.0,
                InvalidValue::Float {
                    argument: "param",
                    value,
                    expected: "at least 1"
                }
            );
            new.anisotropy = value;
        }
    }
    if new == old {
        return Ok(None);
    }
    match pname {
        gl::TEXTURE_MIN_LOD | gl::TEXTURE_MAX_LOD => send(TextureParameter::Lod(pname, value)),
        gl::TEXTURE_MAX_ANISOTROPY_EXT => {}
        _ => send(TextureParameter::Mode(pname, param)),
    }
    if new.anisotropy.max(old.anisotropy) > 1.0 {
        send(TextureParameter::Anisotropy {
            most: new
                .anisotropy
                .min(device.limits().max_texture_max_anisotropy),
            filters: [new.min_filter, new.mag_filter],
        });
    }
    Ok(Some(new))
}

fn wrap_mode(device: &Device, param: GLenum) -> Result<GLenum> {
    match param {
        gl::MIRROR_CLAMP_TO_EDGE_EXT => {
            device.require(ExtensionId::ExtTextureMirrorClampToEdge, "param", param)?
        }
        _ => one_of!(param: REPEAT | CLAMP_TO_EDGE | MIRRORED_REPEAT)?,
    }
    Ok(param)
}
