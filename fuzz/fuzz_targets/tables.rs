//! Any bytes, as a file of pupils, of positions, or of a judge's cases.
#![no_main]

use std::io::BufReader;
use std::sync::LazyLock;

use nimatron_engine::{PositionSpec, Preset};
use nimatron_sheets::{Cases, Positions, decode_whole, decoded, read_positions, read_roster};
use rand::SeedableRng;
use rand::rngs::StdRng;

static PRESETS: LazyLock<Vec<Preset>> =
    LazyLock::new(|| Preset::all(&mut StdRng::seed_from_u64(0)));

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    // The streaming decoder needs three bytes to see a byte-order mark.
    if file.len() < 3 {
        return;
    }
    let text = decode_whole(file);
    check_roster(&text);
    check_positions(file, &text);
});

fn check_roster(text: &str) {
    match read_roster(text) {
        Ok(names) => assert!(!names.is_empty() && names.iter().all(|name| !name.is_empty())),
        Err(why) => assert!(!why.to_string().is_empty()),
    }
}

fn check_positions(file: &[u8], text: &str) {
    let entries: Vec<_> = Positions::new(text.as_bytes()).flatten().collect();
    assert!(entries.is_sorted_by_key(|entry| entry.line));

    let a_byte_at_a_time = BufReader::with_capacity(1, decoded(file));
    let streamed: Vec<_> = Positions::new(a_byte_at_a_time).flatten().collect();
    assert_eq!(entries, streamed, "it does not matter in what pieces a file comes");

    if let Ok(games) = read_positions(text, &PositionSpec::default(), &PRESETS, usize::MAX) {
        assert_eq!(games.len(), entries.len(), "no position is dropped");
    }

    let mut cases = Cases::default();
    for entry in &entries {
        cases.read(entry);
    }
    cases.check_end();
}
