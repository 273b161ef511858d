//! Table talk. It is passed on, and never stored.

use nimatron_protocol::{ErrorCode, Message, Refusal, Said, is_unprintable};

use super::quotas::Quota;
use super::{Asker, Hub};
use crate::identity::Player;
use crate::table::Table;

impl Hub {
    /// Checks what a player wants to say. Only players speak, so no spectator can prompt them.
    pub(super) fn said(&self, table: &Table, player: &Player, text: &str) -> Result<Said, Refusal> {
        let (seat, text, most) =
            (table.seated(player.id)?, text.trim(), self.config.limits.chat_chars);
        if !self.config.chat {
            return Err(Refusal::new(ErrorCode::Disabled, "The host has turned chat off."));
        }
        if !(1..=most).contains(&text.chars().count()) || text.contains(is_unprintable) {
            let why = format!("A chat line has 1 to {most} characters, and no control characters.");
            return Err(Refusal::new(ErrorCode::BadMessage, why));
        }
        if self.quotas.used(Quota::Chat(player.id)) >= self.config.limits.chat_lines {
            return Err(Refusal::new(
                ErrorCode::LimitReached,
                "You have said enough for a minute.",
            ));
        }
        Ok(Said::builder().game(&table.code).seat(seat).name(&player.name).text(text).build())
    }

    /// After the end of a game, only its players hear.
    pub(super) fn say(
        &mut self,
        asker: &Asker,
        player: &Player,
        said: Said,
        finished: Option<&Table>,
    ) {
        self.use_quota(Quota::Chat(player.id));
        let (id, message) = (self.codes.id(&said.game), Message::Said(said));
        if let Some(table) = finished {
            let members = table.players().filter_map(|(_, player)| self.members.get(&player.id));
            self.out.tell(
                members.flat_map(|member| member.conns.iter().copied()),
                &message,
                Some(asker),
            );
        } else if let Some(id) = id {
            self.tell_table(id, &message, Some(asker));
        }
    }
}
