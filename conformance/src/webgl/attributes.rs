//! The attributes of the context and its objects, and the `WebGLContextAttributes` dictionary.

use rquickjs::{Function, Object, Result, Value};
use webgl_native::{ColorSpace, ContextAttributes, PowerPreference};

use super::context::{Context, forward};
use super::handles::Exposed;
use super::values::prototype;
use crate::engine::call::{Argument, Call, Native, Reply, natives};
use crate::engine::environment::hook;

const COLOR_SPACES: &[(&str, ColorSpace)] = &[
    ("srgb", ColorSpace::Srgb),
    ("display-p3", ColorSpace::DisplayP3),
];

const POWER_PREFERENCES: &[(&str, PowerPreference)] = &[
    ("default", PowerPreference::Default),
    ("low-power", PowerPreference::LowPower),
    ("high-performance", PowerPreference::HighPerformance),
];

const CONTEXT_GETTERS: &[Native] = forward! { Call::this::<Context>;
    drawingBufferWidth => drawing_buffer_width();
    drawingBufferHeight => drawing_buffer_height();
    drawingBufferFormat => drawing_buffer_format();
    drawingBufferColorSpace => drawing_buffer_color_space();
    unpackColorSpace => unpack_color_space();
};

// Assigning a string that is not in an attribute's enumeration does nothing.
const CONTEXT_SETTERS: &[Native] = natives! { call;
    drawingBufferColorSpace(name: String) => if let Some(space) = value_of(COLOR_SPACES, &name) {
        call.this::<Context>()?.set_drawing_buffer_color_space(space);
    };
    unpackColorSpace(name: String) => if let Some(space) = value_of(COLOR_SPACES, &name) {
        call.this::<Context>()?.set_unpack_color_space(space);
    };
};

const OBJECT_GETTERS: &[Native] = forward! { Call::this::<Exposed>; label => label(); };
const OBJECT_SETTERS: &[Native] = natives! { call;
    label(text: String) => call.this::<Exposed>()?.set_label(text);
};

pub fn define(call: &Call) -> Result<()> {
    let define_attribute: Function = hook(call.ctx(), "defineAttribute")?;
    for (interface, getters, setters) in [
        ("WebGLRenderingContext", CONTEXT_GETTERS, CONTEXT_SETTERS),
        ("WebGL2RenderingContext", CONTEXT_GETTERS, CONTEXT_SETTERS),
        ("WebGLObject", OBJECT_GETTERS, OBJECT_SETTERS),
    ] {
        for getter in getters {
            let setter = setters.iter().find(|setter| setter.name == getter.name);
            define_attribute.call::<_, ()>((
                prototype(call, interface)?,
                getter.name,
                getter.to_function(call.ctx())?,
                setter.map(|it| it.to_function(call.ctx())).transpose()?,
            ))?;
        }
    }
    Ok(())
}

fn value_of<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|row| row.0 == name).map(|row| row.1)
}

fn name_of<T: PartialEq>(table: &[(&'static str, T)], value: T) -> Option<&'static str> {
    table.iter().find(|row| row.1 == value).map(|row| row.0)
}

impl<'js> Reply<'js> for ColorSpace {
    fn into_reply(self, call: &Call<'_, 'js>) -> Result<Value<'js>> {
        call.reply(name_of(COLOR_SPACES, self))
    }
}

fn flags(attributes: &mut ContextAttributes) -> [(&'static str, &mut bool); 8] {
    [
        ("alpha", &mut attributes.alpha),
        ("antialias", &mut attributes.antialias),
        ("depth", &mut attributes.depth),
        ("desynchronized", &mut attributes.desynchronized),
        (
            "failIfMajorPerformanceCaveat",
            &mut attributes.fail_if_major_performance_caveat,
        ),
        ("premultipliedAlpha", &mut attributes.premultiplied_alpha),
        (
            "preserveDrawingBuffer",
            &mut attributes.preserve_drawing_buffer,
        ),
        ("stencil", &mut attributes.stencil),
    ]
}

impl<'js> Argument<'js> for ContextAttributes {
    fn convert(value: Value<'js>, call: &Call<'_, 'js>) -> Result<Self> {
        let dictionary = Object::convert(value, call)?;
        let member = |name| {
            let value: Value = dictionary.get(name)?;
            Result::Ok((!value.is_undefined()).then_some(value))
        };
        let mut attributes = Self::default();
        for (name, flag) in flags(&mut attributes) {
            if let Some(value) = member(name)? {
                *flag = bool::convert(value, call)?;
            }
        }
        if let Some(value) = member("powerPreference")? {
            attributes.power_preference =
                value_of(POWER_PREFERENCES, &String::convert(value, call)?)
                    .ok_or_else(|| call.type_error("powerPreference is not one of its values"))?;
        }
        Ok(attributes)
    }
}

impl<'js> Reply<'js> for ContextAttributes {
    fn into_reply(mut self, call: &Call<'_, 'js>) -> Result<Value<'js>> {
        let dictionary = Object::new(call.ctx().clone())?;
        for (name, flag) in flags(&mut self) {
            dictionary.set(name, *flag)?;
        }
        let preference = name_of(POWER_PREFERENCES, self.power_preference);
        dictionary.set("powerPreference", preference)?;
        Ok(dictionary.into_value())
    }
}
