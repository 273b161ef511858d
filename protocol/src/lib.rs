//! Nimatron's wire protocol, defined once for the server and every client.
//!
//! A client sends [`Request`]s and the server sends [`Message`]s, each one JSON object: a line on
//! TCP ([`LineCodec`]) or a text frame on WebSocket. Version 1 grows only by addition, so the
//! types that will grow are `#[non_exhaustive]` and are made with builders.
//!
//! ```
//! use nimatron_protocol::{Hello, Incoming, Message, Request};
//!
//! let hello = Request::Hello(Hello::builder().name("ann").build());
//! assert_eq!(hello.encode(None), r#"{"type":"hello","version":1,"name":"ann"}"#);
//!
//! let answer = Incoming::decode(br#"{"type":"pong","re":7}"#)?;
//! assert_eq!((answer.message, answer.re), (Message::Pong, Some(7.into())));
//! # Ok::<(), serde_json::Error>(())
//! ```

mod account;
mod admin;
mod build;
mod cause;
mod class;
mod coach;
mod course;
mod envelope;
mod explore;
mod framing;
mod history;
mod lobby;
mod message;
mod offer;
mod plan;
mod profile;
mod proof;
mod ratings;
mod received;
mod refusal;
mod request;
mod results;
mod schema;
mod sets;
mod span;
mod standings;
mod strict;
mod table;
mod task;
mod teacher;
mod telnet;
mod text;
mod tournament;
mod usual_take;

pub use account::{Account, AccountChanges, Link, Name};
pub use admin::{Admin, AdminCommand, PlayerInfo, Players};
pub use build::{Build, Built};
pub use cause::{Cause, CauseKind};
pub use class::{
    Applicant, Class, ClassListing, ClassRef, ClassRole, ClassSettings, Help, LeftClass, Names,
    OpenClass, Pupil, Roster, RosterName, RosterText, SettingsChanged,
};
pub use coach::{
    Analyse, Analysed, Guess, HintQuery, Hinted, LegalMoves, MarkedMove, Posed, PositionRef,
    PuzzleQuery, Review, Solution,
};
pub use course::{
    Attempt, Bookmark, Cell, Course, Feedback, LessonBoard, LessonListing, LessonPage, LessonQuery,
    Progress, StepListing, TextTable,
};
pub use envelope::{Incoming, RequestId};
pub use explore::{Explore, Explored, Tabulate};
pub use framing::{Line, LineCodec};
pub use history::{History, HistoryQuery, Missed, Moves, MovesQuery, PastGame, PastMove};
pub use lobby::{Listing, Lobby, Presence};
pub use message::{InviteAddress, Message, Notice, Presets, Said, Welcome};
pub use nimatron_engine::variants::*;
pub use nimatron_engine::{
    Accuracy, Analysis, Ask, Column, Columns, Ending, Explanation, Figure, Group, Hint, JudgedMove,
    Leaves, Level, MAX_NUMBER, Mark, Mistake, Move, MoveRange, OctalCode, Options, Period,
    Position, PositionSpec, Puzzle, Refutation, Row, Span, Tabulation, Twist, WinningMove, counted,
};
pub use offer::{Challenge, OfferEnded, RematchOffer, SeatName};
pub use plan::{Plan, PlanQuery};
pub use profile::{HeadToHead, PastMatch, Profile, ProfileQuery};
pub use proof::{Proof, Prove};
pub use ratings::{Leaderboard, Rated, Rating};
pub use received::Received;
pub use refusal::{ErrorCode, Refusal};
pub use request::{
    Chat, Create, Follow, GameRef, Hello, Opponent, Play, Request, SeatRequest, Seek,
};
pub use results::{
    Export, ExportBy, Exported, Marked, PupilResults, Results, ResultsQuery, TaskTotals, Tasks,
    TasksQuery, Totals,
};
pub use schema::schema;
pub use sets::{Draft, DraftQuery, DraftTask, SavedSet, SavedSets, SetRef};
pub use span::span;
pub use standings::{Outlook, Placing, Standing, Standings, StandingsQuery};
pub use strict::Strict;
pub use table::{
    Clock, Ended, Moved, Origin, OriginKind, Outcome, Played, Reason, Seat, SeatKind, State,
    Status, Watched, Watchers,
};
pub use task::{
    Answered, Assign, ClassTask, GivenAnswer, NewTask, Problem, TaskAnswer, TaskAsk, TaskRef,
    TaskResult, TasksClosed,
};
pub use teacher::{
    ClassChange, ClassChat, ClassChatLine, ClassChatQuery, Manage, Pair, PairBy, SettingChanges,
};
pub use text::{is_unprintable, printable};
pub use tournament::{
    EntrantRef, Format, Organise, Tournament, TournamentListing, TournamentRef, Tournaments,
    TournamentsQuery,
};

/// The version that this crate speaks.
pub const VERSION: u64 = 1;

/// The port that a server listens on unless told otherwise.
pub const DEFAULT_PORT: u16 = 7357;

/// The longest request, in bytes.
pub const MAX_REQUEST_BYTES: usize = 64 * 1024;

/// The longest message from a server, in bytes.
pub const MAX_MESSAGE_BYTES: usize = 1024 * 1024;

/// The most seats at any table.
pub const MAX_SEATS: usize = nimatron_engine::MAX_PLAYERS;

/// Lets serde leave out a flag that is not set.
fn is_false(flag: &bool) -> bool {
    !flag
}
