//! One entry in the app's stack of views.

use nimatron_protocol::{Preset, Profile, Roster};

use crate::terminal::screen::destination::Purpose;
use crate::terminal::screen::views::{
    AccountView, AnalysisView, ClassView, Page, TableView, TournamentView, View,
};

/// A view over the lobby. The kinds that the app must recognise have a variant each.
pub(super) enum Layer {
    Table(Box<TableView>),
    Tournament(Box<TournamentView>),
    Class(Box<ClassView>),
    Help(Page),
    Account(AccountView),
    Analysis(Box<AnalysisView>),
    Other(Box<dyn View>),
}

/// What the server has sent for a view.
pub(super) enum Loaded {
    View(Layer),
    Presets(Vec<Preset>, Purpose),
    /// The profile of a player who is to be challenged.
    Opponent(Box<Profile>),
    /// The names of a class that is to be joined.
    Roster(Roster),
}

impl Layer {
    pub fn other(view: impl View + 'static) -> Self {
        Self::Other(Box::new(view))
    }

    pub fn view(&self) -> &dyn View {
        match self {
            Self::Table(view) => view.as_ref(),
            Self::Tournament(view) => view.as_ref(),
            Self::Class(view) => view.as_ref(),
            Self::Help(view) => view,
            Self::Account(view) => view,
            Self::Analysis(view) => view.as_ref(),
            Self::Other(view) => view.as_ref(),
        }
    }

    pub fn view_mut(&mut self) -> &mut dyn View {
        match self {
            Self::Table(view) => view.as_mut(),
            Self::Tournament(view) => view.as_mut(),
            Self::Class(view) => view.as_mut(),
            Self::Help(view) => view,
            Self::Account(view) => view,
            Self::Analysis(view) => view.as_mut(),
            Self::Other(view) => view.as_mut(),
        }
    }

    pub fn as_table(&self) -> Option<&TableView> {
        match self {
            Self::Table(table) => Some(table),
            _ => None,
        }
    }

    pub fn as_table_mut(&mut self) -> Option<&mut TableView> {
        match self {
            Self::Table(table) => Some(table),
            _ => None,
        }
    }
}
