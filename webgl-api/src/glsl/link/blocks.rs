//! Lists the uniform blocks of a program, and lays out their members by the `std140` rules.

use std::collections::{HashMap, HashSet};

use super::{BlockMember, LinkError, Uniform, UniformBlock, VariableType};
use crate::glsl::emit::names;
use crate::glsl::tree::{Module, Storage};
use crate::glsl::types::{Base, Field, Type};
use crate::glsl::{Environment, Stage};

/// The bytes in a `vec4`, to which arrays, matrices and structures are aligned.
const ROW: u32 = 16;

/// Adds the members to `uniforms`.
pub fn reflect(
    stages: [&Module; 2],
    uniforms: &mut Vec<Uniform>,
    environment: &Environment,
) -> Result<Vec<UniformBlock>, LinkError> {
    check_counts(stages, environment)?;
    let (mut blocks, mut firsts) = (Vec::<UniformBlock>::new(), HashMap::new());
    for module in stages {
        for instance in module.variables_in(Storage::Block) {
            let ty = instance.declared.ty;
            let name = module.block_name(ty).unwrap_or_default();
            let first = *firsts.entry(name).or_insert(blocks.len());
            if first == blocks.len() {
                let (start, is_named) = (uniforms.len() as u32, !instance.declared.name.is_empty());
                let mut walk = Walk {
                    module,
                    block: first as u32,
                    offset: 0,
                    uniforms,
                };
                let prefix = if is_named {
                    format!("{name}.")
                } else {
                    String::new()
                };
                walk.fields(ty, [&prefix, &format!("{}.", names::block(name))], None);
                let (data_size, limit) = (walk.offset, environment.max_uniform_block_size);
                if data_size > limit {
                    return Err(LinkError(format!(
                        "the uniform block `{name}` takes {data_size} bytes, but \
                         MAX_UNIFORM_BLOCK_SIZE is {limit}"
                    )));
                }
                blocks.extend(subscripts(ty).map(|index| UniformBlock {
                    name: format!("{name}{index}"),
                    driver_name: format!("{}{index}", names::block(name)),
                    data_size,
                    uniforms: (start..uniforms.len() as u32).collect(),
                    in_vertex_shader: false,
                    in_fragment_shader: false,
                }));
            }
            for block in &mut blocks[first..][..ty.elements() as usize] {
                block.in_vertex_shader |= module.stage == Stage::Vertex;
                block.in_fragment_shader |= module.stage == Stage::Fragment;
            }
        }
    }
    if !blocks.is_empty() {
        check_names(uniforms)?;
    }
    Ok(blocks)
}

/// `[0]`, `[1]` and so on for an array, and otherwise one empty string.
pub fn subscripts(ty: Type) -> impl Iterator<Item = String> {
    (0..ty.elements()).map(move |index| ty.array.map(|_| format!("[{index}]")).unwrap_or_default())
}

fn check_counts(stages: [&Module; 2], environment: &Environment) -> Result<(), LinkError> {
    let [vertex, fragment] = stages.map(|module| {
        let instances = module.variables_in(Storage::Block);
        instances.map(|it| it.declared.ty.elements()).sum::<u32>()
    });
    for (user, used, kind, limit) in [
        (
            "vertex shader",
            vertex,
            "VERTEX",
            environment.max_vertex_uniform_blocks,
        ),
        (
            "fragment shader",
            fragment,
            "FRAGMENT",
            environment.max_fragment_uniform_blocks,
        ),
        (
            "program",
            vertex + fragment,
            "COMBINED",
            environment.max_combined_uniform_blocks,
        ),
    ] {
        if used > limit {
            return Err(LinkError(format!(
                "the {user} has {used} uniform block(s), but MAX_{kind}_UNIFORM_BLOCKS is {limit}"
            )));
        }
    }
    Ok(())
}

fn check_names(uniforms: &[Uniform]) -> Result<(), LinkError> {
    let mut seen = HashSet::new();
    match uniforms.iter().find(|it| !seen.insert(&it.name)) {
        Some(Uniform { name, .. }) => Err(LinkError(format!(
            "`{name}` is in a uniform block in one shader, but not in that block in the other"
        ))),
        None => Ok(()),
    }
}

/// Goes through the members of one block in order.
struct Walk<'a> {
    module: &'a Module,
    block: u32,
    offset: u32,
    uniforms: &'a mut Vec<Uniform>,
}

impl Walk<'_> {
    /// One structure. `by_rows` comes from the member of the block that it is in.
    fn fields(&mut self, ty: Type, [path, driver_path]: [&str; 2], by_rows: Option<bool>) {
        self.offset = self.offset.next_multiple_of(ROW);
        for Field {
            declared,
            is_row_major,
            ..
        } in self.module.fields(ty)
        {
            let name = format!("{path}{}", declared.name);
            let driver_name = format!("{driver_path}{}", names::member(&declared.name));
            let (ty, by_rows) = (declared.ty, by_rows.unwrap_or(*is_row_major));
            let Some(element) = VariableType::of(ty.base) else {
                for index in subscripts(ty) {
                    let paths = [format!("{name}{index}."), format!("{driver_name}{index}.")];
                    self.fields(ty, [&paths[0], &paths[1]], Some(by_rows));
                }
                continue;
            };
            let block = Some(self.place(ty, by_rows));
            self.uniforms.push(Uniform {
                name,
                driver_name,
                ty: element,
                array_size: ty.array,
                block,
            });
        }
        self.offset = self.offset.next_multiple_of(ROW);
    }

    fn place(&mut self, ty: Type, by_rows: bool) -> BlockMember {
        let is_matrix = matches!(ty.base, Base::Matrix(..));
        let size = match ty.base {
            Base::Matrix(columns, rows) => ROW * u32::from(if by_rows { rows } else { columns }),
            Base::Vector(_, size) if ty.array.is_none() => 4 * u32::from(size),
            _ => ROW,
        };
        let offset = self
            .offset
            .next_multiple_of(size.next_power_of_two().min(ROW));
        self.offset = offset + size * ty.elements();
        BlockMember {
            index: self.block,
            offset,
            array_stride: ty.array.map_or(0, |_| size),
            matrix_stride: if is_matrix { ROW } else { 0 },
            is_row_major: is_matrix && by_rows,
        }
    }
}
