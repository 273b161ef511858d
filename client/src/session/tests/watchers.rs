//! Who watches our games.

use std::time::{Duration, Instant};

use serde_json::{Value, from_value, json};

use super::rig::*;

fn watched(names: &[&str]) -> Value {
    json!({"type": "watched", "game": "ONE", "watchers": {"count": names.len(), "names": names}})
}

fn count(rig: &Rig) -> Option<usize> {
    rig.state("ONE").watchers.map(|watchers| watchers.count)
}

#[test]
fn watchers_come_with_a_state_or_by_themselves_and_end_with_the_game() {
    let mut rig = Rig::new(&[]);
    rig.receive(state("ONE", json!({"watchers": {"count": 1, "names": ["eve"]}})));
    assert_eq!(count(&rig), Some(1));

    rig.receive(watched(&[]));
    assert_eq!(count(&rig), None);
    assert!(rig.session.table("ONE").unwrap().has_lost_its_watchers());

    rig.receive(watched(&["eve", "tom"]));
    assert_eq!(count(&rig), Some(2));

    rig.receive(ended("ONE"));
    assert_eq!(count(&rig), None);
    assert!(!rig.session.table("ONE").unwrap().has_lost_its_watchers());
}

#[test]
fn a_watcher_does_not_set_the_running_clock_back() {
    let mut rig = Rig::new(&[]);
    let start = Instant::now();
    let later = start + Duration::from_secs(4);
    let timed = state("ONE", json!({"clocks_ms": [10_000, 10_000]}));
    rig.session.receive(from_value(timed).unwrap(), None, start);
    rig.session.receive(from_value(watched(&["eve"])).unwrap(), None, later);

    assert_eq!(rig.session.table("ONE").unwrap().clock_ms(0, later), Some(6000));
}
