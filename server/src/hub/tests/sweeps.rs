//! When the hub has the store delete what has expired.

use serde_json::json;

use super::rig::*;
use crate::hub::Input;

/// Lets a second pass in which nothing is saved, and gives how many sweeps then wait to be.
fn unsaved_sweeps(rig: &mut Rig) -> usize {
    rig.skip(1000);
    rig.hub.handle(Input::Tick, rig.now);
    rig.hub.output().records.iter().filter(|record| record.is_sweep()).count()
}

#[test]
fn the_sweep_after_an_erasure_waits_for_one_that_is_out() {
    let mut rig = Rig::new();
    let teacher = rig.player("teacher");
    let class = rig.call(teacher, json!({"type": "open_class", "name": "4b"}))["class"].take();
    assert_eq!(unsaved_sweeps(&mut rig), 1, "the first comes soon after the start");

    rig.arrive(teacher, &json!({"type": "manage", "class": class, "change": {"kind": "delete"}}));
    assert!(rig.hub.output().records.iter().any(|record| record.erases()));
    assert_eq!(unsaved_sweeps(&mut rig), 1);

    rig.settle();
    assert_eq!(unsaved_sweeps(&mut rig), 1, "the erasure still gets its own");
    rig.settle();
    assert_eq!(unsaved_sweeps(&mut rig), 0);
}
