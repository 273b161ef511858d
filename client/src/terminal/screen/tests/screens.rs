//! A snapshot of each screen and each board.

use nimatron_engine::{Budget, Game, Move, Puzzle};
use ratatui::style::Color;
use serde_json::{Value, from_value, json};

use super::rig::*;
use super::{class, learning};
use crate::Address;
use crate::terminal::screen::Look;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::destination::Destination;
use crate::terminal::screen::start::choice::ChoiceMenu;
use crate::terminal::screen::start::finder::Finder;

type Drawing = Box<dyn Fn(&mut Canvas)>;

fn listing(code: &str, seats: Value) -> Value {
    json!({
        "game": code, "title": "Nim 3-5-7", "variant": "nim", "ending": "misere", "seats": seats,
    })
}

fn after(mut rig: Rig, keys: &str) -> Rig {
    rig.press(keys);
    rig
}

fn played(position: Value, moves: &[Value], keys: &str) -> Rig {
    let mut rig = Rig::at(position, json!({}));
    for played in moves {
        rig.moved(played.clone());
    }
    after(rig, keys)
}

fn boards() -> Vec<(&'static str, Rig)> {
    let take = |heap: u64, take: u64| json!({"heap": heap, "take": take});
    let knock = |heap: u64, take: u64, at: u64| json!({"heap": heap, "take": take, "at": at});
    let huge_heaps = nim(&[1 << 52, 1 << 50, 9]);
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
        ("sum_with_coach", played(preset("sum"), &[], "c")),
        ("huge_heaps", played(huge_heaps, &[take(1, 1), take(0, 1 << 49)], "2 500000000000000")),
        ("many_heaps", played(nim(&[4; 1000]), &[], "500 2")),
    ]
}

fn lobby() -> Rig {
    let mut rig = Rig::hosting();
    rig.receive(json!({
        "type": "lobby", "player_count": 3, "seek_count": 1, "open_count": 1, "playing_count": 1,
        "players": [
            {"name": "bob", "kind": "human", "seeking": false, "seated": true},
            {"name": "cat", "kind": "human", "seeking": false, "seated": true},
            {"name": "hard-bot", "kind": "bot", "seeking": true, "seated": false},
        ],
        "open": [listing("AAAAAA", json!([seat("bob"), {"kind": "open"}]))],
        "playing": [listing("BBBBBB", json!([seat("bob"), seat("cat")]))],
    }));
    rig
}

fn waiting_unlisted() -> Rig {
    let fields = json!({
        "status": "waiting", "turn": null, "seats": [seat("ann"), {"kind": "open"}],
        "unlisted": true, "watchers": {"count": 1, "names": ["eve"]},
    });
    Rig::at(preset("classic"), fields)
}

fn watched_by_a_class() -> Rig {
    let names: Vec<String> = (1..=10).map(|number| format!("pupil-{number}")).collect();
    let mut rig = Rig::at(preset("classic"), json!({}));
    rig.receive(
        json!({"type": "watched", "game": CODE, "watchers": {"count": 13, "names": names}}),
    );
    rig
}

fn kept_from_the_computer() -> Rig {
    let mut rig = after(Rig::at(preset("classic"), json!({})), "⎋p");
    rig.answer(no_help_in(CODE));
    rig
}

fn timed_and_disconnected() -> Rig {
    let away =
        json!({"kind": "human", "name": "bob", "away_ms": 4000, "grace_ms": 300_000, "hints": 2});
    let fields = json!({
        "turn": 1, "seats": [seat("ann"), away],
        "clock": {"initial_ms": 60_000}, "clocks_ms": [60_000, 12_000],
    });
    let mut rig = Rig::at(preset("classic"), fields);
    rig.wait(2500);
    rig.app.connection_lost("the link has gone silent".into());
    rig.wait(4000);
    rig
}

