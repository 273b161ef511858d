//! The quiz, a line at a time.

use nimatron_protocol::{Ask, Guess, Message, Posed, PuzzleQuery, Request, Solution};

use super::Console;
use crate::text::parse::move_help;
use crate::{Client, Error, parse_move, words};

/// Asks up to `most` questions, starting from this one, until the input ends.
pub async fn quiz(
    client: &mut Client,
    mut next: PuzzleQuery,
    most: Option<u64>,
) -> Result<(), Error> {
    let (mut console, mut asked, mut right) = (Console::open(), 0, 0);
    while most.is_none_or(|most| asked < most) {
        let Message::Puzzle(posed) = client.ask(Request::Puzzle(next.clone())).await? else {
            return Err(Error::Unexpected);
        };
        let level = posed.puzzle.level.unwrap_or(1);
        console.say(format!(
            "Question {}, at level {level} of {}. {}",
            asked + 1,
            posed.top_level,
            posed.posed.rules
        ))?;
        console.say_all(words::board(&posed.posed.position))?;
        let Some(solution) = answer(client, &mut console, &posed).await? else { break };
        console.say(&solution.text)?;
        console.say_all(words::explanation(&solution.explanation))?;
        console.say("")?;
        (asked, right) = (asked + 1, right + u64::from(solution.correct));
        (next.level, next.seed) = (Some(solution.next_level), next.seed.map(|seed| seed + 1));
    }
    Ok(console.say(format!("You got {right} of {asked} right."))?)
}

/// Asks until there is an answer that the server takes; `None` if the player leaves.
async fn answer(
    client: &mut Client,
    console: &mut Console,
    posed: &Posed,
) -> Result<Option<Solution>, Error> {
    let (puzzle, is_yes_or_no) = (&posed.posed, posed.posed.ask == Ask::WhoWins);
    let how = if is_yes_or_no { "Type yes or no.".into() } else { move_help(&puzzle.position) };
    console.say(format!("{} {how} Or type skip, or quit.", puzzle.question))?;
    while let Some(line) = console.read().await {
        let guess = Guess::builder().puzzle(posed.puzzle.clone());
        let guess = match line.to_lowercase().as_str() {
            "" => continue,
            "quit" | "exit" | "q" => break,
            "skip" => Ok(guess.build()),
            "y" | "yes" if is_yes_or_no => Ok(guess.mover_wins(true).build()),
            "n" | "no" if is_yes_or_no => Ok(guess.mover_wins(false).build()),
            _ if is_yes_or_no => Err(how.clone()),
            typed => parse_move(typed, &puzzle.position).map(|played| guess.played(played).build()),
        };
        match guess {
            Ok(guess) => match client.ask(Request::Guess(guess)).await {
                Ok(Message::Solution(solution)) => return Ok(Some(*solution)),
                Ok(_) => return Err(Error::Unexpected),
                Err(Error::Refused(refusal)) => console.say(refusal.message)?,
                Err(error) => return Err(error),
            },
            Err(why) => console.say(why)?,
        }
    }
    Ok(None)
}
