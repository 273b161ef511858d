//! Jobs, which are work too slow for the hub to do itself, and their results.
//!
//! A job carries a ticket, and its result comes back with the same one. What the hub means to do
//! with the result stays in the hub.

use std::collections::HashMap;
use std::sync::Weak;

use nimatron_engine::Game;
use nimatron_protocol::{
    Account, Attempt, DraftQuery, Explore, ExportBy, Guess, LessonQuery, Level, Message, Move,
    NewTask, Refusal, TaskResult,
};

use super::{
    Given, Membership, NamedPlayer, Owner, Player, PlayerId, ProgressChange, PuzzleName, Question,
    RoomId, SecretHash, Table, Text, Tournament, Try,
};

/// Pairs a result with its job. It means nothing outside the hub.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ticket(pub u64);

/// Work for a worker thread.
pub(crate) struct Job {
    pub ticket: Ticket,
    pub owner: Owner,
    /// The hub holds the other end for as long as it waits for the result.
    pub interest: Weak<()>,
    pub task: Task,
}

impl Job {
    /// Whether anyone still waits for the result. If not, the job is skipped, and has none.
    pub fn is_wanted(&self) -> bool {
        self.interest.strong_count() > 0
    }
}

/// What a worker is to do. Each task gives an `Answer`, unless it says otherwise.
pub(crate) enum Task {
    Search(Search),
    /// Gives `Room`.
    LoadRoom(RoomId),
    /// The same, but for a game it loads the last that was played of its rematches, if any was.
    LoadLatestRematch(RoomId),
    /// Finds a player for each of these names. Gives `NamedPlayers`.
    FindPlayers(Vec<String>),
    History {
        of: HistoryOf,
        /// The game that the page follows.
        before: Option<RoomId>,
        limit: Option<u64>,
    },
    Profile {
        name: String,
        caller: PlayerId,
    },
    Moves(MovesPage),
    Review(MovesPage),
    Leaderboard {
        caller: PlayerId,
    },
    Tournaments {
        /// The tournament that the page follows.
        before: Option<RoomId>,
    },
    Legal(Game),
    Progress(PlayerId),
    Course(PlayerId),
    /// A step that is begun afresh takes the seed. Gives `Progressed`.
    Lesson {
        player: PlayerId,
        query: LessonQuery,
        seed: u64,
    },
    /// Gives `Progressed`.
    Attempt(Attempt),
    Puzzle(PuzzleName),
    /// Gives `Progressed`.
    Guess(Guess),
    /// Finds the names in a list of pupils.
    ReadRoster(String),
    Draft(DraftQuery),
    ReadClass {
        class: RoomId,
        reading: ClassReading,
    },
    /// Counts the tasks that each pupil of a class had right at the first try. Gives `Levels`.
    Levels(RoomId),
    SavedSets(PlayerId),
    SavedSet {
        player: PlayerId,
        title: String,
    },
}

/// A page that a teacher asks for. Each `from` and `before` is the `next` of the page before.
pub(crate) enum ClassReading {
    Results { set: Option<u64>, from: Option<u64> },
    Tasks { from: Option<u64> },
    Export { by: ExportBy, from: Option<u64> },
    Chat { before: Option<u64> },
}

/// Whose finished games.
pub(crate) enum HistoryOf {
    Player(Player),
    Name(String),
    Tournament(RoomId),
}

/// A task that needs only the engine, and whose work a budget bounds.
pub(crate) enum Search {
    /// Gives `Move`.
    AiMove(AiTurn),
    /// The same, but only if it takes next to no search. Gives `Move`, or else `TooSlow`.
    QuickAiMove(AiTurn),
    /// Can `hard` be perfect all through this game? Gives `IsSolved`.
    IsSolved {
        game: Game,
        players: usize,
    },
    /// Solves a position, and with `explain_for` also explains it for that many players.
    Analyse {
        game: Game,
        explain_for: Option<usize>,
    },
    Hint {
        turn: HintTurn,
        step: u8,
    },
    Explore(Explore),
    Tabulate {
        game: Game,
        rows: usize,
        largest: u64,
    },
    /// Checks that a set's tasks can be marked. Gives `Questions`.
    CheckTasks(Vec<NewTask>),
    /// Marks a pupil's answer, and says why if it `explains`. Gives `Marked`.
    Mark {
        game: Game,
        given: Given,
        explains: bool,
    },
}

/// A turn that the AI is to play.
pub(crate) struct AiTurn {
    pub game: Game,
    pub level: Level,
    pub players: usize,
    pub seed: u64,
}

/// A turn that a player wants help with.
pub(crate) struct HintTurn {
    pub code: String,
    pub ply: u64,
    pub game: Game,
    pub players: usize,
}

/// Which moves of which game.
pub(crate) struct MovesPage {
    pub game: RoomId,
    pub from: Option<u64>,
    pub limit: Option<u64>,
    /// The asker's parts in classes, which decide whether they may see a class's game.
    pub memberships: Vec<Membership>,
}

/// What comes back for a job.
pub(crate) struct JobResult {
    pub ticket: Ticket,
    pub output: Result<JobOutput, Refusal>,
}

/// What a job has found. Each kind of job says which of these it gives.
pub(crate) enum JobOutput {
    /// The whole answer to a request, without its `re`.
    Answer(Text),
    /// The same, to be sent once a change to the player's progress is saved.
    Progressed {
        answer: Text,
        change: ProgressChange,
    },
    Puzzle(PuzzleName),
    Questions(Vec<Question>),
    Marked {
        marked: Try,
        text: String,
    },
    /// A pupil's result at a task, after a try that may only have repeated their latest.
    Tried {
        result: TaskResult,
        is_new: bool,
    },
    TaskResults(Vec<TaskResult>),
    Levels(HashMap<PlayerId, u64>),
    Move(Move),
    IsSolved(bool),
    Room(FinishedRoom),
    RoomId(Option<RoomId>),
    Player(Option<Player>),
    NamedPlayers(Vec<Option<NamedPlayer>>),
    SignedOut {
        revoked: Vec<SecretHash>,
        account: Account,
    },
    Swept {
        has_more: bool,
    },
    TooSlow,
}

impl JobOutput {
    pub fn progressed(answer: &Message, change: ProgressChange) -> Self {
        Self::Progressed { answer: answer.encode(None).into(), change }
    }
}

impl From<Message> for JobOutput {
    /// The answer is encoded here, which spares the hub that work.
    fn from(answer: Message) -> Self {
        Self::Answer(answer.encode(None).into())
    }
}

/// A room that has ended, as the store has it.
pub(crate) enum FinishedRoom {
    Game(Box<Table>),
    Tournament(Box<Tournament>),
}
