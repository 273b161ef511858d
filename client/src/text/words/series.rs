//! Several things, named in one sentence.

/// Such as `ann, bob and eve`; `None` if there are no items.
pub(super) fn joined_with_and(items: &[String]) -> Option<String> {
    Some(match items.split_last()? {
        (only, []) => only.clone(),
        (last, others) => format!("{} and {last}", others.join(", ")),
    })
}
