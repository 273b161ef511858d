//! The method for one row from which a move takes 1 to `step`: go down in whole rounds.

use serde::Serialize;

use super::common::CommonStep;
use super::several::SeveralStep;
use crate::coach::method::{Method, Step};
use crate::model::words::{counted, is_or_are};
use crate::solve::formulas::countdown::Countdown;
use crate::{Ending, Figure, MAX_NUMBER, Move};

/// Where a countdown is played.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    /// In the row with this index.
    Row(usize),
    /// In a count that has reached this number.
    Count { said: u64 },
    /// In a count whose first move, still to come, must say this number.
    Opening { say: u64 },
}

#[derive(Serialize)]
#[serde(tag = "step", rename_all = "snake_case")]
enum CountdownStep {
    /// Misère aims for 1, and not for 0.
    AimForOne,
    /// The steps that follow are about the position after a forced first move.
    ForcedOpening { say: u64 },
    /// That move is also the last.
    OpeningEnds,
    /// Finds what a move by each player can always be made to add up to.
    Round { most: u64, players: usize, round: u64 },
    /// The rule: the targets, which are the numbers to leave, go up from `first` in rounds.
    Targets { first: u64, round: u64, players: usize },
    /// Divides what is left by the round.
    Divide { left: u64, round: u64, remainder: u64 },
    /// Turns the verdict on what the opening leaves into one on the first player.
    SecondPlayer { loses: bool },
    /// For three or more: counts the moves down to the nearest target.
    MovesDown { to: u64, away: u64, most: u64, moves: u64 },
    /// Finds the nearest target.
    StepDown { left: u64, to: u64 },
    /// For three or more: goes as far towards it as one move can.
    GoTowards { take: u64 },
    /// Makes a move in a count.
    Say { said: u64, add: u64 },
    /// Makes the forced first move.
    SayOpening { say: u64 },
}

impl Step for CountdownStep {
    fn sentence(&self) -> String {
        match *self {
            Self::AimForOne => "The last move loses, so aim to leave exactly 1 to go, for the \
                                next player."
                .into(),
            Self::ForcedOpening { say } => format!(
                "The first player must say {say}, so look at what the second player faces then."
            ),
            Self::OpeningEnds => "The only first move is also the last.".into(),
            Self::Round { most: 1, round, .. } => {
                format!("Every move is 1, so a move by each player makes a round of {round}.")
            }
            Self::Round { most, players, round } => {
                let others = if players == 2 { "the other" } else { "the others together" };
                let range = if most == 2 { "or" } else { "to" };
                format!(
                    "A move is 1 {range} {most}. While enough is left, whatever one player does, \
                     {others} can make it up to a round of {round}."
                )
            }
            Self::Targets { first, round, players: 2 } => {
                format!("So whoever faces {} loses.", targets_text(first, round))
            }
            Self::Targets { first, round, .. } => {
                format!("So the players aim to leave {}.", targets_text(first, round))
            }
            Self::Divide { left, round, remainder } => {
                let verb = is_or_are(left);
                format!(
                    "There {verb} {left} to go, and {left} divided by {round} leaves {remainder} \
                     over."
                )
            }
            Self::SecondPlayer { loses: true } => {
                "That is a losing number. The second player faces it, so the first wins.".into()
            }
            Self::SecondPlayer { loses: false } => {
                "That is not a losing number. The second player faces it, so the first loses."
                    .into()
            }
            Self::MovesDown { away: 0, .. } => "That is a number to aim for already.".into(),
            Self::MovesDown { to, away, most, moves } => format!(
                "The nearest number to aim for below {} is {to}, which is {away} away. That takes \
                 {} of at most {most}.",
                to + away,
                counted(moves, "move")
            ),
            Self::StepDown { left, to } => {
                format!("The nearest losing number below {left} is {to}, so leave {to} to go.")
            }
            Self::GoTowards { take } => {
                format!("Go as far towards that number as one move can, which is {take}.")
            }
            Self::Say { said, add } => {
                format!("That is a move of {add}, and {said} + {add} = {}.", said + add)
            }
            Self::SayOpening { .. } => "There is only one move to make.".into(),
        }
    }

    fn played(&self) -> Option<Move> {
        match *self {
            Self::Say { said, add } => Some(Move::Say { say: said + add }),
            Self::SayOpening { say } => Some(Move::Say { say }),
            _ => None,
        }
    }

    fn loss(&self) -> Option<String> {
        match *self {
            Self::Targets { first, round, .. } => Some(targets_text(first, round)),
            _ => None,
        }
    }
}

/// `a multiple of 4 to go (0, 4, 8…)`.
fn targets_text(first: u64, round: u64) -> String {
    let more = if first == 0 { "" } else { "one more than " };
    let examples = format!("{first}, {}, {}…", first + round, first + 2 * round);
    format!("{more}a multiple of {round} to go ({examples})")
}

/// The method for a countdown. At a forced opening, that is what the opening will leave.
pub(crate) fn method(countdown: Countdown, place: Place, ending: Ending, players: usize) -> Method {
    let Countdown { left, step: most } = countdown;
    let round = countdown.round(players);
    let first = u64::from(ending == Ending::Misere);
    let remainder = left % round;

    let mut method = Method::default();
    if round <= MAX_NUMBER {
        let remainders = vec![remainder];
        method.figures.push(Figure::Remainders { modulus: round, sizes: vec![left], remainders });
    }
    if ending == Ending::Misere {
        method.twist_now(CountdownStep::AimForOne);
    }
    if let Place::Opening { say } = place {
        method.add_to_finding(CountdownStep::SayOpening { say });
        method.add_to_verdict(match left {
            0 => CountdownStep::OpeningEnds,
            _ => CountdownStep::ForcedOpening { say },
        });
    }
    if left == 0 {
        return method;
    }

    let away = (left - first) % round;
    let to = left - away;
    method.add_to_verdict(CountdownStep::Round { most, players, round });
    method.add_to_verdict(CountdownStep::Targets { first, round, players });
    method.add_to_verdict(CountdownStep::Divide { left, round, remainder });
    if players > 2 {
        let moves = away.div_ceil(most);
        method.add_to_verdict(CountdownStep::MovesDown { to, away, most, moves });
        method.add_to_verdict(SeveralStep::AimDecides { ending });
    } else if let Place::Opening { .. } = place {
        method.add_to_verdict(CountdownStep::SecondPlayer { loses: away == 0 });
    }

    let take = away.min(most);
    let towards = match players {
        2 => CountdownStep::StepDown { left, to },
        _ => CountdownStep::GoTowards { take },
    };
    match place {
        Place::Opening { .. } => {}
        _ if away == 0 => {}
        Place::Row(row) => {
            method.add_to_finding(towards);
            method.add_to_finding(CommonStep::Cut { row, from: left, to: left - take });
        }
        Place::Count { said } => {
            method.add_to_finding(towards);
            method.add_to_finding(CountdownStep::Say { said, add: take });
        }
    }
    method
}
