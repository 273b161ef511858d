//! The calls about tournaments.

use nimatron_protocol::{
    EntrantRef, Exported, GameRef, Organise, Plan, PlanQuery, Request, Standings, StandingsQuery,
    Tournament, TournamentRef, Tournaments, TournamentsQuery,
};

use super::call::{Call, single};
use super::paging::all_pages;

/// Asks which tournament fits the time that there is.
pub fn plan(query: PlanQuery) -> Call<Plan> {
    single(Request::Plan(query)).needing_newer_server("planning a tournament")
}

/// Makes a tournament.
pub fn organise(terms: Organise) -> Call<Tournament> {
    single(Request::Organise(terms))
}

/// Starts a tournament that we have made.
pub fn start(code: &str) -> Call<Tournament> {
    single(Request::Start(TournamentRef::new(code)))
}

/// Lets no new match begin in a tournament that we have made.
pub fn finish(code: &str) -> Call<Tournament> {
    single(Request::Finish(TournamentRef::new(code))).needing_newer_server("finishing early")
}

/// Calls off a tournament that we have made.
pub fn call_off(code: &str) -> Call<Tournament> {
    // A server of the first release takes its maker's `resign` to mean this, before the start.
    single(Request::CallOff(TournamentRef::new(code))).or_on_old_server(withdraw(code))
}

/// Puts an entrant out of a tournament that we have made.
pub fn drop_entrant(code: &str, name: &str) -> Call<Tournament> {
    let entrant = EntrantRef::builder().tournament(code).name(name).build();
    single(Request::Drop(entrant)).needing_newer_server("dropping an entrant")
}

/// Leaves a tournament. The code must not be a game's, or that game is resigned.
pub fn withdraw(code: &str) -> Call<Tournament> {
    single(Request::Resign(GameRef::new(code)))
}

/// Fills in the standings of a tournament that has more than its message holds.
pub fn all_standings(mut tournament: Tournament) -> Call<Tournament> {
    let page = |code: &str, from| -> Call<Standings> {
        let query = StandingsQuery::builder().tournament(code).from(from).build();
        single(Request::Standings(query))
    };
    let first = page(&tournament.tournament, tournament.standings.len() as u64);
    let pages = all_pages(first, move |so_far| Some(page(&so_far.tournament, so_far.next?)));
    pages.map(|rest| {
        tournament.standings.extend(rest.standings);
        tournament
    })
}

/// Asks for a tournament's standings as CSV.
pub fn export_standings(code: &str) -> Call<Exported> {
    single(Request::ExportStandings(TournamentRef::new(code)))
        .needing_newer_server("standings as CSV")
}

/// Lists at least `wanted` tournaments if there are so many, the latest to be made first.
pub fn tournaments(wanted: usize) -> Call<Tournaments> {
    let page = |before: Option<&String>| {
        single(Request::Tournaments(TournamentsQuery::builder().maybe_before(before).build()))
    };
    let first = page(None).needing_newer_server("a list of tournaments");
    all_pages(first, move |so_far: &Tournaments| {
        let before = so_far.next.as_ref()?;
        (so_far.tournaments.len() < wanted).then(|| page(Some(before)))
    })
}
