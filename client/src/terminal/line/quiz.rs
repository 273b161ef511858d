//! The quiz, a line at a time.

use nimatron_protocol::{Ask, Guess, Posed, PuzzleQuery, Solution};

use super::console::Console;
use crate::{Client, Error, calls, parse_move, words};

/// Asks up to `most` questions, starting from this one, until the input ends.
pub async fn quiz(
    client: &mut Client,
    mut next: PuzzleQuery,
    most: Option<u64>,
) -> Result<(), Error> {
    let mut console = Console::open();
    let mut answered = 0;
    let mut right = 0;

    while most.is_none_or(|most| answered < most) {
        let posed = client.call(calls::puzzle(next.clone())).await?;
        print_question(&console, &posed, answered + 1)?;
        let Some(solution) = take_answer(client, &mut console, &posed).await? else { break };

        console.print(&solution.text)?;
        if let Some(refutation) = &solution.refutation {
            console.print_all(words::refuted_board(refutation))?;
            console.print("Now back to the puzzle's own position.")?;
        }
        console.print_all(words::explanation(&solution.explanation))?;
        console.print("")?;

        answered += 1;
        right += u64::from(solution.correct);
        next.variant = posed.puzzle.variant;
        next.level = Some(solution.next_level);
        next.seed = next.seed.map(|seed| seed + 1);
    }
    console.print(format!("You got {right} of {answered} right."))
}

fn print_question(console: &Console, posed: &Posed, number: u64) -> Result<(), Error> {
    let puzzle = &posed.posed;
    let level = posed.puzzle.level.unwrap_or(1);
    let top_level = posed.top_level;

    console
        .print(format!("Question {number}, at level {level} of {top_level}. {}", puzzle.rules))?;
    console.print_all(&puzzle.practice)?;
    console.print_all(words::board(&puzzle.position))?;
    console.print(format!("{} {} Or type skip, or quit.", puzzle.question, how_to_answer(posed)))
}

fn how_to_answer(posed: &Posed) -> &'static str {
    if posed.posed.ask == Ask::WhoWins {
        "Type yes or no."
    } else {
        words::move_help(&posed.posed.position.board)
    }
}

/// Reads lines until one is an answer that the server takes; `None` if the player leaves first.
async fn take_answer(
    client: &mut Client,
    console: &mut Console,
    posed: &Posed,
) -> Result<Option<Solution>, Error> {
    while let Some(line) = console.read().await {
        let guess = match line.to_lowercase().as_str() {
            "" => continue,
            "quit" | "exit" | "q" => break,
            typed => parse_guess(typed, posed),
        };

        match guess {
            Ok(guess) => match client.call(calls::guess(guess)).await {
                Ok(solution) => return Ok(Some(solution)),
                Err(Error::Refused(refusal)) => console.print(refusal.message)?,
                Err(error) => return Err(error),
            },
            Err(why) => console.print(why)?,
        }
    }
    Ok(None)
}

fn parse_guess(typed: &str, posed: &Posed) -> Result<Guess, String> {
    let mut guess = Guess::builder().puzzle(posed.puzzle.clone()).build();
    match (typed, posed.posed.ask) {
        ("skip", _) => {}
        ("y" | "yes", Ask::WhoWins) => guess.mover_wins = Some(true),
        ("n" | "no", Ask::WhoWins) => guess.mover_wins = Some(false),
        (_, Ask::WhoWins) => return Err(how_to_answer(posed).into()),
        _ => guess.played = Some(parse_move(typed, &posed.posed.position)?.into()),
    }
    Ok(guess)
}
