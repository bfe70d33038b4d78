//! Borrows the bytes of ArrayBuffers and their views, without copying.

use std::ptr::NonNull;

use rquickjs::{ArrayBuffer, Result, TypedArray, Value, qjs};
use webgl_native::ElementType;

use super::call::{Argument, Call, Reply};

/// A typed array or a DataView.
pub struct View<'js> {
    pub element_type: ElementType,
    pub source: Source<'js>,
}

/// An ArrayBuffer or a SharedArrayBuffer, or the part of one that a view covers.
pub struct Source<'js> {
    /// Missing once the buffer is detached.
    buffer: Option<ArrayBuffer<'js>>,
    range: std::ops::Range<usize>,
}

fn element_type(value: &Value) -> Option<ElementType> {
    // SAFETY: both functions only read the class of a value, which `value` keeps alive.
    let (kind, is_data_view) = unsafe {
        (
            qjs::JS_GetTypedArrayType(value.as_raw()),
            qjs::JS_IsDataView(value.as_raw()),
        )
    };
    if kind < 0 {
        return is_data_view.then_some(ElementType::Other);
    }
    Some(match kind as qjs::JSTypedArrayEnum {
        qjs::JSTypedArrayEnum_JS_TYPED_ARRAY_UINT8
        | qjs::JSTypedArrayEnum_JS_TYPED_ARRAY_UINT8C => ElementType::U8,
        qjs::JSTypedArrayEnum_JS_TYPED_ARRAY_INT8 => ElementType::I8,
        qjs::JSTypedArrayEnum_JS_TYPED_ARRAY_INT16 => ElementType::I16,
        qjs::JSTypedArrayEnum_JS_TYPED_ARRAY_UINT16 => ElementType::U16,
        qjs::JSTypedArrayEnum_JS_TYPED_ARRAY_INT32 => ElementType::I32,
        qjs::JSTypedArrayEnum_JS_TYPED_ARRAY_UINT32 => ElementType::U32,
        qjs::JSTypedArrayEnum_JS_TYPED_ARRAY_FLOAT32 => ElementType::F32,
        qjs::JSTypedArrayEnum_JS_TYPED_ARRAY_FLOAT16 => ElementType::U16,
        // The rest have eight bytes to an element.
        _ => ElementType::F64,
    })
}

impl<'js> View<'js> {
    pub fn new(value: &Value<'js>) -> Result<Option<Self>> {
        let (Some(element_type), Some(view)) = (element_type(value), value.as_object()) else {
            return Ok(None);
        };
        let start: usize = view.get("byteOffset")?;
        let source = Source {
            buffer: ArrayBuffer::from_value(view.get("buffer")?),
            range: start..start.saturating_add(view.get("byteLength")?),
        };
        Ok(Some(Self {
            element_type,
            source,
        }))
    }
}

impl<'js> Source<'js> {
    pub fn new(value: &Value<'js>) -> Result<Option<Self>> {
        if let Some(view) = View::new(value)? {
            return Ok(Some(view.source));
        }
        let buffer = value
            .as_object()
            .cloned()
            .and_then(ArrayBuffer::from_object);
        Ok(buffer.map(|buffer| Self {
            range: 0..buffer.len(),
            buffer: Some(buffer),
        }))
    }

    pub fn len(&self) -> usize {
        self.range.len()
    }

    /// Lends the bytes to `work`.
    ///
    /// Every way into the engine, and every other buffer, has the lifetime `'js`. So a closure that
    /// is `'static` can neither run JavaScript nor borrow these bytes a second time.
    pub fn with_bytes<T>(&self, work: impl FnOnce(&mut [u8]) -> T + 'static) -> T {
        let raw = self.buffer.as_ref().and_then(ArrayBuffer::as_raw);
        // SAFETY: the pointer is fresh from the engine, and `self` keeps the buffer alive. Only
        // JavaScript could detach, resize or write it, and the bound on `work` rules that out.
        let whole = raw.map(|mut raw: NonNull<[u8]>| unsafe { raw.as_mut() });
        let part = whole.and_then(|whole| whole.get_mut(self.range.clone()));
        work(part.unwrap_or_default())
    }
}

impl<'js> Argument<'js> for View<'js> {
    fn convert(value: Value<'js>, call: &Call<'_, 'js>) -> Result<Self> {
        Self::new(&value)?.ok_or_else(|| call.wrong_type("an ArrayBufferView"))
    }
}

impl<'js> Argument<'js> for Source<'js> {
    fn convert(value: Value<'js>, call: &Call<'_, 'js>) -> Result<Self> {
        Self::new(&value)?.ok_or_else(|| call.wrong_type("an ArrayBuffer or a view of one"))
    }
}

/// A result that becomes a typed array.
pub struct Typed<T>(pub Vec<T>);

macro_rules! typed_replies {
    ($($type:ty),*) => {$(
        impl<'js> Reply<'js> for Typed<$type> {
            fn into_reply(self, call: &Call<'_, 'js>) -> Result<Value<'js>> {
                Ok(TypedArray::<$type>::new_copy(call.ctx().clone(), self.0)?.into_value())
            }
        }
    )*};
}
typed_replies!(u8, i32, u32, f32);
