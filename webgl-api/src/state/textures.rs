//! The texture units, and what each of a program's samplers reads from them.

use std::{collections::VecDeque, rc::Rc};

use super::Device;
use crate::{
    diagnostics::{
        IncompleteTexture, InvalidOperation, Result, Warning, bad_enum, ensure, nothing_bound,
    },
    driver::{Limits, Sampled, TextureTarget},
    formats::{Numbers, Packing, StorageFormat},
    gl::{self, GLenum, Named},
    memo::Memo,
    objects::{
        Executable, Framebuffer, Object, Sampler, SamplerSlot, Sampling, Slot, Texture, TypeInfo,
        same,
    },
    owner::{Change, Owner},
};

#[repr(C)]
pub(crate) struct TextureUnits {
    owner: Owner,
    /// Below the driver's limit.
    active: usize,
    /// By unit. It is empty until one is first bound.
    samplers: Vec<Slot<Sampler>>,
    /// By target, then by unit.
    bound: Box<[[Slot<Texture>; Limits::TEXTURE_UNITS]; TextureTarget::ALL.len()]>,
    /// The packing that a format and a type name.
    pub packings: Memo<[GLenum; 2], &'static Packing>,
    /// What an image of an internal format and a storage takes in place of a packing.
    pub updates: Memo<(GLenum, &'static StorageFormat, &'static Packing), &'static Packing>,
}

