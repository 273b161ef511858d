//! The methods that explanations teach. Each file has its steps, their sentences, and the function
//! that chooses the steps for a position.

pub(crate) mod common;
pub(crate) mod countdown;
pub(crate) mod fibonacci;
pub(crate) mod greedy;
pub(crate) mod kayles;
pub(crate) mod moore;
pub(crate) mod nim_sum;
pub(crate) mod odd_ones;
pub(crate) mod pieces;
pub(crate) mod several;
pub(crate) mod values;
pub(crate) mod wythoff;
