//! Fits a tournament to its entrants and the time that they have.

use nimatron_protocol::{self as protocol, ErrorCode, Plan, PlanQuery, Refusal, counted, span};

use super::estimate::Pace;
use super::schedule;
use super::terms::{DURATIONS_MS, Format, MOST_ENTRANTS, too_many_entrants};
use super::timed::OVERTIME_MS;

const MINUTE_MS: u64 = 60_000;

/// Rounds past those that find a winner also sort the places below.
const EXTRA_ROUNDS: u64 = 2;

/// Answers a `plan` request, whose clock has been checked.
pub(crate) fn plan(query: &PlanQuery) -> Result<Plan, Refusal> {
    if query.entrants < 2 || !DURATIONS_MS.contains(&query.available_ms) {
        let why = "A tournament needs at least 2 entrants, and a time of 5 seconds to 24 hours.";
        return Err(Refusal::new(ErrorCode::BadMessage, why));
    }
    if query.entrants > MOST_ENTRANTS as u64 {
        return Err(too_many_entrants());
    }

    let planner = Planner { query };
    let suggested = planner.suggest()?;
    let format = planner.fitted(query.format.unwrap_or(suggested), query.cycles, query.rounds)?;

    let estimate_ms = planner.estimate_ms(format);
    let mut text = planner.describe(format);
    if estimate_ms > query.available_ms {
        text.push_str(" That is more time than you have.");
    }
    Ok(Plan::builder()
        .suggested(suggested)
        .format(format.kind())
        .maybe_rounds(format.rounds())
        .maybe_duration_ms(format.duration_ms())
        .estimate_ms(estimate_ms)
        .text(text)
        .build())
}

struct Planner<'a> {
    query: &'a PlanQuery,
}

impl Planner<'_> {
    /// The fairest format that fits, or else a timed one, which can be the shortest.
    fn suggest(&self) -> Result<protocol::Format, Refusal> {
        let round_robin = self.fitted(protocol::Format::RoundRobin, None, None).ok();
        let swiss = self.fitted(protocol::Format::Swiss, None, None)?;
        let fairest = round_robin.into_iter().chain([swiss]).find(|&format| self.fits(format));
        Ok(fairest.map_or(protocol::Format::Timed, Format::kind))
    }

    /// A format of this kind, in which whatever is not given is chosen to fit.
    fn fitted(
        &self,
        kind: protocol::Format,
        cycles: Option<u64>,
        mut rounds: Option<u64>,
    ) -> Result<Format, Refusal> {
        if kind == protocol::Format::Swiss {
            rounds.get_or_insert_with(|| self.swiss_rounds());
        }
        let duration_ms = (kind == protocol::Format::Timed).then(|| self.duration_ms());
        let format = Format::checked(kind, cycles, rounds, duration_ms)?;
        format.check_entrant_count(self.query.entrants as usize)?;
        Ok(format)
    }

    /// Enough to leave one entrant who has won them all, and a few more if there is time.
    fn swiss_rounds(&self) -> u64 {
        let opponents = self.query.entrants - 1;
        let needed = u64::from(opponents.ilog2()) + 1;
        let most = (needed + EXTRA_ROUNDS).min(opponents);
        let fits = |&rounds: &u64| self.fits(Format::Swiss { rounds });
        (needed..=most).rfind(fits).unwrap_or(needed)
    }

    /// It leaves time for the last matches to end, unless that would leave under a minute.
    fn duration_ms(&self) -> u64 {
        let available_ms = self.query.available_ms;
        if available_ms >= OVERTIME_MS + MINUTE_MS {
            available_ms - OVERTIME_MS
        } else {
            available_ms
        }
    }

    /// A tenth of the time is kept in hand, since an estimate is no bound.
    fn fits(&self, format: Format) -> bool {
        self.estimate_ms(format) <= self.query.available_ms / 10 * 9
    }

    fn estimate_ms(&self, format: Format) -> u64 {
        let pace = Pace::usual(self.query.clock.unwrap_or(format.usual_clock()));
        match format {
            Format::RoundRobin { cycles } => {
                pace.round_robin_ms(cycles * schedule::rounds(self.query.entrants as usize))
            }
            Format::Swiss { rounds } => pace.swiss_ms(rounds),
            Format::Timed { duration_ms } => duration_ms + OVERTIME_MS,
        }
    }

    fn describe(&self, format: Format) -> String {
        let estimate_ms = self.estimate_ms(format);
        let time = span(estimate_ms);
        match format {
            Format::RoundRobin { cycles } => format!(
                "Everyone meets everyone, so each player has {}. It should take about {time}.",
                matches(cycles * (self.query.entrants - 1))
            ),
            Format::Swiss { rounds } => format!(
                "Players with similar scores meet, in {}. It should take about {time}.",
                counted(rounds, "round")
            ),
            Format::Timed { duration_ms } => format!(
                "Whoever is free gets a new match, for {}. There is a winner within {}.",
                span(duration_ms),
                span(estimate_ms.next_multiple_of(MINUTE_MS))
            ),
        }
    }
}

fn matches(count: u64) -> String {
    if count == 1 { "1 match".into() } else { format!("{count} matches") }
}
