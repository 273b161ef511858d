//! Who watches a game, and who may, in words.

use nimatron_protocol::{State, Watchers};

use super::series::joined_with_and;

/// What follows when the last watcher has left.
pub(crate) const NO_WATCHERS: &str = "Nobody is watching now.";

/// What a player is told who has asked for an unlisted game, and got a listed one.
pub(crate) const LISTED_ANYWAY: &str = "This server is too old to keep a game unlisted. Anyone \
    can find this game in the lobby, and watch it without your knowing.";

/// Who watches, with at most `most_names` of their names. The names come last, so that none of them
/// can change what the sentence says.
pub(crate) fn watchers(watchers: &Watchers, most_names: usize, has_chat: bool) -> String {
    let subject = match watchers.count {
        1 => "1 person is".into(),
        count => format!("{count} people are"),
    };
    let chat = if has_chat { " and can read the chat" } else { "" };

    let mut items: Vec<String> = watchers.names.iter().take(most_names).cloned().collect();
    let unnamed = watchers.count.saturating_sub(items.len());
    if unnamed > 0 && !items.is_empty() {
        items.push(format!("{unnamed} more"));
    }

    match joined_with_and(&items) {
        Some(names) => format!("{subject} watching{chat}: {names}."),
        None => format!("{subject} watching{chat}."),
    }
}

/// Whether others will be able to find a new game in the lobby.
pub(crate) fn who_may_watch(state: &State) -> &'static str {
    if state.unlisted {
        "This game is unlisted: only people with its code can watch it."
    } else {
        "Once this game starts, anyone can find it in the lobby and watch it."
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sentence(count: usize, names: &[&str], most_names: usize, has_chat: bool) -> String {
        let names = names.iter().map(|&name| name.to_owned()).collect();
        watchers(&Watchers::builder().count(count).names(names).build(), most_names, has_chat)
    }

    #[test]
    fn watchers_are_named_as_far_as_there_is_room_and_the_rest_are_counted() {
        let three = ["eve", "kim", "tom"];
        assert_eq!(
            sentence(1, &["Nobody"], 10, true),
            "1 person is watching and can read the chat: Nobody."
        );
        assert_eq!(sentence(3, &three, 10, false), "3 people are watching: eve, kim and tom.");
        assert_eq!(sentence(5, &three, 2, false), "5 people are watching: eve, kim and 3 more.");
        assert_eq!(sentence(3, &three, 0, true), "3 people are watching and can read the chat.");
    }
}
