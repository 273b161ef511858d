//! Any line, typed as a move in any preset.
#![no_main]

use std::sync::LazyLock;

use nimatron_client::parse_move;
use nimatron_engine::{Ending, Game, Move, Position, Preset};
use nimatron_protocol::{Play, Received, Request, is_unprintable};
use rand::SeedableRng;
use rand::rngs::StdRng;

static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let presets = Preset::all(&mut StdRng::seed_from_u64(0));
    let one_heap = Position::nim([9], Ending::Normal);
    let positions = presets.into_iter().map(|preset| preset.position).chain([one_heap]);
    positions.map(|position| Game::new(position).unwrap()).collect()
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [which, typed @ ..] = input else { return };
    let game = &GAMES[usize::from(*which) % GAMES.len()];

    match parse_move(&String::from_utf8_lossy(typed), game.position()) {
        Err(why) => assert!(!why.is_empty() && !why.contains(is_unprintable), "{why:?}"),
        Ok(Move::Unknown(_)) => {}
        Ok(played) => {
            let mut after = game.clone();
            assert_eq!(after.play(&played).is_ok(), after != *game, "only a legal move counts");

            let request = Request::Move(Play::new("K7QF2M", 0, played));
            let received = Received::decode(request.encode(None).as_bytes());
            assert_eq!(received.request, Ok(request), "the server reads what was typed");
        }
    }
});
