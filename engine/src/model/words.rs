//! Small pieces of the engine's sentences.

/// A list in a sentence or a figure shows this many items at most.
pub(crate) const MOST_SHOWN: usize = 64;

/// What a heap is called in text for a player, who counts from 1: `Row 2`.
pub(crate) fn row_label(heap: usize) -> String {
    format!("Row {}", heap + 1)
}

/// A list in words, such as `1, 3 or 4`. A long one is cut before its last item.
pub(crate) fn listed(items: &[impl ToString], conjunction: &str) -> String {
    let Some((last, rest)) = items.split_last() else {
        return "none".into();
    };
    if rest.is_empty() {
        return last.to_string();
    }

    let mut shown: Vec<String> = rest.iter().take(MOST_SHOWN).map(ToString::to_string).collect();
    if rest.len() > MOST_SHOWN {
        shown.push("…".into());
    }
    format!("{} {conjunction} {}", shown.join(", "), last.to_string())
}

/// A number with its noun, such as `1 stone` or `3 stones`.
pub fn counted(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// The text with a capital first letter, to start a sentence.
pub(crate) fn capitalised(text: impl ToString) -> String {
    let mut text = text.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
