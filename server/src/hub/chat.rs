//! Chat between a game's players. It is passed on, and stored only for the teacher of a class.

use std::collections::{HashSet, VecDeque};

use nimatron_protocol::{ErrorCode, Message, Refusal, Said, is_unprintable};

use super::caller::Caller;
use super::context::Context;
use super::event::{Event, Handled};
use super::games::GameRoom;
use crate::config::Limits;
use crate::model::{Limiter, PlayerId};

/// How long a line's nonce is remembered. A client notices a dead connection in half a minute.
const REMEMBERED_MS: u64 = 10 * 60_000;

/// How many are remembered at most. Past this, the oldest is forgotten early.
const REMEMBERED_LINES: usize = 100_000;

pub(super) struct Chat {
    lines: Limiter<PlayerId>,
    recent: RecentLines,
}

/// The lines that were passed on lately, so that one which is sent again is not heard twice.
#[derive(Default)]
struct RecentLines {
    keys: HashSet<LineKey>,
    /// The oldest first, each with when it is forgotten.
    expiries: VecDeque<(u64, LineKey)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct LineKey {
    speaker: PlayerId,
    nonce: u64,
}

impl Chat {
    pub fn new(limits: &Limits) -> Self {
        Self { lines: Limiter::per_minute(limits.chat_lines), recent: RecentLines::default() }
    }

    /// Passes a line on to all at a game. Only its players may chat, so no spectator can prompt them.
    pub fn send(
        &mut self,
        context: &mut Context,
        caller: &Caller,
        game: &mut GameRoom,
        line: nimatron_protocol::Chat,
    ) -> Handled {
        let speaker = caller.player.id;
        let now_ms = context.now.mono_ms;
        let said = checked_line(context, caller, game, line.text.trim())?;

        let key = line.nonce.map(|nonce| LineKey { speaker, nonce });
        self.recent.expire(now_ms);
        if key.is_some_and(|key| self.recent.keys.contains(&key)) {
            return context.answer(caller, &Message::Said(said));
        }
        if !self.lines.allows(speaker, now_ms) {
            let why = "You have said enough for a minute.";
            return Err(Refusal::new(ErrorCode::LimitReached, why));
        }

        if let Some(key) = key {
            self.recent.add(key, now_ms);
        }
        game.send_chat(context, &Message::Said(said.clone()), caller);

        let table = game.table();
        let Some(class) = table.setup.class.filter(|_| speaker.is_pupil()) else {
            return Ok(Vec::new());
        };
        Ok(vec![Event::PupilSaid { class, game: table.id, pupil: speaker, said: Box::new(said) }])
    }
}

impl RecentLines {
    fn add(&mut self, key: LineKey, now_ms: u64) {
        if self.expiries.len() == REMEMBERED_LINES
            && let Some((_, oldest)) = self.expiries.pop_front()
        {
            self.keys.remove(&oldest);
        }
        self.keys.insert(key);
        self.expiries.push_back((now_ms + REMEMBERED_MS, key));
    }

    fn expire(&mut self, now_ms: u64) {
        while let Some((_, key)) = self.expiries.pop_front_if(|(at_ms, _)| *at_ms <= now_ms) {
            self.keys.remove(&key);
        }
    }
}

fn checked_line(
    context: &Context,
    caller: &Caller,
    game: &GameRoom,
    text: &str,
) -> Result<Said, Refusal> {
    let table = game.table();
    let seat = table.require_seat(caller.player.id)?;
    if !context.config.chat {
        return Err(Refusal::new(ErrorCode::Disabled, "The host has turned chat off."));
    }
    let most = context.config.limits.chat_chars;
    if !(1..=most).contains(&text.chars().count()) || text.contains(is_unprintable) {
        let why = format!("A chat line has 1 to {most} characters, and no control characters.");
        return Err(Refusal::new(ErrorCode::BadMessage, why));
    }
    Ok(Said::builder().game(&table.code).seat(seat).name(&caller.player.name).text(text).build())
}