fn twenty_seats() -> Rig {
    let seats: Vec<Value> = (1..=20).map(|number| seat(&format!("pupil-{number}"))).collect();
    Rig::at(preset("21"), json!({"turn": 17, "seats": seats}))
}

fn finished() -> Rig {
    let mut rig = Rig::at(nim(&[2]), json!({"score": [1, 1]}));
    rig.moved(json!({"heap": 0, "take": 1}));
    rig.receive(json!({"type": "said", "game": CODE, "seat": 1, "name": "bob", "text": "oops"}));
    rig.moved(json!({"heap": 0, "take": 1}));

    let result = json!({"winners": [1], "reason": "no_moves"});
    rig.receive(json!({"type": "ended", "game": CODE, "ply": 2, "result": result}));
    rig.receive(
        json!({"type": "rematch_offer", "game": "CCCCCC", "rematch_of": CODE, "name": "bob"}),
    );
    rig
}

fn review() -> Rig {
    let marked = |ply: u64, mark: &str| {
        json!({
            "ply": ply, "seat": ply - 1, "move": {"heap": 0, "take": 1}, "spent_ms": 0,
            "position": nim(&[2 - ply]), "mark": mark, "better": {"heap": 0, "take": 2},
        })
    };

    let mut rig = Rig::new();
    rig.app.go(Destination::Review(CODE.into()));
    rig.wait(0);
    rig.answer(json!({
        "type": "review", "game": CODE, "moves": [marked(1, "mistake"), marked(2, "kept")],
        "accuracy": [{"kept": 0, "chances": 1}, {"kept": 1, "chances": 1}], "decisive": 1,
    }));
    rig.answer(json!({
        "type": "state", "game": CODE, "status": "over", "you": 0, "ply": 2, "turn": null,
        "seats": [seat("ann"), seat("bob")], "position": nim(&[0]), "start": nim(&[2]),
        "title": "Nim 2",
    }));
    rig
}

fn quiz_game() -> Game {
    Game::new(from_value(nim(&[2, 5, 6])).unwrap()).unwrap()
}

pub(super) fn quiz() -> Rig {
    let game = quiz_game();
    let fields = json!({
        "type": "puzzle", "puzzle": {"variant": "nim", "level": 4, "seed": 1}, "top_level": 10,
        "legal": game.legal(), "position": game.position(),
        "ask": "winning_move", "question": "Find a move that wins.",
    });

    let mut rig = after(Rig::new(), "z");
    rig.answer(with_fields(json!(Puzzle::new("nim", 4, 1).unwrap()), fields));
    rig
}

fn quiz_answered() -> Rig {
    let explanation = quiz_game().explain(2, &mut Budget::default()).unwrap();
    let mut rig = after(quiz(), "i");
    rig.answer(json!({
        "type": "solution", "correct": false, "text": "Here is the answer.",
        "explanation": explanation, "next_level": 4,
    }));
    rig
}

fn quiz_refuted() -> Rig {
    let budget = &mut Budget::default();
    let mut rig = after(quiz(), "1 1\n");
    rig.answer(json!({
        "type": "solution", "correct": false, "next_level": 4,
        "text": "No. That is the wrong place to move: no move from row 1 wins.",
        "refutation": quiz_game().refute(&Move::Take { heap: 0, take: 1 }, budget).unwrap(),
        "explanation": quiz_game().explain(2, budget).unwrap(),
    }));
    rig
}

fn history() -> Rig {
    let fields = json!({
        "seat": 0, "ply": 7, "result": {"winners": [0], "reason": "timeout"}, "ended_at_ms": 0,
    });
    let past = with_fields(listing(CODE, json!([seat("ann"), seat("bob")])), fields);

    let mut rig = after(Rig::new(), "y");
    rig.answer(json!({"type": "history", "name": "ann", "games": [past], "next": CODE}));
    rig
}

