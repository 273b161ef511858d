//! What a client may send.

use std::str::FromStr;

use bon::Builder;
use nimatron_engine::{Level, Move, Position};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{
    AccountChanges, Admin, Analyse, Assign, Attempt, Build, ClassChatQuery, ClassRef, Clock,
    DraftQuery, EntrantRef, Explore, Export, Guess, HintQuery, HistoryQuery, LessonQuery, Manage,
    MovesQuery, Name, OpenClass, Organise, Pair, PlanQuery, PositionRef, ProfileQuery, Prove,
    PuzzleQuery, ResultsQuery, RosterText, SavedSet, SeatName, SetRef, StandingsQuery, Strict,
    Tabulate, TaskAnswer, TaskRef, TasksQuery, TournamentRef, TournamentsQuery, VERSION, is_false,
};

/// A message from a client. Each gets exactly one answer, in order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// Begins a connection. Answered with `welcome`, then a `state` for each unfinished game.
    Hello(Hello),
    /// Asks the server to prove its id. Answered with `proof`.
    Prove(Prove),
    /// Asks for a code that brings the player to another device. Answered with `link`.
    Link,
    /// Changes the player's name. Answered with `renamed`.
    Rename(Name),
    /// Asks for the player's devices and settings, after any changes. Answered with `account`.
    Account(AccountChanges),
    /// Revokes the player's other tokens, and their link codes. Answered with `account`.
    SignOutOthers,
    /// Looks for an opponent. Answered with `seeking`; a `state` follows on a match.
    Seek(Seek),
    /// Ends this connection's seek. Answered with `cancelled`.
    Cancel,
    /// Sets up a game. Answered with `state`.
    Create(Create),
    /// Takes an open seat, or returns to one's own. Answered with `state`.
    Join(GameRef),
    /// Follows a game without playing. Answered with `state`.
    Watch(GameRef),
    /// Stops following a game. Answered with `done`.
    Unwatch(GameRef),
    /// Plays a move. Answered with `moved`.
    Move(Play),
    /// Gives up a game, or declines an offer. Answered with `ended`, or `state` if others go on.
    Resign(GameRef),
    /// Offers or accepts another game with the order of play moved on. Answered with its `state`.
    Rematch(GameRef),
    /// Asks who is here and what is being played. Answered with `lobby`.
    Lobby(Follow),
    /// Asks for the named games. Answered with `presets`.
    Presets,
    /// Builds a position from a preset and changes to it. Answered with `built`.
    Build(Build),
    /// Solves a position. Answered with `analysis`.
    Analyse(Analyse),
    /// Asks which moves a position allows. Answered with `legal`.
    Legal(PositionRef),
    /// Asks for help on one's turn, which the table gets to see. Answered with `hint`.
    Hint(HintQuery),
    /// Marks each move of a finished game. Answered with `review`.
    Review(MovesQuery),
    /// Asks for a quiz question. Answered with `puzzle`.
    Puzzle(PuzzleQuery),
    /// Answers a quiz question. Answered with `solution`.
    Guess(Guess),
    /// Asks for the player's quiz levels and finished steps. Answered with `progress`.
    Progress,
    /// Asks for the list of lessons. Answered with `course`.
    Course,
    /// Opens a step of the course, which counts as a hint. Answered with `lesson`.
    Lesson(LessonQuery),
    /// Answers a step of the course, which counts as a hint. Answered with `lesson`.
    Attempt(Attempt),
    /// Judges each move of a position in a line. Answered with `explored`.
    Explore(Explore),
    /// Tabulates the small positions of a game. Answered with `tabulation`.
    Tabulate(Tabulate),
    /// Asks for the ratings. Answered with `leaderboard`.
    Leaderboard,
    /// Makes a tournament. Answered with `tournament`.
    Organise(Organise),
    /// Starts a tournament that one has made. Answered with `tournament`.
    Start(TournamentRef),
    /// Aborts a tournament that one has made, and its games. Answered with `tournament`.
    CallOff(TournamentRef),
    /// Lets no new match begin in a tournament that one has made. Answered with `tournament`.
    Finish(TournamentRef),
    /// Puts an entrant out of a tournament that one has made. Answered with `tournament`.
    Drop(EntrantRef),
    /// Asks for no new match until one joins again. Answered with `tournament`.
    Pause(TournamentRef),
    /// Asks for a page of a tournament's standings. Answered with `standings`.
    Standings(StandingsQuery),
    /// Asks for all of a tournament's standings as CSV. Answered with `exported`.
    ExportStandings(TournamentRef),
    /// Lists the tournaments, finished ones too. Answered with `tournaments`.
    Tournaments(TournamentsQuery),
    /// Asks which tournament fits the time that there is. Answered with `plan`.
    Plan(PlanQuery),
    /// Opens a class, as its teacher. Answered with `class`.
    OpenClass(OpenClass),
    /// Finds the names in a list of pupils. Answered with `names`.
    ReadRoster(RosterText),
    /// Asks which names one can join a class under. Answered with `roster`.
    Roster(ClassRef),
    /// Changes a class that one teaches. Answered with `class`.
    Manage(Manage),
    /// Sets a class some tasks. Answered with `class`.
    Assign(Assign),
    /// Tries a task. Answered with `answered`.
    Answer(TaskAnswer),
    /// Begins the game of a `beat_computer` task, or returns to it. Answered with `state`.
    PlayTask(TaskRef),
    /// Begins a round of games in a class that one teaches. Answered with `class`.
    Pair(Pair),
    /// Asks how each pupil has done. Answered with `results`.
    Results(ResultsQuery),
    /// Asks for a class's tasks, and how it has done at each. Answered with `tasks`.
    Tasks(TasksQuery),
    /// Asks for a class's results as CSV. Answered with `exported`.
    Export(Export),
    /// Asks what a class's pupils have said. Answered with `class_chat`.
    ClassChat(ClassChatQuery),
    /// Makes or checks tasks, and solves them, which counts as a hint. Answered with `draft`.
    Draft(DraftQuery),
    /// Keeps a set of tasks. Answered with `saved_sets`.
    SaveSet(SavedSet),
    /// Lists one's saved sets. Answered with `saved_sets`.
    SavedSets,
    /// Asks for one of them. Answered with `saved_set`.
    SavedSet(SetRef),
    /// Deletes one of them. Answered with `saved_sets`.
    DeleteSet(SetRef),
    /// Says something to a table where one has a seat. Answered with `said`.
    Chat(Chat),
    /// Lists a player's finished games. Answered with `history`.
    History(HistoryQuery),
    /// Lists the games that ended while the player was away. Answered with `missed`.
    Missed,
    /// Asks for a player's rating and recent results. Answered with `profile`.
    Profile(ProfileQuery),
    /// Lists a game's moves. Answered with `moves`.
    Moves(MovesQuery),
    /// A command from the server's host.
    Admin(Admin),
    /// Answered with `pong`.
    Ping,
    /// A request from a newer client.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// Who a connection is.
