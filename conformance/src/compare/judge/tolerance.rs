//! When two floats count as the same.

/// The error in a value near zero comes from the larger ones that it was computed from.
const LEAST_SCALE: f64 = 0.05;
/// Likewise, a column or a vertex has at least this share of the scale of all the others.
const SHARE_OF_THE_WHOLE: f64 = 0.001;

/// How far floats may differ, as a share of the largest component of their vector or column.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance(pub f64);

impl Default for Tolerance {
    fn default() -> Self {
        Self(1e-4)
    }
}

/// The largest of those that are finite, without its sign.
pub(super) fn scale_of(values: &[f64]) -> f64 {
    let finite = values.iter().filter(|it| it.is_finite());
    finite.fold(0.0, |most, it| it.abs().max(most))
}

impl Tolerance {
    /// The first component that differs, in vectors that are part of something of scale `whole`.
    pub(super) fn mismatch(self, [a, b]: [&[f64]; 2], whole: f64) -> Option<usize> {
        if a == b {
            return None;
        }
        let scale = scale_of(a).max(scale_of(b)).max(whole * SHARE_OF_THE_WHOLE);
        let allowed = self.0 * scale.max(LEAST_SCALE);
        let agree = |a: f64, b: f64| a == b || (a - b).abs() <= allowed || a.is_nan() && b.is_nan();
        a.iter().zip(b).position(|(&a, &b)| !agree(a, b))
    }

    /// The first column and row that differ.
    pub(super) fn matrix_mismatch(
        self,
        [a, b]: [&[f64]; 2],
        rows: usize,
    ) -> Option<(usize, usize)> {
        let whole = scale_of(a).min(scale_of(b));
        let mut columns = a.chunks(rows).zip(b.chunks(rows)).enumerate();
        columns.find_map(|(column, (a, b))| Some((column, self.mismatch([a, b], whole)?)))
    }
}

#[cfg(test)]
mod tests {
    use webgl_native::glam::{DMat4, Mat4, dvec3, vec3};

    use super::*;

    fn mismatch(page: DMat4, port: Mat4) -> Option<(usize, usize)> {
        let [page, port] = [page.as_mat4(), port].map(|it| it.to_cols_array().map(f64::from));
        Tolerance::default().matrix_mismatch([&page, &port], 4)
    }

    #[test]
    fn single_precision_agrees_with_double_over_many_frames() {
        let (mut page, mut port) = (0.0, 0.0);
        for frame in 0..300 {
            (page, port) = (page + 0.0173_f64, port + 0.0173_f32);
            let far =
                DMat4::from_translation(dvec3(900.0, 0.0, -40.0)) * DMat4::from_rotation_y(page);
            let near =
                Mat4::from_translation(vec3(900.0, 0.0, -40.0)) * Mat4::from_rotation_y(port);
            assert_eq!(mismatch(far.inverse(), near.inverse()), None, "{frame}");
        }
    }

    #[test]
    fn a_large_translation_does_not_hide_a_small_turn() {
        let page = DMat4::from_translation(dvec3(5000.0, 0.0, 0.0));
        let port = page.as_mat4() * Mat4::from_rotation_z(0.1_f32.to_radians());
        assert_eq!(mismatch(page, port), Some((0, 1)));
    }

    #[test]
    fn what_is_not_finite_agrees_only_with_itself() {
        let agree = |a: f64, b: f64| {
            Tolerance::default()
                .mismatch([&[a, 1.0], &[b, 1.0]], 0.0)
                .is_none()
        };
        assert!(agree(f64::NAN, f64::NAN) && agree(f64::INFINITY, f64::INFINITY));
        assert!(!agree(f64::NAN, 0.0) && !agree(f64::INFINITY, 1e30));
    }
}
