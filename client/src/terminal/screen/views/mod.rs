//! The screens on a server, one to a file. Each has its state, its inputs and its drawing.

mod form;
mod history;
mod invite;
mod lobby;
mod page;
mod quiz;
mod review;
mod table;

use nimatron_protocol::{Message, Request};
use ratatui::layout::Rect;
use ratatui::text::Line;

pub(super) use form::Form;
pub(super) use history::HistoryView;
pub(super) use lobby::LobbyView;
pub(super) use page::Page;
pub(super) use quiz::QuizView;
pub(super) use review::ReviewView;
pub(super) use table::TableView;

use super::canvas::{Canvas, Key};
use super::context::{Context, Input};

pub(super) trait View {
    fn title(&self) -> String;
    fn keys(&self, cx: &Context) -> Vec<Key>;
    /// What to say below the view, when there is no notice.
    fn status(&self, _cx: &Context) -> Line<'static> {
        Line::default()
    }
    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context);
    /// Returns whether the input was for this view.
    fn input(&mut self, input: Input, cx: &mut Context) -> bool;
    /// Takes in the answer to a request, whichever view made it.
    fn answered(&mut self, _message: &Message, _asked: &Request, _cx: &mut Context) {}
    /// Asks for whatever the view needs and has not yet asked for.
    fn refresh(&mut self, _cx: &mut Context) {}
}
