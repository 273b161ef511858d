//! Splits a typed command into words, and quotes words so that a person can paste them.
//!
//! No shell is ever run. These are only its rules, which differ between systems.

/// The rules by which a line of text stands for a program and its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shell {
    /// A POSIX shell's: both kinds of quote group words, and a backslash escapes.
    Unix,
    /// The Command Prompt's: only double quotes group words, and a backslash is part of a path.
    Windows,
}

impl Shell {
    /// The rules of the system that this program runs on.
    pub const NATIVE: Self = if cfg!(windows) { Self::Windows } else { Self::Unix };

    /// The words of a line, or `None` if a Unix shell would find a quote left open. On Windows,
    /// an empty word is dropped.
    pub fn split(self, line: &str) -> Option<Vec<String>> {
        match self {
            Self::Unix => shlex::split(line),
            Self::Windows => Some(winsplit::split(line)),
        }
    }

    /// A line that the shell would take for these words.
    pub fn join(self, words: &[String]) -> String {
        let quoted: Vec<String> = words.iter().map(|word| self.quote(word)).collect();
        quoted.join(" ")
    }

    /// A word, in quotes if it needs them.
    pub fn quote(self, word: &str) -> String {
        match self {
            // It fails only for a NUL, which no argument can hold.
            Self::Unix => shlex::try_quote(word).unwrap_or(word.into()).into(),
            Self::Windows if is_plain_on_windows(word) => word.into(),
            Self::Windows if word.matches('%').count() < 2 => in_double_quotes(word),
            Self::Windows => {
                // Even in quotes, `%NAME%` is a variable. A `%` can be escaped only outside them.
                let pieces: Vec<String> = word.split('%').map(in_double_quotes).collect();
                pieces.join("^%")
            }
        }
    }
}

fn is_plain_on_windows(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || r"+-./:_\".contains(c))
}

/// Quotes a text for Windows. A quote inside is doubled, since `\"` would end the quotes for `cmd`.
fn in_double_quotes(text: &str) -> String {
    // Each piece gets quotes of its own, so two of them meet wherever the text had one.
    let mut quoted = String::new();
    for piece in text.split('"') {
        // Backslashes are special only before a quote, where each must be written twice.
        let backslashes = &piece[piece.trim_end_matches('\\').len()..];
        quoted += &format!("\"{piece}{backslashes}\"");
    }
    quoted
}

#[cfg(test)]
mod tests {
    use super::*;

    const HARD_WORDS: [&str; 8] = [
        "my bot.py",
        "O'Brien",
        r"C:\my bots\",
        r#"{"heaps":[1,2],"ending":"normal"}"#,
        r#"a\"b\\"#,
        "a&b|c>d^e",
        "$HOME `date` *",
        "Zoë",
    ];

    #[test]
    fn a_windows_path_keeps_its_backslashes_and_apostrophes() {
        let words = Shell::Windows.split(r#"C:\bots\a.exe "C:\my bots\b.py" \\pc\O'Brien"#);
        assert_eq!(
            words.expect("it splits"),
            [r"C:\bots\a.exe", r"C:\my bots\b.py", r"\\pc\O'Brien"]
        );
    }

    #[test]
    fn joined_words_split_into_the_same_words() {
        let words = HARD_WORDS.map(String::from).to_vec();
        for shell in [Shell::Unix, Shell::Windows] {
            assert_eq!(shell.split(&shell.join(&words)).as_ref(), Some(&words), "{shell:?}");
        }
    }

    #[test]
    fn a_word_is_quoted_only_if_it_must_be() {
        for (word, on_unix, on_windows) in [
            ("./bot.py", "./bot.py", "./bot.py"),
            ("", "''", r#""""#),
            (r"C:\bots\a.exe", r#""C:\\bots\\a.exe""#, r"C:\bots\a.exe"),
            (r#"{"a":1}"#, r#"'{"a":1}'"#, r#""{""a"":1}""#),
            ("a%PATH%b", "'a%PATH%b'", r#""a"^%"PATH"^%"b""#),
        ] {
            assert_eq!(Shell::Unix.quote(word), on_unix);
            assert_eq!(Shell::Windows.quote(word), on_windows);
        }
    }
}
