//! A span of time in words, which the server and the clients must round alike.

use nimatron_engine::counted;

const MINUTE_MS: u64 = 60_000;

/// A span of time, such as `90 seconds`, `5 minutes`, `2 hours 30 minutes` or `7 days`.
///
/// Any part of a second counts as one. From two minutes up, it is rounded down.
pub fn span(ms: u64) -> String {
    let minutes = ms / MINUTE_MS;
    let hours = minutes / 60;
    match (hours, minutes % 60) {
        (0, 0..2) => counted(ms.div_ceil(1000), "second"),
        (0..2, _) => counted(minutes, "minute"),
        (48.., _) => counted(hours / 24, "day"),
        (_, 0) => counted(hours, "hour"),
        (_, rest) => format!("{} {}", counted(hours, "hour"), counted(rest, "minute")),
    }
}

#[cfg(test)]
mod tests {
    /// The page's tests read the same file.
    #[test]
    fn each_span_has_its_words() {
        let spans = include_str!("../tests/fixtures/spans.json");
        for (ms, text) in serde_json::from_str::<Vec<(u64, String)>>(spans).unwrap() {
            assert_eq!(super::span(ms), text);
        }
    }
}
