//! The screens on a server, one to a file or a folder. Each has its state, inputs and drawing.

mod form;
mod history;
mod lobby;
mod page;
mod quiz;
mod review;
mod table;
mod tournament;
mod view;

pub(super) use form::Form;
pub(super) use history::HistoryView;
pub(super) use lobby::LobbyView;
pub(super) use page::Page;
pub(super) use quiz::QuizView;
pub(super) use review::ReviewView;
pub(super) use table::TableView;
pub(super) use tournament::TournamentView;
pub(super) use view::View;
