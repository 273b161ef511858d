//! How each entrant of an arena did.

use nimatron_engine::Accuracy;
use nimatron_protocol::{SeatKind, Standing, Tournament};
use serde::Serialize;

use super::conduct::Conduct;
use super::score::Score;

const GAMES_A_MATCH: u64 = 2;

/// The outcome of an arena.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// How many games were played, or were forfeited by an entrant who was set aside during play.
    pub games: u64,
    /// It was stopped before its end.
    pub partial: bool,
    /// The entrants, the winner first.
    pub standings: Vec<Placing>,
    /// The code of its tournament, if one was made.
    #[serde(skip)]
    pub tournament: Option<String>,
}

/// One entrant's results.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Placing {
    /// Their line of the standings, as in any tournament.
    #[serde(flatten)]
    pub standing: Standing,
    /// Their share of the points.
    pub score: Score,
    /// Games that they lost other than on the board.
    pub forfeits: u64,
    /// Why they could not play, or play on.
    pub set_aside: Option<String>,
    /// The code of the first game that they lost from a start that was won for them.
    #[serde(skip)]
    pub thrown_game: Option<String>,
}

/// What the organiser knows of an entrant, beside the standings.
pub(super) struct Record {
    pub name: String,
    pub server_name: String,
    pub conduct: Conduct,
}

impl Results {
    /// The results of a tournament that is over, and has all of its standings.
    pub(super) fn new(tournament: Tournament, records: &[Record]) -> Self {
        let games = games_played(&tournament);
        let placing = |standing: Standing| {
            let record = records.iter().find(|record| record.server_name == standing.name)?;
            Some(Placing::new(standing, record))
        };
        Self {
            games,
            partial: tournament.aborted,
            standings: tournament.standings.into_iter().filter_map(placing).collect(),
            tournament: Some(tournament.tournament),
        }
    }

    pub(super) fn unplayed() -> Self {
        Self { games: 0, partial: true, standings: Vec::new(), tournament: None }
    }

    /// Lets entrants share a rank if only their times differ.
    pub(super) fn rank_without_time(&mut self) {
        for index in 1..self.standings.len() {
            let above = &self.standings[index - 1].standing;
            if is_tied(above, &self.standings[index].standing) {
                self.standings[index].standing.rank = above.rank;
            }
        }
    }

    /// Puts those who have not played at the foot. Each is a name and a reason.
    pub(super) fn add_absentees(&mut self, absentees: Vec<(String, String)>) {
        let rank = self.standings.len() as u64 + 1;
        let has_cross_table = self.standings.iter().any(|one| !one.standing.against.is_empty());
        for (name, reason) in absentees {
            self.standings.push(Placing::absent(rank, name, reason));
        }

        let columns = if has_cross_table { self.standings.len() } else { 0 };
        for placing in &mut self.standings {
            placing.standing.against.resize(columns, 0);
        }
    }
}

impl Placing {
    fn new(mut standing: Standing, record: &Record) -> Self {
        let Record { name, conduct, .. } = record;
        standing.name.clone_from(name);

        let mut forfeits = conduct.forfeits;
        if conduct.set_aside.is_some() {
            // The entrant has seen none of the games that it forfeited afterwards.
            let matches = standing.won + standing.drawn + standing.lost;
            let rounds = matches + u64::from(standing.bye.is_some());
            let games_lost = (rounds * GAMES_A_MATCH).saturating_sub(standing.points);
            forfeits = forfeits.max(games_lost.saturating_sub(conduct.outplayed));
        }

        Self {
            score: Score::of(&standing),
            standing,
            forfeits,
            set_aside: conduct.set_aside.clone(),
            thrown_game: conduct.thrown_game.clone(),
        }
    }

    fn absent(rank: u64, name: String, reason: String) -> Self {
        let standing = Standing::builder()
            .rank(rank)
            .name(name)
            .kind(SeatKind::Bot)
            .points(0)
            .won(0)
            .drawn(0)
            .lost(0)
            .accuracy(Accuracy::default())
            .time_ms(0)
            .against(Vec::new())
            .withdrawn(true)
            .dropped(true)
            .build();
        let score = Score::of(&standing);
        Self { standing, score, forfeits: 0, set_aside: Some(reason), thrown_game: None }
    }
}

/// Whether two entrants are equal in all that ranks them, except their times.
fn is_tied(one: &Standing, other: &Standing) -> bool {
    let totals = |of: &Standing| (of.dropped, of.points, of.opponents_points);
    // The two fractions are compared by multiplying each by the other's denominator.
    let kept = |own: Accuracy, theirs: Accuracy| own.kept * theirs.chances.max(1);
    totals(one) == totals(other)
        && kept(one.accuracy, other.accuracy) == kept(other.accuracy, one.accuracy)
}

pub(super) fn games_played(tournament: &Tournament) -> u64 {
    tournament.matches_done * GAMES_A_MATCH
}
