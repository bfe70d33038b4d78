//! Advice for the mistakes that beginners make.

use super::Checker;
use crate::glsl::diagnostics::Fault;
use crate::glsl::preprocess::Token;
use crate::glsl::tree::ExpressionId;
use crate::glsl::types::{Base, Scalar, Type};

impl Checker<'_> {
    /// How to turn a value into one of type `wanted`.
    pub(super) fn conversion_fix(&self, value: ExpressionId, wanted: Type) -> Option<String> {
        let given = self.module[value].ty;
        let name = wanted.base.keyword();
        let scalars = |ty| self.module.contents(ty).scalars;
        given.scalar().and(wanted.scalar())?;
        match self.module.value(value) {
            Some(&[number]) if given == Type::INT && wanted == Type::FLOAT => Some(format!(
                "GLSL ES never turns an int into a float: write `{number}.0` instead of `{number}`"
            )),
            _ if wanted == Type::BOOL => Some("compare it with something, as in `x > 0`".into()),
            _ if scalars(given) > 1 && scalars(given) + 1 == scalars(wanted) => Some(format!(
                "add the missing component, as in `{name}(..., 1.0)`"
            )),
            _ if scalars(given) == 1 || scalars(given) >= scalars(wanted) => Some(format!(
                "GLSL ES converts nothing by itself: write `{name}(...)` around the value"
            )),
            _ => None,
        }
    }

    /// How to turn an integer scalar or vector into the floating-point one of its size.
    pub(super) fn float_fix(&self, value: ExpressionId) -> Option<String> {
        let ty = self.module[value].ty;
        let floating = as_floating(ty);
        self.conversion_fix(value, floating)
            .filter(|_| floating != ty)
    }

    /// How to make the operands of a binary operator agree.
    pub(super) fn operand_fix(&self, operands: [ExpressionId; 2]) -> Option<String> {
        match operands.map(|id| self.module[id].ty.scalar()) {
            [Some(Scalar::Int), Some(Scalar::Float)] => self.float_fix(operands[0]),
            [Some(Scalar::Float), Some(Scalar::Int)] => self.float_fix(operands[1]),
            _ => None,
        }
    }

    /// The error for a name where a declaration should have its type.
    pub fn unknown_type(&self, name: &Token) -> Fault {
        let lowercase = name.text.to_lowercase();
        let fix = match lowercase.as_str() {
            "layout" => Some("WebGL 1 has no layouts: use `bindAttribLocation`".to_owned()),
            "sampler2d" => Some("write `sampler2D`".to_owned()),
            word => Base::from_keyword(word).map(|_| format!("write `{word}`")),
        };
        name.fault("this is not a type").with_optional_fix(fix)
    }

    /// The error for a name that nothing declares.
    pub fn undeclared(&self, name: &Token) -> Fault {
        let fix = match name.text {
            "texture" => Some("WebGL 1 calls it `texture2D` or `textureCube`".to_owned()),
            _ => {
                let outputs = ["gl_Position", "gl_PointSize", "gl_FragColor", "texture2D"];
                let known = self.scopes.names().chain(outputs);
                let alike = known.filter(|known| known.eq_ignore_ascii_case(name.text));
                alike.min().map(|known| format!("write `{known}`"))
            }
        };
        name.fault("undeclared identifier").with_optional_fix(fix)
    }
}

/// The type with `float` in place of `int`.
pub fn as_floating(ty: Type) -> Type {
    match ty.plain() {
        Some(Base::Vector(Scalar::Int, size)) => Type::vector(Scalar::Float, size),
        _ => ty,
    }
}
