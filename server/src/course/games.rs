//! The steps that are answered with moves. "I" is the lesson, which replies as `hard` does.

use nimatron_engine::{Budget, Game, Level, MAX_NUMBER, Mark, Move};
use nimatron_protocol::{Bookmark, Feedback, Refusal};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::refutation::refuted;
use super::step::{Kind, PlacedStep};
use super::tables::{self, written};
use super::view::{BoardView, Marked, View, foreign_bookmark};

/// A move, and the position that it leaves.
struct Turn {
    played: Move,
    after: Game,
}

/// A step's game so far. The turns are the learner's and the lesson's alternately.
struct Line {
    start: Game,
    turns: Vec<Turn>,
}

impl Line {
    /// Plays a bookmark's moves, each with its reply. The same seed gives the same replies.
    fn replay(
        placed: PlacedStep,
        bookmark: &Bookmark,
        budget: &mut Budget,
    ) -> Result<Self, Refusal> {
        let replies = !matches!(placed.step.kind, Kind::Win { to_end: false, .. });
        let rng = &mut StdRng::seed_from_u64(bookmark.seed);
        let mut line = Self { start: placed.game(), turns: Vec::new() };

        for played in &bookmark.moves {
            line.play(played.clone())?;
            if replies && let Some(reply) = line.game().choose(Level::Hard, 2, rng, budget)? {
                line.play(reply)?;
            }
        }
        Ok(line)
    }

    fn play(&mut self, played: Move) -> Result<(), Refusal> {
        let after = self.game().after(&played)?;
        self.turns.push(Turn { played, after });
        Ok(())
    }

    fn game(&self) -> &Game {
        self.before(self.turns.len())
    }

    /// The position in which the turn with this index is played.
    fn before(&self, turn: usize) -> &Game {
        if turn == 0 { &self.start } else { &self.turns[turn - 1].after }
    }

    fn has_learner_moved_last(&self) -> bool {
        !self.turns.len().is_multiple_of(2)
    }

    fn has_learner_won(&self) -> bool {
        let ending = self.start.position().ending;
        self.game().is_over() && ending.is_won(self.has_learner_moved_last())
    }

    /// The start and each turn, for a record.
    fn listed(&self) -> Vec<(String, Game)> {
        let mut lines = vec![("Start".into(), self.start.clone())];
        for (turn, who) in self.turns.iter().zip(["You", "Me"].into_iter().cycle()) {
            lines.push((who.into(), turn.after.clone()));
        }
        lines
    }
}

pub(super) fn view(
    placed: PlacedStep,
    bookmark: &Bookmark,
    budget: &mut Budget,
) -> Result<View, Refusal> {
    let step = placed.step;
    let mut view =
        View { task: step.task.clone(), hints: vec![step.hint.clone()], ..View::default() };

    if let Kind::TryMoves { tries } = step.kind {
        let game = placed.game();
        let mut tried = vec![("Start".into(), game.clone())];
        for (number, played) in (1..).zip(bookmark.moves.iter().take(tries)) {
            tried.push((format!("Try {number}"), game.after(played)?));
        }
        view.tables.push(tables::record(tried, budget));
        view.board = Some(BoardView { takes_move: true, ..BoardView::picture(game) });
        view.is_done = bookmark.moves.len() >= tries;
        return Ok(view);
    }

    let line = Line::replay(placed, bookmark, budget)?;
    view.is_done = line.has_learner_won();
    match step.kind {
        Kind::Win { to_end, shows_record, shows_working } => {
            view.is_done |= !to_end && !line.turns.is_empty();
            view.tables.extend(shows_record.then(|| tables::record(line.listed(), budget)));
            view.hints.extend(move_hints(line.game(), shows_working, budget)?);
        }
        Kind::Exam if !line.turns.is_empty() => view.hints.clear(),
        _ => {}
    }
    view.board = Some(BoardView {
        game: line.game().clone(),
        start: line.start.position().clone(),
        last: line.turns.last().map(|turn| turn.played.clone()),
        takes_move: true,
    });
    Ok(view)
}

/// The hints that follow a step's own: the coach's working, if that is known, and the move.
fn move_hints(
    game: &Game,
    shows_working: bool,
    budget: &mut Budget,
) -> Result<Vec<String>, Refusal> {
    let explanation = game.explain(2, budget)?;
    let Some(winning) = explanation.winning else { return Ok(Vec::new()) };
    let the_move = format!("You can win if you {}.", winning.played);
    if !shows_working {
        return Ok(vec![the_move]);
    }
    Ok(vec![explanation.reasons.join(" "), winning.finding.join(" "), the_move])
}

