//! The program's first menu.

use ratatui::layout::Constraint;

use super::title::draw_title_page;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::widgets::{Item, Menu};

/// What a player who has just started the program would like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// Play the computer.
    Computer,
    /// Host a game on this network.
    Host,
    /// Join one.
    Join,
    /// Learn.
    Learn,
    /// Play a friend at this keyboard.
    HotSeat,
    /// Try out any position.
    Analysis,
}

/// The menu of the choices.
#[derive(Default)]
pub struct ChoiceMenu(Menu<Choice>);

impl ChoiceMenu {
    /// Returns what the input has chosen, if anything.
    pub fn input(&mut self, input: Input) -> Option<Choice> {
        self.0.input(&items(), input)
    }

    pub fn draw(&self, canvas: &mut Canvas, notice: Option<&str>) {
        let keys =
            [KeyHint::up_down("move"), KeyHint::enter("choose"), KeyHint::letter("q", "quit")];
        let area = draw_title_page(canvas, notice, &keys);
        self.0.draw(&items(), canvas, area.centered_horizontally(Constraint::Max(34)));
    }
}

fn items() -> [Item<Choice>; 6] {
    [
        Item::with_key('1', "Play the computer", Choice::Computer),
        Item::with_key('2', "Host a game on this network", Choice::Host),
        Item::with_key('3', "Join a game", Choice::Join),
        Item::with_key('4', "Learn how to win", Choice::Learn),
        Item::with_key('5', "Two people at this keyboard", Choice::HotSeat),
        Item::with_key('6', "Analysis board", Choice::Analysis),
    ]
}
