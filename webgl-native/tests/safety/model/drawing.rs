//! Works out, from what the driver was told alone, every byte that a draw would read or write.

use std::collections::HashMap;

use webgl_api::{
    GLenum,
    driver::{
        AttributeArray, AttributeArrays, AttributeFormat, BasedDraw, BufferClear, BufferRange,
        ClearValues, Drawing, FramebufferTarget, Name, Numbers, Raster, Sampled, TextureTarget,
        Vector,
    },
    gl,
};

use super::{
    Model,
    buffers::{scribble, span},
    framebuffers::PLANES,
    object,
    programs::{Program, Type},
    vertex_arrays::{Array, VertexArray, size_of},
};

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Texture(Name),
    Black(Sampled),
}

#[derive(Default)]
pub struct Bindings {
    pub framebuffer: Option<FramebufferTarget>,
    pub program: Option<Name>,
    /// By kind.
    pub queries: [Option<Name>; 2],
    raster: Option<Raster>,
    /// By unit and target.
    textures: HashMap<(u32, GLenum), Unit>,
    samplers: HashMap<u32, Name>,
    uniform_buffers: HashMap<u32, BufferRange>,
    arrays: HashMap<u32, Array>,
    /// What draws read in place of `arrays`.
    vertex_array: Option<(Name, VertexArray)>,
    values: HashMap<u32, Numbers>,
    enabled: u32,
    capture: Option<(GLenum, Vec<BufferRange>)>,
}

impl Bindings {
    /// Unbinds a deleted object, so that a draw which still needs it is caught.
    pub fn forget(&mut self, name: Name) {
        assert!(!self.queries.contains(&Some(name)) && self.capture.is_none());
        self.framebuffer
            .take_if(|bound| *bound == FramebufferTarget::Object(name));
        self.program.take_if(|bound| *bound == name);
        self.textures.retain(|_, it| *it != Unit::Texture(name));
        self.samplers.retain(|_, it| *it != name);
        self.uniform_buffers.retain(|_, it| it.buffer != name);
        self.vertex_array
            .take_if(|bound| bound.0 == name)
            .inspect(|_| self.enabled = u32::MAX);
        self.arrays.retain(|_, array| array.buffer != name);
    }

    fn captures_to(&self, buffer: Name) -> bool {
        let mut ranges = self.capture.iter().flat_map(|it| &it.1);
        ranges.any(|range| range.buffer == buffer)
    }
}

/// The mask of the planes, among colour, depth and stencil, that are `chosen`.
fn planes(chosen: [bool; 3]) -> u32 {
    let planes = PLANES.into_iter().zip(chosen);
    planes.map(|(bit, chosen)| bit * u32::from(chosen)).sum()
}

impl Model {
    /// The highest vertex that a draw reads, unless all that it does is restart.
    fn last_vertex(&self, draw: BasedDraw) -> Option<u32> {
        let Some((buffer, ty, offset)) = draw.indices else {
            assert!(draw.base_vertex >= 0);
            let last = draw.base_vertex.checked_add_unsigned(draw.count - 1);
            return Some(last.unwrap().cast_unsigned());
        };
        let size = size_of(ty);
        assert!((offset as usize).is_multiple_of(size));
        let value = |index: &[u8]| match *index {
            [byte] => byte.into(),
            [first, second] => u16::from_ne_bytes([first, second]).into(),
            _ => u32::from_ne_bytes(index.try_into().unwrap()),
        };
        let restarts = |index: &&[u8]| self.is_webgl2.get() && index.iter().all(|&it| it == 0xFF);
        let has_arrays = self.bindings.borrow().enabled != 0;
        let vertex = |index: u32| {
            let vertex = index.checked_add_signed(draw.base_vertex);
            assert!(vertex.is_some() || !has_arrays, "before the first vertex");
            vertex
        };
        let range = span(offset, draw.count as usize * size);
        self.bytes(buffer, gl::ELEMENT_ARRAY_BUFFER, range, |bytes| {
            let indices = bytes.chunks(size).filter(|it| !restarts(it));
            indices.map(value).filter_map(vertex).max()
        })
    }

