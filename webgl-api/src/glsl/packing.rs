//! The packing algorithm of GLSL ES's Appendix A, "Counting of Varyings and Uniforms".
//!
//! WebGL refuses whatever it cannot pack, so that a shader fits on every device with the same limits.

use std::cmp::Reverse;

use super::tree::{Module, Storage, Variable};
use super::types::{Base, Type};

/// A rectangle in the grid of four columns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Block {
    columns: u8,
    rows: u32,
}

/// Whether the statically used variables of a kind fit in `rows` vectors.
pub fn fits(module: &Module, storage: Storage, rows: u32) -> bool {
    let used = module.variables_in(storage).filter(|it| it.mentions > 0);
    all_fit(module, used, rows)
}

pub fn all_fit<'m>(
    module: &Module,
    variables: impl Iterator<Item = &'m Variable>,
    rows: u32,
) -> bool {
    let mut blocks = Vec::new();
    for variable in variables {
        collect(module, variable.declared.ty, &mut blocks);
    }
    blocks.sort_unstable_by_key(|&block| Reverse(block));
    pack(&blocks, rows).is_some()
}

fn collect(module: &Module, ty: Type, blocks: &mut Vec<Block>) {
    let (columns, rows) = match ty.base {
        Base::Vector(_, size) => (size, 1),
        Base::Matrix(2, 2) => (4, 2),
        Base::Matrix(columns, rows) => (columns.max(rows), columns.max(rows).into()),
        Base::Struct(id) => {
            for field in (0..ty.elements()).flat_map(|_| &module[id].fields) {
                collect(module, field.declared.ty, blocks);
            }
            return;
        }
        // Samplers count against the texture units instead.
        Base::Void | Base::Sampler(_) => return,
    };
    blocks.push(Block {
        columns,
        rows: rows * ty.elements(),
    });
}

/// Takes the blocks widest first, and then tallest first. Pairs fill the left columns from the top
/// and the right ones from the bottom, so what is free in a column is always one run of rows.
fn pack(blocks: &[Block], rows: u32) -> Option<()> {
    let mut free = [rows; 4];
    for &Block { columns, rows } in blocks {
        let first = match columns {
            1 => (0..4)
                .filter(|&at| free[at] >= rows)
                .min_by_key(|&at| free[at])?,
            2 if free[0] < rows => 2,
            _ => 0,
        };
        for column in &mut free[first..][..columns.into()] {
            *column = column.checked_sub(rows)?;
        }
    }
    Some(())
}
