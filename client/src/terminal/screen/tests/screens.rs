//! A snapshot of each screen and each board.

use nimatron_engine::{Budget, Game, Puzzle};
use serde_json::{Value, from_value, json};

use super::rig::*;
use crate::terminal::screen::Look;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::menu::{Item, Menu};
use crate::terminal::screen::start::{Finder, draw_choices};

type Drawing = Box<dyn Fn(&mut Canvas)>;

fn seat(name: &str) -> Value {
    json!({"kind": "human", "name": name, "connected": true})
}

fn listing(code: &str, seats: Value) -> Value {
    json!({"game": code, "title": "Nim 3-5-7", "variant": "nim", "ending": "misere", "seats": seats})
}

fn played(position: Value, moves: &[Value], keys: &str) -> Rig {
    let mut rig = Rig::at(position, json!({}));
    moves.iter().for_each(|played| rig.moved(played.clone()));
    rig.press(keys);
    rig
}

fn boards() -> Vec<(&'static str, Rig)> {
    let take = |heap: u64, take: u64| json!({"heap": heap, "take": take});
    let knock = |heap: u64, take: u64, at: u64| json!({"heap": heap, "take": take, "at": at});
    vec![
        ("nim", played(preset("classic"), &[take(0, 1), take(2, 3)], "↓↓←")),
        ("coach_binary", played(preset("3-4-5"), &[], "c↓←")),
        ("coach_groups", played(preset("classic"), &[], "g")),
        ("subtraction", played(preset("1-3-4"), &[], "c↓←")),
        ("greedy", played(preset("greedy"), &[], "↓")),
        ("fibonacci", played(preset("fibonacci"), &[take(0, 2), take(0, 1)], "c")),
        ("wythoff", played(preset("wythoff"), &[], "↓←← ")),
        ("kayles", played(preset("kayles"), &[knock(1, 2, 3), knock(2, 1, 2)], "↓↓→ ")),
        ("moore", played(preset("moore"), &[], "↓←↓↓←←")),
        ("count", played(preset("21"), &[json!({"say": 1}), json!({"say": 4})], "→→")),
        ("count_to_100", played(preset("100"), &[], "c7")),
        ("sum", played(preset("sum"), &[], "↓↓↓←")),
        (
            "huge_heaps",
            played(
                nim(&[1 << 52, 1 << 50, 9]),
                &[take(1, 1), take(0, 1 << 49)],
                "2 500000000000000",
            ),
        ),
        ("many_heaps", played(nim(&[4; 1000]), &[], "500 2")),
    ]
}

fn lobby() -> Rig {
    let mut rig = Rig::new(true);
    let player = |name: &str, kind: &str, seated: bool| json!({"name": name, "kind": kind, "seeking": !seated, "seated": seated});
    rig.hear(json!({
        "type": "lobby", "player_count": 3, "seek_count": 1, "open_count": 1, "playing_count": 1,
        "players": [player("bob", "human", true), player("cat", "human", true), player("hard-bot", "bot", false)],
        "open": [listing("AAAAAA", json!([seat("bob"), {"kind": "open"}]))],
        "playing": [listing("BBBBBB", json!([seat("bob"), seat("cat")]))],
    }));
    rig
}

fn finished() -> Rig {
    let mut rig = Rig::at(nim(&[2]), json!({"score": [1, 1]}));
    rig.moved(json!({"heap": 0, "take": 1}));
    rig.hear(json!({"type": "said", "game": "K7QF2M", "seat": 1, "name": "bob", "text": "oops"}));
    rig.moved(json!({"heap": 0, "take": 1}));
    rig.hear(json!({"type": "ended", "game": "K7QF2M", "ply": 2, "result": {"winners": [1], "reason": "no_moves"}}));
    rig.hear(
        json!({"type": "rematch_offer", "game": "CCCCCC", "rematch_of": "K7QF2M", "name": "bob"}),
    );
    rig
}

fn review() -> Rig {
    let mut rig = Rig::new(false);
    let marked = |ply: u64, mark: &str| json!({"ply": ply, "seat": ply - 1, "move": {"heap": 0, "take": 1}, "position": nim(&[2 - ply]), "spent_ms": 0, "mark": mark, "better": {"heap": 0, "take": 2}});
    let accuracy = json!([{"kept": 0, "chances": 1}, {"kept": 1, "chances": 1}]);
    rig.hear(json!({"type": "review", "game": "K7QF2M", "moves": [marked(1, "mistake"), marked(2, "kept")], "accuracy": accuracy, "decisive": 1}));
    let state = json!({"type": "state", "game": "K7QF2M", "status": "over", "you": 0, "ply": 2, "turn": null, "seats": [seat("ann"), seat("bob")], "position": nim(&[0]), "start": nim(&[2]), "title": "Nim 2"});
    rig.answer(json!({"type": "watch", "game": "K7QF2M"}), state);
    rig
}

fn quiz(is_answered: bool) -> Rig {
    let (mut rig, named) = (Rig::new(false), json!({"variant": "nim", "level": 4, "seed": 1}));
    let mut posed = json!(Puzzle::new("nim", 4, 1).unwrap());
    let game = Game::new(from_value(nim(&[2, 5, 6])).unwrap()).unwrap();
    let fields = json!({"type": "puzzle", "puzzle": named, "top_level": 10, "legal": game.legal(), "position": game.position(), "ask": "winning_move", "question": "Find a move that wins."});
    posed.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    rig.hear(posed);
    if is_answered {
        let explanation = game.explain(2, &mut Budget::default()).unwrap();
        rig.answer(json!({"type": "guess", "puzzle": named}), json!({"type": "solution", "correct": false, "text": "Here is the answer.", "explanation": explanation, "next_level": 4}));
    }
    rig
}

