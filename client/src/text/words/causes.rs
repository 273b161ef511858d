//! Why a game was called off or forfeited, in words.

use nimatron_protocol::{Cause, CauseKind};

/// A clause such as `bob declined`. `subject` gives a seat's name, or `you`.
pub(super) fn cause(cause: Cause, subject: impl Fn(usize) -> String) -> Option<String> {
    let who = |otherwise: &str| cause.seat.map_or(otherwise.into(), &subject);
    Some(match cause.kind {
        CauseKind::Declined => format!("{} declined", who("a player")),
        CauseKind::Cancelled => format!("{} cancelled it", who("its maker")),
        CauseKind::Unanswered => "its seats were not taken in time".into(),
        CauseKind::Absent => format!("{} stayed away", who("a player")),
        CauseKind::TooLong => "it grew too long".into(),
        CauseKind::Host => "the host stopped it".into(),
        CauseKind::ServerFull => "the server was full".into(),
        CauseKind::Tournament => "its tournament is over".into(),
        CauseKind::ProgramFailed => "the program failed to make a legal move".into(),
        CauseKind::Removed => format!("the host removed {}", who("its maker")),
        CauseKind::Withdrew => format!("{} left the tournament", who("a player")),
        CauseKind::Dropped => format!("the organiser dropped {}", who("a player")),
        CauseKind::NoFirstMove => format!("{} made no first move in time", who("a player")),
        CauseKind::Teacher => "the teacher stopped it".into(),
        _ => return None,
    })
}

/// What a result says, with `, since …` after it if its cause is known.
pub(super) fn with_cause(
    what: &str,
    known: Option<Cause>,
    subject: impl Fn(usize) -> String,
) -> String {
    match known.and_then(|known| cause(known, subject)) {
        Some(clause) => format!("{what}, since {clause}"),
        None => what.into(),
    }
}
