//! A class: its teacher, its pupils, its open tasks, and what is kept of each pupil's tries.
//!
//! Pupils' tries and closed tasks are only in the store.

mod membership;
mod pupil;
mod record;
mod state;
mod task;
mod tries;

pub(crate) use membership::Membership;
pub(crate) use pupil::{FORMER_PUPIL, Pupil, PupilName};
pub(crate) use record::ClassRecord;
pub(crate) use state::{Class, NewClass, check_title};
pub(crate) use task::{AssignedTask, Question};
pub(crate) use tries::{Given, Tries, Try, totals};
