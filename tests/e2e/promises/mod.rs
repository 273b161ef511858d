//! What version 1 promised, pinned. The files beside these tests are never changed, only added to;
//! the snapshots of `--help` may gain flags and be reworded, but never lose one.

#[cfg(unix)]
mod conversation;
mod help;
mod store;
mod store_2;
mod store_3;
mod store_4;
mod store_5;
mod store_6;
mod store_7;
mod store_8;
