//! A request that knows the type of its answer.

use nimatron_protocol::{ErrorCode, Message, Request};

use crate::Error;

/// A request, and the way to read its answer as a `T`. Some calls take several requests, as when an
/// answer comes in pages.
///
/// [`calls`](crate::calls) makes them. Await one with [`Client::call`](crate::Client::call), or put
/// it in a [`Pending`](crate::Pending) where there can be no waiting.
#[must_use = "a call does nothing until it is sent"]
pub struct Call<T> {
    request: Request,
    reader: Reader<T>,
}

type Reader<T> = Box<dyn FnOnce(Message) -> Progress<T> + Send>;

/// Where a call stands after an answer.
pub(crate) enum Progress<T> {
    Done(T),
    Failed(Error),
    /// It needs another request.
    Continue(Call<T>),
}

/// What one kind of message holds.
pub(super) trait Answer: Sized + 'static {
    /// The contents of a message, if it is of this kind.
    fn from_message(message: Message) -> Option<Self>;
}

/// A call of one request.
pub(super) fn single<T: Answer>(request: Request) -> Call<T> {
    let reader = |message| match message {
        Message::Error(refusal) => Progress::Failed(refusal.into()),
        message => match T::from_message(message) {
            Some(answer) => Progress::Done(answer),
            None => Progress::Failed(Error::Unexpected),
        },
    };
    Call { request, reader: Box::new(reader) }
}

impl<T> Call<T> {
    /// The request to send next.
    pub fn request(&self) -> &Request {
        &self.request
    }

    /// Reads the answer to that request.
    pub(crate) fn read(self, answer: Message) -> Progress<T> {
        (self.reader)(answer)
    }
}

impl<T: 'static> Call<T> {
    /// The same call, with its answer turned into something else.
    pub fn map<U: 'static>(self, convert: impl FnOnce(T) -> U + Send + 'static) -> Call<U> {
        self.then(|answer| Progress::Done(convert(answer)))
    }

    /// This call, followed by whatever `next` makes of its answer.
    pub(super) fn then<U: 'static>(
        self,
        next: impl FnOnce(T) -> Progress<U> + Send + 'static,
    ) -> Call<U> {
        let Self { request, reader } = self;
        let reader = move |message| match reader(message) {
            Progress::Done(answer) => next(answer),
            Progress::Failed(error) => Progress::Failed(error),
            Progress::Continue(rest) => Progress::Continue(rest.then(next)),
        };
        Call { request, reader: Box::new(reader) }
    }

    /// This call, which a server that does not know its request fails as too old for `what`.
    pub(super) fn needing_newer_server(self, what: &'static str) -> Self {
        let Self { request, reader } = self;
        let reader = move |message| match message {
            Message::Error(refusal) if refusal.code == ErrorCode::UnknownType => {
                Progress::Failed(Error::too_old(what))
            }
            message => reader(message),
        };
        Self { request, reader: Box::new(reader) }
    }

    /// This call, or `fallback` on a server that is too old to know its request.
    pub(super) fn or_on_old_server(self, fallback: Self) -> Self {
        let Self { request, reader } = self;
        let reader = move |message| match message {
            Message::Error(refusal) if refusal.code == ErrorCode::UnknownType => {
                Progress::Continue(fallback)
            }
            message => reader(message),
        };
        Self { request, reader: Box::new(reader) }
    }
}
