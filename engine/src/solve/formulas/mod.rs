//! Mathematics that more than one variant uses, or that is too long for a variant's own file.

pub(crate) mod balance;
pub(crate) mod countdown;
pub(crate) mod kayles;
pub(crate) mod nim_odds;
pub(crate) mod nim_sum;
pub(crate) mod octal;
pub(crate) mod periodic;
pub(crate) mod wythoff;
pub(crate) mod zeckendorf;
