//! What comes out of the hub.

use foldhash::HashMap;
use nimatron_protocol::{ErrorCode, Message};

use super::caller::ReplyTo;
use super::encoder::Encoder;
use super::input::TimedTurn;
use crate::model::{
    ClassRecord, ConnectionId, Delivery, Job, Record, RoomId, Signal, Text, TournamentChange,
};

// Work is reckoned in bytes of messages. These are what other things count as.
const DELIVERY_COST: usize = 64;
const GAME_EVENT_COST: usize = 128;
const JOB_COST: usize = 256;
const SIGNATURE_COST: usize = 8 * 1024;
const RECORD_COST: usize = 4 * 1024;
const TOURNAMENT_COST: usize = 16 * 1024;
const PAIRING_COST: usize = 3 * 1024;
const ROW_COST: usize = 256;
const RANKED_ENTRANT_COST: usize = 64;
const ERASING_COST: usize = 512 * 1024;

/// An answer that a worker has encoded is only copied. If it made its address rest, the answers
/// after it would pile up in memory.
const MOST_COPY_COST: usize = 128 * 1024;

/// The store writes each byte of a large position four times over, and waits for the disk.
const SAVED_BYTE_COST: usize = 32;
const SMALL_POSITION_BYTES: usize = 1024;

#[derive(Default)]
pub(crate) struct Output {
    /// To be saved before anything else here is acted on.
    pub records: Vec<Record>,
    pub deliveries: Vec<Delivery>,
    pub jobs: Vec<Job>,
    /// The turns that the deliveries begin. The hub must be told when those have been sent.
    pub timed_turns: Vec<TimedTurn>,
    /// The code of each error among the deliveries, for the metrics.
    pub refusals: Vec<ErrorCode>,
    cost: usize,
    encoder: Encoder,
    /// Where each tournament is among the records.
    tournament_records: HashMap<RoomId, usize>,
}

