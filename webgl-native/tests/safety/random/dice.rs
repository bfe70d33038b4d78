//! Arguments: mostly the ones asked for, and now and then a mistake.

use std::{cell::RefCell, ops::RangeInclusive};

use webgl_native::{ElementType, GLenum, gl};

/// The edges of every integer type, and of the limits that WebGL sets.
const EXTREME_INTS: [i64; 18] = [
    0,
    -1,
    255,
    256,
    16_384,
    16_385,
    65_536,
    1 << 30,
    i32::MAX as i64 - 3,
    i32::MAX as i64,
    i32::MAX as i64 + 1,
    i32::MIN as i64,
    u32::MAX as i64 - 3,
    u32::MAX as i64,
    u32::MAX as i64 + 1,
    i64::MAX - 3,
    i64::MAX,
    i64::MIN,
];

const EXTREME_FLOATS: [f32; 9] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    f32::MIN,
    1e-45,
    -0.0,
    -1.0,
    1e10,
];

/// What native drivers take and WebGL does not: `TEXTURE_2D_MULTISAMPLE`, `DRAW_INDIRECT_BUFFER`,
/// `UNPACK_SWAP_BYTES`, `TEXTURE_SWIZZLE_R`, `PRIMITIVE_RESTART_FIXED_INDEX`, `FIXED`, `BGRA` and
/// `DOUBLE`.
const NATIVE_ENUMS: [GLenum; 8] = [
    0x9100, 0x8F3F, 0x0CF0, 0x8E42, 0x8D69, 0x140C, 0x80E1, 0x140A,
];

pub struct Dice {
    random: RefCell<fastrand::Rng>,
    /// One argument in this many is a mistake.
    care: u32,
}

impl Dice {
    /// Mistakes are rarer by a factor of `care`.
    pub fn new(seed: u64, care: u32) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        Self {
            care: care * [12, 30, 80, 300][random.usize(..4)],
            random: RefCell::new(random),
        }
    }

    pub fn one_in(&self, count: u32) -> bool {
        self.random.borrow_mut().u32(..count) == 0
    }

    pub fn flip(&self) -> bool {
        self.one_in(2)
    }

    /// Whether to make a mistake now.
    pub fn errs(&self) -> bool {
        self.one_in(self.care)
    }

    pub fn below(&self, count: usize) -> usize {
        self.random.borrow_mut().usize(..count)
    }

    pub fn between(&self, range: RangeInclusive<i64>) -> i64 {
        self.random.borrow_mut().i64(range)
    }

    pub fn pick<T: Clone>(&self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    pub fn int(&self, right: i64) -> i64 {
        match self.errs() {
            false => right,
            true if self.flip() => right.saturating_add(self.pick(&[-4, -1, 1, 2, 4])),
            true => self.pick(&EXTREME_INTS),
        }
    }

    pub fn int_in(&self, range: RangeInclusive<i64>) -> i64 {
        self.int(self.between(range))
    }

    /// As [`Self::int`], but never an amount that is both legal and slow.
    pub fn amount(&self, right: i64) -> i64 {
        match self.int(right) {
            1000..=0x7FFF_FFFF => right,
            amount => amount,
        }
    }

    /// From 0 to 1.
    pub fn float(&self) -> f32 {
        if self.errs() {
            self.pick(&EXTREME_FLOATS)
        } else {
            self.random.borrow_mut().f32()
        }
    }

    pub fn floats(&self, count: usize) -> Vec<f32> {
        (0..self.length(count)).map(|_| self.float()).collect()
    }

    pub fn name(&self, right: GLenum) -> GLenum {
        if !self.errs() {
            return right;
        }
        match self.below(6) {
            0 => right.wrapping_add_signed(self.pick(&[-1, 1, 8, 64])),
            1 => self.pick(&NATIVE_ENUMS),
            2 => self.pick(&[0, u32::MAX]),
            3 => self.pick(gl::EXTENSION_CONSTANTS).1,
            4 => self.pick(gl::WEBGL2_CONSTANTS).1,
            _ => self.pick(gl::CONSTANTS).1,
        }
    }

    pub fn name_of(&self, choices: &[GLenum]) -> GLenum {
        self.name(self.pick(choices))
    }

    pub fn length(&self, right: usize) -> usize {
        if self.errs() {
            self.pick(&[0, right / 2, right.saturating_sub(1), right + 1, right * 2])
        } else {
            right
        }
    }

    /// Boxed, so that a memory checker sees the first byte past the end.
    pub fn bytes(&self, right: usize) -> Box<[u8]> {
        let mut bytes = vec![0; self.length(right)];
        self.random.borrow_mut().fill(&mut bytes);
        bytes.into()
    }

    pub fn element_type(&self, right: ElementType) -> ElementType {
        use ElementType::{F32, I8, I16, I32, Other, U8, U16, U32};
        if self.errs() {
            self.pick(&[I8, U8, I16, U16, I32, U32, F32, Other])
        } else {
            right
        }
    }

    /// JavaScript's `null`, by mistake.
    pub fn nullable<T>(&self, value: T) -> Option<T> {
        (!self.errs()).then_some(value)
    }

    pub fn text(&self, right: &str) -> String {
        if !self.errs() {
            return right.to_owned();
        }
        match self.below(4) {
            0 => right.repeat(2) + &"x".repeat(256),
            1 => right.chars().take(self.below(right.len() + 1)).collect(),
            2 => self.pick(&["\0", "gl_", "webgl_", "é", "["]).to_owned() + right,
            _ => right.to_owned() + self.pick(&["\0", "[0]", "[]", "[-1]", "[4294967296]", "]"]),
        }
    }
}
