//! Reads times and time controls as people type them.

use std::time::Duration;

use nimatron_protocol::Clock;

const MINUTE_SECS: f64 = 60.0;

/// Reads a clock: `5+3` is five minutes and three seconds a move, and units work too (`30s+500ms`).
pub fn parse_clock(text: &str) -> Result<Clock, String> {
    let (initial, increment) = text.split_once('+').unwrap_or((text, "0"));
    match (parse_ms(initial, MINUTE_SECS), parse_ms(increment, 1.0)) {
        (Some(initial_ms @ 1..), Some(increment_ms)) => Ok(Clock { initial_ms, increment_ms }),
        _ => Err("give minutes and seconds a move, as in 5+3, or units, as in 30s+1s".into()),
    }
}

/// Reads a time such as `90s` or `1h 30m` as milliseconds. A bare number is minutes.
pub fn parse_minutes(text: &str) -> Result<u64, String> {
    parse_ms(text, MINUTE_SECS).ok_or("give minutes, as in 15, or units, as in 90s or 1h".into())
}

/// The same, where a bare number is seconds.
pub fn parse_seconds(text: &str) -> Result<u64, String> {
    parse_ms(text, 1.0).ok_or("give seconds, as in 30, or units, as in 2m".into())
}

/// Reads a span of time, in which a bare number counts units of `unit_secs` seconds.
fn parse_ms(text: &str, unit_secs: f64) -> Option<u64> {
    let text = text.trim().to_lowercase();
    let duration = match text.parse::<f64>() {
        Ok(count) => Duration::try_from_secs_f64(count * unit_secs).ok()?,
        Err(_) => humantime::parse_duration(&text).ok()?,
    };
    u64::try_from(duration.as_millis()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clocks_are_minutes_and_seconds_unless_they_have_units() {
        for (typed, initial_ms, increment_ms) in
            [("5+3", 300_000, 3000), ("0.5", 30_000, 0), ("30S + 500ms", 30_000, 500)]
        {
            assert_eq!(parse_clock(typed), Ok(Clock { initial_ms, increment_ms }));
        }
        for typed in ["", "0", "-1", "5+", "fast", "inf", "nan"] {
            assert!(parse_clock(typed).is_err(), "{typed}");
        }
    }
}
