//! Any stream, in any pieces, under any small limit.
#![no_main]

#[path = "../../protocol/tests/laws/framing.rs"]
mod laws;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let [limit, first, second, third, stream @ ..] = input {
        let pieces = [first, second, third].map(|&size| usize::from(size) + 1);
        laws::check(stream, usize::from(*limit), &pieces);
    }
});
