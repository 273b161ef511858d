//! What comes out of the hub.

use nimatron_protocol::{ErrorCode, Message};

use super::caller::ReplyTo;
use crate::model::{ConnectionId, Job, Record, Text};

/// The most message text that should pile up behind one commit.
const FULL_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Output {
    /// To be saved before anything else here is acted on.
    pub records: Vec<Record>,
    pub deliveries: Vec<Delivery>,
    pub jobs: Vec<Job>,
    /// The code of each error among the deliveries, for the metrics.
    pub refusals: Vec<ErrorCode>,
    bytes: usize,
}

pub(crate) enum Delivery {
    /// `is_answer` is set on exactly one message for each request.
    Send { to: ConnectionId, text: Text, is_answer: bool },
    /// The last that a connection gets.
    Close { to: ConnectionId },
}

impl Output {
    pub fn is_empty(&self) -> bool {
        self.records.is_empty() && self.deliveries.is_empty() && self.jobs.is_empty()
    }

    /// Whether to stop feeding the hub requests until this has been taken.
    pub fn is_full(&self) -> bool {
        self.bytes >= FULL_BYTES
    }

    pub(super) fn save(&mut self, record: Record) {
        self.records.push(record);
    }

    /// Sends the answer to a request.
    pub(super) fn answer(&mut self, reply_to: &ReplyTo, message: &Message) {
        let text: Text = message.encode(reply_to.id.as_ref()).into();
        self.count(message, &text);
        self.deliveries.push(Delivery::Send { to: reply_to.connection, text, is_answer: true });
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
    pub(super) fn broadcast(
        &mut self,
        audience: impl IntoIterator<Item = ConnectionId>,
        message: &Message,
        reply_to: Option<&ReplyTo>,
    ) {
        let mut encoded: Option<Text> = None;
        for to in audience {
            let shared = encoded.get_or_insert_with(|| message.encode(None).into());
            let reply_to = reply_to.filter(|reply_to| reply_to.connection == to);
            let text = match reply_to.and_then(|reply_to| reply_to.id.as_ref()) {
                Some(id) => Message::relabel(shared, id).into(),
                None => shared.clone(),
            };
            self.deliveries.push(Delivery::Send { to, text, is_answer: reply_to.is_some() });
        }
        if let Some(text) = encoded {
            self.count(message, &text);
        }
    }

    pub(super) fn close(&mut self, connection: ConnectionId) {
        self.deliveries.push(Delivery::Close { to: connection });
    }

    fn count(&mut self, message: &Message, text: &Text) {
        self.bytes += text.len();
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
        let reply_to = ReplyTo { connection: ConnectionId(0), id: Some(7.into()) };
        output.broadcast((0..5000).map(ConnectionId), &Message::Done, Some(&reply_to));

        let text = |delivery| match delivery {
            Delivery::Send { text, .. } => text,
            Delivery::Close { .. } => unreachable!("nobody is closed"),
        };
        let texts: Vec<Text> = output.deliveries.into_iter().map(text).collect();
        assert_eq!((texts.len(), texts[0].as_str()), (5000, r#"{"type":"done","re":7}"#));
        assert!(texts[1..].iter().all(|text| text.as_ptr() == texts[1].as_ptr()));
    }
}