fn waiting_tournament() -> Rig {
    let standing = json!({
        "rank": 1, "name": "bob", "kind": "human", "points": 0, "won": 0, "drawn": 0, "lost": 0,
        "accuracy": {"kept": 0, "chances": 0}, "time_ms": 0, "against": [0],
    });

    let mut rig = after(Rig::new(), "t\n");
    rig.answer(with_fields(tournament(), json!({"standings": [standing]})));
    rig
}

fn answered(keys: &str, answer: Value) -> Rig {
    let mut rig = after(Rig::new(), keys);
    rig.answer(answer);
    rig
}

fn leaderboard() -> Rig {
    let rating = json!({
        "rank": 1, "name": "bob", "rating": 1338, "deviation": 290, "provisional": true,
        "matches": 1, "accuracy": {"kept": 0, "chances": 1},
    });
    answered("b", json!({"type": "leaderboard", "people": [rating], "bots": []}))
}

fn challenged() -> Rig {
    let mut rig = after(Rig::at(preset("classic"), json!({})), "⎋");
    rig.receive(challenge());
    rig
}

fn account() -> Rig {
    answered("a", json!({"type": "account", "devices": 2, "challenges": true}))
}

fn link_code() -> Rig {
    let mut rig = after(account(), "d");
    rig.answer(json!({"type": "link", "code": "375XQ54Z", "valid_ms": 600_000}));
    rig
}

fn hot_seat() -> Rig {
    let fields = json!({"hot_seat": true, "seats": [seat("ann"), seat("Friend")]});
    let mut rig = Rig::at(preset("classic"), fields);
    rig.moved(json!({"heap": 2, "take": 3}));
    rig
}

fn twelve_seats() -> Rig {
    let computer = |number| json!({"kind": "ai", "name": format!("Computer {number} (medium)")});
    let seats: Vec<Value> = [seat("ann")].into_iter().chain((1..12).map(computer)).collect();
    let clocks = json!({"clock": {"initial_ms": 300_000}, "clocks_ms": vec![300_000; 12]});
    Rig::at(preset("classic"), with_fields(clocks, json!({"seats": seats})))
}

fn views() -> Vec<(&'static str, Rig)> {
    vec![
        ("lobby", lobby()),
        ("quitting_as_host", after(lobby(), "q")),
        ("new_game", after(lobby(), "n1 3 5↓↓→")),
        ("help", played(preset("classic"), &[], "?")),
        ("lobby_help", after(lobby(), "?")),
        ("new_tournament", after(lobby(), "tFriday cup↓↓→")),
        ("challenged", challenged()),
        ("challenge", after(challenged(), "\n")),
        ("profile", answered("ubob\n", profile())),
        ("account", account()),
        ("link_code", link_code()),
        ("class_roster", class::at_roster()),
        ("class_task", class::at_task()),
        ("hot_seat", hot_seat()),
        ("twelve_seats", twelve_seats()),
        ("waiting", Rig::waiting()),
        ("waiting_unlisted", waiting_unlisted()),
        ("watchers", watched_by_a_class()),
        ("other_game", kept_from_the_computer()),
        ("clocks_and_a_lost_link", timed_and_disconnected()),
        ("twenty_seats", twenty_seats()),
        ("finished", finished()),
        ("chat", after(finished(), "/good game")),
        ("review", review()),
        ("quiz", quiz()),
        ("quiz_answered", quiz_answered()),
        ("quiz_refuted", quiz_refuted()),
        ("course", learning::course()),
        ("lesson", learning::lesson(json!({}))),
        ("lesson_refuted", learning::refuted_lesson()),
        ("analysis", after(learning::analysis(), "w")),
        ("analysis_link", after(learning::analysis(), "y")),
        ("history", history()),
        ("leaderboard", leaderboard()),
        ("tournament", waiting_tournament()),
    ]
}

fn finder(servers: Vec<(String, Address)>) -> Drawing {
    let mut finder = Finder::default();
    finder.set_servers(servers);
    Box::new(move |canvas| finder.draw(canvas))
}

