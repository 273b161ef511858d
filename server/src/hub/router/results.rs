//! Routes the results of jobs to whatever waited for them.

use super::Hub;
use super::rooms::Target;
use crate::hub::caller::Caller;
use crate::hub::event::Handled;
use crate::hub::jobs::{NextStep, Pending};
use crate::hub::rooms::{LoadedRoom, NewRoom};
use crate::hub::{admin, sign_in, sweep};
use crate::model::{ConnectionId, JobOutput, JobResult, no_such_player};

const MISMATCH: &str = "each kind of job gives one kind of output";

impl Hub {
    pub(super) fn job_done(&mut self, result: JobResult) {
        let Some(pending) = self.context.jobs.remove(result.ticket) else { return };
        let reply_to = pending.reply_to().cloned();
        let handled = result.output.and_then(|output| self.route_output(pending, output));

        match reply_to {
            Some(reply_to) => {
                self.conclude(&reply_to, handled);
                self.take_backlog(reply_to.connection);
            }
            None => match handled {
                Ok(events) => self.hand_on(events),
                Err(refusal) => tracing::error!(%refusal, "a job of the server's own has failed"),
            },
        }
    }

    fn route_output(&mut self, pending: Pending, output: JobOutput) -> Handled {
        let context = &mut self.context;
        match (pending, output) {
            (Pending::Request { caller, next }, output) => self.resume(&caller, next, output),
            (Pending::SignIn(pending), JobOutput::Player(found)) => {
                match self.connections.get_mut(pending.reply_to.connection) {
                    Some(connection) => {
                        sign_in::welcome(context, &self.rooms, connection, pending, found)
                    }
                    None => Ok(Vec::new()),
                }
            }
            (Pending::Removal { reply_to, name }, JobOutput::Player(found)) => {
                let player = found.ok_or_else(|| no_such_player(&name))?;
                Ok(admin::player_removed(context, &reply_to, &player))
            }
            (Pending::AiMove { game, seat, ply }, JobOutput::Move(played)) => {
                match self.rooms.games.get_mut(game) {
                    Some(game) => Ok(game.play_for_ai(context, seat, ply, played)),
                    None => Ok(Vec::new()),
                }
            }
            (Pending::RetryKey(key), JobOutput::Done) => {
                self.retries.mark_saved(key);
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

    /// Goes on with a player's request, unless the host has removed them meanwhile.
    fn resume(&mut self, caller: &Caller, next: NextStep, output: JobOutput) -> Handled {
        if self.connections.get(caller.connection()).is_none() {
            return Ok(Vec::new());
        }
        let context = &mut self.context;
        match (next, output) {
            (NextStep::Answer, JobOutput::Message(answer)) => context.answer(caller, &answer),
            (NextStep::AnswerAsHelp { game }, JobOutput::Message(answer)) => {
                context.output.answer(&caller.reply_to, &answer);
                Ok(self.rooms.games.note_help(context, caller.player.id, game))
            }
            (NextStep::Act(action), JobOutput::Room(finished)) => {
                let loaded = LoadedRoom::new(finished, context.now.mono_ms);
                self.act(caller, Target::Loaded(loaded), action)
            }
            (NextStep::LabelAndMake(mut setup), JobOutput::IsSolved(is_solved)) => {
                setup.unsolved = !is_solved;
                self.make_once(caller, NewRoom::Game(setup))
            }
            (NextStep::MakeUnlessMade(new), JobOutput::RoomId(stored)) => {
                self.make_unless_made(caller, new, stored)
            }
            _ => unreachable!("{MISMATCH}"),
        }
    }

    /// Takes up what a connection sent while it was blocked, until it is blocked again.
    fn take_backlog(&mut self, id: ConnectionId) {
        while !self.context.jobs.is_blocking(id)
            && let Some(connection) = self.connections.get_mut(id)
            && let Some(arrival) = connection.backlog.pop_front()
        {
            self.receive(id, arrival);
        }
    }
}
