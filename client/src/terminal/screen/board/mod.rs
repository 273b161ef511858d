//! Draws a position. Each variant's file makes a list of lines, which `view` lays out.

mod line;
mod numbers;
mod part;
mod pin_layout;
mod pins;
mod stones;
mod view;

pub(super) use part::{Part, parts, stones_taken};
pub(super) use pin_layout::PinLayout;
pub(super) use view::BoardView;
