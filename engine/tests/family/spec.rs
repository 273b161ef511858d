//! What a player gets by changing a preset.

use nimatron_engine::rand::SeedableRng;
use nimatron_engine::rand::rngs::StdRng;
use nimatron_engine::{Game, Position, PositionSpec, Preset};
use serde_json::{Value, json};

fn presets() -> Vec<Preset> {
    Preset::all(&mut StdRng::seed_from_u64(1))
}

fn changing(changes: Value) -> PositionSpec {
    let mut spec = PositionSpec::default();
    spec.changes = serde_json::from_value(changes).unwrap();
    spec
}

fn preset(name: &str, changes: Value) -> PositionSpec {
    let mut spec = changing(changes);
    spec.preset = Some(name.into());
    spec
}

fn variant(name: &str, changes: Value) -> PositionSpec {
    let mut spec = changing(changes);
    spec.variant = Some(name.into());
    spec
}

fn position(start: Value, changes: Value) -> PositionSpec {
    let mut spec = changing(changes);
    spec.position = Some(Position::read(&start).unwrap());
    spec
}

fn resolved(spec: &PositionSpec) -> Value {
    json!(spec.resolve(&presets()).unwrap())
}

#[test]
fn a_value_given_unchanged_changes_nothing() {
    for Preset { name, position, .. } in presets() {
        let whole = json!(position);
        let heaps = json!({"heaps": position.board.heaps()});
        let single_fields =
            whole.as_object().unwrap().iter().map(|(key, value)| json!({key: value}));

        for changes in single_fields.chain([json!({}), heaps, whole.clone()]) {
            assert_eq!(resolved(&preset(&name, changes.clone())), whole, "{name} with {changes}");
        }
    }
}

#[test]
fn a_fibonacci_limit_follows_the_heap_only_as_far_as_it_must() {
    for (name, changes, limit) in [
        ("fibonacci", json!({"heaps": [30]}), 29),
        ("fibonacci", json!({"heaps": [10]}), 9),
        ("fibonacci", json!({"heaps": [30], "limit": 19}), 19),
        ("fibonacci", json!({"heaps": [10], "limit": 19}), 19),
        ("fibonacci", json!({"ending": "misere"}), 19),
        ("fibonacci-misere", json!({"heaps": [20]}), 4),
        ("fibonacci-misere", json!({"heaps": [30]}), 4),
        ("fibonacci-misere", json!({"heaps": [10]}), 4),
        ("fibonacci-misere", json!({"heaps": [4]}), 3),
        ("fibonacci-misere", json!({"heaps": [0]}), 0),
        ("fibonacci-misere", json!({"heaps": "random"}), 4),
        ("fibonacci-misere", json!({"heaps": [3], "limit": 4}), 4),
    ] {
        assert_eq!(resolved(&preset(name, changes.clone()))["limit"], limit, "{name}: {changes}");
    }

    let may_take_all =
        json!({"variant": "fibonacci", "ending": "normal", "heaps": [5], "limit": 8});
    assert_eq!(resolved(&position(may_take_all, json!({"heaps": [6]})))["limit"], 8);
}

#[test]
fn a_count_loses_its_opening_only_when_it_becomes_another_count() {
    for (changes, target, opening) in [
        (json!({"ending": "normal"}), 21, Some(1)),
        (json!({"target": 21, "step": 3}), 21, Some(1)),
        (json!({"target": 31}), 31, None),
        (json!({"step": 4}), 21, None),
        (json!({"heaps": [31]}), 31, None),
        (json!({"heaps": [31], "target": 40}), 40, None),
        (json!({"target": 31, "opening": 2}), 31, Some(2)),
        (json!({"opening": null}), 21, None),
    ] {
        let count = resolved(&preset("21", changes.clone()));
        assert_eq!(count["target"], target, "{changes}");
        assert_eq!(count["opening"].as_u64(), opening, "{changes}");
    }
}

#[test]
fn the_heap_of_a_count_is_what_is_left_to_count() {
    let start = json!({"variant": "count", "ending": "normal", "target": 21, "step": 3, "said": 5});
    assert_eq!(resolved(&position(start, json!({"heaps": [10]})))["target"], 15);
}

#[test]
fn a_variant_starts_from_its_usual_game_for_the_ending() {
    assert_eq!(resolved(&PositionSpec::default()), json!(Position::default()));
    assert_eq!(resolved(&variant(" Fibonacci ", json!({})))["limit"], 19);
    assert_eq!(resolved(&variant("fibonacci", json!({"ending": "misere"})))["limit"], 4);
    assert_eq!(
        resolved(&variant("wythoff", json!({"ending": "misere"}))),
        json!({"variant": "wythoff", "ending": "misere", "heaps": [9, 13]})
    );
}

#[test]
fn a_deal_gives_every_game_on_heaps_all_of_its_stones() {
    let presets = presets();
    let stones = preset("random", json!({})).resolve(&presets).unwrap().board.stones();

    for Preset { name, .. } in presets.iter().filter(|preset| preset.name != "sum") {
        let spec = preset(name, json!({"heaps": "random"}));
        let game = Game::start(spec.resolve(&presets).unwrap(), 2).unwrap();
        assert_eq!(game.position().board.stones(), stones, "{name}");
        assert!(spec.is_dealt(), "{name}");
    }
}

#[test]
fn the_random_preset_is_a_deal_until_its_heaps_are_changed() {
    assert!(preset("Random", json!({"ending": "misere"})).is_dealt());
    assert!(!preset("random", json!({"heaps": [3, 4]})).is_dealt());
    assert!(!preset("classic", json!({})).is_dealt());

    let earlier_deal = json!({"variant": "nim", "ending": "normal", "heaps": [3, 4, 9]});
    for (heaps, is_dealt) in [([3, 4, 9], true), ([3, 4, 8], false)] {
        let mut spec = position(earlier_deal.clone(), json!({"heaps": heaps}));
        spec.preset = Some("random".into());
        assert_eq!(resolved(&spec)["heaps"], json!(heaps));
        assert_eq!(spec.is_dealt(), is_dealt);
    }
}

#[test]
fn a_refusal_says_what_is_wrong() {
    let no_heap = json!({"variant": "fibonacci", "ending": "normal", "heaps": [], "limit": 1});
    for (spec, words) in [
        (preset("chess", json!({})), "There is no preset \"chess\"; try classic, marienbad,"),
        (variant("chess", json!({})), "There is no variant \"chess\"; try nim, subtraction,"),
        (changing(json!({"k": 2})), "The variant nim has no \"k\" to set."),
        (changing(json!({"heaps": [3, "x"]})), "\"heaps\" takes whole numbers"),
        (changing(json!({"heaps": 3})), "\"heaps\" must be a list"),
        (changing(json!({"ending": "sad"})), "\"ending\" must be"),
        (changing(json!({"variant": "greedy"})), "cannot make nim into another variant"),
        (preset("21", json!({"heaps": [3, 4]})), "one number"),
        (preset("sum", json!({"heaps": [3, 4]})), "A sum has no rows of its own"),
        (preset("fibonacci", json!({"heaps": [3, 4]})), "one row, not 2"),
        (position(no_heap, json!({"heaps": [3, 4]})), "one row, not 2"),
    ] {
        let refusal = spec.resolve(&presets()).and_then(Game::new).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}
