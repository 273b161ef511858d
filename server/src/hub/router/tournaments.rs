//! Routes the requests that only a tournament has.

use nimatron_protocol::{Message, Request};

use super::Hub;
use crate::hub::caller::Caller;
use crate::hub::event::Handled;
use crate::hub::jobs::NextStep;
use crate::hub::rooms::{Action, NewRoom};
use crate::hub::{limits, tournaments};
use crate::model::{Task, plan};

impl Hub {
    /// Any other request goes on to the classes.
    pub(super) fn route_tournament_request(
        &mut self,
        caller: &Caller,
        request: Request,
    ) -> Handled {
        let context = &mut self.context;
        let (code, action) = match request {
            Request::Organise(organise) => {
                let taught = |code| {
                    self.rooms.find_taught(context, caller, code).map(|room| room.class().id)
                };
                let class = organise.class.as_deref().map(taught).transpose()?;
                let terms = tournaments::checked_terms(context, &caller.player, organise, class)?;
                return self.make_once(caller, NewRoom::Tournament(Box::new(terms)));
            }
            Request::Plan(query) => {
                limits::check_clock(context, query.clock)?;
                return context.answer(caller, &Message::Plan(plan(&query)?));
            }
            Request::Tournaments(query) => {
                let before =
                    query.before.map(|code| self.rooms.find_cursor(context, caller, &code));
                let task = Task::Tournaments { before: before.transpose()? };
                return context.defer(caller, task, NextStep::Answer);
            }

            Request::Start(named) => (named.tournament, Action::Start),
            Request::Finish(named) => (named.tournament, Action::Finish),
            Request::CallOff(named) => (named.tournament, Action::CallOff),
            Request::Drop(named) => (named.tournament, Action::Drop { name: named.name }),
            Request::Pause(named) => (named.tournament, Action::Pause),
            Request::Standings(query) => {
                (query.tournament, Action::Standings { from: query.from.unwrap_or(0) })
            }
            Request::ExportStandings(named) => (named.tournament, Action::ExportStandings),
            other => return self.route_class_request(caller, other),
        };
        self.act_by_code(caller, &code, action)
    }
}
