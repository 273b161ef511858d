//! What a simulated client asks for. Games come from the presets and moves from the engine, so a
//! new variant is simulated as soon as it has a preset.

use nimatron_engine::{Game, Preset};
use nimatron_protocol::{Ending, Level, Position, State, Status, Tournament};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use serde_json::{Value, json};

use super::classes;
use super::client::Client;
use super::ledger::Ledger;
use crate::hub::tests::rig::{MINUTE, about, admin, remove_player, with};

impl Client {
    /// Mostly plays on; sometimes does anything else, sensible or not.
    pub fn next_request(
        &mut self,
        presets: &[Preset],
        has_classes: bool,
        ledger: &mut Ledger,
        rng: &mut StdRng,
    ) -> Option<Value> {
        let name = self.identity.as_ref()?.name.clone();
        let states = || self.views.values().map(|view| &view.state);
        let running = || states().filter(|state| state.status == Status::Playing);
        let on_turn = running().filter(|state| state.turn == state.you).choose(rng);
        let hasty = running().choose(rng).filter(|_| rng.random_bool(0.1));
        if let Some(state) = on_turn.filter(|_| rng.random_bool(0.8)).or(hasty) {
            let request = play(state, name, ledger, rng)?;
            self.repeatable.push(request.clone());
            return Some(request);
        }
        if has_classes && rng.random_bool(0.7) {
            return classes::next_request(&self.classes, ledger, rng);
        }
        let own = states().choose(rng).map(|state| json!(state.game));
        let known = ledger.games.keys().choose(rng).map(|code| json!(code));
        let open = ledger.tournaments.values().filter(|seen| seen.status != Status::Over);
        let open = open.choose(rng);
        let cup = open.map(|seen| json!(seen.tournament));
        let can_start = |seen: &Tournament| {
            seen.status == Status::Waiting && seen.maker == name && seen.standings.len() > 1
        };
        if open.is_some_and(can_start) && rng.random() {
            return Some(json!({"type": "start", "tournament": cup}));
        }
        Some(match rng.random_range(0..152) {
            0..16 => {
                let request = create(presets.choose(rng)?, rng);
                self.repeatable.push(request.clone());
                request
            }
            16..28 => json!({"type": "seek", "clock": clock(rng)}),
            28..32 => json!({"type": "seek", "position": presets.choose(rng)?.position}),
            32..34 => json!({"type": "cancel"}),
            34..56 => about("join", &known?),
            56..62 => about("watch", &known?),
            62..65 => about("unwatch", &own?),
            65..73 => about("resign", &own?),
            73..83 => {
                let request =
                    json!({"type": "rematch", "game": own?, "nonce": rng.random::<u32>()});
                self.repeatable.push(request.clone());
                request
            }
            83..91 | 129..133 => self.repeatable.choose(rng)?.clone(),
            91..93 => json!({"type": "lobby", "follow": rng.random_bool(0.7)}),
            93..95 => json!({"type": "chat", "game": own?, "text": "hm"}),
            95 => json!({"type": "history"}),
            96 => about("moves", &known?),
            97 => json!({"type": "analyse", "position": presets.choose(rng)?.position}),
            98 => admin(json!({"kind": "abort", "game": known?})),
            99..104 => json!({"type": "seek", "rated": true, "clock": clock(rng)}),
            104..106 => about("hint", &own?),
            106 => about("review", &known?),
            107..126 if cup.is_none() => organise(presets.choose(rng)?, rng),
            107..124 => about("join", &cup?),
            124..126 => json!({"type": "start", "tournament": cup?}),
            126..128 => about("resign", &cup?),
            128 => admin(json!({"kind": "abort", "game": cup?})),
            133 => json!({"type": "call_off", "tournament": cup?}),
            134..140 => {
                let other = ledger.games.values().flat_map(|game| &game.sent).choose(rng)?;
                let mut request = create(presets.choose(rng)?, rng);
                request["seats"][1] = json!({"kind": "player", "name": other.0});
                self.repeatable.push(request.clone());
                request
            }
            140 => json!({"type": "missed"}),
            141 => json!({"type": "profile"}),
            142 => json!({"type": "puzzle", "resume": true}),
            143 => json!({"type": "guess", "puzzle": {"seed": 1}}),
            144 => json!({"type": "lesson"}),
            145 => json!({"type": "finish", "tournament": cup?}),
            146..148 => json!({"type": "pause", "tournament": cup?}),
            148 => {
                let entrant = open?.standings.choose(rng)?;
                json!({"type": "drop", "tournament": cup, "name": entrant.name})
            }
            149 => json!({"type": "export_standings", "tournament": cup?}),
            150 => json!({"type": "tournaments"}),
            // That would erase their classes, of which they may not have heard yet.
            _ if has_classes => return None,
            _ => {
                ledger.removed.insert(name.clone());
                remove_player(&name)
            }
        })
    }
}

fn play(state: &State, name: String, ledger: &mut Ledger, rng: &mut StdRng) -> Option<Value> {
    let played = Game::new(state.position.clone()).unwrap().random_move(rng)?;
    let request = json!({"type": "move", "game": state.game, "ply": state.ply, "move": played});
    ledger.game(&state.game).sent.push((name, state.ply, played));
    Some(request)
}

fn create(preset: &Preset, rng: &mut StdRng) -> Value {
    let short = Position::nim([1, 2, 2], Ending::Normal);
    let position = if rng.random_bool(0.3) { &short } else { &preset.position };
    let count = rng.random_range(1..=preset.max_players.min(4)).max(2);
    let has_me = rng.random_bool(0.9);
    let seat = |seat| match rng.random_bool(0.6) {
        _ if seat == 0 && has_me => json!({"kind": "me"}),
        true => json!({"kind": "open"}),
        false => json!({"kind": "ai", "level": Level::ALL.choose(rng)}),
    };
    let seats: Vec<Value> = (0..count).map(seat).collect();
    json!({
        "type": "create", "position": position, "seats": seats, "clock": clock(rng),
        "shuffle": rng.random::<bool>(), "public": rng.random::<bool>(),
        "nonce": rng.random::<u32>(),
    })
}

fn organise(preset: &Preset, rng: &mut StdRng) -> Value {
    let game = match rng.random_range(0..3) {
        0 => json!({"position": Position::nim([1, 2], Ending::Normal)}),
        1 => json!({"variant": preset.position.board.variant(), "most_stones": 6}),
        _ => json!({"variant": preset.position.board.variant()}),
    };
    let request = json!({"type": "organise", "clock": clock(rng), "nonce": rng.random::<u32>()});
    with(with(request, game), format(rng))
}

/// The fields of `organise` for a format.
fn format(rng: &mut StdRng) -> Value {
    match rng.random_range(0..3) {
        0 => json!({"format": "swiss", "rounds": rng.random_range(1..6)}),
        1 => json!({"format": "timed", "duration_ms": rng.random_range(5000..10 * MINUTE)}),
        _ => json!({"at_once": rng.random_range(1..3)}),
    }
}

fn clock(rng: &mut StdRng) -> Value {
    match rng.random_range(0..6) {
        0 => json!({"initial_ms": 2000, "increment_ms": 0}),
        1 => json!({"initial_ms": 60_000, "increment_ms": 1000}),
        _ => Value::Null,
    }
}
