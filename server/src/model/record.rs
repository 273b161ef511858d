//! What the hub gives the store to save, and what it gets back at a start.

use std::collections::HashSet;

use nimatron_protocol::{AccountChanges, PuzzleQuery, SavedSet};

use super::{
    Class, ClassRecord, Codes, DueSnapshot, GameEvent, LinkCode, Player, PlayerId, ProgressChange,
    RetryKey, RoomId, Score, SecretHash, SigningKey, Summary, Table, Text, Ticket, Tournament,
    TournamentChange, Try,
};

/// One part of a commit. Each `at_ms` is a Unix time.
pub(crate) enum Record {
    /// The `number`th event of a game, counting from 0.
    GameEvent {
        game: RoomId,
        number: u64,
        event: GameEvent,
    },
    /// A long game as its latest event has left it.
    Snapshot(Box<DueSnapshot>),
    /// A game has had its last event, and goes into its players' histories.
    GameEnded {
        game: RoomId,
        summary: Box<Summary>,
        at_ms: u64,
    },
    /// A game has ended while this player was away, and they are to hear of it on their return.
    GameMissed {
        game: RoomId,
        player: PlayerId,
    },
    /// A rated match has ended with this game, and changes both ratings.
    MatchEnded {
        game: RoomId,
        players: [Player; 2],
        scores: [Score; 2],
        at_ms: u64,
    },
    Tournament {
        change: Box<TournamentChange>,
        at_ms: u64,
    },
    Class {
        class: RoomId,
        record: ClassRecord,
    },
    /// A request with a nonce has led to this room.
    RetryKey {
        key: RetryKey,
        room: RoomId,
    },
    /// Work whose result the hub waits for.
    Job {
        ticket: Ticket,
        job: StoreJob,
    },
}

impl Record {
    /// Whether it deletes what must leave no trace on the disk.
    pub fn erases(&self) -> bool {
        use ClassRecord::{Erased, PupilErased};
        matches!(self, Self::Class { record: PupilErased(_) | Erased, .. })
    }

    pub fn is_sweep(&self) -> bool {
        matches!(self, Self::Job { job: StoreJob::Sweep(_), .. })
    }
}

/// A job that is done inside a commit. So it sees every record before it, and the results of such
/// jobs reach the hub in the order in which it asked.
pub(crate) enum StoreJob {
    /// Finds or makes a player. Gives `Player`.
    SignIn { claim: Claim, at_ms: u64 },
    /// Saves a link code for the player of a device. Gives `Answer`.
    Link { device: Device, link: NewLink },
    /// The same for the player of a name, at the host's command.
    LinkByName { name: String, link: NewLink },
    /// Gives a player a name that nobody else has. Gives `Player`.
    Rename { player: PlayerId, name: String },
    /// Changes a player's settings. Gives `Answer`.
    ChangeAccount { player: PlayerId, changes: AccountChanges },
    /// Revokes all of a player's tokens but this device's. Gives `SignedOut`.
    SignOutOthers(Device),
    /// Lists the games that a player has missed, and forgets them. Gives `Answer`.
    TakeMissed(PlayerId),
    /// Chooses a player's next puzzle, which may be made from the random number. Gives `Puzzle`.
    ChoosePuzzle { player: PlayerId, query: PuzzleQuery, random: u64 },
    /// Saves a change to a player's progress. Gives back the `Answer` that tells of it.
    SaveProgress { player: PlayerId, change: ProgressChange, answer: Text },
    /// Adds a try to a pupil's others at a task. Gives `Tried`.
    SaveTry(PupilTry),
    /// Finds how a pupil has done at the open tasks. Gives `TaskResults`.
    OpenResults(PlayerId),
    /// Keeps a teacher's set, in place of any that has its title. Gives `Answer`.
    SaveSet { player: PlayerId, set: SavedSet },
    /// Gives `Answer`.
    DeleteSet { player: PlayerId, title: String },
    /// Marks the player of this name as removed, so that their token is refused. Gives `Player`.
    RemovePlayer { name: String },
    /// Finds the room that a request has led to before. Gives `RoomId`.
    FindRetryKey(RetryKey),
    /// Deletes a slice of what has expired. Gives `Swept`. A batch must not have two, since both
    /// would read the same rows before either had deleted them.
    Sweep(Sweep),
}

/// A try to save.
pub(crate) struct PupilTry {
    pub class: RoomId,
    pub pupil: PlayerId,
    pub task: u64,
    pub marked: Try,
    pub time_ms: u64,
}

/// Who a `hello` says that it is.
pub(crate) enum Claim {
    New {
        token: SecretHash,
        name: String,
        bot: bool,
    },
    Returning {
        token: SecretHash,
    },
    /// Whoever a link code was made for, on a device that is to have this token.
    Linked {
        code: SecretHash,
        token: SecretHash,
    },
}

/// A player's browser or terminal, known by its token.
#[derive(Clone, Copy)]
pub(crate) struct Device {
    pub player: PlayerId,
    pub token: SecretHash,
}

/// A link code to save.
pub(crate) struct NewLink {
    pub code: LinkCode,
    pub at_ms: u64,
    pub valid_ms: u64,
}

/// What has expired in the store. The times are Unix times.
pub(crate) struct Sweep {
    pub now_ms: u64,
    pub guests_before_ms: u64,
    /// Without one, finished games are kept for ever.
    pub games_before_ms: Option<u64>,
    /// Players who are connected, in a game or in a class, however long ago they said hello.
    pub present: HashSet<PlayerId>,
}

/// What a hub starts from: all that was unfinished when the server last stopped.
pub(crate) struct Recovered {
    pub codes: Codes,
    pub signing_key: SigningKey,
    pub next_room: RoomId,
    pub tables: Vec<Table>,
    pub tournaments: Vec<Tournament>,
    pub classes: Vec<Class>,
    /// The players whom the host has removed. A crash may have left them in these rooms.
    pub removed: Vec<PlayerId>,
}
