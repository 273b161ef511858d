//! Which names a player may have, and which names look alike.

use nimatron_protocol::{ErrorCode, Level, Refusal, is_unprintable, printable};
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategoryGroup as Group, UnicodeGeneralCategory};

const TITLE_CHARS: usize = 64;

const AI_NAME: &str = "Computer";

/// The most combining marks in a row: enough for any script, too few to paint over other lines.
const MAX_MARKS: usize = 4;

/// Checks what a tournament, a class or a set is to be called. `subject` begins the refusal.
pub(crate) fn check_title_fits(name: &str, subject: &str) -> Result<(), Refusal> {
    if !(1..=TITLE_CHARS).contains(&name.chars().count()) || name.contains(is_unprintable) {
        let why = format!("{subject} 1 to {TITLE_CHARS} printable characters.");
        return Err(Refusal::new(ErrorCode::BadName, why));
    }
    Ok(())
}

pub(crate) fn no_such_player(name: &str) -> Refusal {
    let shown: String = printable(name).chars().take(40).collect();
    Refusal::new(ErrorCode::NoSuchPlayer, format!("No player is called \"{shown}\"."))
}

pub(crate) fn ai_name(level: Level) -> String {
    format!("{AI_NAME} ({level})")
}

/// Tidies a name's spacing and accents, or says what is wrong with it.
pub(crate) fn check_name(asked: &str, most_chars: usize) -> Result<String, Refusal> {
    let refuse = |why: &str| Err(Refusal::new(ErrorCode::BadName, why));
    if asked.contains(is_unprintable) {
        return refuse("A name cannot hold control characters.");
    }

    let words: Vec<&str> = asked.split_whitespace().collect();
    let name: String = words.join(" ").nfc().collect();
    let length = name.chars().count();
    if length > most_chars {
        refuse(&format!("A name has at most {most_chars} characters; this has {length}."))
    } else if likeness(&name).is_empty() {
        refuse("A name needs at least one visible character.")
    } else if has_piled_marks(&name) {
        refuse("A name cannot pile that many accents on one letter.")
    } else if passes_for_the_ai(&name) {
        refuse("That name is kept for the server's own player.")
    } else {
        Ok(name)
    }
}

fn has_piled_marks(name: &str) -> bool {
    let mut runs_of_marks = name.split(|c: char| c.general_category_group() != Group::Mark);
    runs_of_marks.any(|run| run.chars().count() > MAX_MARKS)
}

fn passes_for_the_ai(name: &str) -> bool {
    let letters_of = |text: &str| likeness(text).replace(|c: char| !c.is_alphanumeric(), "");
    let letters = letters_of(name);
    letters == letters_of(AI_NAME)
        || Level::ALL.iter().any(|&level| letters.starts_with(&letters_of(&ai_name(level))))
}

/// What a name looks like: two names that could be taken for each other have the same likeness.
///
/// It is the UTS 39 skeleton, without letter case, spaces or anything else that leaves no ink.
pub(crate) fn likeness(name: &str) -> String {
    let inked: String = name.nfkc().filter(|&c| !is_blank(c)).collect();
    let lower = unicode_security::skeleton(&inked).collect::<String>().to_lowercase();
    // A capital I has already become l, so the small one must follow it.
    unicode_security::skeleton(&lower).map(|c| if c == 'i' { 'l' } else { c }).collect()
}

fn is_blank(c: char) -> bool {
    // Beside formats and spaces: Hangul fillers, the blank Braille cell, and invisible marks.
    matches!(c.general_category_group(), Group::Other | Group::Separator)
        || matches!(c, '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' | '\u{2800}' | '\u{34f}')
        || matches!(c, '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}')
        || matches!(c, '\u{e0100}'..='\u{e01ef}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_may_be_in_any_script() {
        for name in
            ["ann", "Zoë", "李雷", "Анна", "مریم\u{200c}خ", "अर्जुन", "🦀", "<b>x</b>", "O'Neil"]
        {
            assert_eq!(check_name(name, 32).as_deref(), Ok(name));
        }
        assert_eq!(check_name("  Zoe\u{308}   B ", 32).as_deref(), Ok("Zoë B"));
    }

    #[test]
    fn names_that_cannot_be_shown_or_pass_for_the_ai_are_refused() {
        let long = "x".repeat(33);
        let piled = format!("x{}", "\u{301}".repeat(9));
        for name in [
            "",
            "  ",
            "\u{200b}",
            "\u{3164}",
            "a\nb",
            "\x1b[2J",
            "a\u{202e}b",
            &long,
            &piled,
            "computer",
            "Computer (hard)",
            "Computer (hard) 2",
            "C0mputer [EASY]",
            "Сomputer",
        ] {
            assert_eq!(
                check_name(name, 32).map_err(|why| why.code),
                Err(ErrorCode::BadName),
                "{name}"
            );
        }
    }

    #[test]
    fn look_alikes_share_a_likeness() {
        for twin in
            ["BILL", "BiII", "bi11", "Вill", "b\u{200d}ill", "ｂｉｌｌ", "bi ll", "bill\u{fe0f}"]
        {
            assert_eq!(likeness(twin), likeness("bill"), "{twin}");
        }
        assert_ne!(likeness("bell"), likeness("bill"));
    }
}
