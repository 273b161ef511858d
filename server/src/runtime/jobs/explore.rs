//! The analysis board: plays a line of moves, judges each move that could come next, and tabulates
//! the game.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use nimatron_engine::{Board, Budget, Game, Options};
use nimatron_protocol::{ErrorCode, Explore, Explored, Message, Move, Refusal, Strict};
use serde_json::json;

/// A longer link would not fit in the request that opens it.
const MOST_LINK_BYTES: usize = 60_000;

pub(super) fn explore(asked: Explore, budget: &mut Budget) -> Result<Message, Refusal> {
    let Explore { position, moves, ply, .. } = match &asked.link {
        Some(link) => read_link(link)?,
        None => asked,
    };
    let start = Game::new(position.map(Strict::into_inner).transpose()?.unwrap_or_default())?;
    let moves: Vec<Move> = moves.into_iter().map(Strict::into_inner).collect::<Result<_, _>>()?;
    let ply = ply.unwrap_or(moves.len());
    if ply > moves.len() {
        let why = format!("The \"ply\" is at most the number of moves, {}.", moves.len());
        return Err(Refusal::new(ErrorCode::BadMessage, why));
    }

    let link = write_link(&Explore::line(start.position().clone(), moves.clone(), ply));
    if moves.len() > Explore::MAX_MOVES || link.len() > MOST_LINK_BYTES {
        let why = "The analysis board holds no longer line. Set up a later position instead.";
        return Err(Refusal::new(ErrorCode::BadPosition, why));
    }

    let (played, later) = moves.split_at(ply);
    let game = after(&start, played)?;
    // The moves that are still to come must be legal too.
    after(&game, later)?;
    let judged = game.options(budget).ok();

    let explored = Explored::builder()
        .link(link)
        .start(start.position().clone())
        .title(start.title())
        .rules(start.rules_text())
        .moves(moves)
        .ply(ply)
        .position(game.position().clone())
        .verdict(verdict(&game, ply, judged.as_ref()))
        .maybe_judged(judged)
        .build();
    Ok(Message::Explored(Box::new(explored)))
}

pub(super) fn tabulate(
    game: &Game,
    rows: usize,
    largest: u64,
    budget: &mut Budget,
) -> Result<Message, Refusal> {
    let table = game.tabulate_rows(rows, largest, budget).ok_or_else(|| {
        let why = match game.position().board {
            Board::Sum(_) => "A sum has no table. Each of its games has one of its own.",
            _ => "This game has only one row, so it has no table of two.",
        };
        Refusal::new(ErrorCode::BadPosition, why)
    })?;
    Ok(Message::Tabulation(Box::new(table)))
}

fn after(start: &Game, moves: &[Move]) -> Result<Game, Refusal> {
    let mut game = start.clone();
    for played in moves {
        game.play(played)?;
    }
    // A line may split its rows into more than a position can have.
    Ok(Game::new(game.position().clone())?)
}

fn verdict(game: &Game, ply: usize, judged: Option<&Options>) -> String {
    let (mover, other) =
        if ply.is_multiple_of(2) { ("first", "second") } else { ("second", "first") };
    match judged.map(|judged| judged.mover_wins) {
        Some(true) if game.is_over() => format!("No move is left. The {mover} player has won."),
        Some(false) if game.is_over() => format!("No move is left. The {other} player has won."),
        Some(true) => format!("The {mover} player is to move, and can force a win."),
        Some(false) => format!("The {mover} player is to move, and loses against best play."),
        None => format!("The {mover} player is to move. This position is too hard to solve."),
    }
}

/// A link is the JSON of the request for its line, in the base64 that addresses allow.
fn write_link(line: &Explore) -> String {
    URL_SAFE_NO_PAD.encode(json!(line).to_string())
}

fn read_link(pasted: &str) -> Result<Explore, Refusal> {
    let link = pasted.trim().rsplit('/').next().unwrap_or_default();
    let json = URL_SAFE_NO_PAD.decode(link).ok();
    json.and_then(|json| serde_json::from_slice(&json).ok()).ok_or_else(|| {
        let why = "That is not a whole link to the analysis board. Copy it again, to its very end.";
        Refusal::new(ErrorCode::BadMessage, why)
    })
}
