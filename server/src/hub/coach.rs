//! Who may have the coach's help, and letting their table know that they had it.

use nimatron_engine::Game;
use nimatron_protocol::{
    Analyse, ErrorCode, Hint, LegalMoves, MAX_NUMBER, Message, PositionRef, PuzzleQuery, Refusal,
};
use rand::RngExt;

use super::{Asker, Hub};
use crate::coach::Turn;
use crate::codes::GameId;
use crate::identity::Player;
use crate::questions::Query;
use crate::table::Table;

impl Hub {
    pub(super) fn analyse(
        &mut self,
        asker: &Asker,
        player: &Player,
        asked: Analyse,
    ) -> Result<(), Refusal> {
        let mut game = Game::new(asked.position.into_inner()?)?;
        if let Some(played) = &asked.played {
            game.play(played.get()?)?;
        }
        self.check_help(player)?;
        let explain_for =
            (asked.explain || asked.played.is_some()).then(|| asked.players.unwrap_or(2));
        self.ask(asker, Query::Analyse { game, explain_for });
        Ok(())
    }

    pub(super) fn legal(&mut self, asker: &Asker, asked: PositionRef) -> Result<(), Refusal> {
        let game = Game::new(asked.position.into_inner()?)?;
        let legal = LegalMoves::builder().legal(game.legal()).rules(game.rules_text());
        self.out.answer(asker, &Message::Legal(legal.build()));
        Ok(())
    }

    /// For a player whose turn it is.
    pub(super) fn hint(
        &mut self,
        asker: &Asker,
        player: &Player,
        id: GameId,
        step: u8,
    ) -> Result<(), Refusal> {
        if !(1..=Hint::LAST_STEP).contains(&step) {
            return Err(Refusal::new(
                ErrorCode::BadMessage,
                format!("A hint's step is 1 to {}.", Hint::LAST_STEP),
            ));
        }
        self.check_help(player)?;
        let table = &self.tables[&id].table;
        let turn = Turn {
            code: table.code.clone(),
            ply: table.ply,
            game: table.game.clone(),
            players: table.in_play().count(),
        };
        self.ask(asker, Query::Hint { id, turn, step });
        Ok(())
    }

    /// A puzzle is the server's choice of position, so it is no help in any game.
    pub(super) fn puzzle(&mut self, asker: &Asker, mut named: PuzzleQuery) {
        named.seed.get_or_insert_with(|| self.dice.random_range(0..=MAX_NUMBER));
        self.ask(asker, Query::Puzzle(named));
    }

    /// The games that a player is playing now, with their seat in each.
    fn games_in_play(&self, player: &Player) -> impl Iterator<Item = (&Table, usize)> {
        self.members[&player.id].games.iter().filter_map(|id| {
            let table = &self.tables[id].table;
            let seat = table.seat_of(player.id).filter(|&seat| table.places[seat].out.is_none());
            Some((table, table.turn().and(seat)?))
        })
    }

    pub(super) fn check_help(&self, player: &Player) -> Result<(), Refusal> {
        let forbids = |(table, _): (&Table, usize)| match table.setup.rated {
            Some(_) => Some(format!(
                "There is no help during a rated match, and you are in game {}.",
                table.code
            )),
            None => (!self.config.hints).then(|| {
                format!(
                    "The host allows no help during a game, and you are in game {}.",
                    table.code
                )
            }),
        };
        self.games_in_play(player)
            .find_map(forbids)
            .map_or(Ok(()), |why| Err(Refusal::new(ErrorCode::Disabled, why)))
    }

    /// Notes help that was given: in one game, or with `None` in whichever the player is playing.
    pub(super) fn note_help(&mut self, player: &Player, only: Option<GameId>) {
        let helped =
            self.games_in_play(player).filter(|(table, _)| only.is_none_or(|id| id == table.id));
        let news: Vec<_> = helped
            .map(|(table, seat)| (table.id, table.hinted(seat, self.moment(table.id))))
            .collect();
        for (id, events) in news.into_iter().filter(|(_, events)| !events.is_empty()) {
            self.record(id, events, None);
        }
    }
}