fn views() -> Vec<(&'static str, Rig)> {
    let after = |mut rig: Rig, keys: &str| {
        rig.press(keys);
        rig
    };
    let mut history = Rig::new(false);
    let mut past = listing("K7QF2M", json!([seat("ann"), seat("bob")]));
    past.as_object_mut().unwrap().extend(from_value::<serde_json::Map<_, _>>(json!({"seat": 0, "ply": 7, "result": {"winners": [0], "reason": "timeout"}, "ended_at_ms": 0})).unwrap());
    history.answer(
        json!({"type": "history"}),
        json!({"type": "history", "name": "ann", "games": [past], "next": "K7QF2M"}),
    );
    let mut tournament = Rig::new(false);
    let standing = json!({"rank": 1, "name": "bob", "kind": "human", "points": 0, "won": 0, "drawn": 0, "lost": 0, "accuracy": {"kept": 0, "chances": 0}, "time_ms": 0, "against": [0]});
    tournament.answer(json!({"type": "organise"}), json!({
        "type": "tournament", "tournament": "TTTTTT", "name": "Cup", "maker": "ann", "status": "waiting", "variant": "nim",
        "clock": {"initial_ms": 180_000, "increment_ms": 2000}, "matches": 0, "matches_done": 0, "standings": [standing], "playing": [],
    }));
    let away =
        json!({"kind": "human", "name": "bob", "away_ms": 4000, "grace_ms": 300_000, "hints": 2});
    let mut timed = Rig::at(
        preset("classic"),
        json!({"turn": 1, "seats": [seat("ann"), away], "clock": {"initial_ms": 60_000}, "clocks_ms": [60_000, 12_000]}),
    );
    timed.wait(2500);
    timed.app.lost = Some("the link has gone silent".into());
    let crowd: Vec<Value> = (1..=20).map(|number| seat(&format!("pupil-{number}"))).collect();
    vec![
        ("lobby", lobby()),
        ("quitting_as_host", after(lobby(), "q")),
        ("new_game", after(lobby(), "n1 3 5↓↓→")),
        ("help", after(lobby(), "?")),
        (
            "waiting",
            Rig::at(
                preset("classic"),
                json!({"status": "waiting", "turn": null, "seats": [seat("ann"), {"kind": "open"}]}),
            ),
        ),
        ("clocks_and_a_lost_link", timed),
        ("twenty_seats", Rig::at(preset("21"), json!({"turn": 17, "seats": crowd}))),
        ("finished", finished()),
        ("chat", after(finished(), "/good game")),
        ("review", review()),
        ("quiz", quiz(false)),
        ("quiz_answered", quiz(true)),
        ("lesson", after(quiz(false), "w")),
        ("history", history),
        ("tournament", tournament),
    ]
}

fn drawings() -> Vec<(&'static str, Drawing)> {
    let finder = |found: Vec<Item<_>>| -> Drawing {
        let mut finder = Finder::default();
        finder.found = Some(found);
        Box::new(move |canvas| finder.draw(canvas))
    };
    let mut all: Vec<(&str, Drawing)> = vec![
        ("start", Box::new(|canvas| draw_choices(canvas, &Menu::default(), None))),
        ("no_servers", finder(Vec::new())),
        (
            "servers",
            finder(vec![Item::new(None, "pi  192.168.1.20:7357", "192.168.1.20".parse().unwrap())]),
        ),
    ];
    all.extend(views().into_iter().chain(boards()).map(|(name, rig)| -> (&str, Drawing) {
        (name, Box::new(move |canvas| rig.app.draw(canvas)))
    }));
    all
}

#[test]
fn each_screen_matches_its_snapshot() {
    for (name, draw) in drawings() {
        insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(name, text(&paint(80, 24, Look::default(), draw).0));
        });
    }
}

#[test]
fn no_size_of_terminal_makes_a_screen_panic_or_put_a_target_outside_it() {
    let small = [1, 2, 3, 4, 5, 7, 12]
        .into_iter()
        .flat_map(|height| [1, 2, 3, 5, 9, 20, 61].map(|width| (width, height)));
    for (name, draw) in drawings() {
        for (width, height) in small.clone().chain([(500, 1), (1, 200), (40, 30), (500, 200)]) {
            let (buffer, targets) = paint(width, height, Look::default(), &draw);
            assert!(
                targets
                    .iter()
                    .all(|(area, _)| area.is_empty() || buffer.area.union(*area) == buffer.area),
                "{name}"
            );
        }
    }
}

#[test]
fn a_plain_terminal_gets_ascii_and_no_colour_with_every_glyph_known() {
    for (name, draw) in drawings() {
        let (plain, _) = paint(80, 24, Look { ascii: true, monochrome: true, bell: false }, &draw);
        let (usual, _) = paint(80, 24, Look::default(), &draw);
        assert!(text(&plain).is_ascii(), "{name}");
        assert_eq!(text(&plain).matches('?').count(), text(&usual).matches('?').count(), "{name}");
        assert!(
            plain.content.iter().all(|cell| (cell.fg, cell.bg) == Default::default()),
            "{name}"
        );
    }
}
