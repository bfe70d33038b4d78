//! Which to take, where there are several sources of contexts.

use super::{Api, NativeContext};

/// The best context that `create` makes from any of `sources`, and that source.
///
/// A GPU beats software. Then an API that can carry WebGL 2 beats one that cannot, and then the
/// earlier source wins.
pub(super) fn best<'a, S>(
    sources: &'a [S],
    apis: &[Api],
    mut create: impl FnMut(&S, &[Api]) -> Option<NativeContext>,
) -> Option<(&'a S, NativeContext)> {
    let (mut software, mut is_software) = (None, vec![false; sources.len()]);
    for apis in apis.chunk_by(|_, next| *next != Api::Gles2) {
        for (source, is_software) in sources.iter().zip(&mut is_software) {
            let Some(context) = (!*is_software).then(|| create(source, apis)).flatten() else {
                continue;
            };
            if !context.is_software() {
                return Some((source, context));
            }
            *is_software = true;
            software.get_or_insert((source, context));
        }
    }
    software
}
