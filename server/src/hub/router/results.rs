//! Routes the results of jobs to whatever waited for them.

use nimatron_protocol::Move;

use super::Hub;
use super::rooms::Target;
use crate::hub::caller::Caller;
use crate::hub::event::{Event, Handled};
use crate::hub::jobs::{NextStep, Pending};
use crate::hub::rooms::{LoadedRoom, NewRoom};
use crate::hub::{accounts, admin, classes, coach, sweep};
use crate::model::{ConnectionId, JobOutput, JobResult, RoomId, StoreJob, Task, no_such_player};

const MISMATCH: &str = "each kind of job gives one kind of output";

impl Hub {
    /// Acts on a result, and gives the connection that waited for it, if one did.
    pub(super) fn job_done(&mut self, result: JobResult) -> Option<ConnectionId> {
        let pending = self.context.jobs.remove(result.ticket)?;
        let reply_to = pending.reply_to().cloned();
        let handled = result.output.and_then(|output| self.route_output(pending, output));

        match (&reply_to, handled) {
            (Some(reply_to), handled) => self.conclude(reply_to, handled),
            (None, Ok(events)) => self.hand_on(events),
            (None, Err(refusal)) => {
                tracing::error!(%refusal, "a job of the server's own has failed")
            }
        }
        reply_to.map(|reply_to| reply_to.connection)
    }

    fn route_output(&mut self, pending: Pending, output: JobOutput) -> Handled {
        let context = &mut self.context;
        match (pending, output) {
            (Pending::Request { caller, next }, output) => self.resume(&caller, next, output),
            (Pending::SignIn(pending), JobOutput::Player(found)) => {
                match self.connections.get_mut(pending.reply_to.connection) {
                    Some(connection) => {
                        self.sign_in.welcome(context, &mut self.rooms, connection, pending, found)
                    }
                    None => Ok(Vec::new()),
                }
            }
            (Pending::Removal { reply_to, name }, JobOutput::Player(found)) => {
                let player = found.ok_or_else(|| no_such_player(&name))?;
                self.sign_in.player_removed(player.id);
                Ok(admin::player_removed(context, &reply_to, &player))
            }
            (Pending::Link(reply_to), JobOutput::Answer(answer)) => {
                context.output.answer_with(&reply_to, &answer);
                Ok(Vec::new())
            }
            (Pending::AiMove { game, seat, ply }, JobOutput::Move(played)) => {
                Ok(self.ai_has_chosen(game, seat, ply, played))
            }
            (Pending::AiMove { .. }, JobOutput::TooSlow) => Ok(Vec::new()),
            (Pending::Arrival { to, show_on }, JobOutput::TaskResults(results)) => {
                let room = self.rooms.classes.require(to.class);
                let shown = room.and_then(|room| {
                    classes::show_on_arrival(context, room, &to, show_on, results)
                });
                // A pupil who has not asked for it need not hear that it came to nothing.
                if to.reply_to.is_some() { shown } else { Ok(Vec::new()) }
            }
            (Pending::Try { to, is_correct, text }, JobOutput::Tried { result, is_new }) => {
                classes::tell_of_try(context, &to, is_correct, text, result, is_new);
                Ok(Vec::new())
            }
            (Pending::Sweep, JobOutput::Swept { has_more }) => {
                if has_more {
                    sweep::schedule_soon(context);
                } else {
                    sweep::schedule_later(context);
                }
                Ok(Vec::new())
            }
            _ => unreachable!("{MISMATCH}"),
        }
    }

    /// Plays the move that a worker has found, unless it would be help in another game.
    fn ai_has_chosen(&mut self, id: RoomId, seat: usize, ply: u64, played: Move) -> Vec<Event> {
        let context = &mut self.context;
        let games = &mut self.rooms.games;
        let withheld = games.get(id).and_then(|game| coach::withheld(context, games, game.table()));

        let Some(game) = games.get_mut(id) else { return Vec::new() };
        if let Some(why) = withheld {
            game.withhold_ai_move(context, why.player, why.other_game);
            return Vec::new();
        }
        game.play_for_ai(context, seat, ply, played)
    }

    /// Goes on with a player's request.
    fn resume(&mut self, caller: &Caller, next: NextStep, output: JobOutput) -> Handled {
        let context = &mut self.context;
        match (next, output) {
            (NextStep::Answer, JobOutput::Answer(answer)) => {
                context.output.answer_with(&caller.reply_to, &answer);
                Ok(Vec::new())
            }
            (NextStep::AnswerAsHelp { game }, JobOutput::Answer(answer)) => {
                context.output.answer_with(&caller.reply_to, &answer);
                Ok(self.rooms.games.note_help(context, caller.player.id, game))
            }
            (NextStep::SaveProgress { is_help }, JobOutput::Progressed { answer, change }) => {
                let player = caller.player.id;
                self.rooms.classes.progress_made(context, player, &change);
                let job = StoreJob::SaveProgress { player, change, answer };
                let next =
                    if is_help { NextStep::AnswerAsHelp { game: None } } else { NextStep::Answer };
                context.defer_to_store(caller, job, next)
            }
            (NextStep::PosePuzzle, JobOutput::Puzzle(name)) => {
                context.defer(caller, Task::Puzzle(name), NextStep::Answer)
            }
            (NextStep::Act(action), JobOutput::Room(finished)) => {
                let loaded = LoadedRoom::new(finished, context.now.mono_ms);
                self.act(caller, Target::Loaded(loaded), action)
            }
            (NextStep::LabelAndMake(mut new), JobOutput::IsSolved(is_solved)) => {
                new.setup.unsolved = !is_solved;
                self.find_players_and_make(caller, new)
            }
            (NextStep::SeatAndMake(mut new), JobOutput::NamedPlayers(players)) => {
                for (seat, found) in new.challenged.iter_mut().zip(players) {
                    seat.found = found;
                }
                self.make_once(caller, NewRoom::Game(new))
            }
            (NextStep::MakeUnlessMade(new), JobOutput::RoomId(stored)) => {
                self.make_unless_made(caller, new, stored)
            }
            (NextStep::Assign(set), JobOutput::Questions(questions)) => {
                let room = self.rooms.classes.require(set.class)?;
                classes::add_set(context, room, caller, *set, questions)
            }
            (NextStep::SaveTry { class, task }, JobOutput::Marked { marked, text }) => {
                let room = self.rooms.classes.require(class)?;
                classes::save_answer(context, room, caller, task, marked, text)
            }
            (NextStep::Pair(round), JobOutput::Levels(levels)) => {
                let room = self.rooms.classes.require(round.class)?;
                classes::pair_round(context, room, caller, *round, &levels)
            }
            (NextStep::Rename, JobOutput::Player(renamed)) => {
                self.accounts.renamed(context, &mut self.connections, caller, renamed)
            }
            (NextStep::SignOut, JobOutput::SignedOut { revoked, account }) => {
                accounts::others_signed_out(context, &self.connections, caller, &revoked, account)
            }
            _ => unreachable!("{MISMATCH}"),
        }
    }
}
