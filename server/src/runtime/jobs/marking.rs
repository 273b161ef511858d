//! Marks an answer to a question about a position, in the quiz or in a class.

use std::fmt::Display;

use nimatron_engine::{Budget, Game, Mistake, Refutation};
use nimatron_protocol::{Move, Refusal};

use crate::model::{Given, JobOutput, Try};

/// What is made of an answer.
#[derive(Default)]
pub(super) struct Marking {
    pub correct: bool,
    pub text: String,
    pub mistake: Option<Mistake>,
    pub refutation: Option<Refutation>,
}

impl Marking {
    fn right(answer: impl Display) -> Self {
        Self { correct: true, text: format!("Right: {answer}."), ..Self::default() }
    }
}

pub(super) fn mark_verdict(
    game: &Game,
    guessed: bool,
    budget: &mut Budget,
) -> Result<Marking, Refusal> {
    let options = game.options(budget)?;
    let truth = if options.mover_wins { "you can force a win" } else { "every move loses" };
    if guessed == options.mover_wins {
        return Ok(Marking::right(truth));
    }

    let mut sentences = vec![format!("No: {truth}.")];
    let mistake = game.mistake_in_verdict(guessed, budget);
    sentences.extend(mistake.map(|mistake| mistake.text(game, None)));

    let mut refutation = None;
    if let Some(example) = options.options.first().filter(|_| guessed) {
        refutation = game.refute(&example.played, budget)?;
        sentences.extend(refutation.as_ref().map(refutation_text));
    }
    Ok(Marking { correct: false, text: sentences.join(" "), mistake, refutation })
}

pub(super) fn mark_move(
    game: &Game,
    played: &Move,
    budget: &mut Budget,
) -> Result<Marking, Refusal> {
    game.check(played)?;
    let Some(refutation) = game.refute(played, budget)? else {
        return Ok(Marking::right(played));
    };

    let mistake = game.mistake(played, budget);
    let mut sentences = vec!["No.".to_owned()];
    sentences.extend(mistake.map(|mistake| mistake.text(game, Some(played))));
    sentences.push(refutation_text(&refutation));
    Ok(Marking { correct: false, text: sentences.join(" "), mistake, refutation: Some(refutation) })
}

fn refutation_text(Refutation { played, reply, .. }: &Refutation) -> String {
    match reply {
        Some(reply) => format!(
            "If you {played}, then on the new board your opponent can {reply}, and go on to win."
        ),
        None => format!("If you {played}, you have made the last move, which loses."),
    }
}

/// Marks a pupil's answer. Unless it `explains`, it tells them no more than whether that is right.
pub(super) fn mark_task(
    game: &Game,
    given: &Given,
    explains: bool,
    budget: &mut Budget,
) -> Result<JobOutput, Refusal> {
    let marking = match given {
        Given::Move(played) => mark_move(game, played, budget)?,
        Given::MoverWins(mover_wins) => mark_verdict(game, *mover_wins, budget)?,
        Given::Game(_) | Given::Attempt(_) => unreachable!("a game or a lesson marks itself"),
    };
    let text =
        if explains || marking.correct { marking.text } else { "No, that is not right.".into() };
    let marked =
        Try { given: given.clone(), is_correct: marking.correct, mistake: marking.mistake };
    Ok(JobOutput::Marked { marked, text })
}
