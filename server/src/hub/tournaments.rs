//! The live tournaments: making them, moving them on, and telling their audiences.

use std::collections::BTreeSet;

use nimatron_engine::Board;
use nimatron_protocol::{ErrorCode, Message, Organise, Refusal, Status, is_unprintable};
use rand::RngExt;

use super::matches::{Deal, USUAL_CLOCK};
use super::{Action, Asker, ConnId, Due, Hub};
use crate::codes::GameId;
use crate::config::ms;
use crate::identity::{Player, PlayerId};
use crate::store::Record;
use crate::table::Score;
use crate::tournament::{Stage, Terms, Tournament};

const NAME_CHARS: usize = 64;
const MAX_CYCLES: u64 = 10_000;
const MAX_AT_ONCE: u64 = 32;
const LISTED_GAMES: usize = 100;

/// Changes to the standings are gathered for this long.
const GATHER_MS: u64 = 100;

/// An unfinished tournament, with what is known of it beyond the store.
pub(super) struct Running {
    pub tournament: Tournament,
    /// Connections that follow it, beside those of its entrants.
    pub watchers: BTreeSet<ConnId>,
    pub games: BTreeSet<GameId>,
    /// When it is called off, if nobody has started it.
    expires_ms: u64,
    /// When the standings are next sent.
    news_ms: Option<u64>,
}

impl Hub {
    pub(super) fn organise(
        &mut self,
        asker: &Asker,
        player: &Player,
        organise: Organise,
    ) -> Result<(), Refusal> {
        let terms = self.terms(player, organise)?;
        let all = self.tournaments.values().map(|running| &running.tournament);
        let own: Vec<&Tournament> = all.filter(|made| made.terms.maker.id == player.id).collect();
        if let Some(made) =
            own.iter().find(|made| terms.nonce.is_some() && made.terms.nonce == terms.nonce)
        {
            return self.at_tournament(asker, player, made.id, &Action::Watch);
        }
        let limits = &self.config.limits;
        if own.len() >= limits.tournaments_per_player
            || self.tournaments.len() >= limits.tournaments
        {
            let why = "There are too many unfinished tournaments; finish one, or call one off.";
            return Err(Refusal::new(ErrorCode::LimitReached, why));
        }
        let id = self.next_game;
        self.next_game.0 += 1;
        self.install_tournament(Tournament::new(id, terms));
        self.change_tournament(asker, id, |_| Ok(()))
    }

    fn terms(&mut self, maker: &Player, asked: Organise) -> Result<Terms, Refusal> {
        self.check_clock(asked.clock)?;
        let terms = Terms {
            name: asked
                .name
                .map_or_else(|| format!("{}'s tournament", maker.name), |name| name.trim().into()),
            maker: maker.clone(),
            nonce: asked.nonce,
            variant: asked.variant.unwrap_or_else(|| "nim".into()),
            ending: asked.ending,
            clock: asked.clock.unwrap_or(USUAL_CLOCK),
            cycles: asked.cycles.unwrap_or(1),
            at_once: asked.at_once.unwrap_or(1),
            seed: asked.seed.unwrap_or_else(|| self.dice.random()),
        };
        let (code, why) = if !(1..=NAME_CHARS).contains(&terms.name.chars().count())
            || terms.name.contains(is_unprintable)
        {
            (
                ErrorCode::BadName,
                format!("A tournament's name has 1 to {NAME_CHARS} printable characters."),
            )
        } else if !(1..=MAX_CYCLES).contains(&terms.cycles) {
            (ErrorCode::BadMessage, format!("Each pair can meet 1 to {MAX_CYCLES} times."))
        } else if !(1..=MAX_AT_ONCE).contains(&terms.at_once) {
            (
                ErrorCode::BadMessage,
                format!("An entrant can play 1 to {MAX_AT_ONCE} matches at once."),
            )
        } else if !Board::VARIANTS.contains(&terms.variant.as_str()) {
            (
                ErrorCode::BadPosition,
                format!("There is no such variant; try {}.", Board::VARIANTS.join(", ")),
            )
        } else {
            return Ok(terms);
        };
        Err(Refusal::new(code, why))
    }

    /// Takes on a tournament, new or recovered.
    pub(super) fn install_tournament(&mut self, tournament: Tournament) {
        let (id, expires_ms) = (tournament.id, self.now.mono_ms + ms(self.config.limits.deserted));
        if tournament.stage == Stage::Waiting {
            self.deadlines.insert((expires_ms, Due::Unstarted(id)));
        }
        let (watchers, games) = Default::default();
        self.tournaments
            .insert(id, Running { tournament, watchers, games, expires_ms, news_ms: None });
    }

    pub(super) fn at_tournament(
        &mut self,
        asker: &Asker,
        player: &Player,
        id: GameId,
        action: &Action,
    ) -> Result<(), Refusal> {
        if matches!(action, Action::Watch) {
            self.check_watching(asker.conn, id)?;
            self.show_tournament(asker, id);
            return Ok(());
        }
        self.change_tournament(asker, id, |tournament| act(tournament, player, action))?;
        if matches!(action, Action::Resign) {
            self.forfeit_matches(id, player.id);
        }
        Ok(())
    }

