//! The fixed-function state, and the rules that tie it to the target and the program.

use super::Device;
use crate::{
    diagnostics::{InvalidOperation, Result, ensure},
    driver::{ClearValues, Raster, StencilSide},
    gl,
    objects::{Executable, RenderTarget},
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
        let is_whole = !raster.switches.get(gl::SCISSOR_TEST);
        let unmasked = planes
            .into_iter()
            .filter(|&(_, unmasked)| unmasked && is_whole);
        unmasked.map(|(plane, _)| plane).sum()
    }

    /// Checks that the program's fragments can reach the target.
    #[inline]
    pub fn check(&self, device: &Device, target: &RenderTarget, linked: &Executable) -> Result {
        self.owner.unchecked().settle(Part::OUTPUT, || {
            self.check_stencil(target)?;
            self.check_color(device, target, linked)
        })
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

    #[inline]
    fn check_color(&self, device: &Device, target: &RenderTarget, linked: &Executable) -> Result {
        let raster = &self.settings;
        let written = if raster.color_mask == [false; 4] {
            0
        } else {
            target.draw_buffers
        };
        let missing = written & !linked.color_outputs;
        // The core lets a shader write no colour at all; the extensions that add outputs do not.
        ensure!(
            missing == 0
                || linked.color_outputs == 0
                    && !device.has(ExtensionId::WebglDrawBuffers)
                    && !device.has(ExtensionId::WebglBlendFuncExtended),
            InvalidOperation::MissingOutput(missing.trailing_zeros())
        );
        if raster.switches.get(gl::BLEND) {
            ensure!(
                !target.draws_float32 || device.has(ExtensionId::ExtFloatBlend),
                InvalidOperation::FloatBlend
            );
            if raster.blend.has_dual_source() {
                let limit = device.limits().max_dual_source_draw_buffers;
                ensure!(
                    target.draw_buffers >> limit == 0,
                    InvalidOperation::DualSourceBuffers(limit)
                );
                ensure!(
                    written == 0 || linked.secondary_output,
                    InvalidOperation::NoSecondaryOutput
                );
            }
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
        let mut raster = self.settings;
        for (test, bits) in [
            (gl::DEPTH_TEST, channels.depth),
            (gl::STENCIL_TEST, channels.stencil),
        ] {
            raster.switches = (raster.switches).with(test, raster.switches.get(test) && bits > 0);
        }
        raster.color_mask = raster.color_mask.map(|on| on && self.writes_color);
        device.driver().set_raster(&raster);
    }
}
