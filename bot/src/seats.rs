//! The games that a bot is in, and the thinking that goes on for each.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use futures::future::{AbortHandle, Abortable, BoxFuture, abortable};
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use nimatron_client::Table;
use nimatron_engine::{Budget, Game};
use nimatron_protocol::{GameRef, Message, Move, Reason, Request, State, Status};
use rand::rngs::StdRng;

use crate::dice::Dice;
use crate::program::{Idle, Process, Turn};
use crate::{Brain, Failure, Fault};

/// What a bot has to do about a game.
pub(crate) enum Step {
    Send(String, Request),
    /// Report the failure, and resign.
    Forfeit(String, Failure),
    /// It is over; the failure is that of a program whose clock ran out.
    Finished(Box<State>, Option<Failure>),
}

type Thought = (String, Result<(Move, Process), Failure>);

pub(crate) struct Seats<'a> {
    brain: &'a Brain,
    seats: HashMap<String, Seat>,
    thoughts: FuturesUnordered<Abortable<BoxFuture<'a, Thought>>>,
    idle: Idle,
    dice: Dice,
}

struct Seat {
    table: Table,
    rng: StdRng,
    /// A game keeps its copy of the program, which may therefore remember earlier turns.
    process: Option<Process>,
    thinking: Option<(AbortHandle, Instant)>,
    has_given_up: bool,
}

impl<'a> Seats<'a> {
    pub fn new(brain: &'a Brain, seed: Option<u64>) -> std::io::Result<Self> {
        let mut idle = Idle::default();
        if let Brain::Program(program) = brain {
            idle.keep(Some(program.try_out()?));
        }
        let (seats, thoughts) = Default::default();
        Ok(Self { brain, seats, thoughts, idle, dice: Dice::new(seed) })
    }

    pub fn len(&self) -> usize {
        self.seats.len()
    }

    /// The games in progress, and the second games that will follow some of them.
    pub fn games_owed(&self) -> u64 {
        let legs = self.seats.values().map(|seat| seat.table.state().rated.as_ref());
        legs.map(|rated| 1 + u64::from(rated.is_some_and(|rated| rated.leg == 1))).sum()
    }

    /// Takes on a game, and says whether it is new.
    pub fn sit(&mut self, state: &State) -> bool {
        if self.seats.contains_key(&state.game) {
            return false;
        }
        let (table, rng) = (Table::new(state.clone()), self.dice.for_game(state));
        let seat = Seat { table, rng, process: None, thinking: None, has_given_up: false };
        self.seats.insert(state.game.clone(), seat);
        true
    }

    /// Takes in a message about the game with this code.
    pub fn update(&mut self, code: &str, message: &Message) -> Option<Step> {
        let seat = self.seats.get_mut(code)?;
        seat.table.update(message);
        if seat.table.state().status == Status::Over {
            return self.leave(code);
        }
        if !seat.table.awaits_our_move() || seat.thinking.is_some() || seat.has_given_up {
            return None;
        }
        let state = seat.table.state();
        let players = state.seats_in_play();
        // This fails for a variant that is newer than this program.
        let chosen = match (Game::new(state.position.clone()), self.brain) {
            (Ok(game), &Brain::Level(level)) => game
                .choose(level, players, &mut seat.rng, &mut Budget::default())
                .unwrap_or_else(|_| game.random_move(&mut seat.rng)),
            (Ok(game), Brain::Program(program)) => {
                let (now, you) = (Instant::now(), state.you?);
                let clock = |index| seat.table.clock_ms(index, now);
                let turn = Turn {
                    players,
                    time_left_ms: program.timeout_ms().min(clock(you).unwrap_or(u64::MAX)),
                    game: code.into(),
                    ply: state.ply,
                    seat: you,
                    clocks_ms: (0..state.seats.len()).map(clock).collect(),
                };
                let running = seat.process.take().or_else(|| self.idle.take());
                let thought = async move {
                    let chosen = program.choose(running, &game, &turn).await;
                    (turn.game, chosen)
                };
                let (thought, handle) = abortable(thought.boxed());
                self.thoughts.push(thought);
                seat.thinking = Some((handle, now));
                return None;
            }
            (Err(_), _) => None,
        };
        seat.has_given_up = chosen.is_none();
        let resign = || Request::Resign(GameRef::new(code));
        Some(Step::Send(code.into(), chosen.map_or_else(resign, |played| seat.table.play(played))))
    }

    fn leave(&mut self, code: &str) -> Option<Step> {
        let seat = self.seats.remove(code)?;
        self.idle.keep(seat.process);
        let state = seat.table.state();
        let flagged = state.result.as_ref().is_some_and(|result| result.reason == Reason::Timeout);
        let failure = seat.thinking.and_then(|(thought, since)| {
            thought.abort();
            let spent = Duration::from_millis(since.elapsed().as_millis() as u64);
            flagged.then(|| Failure::new(Fault::Silent(spent), &state.position))
        });
        Some(Step::Finished(Box::new(state.clone()), failure))
    }

    /// Waits for a program to answer or fail; `None` if none is thinking. It can be cancelled.
    pub async fn next(&mut self) -> Option<Step> {
        loop {
            let Ok((code, chosen)) = self.thoughts.next().await? else { continue };
            let Some(seat) = self.seats.get_mut(&code) else { continue };
            seat.thinking = None;
            return Some(match chosen {
                Ok((played, process)) => {
                    seat.process = Some(process);
                    Step::Send(code, seat.table.play(played))
                }
                Err(failure) => {
                    seat.has_given_up = true;
                    Step::Forfeit(code, failure)
                }
            });
        }
    }

    pub async fn dismiss(self) {
        self.idle.dismiss().await;
    }
}
