//! The public handle of each kind of object.

use std::{
    fmt,
    hash::{Hash, Hasher},
    rc::Rc,
};

use super::{
    Buffer, Fence, Framebuffer, Object, Program, Query, Renderbuffer, Sampler, Shader, Slot,
    Texture, TransformFeedback, VertexArray, same,
};

macro_rules! handles {
    ($($(#[$doc:meta])* $handle:ident($kind:ty) = $($alias:literal)|+;)*) => {$(
        $(#[$doc])*
        ///
        /// Clones refer to the same object, which is freed once no handle, binding or attachment
        /// is left. The default is JavaScript's `null`.
        #[derive(Clone, Default)]
        #[doc(alias($($alias),+))]
        pub struct $handle(pub(crate) Slot<$kind>);

        impl $handle {
            /// Whether this refers to no object.
            pub fn is_null(&self) -> bool {
                self.0.is_none()
            }

            /// The text that [`Self::set_label`] gave the object.
            pub fn label(&self) -> String {
                self.0.as_ref().map(|object| object.label.borrow().clone()).unwrap_or_default()
            }

            /// Names the object in messages, which otherwise give the line that made it.
            pub fn set_label(&self, label: impl Into<String>) {
                if let Some(object) = &self.0 {
                    object.label.replace(label.into());
                }
            }

            /// The object that a nullable argument refers to.
            #[inline]
            pub(crate) fn of<'a>(handle: impl Into<Option<&'a Self>>) -> Option<&'a Rc<Object<$kind>>> {
                handle.into()?.0.as_ref()
            }
        }

        impl PartialEq for $handle {
            fn eq(&self, other: &Self) -> bool {
                same(self.0.as_ref(), other.0.as_ref())
            }
        }

        impl Eq for $handle {}

        impl Hash for $handle {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.0.as_ref().map(Rc::as_ptr).hash(state);
            }
        }

        impl fmt::Debug for $handle {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match &self.0 {
                    Some(object) => write!(f, "{}({:p}, {:?})", stringify!($handle), *object, self.label()),
                    None => write!(f, "{}(null)", stringify!($handle)),
                }
            }
        }
    )*};
}

handles! {
    /// Vertices, indices, uniforms or pixels.
    WebGlBuffer(Buffer) = "WebGLBuffer";
    /// A set of images to draw to in place of the canvas.
    WebGlFramebuffer(Framebuffer) = "WebGLFramebuffer";
    /// A vertex shader and a fragment shader, to be linked.
    WebGlProgram(Program) = "WebGLProgram";
    /// A question about a run of commands, which the GPU answers later.
    WebGlQuery(Query) = "WebGLQuery";
    /// Filters and wrap modes, which take the place of a texture's own.
    WebGlSampler(Sampler) = "WebGLSampler";
    /// A mark among the commands, which tells when the GPU has got that far.
    WebGlSync(Fence) = "WebGLSync";
    /// The buffers that a vertex shader's outputs are captured to.
    WebGlTransformFeedback(TransformFeedback) = "WebGLTransformFeedback";
    /// An image that can be drawn to, but not sampled.
    WebGlRenderbuffer(Renderbuffer) = "WebGLRenderbuffer";
    /// The source of one shader, and the result of compiling it.
    WebGlShader(Shader) = "WebGLShader";
    /// A 2D texture or a cube map, or in WebGL 2 a 3D texture or an array.
    WebGlTexture(Texture) = "WebGLTexture";
    /// A measurement of the GPU's time.
    WebGlTimerQuery(Query) = "WebGLTimerQueryEXT";
    /// The whole set-up of vertex attributes and the index buffer.
    WebGlVertexArrayObject(VertexArray) = "WebGLVertexArrayObject" | "WebGLVertexArrayObjectOES";
}
