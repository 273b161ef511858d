//! What passes over a link, and how each end notices that the other has gone.
//!
//! A frame is its length, and then one value in postcard's encoding. An empty one is a heartbeat.

use std::io;
use std::net::IpAddr;
use std::pin::pin;
use std::time::Duration;

use bytes::Bytes;
use futures::{SinkExt, Stream, StreamExt};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::time::timeout;
use tokio_util::codec::LengthDelimitedCodec;

use super::settings::Settings;
use crate::model::{ConnectionId, Delivery, Text};
use crate::net::stream::Io;
use crate::runtime::Arrivals;

/// What a link begins with, in the clear.
pub(in crate::net) const GREETING: &[u8] = b"NIMATRON NODE\n";

/// Nodes link only if they agree on this. Raise it when a frame's encoding changes.
pub(super) const VERSION: &str = "nimatron-node/1";

const HEARTBEAT: Duration = Duration::from_millis(500);

/// How long the other end may say nothing before it counts as gone.
pub(super) const SILENCE: Duration = Duration::from_secs(3);

#[derive(Serialize, Deserialize)]
pub(super) enum ToLeader {
    Arrivals(Arrivals),
    /// This address has sent a wrong key over HTTP.
    WrongKey(IpAddr),
}

#[derive(Serialize, Deserialize)]
pub(super) enum ToFollower {
    /// The first frame.
    Welcome(Settings),
    Deliveries(Vec<Packed>),
    /// This address has sent another node a wrong key over HTTP.
    WrongKey(IpAddr),
}

/// A delivery in a frame. A message for many crosses the link only once.
#[derive(Serialize, Deserialize)]
pub(super) enum Packed {
    Whole(Delivery),
    /// Sends the same text as the latest delivery that had one.
    Again {
        to: ConnectionId,
        is_answer: bool,
    },
}

pub(super) fn pack(deliveries: impl Iterator<Item = Delivery>) -> Vec<Packed> {
    let mut latest: Option<Text> = None;
    let pack_one = |delivery| {
        if let Delivery::Send { to, ref text, is_answer } = delivery {
            if latest.as_ref().is_some_and(|latest| std::ptr::eq(&latest[..], &text[..])) {
                return Packed::Again { to, is_answer };
            }
            latest = Some(text.clone());
        }
        Packed::Whole(delivery)
    };
    deliveries.map(pack_one).collect()
}

pub(super) fn unpack(packed: Vec<Packed>) -> Vec<Delivery> {
    let mut latest = Text::new();
    let unpack_one = |packed| match packed {
        Packed::Again { to, is_answer } => Delivery::Send { to, text: latest.clone(), is_answer },
        Packed::Whole(delivery) => {
            if let Delivery::Send { text, .. } = &delivery {
                latest = text.clone();
            }
            delivery
        }
    };
    packed.into_iter().map(unpack_one).collect()
}

/// Sends and receives frames side by side until the link ends, and says why it has.
///
/// When `outgoing` ends, this end is closed, and the other is given time to read all and close too.
pub(super) async fn exchange<Sent: Serialize, Received: DeserializeOwned>(
    io: impl Io,
    outgoing: impl Stream<Item = Sent>,
    mut receive: impl FnMut(Received),
) -> io::Result<()> {
    // Only a node gets this far, and a batch is as large as the hub has made it.
    let codec = LengthDelimitedCodec::builder().max_frame_length(usize::MAX).new_framed(io);
    let (mut sink, mut frames) = codec.split();

    let writing = async {
        let mut outgoing = pin!(outgoing);
        loop {
            let bytes = match timeout(HEARTBEAT, outgoing.next()).await {
                Ok(Some(frame)) => postcard::to_stdvec(&frame).map_err(io::Error::other)?.into(),
                Ok(None) => return sink.close().await,
                Err(_quiet) => Bytes::new(),
            };
            sink.send(bytes).await?;
        }
    };
    let reading = async {
        let silent = |_| io::Error::other(format!("it has said nothing for {SILENCE:?}"));
        while let Some(frame) = timeout(SILENCE, frames.next()).await.map_err(silent)? {
            let bytes = frame?;
            if !bytes.is_empty() {
                receive(postcard::from_bytes(&bytes).map_err(io::Error::other)?);
            }
        }
        Ok(())
    };

    let mut reading = pin!(reading);
    let ended = tokio::select! {
        read = &mut reading => read,
        written = writing => written.and(reading.await),
    };
    match ended {
        // A node that stops closes its socket without TLS's `close_notify`, which is no failure.
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(()),
        ended => ended,
    }
}

