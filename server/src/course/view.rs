//! What every kind of step gives, and how that becomes a page.

use nimatron_engine::{Budget, Game, Move, Position};
use nimatron_protocol::{
    Bookmark, Cell, ErrorCode, Feedback, LessonBoard, LessonPage, Refusal, TextTable,
};

use super::step::PlacedStep;
use super::tables;

/// How a step looks at a bookmark, apart from its fixed text.
#[derive(Default)]
pub(super) struct View {
    pub board: Option<BoardView>,
    pub tables: Vec<TextTable>,
    pub cells: Vec<Cell>,
    pub task: String,
    pub choices: Vec<String>,
    pub hints: Vec<String>,
    pub is_done: bool,
}

pub(super) struct BoardView {
    pub game: Game,
    pub start: Position,
    /// The move that led here.
    pub last: Option<Move>,
    /// Whether the learner answers with a move on it.
    pub takes_move: bool,
}

impl BoardView {
    /// A board that is only looked at.
    pub fn picture(game: Game) -> Self {
        Self { start: game.position().clone(), game, last: None, takes_move: false }
    }
}

/// What comes of an answer.
pub(super) struct Marked {
    /// Where the learner is now.
    pub bookmark: Bookmark,
    pub feedback: Feedback,
}

impl Marked {
    pub fn right(bookmark: Bookmark, text: impl Into<String>) -> Self {
        Self { bookmark, feedback: Feedback::builder().correct(true).text(text).build() }
    }

    pub fn wrong(bookmark: Bookmark, text: impl Into<String>) -> Self {
        Self { bookmark, feedback: Feedback::builder().correct(false).text(text).build() }
    }
}

pub(super) fn bad_answer(why: &str) -> Refusal {
    Refusal::new(ErrorCode::BadMessage, why)
}

pub(super) fn foreign_bookmark() -> Refusal {
    bad_answer("That bookmark is not one of this step's.")
}

/// Some sentences as one text, without those that are missing.
pub(super) fn joined(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub(super) fn page(
    placed: PlacedStep,
    bookmark: Bookmark,
    view: View,
    feedback: Option<Feedback>,
    budget: &mut Budget,
) -> LessonPage {
    let PlacedStep { lesson, step, index } = placed;
    let View { board, tables: own_tables, cells, task, choices, hints, is_done } = view;

    let grouped = board.as_ref().filter(|_| step.shows_groups);
    let groups = grouped.and_then(|board| tables::columns(&board.game, budget));
    let mut tables = Vec::from_iter(step.table.clone());
    tables.extend(groups.as_ref().map(tables::groups));
    tables.extend(own_tables);

    let board = board.map(|BoardView { game, start, last, takes_move }| {
        LessonBoard::builder()
            .position(game.position().clone())
            .start(start)
            .goal(game.goal_text())
            .legal(if takes_move && !is_done { game.legal() } else { Vec::new() })
            .maybe_last(last)
            .maybe_groups(groups)
            .build()
    });

    LessonPage::builder()
        .bookmark(bookmark)
        .lesson(&lesson.title)
        .title(&step.title)
        .number(index + 1)
        .count(lesson.steps.len())
        .text(step.text.clone())
        .tables(tables)
        .cells(cells)
        .maybe_board(board)
        .task(if is_done { &step.conclusion } else { &task })
        .choices(if is_done { Vec::new() } else { choices })
        .hints(if is_done { Vec::new() } else { hints })
        .maybe_feedback(feedback)
        .done(is_done)
        .maybe_next(placed.following().map(|next| &next.step.id))
        .build()
}
