//! What can be done with a room of any kind.

use nimatron_protocol::{CauseKind, ErrorCode, Notice, Refusal};

use super::action::Entry;
use crate::hub::caller::Caller;
use crate::hub::classes::{self, ClassRoom};
use crate::hub::context::Context;
use crate::hub::event::{Event, Handled};
use crate::hub::games::GameRoom;
use crate::hub::tournaments::TournamentRoom;
use crate::model::{FinishedRoom, Owner, PlayerId, RoomId, no_such_game};

/// A room that has been looked up, live or loaded.
pub(in crate::hub) enum Room<'a> {
    Game(&'a mut GameRoom),
    Tournament(&'a mut TournamentRoom),
    Class(&'a mut ClassRoom),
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
                Self::Tournament(Box::new(TournamentRoom::new(*tournament, Owner::SERVER, now_ms)))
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
            Self::Class(room) => room.class().id,
        }
    }

    /// The class whose game or tournament it is.
    fn owning_class(&self) -> Option<RoomId> {
        match self {
            Self::Game(game) => game.table().setup.class,
            Self::Tournament(room) => room.tournament().terms.class,
            Self::Class(_) => None,
        }
    }

    /// In a class's game or tournament, a player acts as the pupil whose name they hold. To
    /// whoever may not see such a room, it does not exist.
    pub fn as_pupil(&self, context: &Context, caller: &Caller) -> Result<Option<Caller>, Refusal> {
        let Some(class) = self.owning_class() else { return Ok(None) };
        let membership = context.players.memberships().in_class(caller.player.id, class);
        let shown = membership.filter(|membership| match self {
            Self::Game(game) => membership.shows(game.table()),
            _ => true,
        });
        let membership = shown.ok_or_else(|| no_such_game(&context.codes.code(self.id())))?;
        Ok(membership.pupil.clone().map(|pupil| caller.acting_for(pupil)))
    }

    /// Whether the room is one of the player's own.
    pub fn includes(&self, context: &Context, player: PlayerId) -> bool {
        let is_member = |class| context.players.memberships().in_class(player, class).is_some();
        match self {
            _ if self.owning_class().is_some_and(is_member) => true,
            Self::Class(room) => is_member(room.class().id),
            Self::Game(game) => {
                let table = game.table();
                let is_invited = table.seat_kept_for(player).is_some();
                table.seat_of(player).is_some() || table.is_made_by(player) || is_invited
            }
            Self::Tournament(room) => {
                room.tournament().is_in_standings(player) || room.tournament().is_made_by(player)
            }
        }
    }

    /// Answers with the room as it is, and has the connection told of its changes.
    pub fn watch(self, context: &mut Context, caller: &Caller) -> Handled {
        let player = caller.player.id;
        let mut events = Vec::new();
        match self {
            Self::Game(game) => {
                // Someone who has a seat hears of the game through that.
                let table = game.table();
                if table.result.is_none() && table.seat_of(player).is_none() {
                    events.extend(subscribe(context, caller, table.id)?);
                }
                let state = game.state_for(context, player);
                context.output.answer(&caller.reply_to, &state);
            }
            Self::Tournament(room) => {
                if !room.tournament().is_over() {
                    events.extend(subscribe(context, caller, room.tournament().id)?);
                }
                room.show(context, caller);
            }
            Self::Class(room) => return classes::watch(context, room, caller),
        }
        Ok(events)
    }

    pub fn join(self, context: &mut Context, caller: &Caller, entry: Entry) -> Handled {
        match self {
            Self::Game(game) => game.join(context, caller),
            Self::Tournament(room) => room.join(context, caller),
            Self::Class(room) => classes::join(context, room, caller, entry),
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
            Self::Class(room) => classes::leave(context, room, caller),
        }
    }

    /// Ends the room with no winner. A class is deleted.
    pub fn abort(self, context: &mut Context, cause: CauseKind) -> Vec<Event> {
        match self {
            Self::Game(game) => game.abort(context, cause),
            Self::Tournament(room) => room.abort(context),
            Self::Class(room) => room.delete(),
        }
    }

    /// Calls the room off to make way for another, and tells its maker why.
    pub fn make_way(self, context: &mut Context) -> Vec<Event> {
        let (maker, kind) = match &self {
            Self::Game(game) => (game.table().setup.maker.as_ref(), "game"),
            Self::Tournament(room) => (Some(&room.tournament().terms.maker), "tournament"),
            Self::Class(_) => unreachable!("no class is dropped to make room"),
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

    fn is_not_a(&self, wanted: &str) -> Refusal {
        let kind = match self {
            Self::Game(_) => "game",
            Self::Tournament(_) => "tournament",
            Self::Class(_) => "class",
        };
        let why = format!("That is the code of a {kind}, not of a {wanted}.");
        Refusal::new(ErrorCode::NoSuchGame, why)
    }
}

/// Has the caller's connection told of a room's changes, unless it is already.
fn subscribe(context: &mut Context, caller: &Caller, room: RoomId) -> Handled {
    let connection = caller.connection();
    if context.subscriptions.contains(connection, room) {
        return Ok(Vec::new());
    }
    let most = context.config.limits.games_per_player;
    if context.subscriptions.count(connection) >= most {
        let why = format!("A connection can watch {most} games; stop watching one first.");
        return Err(Refusal::new(ErrorCode::LimitReached, why));
    }

    context.subscriptions.add(connection, caller.player.id, room);
    Ok(vec![Event::WatchersChanged(room)])
}
