//! Takes away what a driver claims and cannot do.

use glow::HasContext;
use webgl_api::{
    extensions::ExtensionId::*,
    glsl::{CompilerLimits, Workarounds},
};

use crate::driver::{
    gl_driver::{GlDriver, Outcome},
    quirks::Quirk,
};

/// The fewest bits that the timer extension allows a counter, which then holds one second.
const TIMER_BITS: u32 = 30;

impl GlDriver {
    pub(in crate::driver) fn correct_capabilities(&mut self) {
        let cap = |quirk, limit| self.has(quirk).then_some(limit);
        let compiler_limits = CompilerLimits {
            nesting: cap(Quirk::Nesting32, 32).or(cap(Quirk::Nesting79, 79)),
            loop_passes: cap(Quirk::LoopPasses, 65_535),
            operations: cap(Quirk::SlowCompiler, 1 << 16),
        };
        let largest_point = self.capabilities.limits.aliased_point_size_range[1];
        let shader_workarounds = Workarounds {
            clamp_point_size: cap(Quirk::PointSize, largest_point as u32),
            emulate_atan2: self.has(Quirk::Atan),
            clamp_frag_depth: self.has(Quirk::FragDepth),
            switch_clipping: self.has(Quirk::IdleClipping),
            unfold_short_circuits: self.has(Quirk::ShortCircuit),
            zero_without_loops: self.has(Quirk::ZeroingLoop),
            add_and_true_to_loop_conditions: self.has(Quirk::LoopCondition),
            emulate_integer_abs: self.has(Quirk::IntegerAbs),
            pre_add_texel_fetch_offsets: self.has(Quirk::FetchOffset),
            scalarize_constructors: self.has(Quirk::Constructors),
            unswizzle_indexed_vectors: self.has(Quirk::SwizzleIndex),
            widen_outputs: self.has(Quirk::NarrowOutputs),
            emulate_isnan: self.has(Quirk::OldCompiler),
            rewrite_float_negation: self.has(Quirk::OldCompiler),
            limit_conversions: self.has(Quirk::WrappingConversion),
            rewrite_do_while: self.has(Quirk::OldCompiler),
        };
        let withheld = [
            (
                ExtDisjointTimerQuery,
                self.capabilities.timer_bits < TIMER_BITS,
            ),
            (
                ExtDisjointTimerQueryWebgl2,
                self.capabilities.timer_bits < TIMER_BITS,
            ),
            (ExtRenderSnorm, self.has(Quirk::SignedReads)),
            (ExtTextureMirrorClampToEdge, self.has(Quirk::MirrorClamp)),
            (OesDrawBuffersIndexed, self.has(Quirk::IndexedBlending)),
            (WebglCompressedTextureAstc, self.has(Quirk::EmulatedAstc)),
            (WebglCompressedTextureEtc, self.has(Quirk::EmulatedEtc)),
            (WebglCompressedTextureEtc1, self.has(Quirk::EmulatedEtc)),
        ];
        // That workaround moves the arrays.
        self.capabilities.has_vertex_arrays &= !self.has(Quirk::FirstInstance);
        let capabilities = &mut self.capabilities;
        capabilities.compiler_limits = compiler_limits;
        capabilities.shader_workarounds = shader_workarounds;
        for (extension, _) in withheld.into_iter().filter(|&(_, is_withheld)| is_withheld) {
            capabilities.extensions.remove(extension);
        }
        if capabilities.timestamp_bits < TIMER_BITS {
            capabilities.timestamp_bits = 0;
        }
    }

    /// The trial of [`Quirk::MirrorClamp`].
    pub(in crate::driver) fn refuses_mirror_clamp(&self) -> Outcome<bool> {
        let (gl, mode) = (&self.functions, glow::MIRROR_CLAMP_TO_EDGE.cast_signed());
        // SAFETY: GL at worst refuses the value. The context is new, so this sets the default
        // texture, which WebGL never samples.
        unsafe { gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_WRAP_S, mode) };
        Ok(self.collect_errors().is_err())
    }
}
