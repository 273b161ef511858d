//! What comes out of the hub.

use nimatron_protocol::{ErrorCode, Message};

use super::{Asker, ConnId};
use crate::questions::Question;
use crate::store::Record;

/// An encoded message. Clones share the bytes.
pub(crate) type Text = tokio_tungstenite::tungstenite::Utf8Bytes;

/// The most that should pile up behind one commit.
const FULL_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Output {
    /// To be saved before anything else here is acted on.
    pub records: Vec<Record>,
    pub deliveries: Vec<Delivery>,
    pub questions: Vec<Question>,
    /// The code of each error among the deliveries, for the metrics.
    pub refusals: Vec<ErrorCode>,
    bytes: usize,
}

pub(crate) enum Delivery {
    /// `answers` is set on exactly one message for each request.
    Send { to: ConnId, text: Text, answers: bool },
    /// The last that a connection gets.
    Close { to: ConnId },
}

impl Output {
    pub fn is_empty(&self) -> bool {
        self.records.is_empty() && self.deliveries.is_empty() && self.questions.is_empty()
    }

    /// Whether to stop feeding the hub requests until this has been taken.
    pub fn is_full(&self) -> bool {
        self.bytes >= FULL_BYTES
    }

    pub(super) fn answer(&mut self, asker: &Asker, message: &Message) {
        let text: Text = message.encode(asker.id.as_ref()).into();
        self.note(message, &text);
        self.deliveries.push(Delivery::Send { to: asker.conn, text, answers: true });
    }

    /// Sends a message to many, encoded once. If `asker` is among them, theirs is the answer.
    pub(super) fn tell(
        &mut self,
        audience: impl IntoIterator<Item = ConnId>,
        message: &Message,
        asker: Option<&Asker>,
    ) {
        let mut encoded: Option<Text> = None;
        for to in audience {
            let shared = encoded.get_or_insert_with(|| message.encode(None).into());
            let asker = asker.filter(|asker| asker.conn == to);
            let text = match asker.and_then(|asker| asker.id.as_ref()) {
                Some(re) => Message::relabel(shared, re).into(),
                None => shared.clone(),
            };
            self.deliveries.push(Delivery::Send { to, text, answers: asker.is_some() });
        }
        encoded.inspect(|text| self.note(message, text));
    }

    fn note(&mut self, message: &Message, text: &Text) {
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
        let (mut output, asker) =
            (Output::default(), Asker { conn: ConnId(0), id: Some(7.into()) });
        output.tell((0..5000).map(ConnId), &Message::Done, Some(&asker));
        let text = |delivery| match delivery {
            Delivery::Send { text, .. } => text,
            Delivery::Close { .. } => unreachable!("nobody is closed"),
        };
        let texts: Vec<Text> = output.deliveries.into_iter().map(text).collect();
        assert_eq!((texts.len(), texts[0].as_str()), (5000, r#"{"type":"done","re":7}"#));
        assert!(texts[1..].iter().all(|text| text.as_ptr() == texts[1].as_ptr()));
    }
}
