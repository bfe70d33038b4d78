//! Enabling extensions, and keeping their objects past a loss.

use std::{any::Any, cell::RefCell, collections::HashMap};

use webgl_native::extensions::{Extension, ExtensionId, ExtensionInfo};

use crate::random::run::{Run, call};

#[derive(Default)]
pub struct Extensions {
    enabled: RefCell<Vec<ExtensionInfo>>,
    /// The first object that each gave, by name.
    oldest: RefCell<HashMap<&'static str, Box<dyn Any>>>,
}

impl Extensions {
    pub fn count(&self) -> usize {
        self.enabled.borrow().len()
    }

    pub fn enabled(&self) -> Vec<ExtensionInfo> {
        self.enabled.borrow().clone()
    }

    fn has(&self, id: ExtensionId) -> bool {
        self.enabled.borrow().iter().any(|info| info.id == id)
    }
}

impl Run {
    /// Whether to use what needs an extension: it is enabled, or the program forgets to check.
    pub fn may_use(&self, id: ExtensionId) -> bool {
        use ExtensionId::{
            ExtBlendMinmax, OesElementIndexUint, OesFboRenderMipmap, WebglDrawBuffers,
        };
        let is_promoted = matches!(
            id,
            ExtBlendMinmax | OesElementIndexUint | OesFboRenderMipmap | WebglDrawBuffers
        );
        is_promoted && self.gl2.is_some() || self.extensions.has(id) || self.dice.errs()
    }

    /// One of the choices whose extension [may be used](Self::may_use).
    pub fn pick_usable<T: Clone>(&self, choices: &[(Option<ExtensionId>, T)]) -> T {
        loop {
            let (needs, choice) = self.dice.pick(choices);
            if needs.is_none_or(|id| self.may_use(id)) {
                return choice;
            }
        }
    }

    /// The object of an extension that is enabled, or by mistake one from before a loss.
    pub fn extension<E: Extension + Clone + 'static>(&self) -> Option<E> {
        let mut oldest = self.extensions.oldest.borrow_mut();
        if self.gl.is_context_lost() || self.dice.errs() {
            return oldest.get(E::ID.name())?.downcast_ref().cloned();
        }
        let object = self
            .extensions
            .has(E::ID)
            .then(|| self.gl.get_extension::<E>())??;
        let entry = oldest.entry(E::ID.name());
        entry.or_insert_with(|| Box::new(object.clone()));
        Some(object)
    }
}

fn enable(run: &Run, name: &str) {
    let gl = &run.gl;
    if let Some(info) = call!(run, gl.get_extension_by_name(&run.dice.text(name)))
        && !run.extensions.has(info.id)
    {
        run.extensions.enabled.borrow_mut().push(info);
    }
}

/// Starts a context's life with all of the extensions, or half, or hardly any.
pub fn enable_some(run: &Run) {
    let gl = &run.gl;
    run.extensions.enabled.take();
    let rarity = run.dice.pick(&[1, 1, 2, 20]);
    for name in call!(run, gl.get_supported_extensions()).unwrap_or_default() {
        if run.dice.one_in(rarity) {
            enable(run, name);
        }
    }
}

pub fn enable_one(run: &Run) {
    if let Some(names) = run.gl.get_supported_extensions() {
        enable(run, run.dice.pick(&names));
    }
}