impl Output {
    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
            && self.deliveries.is_empty()
            && self.jobs.is_empty()
            && self.timed_turns.is_empty()
    }

    /// Takes all that is here. The next output is likely to be as large, so it has the room at once.
    pub(super) fn take(&mut self) -> Self {
        let next = Self {
            records: Vec::with_capacity(self.records.len()),
            deliveries: Vec::with_capacity(self.deliveries.len()),
            encoder: std::mem::take(&mut self.encoder),
            ..Self::default()
        };
        std::mem::replace(self, next)
    }

    /// The work of making, saving and sending all this, reckoned in bytes.
    pub fn cost(&self) -> usize {
        self.cost
    }

    pub(super) fn save(&mut self, record: Record) {
        self.cost += match record {
            Record::GameEvent { .. } => GAME_EVENT_COST,
            Record::Tournament { ref change, .. } => {
                TOURNAMENT_COST + ROW_COST * change.entrants.len()
            }
            Record::Class { record: ClassRecord::Pupils(ref all), .. } => {
                RECORD_COST + ROW_COST * all.len()
            }
            Record::Class { record: ClassRecord::Assigned(ref all), .. } => {
                RECORD_COST + ROW_COST * all.len()
            }
            _ if record.erases() => ERASING_COST,
            _ => RECORD_COST,
        };

        match record {
            Record::Tournament { change, at_ms } => self.add_tournament_change(change, at_ms),
            other => self.records.push(other),
        }
    }

    /// A commit needs only one record for a tournament, so a later change is merged into it.
    fn add_tournament_change(&mut self, change: Box<TournamentChange>, at_ms: u64) {
        let index = *self.tournament_records.entry(change.head.id).or_insert(self.records.len());
        match self.records.get_mut(index) {
            Some(Record::Tournament { change: earlier, .. }) => earlier.absorb(*change),
            _ => self.records.push(Record::Tournament { change, at_ms }),
        }
    }

    /// Adds the cost of saving a new game's position, if that is large.
    pub(super) fn charge_for_saving(&mut self, position_bytes: usize) {
        self.cost += SAVED_BYTE_COST * position_bytes.saturating_sub(SMALL_POSITION_BYTES);
    }

    pub(super) fn charge_for_pairings(&mut self, count: usize) {
        self.cost += PAIRING_COST * count;
    }

    pub(super) fn charge_for_ranking(&mut self, entrants: usize) {
        self.cost += RANKED_ENTRANT_COST * entrants;
    }

    pub(super) fn charge_for_signing(&mut self) {
        self.cost += SIGNATURE_COST;
    }

    pub(super) fn start(&mut self, job: Job) {
        self.cost += JOB_COST;
        self.jobs.push(job);
    }

    /// Sends the answer to a request.
    pub(super) fn answer(&mut self, reply_to: &ReplyTo, message: &Message) {
        self.note_refusal(message);
        let text = self.encoder.encode(|json| message.encode_into(reply_to.id.as_ref(), json));
        self.cost += text.len();
        self.push(reply_to.connection, text, true);
    }

    /// Sends an answer that is encoded already.
    pub(super) fn answer_with(&mut self, reply_to: &ReplyTo, encoded: &Text) {
        let text = match &reply_to.id {
            Some(id) => self.encoder.encode(|json| Message::relabel_into(encoded, id, json)),
            None => encoded.clone(),
        };
        self.cost += text.len().min(MOST_COPY_COST);
        self.push(reply_to.connection, text, true);
    }

    /// Sends a message that nobody asked for.
    pub(super) fn send(
        &mut self,
        audience: impl IntoIterator<Item = ConnectionId>,
        message: &Message,
    ) {
        self.broadcast(audience, message, None);
    }

    /// Sends a message to many, encoded once. If the audience has the connection of `reply_to`,
    /// then its copy is the answer to that request.
    ///
    /// Its length is charged once. The time to write a copy is charged to the address that reads it.
    pub(super) fn broadcast(
        &mut self,
        audience: impl IntoIterator<Item = ConnectionId>,
        message: &Message,
        reply_to: Option<&ReplyTo>,
    ) {
        let count_before = self.deliveries.len();
        self.broadcast_written(audience, |json| message.encode_into(None, json), reply_to);
        if self.deliveries.len() > count_before {
            self.note_refusal(message);
        }
    }

    /// The same, for the message that `write` makes. It is called only if anyone is there.
    pub(super) fn broadcast_written(
        &mut self,
        audience: impl IntoIterator<Item = ConnectionId>,
        write: impl Fn(&mut Vec<u8>),
        reply_to: Option<&ReplyTo>,
    ) {
        let mut encoded: Option<Text> = None;
        for to in audience {
            let shared = encoded.get_or_insert_with(|| self.encoder.encode(&write));
            match reply_to {
                Some(reply_to) if reply_to.connection == to => self.answer_with(reply_to, shared),
                _ => self.push(to, shared.clone(), false),
            }
        }
        self.cost += encoded.map_or(0, |text| text.len());
    }

    pub(super) fn signal(&mut self, to: ConnectionId, signal: Signal) {
        self.deliveries.push(Delivery::Signal { to, signal });
    }

    fn push(&mut self, to: ConnectionId, text: Text, is_answer: bool) {
        self.cost += DELIVERY_COST;
        self.deliveries.push(Delivery::Send { to, text, is_answer });
    }

    fn note_refusal(&mut self, message: &Message) {
        if let Message::Error(refusal) = message {
            self.refusals.push(refusal.code);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_shares_one_encoding() {
        let mut output = Output::default();
        let reply_to = ReplyTo { connection: ConnectionId::numbered(0), id: Some(7.into()) };
        output.broadcast((0..5000).map(ConnectionId::numbered), &Message::Done, Some(&reply_to));

        let text = |delivery| match delivery {
            Delivery::Send { text, .. } => text,
            Delivery::Signal { .. } => unreachable!("there is only a message"),
        };
        let texts: Vec<Text> = output.deliveries.into_iter().map(text).collect();
        assert_eq!(texts.len(), 5000);
        assert_eq!(texts[0], r#"{"type":"done","re":7}"#);
        assert!(texts[1..].iter().all(|text| text.as_ptr() == texts[1].as_ptr()));
    }
}
