//! The settings of `hint`.

use super::Device;
use crate::{
    diagnostics::{Result, one_of},
    gl::{self, GLenum},
    registry::ExtensionId,
};

pub(crate) struct Hints {
    mipmap: GLenum,
    derivative: GLenum,
}

impl Default for Hints {
    fn default() -> Self {
        Self {
            mipmap: gl::DONT_CARE,
            derivative: gl::DONT_CARE,
        }
    }
}

impl Hints {
    pub fn set(&mut self, device: &Device, target: GLenum, mode: GLenum) -> Result {
        one_of!(mode: DONT_CARE | FASTEST | NICEST)?;
        if target == gl::FRAGMENT_SHADER_DERIVATIVE_HINT_OES {
            device.require(ExtensionId::OesStandardDerivatives, "target", target)?;
            self.derivative = mode;
        } else {
            one_of!(target: GENERATE_MIPMAP_HINT)?;
            self.mipmap = mode;
        }
        device.driver().hint(target, mode);
        Ok(())
    }

    pub fn get(&self, target: GLenum) -> Option<GLenum> {
        match target {
            gl::GENERATE_MIPMAP_HINT => Some(self.mipmap),
            gl::FRAGMENT_SHADER_DERIVATIVE_HINT_OES => Some(self.derivative),
            _ => None,
        }
    }
}