    pub(super) fn at_finished_tournament(
        &mut self,
        asker: &Asker,
        player: &Player,
        mut tournament: Tournament,
        action: &Action,
    ) -> Result<(), Refusal> {
        act(&mut tournament, player, action)?;
        self.out.answer(asker, &tournament.message(&self.codes, Vec::new()));
        Ok(())
    }

    fn change_tournament(
        &mut self,
        asker: &Asker,
        id: GameId,
        change: impl FnOnce(&mut Tournament) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        change(&mut self.running(id).tournament)?;
        self.show_tournament(asker, id);
        self.move_on(id);
        Ok(())
    }

    /// Answers with the standings, and has the connection follow them.
    fn show_tournament(&mut self, asker: &Asker, id: GameId) {
        if self.running(id).watchers.insert(asker.conn) {
            self.connections
                .entry(asker.conn)
                .and_modify(|connection| connection.watching.push(id));
        }
        let standings = self.standings(id);
        self.out.answer(asker, &standings);
    }

    /// Resigns a withdrawn player's games, and then the second games that follow those.
    fn forfeit_matches(&mut self, id: GameId, player: PlayerId) {
        while let Some(running) = self.tournaments.get(&id)
            && let Some((game, events)) = running.games.iter().find_map(|&game| {
                Some((game, self.tables[&game].table.resign(player, self.moment(game)).ok()?))
            })
        {
            self.record(game, events, None);
        }
    }

    /// Takes a player out of every tournament.
    pub(super) fn withdraw_everywhere(&mut self, player: PlayerId) {
        for id in self.tournaments_of(player) {
            drop(self.running(id).tournament.withdraw(player));
            self.move_on(id);
            self.forfeit_matches(id, player);
        }
    }

    pub(super) fn tournaments_of(&self, player: PlayerId) -> Vec<GameId> {
        let entered = self.tournaments.iter().filter(|(_, running)| running.tournament.has(player));
        entered.map(|(&id, _)| id).collect()
    }

    /// One who has deserted a match is withdrawn, or each opponent would wait for them in turn.
    pub(super) fn match_ended(
        &mut self,
        id: GameId,
        players: [PlayerId; 2],
        scores: [Score; 2],
        deserter: Option<PlayerId>,
    ) {
        let Some(Running { tournament, .. }) = self.tournaments.get_mut(&id) else { return };
        tournament.report(players, scores);
        drop(deserter.map(|player| tournament.withdraw(player)));
        self.move_on(id);
    }

    /// Ends a tournament with the standings as they are, and aborts its games.
    pub(super) fn call_off(&mut self, id: GameId) {
        let running = self.running(id);
        running.tournament.stage = Stage::Aborted;
        let games = std::mem::take(&mut running.games);
        self.move_on(id);
        games.into_iter().for_each(|game| self.abort(game));
    }

    /// After any change: begins the matches that can begin, saves, and has the news sent.
    fn move_on(&mut self, id: GameId) {
        let (now, running) = (self.now, self.running(id));
        let pairings = running.tournament.advance();
        let (tournament, expires_ms) = (Box::new(running.tournament.clone()), running.expires_ms);
        let news_ms = *running.news_ms.get_or_insert(now.mono_ms + GATHER_MS);
        self.deadlines.insert((news_ms, Due::Standings(id)));
        if tournament.stage != Stage::Waiting {
            self.deadlines.remove(&(expires_ms, Due::Unstarted(id)));
        }
        let terms = &tournament.terms;
        for pairing in pairings {
            // Every match of a round has the same deal.
            let seed = terms.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(pairing.round);
            let deal = Deal { variant: &terms.variant, ending: terms.ending, seed };
            self.begin_match(pairing.players, &deal, terms.clock, Some(id));
        }
        if tournament.status() == Status::Over {
            self.tell_standings(id);
            self.deadlines.remove(&(news_ms, Due::Standings(id)));
            let watchers = self.tournaments.remove(&id).map(|running| running.watchers);
            watchers.into_iter().flatten().for_each(|conn| self.remove_watcher(conn, id));
        }
        self.lobby_changed();
        self.out.records.push(Record::Tournament { tournament, at_ms: now.unix_ms });
    }

    pub(super) fn tell_standings(&mut self, id: GameId) {
        self.running(id).news_ms = None;
        let (running, standings) = (&self.tournaments[&id], self.standings(id));
        let members =
            running.tournament.players().filter_map(|player| self.members.get(&player.id));
        let mut audience = running.watchers.clone();
        audience.extend(members.flat_map(|member| &member.conns));
        self.out.tell(audience, &standings, None);
    }

    pub(super) fn standings(&self, id: GameId) -> Message {
        let running = &self.tournaments[&id];
        let playing = running.games.iter().take(LISTED_GAMES).map(|&game| self.codes.code(game));
        running.tournament.message(&self.codes, playing.collect())
    }

    fn running(&mut self, id: GameId) -> &mut Running {
        self.tournaments.get_mut(&id).expect("the tournament is live")
    }
}

fn act(tournament: &mut Tournament, player: &Player, action: &Action) -> Result<(), Refusal> {
    match action {
        Action::Watch => Ok(()),
        Action::Join => tournament.enter(player),
        Action::Resign => tournament.withdraw(player.id),
        Action::Start => tournament.start(player.id),
        _ => Err(Refusal::new(
            ErrorCode::NoSuchGame,
            "That is the code of a tournament, not of a game.",
        )),
    }
}
