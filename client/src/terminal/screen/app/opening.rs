//! Opens the view that has been asked for, at once or when the server has sent its contents.

use nimatron_protocol::{HistoryQuery, LessonPage, Posed, PuzzleQuery};

use super::App;
use super::layer::{Layer, Loaded};
use crate::terminal::screen::destination::{Destination, Purpose};
use crate::terminal::screen::views::{
    AccountView, AnalysisView, CourseView, GameForm, HistoryView, LeaderboardView, LessonView,
    OrganiseForm, ProfileView, QuizView, ReviewView, View,
};
use crate::terminal::shared;
use crate::{Call, calls};

impl App {
    pub fn go(&mut self, destination: Destination) {
        match destination {
            Destination::Course => self.layers.push(Layer::other(CourseView::default())),
            Destination::Lesson(step) => self.load(shared::open_step(&step), LessonView::new),
            Destination::Analysis(line) => {
                let layer = |line| Loaded::View(Layer::Analysis(Box::new(AnalysisView::new(line))));
                self.fetch(calls::explore(*line).map(layer));
            }
            Destination::NewTournament => self.layers.push(Layer::other(OrganiseForm::default())),
            Destination::Account => {
                self.layers.push(Layer::Account(AccountView::new(&mut self.cx)))
            }
            Destination::NewGame(purpose) => {
                self.fetch(
                    calls::presets().map(move |listed| Loaded::Presets(listed.presets, purpose)),
                );
            }
            Destination::Challenge(name) => {
                self.fetch(calls::profile(Some(&name)).map(Box::new).map(Loaded::Opponent));
            }
            Destination::Profile(name) => {
                self.load(calls::profile(name.as_deref()), ProfileView::new)
            }
            Destination::Quiz => {
                self.load(calls::puzzle(PuzzleQuery::builder().resume(true).build()), QuizView::new)
            }
            Destination::History => {
                self.load(calls::history_page(HistoryQuery::default()), HistoryView::new);
            }
            Destination::Leaderboard => self.load(calls::leaderboard(), LeaderboardView::new),
            Destination::Review(code) => self.load(calls::review(&code), ReviewView::new),
        }
    }

    pub fn open_quiz(&mut self, posed: Posed) {
        self.layers.push(Layer::other(QuizView::new(posed)));
    }

    /// Opens a step, over the list of lessons.
    pub fn open_lesson(&mut self, page: LessonPage) {
        self.go(Destination::Course);
        self.layers.push(Layer::other(LessonView::new(page)));
    }

    /// Makes a call, and opens the view that is made from its answer.
    fn load<T: 'static, V: View + 'static>(&mut self, call: Call<T>, make_view: fn(T) -> V) {
        self.fetch(call.map(move |answer| Loaded::View(Layer::other(make_view(answer)))));
    }

    pub(super) fn fetch(&mut self, call: Call<Loaded>) {
        self.loading.start(call, &mut self.cx.session);
    }

    pub(super) fn open_loaded(&mut self, loaded: Loaded) {
        match loaded {
            Loaded::View(layer @ Layer::Analysis(_)) => {
                // A new position takes the place of the old, and of the form that has set it up.
                let old = self.layers.iter().position(|open| matches!(open, Layer::Analysis(_)));
                if let Some(index) = old {
                    self.close_from(index);
                }
                self.layers.push(layer);
            }
            Loaded::View(layer) => self.layers.push(layer),
            Loaded::Presets(presets, purpose) => match GameForm::new(presets, purpose, &self.cx) {
                Some(form) => self.layers.push(Layer::other(form)),
                None => self.cx.notify("This server lists no games."),
            },
            Loaded::Roster(roster) => self.ask_for_name(roster),
            Loaded::Opponent(profile) => match profile.name.parse() {
                Ok(_) if profile.against_you.is_none() => self.cx.notify("That is your own name."),
                Ok(name) if profile.challenges => {
                    self.go(Destination::NewGame(Purpose::Challenge(name)));
                }
                _ => self.cx.notify(format!("{} takes no challenges.", profile.name)),
            },
        }
    }
}
