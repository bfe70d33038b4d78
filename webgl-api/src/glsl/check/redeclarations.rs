//! The built-in variables that extensions let a shader declare again.

use super::{Checker, Declarator, Layout, Qualifiers, Specifier};
use crate::glsl::Stage;
use crate::glsl::builtins::BuiltinVariable;
use crate::glsl::diagnostics::Result;
use crate::glsl::extensions::Extension;
use crate::glsl::preprocess::Token;
use crate::glsl::tree::{ExpressionId, Node, Storage, VariableId};
use crate::glsl::types::Type;

impl<'a> Checker<'a> {
    pub fn can_be_redeclared(&self, name: &str) -> bool {
        self.module.is_es300()
            && matches!(name, "gl_FragDepth" | "gl_ClipDistance" | "gl_CullDistance")
    }

    pub fn redeclare(
        &mut self,
        qualifiers: Qualifiers,
        specifier: Specifier,
        Declarator { name, array }: Declarator<'a>,
    ) -> Result<()> {
        let id = self.variable_named(name)?;
        if self.module[id].mentions > 0 || self.redeclared.contains(&id) {
            return Err(name.fault("this can be declared only once, and before it is used"));
        }
        let is_depth = self.module[id].storage == Storage::Builtin(BuiltinVariable::FragDepth);
        let (storage, keyword) = match (is_depth, self.module.stage) {
            (true, _) => (Storage::Output, "out"),
            (false, Stage::Vertex) => (Storage::Varying, "out"),
            (false, Stage::Fragment) => (Storage::Varying, "in"),
        };
        let depth = qualifiers.layout.depth.filter(|_| is_depth);
        if qualifiers.storage != Some(storage)
            || specifier.base != Type::FLOAT.base
            || qualifiers.layout
                != (Layout {
                    depth,
                    ..Layout::default()
                })
            || qualifiers.interpolation.is_some()
            || array.is_some() == is_depth
        {
            let length = if is_depth { "" } else { "[length]" };
            return Err(name.fault(format!(
                "this must be `{keyword} float {}{length}`",
                name.text
            )));
        }
        let limit = self.most_distances(id);
        match array {
            None => {
                self.expect_extension(name, Extension::ConservativeDepth)?;
                self.module.depth_layout = depth;
            }
            // Without a length, it goes on as long as the indices that it gets.
            Some(0) => return Ok(()),
            Some(length) if length > limit => {
                return Err(name.fault(format!("this device allows a length of {limit} at most")));
            }
            Some(_) => self.module[id].declared.ty.array = array,
        }
        self.module[id].invariant |= qualifiers.invariant;
        self.redeclared.push(id);
        Ok(())
    }

    fn most_distances(&self, id: VariableId) -> u32 {
        match self.module[id].storage {
            Storage::Builtin(BuiltinVariable::ClipDistance) => self.environment.max_clip_distances,
            _ => self.environment.max_cull_distances,
        }
    }

    /// The array of distances that an expression names, if no declaration has given it a length.
    pub(super) fn unsized_distances(&self, expression: ExpressionId) -> Option<VariableId> {
        let Node::Variable(id) = self.module[expression].node else {
            return None;
        };
        let is_distance =
            matches!(self.module[id].storage, Storage::Builtin(it) if it.is_distance());
        (is_distance && !self.redeclared.contains(&id)).then_some(id)
    }

    /// Makes such an array long enough for a constant index, if the device allows.
    pub(super) fn lengthen_distances(
        &mut self,
        at: &Token,
        array: ExpressionId,
        index: ExpressionId,
    ) -> Result<()> {
        let Some(id) = self.unsized_distances(array) else {
            return Ok(());
        };
        let Some(&[position]) = self.module.value(index) else {
            return self.expect_whole_value(at, array);
        };
        let limit = self.most_distances(id);
        if position >= limit.into() {
            return Err(at.fault(format!("this device has {limit} such distances")));
        }
        let ty = &mut self.module[id].declared.ty;
        ty.array = Some(ty.elements().max(position as u32 + 1));
        self.module[array].ty = self.module[id].declared.ty;
        Ok(())
    }

    /// Refuses what can be used only by its parts.
    pub fn expect_whole_value(&self, at: &Token, expression: ExpressionId) -> Result<()> {
        if self.module.block_name(self.module[expression].ty).is_some() {
            return Err(at.fault("only the members of a uniform block are values"));
        }
        let Some(id) = self.unsized_distances(expression) else {
            return Ok(());
        };
        let name = &self.module[id].declared.name;
        let keyword = if self.module.stage == Stage::Vertex {
            "out"
        } else {
            "in"
        };
        Err(at
            .fault(format!(
                "`{name}` has no length yet, and so takes only constant indices"
            ))
            .with_fix(format!(
                "declare it first, as in `{keyword} highp float {name}[2];`"
            )))
    }
}
