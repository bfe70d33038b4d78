//! Telling a slip in a name from another name.

/// Whether the names differ only in capitals and underscores, or by one slip in a small letter
/// after the first. `light0` and `light1`, or `xScale` and `yScale`, are meant to differ.
pub fn is_misspelling(name: &str, known: &str) -> bool {
    let plain = |it: &str| it.replace('_', "").to_lowercase();
    let outline = |it: &str| -> String {
        let kept = it
            .char_indices()
            .filter(|&(at, c)| at == 0 || !c.is_lowercase());
        kept.map(|(_, c)| c).collect()
    };
    plain(name) == plain(known)
        || outline(name) == outline(known) && strsim::osa_distance(name, known) <= 1
}
