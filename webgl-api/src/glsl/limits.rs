//! Bounds on a shader, which keep the time, memory and stack that it takes bounded too.
//!
//! `docs/shaders.md` lists them for users.

/// Characters in one token. WebGL sets this.
pub const TOKEN_LENGTH: usize = 256;
/// The same in WebGL 2.
pub const WEBGL2_TOKEN_LENGTH: usize = 1024;
/// Levels of structures within structures. WebGL sets this.
pub const STRUCT_NESTING: u32 = 4;

/// Bytes of source.
pub const SOURCE_BYTES: usize = 4 << 20;
/// Tokens read from the source or copied by macros.
pub const TOKENS: usize = 1 << 20;
/// Bytes in those tokens.
pub const TOKEN_BYTES: usize = 16 << 20;
/// Levels of statements, brackets and prefix operators, or of macro calls in macro arguments.
pub const NESTING: u32 = 256;
/// Levels in the tree of one expression. A chain such as `a + b + c` has one per operand.
pub const EXPRESSION_DEPTH: u16 = 512;
/// Functions in a chain of calls.
pub const CALL_DEPTH: usize = 256;
/// Parameters of one function.
pub const PARAMETERS: usize = 255;
/// Weighted operations in `main` once every call is inlined, as drivers do.
pub const INLINED_OPERATIONS: u64 = 1 << 17;
/// Branches once every call is inlined. A driver's memory grows with their square.
pub const BRANCHES: u64 = 3072;
/// Inlined operations, each doubled for every loop around it. Drivers analyse a loop's body twice.
pub const LOOP_WEIGHTED_OPERATIONS: u64 = 1 << 23;
/// Scalars in one variable or structure.
pub const VARIABLE_SCALARS: u64 = 1 << 18;
/// Scalars in all the variables of a shader.
pub const TOTAL_SCALARS: u64 = 1 << 22;
/// Scalars that folding constants may produce, and the like cost of indexing samplers.
pub const GENERATED_SCALARS: u64 = 1 << 21;
/// Warnings that are kept.
pub const WARNINGS: usize = 32;
/// Errors after which compilation stops.
pub const ERRORS: usize = 100;
/// Statements that may fail, counting those that only follow from an earlier error.
pub const FAILURES: usize = 1000;
