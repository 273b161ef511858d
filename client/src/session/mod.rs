//! What a client knows about its games. Nothing here does IO.

pub(crate) mod choice;
pub(crate) mod paging;
pub(crate) mod resume;
pub(crate) mod setup;
pub(crate) mod table;
