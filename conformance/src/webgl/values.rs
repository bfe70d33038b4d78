//! WebIDL conversions for WebGL's own types.

use std::rc::Rc;

use bytemuck::Pod;
use rquickjs::object::Property;
use rquickjs::{Function, Object, Result, Value};
use webgl_native::{
    ElementType, WebGlActiveInfo, WebGlShaderPrecisionFormat, WebGlUniformLocation,
};

use crate::engine::buffers::{Source, View};
use crate::engine::call::{Argument, Call, Reply};
use crate::engine::environment::hook;
use crate::engine::opaque;
use crate::natives::pictures::Picture;

/// Gives a converted argument the form that the library takes.
pub trait Lend<'a> {
    type Lent;
    fn lend(&'a self) -> Self::Lent;
}

macro_rules! lent_by_value {
    ($($type:ty),*) => {$(
        impl Lend<'_> for $type {
            type Lent = Self;
            fn lend(&self) -> Self {
                *self
            }
        }
    )*};
}
lent_by_value!(bool, i32, u32, i64, u64, f32);

impl<'a> Lend<'a> for String {
    type Lent = &'a str;
    fn lend(&'a self) -> &'a str {
        self
    }
}

macro_rules! wrappers {
    ($($(#[$doc:meta])* $name:ident($inner:ty);)*) => {$(
        $(#[$doc])*
        pub struct $name<T>(pub $inner);

        impl<'a, T: 'a> Lend<'a> for $name<T> {
            type Lent = &'a $inner;
            fn lend(&'a self) -> &'a $inner {
                &self.0
            }
        }
    )*};
}

wrappers! {
    /// A WebGL object; null is a TypeError.
    Required(T);
    /// A WebGL object, or the null handle.
    Nullable(T);
    /// A typed array of `T`, or a sequence of numbers.
    List(Vec<T>);
}

/// A type that a page sees as an interface.
pub trait Interface: Default {
    const NAME: &str;
    fn from_js(value: &Value) -> Option<Self>;
}

impl<'js, T: Interface> Argument<'js> for Required<T> {
    fn convert(value: Value<'js>, call: &Call<'_, 'js>) -> Result<Self> {
        let handle = T::from_js(&value).map(Self);
        handle.ok_or_else(|| call.wrong_type(&format!("a {}", T::NAME)))
    }
}

impl<'js, T: Interface> Argument<'js> for Nullable<T> {
    fn convert(value: Value<'js>, call: &Call<'_, 'js>) -> Result<Self> {
        let handle = Option::<Required<T>>::convert(value, call)?;
        Ok(Self(handle.map(|handle| handle.0).unwrap_or_default()))
    }
}

/// A [`List`] that is not copied, as a call may use a small part of a large array.
pub enum Numbers<'js, T> {
    Typed(Source<'js>),
    Sequence(Vec<T>),
}

impl<T: Pod> Numbers<'_, T> {
    pub fn lend_to<R>(&self, work: impl FnOnce(&[T]) -> R + 'static) -> R {
        match self {
            Self::Sequence(items) => work(items),
            // A typed array is aligned, unless it has no bytes.
            Self::Typed(source) => {
                source.with_bytes(|bytes| work(bytemuck::try_cast_slice(bytes).unwrap_or_default()))
            }
        }
    }
}

macro_rules! lists {
    ($($type:ty: $element_type:ident),*) => {$(
        impl<'js> Argument<'js> for Numbers<'js, $type> {
            fn convert(value: Value<'js>, call: &Call<'_, 'js>) -> Result<Self> {
                Ok(match View::new(&value)? {
                    Some(view) if view.element_type == ElementType::$element_type => Self::Typed(view.source),
                    _ => Self::Sequence(Vec::convert(value, call)?),
                })
            }
        }

        impl<'js> Argument<'js> for List<$type> {
            fn convert(value: Value<'js>, call: &Call<'_, 'js>) -> Result<Self> {
                Ok(Self(match Numbers::<$type>::convert(value, call)? {
                    Numbers::Sequence(items) => items,
                    typed => typed.lend_to(<[$type]>::to_vec),
                }))
            }
        }
    )*};
}
lists!(f32: F32, u32: U32, i32: I32);

/// An image, a canvas, an ImageData or an ImageBitmap.
pub struct ImageSource(pub Rc<Picture>);

impl<'js> Argument<'js> for ImageSource {
    fn convert(value: Value<'js>, call: &Call<'_, 'js>) -> Result<Self> {
        let picture = hook::<Function>(call.ctx(), "pictureOf")?.call((value,))?;
        Rc::convert(picture, call).map(Self)
    }
}

pub fn prototype<'js>(call: &Call<'_, 'js>, interface: &str) -> Result<Object<'js>> {
    hook::<Object>(call.ctx(), "prototypes")?.get(interface)
}

impl Interface for WebGlUniformLocation {
    const NAME: &str = "WebGLUniformLocation";
    fn from_js(value: &Value) -> Option<Self> {
        opaque::unwrap(value).map(Rc::unwrap_or_clone)
    }
}

impl<'js> Reply<'js> for WebGlUniformLocation {
    fn into_reply(self, call: &Call<'_, 'js>) -> Result<Value<'js>> {
        let prototype = prototype(call, Self::NAME)?;
        let object = (!self.is_null()).then(|| opaque::wrap(Rc::new(self), prototype));
        call.reply(object.transpose()?)
    }
}

/// An instance of `interface` with read-only attributes.
fn record<'js>(
    call: &Call<'_, 'js>,
    interface: &str,
    attributes: [(&str, Result<Value<'js>>); 3],
) -> Result<Value<'js>> {
    let object = Object::new(call.ctx().clone())?;
    object.set_prototype(Some(&prototype(call, interface)?))?;
    for (name, value) in attributes {
        object.prop(name, Property::from(value?).enumerable())?;
    }
    Ok(object.into_value())
}

impl<'js> Reply<'js> for WebGlActiveInfo {
    fn into_reply(self, call: &Call<'_, 'js>) -> Result<Value<'js>> {
        let attributes = [
            ("size", call.reply(self.size)),
            ("type", call.reply(self.ty)),
            ("name", call.reply(self.name)),
        ];
        record(call, "WebGLActiveInfo", attributes)
    }
}

impl<'js> Reply<'js> for WebGlShaderPrecisionFormat {
    fn into_reply(self, call: &Call<'_, 'js>) -> Result<Value<'js>> {
        let attributes = [
            ("rangeMin", call.reply(self.range_min)),
            ("rangeMax", call.reply(self.range_max)),
            ("precision", call.reply(self.precision)),
        ];
        record(call, "WebGLShaderPrecisionFormat", attributes)
    }
}
