//! The steps that are answered by choosing: one question, or a table that is filled cell by cell.

use nimatron_engine::{Analysis, Budget, Game, JudgedMove, Options, Row};
use nimatron_protocol::{Bookmark, Cell, Refusal};

use super::refutation::refuted;
use super::step::{Kind, PlacedStep};
use super::tables::{self, written, written_with};
use super::view::{BoardView, Marked, View, bad_answer, joined};

/// One thing that is asked.
struct Question {
    /// What its cell is called, if it fills one.
    label: Option<String>,
    game: Option<Game>,
    right: String,
}

fn choices(placed: PlacedStep) -> Vec<String> {
    match &placed.step.kind {
        Kind::Choose { choices, .. } => choices.clone(),
        Kind::Mark { marks, .. } => marks.to_vec(),
        Kind::Value { most, .. } => (0..=*most).map(|value| value.to_string()).collect(),
        _ => Vec::new(),
    }
}

/// A step's questions. The engine gives the answer to each that fills a cell.
fn questions(placed: PlacedStep, budget: &mut Budget) -> Vec<Question> {
    match &placed.step.kind {
        Kind::Mark { cells, marks: [won, lost] } => {
            let question = |rows: &Vec<u64>| {
                let (game, analysis) = solved(placed, rows, budget);
                let right = if analysis.mover_wins { won.clone() } else { lost.clone() };
                Question { label: Some(written_with(rows, "-")), game: Some(game), right }
            };
            cells.iter().map(question).collect()
        }
        Kind::Value { cells, between, .. } => {
            let between = between.as_deref().unwrap_or("-");
            let question = |rows: &Vec<u64>| {
                let (game, analysis) = solved(placed, rows, budget);
                let right = analysis.grundy.unwrap_or(0).to_string();
                Question { label: Some(written_with(rows, between)), game: Some(game), right }
            };
            cells.iter().map(question).collect()
        }
        Kind::Choose { right, .. } => {
            let game = placed.step.game.is_some().then(|| placed.game());
            vec![Question { label: None, game, right: right.clone() }]
        }
        _ => Vec::new(),
    }
}

/// The lesson's game on a cell's rows, with what the engine finds of it.
fn solved(placed: PlacedStep, rows: &[u64], budget: &mut Budget) -> (Game, Analysis) {
    let game = placed.game_on(rows);
    let analysis = game.analyse(budget).expect("the lessons are tested");
    (game, analysis)
}

pub(super) fn view(placed: PlacedStep, answered: usize, budget: &mut Budget) -> View {
    let mut questions = questions(placed, budget);
    let mut cells = Vec::new();
    for (index, Question { label, right, .. }) in questions.iter().enumerate() {
        let Some(label) = label else { continue };
        let answer = (index < answered).then_some(right);
        cells.push(Cell::builder().label(label).maybe_answer(answer).build());
    }

    let is_done = answered >= questions.len();
    let present = questions.swap_remove(answered.min(questions.len() - 1));
    let has_board = !matches!(placed.step.kind, Kind::Value { between: Some(_), .. });
    View {
        board: present.game.filter(|_| has_board).map(BoardView::picture),
        cells,
        task: placed.step.task.replace("{}", &present.label.unwrap_or_default()),
        choices: choices(placed),
        hints: vec![placed.step.hint.clone()],
        is_done,
        ..View::default()
    }
}

pub(super) fn mark(
    placed: PlacedStep,
    mut bookmark: Bookmark,
    choice: usize,
    budget: &mut Budget,
) -> Result<Marked, Refusal> {
    let Question { label, game, right } = questions(placed, budget).swap_remove(bookmark.answered);
    let choices = choices(placed);
    let chosen = choices.get(choice).ok_or_else(|| bad_answer("There is no such choice."))?;

    if *chosen == right {
        bookmark.answered += 1;
        let text = match (&placed.step.kind, label) {
            (Kind::Value { between: None, .. }, Some(label)) => {
                format!("Right: for {label} it is {right}.")
            }
            (_, Some(label)) => format!("Right: {label} is {right}."),
            (_, None) => "Right.".into(),
        };
        return Ok(Marked::right(bookmark, text));
    }

    let wrong = placed.step.wrong.clone();
    match (&placed.step.kind, game) {
        (Kind::Mark { .. }, Some(game)) => wrong_mark(placed, bookmark, &game, budget),
        (Kind::Value { .. }, Some(game)) => {
            let text =
                joined([Some(format!("It is not {chosen}.")), wrong, value_working(&game, budget)]);
            Ok(Marked::wrong(bookmark, text))
        }
        _ => Ok(Marked::wrong(bookmark, joined([Some("No.".into()), wrong]))),
    }
}

/// Shows the winning move in a position that was called lost, or how a move loses in one that was
/// called won.
fn wrong_mark(
    placed: PlacedStep,
    bookmark: Bookmark,
    game: &Game,
    budget: &mut Budget,
) -> Result<Marked, Refusal> {
    let Options { options, .. } = game.options(budget)?;
    if let Some(JudgedMove { played, .. }) = options.iter().find(|option| option.wins) {
        let after = game.after(played)?;
        let result = if after.is_over() {
            "which is the last move".into()
        } else {
            format!("which leaves me {}, and that is lost for me", written(&after))
        };
        let verdict = format!("No, you can win: {played}, {result}.");
        return Ok(Marked::wrong(bookmark, joined([Some(verdict), placed.step.wrong.clone()])));
    }

    let played = &options[0].played;
    let opening = joined([
        Some("No, every move loses.".into()),
        placed.step.wrong.clone(),
        Some(format!("Say that you {played}.")),
    ]);
    Ok(Marked { bookmark, feedback: refuted(game, played, Some(opening), budget)? })
}

/// The facts that a value comes from: a Nim position's groups, or else what the moves reach.
fn value_working(game: &Game, budget: &mut Budget) -> Option<String> {
    if let Some(split) = tables::columns(game, budget) {
        let sentence = |row: &Row| {
            let sizes = Vec::from_iter(row.groups.iter().map(|group| group.size));
            match sizes[..] {
                [_] => format!("{} is one group.", row.value),
                _ => format!("{} splits into {}.", row.value, written_with(&sizes, " + ")),
            }
        };
        return Some(joined(split.rows.iter().map(sentence).map(Some)));
    }

    let mut reached = Vec::new();
    for option in game.options(budget).ok()?.options {
        let after = game.after(&option.played).ok()?;
        let value = after.analyse(budget).ok()?.grundy?;
        reached.push(format!("A move can leave {}, whose value is {value}.", written(&after)));
    }
    if reached.is_empty() {
        return Some("Here there is no move at all.".into());
    }
    Some(reached.join(" "))
}