    fn fetch(&self, bindings: &Bindings, program: &Program, draw: BasedDraw) {
        let last_vertex = self.last_vertex(draw);
        let kept = bindings.vertex_array.as_ref().map(|it| &it.1);
        if let (Some(kept), Some((buffer, ..))) = (kept, draw.indices) {
            assert_eq!(kept.indices, Some(buffer));
        }
        let arrays = kept.map_or(&bindings.arrays, |it| &it.arrays);
        for index in (0..32).filter(|index| bindings.enabled >> index & 1 != 0) {
            let array = arrays[&index];
            assert!(!bindings.captures_to(array.buffer), "a feedback loop");
            let stride = match array.format.stride {
                0 => array.length(),
                stride => stride.into(),
            };
            let instance = (draw.instances - 1).checked_div(array.divisor);
            let last = instance.map(|it| it + draw.base_instance).or(last_vertex);
            let length = last.unwrap_or(0) as usize * stride + array.length();
            let range = span(array.offset, length);
            self.bytes(array.buffer, gl::ARRAY_BUFFER, range, |_| ());
        }
        for attribute in &program.interface.attributes {
            let ty = Type::of(attribute.ty);
            for index in attribute.location..attribute.location + ty.columns {
                let given = match bindings.enabled >> index & 1 {
                    0 => bindings.values.get(&index).copied().unwrap_or_default(),
                    _ => arrays[&index].numbers(),
                };
                assert_eq!(given, ty.numbers, "{}", attribute.name);
            }
        }
    }

    fn read_uniforms(&self, bindings: &Bindings, program: &Program) {
        for element in &program.uniforms {
            if let Some((target, sampled)) = element.ty.sampler {
                let sampler = bindings.samplers.get(&element.unit).copied();
                match bindings.textures[&(element.unit, target.gl_enum())] {
                    Unit::Texture(texture) => self.sample(texture, (target, sampled), sampler),
                    Unit::Black(own) => assert_eq!((own, sampler), (sampled, None)),
                }
            }
        }
        let blocks = program.interface.uniform_blocks.iter();
        for (block, binding) in blocks.zip(&program.bindings) {
            let range = bindings.uniform_buffers[binding];
            assert!(range.length >= block.data_size, "{} is short", block.name);
            assert!(!bindings.captures_to(range.buffer), "a feedback loop");
            self.range(range, |_| ());
        }
    }

    fn capture(&self, bindings: &Bindings, program: &Program, draw: BasedDraw) {
        let Some((mode, ranges)) = &bindings.capture else {
            return;
        };
        assert!(*mode == draw.mode && draw.indices.is_none());
        let corners = match draw.mode {
            gl::POINTS => 1,
            gl::LINES => 2,
            gl::TRIANGLES => 3,
            _ => panic!("{} cannot be captured", gl::Named(draw.mode)),
        };
        let vertices = draw.count / corners * corners * draw.instances;
        let strides = program.capture_strides();
        assert_eq!(ranges.len(), strides.len());
        for (index, (&range, stride)) in ranges.iter().zip(strides).enumerate() {
            assert!(range.length > 0 && range.offset.is_multiple_of(4));
            assert_eq!(range.length, vertices * stride);
            assert!(ranges[..index].iter().all(|it| it.buffer != range.buffer));
            self.range(range, scribble);
        }
    }

    fn draw(&self, draw: BasedDraw) {
        assert!(draw.mode <= gl::TRIANGLE_FAN && draw.count > 0 && draw.instances > 0);
        assert!(i32::try_from(draw.count.max(draw.instances)).is_ok());
        let bindings = self.bindings.borrow();
        let program = bindings.program.expect("no program is in use");
        let program = object!(self, Program(program)).clone().unwrap();
        self.fetch(&bindings, &program, draw);
        self.read_uniforms(&bindings, &program);
        self.capture(&bindings, &program, draw);
        let raster = bindings.raster.unwrap();
        let is_on = |switch| raster.switches.get(switch);
        if is_on(gl::RASTERIZER_DISCARD) {
            return self.render(self.target(), 0, 0);
        }
        for (index, numbers) in self.outputs() {
            let mut outputs = program.interface.outputs.iter().filter(|it| it.index == 0);
            let declared = outputs.find(|it| {
                (it.location..it.location + it.array_size.unwrap_or(1)).contains(&index)
            });
            let written = declared.map_or(Numbers::Float, |it| Type::of(it.ty).numbers);
            let is_masked = raster.output(index as usize).mask == [false; 4];
            let is_written = program.interface.color_outputs >> index & 1 != 0;
            assert!(is_masked || !is_written || written == numbers);
        }
        let read = planes([true, is_on(gl::DEPTH_TEST), is_on(gl::STENCIL_TEST)]);
        self.render(self.target(), read, 0);
    }

    fn fill(&self, mask: u32) {
        let raster = self.bindings.borrow().raster.unwrap();
        let unmasked = planes([
            raster.color_mask == [true; 4],
            raster.depth_mask,
            raster.stencil[0].write_mask & 0xFF == 0xFF,
        ]);
        let obstacles = [gl::SCISSOR_TEST, gl::RASTERIZER_DISCARD];
        let is_whole = !obstacles.into_iter().any(|it| raster.switches.get(it));
        self.render(self.target(), 0, if is_whole { mask & unmasked } else { 0 });
    }
}

