//! The texture units, and what each of a program's samplers reads from them.

use std::{collections::VecDeque, rc::Rc};

use super::Device;
use crate::{
    diagnostics::{
        IncompleteTexture, InvalidOperation, Result, Warning, bad_enum, ensure, nothing_bound,
    },
    driver::{Limits, TextureTarget},
    gl::{self, GLenum, Named},
    objects::{Executable, Framebuffer, Object, Slot, Texture, same},
    owner::{Change, Owner, Part},
};

#[repr(C)]
pub(crate) struct TextureUnits {
    owner: Owner,
    /// Below the driver's limit.
    active: usize,
    /// By unit, then by target.
    bound: [[Slot<Texture>; 2]; Limits::TEXTURE_UNITS],
}

impl TextureUnits {
    pub fn new(owner: &Owner) -> Self {
        Self {
            owner: owner.clone(),
            active: 0,
            bound: [const { [None, None] }; Limits::TEXTURE_UNITS],
        }
    }

    /// The value of `ACTIVE_TEXTURE`.
    pub fn active(&self) -> GLenum {
        gl::TEXTURE0 + self.active as u32
    }

    #[inline]
    pub fn activate(&mut self, device: &Device, texture: GLenum) -> Result {
        let unit = texture.wrapping_sub(gl::TEXTURE0);
        ensure!(
            unit < device.limits().max_combined_texture_image_units,
            bad_enum(
                "texture",
                texture,
                "TEXTURE0 plus a unit below MAX_COMBINED_TEXTURE_IMAGE_UNITS"
            )
        );
        self.active = unit as usize;
        Ok(())
    }

    /// What the active unit has bound to `target`.
    pub fn bound(&self, target: TextureTarget) -> Result<Rc<Object<Texture>>> {
        let texture = self.bound[self.active][target as usize].clone();
        texture.ok_or_else(|| nothing_bound(target.gl_enum(), "bind_texture"))
    }

    pub fn all_bound(&self) -> impl Iterator<Item = &Rc<Object<Texture>>> {
        self.bound.as_flattened().iter().flatten()
    }

    /// A texture that is still bound has passed the checks, so a repeat need not look at it.
    #[inline(always)]
    pub fn bind(
        &mut self,
        device: &Device,
        target: GLenum,
        texture: Option<&Rc<Object<Texture>>>,
    ) -> Result {
        let [texture_2d, cube_map] = &self.bound[self.active];
        let is_repeat = match target {
            gl::TEXTURE_2D => same(texture_2d.as_ref(), texture),
            gl::TEXTURE_CUBE_MAP => same(cube_map.as_ref(), texture),
            _ => false,
        };
        if is_repeat {
            return Ok(());
        }
        device.check_bindable(texture)?;
        let target = TextureTarget::named(target)?;
        texture.map_or(Ok(()), |texture| texture.claim(target))?;
        self.bound[self.active][target as usize] = texture.cloned();
        self.owner.note(Change::Sampling);
        Ok(())
    }

    /// Takes a texture off every unit.
    pub fn unbind(&mut self, texture: &Rc<Object<Texture>>) {
        for slot in self.bound.as_flattened_mut() {
            slot.take_if(|bound| Rc::ptr_eq(bound, texture));
        }
        self.owner.note(Change::Sampling);
    }

    /// Has the next draw warn again of textures that sample as black.
    pub fn warn_again(&mut self) {
        self.owner.note(Change::Sampling);
    }

    /// Checks that the program's samplers may read what they name while `framebuffer` is drawn to.
    #[inline]
    pub fn check(
        &self,
        device: &Device,
        linked: &Executable,
        framebuffer: Option<&Rc<Object<Framebuffer>>>,
        warnings: &mut VecDeque<Warning>,
    ) -> Result {
        self.owner.unchecked().settle(Part::TEXTURES, || {
            if let Some(unit) = linked.sampler_conflict() {
                return Err(InvalidOperation::SamplerConflict(unit).into());
            }
            for (unit, target) in linked.samplers() {
                match self.sampled(device, unit, target) {
                    Ok(texture) => {
                        let feeds_back = framebuffer.is_some_and(|it| it.draws_to_sampled(texture));
                        ensure!(!feeds_back, InvalidOperation::SamplingFeedback(unit));
                    }
                    Err(reason) => warnings.push_back(Warning::BlackTexture { unit, reason }),
                }
            }
            Ok(())
        })
    }

    /// Gives each of the driver's samplers its texture, with nothing uninitialised in it.
    #[inline]
    pub fn sync(&self, device: &Device, linked: &Executable) -> Result {
        self.owner.unsent().settle(Part::TEXTURES, || {
            let driver = device.driver();
            linked.assign_driver_units(driver);
            for (driver_unit, (unit, target)) in (0..).zip(linked.samplers()) {
                let texture = self.sampled(device, unit, target).ok();
                texture.map_or(Ok(()), |texture| texture.make_ready(driver))?;
                driver.bind_texture(driver_unit, target, texture.map(|texture| texture.name()));
            }
            Ok(())
        })
    }

    /// What a unit gives a sampler, or why it gives black.
    #[inline(always)]
    fn sampled(
        &self,
        device: &Device,
        unit: u32,
        target: TextureTarget,
    ) -> std::result::Result<&Rc<Object<Texture>>, IncompleteTexture> {
        let texture = self.bound[unit as usize][target as usize].as_ref();
        let target = Named(target.gl_enum());
        let texture = texture.ok_or(IncompleteTexture::Unbound { target })?;
        if !texture.is_ready() {
            texture.check_complete(device.extensions())?;
        }
        Ok(texture)
    }
}
