//! Programs, and the values of their uniforms.

use std::collections::HashMap;
use std::rc::Rc;

use webgl_native::prelude::*;

use super::watcher::{Block, Member, Program, Uniform, Watcher, numbers, whole};
use crate::compare::history::Key;
use crate::compare::seen::{Fact, Owner, Shader, Value, read_number};
use crate::recording::{Call, Objects};

/// Those that make more of a draw matter.
const BUILT_INS: [&str; 4] = ["gl_VertexID", "gl_DrawID", "gl_FrontFacing", "gl_FragCoord"];

/// The type of each component of a GLSL type, its columns and its rows.
pub(super) fn shape(ty: GLenum) -> (GLenum, usize, usize) {
    let rows = |of_two: GLenum| (ty - of_two + 2) as usize;
    match ty {
        gl::FLOAT | gl::INT | gl::UNSIGNED_INT => (ty, 1, 1),
        gl::FLOAT_VEC2..=gl::FLOAT_VEC4 => (gl::FLOAT, 1, rows(gl::FLOAT_VEC2)),
        gl::INT_VEC2..=gl::INT_VEC4 => (gl::INT, 1, rows(gl::INT_VEC2)),
        gl::UNSIGNED_INT_VEC2..=gl::UNSIGNED_INT_VEC4 => {
            (gl::UNSIGNED_INT, 1, rows(gl::UNSIGNED_INT_VEC2))
        }
        gl::BOOL..=gl::BOOL_VEC4 => (gl::BOOL, 1, rows(gl::BOOL) - 1),
        gl::FLOAT_MAT2..=gl::FLOAT_MAT4 => (gl::FLOAT, rows(gl::FLOAT_MAT2), rows(gl::FLOAT_MAT2)),
        gl::FLOAT_MAT2x3 => (gl::FLOAT, 2, 3),
        gl::FLOAT_MAT2x4 => (gl::FLOAT, 2, 4),
        gl::FLOAT_MAT3x2 => (gl::FLOAT, 3, 2),
        gl::FLOAT_MAT3x4 => (gl::FLOAT, 3, 4),
        gl::FLOAT_MAT4x2 => (gl::FLOAT, 4, 2),
        gl::FLOAT_MAT4x3 => (gl::FLOAT, 4, 3),
        _ => (gl::INT, 1, 1),
    }
}

/// What a sampler of this type reads, if it is one.
pub(super) fn sampled_target(ty: GLenum) -> Option<GLenum> {
    Some(match ty {
        gl::SAMPLER_2D
        | gl::SAMPLER_2D_SHADOW
        | gl::INT_SAMPLER_2D
        | gl::UNSIGNED_INT_SAMPLER_2D => gl::TEXTURE_2D,
        gl::SAMPLER_3D | gl::INT_SAMPLER_3D | gl::UNSIGNED_INT_SAMPLER_3D => gl::TEXTURE_3D,
        gl::SAMPLER_CUBE
        | gl::SAMPLER_CUBE_SHADOW
        | gl::INT_SAMPLER_CUBE
        | gl::UNSIGNED_INT_SAMPLER_CUBE => gl::TEXTURE_CUBE_MAP,
        gl::SAMPLER_2D_ARRAY
        | gl::SAMPLER_2D_ARRAY_SHADOW
        | gl::INT_SAMPLER_2D_ARRAY
        | gl::UNSIGNED_INT_SAMPLER_2D_ARRAY => gl::TEXTURE_2D_ARRAY,
        _ => return None,
    })
}

fn value_of(ty: GLenum, numbers: Vec<f64>) -> Value {
    match shape(ty) {
        (gl::FLOAT, 1, _) => Value::Floats(numbers),
        (gl::FLOAT, _, rows) => Value::Matrix(numbers, rows),
        (gl::BOOL, _, 1) => Value::Bool(numbers != [0.0]),
        (gl::BOOL, ..) => Value::Integers(numbers.iter().map(|&it| f64::from(it != 0.0)).collect()),
        _ => Value::Integers(numbers),
    }
}

/// `lights[2]` is element 2 of `lights`.
fn variable_and_element(name: &str) -> (&str, u32) {
    let parts = name.strip_suffix(']').and_then(|it| it.rsplit_once('['));
    parts.map_or((name, 0), |(variable, element)| {
        (variable, element.parse().unwrap_or(0))
    })
}

fn element_names(info: &WebGlActiveInfo) -> impl Iterator<Item = (u32, String)> {
    (0..info.size).map(|element| match info.name.strip_suffix("[0]") {
        Some(variable) => (element, format!("{variable}[{element}]")),
        None => (element, info.name.clone()),
    })
}

