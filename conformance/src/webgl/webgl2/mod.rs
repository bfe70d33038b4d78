//! What `WebGL2RenderingContext` adds to the members that both versions have, or has in their place.

mod lists;
mod methods;
mod references;
mod storage;
mod transfers;

use rquickjs::object::Property;
use rquickjs::{Object, Result};
use webgl_native::gl;

use super::context::define_constants;
use crate::engine::call;

pub fn define<'js>(constructor: &Object<'js>, prototype: &Object<'js>) -> Result<()> {
    for object in [constructor, prototype] {
        define_constants(object, gl::WEBGL2_CONSTANTS)?;
        let timeout = Property::from(gl::TIMEOUT_IGNORED);
        object.prop("TIMEOUT_IGNORED", timeout.enumerable())?;
    }
    [
        lists::METHODS,
        methods::METHODS,
        methods::OTHERS,
        references::METHODS,
        storage::METHODS,
        transfers::METHODS,
    ]
    .into_iter()
    .try_for_each(|table| call::define(prototype, table))
}
