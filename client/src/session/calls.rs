//! The questions that a client can put to a server, each with the type of its answer.
//!
//! A new request needs a function here. A new kind of answer also needs a line in `answers!`.

use nimatron_protocol::{
    Account, AccountChanges, Admin, AdminCommand, Analyse, Analysed, Assign, Attempt, Built, Class,
    ClassRef, Course, Create, Explore, Explored, Export, ExportBy, Exported, Follow, GameRef,
    Guess, HintQuery, Hinted, History, HistoryQuery, Leaderboard, LegalMoves, LessonPage,
    LessonQuery, Link, Lobby, Mark, Message, Moves, MovesQuery, OpenClass, PastMove, Plan, Players,
    Posed, Position, PositionRef, PositionSpec, Presets, Profile, ProfileQuery, PuzzleQuery,
    Request, Results, ResultsQuery, Review, Roster, Solution, Standings, State, Tasks, TasksQuery,
    Tournament, Tournaments,
};

pub use super::tournament_calls::*;

use super::call::{Answer, Call, Progress, single};
use super::choice::GameChoice;
use super::paging::{Page, all_pages, one_more};
use crate::Error;

/// The most games that the server puts on a page of history.
const HISTORY_PAGE: u64 = 100;

/// The most moves of a reviewed game that go to the analysis board.
const ANALYSED_MOVES: usize = 200;

/// Says, for each type of answer, which message holds it.
macro_rules! answers {
    ($($answer:ty: $message:pat => $contents:expr),* $(,)?) => {$(
        impl Answer for $answer {
            fn from_message(message: Message) -> Option<Self> {
                match message {
                    $message => Some($contents),
                    _ => None,
                }
            }
        }
    )*};
}

answers! {
    (): Message::Done => (),
    Account: Message::Account(account) => account,
    Analysed: Message::Analysis(analysed) => *analysed,
    Built: Message::Built(built) => built,
    Class: Message::Class(class) => *class,
    Course: Message::Course(course) => course,
    Explored: Message::Explored(explored) => *explored,
    Exported: Message::Exported(page) => page,
    Hinted: Message::Hint(hinted) => *hinted,
    History: Message::History(page) => page,
    Leaderboard: Message::Leaderboard(board) => *board,
    LegalMoves: Message::Legal(moves) => moves,
    LessonPage: Message::Lesson(page) => *page,
    Link: Message::Link(link) => link,
    Lobby: Message::Lobby(lobby) => lobby,
    Moves: Message::Moves(page) => page,
    Players: Message::Players(page) => page,
    Plan: Message::Plan(plan) => plan,
    Posed: Message::Puzzle(posed) => *posed,
    Presets: Message::Presets(presets) => presets,
    Profile: Message::Profile(profile) => *profile,
    Results: Message::Results(page) => page,
    Review: Message::Review(page) => page,
    Roster: Message::Roster(roster) => roster,
    Solution: Message::Solution(solution) => *solution,
    Standings: Message::Standings(page) => page,
    State: Message::State(state) => *state,
    Tasks: Message::Tasks(page) => page,
    Tournament: Message::Tournament(tournament) => *tournament,
    Tournaments: Message::Tournaments(page) => page,
}

/// Asks for a code that brings the player to another device.
pub fn link() -> Call<Link> {
    single(Request::Link)
}

/// Asks for the player's devices and settings.
pub fn account() -> Call<Account> {
    single(Request::Account(AccountChanges::default()))
}

/// Says whether others may challenge the player.
pub fn take_challenges(challenges: bool) -> Call<Account> {
    single(Request::Account(AccountChanges::builder().challenges(challenges).build()))
}

/// Signs the player's other devices out.
pub fn sign_out_others() -> Call<Account> {
    single(Request::SignOutOthers)
}

/// Asks for a player's rating and recent results. With no name, our own.
pub fn profile(name: Option<&str>) -> Call<Profile> {
    single(Request::Profile(ProfileQuery::builder().maybe_name(name).build()))
}

/// Asks who is here and what is being played, once.
pub fn lobby() -> Call<Lobby> {
    single(Request::Lobby(Follow::builder().follow(false).build()))
}

/// Asks for the games that the server knows by name.
pub fn presets() -> Call<Presets> {
    single(Request::Presets)
}

/// Has the server build the position that a choice means.
pub fn build(choice: &GameChoice) -> Call<Built> {
    single(choice.request()).or_on_old_server(build_from_presets(choice.spec()))
}

