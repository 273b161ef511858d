//! What a reader notes down while following a method, and the steps that every method shares.

use serde_json::{Value, json};

use crate::brute::{Oracle, Successor, list, successors};

/// Someone who follows steps to the letter.
pub struct Reader<'a> {
    /// The board, or the one game of a sum that the steps are about.
    pub board: Value,
    part: Option<usize>,
    pub ending: &'a str,
    pub players: usize,
    pub oracle: &'a mut Oracle,

    /// The pieces, each as its name and its size or value. Rows of stones need no step to find.
    pub pieces: Vec<(Value, u64)>,
    pub has_values: bool,
    pub nim_sum: u64,
    /// The index of the piece to move in, and what it must become.
    pub chosen: usize,
    pub target: u64,
    /// The rows, as they are being rebuilt, and those that have lost a group.
    pub rebuilt: Vec<u64>,
    pub opened: Vec<usize>,
    /// It is 1 if the steps are about the position after a forced opening, and otherwise 0.
    pub turns_ahead: usize,
    /// How many moves the aim is away, in a game of several.
    pub distance: usize,
    /// The exceptions of misère Kayles that have been shown so far.
    pub exceptions: Vec<Value>,

    pub wins: Option<bool>,
    pub played: Option<Value>,
}

/// Checks that a step states these facts.
#[track_caller]
pub fn states(step: &Value, facts: Value) {
    for (name, fact) in facts.as_object().unwrap() {
        assert_eq!(step[name], *fact, "{name} in {step}");
    }
}

/// Checks that a step's sentence has a clause, for what the sentence works out from the facts.
#[track_caller]
pub fn says(step: &Value, clause: String) {
    assert!(step["sentence"].as_str().unwrap().contains(&clause), "{clause} in {step}");
}

pub fn parity(number: u64) -> &'static str {
    if number % 2 == 1 { "odd" } else { "even" }
}

/// The sizes of a number's groups, by always taking the largest that fits.
pub fn groups(mut number: u64) -> Vec<u64> {
    let mut groups = Vec::new();
    while number > 0 {
        groups.push(1 << number.ilog2());
        number -= 1 << number.ilog2();
    }
    groups
}

impl<'a> Reader<'a> {
    pub fn new(board: &Value, ending: &'a str, players: usize, oracle: &'a mut Oracle) -> Self {
        Self {
            board: board.clone(),
            part: None,
            ending,
            players,
            oracle,
            pieces: Vec::new(),
            has_values: false,
            nim_sum: 0,
            chosen: 0,
            target: 0,
            rebuilt: Vec::new(),
            opened: Vec::new(),
            turns_ahead: 0,
            distance: 0,
            exceptions: Vec::new(),
            wins: None,
            played: None,
        }
    }

    /// The verdict and the move that the steps lead to.
    pub fn follow(mut self, steps: &[Value]) -> (bool, Option<Value>) {
        if let Some(step) = steps.iter().find(|step| step["step"] == "only_game") {
            self.look_at_only_game(step);
        }
        if self.board.get("heaps").is_some() {
            self.rebuilt = self.rows();
            let name = |row| json!({"game": null, "row": row});
            self.pieces = (0..).map(name).zip(self.rows()).collect();
        }

        // What a twist says of the values can be checked only once they are known.
        let (twists, others): (Vec<_>, Vec<_>) = steps
            .iter()
            .partition(|step| matches!(step["step"].as_str(), Some("not_yet" | "endgame")));
        for step in others.into_iter().chain(twists) {
            let name = step["step"].as_str().unwrap();
            let is_known = self.common_step(name, step)
                || self.column_step(name, step)
                || self.one_row_step(name, step)
                || self.other_step(name, step);
            assert!(is_known, "the reader does not know {step}");
        }

        let wins = self.wins.expect("a step gives the verdict");
        let played = self.played.map(|played| match self.part {
            Some(part) => json!({"part": part, "move": played}),
            None => played,
        });
        (wins, played)
    }

    pub fn rows(&self) -> Vec<u64> {
        list(&self.board, "heaps")
    }

    pub fn is_misere(&self) -> bool {
        self.ending == "misere"
    }

    /// How many pieces are above 1.
    pub fn large_count(&self) -> usize {
        self.pieces.iter().filter(|(_, value)| *value > 1).count()
    }

    fn look_at_only_game(&mut self, step: &Value) {
        let parts = self.board["parts"].as_array().unwrap().clone();
        let playable: Vec<usize> =
            (0..parts.len()).filter(|&part| !successors(&parts[part]).is_empty()).collect();
        assert_eq!(json!(playable), json!([step["game"]]));
        self.part = Some(playable[0]);
        self.board = parts[playable[0]].clone();
    }

    fn common_step(&mut self, name: &str, step: &Value) -> bool {
        let Self { ending, players, .. } = *self;
        match name {
            "only_game" => {}
            "cut" => {
                let size = self.rows()[self.chosen];
                states(step, json!({"row": self.chosen, "from": size, "to": self.target}));
                says(step, format!("take {}.", size - self.target));
                self.played = Some(json!({"heap": self.chosen, "take": size - self.target}));
            }
            "searched" => {
                self.wins = Some(self.oracle.truth(&self.board).mover_wins(ending, players))
            }
            "found" => {
                let is_named = |next: &Successor| next.played == step["played"];
                assert!(successors(&self.board).iter().any(is_named));
                self.played = Some(step["played"].clone());
            }
            "preference" => states(step, json!({"ending": ending, "players": players})),
            "aim_decides" => {
                states(step, json!({"ending": ending}));
                let moves = self.turns_ahead + self.distance;
                let last_mover = (moves + players - usize::from(!self.is_misere())) % players;
                assert_eq!(last_mover, self.oracle.truth(&self.board).last_mover(ending, players));
            }
            "last_mover" => {
                let seat = self.oracle.truth(&self.board).last_mover(ending, players);
                states(step, json!({"seat": seat}));
                self.wins = Some((seat == 0) != self.is_misere());
            }
            _ => return false,
        }
        true
    }
}
