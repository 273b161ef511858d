//! A tournament in the protocol's terms.

use foldhash::HashMap;
use nimatron_engine::Game;
use nimatron_protocol::{self as protocol, Message, Standings, TournamentListing};

use super::ranking::{Ranking, STANDINGS_A_PAGE};
use super::state::{Stage, Tournament};
use super::whereabouts::Whereabouts;
use crate::model::{Codes, PlayerId, RoomId};

const LISTED_GAMES: usize = 100;
const LISTED_WINNERS: usize = 3;

impl Ranking<'_> {
    /// The `tournament` message, `spent_ms` after time last passed for the tournament.
    pub fn message(
        &self,
        codes: &Codes,
        players: &impl Whereabouts,
        games: impl Iterator<Item = (RoomId, [PlayerId; 2])>,
        spent_ms: u64,
    ) -> Message {
        let tournament = self.tournament;
        let Tournament { terms, progress, .. } = tournament;
        let fixed = terms.deals.position.clone();
        let title = fixed.clone().and_then(|fixed| Game::new(fixed).ok()).map(|game| game.title());

        let view = protocol::Tournament::builder()
            .tournament(codes.code(tournament.id))
            .name(&terms.name)
            .maker(&terms.maker.name)
            .maybe_class(terms.class.map(|class| codes.code(class)))
            .status(tournament.status())
            .aborted(progress.stage == Stage::Aborted)
            .finishing(progress.stage == Stage::Finishing)
            .format(terms.format.kind())
            .maybe_rounds(terms.format.rounds())
            .maybe_round((progress.round > 0).then_some(progress.round))
            .maybe_duration_ms(terms.format.duration_ms())
            .estimate_ms(tournament.estimate_ms(spent_ms))
            .maybe_position(fixed)
            .maybe_title(title)
            .maybe_most_stones(terms.deals.most_stones)
            .variant(&terms.deals.variant)
            .maybe_ending(terms.deals.ending)
            .clock(terms.clock)
            .first_move_ms(terms.first_move_ms())
            .matches(tournament.match_count())
            .matches_done(progress.matches_done)
            .entrants(self.rows.len() as u64)
            .standings(self.page(0))
            .away(self.away(players))
            .playing(self.leading(games).map(|game| codes.code(game)).collect())
            .build();
        Message::Tournament(Box::new(view))
    }

    /// The `standings` message.
    pub fn standings(&self, codes: &Codes, from: u64) -> Message {
        let from = from.min(self.rows.len() as u64) as usize;
        let next = Some(from + STANDINGS_A_PAGE).filter(|&next| next < self.rows.len());
        let page = Standings::builder()
            .tournament(codes.code(self.tournament.id))
            .standings(self.page(from))
            .maybe_next(next.map(|next| next as u64))
            .build();
        Message::Standings(page)
    }

    fn away(&self, players: &impl Whereabouts) -> Vec<String> {
        let tournament = self.tournament;
        if tournament.is_over() {
            return Vec::new();
        }
        let entrants = self.rows.iter().map(|row| row.entrant);
        let away =
            entrants.filter(|one| !tournament.counts_as_withdrawn(one) && one.is_away(players));
        away.take(STANDINGS_A_PAGE).map(|entrant| entrant.player.name.clone()).collect()
    }

    /// The first of these games, in the order of their better placed players.
    fn leading(
        &self,
        games: impl Iterator<Item = (RoomId, [PlayerId; 2])>,
    ) -> impl Iterator<Item = RoomId> {
        let ranks: HashMap<PlayerId, u64> =
            self.rows.iter().map(|row| (row.entrant.player.id, row.rank)).collect();
        let mut games: Vec<_> = games.filter(|_| !self.tournament.is_over()).collect();
        games.sort_by_cached_key(|(_, players)| players.iter().map(|id| ranks.get(id)).min());
        games.into_iter().take(LISTED_GAMES).map(|(game, _)| game)
    }
}

impl Tournament {
    /// The tournament as a list has it.
    pub fn listing(&self, codes: &Codes) -> TournamentListing {
        TournamentListing::builder()
            .tournament(codes.code(self.id))
            .name(&self.terms.name)
            .status(self.status())
            .entrants(self.entrants.len())
            .format(self.terms.format.kind())
            .aborted(self.progress.stage == Stage::Aborted)
            .winners(self.winners())
            .build()
    }

    fn winners(&self) -> Vec<String> {
        if self.progress.stage != Stage::Finished {
            return Vec::new();
        }
        let rows = self.ranking().rows;
        let leaders = rows.iter().filter(|row| row.rank == 1).map(|row| row.entrant);
        let winners = leaders.filter(|entrant| entrant.points > 0 && !entrant.is_dropped());
        winners.take(LISTED_WINNERS).map(|entrant| entrant.player.name.clone()).collect()
    }
}
