//! What we know of an index buffer, which says whether a draw stays inside its vertex buffers.
//!
//! Most draws need only a bound on the whole buffer. So a buffer that is written to between such
//! draws gives up its copy of the bytes, which every write would otherwise have to keep in step.
//! If a draw does need them later, they are read back from the driver, and then kept for good.

use std::{collections::HashMap, ops::Range};

use super::IndexType;
use crate::{diagnostics::Failure, pixels::zeroed};

/// The most ranges remembered for one buffer.
const REMEMBERED_RANGES: usize = 4096;

/// A range of up to this many bytes is quicker to scan again than to look up.
const SHORT_RANGE: usize = 256;

/// Room up to this size is kept, however little of it is needed.
const SMALL_COPY: usize = 64 << 10;

pub(crate) enum IndexData {
    Copied(IndexCopy),
    /// Only the driver has the bytes. Read as `ty`, none is larger than `bound`.
    Streamed {
        ty: IndexType,
        bound: u32,
    },
}

#[derive(Default)]
pub(crate) struct IndexCopy {
    bytes: Vec<u8>,
    /// For each type that has been drawn with: no index in the buffer is larger. Writes raise it
    /// and never lower it.
    bounds: [Option<u32>; IndexType::ALL.len()],
    /// The largest index of each range that had to be scanned. Any write clears it.
    ranges: HashMap<(IndexType, Range<usize>), u32>,
    /// Whether a draw has needed more than a bound, or the driver cannot give the bytes back.
    is_needed: bool,
}

impl Default for IndexData {
    fn default() -> Self {
        Self::Copied(IndexCopy::default())
    }
}

impl IndexData {
    /// Room for `size` bytes, for [`Self::define`]. It is the old copy's if that fits well, which
    /// leaves nothing known of the buffer.
    pub fn take_room(&mut self, size: usize) -> Result<Vec<u8>, Failure> {
        match self {
            Self::Copied(IndexCopy { bytes, .. })
                if (size..=size.saturating_mul(4).max(SMALL_COPY)).contains(&bytes.capacity()) =>
            {
                let mut room = std::mem::take(bytes);
                room.clear();
                room.resize(size, 0);
                Ok(room)
            }
            _ => zeroed(size),
        }
    }

    /// Replaces the whole contents.
    pub fn define(&mut self, bytes: Vec<u8>, can_read_back: bool) {
        let is_needed = !can_read_back || matches!(self, Self::Copied(copy) if copy.is_needed);
        *self = Self::Copied(IndexCopy {
            bytes,
            is_needed,
            ..IndexCopy::default()
        });
    }

    /// Overwrites some bytes, and says whether that raised a bound.
    #[inline(always)]
    pub fn write(&mut self, offset: usize, data: &[u8]) -> bool {
        match self {
            Self::Streamed { ty, bound } if ty.fits(offset, data.len()) => {
                raise(bound, ty.largest(data))
            }
            _ => self.write_slowly(offset, data),
        }
    }

    #[inline(never)]
    fn write_slowly(&mut self, offset: usize, data: &[u8]) -> bool {
        match self {
            // The rest of a half-written index may be anything.
            Self::Streamed { bound, .. } => raise(bound, u32::MAX),
            Self::Copied(copy) => {
                let raised = copy.write(offset, data);
                if let Some((ty, bound)) = copy.sufficient_bound() {
                    *self = Self::Streamed { ty, bound };
                }
                raised
            }
        }
    }

    /// Whether every index in the buffer is known to be below `vertices`.
    #[inline]
    pub fn all_below(&self, wanted: IndexType, vertices: u64) -> bool {
        let bound = match *self {
            Self::Copied(ref copy) => copy.bounds[wanted as usize],
            Self::Streamed { ty, bound } => (ty == wanted).then_some(bound),
        };
        bound.is_some_and(|bound| u64::from(bound) < vertices)
    }

    /// The largest index in `range`, if it is not below `vertices`.
    #[cold]
    pub fn exceeding(
        &mut self,
        ty: IndexType,
        range: Range<usize>,
        vertices: u64,
        read_back: impl FnOnce() -> Result<Vec<u8>, Failure>,
    ) -> Result<Option<u32>, Failure> {
        if let Self::Copied(copy) = self {
            return Ok(copy.exceeding(ty, range, vertices));
        }
        let mut copy = IndexCopy {
            bytes: read_back()?,
            is_needed: true,
            ..IndexCopy::default()
        };
        let largest = copy.exceeding(ty, range, vertices);
        *self = Self::Copied(copy);
        Ok(largest)
    }
}

/// Makes `bound` at least `index`, and says whether that changed it.
#[inline(always)]
fn raise(bound: &mut u32, index: u32) -> bool {
    let raised = index > *bound;
    if raised {
        *bound = index;
    }
    raised
}

