//! The macros that stand for JavaScript's object literal.

/// Makes [`Uniforms`](crate::helpers::Uniforms), written as the object is in JavaScript.
///
/// Values are copied, and none is moved. A list may mix kinds of number. `{ .. }` is a struct, and
/// a name that is no identifier goes in quotes. `..other` takes in the values of another.
///
/// ```
/// # use webgl_native::{helpers::*, prelude::*};
/// # let (u_world, texture) = (Mat4::IDENTITY, WebGlTexture::default());
/// let material = uniforms! { u_color: [1, 0.5, 0.5, 1], u_diffuse: texture };
/// let mut uniforms = uniforms! {
///     u_world,
///     u_lights: [{ color: Vec3::ONE, power: 2 }, { color: Vec3::X, power: 0.5 }],
///     "u_fog.density": 0.1,
///     ..material
/// };
/// uniforms.set("u_world", Mat4::from_rotation_x(1.0));
/// ```
#[macro_export]
macro_rules! uniforms {
    ($($fields:tt)*) => {{
        #[allow(unused_mut)]
        let mut values = $crate::helpers::NamedValues::default();
        $crate::named_values!(values, $($fields)*);
        values
    }};
}

/// Makes [`Arrays`](crate::helpers::Arrays), written as the object is in JavaScript.
///
/// [`create_buffer_info_from_arrays`](crate::helpers::create_buffer_info_from_arrays) says what the
/// names and the settings mean.
///
/// ```
/// # use webgl_native::{helpers::*, prelude::*};
/// let arrays = arrays! {
///     position: { num_components: 2, data: [-1, -1, 1, -1, 0, 0.5] },
///     color: [255_u8, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255],
///     normal: { value: [0, 0, 1] },
///     indices: [0, 1, 2],
/// };
/// ```
#[macro_export]
macro_rules! arrays {
    ($($fields:tt)*) => { $crate::uniforms!($($fields)*) };
}

#[doc(hidden)]
#[macro_export]
macro_rules! named_values {
    (@name $name:ident) => { stringify!($name) };
    (@name $name:literal) => { $name };
    (@set $values:ident, $name:tt, $value:expr, $($rest:tt)*) => {
        $values.set($crate::named_values!(@name $name), &$value);
        $crate::named_values!($values, $($rest)*);
    };
    ($values:ident,) => {};
    ($values:ident, ..$other:expr $(, $($rest:tt)*)?) => {
        $values.extend(&$other);
        $crate::named_values!($values, $($($rest)*)?);
    };
    ($values:ident, $name:tt: { $($fields:tt)* } $(, $($rest:tt)*)?) => {
        $crate::named_values!(@set $values, $name, $crate::uniforms!($($fields)*), $($($rest)*)?);
    };
    ($values:ident, $name:tt: [$({ $($fields:tt)* }),+ $(,)?] $(, $($rest:tt)*)?) => {
        $crate::named_values!(@set $values, $name, [$($crate::uniforms!($($fields)*)),+], $($($rest)*)?);
    };
    ($values:ident, $name:tt: [$($item:expr),* $(,)?] $(, $($rest:tt)*)?) => {
        $values.set(
            $crate::named_values!(@name $name),
            &[$(&$item as &dyn $crate::helpers::NamedValue),*] as &[&dyn $crate::helpers::NamedValue],
        );
        $crate::named_values!($values, $($($rest)*)?);
    };
    ($values:ident, $name:tt: $value:expr $(, $($rest:tt)*)?) => {
        $crate::named_values!(@set $values, $name, $value, $($($rest)*)?);
    };
    ($values:ident, $name:ident $(, $($rest:tt)*)?) => {
        $crate::named_values!(@set $values, $name, $name, $($($rest)*)?);
    };
}
