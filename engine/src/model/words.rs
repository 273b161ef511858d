//! Small pieces of the engine's sentences.

/// A list in a sentence or a figure shows this many items at most.
pub(crate) const MOST_SHOWN: usize = 64;

/// A sum in a sentence is written out if it has no more terms than this.
pub(crate) const MOST_SPELT_OUT: usize = 6;

/// What a heap is called in text for a player, who counts from 1: `Row 2`.
pub(crate) fn row_label(heap: usize) -> String {
    format!("Row {}", heap + 1)
}

/// Some heaps by their numbers: `row 2`, or `rows 1 and 3`.
pub(crate) fn rows_named(heaps: &[usize]) -> String {
    let numbers: Vec<usize> = heaps.iter().map(|heap| heap + 1).collect();
    let noun = if heaps.len() == 1 { "row" } else { "rows" };
    format!("{noun} {}", listed(&numbers, "and"))
}

/// The verb that goes with a count.
pub(crate) fn is_or_are(count: u64) -> &'static str {
    if count == 1 { "is" } else { "are" }
}

/// `even` or `odd`.
pub(crate) fn parity(number: u64) -> &'static str {
    if number.is_multiple_of(2) { "even" } else { "odd" }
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
