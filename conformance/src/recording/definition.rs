//! Makes the `Call` type, with its decoding and its replay, from one table.

macro_rules! calls {
    (
        methods { $($methods:tt)* }
        uniforms { $($receiver:ident { $($call:ident = $method:ident($($fields:tt)*);)* })* }
    ) => {
        calls! {
            @all $($methods)*
            $($receiver { $($call = $method(location: Id<WebGlUniformLocation>, $($fields)*);)* })*
        }

        impl Call {
            /// The location that this sets, if it is one of the `uniform*` calls.
            pub fn uniform_location(&self) -> Option<Id<WebGlUniformLocation>> {
                match self {
                    $($(Self::$call { location, .. } => Some(*location),)*)*
                    _ => None,
                }
            }
        }
    };
    // Two extensions have a method of this name.
    (@name QueryCounterExtWebgl2 $method:ident) => { "query_counter_ext_webgl2" };
    (@name $call:ident $method:ident) => { stringify!($method) };
    (@all $($receiver:ident {
        $($call:ident = $method:ident($($field:ident: $ty:ty),*) $(-> $made:ident: $handle:ty)?;)*
    })*) => {
        /// A call with its arguments, which have the names that they have in the method. Integers
        /// are `i64`, and `made` is what the call returned.
        #[derive(Clone, Debug)]
        #[allow(missing_docs, reason = "the methods' own documentation has the arguments")]
        pub enum Call {
            /// Makes the context, or makes it anew after a loss.
            GetContext { is_webgl2: bool, width: u32, height: u32, attributes: ContextAttributes },
            /// `get_extension`, or `get_extension_by_name`.
            GetExtension { name: String },
            $($(
                #[doc = concat!("[`", stringify!($receiver), "::", stringify!($method), "`]")]
                $call { $($field: $ty,)* $($made: Id<$handle>,)? },
            )*)*
        }

        impl Call {
            /// The name of the method in Rust.
            pub fn name(&self) -> &'static str {
                match self {
                    Self::GetContext { .. } => "get_context",
                    Self::GetExtension { .. } => "get_extension",
                    $($(Self::$call { .. } => stringify!($method),)*)*
                }
            }

            pub(super) fn decode(name: &str, from: &mut super::arguments::Decoder) -> Option<Self> {
                Some(match name {
                    "get_context" => Self::GetContext {
                        is_webgl2: from.take()?,
                        width: from.take()?,
                        height: from.take()?,
                        attributes: ContextAttributes {
                            alpha: from.take()?,
                            depth: from.take()?,
                            stencil: from.take()?,
                            antialias: from.take()?,
                            premultiplied_alpha: from.take()?,
                            preserve_drawing_buffer: from.take()?,
                            ..ContextAttributes::default()
                        },
                    },
                    "get_extension" => Self::GetExtension { name: from.take()? },
                    $($(calls!(@name $call $method) => Self::$call {
                        $($field: from.take()?,)*
                        $($made: from.take_made()?,)?
                    },)*)*
                    _ => return None,
                })
            }

            /// Makes the call, unless it is `GetContext`.
            #[inline]
            pub(super) fn play(
                &self,
                context: &mut super::receivers::Receivers,
                objects: &mut super::objects::Objects,
            ) {
                use super::{arguments::Argument, receivers::Has};
                match self {
                    Self::GetContext { .. } => {}
                    Self::GetExtension { name } => context.enable(name),
                    $($(Self::$call { $($field,)* $($made,)? } => {
                        if let Some(receiver) = Has::<$receiver>::receiver(context) {
                            $(let handle: $handle =)? receiver.$method($($field.pass(objects)),*);
                            $(objects.set(*$made, handle);)?
                        }
                    })*)*
                }
            }
        }
    };
}
pub(super) use calls;