impl Watcher {
    /// Fails, with the reason, where the call did in a way that sets no error flag.
    pub(super) fn note_program_change(
        &mut self,
        call: &Call,
        objects: &Objects,
    ) -> std::result::Result<(), String> {
        let gl = &self.gl;
        let first_line = |log: String| log.lines().next().unwrap_or_default().to_owned();
        match *call {
            Call::ShaderSource { shader, .. } => {
                _ = self.sources.insert(objects.get(shader).clone(), self.call)
            }
            Call::CompileShader { shader } => {
                let shader = objects.get(shader);
                if !gl.get_shader_parameter(shader, gl::COMPILE_STATUS) {
                    return Err(first_line(gl.get_shader_info_log(shader)));
                }
                let text = gl.get_shader_source(shader);
                let given_by = *self.sources.get(shader).unwrap_or(&self.call);
                self.compiled.insert(shader.clone(), (text, given_by));
            }
            Call::LinkProgram { program } => {
                let program = objects.get(program);
                if !gl.get_program_parameter(program, gl::LINK_STATUS) {
                    return Err(first_line(gl.get_program_info_log(program)));
                }
                self.programs
                    .insert(program.clone(), self.describe(program).into());
            }
            Call::GetUniformLocation { ref name, made, .. } if made.is_null() => {
                return Err(format!(
                    "the program has no active uniform `{name}`, so it gave null"
                ));
            }
            Call::GetUniformLocation {
                program,
                ref name,
                made,
            } => {
                let (variable, element) = variable_and_element(name);
                self.locations.insert(
                    made,
                    (objects.get(program).clone(), variable.into(), element),
                );
            }
            _ => {}
        }
        Ok(())
    }

    fn describe(&self, program: &WebGlProgram) -> Program {
        let gl = &self.gl;
        let all = |pname| 0..whole(gl.get_program_parameter(program, pname));
        let mut attached = gl.get_attached_shaders(program).unwrap_or_default();
        attached
            .sort_by_key(|it| gl.get_shader_parameter(it, gl::SHADER_TYPE) != gl::VERTEX_SHADER);
        let varyings: Vec<_> = (self.gl2.iter())
            .flat_map(|gl| {
                all(gl::TRANSFORM_FEEDBACK_VARYINGS)
                    .filter_map(|it| gl.get_transform_feedback_varying(program, it))
            })
            .map(|it| it.name)
            .collect();
        let compiled = [0, 1].map(|stage| attached.get(stage).and_then(|it| self.compiled.get(it)));
        let texts = Shader::linked(compiled.map(|it| it.map_or("", |it| &it.0)), &varyings);
        let calls = compiled.map(|it| it.map_or(self.call, |it| it.1));
        let shaders: Vec<_> = texts.into_iter().map(Rc::new).zip(calls).collect();
        // How often a word is in the shader that has it most.
        let mut mentions = HashMap::new();
        for (shader, _) in &shaders {
            let mut counts: HashMap<&str, usize> = HashMap::new();
            shader
                .words()
                .for_each(|word| *counts.entry(word).or_default() += 1);
            for (word, count) in counts {
                mentions
                    .entry(word)
                    .and_modify(|it: &mut usize| *it = count.max(*it))
                    .or_insert(count);
            }
        }
        let attributes = all(gl::ACTIVE_ATTRIBUTES).filter_map(|index| {
            let info = gl.get_active_attrib(program, index)?;
            let location = gl
                .get_attrib_location(program, &info.name)
                .try_into()
                .ok()?;
            Some((info, location))
        });
        let infos: Vec<_> = all(gl::ACTIVE_UNIFORMS)
            .filter_map(|it| gl.get_active_uniform(program, it))
            .collect();
        let uniforms = infos.iter().flat_map(|info| {
            let variable: Rc<str> = variable_and_element(&info.name).0.into();
            element_names(info).map(move |(element, name)| Uniform {
                location: gl.get_uniform_location(program, &name),
                name,
                variable: variable.clone(),
                element,
                ty: info.ty,
            })
        });
        let mut described = Program {
            built_ins: BUILT_INS
                .into_iter()
                .filter(|it| mentions.contains_key(it))
                .collect(),
            attributes: attributes.collect(),
            uniforms: uniforms.filter(|it| !it.location.is_null()).collect(),
            shaders: shaders.clone(),
            blocks: Vec::new(),
            varyings,
            captures_separately: false,
        };
        if let Some(gl) = &self.gl2 {
            let block = |index| describe_block(gl, program, index, &infos, &mentions);
            described.blocks = all(gl::ACTIVE_UNIFORM_BLOCKS).map(block).collect();
            let mode = gl.get_program_parameter(program, gl::TRANSFORM_FEEDBACK_BUFFER_MODE);
            described.captures_separately = mode == gl::SEPARATE_ATTRIBS;
        }
        described
    }

