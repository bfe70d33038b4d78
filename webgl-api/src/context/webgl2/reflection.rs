//! A program's uniform blocks and outputs, and where its uniforms lie in those blocks.

use crate::{
    Int, Parameter, WebGl2RenderingContext, WebGlProgram,
    context::webgl1::{
        programs::linked,
        reflection::{active, check_name},
    },
    diagnostics::{InvalidValue, Result, ensure, in_range, one_of},
    gl::{self, GLenum},
    glsl::{BlockMember, Uniform, UniformBlock},
    objects::{Executable, TypeInfo},
    owner::Change,
    recording::record,
    state::State,
};

impl WebGl2RenderingContext {
    /// The draw buffer that an output of the fragment shader goes to, or -1 if it has no such output.
    #[doc(alias = "getFragDataLocation")]
    #[track_caller]
    pub fn get_frag_data_location(&self, program: &WebGlProgram, name: &str) -> i32 {
        let location = self.call("get_frag_data_location", |state| {
            state.device.existing(&program.0)?;
            check_name(state, name)?;
            Ok(linked(state, program)?.output_location(name))
        });
        location.map_or(-1, u32::cast_signed)
    }

    /// The index of each name among the `ACTIVE_UNIFORMS`, or `INVALID_INDEX`.
    #[doc(alias = "getUniformIndices")]
    #[track_caller]
    pub fn get_uniform_indices(
        &self,
        program: &WebGlProgram,
        names: &[impl AsRef<str>],
    ) -> Option<Vec<u32>> {
        self.call("get_uniform_indices", |state| {
            let linked = linked(state, program)?;
            let index = |name: &str| check_name(state, name).map(|()| uniform_index(&linked, name));
            names
                .iter()
                .map(|name| index(name.as_ref()))
                .collect::<Result<_>>()
                .map(Some)
        })
    }

    /// One thing about each of some active uniforms, such as its `UNIFORM_OFFSET` in its block. The
    /// answer is [a list of integers](Parameter::as_int_list), or for `UNIFORM_IS_ROW_MAJOR` of bools.
    #[doc(alias = "getActiveUniforms")]
    #[track_caller]
    pub fn get_active_uniforms(
        &self,
        program: &WebGlProgram,
        indices: &[u32],
        pname: GLenum,
    ) -> Parameter {
        self.call("get_active_uniforms", |state| {
            active_uniforms(state, program, indices, pname)
        })
    }

    /// The index of a uniform block, or `INVALID_INDEX`. The name is that of the block, and not of its
    /// instance.
    #[doc(alias = "getUniformBlockIndex")]
    #[track_caller]
    pub fn get_uniform_block_index(&self, program: &WebGlProgram, name: &str) -> u32 {
        let index = self.call("get_uniform_block_index", |state| {
            let linked = linked(state, program)?;
            check_name(state, name)?;
            let is_named =
                |it: &UniformBlock| it.name == name || it.name.strip_suffix("[0]") == Some(name);
            Ok(linked.interface.uniform_blocks.iter().position(is_named))
        });
        index.map_or(gl::INVALID_INDEX, |index| index as u32)
    }

    /// One of a block's `UNIFORM_BLOCK_*` values, such as its `UNIFORM_BLOCK_DATA_SIZE` in bytes.
    #[doc(alias = "getActiveUniformBlockParameter")]
    #[track_caller]
    pub fn get_active_uniform_block_parameter(
        &self,
        program: &WebGlProgram,
        index: impl Int,
        pname: GLenum,
    ) -> Parameter {
        self.call("get_active_uniform_block_parameter", |state| {
            block_parameter(&*linked(state, program)?, index.to_i64(), pname)
        })
    }

    /// The name of one of a program's `ACTIVE_UNIFORM_BLOCKS`.
    #[doc(alias = "getActiveUniformBlockName")]
    #[track_caller]
    pub fn get_active_uniform_block_name(
        &self,
        program: &WebGlProgram,
        index: impl Int,
    ) -> Option<String> {
        self.call("get_active_uniform_block_name", |state| {
            Ok(Some(
                block(&*linked(state, program)?, index.to_i64())?
                    .name
                    .clone(),
            ))
        })
    }

