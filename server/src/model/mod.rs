//! The plain data that the other layers share. Nothing here does IO or knows who is connected.

mod class;
mod codes;
mod connection;
mod fair_queue;
mod job;
mod json;
mod limiter;
mod names;
mod owner;
mod player;
mod progress;
pub(crate) mod rating;
mod record;
mod retry_key;
mod secrets;
mod short_queue;
mod table;
mod tournament;

pub(crate) use class::{
    AssignedTask, Class, ClassRecord, FORMER_PUPIL, Given, Membership, NewClass, Pupil, PupilName,
    Question, Tries, Try, check_title, totals,
};
pub(crate) use codes::{Codes, RecentCodes, RoomId, no_such_class, no_such_game};
pub(crate) use connection::{
    Closing, ConnectionEvent, ConnectionId, Delivery, RawRequest, RequestBytes, SHORT_TEXT_BYTES,
    Signal, Text, no_hello_within, too_many_connections,
};
pub(crate) use fair_queue::FairQueue;
pub(crate) use job::{
    AiTurn, ClassReading, FinishedRoom, HintTurn, HistoryOf, Job, JobOutput, JobResult, MovesPage,
    Search, Task, Ticket,
};
pub(crate) use json::json_bytes;
pub(crate) use limiter::{KeyCheck, Limiter};
pub(crate) use names::{check_name, check_title_fits, likeness, no_such_player};
pub(crate) use owner::Owner;
pub(crate) use player::{NamedPlayer, Player, PlayerId};
pub(crate) use progress::{Progress, ProgressChange, PuzzleName, check_puzzle_seed};
pub(crate) use record::{Claim, Device, NewLink, PupilTry, Record, Recovered, StoreJob, Sweep};
pub(crate) use retry_key::{RequestKind, RetryKey};
pub(crate) use secrets::{
    LinkCode, REMOVED, SecretHash, SigningKey, Token, is_same_secret, signed_out, token_of_removed,
};
pub(crate) use short_queue::ShortQueue;
pub(crate) use table::{
    DueSnapshot, Footprint, GameEvent, Inconsistent, JUDGING_STEPS, Leg, Moment, Occupant,
    SNAPSHOT_INTERVAL, Score, Series, Setup, Summary, Table,
};
#[cfg(test)]
pub(crate) use tournament::AllHere;
pub(crate) use tournament::{
    Absence, Deals, Entrant, Format, PAIRINGS_AT_A_TIME, Pairing, Ranking, STANDINGS_A_PAGE, Terms,
    Tournament, TournamentChange, TournamentHead, USUAL_CLOCK, Whereabouts, plan,
};

/// A map for large values that every move looks up. They lie side by side, with no gaps
/// between them, and so take less memory and fewer cache misses.
pub(crate) type DenseMap<Key, Value> = indexmap::IndexMap<Key, Value, foldhash::fast::RandomState>;