/// Builds a position from the presets of a server that does not know `build`.
fn build_from_presets(spec: PositionSpec) -> Call<Built> {
    presets().then(move |listed| match spec.resolve(&listed.presets) {
        Ok(position) => Progress::Continue(legal(position.clone()).map(move |moves| {
            Built::builder().position(position).rules(moves.rules).dealt(spec.is_dealt()).build()
        })),
        Err(why) => Progress::Failed(Error::Setup(why.to_string())),
    })
}

/// Makes a game.
pub fn create(game: Create) -> Call<State> {
    single(Request::Create(game))
}

/// Asks for a game's state, and follows the game if it is unfinished.
pub fn watch(code: &str) -> Call<State> {
    single(Request::Watch(GameRef::new(code)))
}

/// Asks which moves a position allows.
pub fn legal(position: Position) -> Call<LegalMoves> {
    single(Request::Legal(PositionRef::new(position)))
}

/// Has the server solve a position.
pub fn analyse(question: Analyse) -> Call<Analysed> {
    single(Request::Analyse(question))
}

/// Asks for one step of help with our turn in a game.
pub fn hint(code: &str, step: u8) -> Call<Hinted> {
    single(Request::Hint(HintQuery::builder().game(code).step(step).build()))
}

/// Asks for a quiz question.
pub fn puzzle(query: PuzzleQuery) -> Call<Posed> {
    single(Request::Puzzle(query))
}

/// Answers a quiz question.
pub fn guess(guess: Guess) -> Call<Solution> {
    single(Request::Guess(guess))
}

/// Asks for the list of lessons.
pub fn course() -> Call<Course> {
    single(Request::Course).needing_newer_server("the course")
}

/// Opens a step of the course.
pub fn lesson(query: LessonQuery) -> Call<LessonPage> {
    single(Request::Lesson(query)).needing_newer_server("the course")
}

/// Answers a step of the course.
pub fn attempt(attempt: Attempt) -> Call<LessonPage> {
    single(Request::Attempt(attempt))
}

/// Has the server judge each move of a position in a line.
pub fn explore(line: Explore) -> Call<Explored> {
    single(Request::Explore(line)).needing_newer_server("the analysis board")
}

/// Asks for the ratings.
pub fn leaderboard() -> Call<Leaderboard> {
    single(Request::Leaderboard)
}

/// Opens a class, as its teacher.
pub fn open_class(class: OpenClass) -> Call<Class> {
    single(Request::OpenClass(class)).needing_newer_server("classes")
}

/// Asks which names a class can be joined under.
pub fn roster(class: &str) -> Call<Roster> {
    single(Request::Roster(ClassRef::new(class)))
}

/// Sets a class that we teach some tasks.
pub fn assign(set: Assign) -> Call<Class> {
    single(Request::Assign(set)).needing_newer_server("classes")
}

/// Asks how each pupil of a class that we teach has done.
pub fn results(class: &str) -> Call<Results> {
    let class = class.to_owned();
    numbered_pages(
        move |from| {
            Request::Results(ResultsQuery::builder().class(&class).maybe_from(from).build())
        },
        |page: &Results| page.next,
    )
}

/// Asks for all of that class's tasks, with how it has done at each.
pub fn tasks(class: &str) -> Call<Tasks> {
    let class = class.to_owned();
    numbered_pages(
        move |from| Request::Tasks(TasksQuery::builder().class(&class).maybe_from(from).build()),
        |page: &Tasks| page.next,
    )
}

/// Asks for that class's results as CSV.
pub fn export(class: &str, by: ExportBy) -> Call<Exported> {
    let class = class.to_owned();
    numbered_pages(
        move |from| {
            Request::Export(Export::builder().class(&class).by(by).maybe_from(from).build())
        },
        |page: &Exported| page.next,
    )
}

/// Fetches all the pages of a class's list. Each one's request is made from the `next` before it.
fn numbered_pages<P: Page + Answer>(
    request: impl Fn(Option<u64>) -> Request + Send + 'static,
    next: fn(&P) -> Option<u64>,
) -> Call<P> {
    let first = single(request(None)).needing_newer_server("classes");
    all_pages(first, move |so_far| next(so_far).map(|from| single(request(Some(from)))))
}

/// Asks for one page of finished games.
pub fn history_page(query: HistoryQuery) -> Call<History> {
    single(Request::History(query))
}

/// Adds the next page to our own history; `None` if it has no more.
pub fn more_history(so_far: &History) -> Option<Call<History>> {
    let query = HistoryQuery::builder().before(so_far.next.as_ref()?).build();
    Some(one_more(so_far.clone(), history_page(query)))
}

/// Asks for up to `most` of a player's finished games, the latest first. With no name, our own.
pub fn history(name: Option<&str>, most: u64) -> Call<History> {
    history_pages(HistoryQuery::builder().maybe_name(name).build(), most)
}

