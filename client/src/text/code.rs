//! Reads a code as people type or paste it: alone, or in a link or a command.

use nimatron_protocol::{GameRef, Request};

/// The code of a game or a tournament, or a link code.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Code {
    /// The code alone.
    pub text: String,
    /// It came in a link or a command that only looks at its room, and takes no seat there.
    pub is_for_watching: bool,
}

impl Code {
    /// Finds the code in `K7QF2M`, `#watch/K7QF2M`, a whole link, or `nimatron play … --join K7QF2M`.
    pub fn read(pasted: &str) -> Self {
        let after_page = pasted.rsplit('#').next().unwrap_or_default();
        let last_flag = after_page.rsplit("--").next().unwrap_or_default();
        let is_flag = last_flag.len() < after_page.len();
        let separator = if is_flag { ' ' } else { '/' };
        let (kind, code) =
            last_flag.trim_matches('/').split_once(separator).unwrap_or(("", last_flag));

        Self {
            text: code.chars().filter(|c| c.is_alphanumeric()).collect(),
            is_for_watching: ["watch", "review", "wall"].contains(&kind.to_lowercase().trim()),
        }
    }

    /// The request that goes to the room.
    pub fn request(&self) -> Request {
        let room = GameRef::new(&self.text);
        if self.is_for_watching { Request::Watch(room) } else { Request::Join(room) }
    }
}

#[cfg(test)]
mod tests {
    use super::Code;

    #[test]
    fn the_code_is_found_in_whatever_was_pasted() {
        for (pasted, is_for_watching) in [
            ("K7QF2M", false),
            (" K7Q F2M.", false),
            ("http://192.168.1.20:7357/#K7QF2M", false),
            ("<https://example.org/nim/#K7QF2M>", false),
            ("nimatron play 192.168.1.20 --join K7QF2M", false),
            ("http://host:7357/#link/K7Q-F2M", false),
            ("#watch/K7QF2M", true),
            ("watch/K7QF2M", true),
            ("http://xn--host:7357/#Review/K7QF2M", true),
        ] {
            let expected = Code { text: "K7QF2M".into(), is_for_watching };
            assert_eq!(Code::read(pasted), expected, "{pasted}");
        }
    }
}
