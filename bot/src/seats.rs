//! Chooses a bot's moves, in each of the games that it has a seat in.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use futures::future::{AbortHandle, Abortable, BoxFuture, abortable};
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use nimatron_client::Table;
use nimatron_engine::{Budget, Game};
use nimatron_protocol::{CauseKind, Move, Reason, State};
use rand::rngs::StdRng;

use crate::program::{Fault, IdleProcesses, Process, Reply, Turn};
use crate::rngs::GameRngs;
use crate::{Brain, Failure, Program};

/// What a bot does with one of its turns.
pub(crate) enum Decision {
    Play(Move),
    Resign,
    /// Its program has failed, so it reports that and resigns.
    Forfeit(Failure),
}

/// What a program has made of a turn in the game with this code.
pub(crate) struct Answer {
    pub game: String,
    pub decision: Decision,
}

/// A program's finished work on one turn. After a move, its process can be used again.
struct JobResult {
    game: String,
    outcome: Result<Reply, Failure>,
}

/// What the bot keeps for each of its games, beside what the session knows.
pub(crate) struct Seats<'a> {
    brain: &'a Brain,
    /// The seats, by the codes of their games.
    seats: HashMap<String, Seat>,
    /// The turns that programs are working on.
    jobs: FuturesUnordered<Abortable<BoxFuture<'a, JobResult>>>,
    idle: IdleProcesses,
    rngs: GameRngs,
}

struct Seat {
    rng: StdRng,
    /// A game keeps its copy of the program, which may therefore remember earlier turns.
    process: Option<Process>,
    job: Option<RunningJob>,
    has_given_up: bool,
}

struct RunningJob {
    handle: AbortHandle,
    started: Instant,
}

impl<'a> Seats<'a> {
    /// `first_copy` is from [`Brain::start_first`].
    pub fn new(brain: &'a Brain, first_copy: Option<Process>, seed: Option<u64>) -> Self {
        let mut idle = IdleProcesses::default();
        idle.keep(first_copy);
        Self {
            brain,
            seats: HashMap::new(),
            jobs: FuturesUnordered::new(),
            idle,
            rngs: GameRngs::new(seed),
        }
    }

    /// Looks at a game that has changed. On the bot's turn, a level decides at once, and a program
    /// is set to work, to answer through [`Seats::next_answer`].
    pub fn consider(&mut self, table: &Table) -> Option<Decision> {
        let state = table.state();
        let seat = self.seats.entry(state.game.clone()).or_insert_with(|| Seat {
            rng: self.rngs.for_game(state),
            process: None,
            job: None,
            has_given_up: false,
        });
        if !table.awaits_our_move() || seat.job.is_some() || seat.has_given_up {
            return None;
        }

        // This fails for a variant that is newer than this program.
        let Ok(game) = Game::new(state.position.clone()) else { return Some(Decision::Resign) };

        match self.brain {
            &Brain::Level(level) => {
                let players = state.seats_in_play();
                let chosen =
                    game.choose_or_random(level, players, &mut seat.rng, &mut Budget::default());
                Some(chosen.map_or(Decision::Resign, Decision::Play))
            }
            Brain::Program(program) => {
                let started = Instant::now();
                let turn = turn_for(program, table, started)?;
                let process = seat.process.take().or_else(|| self.idle.take());
                let job = async move {
                    let outcome = program.choose(process, &game, &turn).await;
                    JobResult { game: turn.game, outcome }
                };

                let (job, handle) = abortable(job.boxed());
                self.jobs.push(job);
                seat.job = Some(RunningJob { handle, started });
                None
            }
        }
    }

    /// Waits for a program to answer or fail; `None` if none is at work. It can be cancelled.
    pub async fn next_answer(&mut self) -> Option<Answer> {
        while let Some(finished) = self.jobs.next().await {
            // A job is aborted, and its seat gone, when its game ends first.
            let Ok(JobResult { game, outcome }) = finished else { continue };
            let Some(seat) = self.seats.get_mut(&game) else { continue };
            seat.job = None;

            let decision = match outcome {
                Ok(Reply { played, process }) => {
                    seat.process = Some(process);
                    Decision::Play(played)
                }
                Err(failure) => Decision::Forfeit(failure),
            };
            return Some(Answer { game, decision });
        }
        None
    }

    /// Chooses no more moves in a game that the bot is resigning.
    pub fn give_up(&mut self, code: &str) {
        if let Some(seat) = self.seats.get_mut(code) {
            seat.has_given_up = true;
        }
    }

    /// Frees the seat of a finished game. If a program ran out of time, it returns that failure.
    pub fn leave(&mut self, state: &State) -> Option<Failure> {
        let seat = self.seats.remove(&state.game)?;
        self.idle.keep(seat.process);

        let job = seat.job?;
        job.handle.abort();
        let spent = Duration::from_millis(job.started.elapsed().as_millis() as u64);
        ran_out_of_time(state, spent).then(|| Failure::new(Fault::Silent(spent), &state.position))
    }

    /// Ends the processes that wait for another game.
    pub async fn close(self) {
        self.idle.finish_all().await;
    }
}

/// Whether the player in a seat has had a turn. The seats move in order, from seat 0.
pub(crate) fn has_moved(state: &State, seat: usize) -> bool {
    state.ply > seat as u64
}

/// Whether a game has ended because the program spent this long on its turn.
fn ran_out_of_time(state: &State, spent: Duration) -> bool {
    let is_timeout = state.result.as_ref().is_some_and(|result| result.reason == Reason::Timeout);
    let missed_first_move = state.cause.is_some_and(|cause| cause.kind == CauseKind::NoFirstMove);
    // The second game of that match ends at once with the same cause, which is no new failure.
    let first_move_ms = state.rated.as_ref().and_then(|leg| leg.first_move_ms).unwrap_or(0);
    let had_its_time = spent >= Duration::from_millis(first_move_ms) / 2;
    is_timeout || (missed_first_move && had_its_time)
}

/// What a program is sent about its turn, beside the position.
fn turn_for(program: &Program, table: &Table, now: Instant) -> Option<Turn> {
    let state = table.state();
    let seat = state.you?;
    let clock_ms = |seat| table.clock_ms(seat, now);
    Some(Turn {
        players: state.seats_in_play(),
        time_left_ms: program.timeout_ms().min(clock_ms(seat).unwrap_or(u64::MAX)),
        game: state.game.clone(),
        ply: state.ply,
        seat,
        clocks_ms: (0..state.seats.len()).map(clock_ms).collect(),
    })
}