impl Drawing for Model {
    fn set_raster(&self, raster: &Raster) {
        self.bindings.borrow_mut().raster = Some(*raster);
    }

    fn use_program(&self, program: Name) {
        self.bindings.borrow_mut().program = Some(program);
    }

    fn bind_texture(&self, unit: u32, target: TextureTarget, texture: Name) {
        let textures = &mut self.bindings.borrow_mut().textures;
        textures.insert((unit, target.gl_enum()), Unit::Texture(texture));
    }

    fn bind_black(&self, unit: u32, target: TextureTarget, sampled: Sampled) {
        let textures = &mut self.bindings.borrow_mut().textures;
        textures.insert((unit, target.gl_enum()), Unit::Black(sampled));
    }

    fn bind_sampler(&self, unit: u32, sampler: Option<Name>) {
        self.webgl2();
        let samplers = &mut self.bindings.borrow_mut().samplers;
        samplers.remove(&unit);
        samplers.extend(sampler.map(|sampler| (unit, sampler)));
    }

    fn bind_uniform_buffer(&self, binding: u32, range: BufferRange) {
        let alignment = self.webgl2().uniform_buffer_offset_alignment;
        assert!(binding < self.webgl2().max_uniform_buffer_bindings);
        assert!(range.length > 0 && range.offset.is_multiple_of(alignment));
        let mut bindings = self.bindings.borrow_mut();
        bindings.uniform_buffers.insert(binding, range);
    }

    fn set_attribute_array(
        &self,
        index: u32,
        buffer: Name,
        format: AttributeFormat,
        offset: u32,
        divisor: u32,
    ) {
        let array = Array::new(AttributeArray {
            buffer,
            format,
            offset,
            divisor,
        });
        self.bindings.borrow_mut().arrays.insert(index, array);
    }

    fn set_attribute_value(&self, index: u32, value: Vector) {
        assert!(index < self.capabilities.limits.max_vertex_attribs);
        let values = &mut self.bindings.borrow_mut().values;
        values.insert(index, value.numbers);
    }

    fn enable_attribute_arrays(&self, mask: u32) {
        let bindings = &mut *self.bindings.borrow_mut();
        (bindings.vertex_array, bindings.enabled) = (None, mask);
    }

    fn define_vertex_array(&self, name: Name, arrays: &AttributeArrays, indices: Option<Name>) {
        let array = VertexArray::new(arrays, indices);
        assert!(object!(self, VertexArray(name)).replace(array).is_none());
    }

    fn use_vertex_array(&self, name: Name, mask: u32) {
        let array = object!(self, VertexArray(name)).clone().unwrap();
        let bindings = &mut *self.bindings.borrow_mut();
        (bindings.vertex_array, bindings.enabled) = (Some((name, array)), mask);
    }

    fn clear(&self, mask: u32, _: &ClearValues) {
        if mask & gl::COLOR_BUFFER_BIT != 0 {
            assert!(self.outputs().iter().all(|it| it.1 == Numbers::Float));
        }
        self.fill(mask);
    }

    fn clear_buffer(&self, clear: BufferClear) {
        self.webgl2();
        self.fill(match clear {
            BufferClear::Color(index, value) => {
                assert!(self.outputs().contains(&(index, value.numbers)));
                gl::COLOR_BUFFER_BIT
            }
            BufferClear::DepthStencil(depth, stencil) => {
                planes([false, depth.is_some(), stencil.is_some()])
            }
        });
    }

    fn begin_capture(&self, mode: GLenum, ranges: &[BufferRange]) {
        let capture = &mut self.bindings.borrow_mut().capture;
        assert!(capture.replace((mode, ranges.to_vec())).is_none());
    }

    fn end_capture(&self) {
        assert!(self.bindings.borrow_mut().capture.take().is_some());
    }

    fn draw_from_base(&self, draw: BasedDraw) {
        self.webgl2();
        self.draw(draw);
    }

    fn draw_arrays(&self, mode: GLenum, first: u32, count: u32, instances: u32) {
        self.draw(BasedDraw {
            mode,
            count,
            instances,
            base_vertex: first.try_into().unwrap(),
            base_instance: 0,
            indices: None,
        });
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
        self.draw(BasedDraw {
            mode,
            count,
            instances,
            base_vertex: 0,
            base_instance: 0,
            indices: Some((buffer, ty, offset)),
        });
    }
}
