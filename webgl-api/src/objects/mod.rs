//! The handles that users hold, and the state behind them.
//!
//! A handle is a counted reference to an [`Object`], so an object lives while a handle, a binding
//! or an attachment refers to it, and its [`Resource`] goes with it. `delete_*` frees the resource
//! sooner: as soon as no [`Held`] reference is left.
//!
//! An object that changes something that draws depend on [tells its owner](crate::owner) itself.

mod attachment;
mod buffer;
mod executable;
mod feedback;
mod framebuffer;
mod handles;
mod index_data;
mod index_type;
mod indexed_binding;
mod object;
mod probation;
mod program;
mod query;
mod renderbuffer;
mod resource;
mod sampler_slots;
mod sampling;
mod shader;
mod texture;
mod texture_rules;
mod upload;
mod variable_types;
mod vertex_array;

pub(crate) use attachment::{Attachment, color_index};
pub(crate) use buffer::{Buffer, CapturedBuffer};
pub use executable::WebGlUniformLocation;
pub(crate) use executable::{Executable, Location};
pub(crate) use feedback::{Capture, TransformFeedback};
pub(crate) use framebuffer::{Framebuffer, RenderTarget};
pub use handles::{
    WebGlBuffer, WebGlFramebuffer, WebGlProgram, WebGlQuery, WebGlRenderbuffer, WebGlSampler,
    WebGlShader, WebGlSync, WebGlTexture, WebGlTimerQuery, WebGlTransformFeedback,
    WebGlVertexArrayObject,
};
pub(crate) use index_type::IndexType;
pub(crate) use indexed_binding::IndexedBinding;
pub(crate) use object::{Held, Kind, Object, Slot, check_same_target, same};
pub(crate) use probation::{History, Probation};
pub(crate) use program::{Link, Program};
pub(crate) use query::{Answer, Fence, Query};
pub(crate) use renderbuffer::{Renderbuffer, RenderbufferImage};
pub(crate) use resource::Resource;
pub(crate) use sampler_slots::SamplerSlot;
pub(crate) use sampling::{Sampler, Sampling};
pub(crate) use shader::Shader;
pub(crate) use texture::{Level, LevelBounds, Texture};
pub(crate) use upload::{Upload, confirmed};
pub(crate) use variable_types::{Scalar, Shape, TypeInfo};
pub(crate) use vertex_array::{Attribute, Pointer, Supply, VertexArray, bits};