/// Asks for all of a tournament's finished games, the latest first.
pub fn tournament_games(code: &str) -> Call<History> {
    history_pages(HistoryQuery::builder().tournament(code).build(), u64::MAX)
}

fn history_pages(whose: HistoryQuery, most: u64) -> Call<History> {
    let page = move |before: Option<&String>, wanted: u64| {
        let mut query = whose.clone();
        query.before = before.cloned();
        query.limit = Some(wanted.min(HISTORY_PAGE));
        history_page(query)
    };

    all_pages(page(None, most), move |so_far| {
        let before = so_far.next.as_ref()?;
        let wanted = most.saturating_sub(so_far.games.len() as u64);
        (wanted > 0).then(|| page(Some(before), wanted))
    })
}

/// Asks for the moves of a game that come after the first `from`, up to the ply `to`.
pub fn moves(code: &str, from: u64, to: u64) -> Call<Vec<PastMove>> {
    let page = |code: &str, from| -> Call<Moves> {
        single(Request::Moves(MovesQuery::builder().game(code).from(from).build()))
    };

    let pages = all_pages(page(code, from), move |so_far| {
        let from = so_far.next.filter(|&from| from < to)?;
        Some(page(&so_far.game, from))
    });
    pages.map(move |all| all.moves.into_iter().filter(|past| past.ply <= to).collect())
}

/// A game's state, and all the moves that led to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameRecord {
    /// The game.
    pub state: State,
    /// Its moves, in order.
    pub moves: Vec<PastMove>,
}

/// Asks for a game's state and moves, whether or not it has ended.
pub fn record(code: &str) -> Call<GameRecord> {
    watch(code).then(|state| {
        if state.ply == 0 {
            return Progress::Done(GameRecord { state, moves: Vec::new() });
        }
        let all_moves = moves(&state.game, 0, state.ply);
        Progress::Continue(all_moves.map(|moves| GameRecord { state, moves }))
    })
}

/// A finished game, with each of its moves marked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedGame {
    /// The game.
    pub state: State,
    /// Its review, with all the moves.
    pub review: Review,
}

impl ReviewedGame {
    /// The position in which the move with this index, from 0, was made.
    pub fn position_before(&self, index: usize) -> Option<&Position> {
        match index.checked_sub(1) {
            Some(earlier) => self.review.moves.get(earlier).map(|marked| &marked.past.position),
            None => self.state.start.as_ref(),
        }
    }

    /// The same position, if its mover is known to have had a win, so that it is worth a retry.
    pub fn won_position_before(&self, index: usize) -> Option<&Position> {
        let mark = self.review.moves.get(index)?.mark;
        self.position_before(index).filter(|_| matches!(mark, Mark::Kept | Mark::Mistake))
    }

    /// The game for the analysis board, before the move with this index. Of a long game it has only
    /// the moves nearby. A game of more than two has none, since that board is for two.
    pub fn line_at(&self, index: usize) -> Option<Explore> {
        let first = index - index % ANALYSED_MOVES;
        let start = self.position_before(first).filter(|_| self.state.seats.len() == 2)?;
        let moves = self.review.moves.iter().skip(first).take(ANALYSED_MOVES);
        Some(Explore::line(
            start.clone(),
            moves.map(|marked| marked.past.played.clone()),
            index - first,
        ))
    }
}

/// Asks for a finished game's whole review, and for its state.
pub fn review(code: &str) -> Call<ReviewedGame> {
    let page = |code: &str, from: Option<u64>| -> Call<Review> {
        single(Request::Review(MovesQuery::builder().game(code).maybe_from(from).build()))
    };

    let pages = all_pages(page(code, None), move |so_far| {
        so_far.next.map(|from| page(&so_far.game, Some(from)))
    });
    pages.then(|review| {
        Progress::Continue(watch(&review.game).map(|state| ReviewedGame { state, review }))
    })
}

/// Gives one of the host's commands that is answered with `done`. `key` is the admin key.
pub fn admin(key: &str, command: AdminCommand) -> Call<()> {
    single(admin_request(key, command))
}

/// Asks, as the host, for a link code for the player of this name.
pub fn link_for(key: &str, name: &str) -> Call<Link> {
    single(admin_request(key, AdminCommand::Link { name: name.into() }))
}

/// Asks, as the host, for all the players who are connected or in a game.
pub fn players(key: &str) -> Call<Players> {
    let key = key.to_owned();
    let page = move |from| single(admin_request(&key, AdminCommand::Players { from }));
    all_pages(page(0), move |so_far: &Players| so_far.next.map(&page))
}

fn admin_request(key: &str, command: AdminCommand) -> Request {
    Request::Admin(Admin::builder().key(key).command(command).build())
}
