//! Rust functions that JavaScript calls, with WebIDL's conversions of arguments and results.
//!
//! Every function is a plain pointer in a table, so the engine's generic glue is compiled once.

use std::any::type_name;
use std::cell::Cell;
use std::fmt::Display;
use std::rc::Rc;

use rquickjs::function::{IntoJsFunc, ParamRequirement, Params};
use rquickjs::{Array, Coerced, Ctx, Error, Exception, Function, IntoJs, Object, Result, Value};

use super::environment::hook;
use super::opaque::unwrap;

/// A function for JavaScript to call.
#[derive(Clone, Copy)]
pub struct Native {
    pub name: &'static str,
    /// A call with fewer arguments than this throws.
    pub length: usize,
    pub run: for<'js> fn(&Call<'_, 'js>) -> Result<Value<'js>>,
}

/// Makes a table of [`Native`]s from entries such as `name(argument: Type) => result;`.
macro_rules! natives {
    ($call:ident; $($name:ident($($argument:ident: $type:ty),*) => $body:expr;)*) => {
        &[$($crate::engine::call::Native {
            name: stringify!($name),
            length: <[&str]>::len(&[$(stringify!($argument)),*]),
            run: |$call| {
                $(let $argument: $type = $call.next()?;)*
                $call.reply($body)
            },
        }),*]
    };
}
pub(crate) use natives;

impl<'js> IntoJsFunc<'js, ()> for Native {
    fn param_requirements() -> ParamRequirement {
        ParamRequirement::any()
    }

    fn call<'a>(&self, params: Params<'a, 'js>) -> Result<Value<'js>> {
        let call = Call {
            name: self.name,
            params,
            taken: Cell::new(0),
        };
        call.require(self.length)?;
        let result = (self.run)(&call);
        super::tape::note_caller(call.ctx());
        result
    }
}

impl Native {
    pub fn to_function<'js>(self, ctx: &Ctx<'js>) -> Result<Function<'js>> {
        Function::new(ctx.clone(), self)?
            .with_name(self.name)?
            .with_length(self.length)
    }
}

/// Makes each of `natives` a method of `object`.
pub fn define(object: &Object, natives: &[Native]) -> Result<()> {
    natives
        .iter()
        .try_for_each(|native| object.set(native.name, native.to_function(object.ctx())?))
}

/// A call in progress, whose arguments are taken in order.
pub struct Call<'a, 'js> {
    name: &'static str,
    pub params: Params<'a, 'js>,
    taken: Cell<usize>,
}

impl<'js> Call<'_, 'js> {
    pub fn ctx(&self) -> &Ctx<'js> {
        self.params.ctx()
    }

    pub fn require(&self, count: usize) -> Result<()> {
        let given = self.params.len();
        if given < count {
            return Err(self.type_error(&format!("takes {count} arguments, not {given}")));
        }
        Ok(())
    }

    pub fn next<T: Argument<'js>>(&self) -> Result<T> {
        let value = self.params.arg(self.taken.replace(self.taken.get() + 1));
        T::convert(
            value.unwrap_or_else(|| Value::new_undefined(self.ctx().clone())),
            self,
        )
    }

    /// How many of the arguments that were given have yet to be taken.
    pub fn remaining(&self) -> usize {
        self.params.len().saturating_sub(self.taken.get())
    }

    /// The Rust value inside `this`.
    pub fn this<T: 'static>(&self) -> Result<Rc<T>> {
        unwrap(&self.params.this()).ok_or_else(|| self.type_error("illegal invocation"))
    }

    pub fn reply(&self, result: impl Reply<'js>) -> Result<Value<'js>> {
        result.into_reply(self)
    }

    pub fn type_error(&self, problem: &str) -> Error {
        Exception::throw_type(self.ctx(), &format!("{}: {problem}", self.name))
    }

    /// The error for the argument that was taken last.
    pub fn wrong_type(&self, expected: &str) -> Error {
        self.type_error(&format!("argument {} is not {expected}", self.taken.get()))
    }
}