#[skip_serializing_none]
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Hello {
    /// The protocol version.
    #[builder(default = VERSION)]
    pub version: u64,
    /// What a new player would like to be called. A returning player keeps their name.
    pub name: Option<String>,
    /// The secret from an earlier `welcome`, to be the same player.
    pub token: Option<String>,
    /// A link code in place of a token, to be the player whom it was made for.
    pub link: Option<String>,
    /// The server's key if it has one, or the `pass` that stands for it.
    pub key: Option<String>,
    /// A new player is a program.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub bot: bool,
    /// The client answers each `heartbeat` with a `ping`, so silence means a dead connection.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub heartbeat: bool,
    /// The client wants `watched` whenever the watchers of one of its player's games change.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub watchers: bool,
    /// The client wants `placing` whenever its player's part in a tournament changes.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub placings: bool,
    /// The client only looks on or looks something up. The lobby does not count it as a player, and
    /// no game begins on its account.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub errand: bool,
}

impl std::fmt::Debug for Hello {
    /// Leaves out the secrets.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Hello").field("name", &self.name).finish_non_exhaustive()
    }
}

/// What kind of game a player is looking for. Two seeks match where what they name agrees.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Seek {
    /// Exactly this game.
    #[builder(into)]
    pub position: Option<Strict<Position>>,
    /// The `position` was dealt at random, so another such deal of its variant and ending will do.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub dealt: bool,
    /// Exactly this clock.
    pub clock: Option<Clock>,
    /// With no `position`: any game of these variants. By default, `nim`.
    pub variants: Option<Vec<String>>,
    /// By default, `any`.
    pub opponent: Option<Opponent>,
    /// A rated match, on the server's deal. It meets only another such seek.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub rated: bool,
    /// The last seat of a public game that fits will do too. The answer is then its `state`.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub open_tables: bool,
}

