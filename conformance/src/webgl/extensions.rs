//! `getExtension`, and the methods of the extensions that have any.

use std::any::Any;
use std::rc::Rc;

use rquickjs::{Function, Object, Result, Value};
use webgl_native::extensions::{
    AngleInstancedArrays, ExtClipControl, ExtDisjointTimerQuery, ExtDisjointTimerQueryWebgl2,
    ExtPolygonOffsetClamp, ExtensionId, OesDrawBuffersIndexed, OesVertexArrayObject,
    WebglCompressedTextureAstc, WebglDebugShaders, WebglDrawBuffers,
    WebglDrawInstancedBaseVertexBaseInstance, WebglLoseContext, WebglMultiDraw,
    WebglMultiDrawInstancedBaseVertexBaseInstance, WebglPolygonMode,
};
use webgl_native::{
    WebGlQuery, WebGlRenderingContext, WebGlShader, WebGlTimerQuery, WebGlVertexArrayObject,
};

use super::context::{Context, define_constants, forward};
use super::references;
use super::values::{Lend, List, Nullable, Required};
use crate::engine::call::{self, Call, Native, natives};
use crate::engine::environment::hook;
use crate::engine::opaque;

pub const METHODS: &[Native] = natives! { call;
    getExtension(name: String) => get_extension(call, &name)?;
};

fn get_extension<'js>(call: &Call<'_, 'js>, name: &str) -> Result<Option<Value<'js>>> {
    let gl = call.this::<Context>()?;
    let Some(info) = gl.get_extension_by_name(name) else {
        return Ok(None);
    };
    let (receiver, methods) = receiver_and_methods(&gl, info.id);
    let prototype = Object::new(call.ctx().clone())?;
    define_constants(&prototype, info.constants)?;
    call::define(&prototype, methods)?;
    match info.id {
        ExtensionId::ExtDisjointTimerQuery => {
            call::define(&prototype, references::TIMER_QUERY_METHODS)?
        }
        ExtensionId::OesVertexArrayObject => {
            call::define(&prototype, references::VERTEX_ARRAY_METHODS)?
        }
        _ => {}
    }
    let candidate = opaque::wrap(receiver, prototype)?;
    opaque::hold(&candidate, references::CONTEXT, Some(call.params.this()));
    hook::<Function>(call.ctx(), "extensionObject")?.call((
        call.params.this(),
        info.name,
        candidate,
    ))
}

macro_rules! extension_methods {
    ($($extension:ident { $($methods:tt)* })*) => {
        fn receiver_and_methods(
            gl: &WebGlRenderingContext,
            id: ExtensionId,
        ) -> (Rc<dyn Any>, &'static [Native]) {
            $(if id == ExtensionId::$extension
                && let Some(extension) = gl.get_extension::<$extension>()
            {
                const METHODS: &[Native] = forward! { Call::this::<$extension>; $($methods)* };
                return (Rc::new(extension), METHODS);
            })*
            (Rc::new(()), &[])
        }
    };
}

extension_methods! {
    AngleInstancedArrays {
        drawArraysInstancedANGLE => draw_arrays_instanced_angle(u32, i32, i32, i32);
        drawElementsInstancedANGLE => draw_elements_instanced_angle(u32, i32, u32, i64, i32);
        vertexAttribDivisorANGLE => vertex_attrib_divisor_angle(u32, u32);
    }
    ExtClipControl {
        clipControlEXT => clip_control_ext(u32, u32);
    }
    ExtDisjointTimerQuery {
        createQueryEXT => create_query_ext();
        deleteQueryEXT => delete_query_ext(Nullable<WebGlTimerQuery>);
        isQueryEXT => is_query_ext(Nullable<WebGlTimerQuery>);
        endQueryEXT => end_query_ext(u32);
        queryCounterEXT => query_counter_ext(Required<WebGlTimerQuery>, u32);
        getQueryEXT => get_query_ext(u32, u32);
        getQueryObjectEXT => get_query_object_ext(Required<WebGlTimerQuery>, u32);
    }
    ExtDisjointTimerQueryWebgl2 {
        queryCounterEXT => query_counter_ext(Required<WebGlQuery>, u32);
    }
    ExtPolygonOffsetClamp {
        polygonOffsetClampEXT => polygon_offset_clamp_ext(f32, f32, f32);
    }
    OesDrawBuffersIndexed {
        enableiOES => enablei_oes(u32, u32);
        disableiOES => disablei_oes(u32, u32);
        blendEquationiOES => blend_equationi_oes(u32, u32);
        blendEquationSeparateiOES => blend_equation_separatei_oes(u32, u32, u32);
        blendFunciOES => blend_funci_oes(u32, u32, u32);
        blendFuncSeparateiOES => blend_func_separatei_oes(u32, u32, u32, u32, u32);
        colorMaskiOES => color_maski_oes(u32, bool, bool, bool, bool);
    }
    OesVertexArrayObject {
        createVertexArrayOES => create_vertex_array_oes();
        isVertexArrayOES => is_vertex_array_oes(Nullable<WebGlVertexArrayObject>);
    }
    WebglCompressedTextureAstc {
        getSupportedProfiles => get_supported_profiles();
    }
    WebglDebugShaders {
        getTranslatedShaderSource => get_translated_shader_source(Required<WebGlShader>);
    }
    WebglDrawBuffers {
        drawBuffersWEBGL => draw_buffers_webgl(List<u32>);
    }
    WebglDrawInstancedBaseVertexBaseInstance {
        drawArraysInstancedBaseInstanceWEBGL =>
            draw_arrays_instanced_base_instance_webgl(u32, i32, i32, i32, u32);
        drawElementsInstancedBaseVertexBaseInstanceWEBGL =>
            draw_elements_instanced_base_vertex_base_instance_webgl(u32, i32, u32, i64, i32, i32, u32);
    }
    WebglLoseContext {
        loseContext => lose_context();
        restoreContext => restore_context();
    }
    WebglMultiDraw {
        multiDrawArraysWEBGL => multi_draw_arrays_webgl(u32, List<i32>, u64, List<i32>, u64, i32);
        multiDrawElementsWEBGL =>
            multi_draw_elements_webgl(u32, List<i32>, u64, u32, List<i32>, u64, i32);
        multiDrawArraysInstancedWEBGL => multi_draw_arrays_instanced_webgl(
            u32, List<i32>, u64, List<i32>, u64, List<i32>, u64, i32
        );
        multiDrawElementsInstancedWEBGL => multi_draw_elements_instanced_webgl(
            u32, List<i32>, u64, u32, List<i32>, u64, List<i32>, u64, i32
        );
    }
    WebglMultiDrawInstancedBaseVertexBaseInstance {
        multiDrawArraysInstancedBaseInstanceWEBGL => multi_draw_arrays_instanced_base_instance_webgl(
            u32, List<i32>, u64, List<i32>, u64, List<i32>, u64, List<u32>, u64, i32
        );
        multiDrawElementsInstancedBaseVertexBaseInstanceWEBGL =>
            multi_draw_elements_instanced_base_vertex_base_instance_webgl(
                u32, List<i32>, u64, u32, List<i32>, u64, List<i32>, u64, List<i32>, u64,
                List<u32>, u64, i32
            );
    }
    WebglPolygonMode {
        polygonModeWEBGL => polygon_mode_webgl(u32, u32);
    }
}
