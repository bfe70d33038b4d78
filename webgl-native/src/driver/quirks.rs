//! The one table of drivers' faults that are worked round.
//!
//! To add one, add a row, and ask [`GlDriver::has`] in the place where it acts. A trial is written
//! beside that place. `docs/platforms.md` lists the rows for users, and a test holds it to them.

mod identity;
mod setting;
#[cfg(test)]
mod tests;

use webgl_api::{ContextError, extensions::ExtensionId, glsl::Dialect};

use self::Detection::{Always, Name, Renderer, Trial, Version};
use self::identity::Identity;
use super::gl_driver::{GlDriver, Outcome};

/// How a driver is known to have a fault.
#[derive(Clone, Copy)]
enum Detection {
    /// By showing it, when it first matters. A trial puts back all that it changes. One that fails
    /// or raises an error counts as showing the fault, since a workaround is always safe.
    Trial(fn(&GlDriver) -> Outcome<bool>),
    /// By part of `GL_RENDERER`, where a trial would crash or take long. It shows through a layer
    /// such as zink too.
    Renderer(&'static str),
    /// Likewise, by part of `GL_VERSION`.
    Version(&'static str),
    /// By its maker, GPU and system, where no trial is known to show the fault.
    Name(fn(&GlDriver, Identity<'_>) -> bool),
    /// It is taken for granted, since the workaround costs less than finding out.
    Always,
}

struct Row {
    quirk: Quirk,
    /// As `WEBGL_QUIRKS` has it.
    name: &'static str,
    detection: Detection,
    /// Whether the driver has what the workaround uses. Otherwise it is off, even if forced.
    is_possible: fn(&GlDriver) -> bool,
}

macro_rules! table {
    ($($(#[$cause:meta])+ $quirk:ident = $name:literal, $detection:expr, if $possible:expr;)*) => {
        /// A fault that some driver has.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(super) enum Quirk {
            $($(#[$cause])+ $quirk,)*
        }

        const TABLE: &[Row] = &[$(Row {
            quirk: Quirk::$quirk,
            name: $name,
            detection: $detection,
            is_possible: $possible,
        }),*];
    };
}

table! {
    /// When multisampling, llvmpipe's scissor test lets triangles cover half the samples of the
    /// pixels just left of the box and just below it.
    ScissorLeak = "scissor-leak", Trial(GlDriver::scissor_leaks),
        if GlDriver::copies_samples;

    /// On GL ES, Mesa renders to `RGB16F` but refuses to make mipmaps of it.
    Rgb16fMipmaps = "rgb16f-mipmaps", Trial(GlDriver::refuses_rgb16f_mipmaps),
        if GlDriver::renders_rgb16f;

    /// On GL ES, Mesa 22 lists `EXT_texture_mirror_clamp_to_edge`, and refuses its wrap mode.
    MirrorClamp = "mirror-clamp", Trial(GlDriver::refuses_mirror_clamp),
        if |driver| driver.offers(ExtensionId::ExtTextureMirrorClampToEdge);

    /// On GL ES 2, Mesa tells the time only through a query.
    TimestampQuery = "timestamp-query", Trial(GlDriver::withholds_timestamp),
        if |driver| driver.offers(ExtensionId::ExtDisjointTimerQuery);

    /// Mesa lists `KHR_parallel_shader_compile`, but compiles and links on the calling thread.
    BlockingLink = "blocking-link", Version("Mesa"),
        if |driver| driver.offers(ExtensionId::KhrParallelShaderCompile);

    /// llvmpipe crashes as it compiles an anisotropic lookup with an explicit level or bias, if the
    /// texture is minified with `NEAREST` and magnified with `LINEAR`, or the other way round.
    MixedAnisotropy = "mixed-anisotropy", Renderer("llvmpipe"),
        if |driver| driver.offers(ExtensionId::ExtTextureFilterAnisotropic);

    /// llvmpipe has 80 levels of branches and loops, and the last ignores `else`.
    Nesting79 = "nesting-79", Renderer("llvmpipe"), if |_| true;

    /// softpipe has 32 levels of branches and loops.
    Nesting32 = "nesting-32", Renderer("softpipe"), if |_| true;

    /// llvmpipe ends a shader's loops once they have made 65,535 passes between them.
    LoopPasses = "loop-passes", Renderer("llvmpipe"), if |_| true;

    /// llvmpipe compiles for the CPU, which takes too long for the largest shaders.
    SlowCompiler = "slow-compiler", Renderer("llvmpipe"), if |_| true;

    /// Mesa raises no error when it cannot allocate a renderbuffer; it only leaves it empty.
    SilentRenderbuffer = "silent-renderbuffer", Always, if |_| true;

    /// After a level of the wrong size or format, Mesa's `glGenerateMipmap` may do nothing.
    StrayLevels = "stray-levels", Always, if |_| true;

    /// Mesa checks dual-source blend factors against the draw buffers even with blending off.
    IdleDualSource = "idle-dual-source", Always,
        if |driver| driver.offers(ExtensionId::WebglBlendFuncExtended);

    /// Mesa frees a running query with its context, while llvmpipe's threads still write to it.
    RunningQuery = "running-query", Always, if |_| true;

    /// Before 23.3, Mesa on GL ES reads the negative values of a colour buffer as zero.
    SignedReads = "signed-reads", Name(|_, it| !it.is_desktop_gl && it.is_mesa_before((23, 3))),
        if |driver| driver.offers(ExtensionId::ExtRenderSnorm);

    /// With no clip distance enabled, Mesa's software drivers clip by all that a shader writes.
    IdleClipping = "idle-clipping", Name(|_, it| it.is_software_mesa()),
        if |driver| driver.offers(ExtensionId::WebglClipCullDistance);

    /// They turn a float that is too large for an integer into the lowest, where GPUs give the highest.
    WrappingConversion = "wrapping-conversion", Name(|_, it| it.is_software_mesa()), if |_| true;

    /// GL lets a driver refuse a framebuffer that has a stencil buffer and nothing else.
    LoneStencil = "lone-stencil", Trial(GlDriver::refuses_lone_stencil), if |_| true;

    /// Desktop GL before 4.2 need not have immutable storage.
    MissingStorage = "missing-storage", Trial(|driver| Ok(!driver.lists("GL_ARB_texture_storage"))),
        if |driver| driver.dialect() == Dialect::Core330;

    /// The driver unpacks ETC textures, which then take more memory than the program counts on.
    EmulatedEtc = "emulated-etc",
        Name(|driver, it| match it.is_angle() {
            true => !driver.lists("GL_ANGLE_compressed_texture_etc"),
            false => it.unpacks_etc(),
        }),
        if |driver| driver.offers(ExtensionId::WebglCompressedTextureEtc1);

    /// Likewise for ASTC.
    EmulatedAstc = "emulated-astc", Name(|_, it| it.unpacks_astc()),
        if |driver| driver.offers(ExtensionId::WebglCompressedTextureAstc);

    /// Most drivers go wrong on a blit whose rectangles reach far outside their framebuffers.
    BlitRegion = "blit-region", Always, if |_| true;

    /// On NVIDIA, an attribute that was never set may not be (0, 0, 0, 1).
    UnsetAttributes = "unset-attributes", Always, if |_| true;

    /// On NVIDIA, a renderbuffer may fail to take the place of an attached texture.
    StickyAttachment = "sticky-attachment", Name(|_, it| it.is_nvidia()), if |_| true;

    /// On Windows, NVIDIA mishandles a framebuffer that is bound while contexts are switched.
    SwitchedFramebuffer = "switched-framebuffer",
        Name(|_, it| it.is_nvidia() && it.is_windows_driver()), if |_| true;

    /// NVIDIA draws points larger than the range that it reports.
    PointSize = "point-size", Name(|_, it| it.is_nvidia()), if |_| true;

    /// NVIDIA's `atan(y, x)` may be wrong.
    Atan = "atan", Name(|_, it| it.is_nvidia()), if |_| true;

    /// NVIDIA may not clamp the depth that a shader writes.
    FragDepth = "frag-depth", Name(|_, it| it.is_nvidia()), if |_| true;

    /// NVIDIA miscompiles some constructors that take vectors or matrices apart.
    Constructors = "constructors", Name(|_, it| it.is_nvidia()), if |_| true;

    /// On macOS and Windows, a variable index into a swizzle may name the wrong component.
    SwizzleIndex = "swizzle-index", Name(|_, it| it.is_apple() || it.is_windows_driver()),
        if |_| true;

    /// With `FRAMEBUFFER_SRGB` on, AMD and Intel may clear a linear image as if it were sRGB.
    SrgbClear = "srgb-clear", Name(|_, it| it.is_desktop_gl_on_amd_or_intel()),
        if |driver| driver.dialect() == Dialect::Core330;

    /// On desktop GL, AMD mishandles `RGB5_A1`, and on macOS every 16-bit colour format. Intel
    /// does not render to `RGBA4`.
    PackedColor = "packed-color", Name(|_, it| it.is_desktop_gl_on_amd_or_intel()),
        if |driver| driver.dialect() == Dialect::Core330;

    /// Mesa's compiler for AMD goes wrong on a fragment output of fewer than four components.
    NarrowOutputs = "narrow-outputs", Name(|_, it| it.is_mesa_on_amd()), if |_| true;

    /// On Windows, AMD mishandles blending that differs between draw buffers.
    IndexedBlending = "indexed-blending", Name(|_, it| it.is_windows_driver() && it.has_amd_gpu()),
        if |driver| driver.offers(ExtensionId::OesDrawBuffersIndexed);

    /// Apple evaluates the right side of `&&` and `||` when it should not.
    ShortCircuit = "short-circuit", Name(|_, it| it.is_apple()), if |_| true;

    /// Apple samples the black texels of opaque DXT1 as transparent.
    Dxt1Alpha = "dxt1-alpha", Name(|_, it| it.is_apple()),
        if |driver| driver.dialect() != Dialect::Es100;

    /// Apple may hang or crash on an update of 120 KiB or more to a texture.
    LargeUpdate = "large-update", Name(|_, it| it.is_apple()), if |_| true;

    /// Apple may not capture into a buffer that has never been bound to the plain target.
    CaptureBinding = "capture-binding", Name(|_, it| it.is_apple()), if |_| true;

    /// Apple makes no mipmaps of a texture without a level 0.
    LevelZero = "level-zero", Name(|_, it| it.is_apple()),
        if |driver| driver.dialect() == Dialect::Core330;

    /// Apple averages the encoded values for the mipmaps of an sRGB texture.
    SrgbMipmaps = "srgb-mipmaps", Name(|_, it| it.is_apple()),
        if |driver| driver.dialect() == Dialect::Core330;

    /// Apple on Intel may lose an image that is defined while the base level is not 0.
    BaseLevel = "base-level", Name(|_, it| it.is_apple_on_intel()), if |_| true;

    /// Apple's compiler for Intel goes wrong on a loop that initialises a variable.
    ZeroingLoop = "zeroing-loop", Name(|_, it| it.is_apple_on_intel()), if |_| true;

    /// It miscomputes some conditions of loops.
    LoopCondition = "loop-condition", Name(|_, it| it.is_apple_on_intel()), if |_| true;

    /// It miscomputes `abs` of an integer.
    IntegerAbs = "integer-abs", Name(|_, it| it.is_apple_on_intel()), if |_| true;

    /// It checks a texel's position before it adds the offset.
    FetchOffset = "fetch-offset", Name(|_, it| it.is_apple_on_intel()), if |_| true;

    /// Before macOS 10.13.2, it gets `isnan` wrong, and earlier also `-x` and `do ... while`.
    OldCompiler = "old-compiler", Name(|_, it| it.is_apple_on_intel()), if |_| true;

    /// Apple on Intel adds a draw's first vertex to the index into its instanced arrays too.
    FirstInstance = "first-instance", Name(|_, it| it.is_apple_on_intel()),
        if |driver| driver.offers(ExtensionId::AngleInstancedArrays);

    /// Apple on Intel may crash if work is waiting when the framebuffer changes, or when a texture
    /// that was copied to is deleted.
    UnflushedWork = "unflushed-work", Name(|_, it| it.is_apple_on_intel()), if |_| true;
}

impl GlDriver {
    /// Starts with what a value of `WEBGL_QUIRKS` forces, and with the rest undecided.
    pub(super) fn force_quirks(&mut self, setting: &str) -> Result<(), ContextError> {
        let names: Vec<_> = TABLE.iter().map(|row| row.name).collect();
        let forced = setting::parse(setting, &names).map_err(ContextError::new)?;
        self.quirks = std::iter::zip(TABLE, forced)
            .map(|(row, forced)| forced.map(|on| on && (row.is_possible)(self)).into())
            .collect();
        Ok(())
    }

    /// Whether to work round a fault. The first time, this may run a trial.
    #[inline]
    pub(super) fn has(&self, quirk: Quirk) -> bool {
        (self.quirks[quirk as usize].get()).unwrap_or_else(|| self.detect(quirk))
    }

    /// Runs every trial that has yet to be run.
    pub(super) fn detect_all_quirks(&self) {
        for row in TABLE {
            self.has(row.quirk);
        }
    }

    /// The names of the workarounds that are in force.
    pub(super) fn workarounds(&self) -> Vec<&'static str> {
        let rows = TABLE.iter().filter(|row| self.has(row.quirk));
        rows.map(|row| row.name).collect()
    }

    #[cold]
    fn detect(&self, quirk: Quirk) -> bool {
        let (row, verdict) = (&TABLE[quirk as usize], &self.quirks[quirk as usize]);
        // A trial must see the driver as it is, without the workaround.
        verdict.set(Some(false));
        let is_found = (row.is_possible)(self)
            && match row.detection {
                Trial(trial) => self.apart_from_errors(trial).unwrap_or(true),
                Renderer(part) => self.capabilities.renderer.contains(part),
                Version(part) => self.capabilities.version.contains(part),
                Name(is_known) => is_known(self, Identity::of(&self.capabilities)),
                Always => true,
            };
        verdict.set(Some(is_found));
        is_found
    }
}
