//! A context in a replay, as each of the types that have its methods.

use webgl_native::prelude::*;

/// Has a `T` to call methods on. An extension is absent until it has been enabled.
pub(super) trait Has<T> {
    fn receiver(&self) -> Option<&T>;
}

macro_rules! receivers {
    ($($field:ident: $extension:ident,)*) => {
        #[derive(Default)]
        pub(super) struct Receivers {
            pub canvas: Canvas,
            pub gl: WebGlRenderingContext,
            gl2: Option<WebGl2RenderingContext>,
            $($field: Option<$extension>,)*
        }

        impl Receivers {
            pub fn enable(&mut self, name: &str) {
                match self.gl.get_extension_by_name(name).map(|it| it.id) {
                    $(Some(ExtensionId::$extension) => self.$field = self.gl.get_extension(),)*
                    _ => {}
                }
            }
        }

        $(impl Has<$extension> for Receivers {
            #[inline]
            fn receiver(&self) -> Option<&$extension> {
                self.$field.as_ref()
            }
        })*
    };
}

receivers! {
    instanced_arrays: AngleInstancedArrays,
    clip_control: ExtClipControl,
    disjoint_timer_query: ExtDisjointTimerQuery,
    disjoint_timer_query_webgl2: ExtDisjointTimerQueryWebgl2,
    polygon_offset_clamp: ExtPolygonOffsetClamp,
    draw_buffers_indexed: OesDrawBuffersIndexed,
    vertex_array_object: OesVertexArrayObject,
    draw_buffers: WebglDrawBuffers,
    draw_instanced_base_vertex_base_instance: WebglDrawInstancedBaseVertexBaseInstance,
    lose_context: WebglLoseContext,
    multi_draw: WebglMultiDraw,
    multi_draw_instanced_base_vertex_base_instance: WebglMultiDrawInstancedBaseVertexBaseInstance,
    polygon_mode: WebglPolygonMode,
}

impl Receivers {
    pub fn new(gl: WebGlRenderingContext) -> Self {
        Self {
            canvas: gl.canvas(),
            gl2: gl.as_webgl2(),
            gl,
            ..Self::default()
        }
    }
}

impl Has<Canvas> for Receivers {
    #[inline]
    fn receiver(&self) -> Option<&Canvas> {
        Some(&self.canvas)
    }
}

impl Has<WebGlRenderingContext> for Receivers {
    #[inline]
    fn receiver(&self) -> Option<&WebGlRenderingContext> {
        Some(&self.gl)
    }
}

impl Has<WebGl2RenderingContext> for Receivers {
    #[inline]
    fn receiver(&self) -> Option<&WebGl2RenderingContext> {
        self.gl2.as_ref()
    }
}
