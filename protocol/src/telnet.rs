//! What `telnet` sends beside the text that is typed (RFC 854). Its commands begin with the byte
//! 0xff, which is in no UTF-8 text.

const COMMAND: u8 = 0xff;
const WILL: u8 = 0xfb;
const DO: u8 = 0xfd;

/// Ctrl-C and Ctrl-D: as characters, and as the commands "interrupt" and "end of file".
const HANG_UPS: [&[u8]; 4] = [b"\x03", b"\x04", b"\xff\xf4", b"\xff\xec"];

/// A line without the options that are offered at its start. Left unanswered, they stay off.
pub(crate) fn without_options(mut line: &[u8]) -> &[u8] {
    while let [COMMAND, WILL | DO, _option, rest @ ..] = line {
        line = rest;
    }
    line
}

/// Whether an unfinished line is only Ctrl-C or Ctrl-D. `telnet` sends those on, and does not quit.
pub(crate) fn is_hang_up(line: &[u8]) -> bool {
    let line = without_options(line);
    let mut after_key = HANG_UPS.iter().filter_map(|key| line.strip_prefix(*key));
    after_key.any(|rest| without_options(rest).is_empty())
}