impl TextureUnits {
    pub fn new(owner: &Owner) -> Self {
        Self {
            owner: owner.clone(),
            active: 0,
            samplers: Vec::new(),
            packings: Memo::default(),
            updates: Memo::default(),
            bound: Box::new([const { [const { None }; Limits::TEXTURE_UNITS] }; _]),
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
        let texture = self.bound[target as usize][self.active].clone();
        texture.ok_or_else(|| nothing_bound(target.gl_enum(), "bind_texture"))
    }

    /// What a unit has bound to `target`.
    pub fn on_unit(&self, target: TextureTarget, unit: u32) -> Option<&Rc<Object<Texture>>> {
        self.bound[target as usize].get(unit as usize)?.as_ref()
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
        let has = |target: TextureTarget| {
            same(self.bound[target as usize][self.active].as_ref(), texture)
        };
        let is_repeat = match target {
            gl::TEXTURE_2D => has(TextureTarget::Texture2d),
            gl::TEXTURE_CUBE_MAP => has(TextureTarget::CubeMap),
            _ => false,
        };
        if is_repeat {
            return Ok(());
        }
        device.check_bindable(texture)?;
        let target = device.texture_target(target)?;
        texture.map_or(Ok(()), |it| it.answer_for(it.claim(target)))?;
        self.bound[target as usize][self.active] = texture.cloned();
        self.owner.note(Change::Unit(self.active));
        Ok(())
    }

    /// Takes a texture off every unit.
    pub fn unbind(&mut self, texture: &Rc<Object<Texture>>) {
        let Some(target) = texture.target() else {
            return;
        };
        for slot in &mut self.bound[target as usize] {
            slot.take_if(|bound| Rc::ptr_eq(bound, texture));
        }
        self.owner.note(Change::Sampling);
    }

    #[inline(always)]
    fn sampler(&self, unit: u32) -> Option<&Rc<Object<Sampler>>> {
        self.samplers.get(unit as usize)?.as_ref()
    }

    pub fn active_sampler(&self) -> Option<&Rc<Object<Sampler>>> {
        self.sampler(self.active as u32)
    }

    /// `unit` is below the driver's limit.
    pub fn bind_sampler(&mut self, unit: usize, sampler: Option<&Rc<Object<Sampler>>>) {
        if !same(self.sampler(unit as u32), sampler) {
            self.samplers.resize(Limits::TEXTURE_UNITS, None);
            self.samplers[unit] = sampler.cloned();
            self.owner.note(Change::Unit(unit));
        }
    }

    /// Takes a sampler off every unit.
    pub fn unbind_sampler(&mut self, sampler: &Rc<Object<Sampler>>) {
        for slot in &mut self.samplers {
            slot.take_if(|bound| Rc::ptr_eq(bound, sampler));
        }
        self.owner.note(Change::Sampling);
    }

    fn sampling(&self, unit: u32, texture: &Texture) -> Sampling {
        self.sampler(unit)
            .map_or_else(|| texture.sampling(), |it| it.sampling())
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
        let check = |units| self.check_units(device, linked, units, framebuffer, warnings);
        self.owner.unchecked().settle_units(check)
    }

    #[inline(never)]
    fn check_units(
        &self,
        device: &Device,
        linked: &Executable,
        units: u64,
        framebuffer: Option<&Rc<Object<Framebuffer>>>,
        warnings: &mut VecDeque<Warning>,
    ) -> Result {
        if units == u64::MAX
            && let Some(unit) = linked.samplers.conflict()
        {
            return Err(InvalidOperation::SamplerConflict(unit).into());
        }
        for (_, unit, slot) in linked.samplers.reading(units) {
            let texture = match self.ready(unit, slot) {
                Some(texture) => Some(texture),
                None => self.check_unit(device, linked, (unit, slot), warnings)?,
            };
            if let Some((framebuffer, texture)) = framebuffer.zip(texture) {
                ensure!(
                    !framebuffer.draws_to_sampled(texture, || self.sampling(unit, texture)),
                    InvalidOperation::SamplingFeedback(unit)
                );
            }
        }
        Ok(())
    }

    /// The unit's texture, if an earlier draw has left it ready for just such a sampler.
    #[inline(always)]
    fn ready(&self, unit: u32, slot: SamplerSlot) -> Option<&Rc<Object<Texture>>> {
        let texture = self.bound[slot.target as usize][unit as usize].as_ref();
        texture.filter(|it| it.ready_for() == Some(slot.sampled) && self.sampler(unit).is_none())
    }

    /// Checks what a sampler reads, and gives the texture unless it samples as black.
    #[inline(never)]
    fn check_unit(
        &self,
        device: &Device,
        linked: &Executable,
        (unit, slot): (u32, SamplerSlot),
        warnings: &mut VecDeque<Warning>,
    ) -> Result<Option<&Rc<Object<Texture>>>> {
        if device.is_webgl2() {
            self.check_type(linked, unit, slot)?;
        }
        match self.sampled(device, unit, slot.target) {
            Ok(texture) => return Ok(Some(texture)),
            Err(IncompleteTexture::Unbound { .. }) if linked.is_spare(slot) => {}
            Err(reason) => warnings.push_back(Warning::BlackTexture { unit, reason }),
        }
        Ok(None)
    }

    /// The rule of "A sampler type must match the internal texture format".
    fn check_type(&self, linked: &Executable, unit: u32, slot: SamplerSlot) -> Result {
        let texture = self.bound[slot.target as usize][unit as usize].as_ref();
        let found = texture.and_then(|it| it.sampled_as(&self.sampling(unit, it)));
        let Some((sampled, format)) = found.filter(|it| it.0 != slot.sampled) else {
            return Ok(());
        };
        let needs = match (sampled, slot.sampled) {
            (Sampled::Shadow, _) => "a shadow sampler while TEXTURE_COMPARE_MODE is on",
            (Sampled::Values(Numbers::Int), _) => "an isampler",
            (Sampled::Values(Numbers::Uint), _) => "a usampler",
            (_, Sampled::Shadow) => {
                "a plain sampler, unless it holds depth and TEXTURE_COMPARE_MODE is on"
            }
            _ => "a sampler of floats",
        };
        let uniform = &linked.interface.uniforms[slot.uniform as usize];
        let (name, glsl_type) = (uniform.name.clone(), TypeInfo::of(uniform.ty).glsl_name);
        Err(InvalidOperation::SamplerType {
            name,
            glsl_type,
            unit,
            format,
            needs,
        }
        .into())
    }

    /// Gives each of the driver's samplers its texture, with nothing uninitialised in it.
    #[inline]
    pub fn sync(&self, device: &Device, linked: &Executable) -> Result {
        self.owner.unsent().settle_units(|units| {
            let driver = device.driver();
            linked.assign_driver_units(driver);
            for (driver_unit, unit, slot) in linked.samplers.reading(units) {
                let texture = match self.ready(unit, slot) {
                    Some(texture) => Some(texture),
                    None => self.prepare_unit(device, unit, slot.target)?,
                };
                if !self.samplers.is_empty() {
                    let sampler = texture.and(self.sampler(unit));
                    driver.bind_sampler(driver_unit, sampler.map(|it| it.name()));
                }
                match texture {
                    Some(texture) => driver.bind_texture(driver_unit, slot.target, texture.name()),
                    None => driver.bind_black(driver_unit, slot.target, slot.sampled),
                }
            }
            Ok(())
        })
    }

    /// Clears what could be read of a unit's texture, and gives that unless it samples as black.
    #[inline(never)]
    fn prepare_unit(
        &self,
        device: &Device,
        unit: u32,
        target: TextureTarget,
    ) -> Result<Option<&Rc<Object<Texture>>>> {
        let Ok(texture) = self.sampled(device, unit, target) else {
            return Ok(None);
        };
        match self.sampler(unit) {
            Some(_) => texture.prepare(device.driver())?,
            None => texture.make_ready(device.driver())?,
        }
        Ok(Some(texture))
    }

    /// What a unit gives a sampler, or why it gives black.
    #[inline(always)]
    fn sampled(
        &self,
        device: &Device,
        unit: u32,
        target: TextureTarget,
    ) -> std::result::Result<&Rc<Object<Texture>>, IncompleteTexture> {
        let texture = self.bound[target as usize][unit as usize].as_ref();
        let texture = texture.ok_or_else(|| IncompleteTexture::Unbound {
            target: Named(target.gl_enum()),
        })?;
        if texture.ready_for().is_none() || self.sampler(unit).is_some() {
            texture.check_complete(&self.sampling(unit, texture), device.extensions())?;
        }
        Ok(texture)
    }
}
