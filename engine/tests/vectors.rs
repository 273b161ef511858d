//! Checks the solver against a folder of known answers, where `NIMATRON_VECTORS` names one.
//!
//! Each line of each `.jsonl` file is a position with `mover_wins`, `winning_moves` and `grundy`.
#![allow(clippy::unwrap_used)]

use nimatron_engine::{Budget, Game, Position};
use serde_json::Value;

#[test]
#[ignore = "needs NIMATRON_VECTORS"]
fn every_known_answer_agrees() {
    let folder = std::env::var("NIMATRON_VECTORS").expect("NIMATRON_VECTORS names a folder");
    let mut checked = 0;
    for file in std::fs::read_dir(folder).unwrap() {
        for line in std::fs::read_to_string(file.unwrap().path()).unwrap().lines() {
            let known: Value = serde_json::from_str(line).unwrap();
            let position: Position = serde_json::from_str(line).unwrap();
            let analysis = Game::new(position).unwrap().analyse(&mut Budget::default()).unwrap();
            let found = serde_json::to_value(analysis).unwrap();
            for field in ["mover_wins", "winning_moves", "grundy"] {
                assert_eq!(found[field], known[field], "{field} in {line}");
            }
            checked += 1;
        }
    }
    assert!(checked > 0);
    println!("{checked} positions agree");
}
