//! What the releases have promised, pinned. The files beside these tests are never changed, only
//! added to; the snapshots of `--help` may gain flags and be reworded, but never lose one.

#[cfg(unix)]
mod conversation;
mod help;
mod later_stores;
mod store;
mod store_2;
mod store_3;
