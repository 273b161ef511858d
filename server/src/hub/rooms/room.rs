//! What can be done with a room of any kind.

use nimatron_protocol::{CauseKind, ErrorCode, Message, Notice, Refusal};

use crate::hub::caller::Caller;
use crate::hub::context::Context;
use crate::hub::event::{Event, Handled};
use crate::hub::games::GameRoom;
use crate::hub::tournaments::TournamentRoom;
use crate::model::{FinishedRoom, Owner, PlayerId, RoomId};

/// A room that has been looked up, live or loaded.
pub(in crate::hub) enum Room<'a> {
    Game(&'a mut GameRoom),
    Tournament(&'a mut TournamentRoom),
}

/// A finished room, kept for the length of one request. The request takes the same path as to a live
/// room, and is refused there if it would change anything.
pub(in crate::hub) enum LoadedRoom {
    Game(Box<GameRoom>),
    Tournament(Box<TournamentRoom>),
}

impl LoadedRoom {
    pub fn new(finished: FinishedRoom, now_ms: u64) -> Self {
        match finished {
            FinishedRoom::Game(table) => Self::Game(Box::new(GameRoom::new(*table, now_ms))),
            FinishedRoom::Tournament(tournament) => {
                Self::Tournament(Box::new(TournamentRoom::new(*tournament, Owner::SERVER)))
            }
        }
    }

    pub fn room(&mut self) -> Room<'_> {
        match self {
            Self::Game(game) => Room::Game(game),
            Self::Tournament(tournament) => Room::Tournament(tournament),
        }
    }
}

impl<'a> Room<'a> {
    pub fn id(&self) -> RoomId {
        match self {
            Self::Game(game) => game.table().id,
            Self::Tournament(room) => room.tournament().id,
        }
    }

    /// Whether the room is one of the player's own.
    pub fn includes(&self, player: PlayerId) -> bool {
        match self {
            Self::Game(game) => {
                let table = game.table();
                let is_invited = table.seat_kept_for(player).is_some();
                table.seat_of(player).is_some() || table.is_made_by(player) || is_invited
            }
            Self::Tournament(room) => {
                room.tournament().has_entrant(player) || room.tournament().is_made_by(player)
            }
        }
    }

    /// Answers with the room as it is, and has the connection told of its changes.
    pub fn watch(self, context: &mut Context, caller: &Caller) -> Handled {
        let connection = caller.connection();
        let mut events = Vec::new();
        if self.needs_subscription(caller.player.id)
            && !context.subscriptions.contains(connection, self.id())
        {
            let most = context.config.limits.games_per_player;
            if context.subscriptions.count(connection) >= most {
                let why = format!("A connection can watch {most} games; stop watching one first.");
                return Err(Refusal::new(ErrorCode::LimitReached, why));
            }
            context.subscriptions.add(connection, caller.player.id, self.id());
            events.push(Event::WatchersChanged(self.id()));
        }
        let view = self.view(context, caller.player.id);
        context.output.answer(&caller.reply_to, &view);
        Ok(events)
    }

    pub fn join(self, context: &mut Context, caller: &Caller) -> Handled {
        match self {
            Self::Game(game) => game.join(context, caller),
            Self::Tournament(room) => room.join(context, caller),
        }
    }

    pub fn resign(
        self,
        context: &mut Context,
        caller: &Caller,
        forfeit: Option<CauseKind>,
    ) -> Handled {
        match self {
            Self::Game(game) => game.resign(context, caller, forfeit),
            Self::Tournament(room) => room.resign(context, caller),
        }
    }

    /// Ends the room with no winner.
    pub fn abort(self, context: &mut Context, cause: CauseKind) -> Vec<Event> {
        match self {
            Self::Game(game) => game.abort(context, cause),
            Self::Tournament(room) => room.abort(context),
        }
    }

    /// Calls the room off to make way for another, and tells its maker why.
    pub fn make_way(self, context: &mut Context) -> Vec<Event> {
        let (maker, kind) = match &self {
            Self::Game(game) => (game.table().setup.maker.as_ref(), "game"),
            Self::Tournament(room) => (Some(&room.tournament().terms.maker), "tournament"),
        };
        let why = format!(
            "The server is full and you have many unfinished {kind}s, so {} is called off.",
            context.codes.code(self.id())
        );
        if let Some(maker) = maker {
            context.notify(maker.id, Notice::builder().text(why).build());
        }
        self.abort(context, CauseKind::ServerFull)
    }

    /// For a request that only a game can serve.
    pub fn game(self) -> Result<&'a mut GameRoom, Refusal> {
        match self {
            Self::Game(game) => Ok(game),
            other => Err(other.is_not_a("game")),
        }
    }

    /// For a request that only a tournament can serve.
    pub fn tournament(self) -> Result<&'a mut TournamentRoom, Refusal> {
        match self {
            Self::Tournament(room) => Ok(room),
            other => Err(other.is_not_a("tournament")),
        }
    }

    /// The message that shows the whole room to a player.
    fn view(&self, context: &Context, player: PlayerId) -> Message {
        match self {
            Self::Game(game) => game.state_for(context, player),
            Self::Tournament(room) => room.standings(context),
        }
    }

    /// Whether there are changes to come that the player would not hear of otherwise.
    fn needs_subscription(&self, player: PlayerId) -> bool {
        match self {
            Self::Game(game) => {
                game.table().result.is_none() && game.table().seat_of(player).is_none()
            }
            Self::Tournament(room) => !room.tournament().is_over(),
        }
    }

    fn is_not_a(&self, wanted: &str) -> Refusal {
        let kind = match self {
            Self::Game(_) => "game",
            Self::Tournament(_) => "tournament",
        };
        let why = format!("That is the code of a {kind}, not of a {wanted}.");
        Refusal::new(ErrorCode::NoSuchGame, why)
    }
}
