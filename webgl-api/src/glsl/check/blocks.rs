//! Uniform blocks. Each is a structure with one instance, whether or not the source names that.

use super::scopes::Symbol;
use super::{Checker, Declarator, Layout, Qualifiers, Specifier};
use crate::glsl::diagnostics::Result;
use crate::glsl::preprocess::{Kind, Token};
use crate::glsl::tree::{Storage, Variable};
use crate::glsl::types::{Base, StructName};

/// A member of a block, and whether it says that it is stored by rows.
pub type Member<'a> = (Specifier, Declarator<'a>, Option<bool>);

impl<'a> Checker<'a> {
    /// The qualifiers of a block, or of `layout(...) uniform;`. Tells whether it is stored by rows.
    pub fn block_layout(&self, at: &Token, qualifiers: Qualifiers) -> Result<bool> {
        match qualifiers.storage {
            Some(Storage::Uniform) => {}
            _ => {
                return Err(at
                    .fault("GLSL ES 3.00 has only `uniform` blocks")
                    .with_fix("declare each member by itself"));
            }
        }
        let Layout {
            is_row_major,
            depth,
            ..
        } = qualifiers.layout;
        self.expect_plain_layout(
            at,
            Layout {
                depth,
                ..Layout::default()
            },
        )?;
        Ok(is_row_major.unwrap_or(self.blocks_are_row_major))
    }

    /// Tells whether a member with these qualifiers says that it is stored by rows.
    pub fn member_layout(&self, at: &Token, qualifiers: Qualifiers) -> Result<Option<bool>> {
        self.check_qualifiers(at, qualifiers)?;
        let layout = qualifiers.layout;
        if qualifiers.storage.is_some_and(|it| it != Storage::Uniform) {
            return Err(at.fault("a member of a uniform block cannot have this qualifier"));
        }
        self.expect_plain_layout(
            at,
            Layout {
                is_row_major: None,
                ..layout
            },
        )?;
        Ok(layout.is_row_major)
    }

    pub fn declare_block(
        &mut self,
        name: &Token<'a>,
        is_row_major: bool,
        members: &[Member<'a>],
        instance: Option<Declarator<'a>>,
    ) -> Result<()> {
        let plain: Vec<_> = members.iter().map(|it| (it.0, it.1)).collect();
        if plain.is_empty() {
            return Err(name.fault("a uniform block needs at least one member"));
        }
        let id = self.add_struct(StructName::Block(name.text.to_owned()), &plain)?;
        for (position, (_, declarator, own)) in members.iter().enumerate() {
            self.module[id].fields[position].is_row_major = own.unwrap_or(is_row_major);
            if self.holds_sampler(self.module[id].fields[position].declared.ty) {
                let fault = declarator
                    .name
                    .fault("a uniform block cannot hold a sampler");
                return Err(fault.with_fix("declare it as a uniform outside the block"));
            }
        }
        self.scopes.declare(name, Symbol::Block)?;
        let unnamed = Token::new(Kind::Word, "", name.offset);
        let specifier = Specifier {
            base: Base::Struct(id),
            precision: None,
        };
        let (own_name, array) = instance.map_or((&unnamed, None), |it| (it.name, it.array));
        let declared = self.declared(
            specifier,
            Declarator {
                name: own_name,
                array,
            },
        )?;
        let variable = self.add_variable(own_name, Variable::new(declared, Storage::Block))?;
        if instance.is_none() {
            for (_, member) in plain {
                self.scopes.declare(member.name, Symbol::Member(variable))?;
            }
        }
        Ok(())
    }
}