/// Whom a seek will play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Opponent {
    /// People only.
    Human,
    /// Programs only.
    Bot,
    /// Whoever comes.
    #[default]
    Any,
}

impl FromStr for Opponent {
    type Err = String;

    /// Reads the name in any letter case.
    fn from_str(text: &str) -> Result<Self, String> {
        serde_json::from_value(text.trim().to_lowercase().into())
            .map_err(|_| "use human, bot or any".into())
    }
}

/// A game to set up.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Create {
    /// Where it starts.
    #[builder(into)]
    pub position: Strict<Position>,
    /// The seats in order of play. With no `me`, the maker watches.
    pub seats: Vec<SeatRequest>,
    /// Without one, the game is untimed.
    pub clock: Option<Clock>,
    /// Draw the order of play by lot.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub shuffle: bool,
    /// List the open seats in the lobby. Otherwise only those who have the code can join.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub public: bool,
    /// Keep the game out of the lobby once it has started, and its rematches too.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub unlisted: bool,
    /// Makes a retry safe: a later `create` with the same nonce just finds this game.
    pub nonce: Option<u64>,
}

/// Who is to sit in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum SeatRequest {
    /// The game's maker.
    Me,
    /// Whoever joins.
    Open,
    /// The server's own player.
    Ai {
        /// How well it plays.
        level: Level,
    },
    /// One player, who is challenged.
    Player {
        /// Their name.
        name: SeatName,
    },
    /// A second person at the maker's own device, in a game of two.
    HotSeat,
}

/// Names a game.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GameRef {
    /// Its code, in either letter case.
    pub game: String,
    /// Only for `rematch`. Makes a retry safe, as in `create`.
    pub nonce: Option<u64>,
    /// Only for `resign`. A bot gives up since its program has failed, and not by choice.
    #[serde(default, skip_serializing_if = "is_false")]
    pub forfeit: bool,
    /// Only to `join` a class: the name to have in it. With no roster, it is by default one's own.
    /// An empty name has no default.
    #[serde(rename = "as")]
    pub pupil_name: Option<String>,
    /// Only to `join` a class. If another player holds the name, or the class is locked, this asks
    /// the teacher for it.
    #[serde(default, skip_serializing_if = "is_false")]
    pub reclaim: bool,
}

impl GameRef {
    /// The game with this code.
    pub fn new(game: impl Into<String>) -> Self {
        Self { game: game.into(), nonce: None, forfeit: false, pupil_name: None, reclaim: false }
    }

    /// The class with this code, to be joined under a name. The teacher is asked if need be.
    pub fn as_pupil(class: impl Into<String>, name: impl Into<String>) -> Self {
        Self { pupil_name: Some(name.into()), reclaim: true, ..Self::new(class) }
    }
}

/// A move, and the turn that it answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Play {
    /// The game's code.
    pub game: String,
    /// How many moves were made before this one.
    pub ply: u64,
    /// The move.
    #[serde(rename = "move")]
    pub played: Strict<Move>,
}

impl Play {
    /// A move at a ply of a game.
    pub fn new(game: impl Into<String>, ply: u64, played: Move) -> Self {
        Self { game: game.into(), ply, played: played.into() }
    }
}

/// Whether to keep a list current.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Follow {
    /// Unless this is false, the list is sent again whenever it changes.
    pub follow: Option<bool>,
}

/// A line of chat.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Chat {
    /// The game's code.
    pub game: String,
    /// What to say.
    pub text: String,
    /// Makes a retry safe: for ten minutes, a line with the same nonce is not passed on again.
    pub nonce: Option<u64>,
}
