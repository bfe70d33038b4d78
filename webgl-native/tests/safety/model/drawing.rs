//! Works out, from what the driver was told alone, every byte that a draw would read.

use std::collections::HashMap;

use webgl_api::{
    GLenum,
    driver::{
        AttributeFormat, ClearValues, Drawing, FramebufferTarget, Name, Raster, TextureTarget,
    },
    gl,
    glsl::VariableType,
};

use super::{Model, object};

#[derive(Clone, Copy, Debug)]
struct Array {
    buffer: Name,
    format: AttributeFormat,
    offset: u32,
    divisor: u32,
}

#[derive(Default)]
pub struct Bindings {
    pub framebuffer: Option<FramebufferTarget>,
    pub program: Option<Name>,
    pub timer: Option<Name>,
    raster: Option<Raster>,
    /// By unit and target. `None` is black.
    textures: HashMap<(u32, GLenum), Option<Name>>,
    arrays: HashMap<u32, Array>,
    enabled: u32,
}

impl Bindings {
    /// Unbinds a deleted object, so that a draw which still needs it is caught.
    pub fn forget(&mut self, name: Name) {
        assert_ne!(self.timer, Some(name));
        self.framebuffer
            .take_if(|bound| *bound == FramebufferTarget::Object(name));
        self.program.take_if(|bound| *bound == name);
        self.textures.retain(|_, bound| *bound != Some(name));
        self.arrays.retain(|_, array| array.buffer != name);
    }
}

pub fn sampler_target(ty: VariableType) -> Option<TextureTarget> {
    match ty {
        VariableType::Sampler2D => Some(TextureTarget::Texture2d),
        VariableType::SamplerCube => Some(TextureTarget::CubeMap),
        _ => None,
    }
}

fn size_of(ty: GLenum) -> usize {
    match ty {
        gl::BYTE | gl::UNSIGNED_BYTE => 1,
        gl::SHORT | gl::UNSIGNED_SHORT => 2,
        gl::FLOAT | gl::UNSIGNED_INT => 4,
        _ => panic!("{} is no type", gl::Named(ty)),
    }
}

/// The mask of the planes, among colour, depth and stencil, that are `chosen`.
fn planes(chosen: [bool; 3]) -> u32 {
    let bits = [
        gl::COLOR_BUFFER_BIT,
        gl::DEPTH_BUFFER_BIT,
        gl::STENCIL_BUFFER_BIT,
    ];
    bits.into_iter()
        .zip(chosen)
        .map(|(bit, chosen)| bit * u32::from(chosen))
        .sum()
}

impl Model {
    fn draw(&self, mode: GLenum, count: u32, instances: u32, last_vertex: u32) {
        assert!(mode <= gl::TRIANGLE_FAN && count > 0 && instances > 0);
        let bindings = self.bindings.borrow();
        for index in (0..32).filter(|index| bindings.enabled >> index & 1 != 0) {
            let array = bindings.arrays[&index];
            let length = usize::from(array.format.size) * size_of(array.format.ty);
            let stride = if array.format.stride == 0 {
                length
            } else {
                array.format.stride.into()
            };
            let last = (instances - 1)
                .checked_div(array.divisor)
                .unwrap_or(last_vertex);
            let end = array.offset as usize + last as usize * stride + length;
            assert!(
                end <= object!(self, Buffer(array.buffer)).len(),
                "past the end of {array:?}"
            );
        }
        let program = bindings.program.expect("no program is in use");
        let uniforms = object!(self, Program(program))
            .as_ref()
            .unwrap()
            .uniforms
            .clone();
        for (_, ty, unit) in uniforms {
            if let Some(target) = sampler_target(ty)
                && let Some(texture) = bindings.textures[&(unit, target.gl_enum())]
            {
                self.sample(texture, target);
            }
        }
        let is_on = |test| bindings.raster.unwrap().switches.get(test);
        self.render(
            planes([true, is_on(gl::DEPTH_TEST), is_on(gl::STENCIL_TEST)]),
            0,
        );
    }
}

impl Drawing for Model {
    fn set_raster(&self, raster: &Raster) {
        self.bindings.borrow_mut().raster = Some(*raster);
    }

    fn use_program(&self, program: Name) {
        self.bindings.borrow_mut().program = Some(program);
    }

    fn bind_texture(&self, unit: u32, target: TextureTarget, texture: Option<Name>) {
        self.bindings
            .borrow_mut()
            .textures
            .insert((unit, target.gl_enum()), texture);
    }

    fn set_attribute_array(
        &self,
        index: u32,
        buffer: Name,
        format: AttributeFormat,
        offset: u32,
        divisor: u32,
    ) {
        let array = Array {
            buffer,
            format,
            offset,
            divisor,
        };
        self.bindings.borrow_mut().arrays.insert(index, array);
    }

    fn set_attribute_value(&self, index: u32, _: [f32; 4]) {
        assert!(index < self.capabilities.limits.max_vertex_attribs);
    }

    fn enable_attribute_arrays(&self, mask: u32) {
        self.bindings.borrow_mut().enabled = mask;
    }

    fn clear(&self, mask: u32, _: &ClearValues) {
        let raster = self.bindings.borrow().raster.unwrap();
        let unmasked = planes([
            raster.color_mask == [true; 4],
            raster.depth_mask,
            raster.stencil[0].write_mask & 0xFF == 0xFF,
        ]);
        let is_whole = !raster.switches.get(gl::SCISSOR_TEST);
        self.render(0, if is_whole { mask & unmasked } else { 0 });
    }

    fn draw_arrays(&self, mode: GLenum, first: u32, count: u32, instances: u32) {
        assert!(i32::try_from(first + count).is_ok());
        self.draw(mode, count, instances, first + count - 1);
    }

    fn draw_elements(
        &self,
        mode: GLenum,
        count: u32,
        ty: GLenum,
        offset: u32,
        instances: u32,
        buffer: Name,
    ) {
        let size = size_of(ty);
        assert!((offset as usize).is_multiple_of(size));
        let value = |index: &[u8]| match *index {
            [byte] => byte.into(),
            [first, second] => u16::from_ne_bytes([first, second]).into(),
            _ => u32::from_ne_bytes(index.try_into().unwrap()),
        };
        let largest = object!(self, Buffer(buffer))[offset as usize..][..count as usize * size]
            .chunks(size)
            .map(value)
            .max();
        self.draw(mode, count, instances, largest.unwrap());
    }
}
