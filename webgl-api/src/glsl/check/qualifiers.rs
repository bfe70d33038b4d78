//! Which qualifiers go together, and which types each kind of variable can have.

use super::Checker;
use crate::glsl::Stage;
use crate::glsl::diagnostics::Result;
use crate::glsl::preprocess::Token;
use crate::glsl::tree::{Interpolation, Sampling, Storage};
use crate::glsl::types::{Base, Scalar, Type};

/// What comes before the precision and the type in a declaration.
#[derive(Clone, Copy, Default)]
pub struct Qualifiers {
    pub storage: Option<Storage>,
    pub invariant: bool,
    pub interpolation: Option<Interpolation>,
    pub sampling: Sampling,
    pub layout: Layout,
}

/// What is in `layout(...)`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Layout {
    pub location: Option<u32>,
    pub index: Option<u32>,
    pub is_row_major: Option<bool>,
    pub is_std140: bool,
    pub depth: Option<&'static str>,
}

impl Checker<'_> {
    /// The rules for qualifiers, whatever they are put on.
    pub fn check_qualifiers(&self, at: &Token, qualifiers: Qualifiers) -> Result<()> {
        let Qualifiers {
            storage, layout, ..
        } = qualifiers;
        let is_varying = storage == Some(Storage::Varying);
        let is_output =
            storage == Some(Storage::Output) || (is_varying && self.module.stage == Stage::Vertex);
        let interpolates =
            qualifiers.interpolation.is_some() || qualifiers.sampling != Sampling::Center;
        let has_locations = matches!(storage, Some(Storage::Attribute | Storage::Output));
        let (message, fix) = match storage {
            _ if qualifiers.invariant && self.module.is_es300() && !is_output => {
                ("only an output can be declared invariant", None)
            }
            _ if qualifiers.invariant && !is_output && !is_varying => {
                ("only a varying can be declared invariant", None)
            }
            _ if interpolates && !is_varying => (
                "only the outputs of a vertex shader and the inputs of a fragment shader are \
                 interpolated",
                None,
            ),
            _ if layout.location.is_some() && !has_locations => (
                "only the inputs of a vertex shader and the outputs of a fragment shader have \
                 locations",
                Some("remove `layout(location = ...)`: varyings and uniforms go by their names"),
            ),
            _ if layout.index.is_some()
                && (storage != Some(Storage::Output) || layout.location.is_none()) =>
            {
                (
                    "only an output of a fragment shader that has a location can have an index",
                    None,
                )
            }
            None | Some(Storage::Const) => return Ok(()),
            _ if !self.scopes.is_global() => (
                "this qualifier is allowed only at global scope",
                Some("move the declaration above the function"),
            ),
            Some(Storage::Attribute) if self.module.stage == Stage::Fragment => (
                "only a vertex shader has attributes",
                Some("pass the value on from the vertex shader in a varying"),
            ),
            _ => return Ok(()),
        };
        Err(at.fault(message).with_optional_fix(fix.map(str::to_owned)))
    }

    /// Refuses the layouts that only a block or `gl_FragDepth` can have.
    pub fn expect_plain_layout(&self, at: &Token, layout: Layout) -> Result<()> {
        if layout.is_std140 || layout.is_row_major.is_some() {
            return Err(at.fault("only a uniform block can have this layout"));
        }
        match layout.depth {
            Some(depth) => Err(at.fault(format!("only `gl_FragDepth` can be `{depth}`"))),
            None => Ok(()),
        }
    }

    pub(super) fn check_storage(
        &self,
        name: &Token,
        storage: Storage,
        qualifiers: Qualifiers,
        ty: Type,
    ) -> Result<()> {
        let scalar = ty.base.scalar();
        let is_number = scalar.is_some_and(|it| it != Scalar::Bool);
        Err(name.fault(match storage {
            Storage::Attribute if ty.array.is_some() => "an attribute cannot be an array",
            Storage::Attribute | Storage::Varying
                if !self.module.is_es300() && scalar != Some(Scalar::Float) =>
            {
                "attributes and varyings can be only `float`, `vec` or `mat`"
            }
            Storage::Attribute if !is_number => {
                "an input of a vertex shader can be only a number, or a vector or matrix of them"
            }
            Storage::Output if !is_number || matches!(ty.base, Base::Matrix(..)) => {
                "an output of a fragment shader can be only a number, a vector or an array of them"
            }
            Storage::Varying => return self.check_varying(name, qualifiers, ty),
            Storage::Global | Storage::Local | Storage::Const if self.holds_sampler(ty) => {
                "a sampler can be only in a uniform or a parameter"
            }
            _ => return Ok(()),
        }))
    }

    fn check_varying(&self, name: &Token, qualifiers: Qualifiers, ty: Type) -> Result<()> {
        let fields = self.module.fields(ty).iter().map(|it| it.declared.ty);
        let element = Some(Type::of(ty.base)).filter(|_| fields.len() == 0);
        if element.is_none() && ty.array.is_some() {
            return Err(name.fault("an array of structures cannot pass between shaders"));
        }
        for part in fields.chain(element) {
            match part.scalar() {
                None | Some(Scalar::Bool) => {
                    let part = self.module.type_name(part);
                    return Err(name.fault(format!(
                        "only numbers, their vectors and matrices, and arrays or structures of \
                         those pass between shaders, and this has a `{part}`"
                    )));
                }
                Some(Scalar::Float) => {}
                _ if qualifiers.interpolation == Some(Interpolation::Flat) => {}
                _ => {
                    return Err(name
                        .fault("integers cannot be interpolated")
                        .with_fix("put `flat` before `in` and `out`, in both shaders"));
                }
            }
        }
        Ok(())
    }
}