fn drawings() -> Vec<(&'static str, Drawing)> {
    let mut drawings: Vec<(&str, Drawing)> = vec![
        ("start", Box::new(|canvas| ChoiceMenu::default().draw(canvas, None))),
        ("no_servers", finder(Vec::new())),
        ("servers", finder(vec![("pi".into(), "192.168.1.20".parse().unwrap())])),
    ];
    for (name, rig) in views().into_iter().chain(boards()) {
        drawings.push((name, Box::new(move |canvas| rig.app.draw(canvas))));
    }
    drawings
}

#[test]
fn each_screen_matches_its_snapshot() {
    for (name, draw) in drawings() {
        insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(name, Frame::usual(draw).text());
        });
    }
}

#[test]
fn a_second_enter_does_not_skip_the_answer_to_a_puzzle() {
    let explanation = quiz_game().explain(2, &mut Budget::default()).unwrap();
    let mut rig = after(quiz(), "1 1\n");
    rig.answer(json!({
        "type": "solution", "correct": false, "text": "No.", "explanation": explanation,
        "next_level": 4,
    }));
    assert_eq!(rig.press("\n").last_sent()["type"], "guess");
    rig.wait(250);
    assert_eq!(rig.press("\n").last_sent()["type"], "puzzle");
}

#[test]
fn a_large_terminal_has_large_stones_with_the_moves_and_the_chat_beside_them() {
    let take = |heap: u64, take: u64| json!({"heap": heap, "take": take});
    let mut rig = played(preset("classic"), &[take(0, 1), take(2, 3)], "c↓↓←");
    rig.receive(json!({"type": "said", "game": CODE, "seat": 1, "name": "bob", "text": "hm"}));
    insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!("large", rig.screen_of(160, 50));
    });

    let plain = Look { ascii: true, ..Look::default() };
    let in_ascii = Frame::new(160, 50, plain, |canvas| rig.app.draw(canvas)).text();
    assert_eq!(in_ascii.matches('?').count(), rig.screen_of(160, 50).matches('?').count());
}

#[test]
fn no_size_of_terminal_makes_a_screen_panic_or_put_a_target_outside_it() {
    let mut sizes = vec![(500, 1), (1, 200), (40, 30), (500, 200)];
    for height in [1, 2, 3, 4, 5, 7, 12] {
        sizes.extend([1, 2, 3, 5, 9, 20, 61].map(|width| (width, height)));
    }

    for (name, draw) in drawings() {
        for &(width, height) in &sizes {
            let Frame { buffer, targets } = Frame::new(width, height, Look::default(), &draw);
            for target in targets {
                let is_inside = buffer.area.union(target.area) == buffer.area;
                assert!(target.area.is_empty() || is_inside, "{name}");
            }
        }
    }
}

#[test]
fn a_plain_terminal_gets_ascii_and_no_colour_with_every_glyph_known() {
    let plain_look = Look { ascii: true, monochrome: true, bell: false };
    let question_marks = |frame: &Frame| frame.text().matches('?').count();

    for (name, draw) in drawings() {
        let plain = Frame::new(80, 24, plain_look, &draw);
        assert!(plain.text().is_ascii(), "{name}");
        assert_eq!(question_marks(&plain), question_marks(&Frame::usual(&draw)), "{name}");
        for cell in &plain.buffer.content {
            assert!(cell.fg == Color::Reset && cell.bg == Color::Reset, "{name}");
        }
    }
}

#[test]
fn a_review_retries_only_a_won_position_and_opens_on_the_analysis_board() {
    let mut rig = review();
    assert_eq!(rig.press("→a").last_sent()["ply"], 1);
    assert_eq!(rig.last_sent()["position"], nim(&[2]));
    assert_eq!(rig.press("←r").last_sent()["type"], "create");
}