impl IndexCopy {
    fn write(&mut self, offset: usize, data: &[u8]) -> bool {
        let end = offset + data.len();
        self.bytes[offset..end].copy_from_slice(data);
        self.ranges.clear();
        let mut raised = false;
        for ty in IndexType::ALL {
            if let Some(bound) = &mut self.bounds[ty as usize] {
                let size = ty.size() as usize;
                // Reading back what was just written would wait for a cache miss.
                let touched = if ty.fits(offset, data.len()) {
                    data
                } else {
                    let end = end.next_multiple_of(size).min(self.bytes.len());
                    &self.bytes[offset / size * size..end]
                };
                raised |= raise(bound, ty.largest(touched));
            }
        }
        raised
    }

    /// The one bound that has served every draw so far, if the bytes may be given up for it.
    fn sufficient_bound(&self) -> Option<(IndexType, u32)> {
        let known = |ty| Some((ty, self.bounds[ty as usize]?));
        let mut bounds = IndexType::ALL.into_iter().filter_map(known);
        bounds
            .next()
            .filter(|_| !self.is_needed && bounds.next().is_none())
    }

    fn exceeding(&mut self, ty: IndexType, range: Range<usize>, vertices: u64) -> Option<u32> {
        let bound = *self.bounds[ty as usize].get_or_insert_with(|| ty.largest(&self.bytes));
        if u64::from(bound) < vertices {
            return None;
        }
        self.is_needed = true;
        let largest = self.largest_in(ty, range);
        (u64::from(largest) >= vertices).then_some(largest)
    }

    fn largest_in(&mut self, ty: IndexType, range: Range<usize>) -> u32 {
        let scan = || ty.largest(&self.bytes[range.clone()]);
        if range.len() <= SHORT_RANGE {
            return scan();
        }
        if self.ranges.len() == REMEMBERED_RANGES {
            self.ranges.clear();
        }
        *self.ranges.entry((ty, range.clone())).or_insert_with(scan)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Makes random writes and draws, checks each answer, and counts the times that the bytes
    /// were read back.
    fn read_backs(random: &mut fastrand::Rng, can_read_back: bool) -> usize {
        let (mut data, mut truth, mut count) = (IndexData::default(), vec![], 0);
        let usual = IndexType::ALL[random.usize(..6)];
        for step in 0..60 {
            if step % 20 == 0 {
                truth = vec![0; 63 + SHORT_RANGE];
                data.define(truth.clone(), can_read_back);
            }
            let ty = *IndexType::ALL.get(random.usize(..80)).unwrap_or(&usual);
            let size = ty.size() as usize;
            if random.bool() {
                let unit = if random.u8(..4) == 0 { 1 } else { size };
                let bytes = &[0; 8].map(|_| random.u8(..3))[..random.usize(..=2) * unit];
                let offset = random.usize(..=55) / unit * unit;
                let held = [1 << 8, 1 << 16, 1 << 24].map(|it| (it, data.all_below(ty, it)));
                truth[offset..][..bytes.len()].copy_from_slice(bytes);
                if !data.write(offset, bytes) {
                    for (vertices, _) in held.into_iter().filter(|&(_, held)| held) {
                        assert!(u64::from(ty.largest(&truth)) < vertices);
                    }
                }
            }
            let start = random.usize(..4) * size;
            let more = random.usize(..2) * SHORT_RANGE;
            let range = start..start + random.usize(1..8) * size + more;
            let vertices = 1 << random.u32(..32);
            let largest = ty.largest(&truth[range.clone()]);
            let answer = if data.all_below(ty, vertices) {
                Ok(None)
            } else {
                data.exceeding(ty, range, vertices, || {
                    count += 1;
                    Ok(truth.clone())
                })
            };
            let fresh = (u64::from(largest) >= vertices).then_some(largest);
            assert_eq!(answer, Ok(fresh));
        }
        count
    }

    #[test]
    fn answers_are_exact_and_a_buffer_is_read_back_at_most_once() {
        let mut random = fastrand::Rng::with_seed(1);
        let counts = (0..2000).map(|_| read_backs(&mut random, true));
        assert_eq!(counts.max(), Some(1));
    }

    #[test]
    fn the_copy_stays_where_the_driver_cannot_give_it_back() {
        let mut random = fastrand::Rng::with_seed(2);
        let counts = (0..2000).map(|_| read_backs(&mut random, false));
        assert_eq!(counts.max(), Some(0));
    }

    #[test]
    fn a_failed_read_back_is_tried_again() {
        let mut data = IndexData::Streamed {
            ty: IndexType::U8,
            bound: 9,
        };
        let mut draw = |bytes| data.exceeding(IndexType::U8, 0..1, 4, || bytes);
        assert_eq!(draw(Err(Failure::OutOfMemory)), Err(Failure::OutOfMemory));
        assert_eq!(draw(Ok(vec![5, 9])), Ok(Some(5)));
    }
}
