//! Any bytes, as a request to a server and as a message to a client.
#![no_main]

#[path = "../../protocol/tests/laws/messages.rs"]
mod laws;

libfuzzer_sys::fuzz_target!(|input: &[u8]| laws::check(input));
