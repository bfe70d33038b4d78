//! The values of operators on constants.

use crate::glsl::tree::{BinaryOperator, UnaryOperator};
use crate::glsl::types::{Base, Scalar, Type};

pub fn unary(operator: UnaryOperator, ty: Type, x: f64) -> f64 {
    match (operator, ty.scalar().filter(|it| it.is_integer())) {
        (UnaryOperator::Not, _) => 1.0 - x,
        (UnaryOperator::Negate, Some(integer)) => integer.wrap(-(x as i64)),
        (UnaryOperator::Negate, None) => -x,
        (UnaryOperator::Complement, Some(integer)) => integer.wrap(!(x as i64)),
        _ => x,
    }
}

pub fn binary(operator: BinaryOperator, types: [Type; 2], a: &[f64], b: &[f64]) -> Vec<f64> {
    use BinaryOperator as B;
    if let (B::Multiply, [Base::Matrix(shared, _), _] | [_, Base::Matrix(_, shared)]) =
        (operator, types.map(|ty| ty.base))
        && a.len().min(b.len()) > 1
    {
        return matrix_product(shared.into(), a, b);
    }
    let truth = match operator {
        B::Sequence => return b.to_vec(),
        B::Or => a[0] + b[0] > 0.0,
        B::And => a[0] * b[0] > 0.0,
        B::Equal => a == b,
        B::Xor | B::NotEqual => a != b,
        B::Less => a < b,
        B::Greater => a > b,
        B::LessEqual => a <= b,
        B::GreaterEqual => a >= b,
        _ => {
            let component = |i| arithmetic(operator, types[0], a[i % a.len()], b[i % b.len()]);
            return (0..a.len().max(b.len())).map(component).collect();
        }
    };
    vec![truth.into()]
}

/// What is undefined for integers is as in Chromium: the largest value for a division, or else zero.
fn arithmetic(operator: BinaryOperator, ty: Type, x: f64, y: f64) -> f64 {
    use BinaryOperator as B;
    let Some(integer) = ty.scalar().filter(|it| it.is_integer()) else {
        return match operator {
            B::Add => x + y,
            B::Subtract => x - y,
            B::Multiply => x * y,
            _ => x / y,
        };
    };
    let (i, j) = (x as i64, y as i64);
    let largest = match integer {
        Scalar::UInt => u32::MAX.into(),
        _ => i64::from(i32::MAX),
    };
    integer.wrap(match operator {
        B::Add => i + j,
        B::Subtract => i - j,
        B::Multiply => i.wrapping_mul(j),
        B::Divide => i.checked_div(j).unwrap_or(largest).min(largest),
        B::Remainder => i.checked_rem(j).unwrap_or(0),
        B::BitOr => i | j,
        B::BitXor => i ^ j,
        B::BitAnd => i & j,
        _ if !(0..32).contains(&j) => 0,
        B::ShiftLeft => i << j,
        _ => i >> j,
    })
}

/// A vector is one row on the left, and one column on the right. `shared` counts the columns of
/// `a`, and the rows of `b`.
fn matrix_product(shared: usize, a: &[f64], b: &[f64]) -> Vec<f64> {
    let rows = a.len() / shared;
    let entry =
        |column: &[f64], row: usize| (0..shared).map(|k| a[k * rows + row] * column[k]).sum();
    b.chunks(shared)
        .flat_map(|column| (0..rows).map(move |row| entry(column, row)))
        .collect()
}
