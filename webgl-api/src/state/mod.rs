//! Everything that a live context remembers. Queries are answered from here, never by the driver.
//!
//! Each topic is a type with private fields. Its setters [note](crate::owner) what they change, and
//! it checks and sends its own part of a draw.

mod buffers;
mod device;
mod drawing_buffer;
mod feedback;
mod hints;
mod pixel_store;
mod program;
mod queries;
mod raster;
mod targets;
mod textures;
mod uniforms;
mod vertex_input;
mod viewport_fit;

use std::{collections::VecDeque, rc::Rc};

pub(crate) use buffers::Buffers;
pub(crate) use device::Device;
pub(crate) use drawing_buffer::blank_picture;
pub(crate) use feedback::Feedback;
pub(crate) use queries::Counter;
pub(crate) use raster::clamp_unit;
pub(crate) use targets::{Binding, Plane};
pub(crate) use uniforms::warn_if_not_finite;
pub(crate) use vertex_input::IndexBuffer;
pub(crate) use viewport_fit::ViewportFit;

use crate::{
    ContextAttributes,
    diagnostics::{Failure, Warning},
    driver::Driver,
    registry::Version,
};

/// The fields are laid out as written, with those that most calls use in the first cache lines.
#[repr(C)]
pub(crate) struct State {
    /// First, so that the driver is dropped first: it then frees everything at once.
    pub device: Device,
    /// To be logged when the current call returns.
    pub warnings: VecDeque<Warning>,
    pub program: program::ProgramInUse,
    pub feedback: feedback::Feedback,
    pub vertices: vertex_input::VertexInput,
    pub targets: targets::Targets,
    pub raster: raster::RasterState,
    pub textures: textures::TextureUnits,
    pub buffers: buffers::Buffers,
    pub pixel_store: pixel_store::PixelStore,
    pub hints: hints::Hints,
    pub queries: queries::Queries,
    pub viewport_fit: ViewportFit,
}

impl State {
    pub fn new(
        driver: Rc<dyn Driver>,
        version: Version,
        requested: ContextAttributes,
        size: (u32, u32),
    ) -> Result<Self, Failure> {
        let (device, mut warnings) = (Device::new(driver, version), VecDeque::new());
        let owner = device.owner();
        let mut canvas = drawing_buffer::DrawingBuffer::new(owner, requested);
        canvas.resize(&device, size, &mut warnings)?;
        let raster = raster::RasterState::new(owner, canvas.size());
        let targets = targets::Targets::new(owner, canvas);
        Ok(Self {
            viewport_fit: ViewportFit::new(raster.settings().viewport, &targets),
            warnings,
            program: program::ProgramInUse::new(owner),
            vertices: vertex_input::VertexInput::new(owner),
            raster,
            targets,
            textures: textures::TextureUnits::new(owner),
            pixel_store: Default::default(),
            hints: Default::default(),
            queries: Default::default(),
            buffers: buffers::Buffers::new(owner),
            feedback: feedback::Feedback::new(owner),
            device,
        })
    }
}
