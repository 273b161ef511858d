//! Times and time controls in words.

use nimatron_protocol::Clock;

/// A time as on a clock's face: `4:07`, `1:00:00`, and tenths under ten seconds.
pub fn time(ms: u64) -> String {
    let hours = ms / 3_600_000;
    let minutes = ms / 60_000 % 60;
    let seconds = ms / 1000 % 60;
    let tenths = ms / 100 % 10;
    match ms {
        0..10_000 => format!("0:{seconds:02}.{tenths}"),
        10_000..3_600_000 => format!("{minutes}:{seconds:02}"),
        _ => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// A span of time, as [`nimatron_protocol::span`] words it: `5 minutes`.
pub fn span(ms: u64) -> String {
    nimatron_protocol::span(ms)
}

/// A time control: `5:00 each, plus 3 s a move`.
pub fn clock(clock: Clock) -> String {
    let initial = time(clock.initial_ms);
    match clock.increment_ms {
        0 => format!("{initial} each"),
        gain_ms => format!("{initial} each, plus {} s a move", gain_ms as f64 / 1000.0),
    }
}