#[cfg(test)]
mod tests {
    use nimatron_protocol::{ErrorCode, Refusal};

    use super::*;
    use crate::model::{Closing, ConnectionEvent, Signal};

    const ID: ConnectionId = ConnectionId { number: 1, io_loop: 2, index: 3 };

    /// The frame in hexadecimal, having checked that it can be read back.
    fn encoded<Frame: Serialize + DeserializeOwned>(frame: Frame) -> String {
        let bytes = postcard::to_stdvec(&frame).unwrap();
        let read_back: Frame = postcard::from_bytes(&bytes).unwrap();
        assert_eq!(postcard::to_stdvec(&read_back).unwrap(), bytes);
        hex::encode(bytes)
    }

    /// Nodes of two releases are linked during an upgrade.
    #[test]
    fn every_frame_keeps_its_encoding_while_the_version_stays() {
        let address = [10, 0, 0, 1].into();
        let events = [
            ConnectionEvent::Opened { address, exact_address: address, age: HEARTBEAT },
            ConnectionEvent::Received(Ok(b"{}"[..].into())),
            ConnectionEvent::Received(Err(Refusal::new(ErrorCode::TooLarge, "").into())),
            ConnectionEvent::Delivered,
            ConnectionEvent::Closed,
            ConnectionEvent::Lost,
        ];
        let closings = [
            Closing::Finished,
            Closing::Stopping,
            Closing::Refused(ErrorCode::Removed),
            Closing::Refused(ErrorCode::NotAllowed),
        ];
        let signals = [Signal::ExpectHeartbeats, Signal::AskForReceipt];
        let signals = signals.into_iter().chain(closings.map(Signal::Close));
        let text = Text::from("{}");
        let sends =
            [true, false].map(|is_answer| Delivery::Send { to: ID, text: text.clone(), is_answer });
        let deliveries =
            sends.into_iter().chain(signals.map(|signal| Delivery::Signal { to: ID, signal }));

        let frames = [
            encoded(ToLeader::Arrivals(events.map(|event| (ID, event)).into())),
            encoded(ToLeader::WrongKey(address)),
            encoded(ToFollower::Welcome(Settings::default())),
            encoded(ToFollower::Deliveries(pack(deliveries))),
            encoded(ToFollower::WrongKey(address)),
        ];
        let pinned = [
            "000601020300000a000001000a0000010080cab5ee010102030100027b7d0102030101217b22636f6465\
             223a22746f6f5f6c61726765222c226d657373616765223a22227d010203020102030301020304",
            "01000a000001",
            "0000",
            "01080000010203027b7d010101020300000101020300000101020301000101020302000001010203020100\
             010102030203092272656d6f76656422000101020302030d226e6f745f616c6c6f77656422",
            "02000a000001",
        ];
        assert_eq!(frames[..], pinned);
        assert_eq!(VERSION, "nimatron-node/1");
    }

    #[test]
    fn a_message_for_many_crosses_once_and_is_shared_again() {
        let text = Text::from(vec![b'x'; 10_000]);
        let copies =
            (0..100).map(|_| Delivery::Send { to: ID, text: text.clone(), is_answer: false });
        let bytes = postcard::to_stdvec(&pack(copies)).unwrap();
        assert!(bytes.len() < 11_000);

        let deliveries = unpack(postcard::from_bytes(&bytes).unwrap());
        let [Delivery::Send { text: first, .. }, .., Delivery::Send { text: last, .. }] =
            &deliveries[..]
        else {
            panic!("they are not messages");
        };
        assert_eq!((deliveries.len(), last, last.as_ptr()), (100, &text, first.as_ptr()));
    }
}
