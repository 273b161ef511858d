//! Two players at one game.

use std::ops::Range;

use serde_json::Value;

use super::{Peer, invite, join, take};

/// Two players at a game of normal Nim, which Ann starts.
pub struct Duel {
    pub ann: Peer,
    pub bob: Peer,
    /// The game's code.
    pub game: Value,
}

impl Duel {
    /// Seats them, and leaves neither anything to read.
    pub fn start(mut ann: Peer, mut bob: Peer, heaps: &[u64]) -> Self {
        let game = ann.ask(&invite(heaps), "state")["game"].take();
        bob.ask(&join(&game), "state");
        ann.expect("state");
        Self { ann, bob, game }
    }

    /// Has the player who is to move at this ply ask for one stone from the first heap.
    pub fn send_move(&mut self, ply: u64) {
        let mover = if ply.is_multiple_of(2) { &mut self.ann } else { &mut self.bob };
        mover.send(&take(&self.game, ply, 0, 1));
    }

    /// Takes one stone at each of these plies. Both players must hear of every move.
    #[track_caller]
    pub fn play(&mut self, plies: Range<u64>) {
        for ply in plies {
            self.send_move(ply);
            assert_eq!(self.ann.expect("moved")["ply"], ply + 1);
            assert_eq!(self.bob.expect("moved")["ply"], ply + 1);
        }
    }
}
