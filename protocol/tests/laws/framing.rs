//! What holds of the framing for any stream. The property tests and the fuzzer share it.

use bytes::{Bytes, BytesMut};
use nimatron_protocol::{Line, LineCodec};
use tokio_util::codec::Decoder;

const BOM: &[u8] = b"\xef\xbb\xbf";

/// However a stream is cut up, it gives the same lines, and little of it is held at a time.
pub fn check(stream: &[u8], limit: usize, piece_sizes: &[usize]) -> Vec<Line> {
    let mut codec = LineCodec::new(limit);
    let mut buffer = BytesMut::new();
    let mut lines = Vec::new();

    let mut start = 0;
    for &size in piece_sizes.iter().cycle().take(stream.len()) {
        let end = stream.len().min(start + size);
        buffer.extend_from_slice(&stream[start..end]);
        start = end;

        lines.extend(std::iter::from_fn(|| codec.decode(&mut buffer).unwrap()));
        assert!(buffer.len() <= most_held(limit), "{} bytes are held", buffer.len());
    }

    lines.extend(std::iter::from_fn(|| codec.decode_eof(&mut buffer).unwrap()));
    assert_eq!(lines, all_at_once(stream, limit));
    lines
}

/// A line, its BOM and its CR.
fn most_held(limit: usize) -> usize {
    limit + BOM.len() + 1
}

/// The same rules by a second route, which sees the whole stream.
fn all_at_once(stream: &[u8], limit: usize) -> Vec<Line> {
    let read = |line: &[u8]| {
        let Some(line) = line.strip_suffix(b"\n") else {
            return (line.len() > most_held(limit)).then_some(Line::TooLong);
        };
        let line = line.strip_prefix(BOM).unwrap_or(line);
        match line.strip_suffix(b"\r").unwrap_or(line) {
            line if line.len() > limit => Some(Line::TooLong),
            line if line.iter().all(u8::is_ascii_whitespace) => None,
            line => Some(Line::Whole(Bytes::copy_from_slice(line))),
        }
    };
    stream.split_inclusive(|&byte| byte == b'\n').filter_map(read).collect()
}
