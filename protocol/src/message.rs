//! What a server may send.

use bon::Builder;
use nimatron_engine::Preset;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Account, Analysed, Answered, Built, Challenge, Class, ClassChat, ClassListing, ClassTask,
    Course, Draft, Ended, Explored, Exported, Hinted, History, Leaderboard, LeftClass, LegalMoves,
    LessonPage, Link, Lobby, Marked, Missed, Moved, Moves, Name, Names, OfferEnded, Placing, Plan,
    Players, Posed, Profile, Progress, Proof, Refusal, RematchOffer, Results, Review, Roster,
    SavedSet, SavedSets, SettingsChanged, Solution, Standings, State, Tabulation, Tasks,
    TasksClosed, Tournament, Tournaments, VERSION, Watched,
};

/// A message from the server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Message {
    /// The connection has a player.
    Welcome(Welcome),
    /// The server's id, and the proof of it.
    Proof(Proof),
    /// A code that brings the player to another device.
    Link(Link),
    /// The player's new name. It goes to each of their connections.
    Renamed(Name),
    /// The player's devices and settings.
    Account(Account),
    /// For a player on the server's own machine: its address on the network has changed.
    Address(InviteAddress),
    /// The server has done something of its own accord, and says why. It answers no request.
    Notice(Notice),
    /// The seek is placed.
    Seeking,
    /// The connection has no seek.
    Cancelled,
    /// All of a game. It may come at any time, and replaces what was known.
    State(Box<State>),
    /// A move, already saved.
    Moved(Box<Moved>),
    /// A result, already saved.
    Ended(Ended),
    /// Someone has begun or ceased to watch one of your games.
    Watched(Watched),
    /// An opponent would like to play again.
    RematchOffer(RematchOffer),
    /// Someone would like to play you.
    Challenge(Box<Challenge>),
    /// A challenge or the offer of a rematch no longer stands.
    OfferEnded(OfferEnded),
    /// Who is here and what is being played.
    Lobby(Lobby),
    /// The named games.
    Presets(Presets),
    /// The position that a `build` describes.
    Built(Built),
    /// The verdict on a position.
    Analysis(Box<Analysed>),
    /// The moves that a position allows.
    Legal(LegalMoves),
    /// One step of help.
    Hint(Box<Hinted>),
    /// A page of a finished game's moves, marked.
    Review(Review),
    /// A quiz question.
    Puzzle(Box<Posed>),
    /// Whether a guess was right, and why.
    Solution(Box<Solution>),
    /// The player's quiz levels and finished steps.
    Progress(Progress),
    /// The list of lessons.
    Course(Course),
    /// A step of the course, as it stands.
    Lesson(Box<LessonPage>),
    /// A position on the analysis board.
    Explored(Box<Explored>),
    /// The values and the lost positions of a game.
    Tabulation(Box<Tabulation>),
    /// The ratings.
    Leaderboard(Box<Leaderboard>),
    /// All of a tournament. It comes again whenever it changes.
    Tournament(Box<Tournament>),
    /// Your own part in a tournament, if your `hello` had `placings`. It comes again when it changes.
    Placing(Box<Placing>),
    /// A page of a tournament's standings.
    Standings(Standings),
    /// A page of the list of tournaments.
    Tournaments(Tournaments),
    /// A tournament that fits the time.
    Plan(Plan),
    /// A class, as its teacher, a pupil or an applicant may see it.
    Class(Box<Class>),
    /// The names in a list of pupils.
    Names(Names),
    /// The names that one can join a class under.
    Roster(Roster),
    /// A class of yours has new settings.
    ClassSettings(SettingsChanged),
    /// You are out of a class.
    LeftClass(LeftClass),
    /// An open task. It may come again, and replaces what was known of it.
    Task(Box<ClassTask>),
    /// Some tasks take no more answers.
    TasksClosed(TasksClosed),
    /// What has come of your try at a task, already saved.
    Answered(Box<Answered>),
    /// One of your pupils has had a try, already saved.
    Marked(Box<Marked>),
    /// A page of a class's results, by pupil.
    Results(Results),
    /// A page of a class's tasks, with its results at each.
    Tasks(Tasks),
    /// A page of a class's results as CSV, or all of a tournament's standings.
    Exported(Exported),
    /// A page of what a class's pupils have said.
    ClassChat(ClassChat),
    /// Tasks with their answers.
    Draft(Draft),
    /// The titles of your saved sets.
    SavedSets(SavedSets),
    /// One of your saved sets.
    SavedSet(SavedSet),
    /// A player spoke.
    Said(Said),
    /// A page of finished games.
    History(History),
    /// The games that ended while the player was away.
    Missed(Missed),
    /// A player's rating and recent results.
    Profile(Box<Profile>),
    /// A page of a game's moves.
    Moves(Moves),
    /// For the host: a page of players.
    Players(Players),
    /// The request is carried out, and there is nothing to tell.
    Done,
    /// The answer to `ping`.
    Pong,
    /// Keeps a quiet connection open. It needs no reply, unless the `hello` promised one.
    Heartbeat,
    /// The server is stopping. Every game is saved, and goes on when it is back.
    Stopping,
    /// A request was refused.
    Error(Refusal),
    /// A message from a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// The player that a connection is.
#[serde_with::skip_serializing_none]
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Welcome {
    /// The protocol version.
    #[builder(default = VERSION)]
    pub version: u64,
    /// The name that was given, which has a suffix if the one asked for was taken.
    pub name: String,
    /// For a new player whose name has a suffix: the name that they asked for.
    pub taken: Option<String>,
    /// The server's id, which stays with its store. Only a `proof` shows that it is true.
    pub server: Option<String>,
    /// The player's secret, for the next `hello`.
    pub token: String,
    /// The codes of the player's unfinished games.
    pub games: Vec<String>,
    /// The codes of the unfinished tournaments that the player is in.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub tournaments: Vec<String>,
    /// The classes that the player teaches or is a pupil of. `watch` shows one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub classes: Vec<ClassListing>,
    /// The address to show in invites, where the server knows better than the client.
    pub address: Option<String>,
    /// On a server with a key: a secret to put in invites, which `hello` takes in the key's place.
    pub pass: Option<String>,
    /// What the host has turned off: `chat`, `hints`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub disabled: Vec<String>,
}

impl std::fmt::Debug for Welcome {
    /// Leaves out the secret.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Welcome")
            .field("name", &self.name)
            .field("games", &self.games)
            .finish_non_exhaustive()
    }
}

/// What replaces the `address` of a `welcome`.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct InviteAddress {
    /// The address to show in invites. There is none while the machine is on no network.
    pub address: Option<String>,
}

/// A sentence to show the player. What it is about comes in the usual messages too.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Notice {
    /// The sentence.
    pub text: String,
    /// The code of a game, if the sentence holds only until that game's next move or its end.
    pub game: Option<String>,
}

/// The games that the server knows by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Presets {
    /// The first of each variant is its usual game.
    pub presets: Vec<Preset>,
}

/// A line of chat. It is plain text, in whatever it is shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Said {
    /// The game's code.
    pub game: String,
    /// The speaker's seat.
    pub seat: usize,
    /// The speaker's name.
    pub name: String,
    /// What they said.
    pub text: String,
}
