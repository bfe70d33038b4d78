//! The fixed-function state, and the rules that tie it to the target and the program.

use super::Device;
use crate::{
    diagnostics::{InvalidOperation, Result, ensure},
    driver::{ClearValues, ColorOutput, Raster, StencilSide},
    gl,
    objects::{Executable, RenderTarget, bits},
    owner::{Change, Owner, Part},
    registry::ExtensionId,
};

/// Limits a `GLclampf` to 0..=1, taking NaN as 0.
pub(crate) fn clamp_unit(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

pub(crate) struct RasterState {
    owner: Owner,
    /// Whether the driver's colour mask is the user's, and not all off.
    writes_color: bool,
    settings: Raster,
    clear_values: ClearValues,
}

impl RasterState {
    pub fn new(owner: &Owner, canvas_size: (u32, u32)) -> Self {
        Self {
            owner: owner.clone(),
            writes_color: false,
            settings: Raster::new(canvas_size),
            clear_values: ClearValues::default(),
        }
    }

    #[inline]
    pub fn settings(&self) -> &Raster {
        &self.settings
    }

    /// Changes one setting.
    #[inline]
    pub fn set<T: PartialEq>(
        &mut self,
        field: impl FnOnce(&mut Raster) -> &mut T,
        value: T,
    ) -> Result {
        let field = field(&mut self.settings);
        if *field != value {
            *field = value;
            self.owner.note(Change::Raster);
        }
        Ok(())
    }

    /// Changes how fragments reach one draw buffer, or with `None` all of them.
    #[inline]
    pub fn edit_output(&mut self, only: Option<usize>, edit: impl Fn(&mut ColorOutput)) -> Result {
        if only.is_some() || self.settings.indexed.is_some() {
            self.edit_each_output(only, &edit);
            return Ok(());
        }
        let before = self.settings.output(0);
        let mut output = before;
        edit(&mut output);
        if output != before {
            self.settings.set_first_output(output);
            self.owner.note(Change::Raster);
        }
        Ok(())
    }

    #[cold]
    fn edit_each_output(&mut self, only: Option<usize>, edit: &dyn Fn(&mut ColorOutput)) {
        let before = (self.settings.output(0), self.settings.indexed);
        self.settings.edit_outputs(|index, output| {
            if only.is_none_or(|only| only == index) {
                edit(output);
            }
        });
        if (self.settings.output(0), self.settings.indexed) != before {
            self.owner.note(Change::Raster);
        }
    }

    pub fn clear_values(&self) -> &ClearValues {
        &self.clear_values
    }

    pub fn set_clear_color(&mut self, color: [f32; 4]) {
        self.clear_values.color = color.map(|value| if value.is_nan() { 0.0 } else { value });
    }

    pub fn set_clear_depth(&mut self, depth: f32) {
        self.clear_values.depth = clamp_unit(depth);
    }

    pub fn set_clear_stencil(&mut self, stencil: i32) {
        self.clear_values.stencil = stencil;
    }

    /// The planes of which a clear would overwrite every bit.
    pub fn unmasked_planes(&self) -> u32 {
        let raster = &self.settings;
        let planes = [
            (gl::COLOR_BUFFER_BIT, raster.color_mask == [true; 4]),
            (gl::DEPTH_BUFFER_BIT, raster.depth_mask),
            (
                gl::STENCIL_BUFFER_BIT,
                raster.stencil[0].write_mask & 0xFF == 0xFF,
            ),
        ];
        let is_whole =
            !raster.switches.get(gl::SCISSOR_TEST) && !raster.switches.get(gl::RASTERIZER_DISCARD);
        let unmasked = planes
            .into_iter()
            .filter(|&(_, unmasked)| unmasked && is_whole);
        unmasked.map(|(plane, _)| plane).sum()
    }

    /// Checks that the program's fragments can reach the target.
    #[inline]
    pub fn check(&self, device: &Device, target: &RenderTarget, linked: &Executable) -> Result {
        let check = || self.check_output(device, target, linked);
        self.owner.unchecked().settle(Part::OUTPUT, check)
    }

    #[inline(never)]
    fn check_output(&self, device: &Device, target: &RenderTarget, linked: &Executable) -> Result {
        self.check_stencil(target)?;
        self.check_color(device, target, linked)
    }

    #[inline]
    fn check_stencil(&self, target: &RenderTarget) -> Result {
        if self.settings.switches.get(gl::STENCIL_TEST) && target.channels.stencil > 0 {
            let max = (1_u32 << target.channels.stencil) - 1;
            let effective = |side: StencilSide| {
                (
                    side.reference.clamp(0, max as i32),
                    side.value_mask & max,
                    side.write_mask & max,
                )
            };
            let [front, back] = self.settings.stencil.map(effective);
            ensure!(front == back, InvalidOperation::StencilSidesDiffer);
        }
        Ok(())
    }

    /// Those of the target's draw buffers whose output `matches`.
    #[inline]
    fn buffers_where(&self, target: &RenderTarget, matches: impl Fn(ColorOutput) -> bool) -> u32 {
        match self.settings.indexed {
            None if matches(self.settings.output(0)) => target.draw_buffers,
            None => 0,
            Some(outputs) => bits(target.draw_buffers)
                .filter(|&it| matches(outputs[it as usize]))
                .map(|it| 1 << it)
                .sum(),
        }
    }

    #[inline]
    fn check_color(&self, device: &Device, target: &RenderTarget, linked: &Executable) -> Result {
        let written = match self.settings.switches.get(gl::RASTERIZER_DISCARD) {
            true => 0,
            false => self.buffers_where(target, |it| it.mask != [false; 4]),
        };
        let missing = written & !linked.color_outputs;
        // WebGL 1 lets a shader write no colour at all; the extensions that add outputs do not.
        ensure!(
            missing == 0
                || linked.color_outputs == 0
                    && !device.has(ExtensionId::WebglDrawBuffers)
                    && !device.has(ExtensionId::WebglBlendFuncExtended),
            InvalidOperation::MissingOutput(missing.trailing_zeros())
        );
        if let Some(index) =
            bits(written & target.numbers.differences(linked.output_numbers)).next()
        {
            let [wanted, given] =
                [target.numbers, linked.output_numbers].map(|it| it.get(index).noun());
            return Err(InvalidOperation::OutputType {
                index,
                wanted,
                given,
            }
            .into());
        }
        // In WebGL 2 the limit on draw buffers holds even while blending is off.
        if device.is_webgl2()
            && target.draw_buffers > 1
            && self.buffers_where(target, |it| it.has_dual_source()) != 0
        {
            check_dual_source_buffers(device, target)?;
        }
        if self.settings.switches.get(gl::BLEND) || self.settings.indexed.is_some() {
            self.check_blending(device, target, linked, written)?;
        }
        Ok(())
    }

    fn check_blending(
        &self,
        device: &Device,
        target: &RenderTarget,
        linked: &Executable,
        written: u32,
    ) -> Result {
        let blending = |matches: &dyn Fn(ColorOutput) -> bool| {
            self.buffers_where(target, |it| it.blends && matches(it))
        };
        ensure!(
            blending(&|_| true) & target.float32_buffers == 0
                || device.has(ExtensionId::ExtFloatBlend),
            InvalidOperation::FloatBlend
        );
        let dual = blending(&|it| it.has_dual_source());
        if dual != 0 {
            check_dual_source_buffers(device, target)?;
            ensure!(
                written & dual == 0 || linked.secondary_output,
                InvalidOperation::NoSecondaryOutput
            );
        }
        if self.settings.indexed.is_some() {
            let any_uses = |pair: [u32; 2]| {
                blending(&|it| it.factors[..2].iter().any(|&it| pair.contains(&it.into()))) != 0
            };
            ensure!(
                !(any_uses([gl::CONSTANT_COLOR, gl::ONE_MINUS_CONSTANT_COLOR])
                    && any_uses([gl::CONSTANT_ALPHA, gl::ONE_MINUS_CONSTANT_ALPHA])),
                InvalidOperation::ConstantBlendAcrossBuffers
            );
        }
        Ok(())
    }

    /// Brings the driver up to date, for a clear or a program that does or does not write colour.
    #[inline]
    pub fn sync(&mut self, device: &Device, target: &RenderTarget, writes_color: bool) {
        let writes_color = writes_color && target.draw_buffers != 0;
        if self.writes_color != writes_color {
            self.writes_color = writes_color;
            self.owner.note(Change::Raster);
        }
        if self.owner.unsent().take(Part::RASTER) {
            self.send(device, target);
        }
    }

    /// The canvas may have planes that the user did not ask for, so the tests of those that the
    /// target lacks are turned off here.
    #[inline(never)]
    fn send(&self, device: &Device, RenderTarget { channels, .. }: &RenderTarget) {
        let mut switches = self.settings.switches;
        for (test, bits) in [
            (gl::DEPTH_TEST, channels.depth),
            (gl::STENCIL_TEST, channels.stencil),
        ] {
            switches = switches.with(test, switches.get(test) && bits > 0);
        }
        if switches == self.settings.switches && self.writes_color {
            return device.driver().set_raster(&self.settings);
        }
        let mut raster = Raster {
            switches,
            ..self.settings
        };
        if !self.writes_color {
            (raster.color_mask, raster.indexed) = ([false; 4], None);
        }
        device.driver().set_raster(&raster);
    }
}

fn check_dual_source_buffers(device: &Device, target: &RenderTarget) -> Result {
    let limit = device.limits().max_dual_source_draw_buffers;
    ensure!(
        target.draw_buffers >> limit == 0,
        InvalidOperation::DualSourceBuffers(limit)
    );
    Ok(())
}
