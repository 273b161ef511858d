//! Asks the workers for the AI's moves, as far as anyone is there to see them.

use rand::RngExt;

use crate::hub::context::Context;
use crate::hub::jobs::Pending;
use crate::model::{AiTurn, Owner, Search, Table, Task, Ticket};

/// What has been asked for the AI's present turn.
#[derive(Default)]
pub(super) struct AiRequest {
    job: Option<Ticket>,
    /// Whether anyone was there then. There is none until the AI is to move.
    attendance: Option<Attendance>,
    /// The move was found and not played, since it would have been help in another game.
    pub is_withheld: bool,
}

#[derive(Clone, Copy)]
enum Attendance {
    Someone,
    Nobody { since_ms: u64 },
}

impl AiRequest {
    /// Asks for the move that the AI is to make, if any, unless that has been done.
    ///
    /// With nobody there, the AI still answers a player if that takes next to no search, so that
    /// the game can go on to count their absence. Any other move waits until someone comes.
    pub fn update(&mut self, context: &mut Context, table: &Table) {
        let Some(level) = table.ai_to_move() else { return };
        let Some(seat) = table.turn() else { return };
        let attendant = attendant(context, table);
        let attendance = match (self.attendance, attendant) {
            (Some(Attendance::Someone), Some(_)) | (Some(Attendance::Nobody { .. }), None) => {
                return;
            }
            (_, Some(_)) => Attendance::Someone,
            (_, None) => Attendance::Nobody { since_ms: context.now.mono_ms },
        };
        self.cancel(context);
        self.attendance = Some(attendance);

        let absent = table.players_in_play().next().map(|player| context.players.owner(player.id));
        let Some(owner) = attendant.or(absent) else { return };

        let turn = AiTurn {
            game: table.game.clone(),
            level,
            players: table.seats_in_play().count(),
            seed: context.rng.random(),
        };
        let search = match attendance {
            Attendance::Someone => Search::AiMove(turn),
            Attendance::Nobody { .. } => Search::QuickAiMove(turn),
        };
        let pending = Pending::AiMove { game: table.id, seat, ply: table.ply };
        self.job = Some(context.start_job(owner, Task::Search(search), pending));
    }

    /// Since when the AI has been to move with nobody there, if it has.
    pub fn unattended_since_ms(&self) -> Option<u64> {
        match self.attendance? {
            Attendance::Someone => None,
            Attendance::Nobody { since_ms } => Some(since_ms),
        }
    }

    /// Forgets the turn, and has its job skipped if that is still to be done.
    pub fn cancel(&mut self, context: &mut Context) {
        if let Some(ticket) = std::mem::take(self).job {
            context.jobs.remove(ticket);
        }
    }
}

/// Who is there, and pays for the AI's search. The maker comes first, for having chosen the game.
fn attendant(context: &Context, table: &Table) -> Option<Owner> {
    let own = table.setup.maker.iter().chain(table.players()).map(|player| player.id);
    let mut anyone = own.chain(context.subscriptions.players(table.id));
    anyone.find(|&id| context.players.is_connected(id)).map(|id| context.players.owner(id))
}
