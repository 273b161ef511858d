//! The chat that has been heard. A game and its rematches share one conversation.

use std::cmp::Ordering;
use std::collections::VecDeque;

use nimatron_protocol::Said;

/// How many lines are kept, and how many rematches.
const MOST_KEPT: usize = 300;

#[derive(Default)]
pub(super) struct Chat {
    /// The oldest first.
    lines: VecDeque<Heard>,
    rematches: VecDeque<Rematch>,
}

/// A line of chat, and where it belongs among one game's moves.
pub(crate) struct ChatLine<'a> {
    pub said: &'a Said,
    /// How many of the game's moves came before it.
    pub ply: u64,
}

struct Heard {
    said: Said,
    /// How many moves had been made in its own game.
    ply: u64,
    /// The code of the game that began its conversation.
    first_game: String,
}

struct Rematch {
    game: String,
    first_game: String,
}

impl Chat {
    /// Notes that a game follows an earlier one.
    pub fn add_rematch(&mut self, game: &str, earlier: &str) {
        if self.first_game(game) == game {
            let first_game = self.first_game(earlier).into();
            push_bounded(&mut self.rematches, Rematch { game: game.into(), first_game });
        }
    }

    pub fn add_line(&mut self, said: Said, ply: u64) {
        let first_game = self.first_game(&said.game).into();
        push_bounded(&mut self.lines, Heard { said, ply, first_game });
    }

    /// The conversation that a game is part of.
    pub fn lines(&self, game: &str) -> Vec<ChatLine<'_>> {
        let first_game = self.first_game(game);
        let order = |game: &str| self.rematches.iter().position(|rematch| rematch.game == game);

        let mut lines = Vec::new();
        let mut ply = 0;
        for heard in self.lines.iter().filter(|heard| heard.first_game == first_game) {
            // No line may come ahead of one that was said before it.
            ply = match order(&heard.said.game).cmp(&order(game)) {
                Ordering::Less => ply,
                Ordering::Equal => ply.max(heard.ply),
                Ordering::Greater => u64::MAX,
            };
            lines.push(ChatLine { said: &heard.said, ply });
        }
        lines
    }

    fn first_game<'a>(&'a self, game: &'a str) -> &'a str {
        let rematch = self.rematches.iter().find(|rematch| rematch.game == game);
        rematch.map_or(game, |rematch| &rematch.first_game)
    }
}

fn push_bounded<T>(list: &mut VecDeque<T>, item: T) {
    if list.len() == MOST_KEPT {
        list.pop_front();
    }
    list.push_back(item);
}