/// Turns a Rust error into a JavaScript one.
pub fn or_throw<T>(ctx: &Ctx, result: std::result::Result<T, impl Display>) -> Result<T> {
    result.map_err(|error| Exception::throw_message(ctx, &format!("{error:#}")))
}

/// A type that an argument converts to.
pub trait Argument<'js>: Sized {
    fn convert(value: Value<'js>, call: &Call<'_, 'js>) -> Result<Self>;
}

macro_rules! arguments {
    ($value:ident, $call:ident; $($type:ty => $conversion:expr,)*) => {$(
        impl<'js> Argument<'js> for $type {
            fn convert($value: Value<'js>, $call: &Call<'_, 'js>) -> Result<Self> {
                let _ = $call;
                Ok($conversion)
            }
        }
    )*};
}

arguments! { value, call;
    bool => value.get::<Coerced<bool>>()?.0,
    i32 => value.get::<Coerced<i32>>()?.0,
    u32 => i32::convert(value, call)?.cast_unsigned(),
    i64 => value.get::<Coerced<i64>>()?.0,
    u64 => i64::convert(value, call)?.cast_unsigned(),
    f64 => value.get::<Coerced<f64>>()?.0,
    f32 => f64::convert(value, call)? as f32,
    String => value.get::<Coerced<rquickjs::String>>()?.0.to_string_lossy()?,
    Value<'js> => value,
    Object<'js> => value.into_object().ok_or_else(|| call.wrong_type("an object"))?,
    Function<'js> => value.into_function().ok_or_else(|| call.wrong_type("a function"))?,
}

impl<'js, T: 'static> Argument<'js> for Rc<T> {
    fn convert(value: Value<'js>, call: &Call<'_, 'js>) -> Result<Self> {
        unwrap(&value).ok_or_else(|| call.wrong_type(type_name::<T>()))
    }
}

impl<'js, T: Argument<'js>> Argument<'js> for Option<T> {
    fn convert(value: Value<'js>, call: &Call<'_, 'js>) -> Result<Self> {
        if value.is_null() || value.is_undefined() {
            return Ok(None);
        }
        T::convert(value, call).map(Some)
    }
}

/// A WebIDL sequence: any object that can be iterated.
impl<'js, T: Argument<'js>> Argument<'js> for Vec<T> {
    fn convert(value: Value<'js>, call: &Call<'_, 'js>) -> Result<Self> {
        let items: Array = match value.try_into_array() {
            Ok(array) => array,
            Err(other) => {
                hook::<Function>(call.ctx(), "toArray")?.call((Object::convert(other, call)?,))?
            }
        };
        items.iter().map(|item| T::convert(item?, call)).collect()
    }
}

/// A type that a function can return.
pub trait Reply<'js> {
    fn into_reply(self, call: &Call<'_, 'js>) -> Result<Value<'js>>;
}

macro_rules! plain_replies {
    ($($type:ty),*) => {$(
        impl<'js> Reply<'js> for $type {
            fn into_reply(self, call: &Call<'_, 'js>) -> Result<Value<'js>> {
                self.into_js(call.ctx())
            }
        }
    )*};
}

plain_replies!(
    (),
    bool,
    i32,
    i64,
    f32,
    f64,
    String,
    &str,
    Value<'js>,
    Object<'js>
);

impl<'js> Reply<'js> for u32 {
    // rquickjs itself wraps the upper half round to negative numbers.
    fn into_reply(self, call: &Call<'_, 'js>) -> Result<Value<'js>> {
        call.reply(i64::from(self))
    }
}

impl<'js, T: Reply<'js>> Reply<'js> for Option<T> {
    fn into_reply(self, call: &Call<'_, 'js>) -> Result<Value<'js>> {
        match self {
            Some(value) => call.reply(value),
            None => Ok(Value::new_null(call.ctx().clone())),
        }
    }
}

impl<'js, T: Reply<'js>> Reply<'js> for Vec<T> {
    fn into_reply(self, call: &Call<'_, 'js>) -> Result<Value<'js>> {
        let items = self.into_iter().map(|item| call.reply(item));
        items.collect::<Result<Vec<_>>>()?.into_js(call.ctx())
    }
}
