//! When line mode says who is watching. It does no IO.

use nimatron_protocol::{State, Watchers};

use crate::words;

/// How many lines on watchers may come by themselves between two moves.
const MOST_LINES_A_TURN: u8 = 2;

/// What the player has been told of the current game's watchers.
#[derive(Default)]
pub(super) struct WatcherNews {
    told: Option<Watchers>,
    /// The latest ply at which a line came by itself.
    ply: u64,
    /// How many did at that ply.
    lines_this_turn: u8,
}

impl WatcherNews {
    /// A line for any change that the player has not been told of.
    pub fn take(&mut self, state: &State, has_chat: bool) -> Option<String> {
        if state.watchers == self.told || state.result.is_some() || state.you.is_none() {
            return None;
        }
        self.told.clone_from(&state.watchers);
        Some(match &state.watchers {
            Some(watchers) => words::watchers(watchers, usize::MAX, has_chat),
            None => words::NO_WATCHERS.into(),
        })
    }

    /// The same, if the change should not wait for the next move: the first watcher has come, or the
    /// last has gone.
    pub fn take_urgent(&mut self, state: &State, has_chat: bool) -> Option<String> {
        if self.ply != state.ply {
            self.ply = state.ply;
            self.lines_this_turn = 0;
        }
        let is_urgent = state.watchers.is_some() != self.told.is_some();
        if !is_urgent || self.lines_this_turn == MOST_LINES_A_TURN {
            return None;
        }
        self.lines_this_turn += 1;
        self.take(state, has_chat)
    }

    /// Whether the game is watched, and the player has reason to think that it is not.
    pub fn is_watched_unawares(&self, state: &State) -> bool {
        state.watchers.is_some() && self.told.is_none()
    }

    /// Has the watchers told again, if there are any.
    pub fn repeat(&mut self, state: &State) {
        if state.watchers.is_some() {
            self.told = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    fn state(ply: u64, names: &[&str]) -> State {
        let watchers = (!names.is_empty()).then(|| json!({"count": names.len(), "names": names}));
        let state = json!({
            "game": "K7QF2M", "status": "playing", "you": 0, "ply": ply, "turn": 0, "seats": [],
            "position": {"variant": "nim", "ending": "normal", "heaps": [5]}, "watchers": watchers,
        });
        from_value(state).unwrap()
    }

    #[test]
    fn further_watchers_wait_for_the_next_move_and_are_told_once() {
        let mut news = WatcherNews::default();
        let first = news.take_urgent(&state(0, &["eve"]), false);
        assert_eq!(first.unwrap(), "1 person is watching: eve.");
        assert_eq!(news.take_urgent(&state(0, &["eve", "tom"]), false), None);

        let both = news.take(&state(1, &["eve", "tom"]), false);
        assert_eq!(both.unwrap(), "2 people are watching: eve and tom.");
        assert_eq!(news.take(&state(2, &["eve", "tom"]), false), None);
    }

    #[test]
    fn one_who_keeps_coming_and_going_causes_two_lines_a_turn_and_is_still_noticed() {
        let mut news = WatcherNews::default();
        for ply in 0..3 {
            let visits = (0..100).flat_map(|_| [state(ply, &["eve"]), state(ply, &[])]);
            let lines: Vec<String> =
                visits.filter_map(|state| news.take_urgent(&state, false)).collect();
            assert_eq!(lines, ["1 person is watching: eve.", "Nobody is watching now."]);
            assert!(news.is_watched_unawares(&state(ply, &["eve"])));
        }
    }
}
