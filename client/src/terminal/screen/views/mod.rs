//! The screens on a server, one to a file or a folder. Each has its state, inputs and drawing.

mod account;
mod analysis;
mod class;
mod course;
mod form;
mod history;
mod leaderboard;
mod lesson;
mod lobby;
mod organise;
mod page;
mod profile;
mod quiz;
mod review;
mod roster;
mod table;
mod tournament;
mod view;

pub(super) use account::AccountView;
pub(super) use analysis::AnalysisView;
pub(super) use class::ClassView;
pub(super) use course::CourseView;
pub(super) use form::GameForm;
pub(super) use history::HistoryView;
pub(super) use leaderboard::LeaderboardView;
pub(super) use lesson::LessonView;
pub(super) use lobby::LobbyView;
pub(super) use organise::OrganiseForm;
pub(super) use page::Page;
pub(super) use profile::ProfileView;
pub(super) use quiz::QuizView;
pub(super) use review::ReviewView;
pub(super) use roster::RosterView;
pub(super) use table::TableView;
pub(super) use tournament::TournamentView;
pub(super) use view::View;
