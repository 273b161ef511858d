//! The bytes on their way to one connection.
//!
//! Short messages are copied together, so that one write takes them all. A long one is shared with
//! whoever else is to get it.

use std::collections::VecDeque;
use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use bytes::{Buf, Bytes};
use smallvec::SmallVec;
use tokio::io::AsyncWrite;

use super::unsent::Unsent;
use crate::model::ShortQueue;

/// Copies up to this size, as a move is, need no allocation.
const INLINE_BYTES: usize = 256;

/// The most memory that an empty outbox keeps for the next messages. It holds a pipeline of moves.
const MOST_KEPT_BYTES: usize = 10 * 1024;

/// Copies past this size count as unsent even before the socket has been tried.
const MOST_UNCOUNTED_BYTES: usize = 8 * 1024;

/// The most pieces that go into one write.
const PIECES_A_WRITE: usize = 64;

#[derive(Default)]
pub(super) struct Outbox {
    /// Long messages, and the copies that came before one or that the socket has refused.
    pieces: VecDeque<Bytes>,
    /// The latest copies, which come after the pieces.
    copies: SmallVec<[u8; INLINE_BYTES]>,
    /// How many bytes have ever been put in, and how many written.
    added: u64,
    written: u64,
    /// Each mark, with how many bytes had been put in before it.
    marks: ShortQueue<(u64, Mark)>,
    /// Where the latest mark was that the writing has reached.
    latest_reached: u64,
}

/// A place between two messages, which matters once all before it is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    /// The end of a message that nobody asked for.
    EndOfNews,
    EndOfAnswer,
    /// The hub has asked for a receipt.
    Receipt,
}

/// A message's bytes, and how an outbox is to keep them.
pub(super) enum Payload<'a> {
    Copied(&'a [u8]),
    Shared(Bytes),
}

impl Payload<'_> {
    pub fn len(&self) -> usize {
        match self {
            Self::Copied(bytes) => bytes.len(),
            Self::Shared(bytes) => bytes.len(),
        }
    }
}

impl Outbox {
    pub fn unsent_bytes(&self) -> usize {
        (self.added - self.written) as usize
    }

    pub fn written_bytes(&self) -> u64 {
        self.written
    }

    pub fn copy(&mut self, bytes: &[u8]) {
        self.copies.extend_from_slice(bytes);
        self.added += bytes.len() as u64;
    }

    pub fn push(&mut self, payload: Payload, unsent: &Unsent) {
        match payload {
            Payload::Copied(bytes) => {
                if self.copies.len() + bytes.len() > MOST_UNCOUNTED_BYTES {
                    self.set_copies_aside(unsent);
                }
                self.copy(bytes);
            }
            Payload::Shared(bytes) => {
                self.set_copies_aside(unsent);
                self.added += bytes.len() as u64;
                self.pieces.push_back(bytes);
            }
        }
    }

    pub fn mark(&mut self, mark: Mark) {
        self.marks.push_back((self.added, mark));
    }

    /// The next mark that the writing has reached.
    pub fn pop_reached(&mut self) -> Option<Mark> {
        let &(at, mark) = self.marks.front().filter(|&&(at, _)| at <= self.written)?;
        self.marks.pop_front();
        self.latest_reached = at;
        Some(mark)
    }

    /// Makes the copies a piece, which counts as unsent. They are not counted before, since most
    /// are written at the next visit.
    pub fn set_copies_aside(&mut self, unsent: &Unsent) {
        if !self.copies.is_empty() {
            let copies = std::mem::take(&mut self.copies).into_boxed_slice();
            self.pieces.push_back(unsent.count(copies.into()));
        }
    }

    /// Writes all that is here. It is pending while the client takes no more.
    pub fn poll_write(
        &mut self,
        stream: &mut (impl AsyncWrite + Unpin),
        cx: &mut Context,
    ) -> Poll<io::Result<()>> {
        let mut stream = Pin::new(stream);
        while self.unsent_bytes() > 0 {
            let written = if self.pieces.is_empty() {
                ready!(stream.as_mut().poll_write(cx, &self.copies))?
            } else {
                let slices = Vec::from_iter(self.slices().take(PIECES_A_WRITE).map(IoSlice::new));
                ready!(stream.as_mut().poll_write_vectored(cx, &slices))?
            };
            if written == 0 {
                return Poll::Ready(Err(io::ErrorKind::WriteZero.into()));
            }
            self.advance(written);
        }
        stream.poll_flush(cx)
    }

    /// Frees memory after a write of so many bytes, which has left it empty. A busy connection keeps
    /// some, until a short write shows that it has gone quiet. A heartbeat does that at the latest.
    pub fn shrink_after(&mut self, written_bytes: usize) {
        self.pieces.shrink_to_fit();
        let is_quiet = (1..=INLINE_BYTES).contains(&written_bytes);
        if is_quiet || self.allocated_bytes() > MOST_KEPT_BYTES {
            self.copies.shrink_to_fit();
            self.marks.shrink_to_fit();
        }
    }

    /// An outbox with only the rest of any message that is partly written, unless that is over `most_bytes`.
    pub fn rest_of_begun_message(&self, most_bytes: usize) -> Option<Self> {
        let end = self.marks.front().map_or(self.added, |&(at, _)| at);
        let is_begun = self.written > self.latest_reached;
        let length = if is_begun { end.saturating_sub(self.written) as usize } else { 0 };
        if length > most_bytes {
            return None;
        }
        let mut rest = Self::default();
        rest.copy(&Vec::from_iter(self.slices().flatten().take(length).copied()));
        Some(rest)
    }

    fn allocated_bytes(&self) -> usize {
        self.copies.capacity() + self.marks.capacity() * size_of::<(u64, Mark)>()
    }

    fn slices(&self) -> impl Iterator<Item = &[u8]> {
        self.pieces.iter().map(|piece| &piece[..]).chain([&self.copies[..]])
    }

    /// Lets go of so many bytes, which have been written.
    fn advance(&mut self, mut count: usize) {
        self.written += count as u64;
        while let Some(piece) = self.pieces.pop_front_if(|piece| piece.len() <= count) {
            count -= piece.len();
        }
        match self.pieces.front_mut() {
            Some(piece) => piece.advance(count),
            None => {
                // `drain` would go through them byte by byte.
                self.copies.copy_within(count.., 0);
                self.copies.truncate(self.copies.len() - count);
            }
        }
    }
}

/// Writing to an outbox copies into it.
impl io::Write for Outbox {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.copy(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::task::Waker;

    use super::*;

    /// Writes so many messages of 100 bytes at once, and gives the memory that is then kept.
    fn kept_after(outbox: &mut Outbox, count: usize) -> usize {
        for _ in 0..count {
            outbox.copy(&[0; 100]);
            outbox.mark(Mark::EndOfNews);
        }
        let cx = &mut Context::from_waker(Waker::noop());
        assert!(outbox.poll_write(&mut tokio::io::sink(), cx).is_ready());
        while outbox.pop_reached().is_some() {}
        outbox.shrink_after(100 * count);
        outbox.allocated_bytes()
    }

    #[test]
    fn memory_is_kept_only_while_a_connection_is_busy_and_only_so_much() {
        let mut outbox = Outbox::default();
        let busy = kept_after(&mut outbox, 32);
        assert!(busy > 3200);
        assert_eq!(kept_after(&mut outbox, 0), busy);
        assert_eq!(kept_after(&mut outbox, 1), INLINE_BYTES);
        assert_eq!(kept_after(&mut outbox, 1000), INLINE_BYTES);
    }
}
