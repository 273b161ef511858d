//! What the take-and-break games share, in which a move knocks down pins and may split a row in
//! two. A board that implements [`PinGame`] has all its rules and theory from here.

mod moves;
mod rules;
mod splits;
mod theory;

pub(super) use rules::PinGame;
