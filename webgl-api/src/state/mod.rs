//! Everything that a live context remembers. Queries are answered from here, never by the driver.
//!
//! Each topic is a type with private fields. Its setters [note](crate::owner) what they change, and
//! it checks and sends its own part of a draw.

mod device;
mod drawing_buffer;
mod program;
mod raster;
mod settings;
mod targets;
mod textures;
mod timers;
mod uniforms;
mod vertex_input;

use std::{collections::VecDeque, rc::Rc};

pub(crate) use device::Device;
pub(crate) use drawing_buffer::blank_picture;
pub(crate) use raster::clamp_unit;
pub(crate) use vertex_input::IndexBuffer;

use crate::{
    ContextAttributes,
    diagnostics::{Failure, Warning},
    driver::Driver,
};

/// The fields are laid out as written, with those that most calls use in the first cache lines.
#[repr(C)]
pub(crate) struct State {
    /// First, so that the driver is dropped first: it then frees everything at once.
    pub device: Device,
    /// To be logged when the current call returns.
    pub warnings: VecDeque<Warning>,
    pub program: program::ProgramInUse,
    pub vertices: vertex_input::VertexInput,
    pub targets: targets::Targets,
    pub raster: raster::RasterState,
    pub textures: textures::TextureUnits,
    pub pixel_store: settings::PixelStore,
    pub hints: settings::Hints,
    pub timers: timers::Timers,
}

impl State {
    pub fn new(
        driver: Rc<dyn Driver>,
        requested: ContextAttributes,
        size: (u32, u32),
    ) -> Result<Self, Failure> {
        let (device, mut warnings) = (Device::new(driver), VecDeque::new());
        let owner = device.owner();
        let mut canvas = drawing_buffer::DrawingBuffer::new(owner, requested);
        canvas.resize(&device, size, &mut warnings)?;
        Ok(Self {
            warnings,
            program: program::ProgramInUse::new(owner),
            vertices: vertex_input::VertexInput::new(owner),
            raster: raster::RasterState::new(owner, canvas.size()),
            targets: targets::Targets::new(owner, canvas),
            textures: textures::TextureUnits::new(owner),
            pixel_store: Default::default(),
            hints: Default::default(),
            timers: Default::default(),
            device,
        })
    }
}