pub(super) fn mark(
    placed: PlacedStep,
    mut bookmark: Bookmark,
    played: &Move,
    budget: &mut Budget,
) -> Result<Marked, Refusal> {
    if let Kind::TryMoves { .. } = placed.step.kind {
        return mark_try(placed, bookmark, played, budget);
    }

    let before = Line::replay(placed, &bookmark, budget)?;
    let game = before.game();
    game.check(played)?;
    let is_exam = matches!(placed.step.kind, Kind::Exam);
    if !is_exam && game.judge(played, 2, budget) != Mark::Kept {
        let feedback = wrong_move(placed, game, played, budget)?;
        return Ok(Marked { bookmark, feedback });
    }

    bookmark.moves.push(played.clone());
    let line = Line::replay(placed, &bookmark, budget)?;
    if line.game().is_over() && !line.has_learner_won() {
        return lost_exam(placed, &bookmark, &line, budget);
    }

    let left = written(&line.turns[before.turns.len()].after);
    let text = match line.turns.get(before.turns.len() + 1) {
        Some(reply) => {
            format!("You leave {left}. I {}, and leave {}.", reply.played, written(&reply.after))
        }
        None => format!("You leave {left}."),
    };
    Ok(Marked::right(bookmark, text))
}

/// Refutes a losing move. A step that shows groups also shows those that the move leaves.
fn wrong_move(
    placed: PlacedStep,
    game: &Game,
    played: &Move,
    budget: &mut Budget,
) -> Result<Feedback, Refusal> {
    let step = placed.step;
    let opening = step.wrong.clone().or_else(|| kind_of_mistake(placed, game, played, budget));
    let mut feedback = refuted(game, played, opening, budget)?;
    if step.shows_groups
        && let Some(split) = tables::columns(&game.after(played)?, budget)
    {
        feedback.tables.push(tables::groups(&split));
    }
    Ok(feedback)
}

fn mark_try(
    placed: PlacedStep,
    mut bookmark: Bookmark,
    played: &Move,
    budget: &mut Budget,
) -> Result<Marked, Refusal> {
    let left = placed.game().after(played)?;
    if bookmark.moves.contains(played) {
        return Ok(Marked::wrong(bookmark, "You have tried that move. Try another."));
    }
    bookmark.moves.push(played.clone());
    let nim_sum = tables::nim_sum(&left, budget);
    let text = format!("That leaves {}, whose nim-sum is {nim_sum}.", written(&left));
    Ok(Marked::right(bookmark, text))
}

/// What kind of mistake a move is, for a learner who has been taught how to find the right one.
fn kind_of_mistake(
    placed: PlacedStep,
    game: &Game,
    played: &Move,
    budget: &mut Budget,
) -> Option<String> {
    let is_taught = matches!(placed.step.kind, Kind::Win { shows_working: true, .. } | Kind::Exam);
    if !is_taught {
        return None;
    }
    let mistake = game.mistake(played, budget)?;
    Some(mistake.text(game, Some(played)))
}

/// Shows the move that lost an exam and the way to a better one, and sets the stones up again.
fn lost_exam(
    placed: PlacedStep,
    bookmark: &Bookmark,
    line: &Line,
    budget: &mut Budget,
) -> Result<Marked, Refusal> {
    let is_slip = |turn: &usize| {
        line.before(*turn).judge(&line.turns[*turn].played, 2, budget) == Mark::Mistake
    };
    let slip = (0..line.turns.len()).step_by(2).find(is_slip);
    let slip = slip.ok_or_else(foreign_bookmark)?;
    let game = line.before(slip);
    let played = &line.turns[slip].played;

    let who = if line.has_learner_moved_last() { "you" } else { "I" };
    let mut sentences = vec![
        format!("I won: {who} took the last stone."),
        format!("Your slip was to {played}, when you faced {}.", written(game)),
    ];
    sentences.extend(kind_of_mistake(placed, game, played, budget));
    if let Some(winning) = game.explain(2, budget)?.winning {
        sentences.push("Here is how to find a winning move.".into());
        sentences.push(winning.finding.join(" "));
    }
    let refutation = game.refute(played, budget)?;
    let feedback = Feedback::builder().correct(false).text(sentences.join(" "));

    // With another seed, the next game has other replies.
    let seed = bookmark.seed.wrapping_add(1) & MAX_NUMBER;
    let fresh = Bookmark::builder().step(&bookmark.step).seed(seed).build();
    Ok(Marked { bookmark: fresh, feedback: feedback.maybe_refutation(refutation).build() })
}
