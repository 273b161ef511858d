//! Shows a losing move being punished.

use nimatron_engine::{Budget, Ending, Game, Move};
use nimatron_protocol::{Feedback, Refusal};

use super::tables::written;
use super::view::joined;

/// The feedback that shows how a losing move is beaten, after some opening words.
pub(super) fn refuted(
    game: &Game,
    played: &Move,
    opening: Option<String>,
    budget: &mut Budget,
) -> Result<Feedback, Refusal> {
    let refutation = game.refute(played, budget)?;
    let punishment = match refutation.as_ref().and_then(|refutation| refutation.reply.as_ref()) {
        Some(reply) => punishment(&game.after(played)?, reply, budget)?,
        None => "That is the last move, and here the last move loses.".into(),
    };
    let text = joined([opening, Some(punishment)]);
    Ok(Feedback::builder().correct(false).text(text).maybe_refutation(refutation).build())
}

/// The reply to a losing move, and one way in which the game then goes on to its end.
fn punishment(left: &Game, reply: &Move, budget: &mut Budget) -> Result<String, Refusal> {
    let mut game = left.after(reply)?;
    let opening = format!("Your move leaves me {}. I {reply}", written(left));
    if game.is_over() {
        return Ok(format!("{opening}, which is the last move, and I win."));
    }
    let mut text = format!(
        "{opening}, and leave you {}. Whatever you do now, I win. For example:",
        written(&game)
    );

    // The learner's last option takes the most, which keeps the example short.
    while let Some(option) = game.options(budget)?.options.pop() {
        let refutation = game.refute(&option.played, budget)?;
        game.play(&option.played)?;
        text += &format!(" you leave {},", written(&game));
        let Some(reply) = refutation.and_then(|refutation| refutation.reply) else { break };
        game.play(&reply)?;
        text += &format!(" I leave {},", written(&game));
    }
    let who = if game.position().ending == Ending::Normal { "I have" } else { "you have" };
    Ok(format!("{text} and {who} made the last move."))
}