    pub(super) fn uniform_facts(
        &mut self,
        handle: &WebGlProgram,
        program: &Program,
        facts: &mut Vec<Fact>,
    ) {
        for uniform in program
            .uniforms
            .iter()
            .filter(|it| sampled_target(it.ty).is_none())
        {
            let value = value_of(
                uniform.ty,
                numbers(&self.gl.get_uniform(handle, &uniform.location)),
            );
            let key = Key::Uniform(handle.clone(), uniform.variable.clone(), uniform.element);
            facts.push(Fact::new(format!("uniform `{}`", uniform.name), value, key));
        }
        let Some(gl) = self.gl2.clone() else { return };
        for (index, block) in (0..).zip(&program.blocks) {
            let ask = |pname| whole(gl.get_active_uniform_block_parameter(handle, index, pname));
            let (binding, size) = (
                ask(gl::UNIFORM_BLOCK_BINDING),
                ask(gl::UNIFORM_BLOCK_DATA_SIZE),
            );
            let buffer = gl
                .get_indexed_parameter(gl::UNIFORM_BUFFER_BINDING, binding)
                .into_buffer();
            let start = whole(gl.get_indexed_parameter(gl::UNIFORM_BUFFER_START, binding)) as usize;
            let bytes = self.read_buffer(&buffer, start..start + size as usize);
            let causes = vec![
                Key::BlockBinding(handle.clone(), index).called("the block's binding"),
                Key::Binding(gl::UNIFORM_BUFFER, binding).called("the buffer of that binding"),
            ];
            let owner = Owner::new(format!("block `{}`", block.name), causes);
            for member in &block.members {
                let (ty, columns, rows) = shape(member.ty);
                let ty = if ty == gl::BOOL { gl::UNSIGNED_INT } else { ty };
                let first = start + member.offset;
                let component = |at: usize| {
                    let (column, row) = (at / rows, at % rows);
                    let (vector, at) = if member.is_row_major {
                        (row, column)
                    } else {
                        (column, row)
                    };
                    read_number(
                        bytes.from(first + vector * member.matrix_stride),
                        at,
                        ty,
                        false,
                    )
                };
                let value = value_of(
                    member.ty,
                    (0..columns * rows).filter_map(component).collect(),
                );
                let name = format!("uniform `{}`, at byte {}", member.name, member.offset);
                facts.push(
                    Fact::new(name, value, Key::Bytes(buffer.clone(), first..first + 4)).of(&owner),
                );
            }
        }
    }
}

/// Every member of a block is active, so one that is named only where it is declared is left out.
fn describe_block(
    gl: &WebGl2RenderingContext,
    program: &WebGlProgram,
    block: u32,
    uniforms: &[WebGlActiveInfo],
    mentions: &HashMap<&str, usize>,
) -> Block {
    let indices = gl.get_active_uniform_block_parameter(
        program,
        block,
        gl::UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES,
    );
    let name = gl
        .get_active_uniform_block_name(program, block)
        .unwrap_or_default();
    let mut members = Vec::new();
    for &index in indices.as_uints().unwrap_or_default() {
        let info = &uniforms[index as usize];
        let variable = info
            .name
            .strip_prefix(variable_and_element(&name).0)
            .and_then(|it| it.strip_prefix('.'));
        let variable = variable.unwrap_or(&info.name).split(['.', '[']).next();
        if variable.is_some_and(|it| mentions.get(it) == Some(&1)) {
            continue;
        }
        let ask = |pname| numbers(&gl.get_active_uniforms(program, &[index], pname))[0] as usize;
        members.extend(element_names(info).map(|(element, name)| Member {
            name,
            ty: info.ty,
            offset: ask(gl::UNIFORM_OFFSET) + element as usize * ask(gl::UNIFORM_ARRAY_STRIDE),
            matrix_stride: ask(gl::UNIFORM_MATRIX_STRIDE),
            is_row_major: ask(gl::UNIFORM_IS_ROW_MAJOR) != 0,
        }));
    }
    Block { name, members }
}
