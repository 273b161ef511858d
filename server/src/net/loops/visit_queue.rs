//! The connections that wait for a visit, and whose turn it is.
//!
//! The addresses take turns, so that one with 500 connections gets no more of a loop than one with
//! a single connection. Nothing waits for a timer, so an address that is alone is not held back.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::Duration;

use foldhash::HashMap;
use tokio::time::Instant;

/// How long one address's connections are visited in a round.
const TURN: Duration = Duration::from_millis(1);

/// No turn begins once a round has lasted this long, since the hub waits for its batch.
const ROUND: Duration = Duration::from_millis(4);

#[derive(Default)]
pub(super) struct VisitQueue {
    /// The addresses that have a line, in the order of their turns.
    turns: VecDeque<IpAddr>,
    /// The indexes of each one's connections, in the order in which they became ready.
    lines: HashMap<IpAddr, VecDeque<usize>>,
}

impl VisitQueue {
    pub fn is_empty(&self) -> bool {
        self.turns.is_empty()
    }

    pub fn push(&mut self, address: IpAddr, index: usize) {
        let line = self.lines.entry(address).or_default();
        if line.is_empty() {
            self.turns.push_back(address);
        }
        line.push_back(index);
    }

    /// Gives each address one turn, as far as the round lasts. `visit` gets an index and the time.
    pub fn serve_round(&mut self, mut visit: impl FnMut(usize, Instant)) {
        let mut now = Instant::now();
        let round_ends = now + ROUND;
        let mut turns_left = self.turns.len();
        while turns_left > 0
            && now < round_ends
            && let Some(address) = self.turns.pop_front()
        {
            turns_left -= 1;
            let turn_ends = now + TURN;
            let line = self.lines.entry(address).or_default();
            while now < turn_ends
                && let Some(index) = line.pop_front()
            {
                visit(index, now);
                now = Instant::now();
            }

            if line.is_empty() {
                self.lines.remove(&address);
            } else {
                self.turns.push_back(address);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    /// The indexes that one round visits, if each takes half a turn.
    fn round(visits: &mut VisitQueue) -> Vec<usize> {
        let mut visited = Vec::new();
        visits.serve_round(|index, _| {
            tokio::time::advance(TURN / 2).now_or_never();
            visited.push(index);
        });
        visited
    }

    #[tokio::test(start_paused = true)]
    async fn an_address_with_many_connections_gets_one_turn_a_round() {
        let mut visits = VisitQueue::default();
        for index in 0..5 {
            visits.push([10, 0, 0, 1].into(), index);
        }
        visits.push([10, 0, 0, 2].into(), 9);

        assert_eq!(round(&mut visits), [0, 1, 9]);
        assert_eq!(round(&mut visits), [2, 3]);
        assert_eq!(round(&mut visits), [4]);
        assert!(visits.is_empty() && visits.lines.is_empty());
    }

    #[tokio::test(start_paused = true)]
    async fn those_whom_a_round_leaves_out_go_first_in_the_next() {
        let mut visits = VisitQueue::default();
        for index in 0..15 {
            visits.push([10, 0, 0, index as u8 / 3].into(), index);
        }
        assert_eq!(round(&mut visits), [0, 1, 3, 4, 6, 7, 9, 10]);
        assert_eq!(round(&mut visits), [12, 13, 2, 5, 8, 11]);
    }
}