    /// Makes a block read the buffer at an index of `UNIFORM_BUFFER`. After a link, each reads index 0.
    #[doc(alias = "uniformBlockBinding")]
    #[track_caller]
    pub fn uniform_block_binding(
        &self,
        program: &WebGlProgram,
        index: impl Int,
        binding: impl Int,
    ) {
        record!(self; uniform_block_binding: program.0.as_ref(), index, binding);
        self.call("uniform_block_binding", |state| {
            let (linked, index) = (linked(state, program)?, index.to_i64());
            block(&linked, index)?;
            let last = i64::from(state.device.webgl2_limits().max_uniform_buffer_bindings) - 1;
            let binding = in_range("binding", binding.to_i64(), 0, last)? as u32;
            if linked.block_bindings[index as usize].replace(binding) != binding {
                state.device.owner().note(Change::BlockBinding);
            }
            Ok(())
        });
    }
}

fn uniform_index(linked: &Executable, name: &str) -> u32 {
    let is_named = |it: &Uniform| {
        it.name == name || it.array_size.is_some() && name.strip_suffix("[0]") == Some(&it.name)
    };
    linked
        .interface
        .uniforms
        .iter()
        .position(is_named)
        .map_or(gl::INVALID_INDEX, |index| index as u32)
}

fn active_uniforms(
    state: &State,
    program: &WebGlProgram,
    indices: &[u32],
    pname: GLenum,
) -> Result<Parameter> {
    let linked = state
        .device
        .existing(&program.0)?
        .executable(state.device.driver());
    one_of!(pname: UNIFORM_TYPE | UNIFORM_SIZE | UNIFORM_BLOCK_INDEX | UNIFORM_OFFSET
        | UNIFORM_ARRAY_STRIDE | UNIFORM_MATRIX_STRIDE | UNIFORM_IS_ROW_MAJOR)?;
    let all = linked.as_ref().map_or(&[][..], |it| &it.interface.uniforms);
    let uniforms = indices
        .iter()
        .map(|&index| active("uniform", all, index.into()))
        .collect::<Result<Vec<_>>>()?;
    if pname == gl::UNIFORM_IS_ROW_MAJOR {
        return Ok(Parameter::Bools(
            uniforms
                .iter()
                .map(|it| it.block.is_some_and(|it| it.is_row_major))
                .collect(),
        ));
    }
    let value = |uniform: &Uniform| {
        let in_block =
            |value: fn(BlockMember) -> u32| uniform.block.map_or(-1, |it| value(it).into());
        match pname {
            gl::UNIFORM_TYPE => TypeInfo::of(uniform.ty).gl_enum.into(),
            gl::UNIFORM_SIZE => uniform.array_size.unwrap_or(1).into(),
            gl::UNIFORM_BLOCK_INDEX => in_block(|it| it.index),
            gl::UNIFORM_OFFSET => in_block(|it| it.offset),
            gl::UNIFORM_ARRAY_STRIDE => in_block(|it| it.array_stride),
            _ => in_block(|it| it.matrix_stride),
        }
    };
    Ok(Parameter::IntList(
        uniforms.into_iter().map(value).collect(),
    ))
}

fn block(linked: &Executable, index: i64) -> Result<&UniformBlock> {
    ensure!(
        index != gl::INVALID_INDEX.into(),
        InvalidValue::MissingBlock
    );
    active("uniform block", &linked.interface.uniform_blocks, index)
}

fn block_parameter(linked: &Executable, index: i64, pname: GLenum) -> Result<Parameter> {
    let block = block(linked, index)?;
    one_of!(pname: UNIFORM_BLOCK_BINDING | UNIFORM_BLOCK_DATA_SIZE | UNIFORM_BLOCK_ACTIVE_UNIFORMS
        | UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES | UNIFORM_BLOCK_REFERENCED_BY_VERTEX_SHADER
        | UNIFORM_BLOCK_REFERENCED_BY_FRAGMENT_SHADER)?;
    Ok(match pname {
        gl::UNIFORM_BLOCK_BINDING => linked.block_bindings[index as usize].get().into(),
        gl::UNIFORM_BLOCK_DATA_SIZE => block.data_size.into(),
        gl::UNIFORM_BLOCK_ACTIVE_UNIFORMS => (block.uniforms.len() as u32).into(),
        gl::UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES => block.uniforms[..].into(),
        gl::UNIFORM_BLOCK_REFERENCED_BY_VERTEX_SHADER => block.in_vertex_shader.into(),
        _ => block.in_fragment_shader.into(),
    })
}
