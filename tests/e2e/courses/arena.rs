//! `nimatron arena`, with a folder and with entrants who cannot play on.

use serde_json::{Value, json};

use super::rig::*;
use crate::rig::*;

fn placing<'a>(results: &'a Value, name: &str) -> &'a Value {
    results["standings"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()
}

#[test]
fn those_who_cannot_play_are_set_aside_and_the_rest_play_on() {
    let home = Home::new();
    let long = "a name that is much too long for a player on any server";
    for name in ["Computer", "bill", "bi11", long] {
        home.write(format!("in/{name}/bot.sh"), LEGAL);
    }
    home.write("in/typo.sh", "fi");
    // It passes the trial, whose games have codes of their own.
    let stalls = LEGAL.replace("do t=", "do case $t in *GRADE*) ;; *) sleep 600;; esac; t=");
    home.write("in/stalls.sh", stalls);

    let done =
        start(&home, "arena --no-sandbox --json --games 4 --timeout 1s ./none", &[]).finish();
    done.assert_status(0);
    assert!(done.err.contains("5 entrants will play 40 games"), "{done:?}");

    let results = done.json();
    assert_eq!(results["partial"], false);
    assert_holds(&placing(&results, "typo")["set_aside"], "crashed without answering");
    assert_holds(&placing(&results, "none")["set_aside"], "cannot be started");
    assert_holds(&placing(&results, "stalls")["set_aside"], "It ran out of time in 3 games.");
    assert_eq!(placing(&results, "stalls")["forfeits"], 16);
    for name in ["Computer", "bill", "bi11", long] {
        let placing = placing(&results, name);
        assert_eq!(placing["points"], 10, "{placing}");
        assert_eq!(placing["against"].as_array().unwrap().len(), 7);
    }
}

#[test]
fn submissions_that_differ_only_in_time_share_a_rank() {
    let home = Home::new();
    home.write("in/quick.sh", LEGAL);
    home.write("in/slow.sh", LEGAL.replace("do t=", "do sleep 0.01; t="));
    let results = start(&home, "arena --no-sandbox --json --games 2", &[]).finish().json();
    assert_eq!(["quick", "slow"].map(|name| &placing(&results, name)["rank"]), [1, 1]);
}

#[test]
fn a_large_field_plays_the_swiss_rounds_that_were_announced() {
    let levels: Vec<String> = (0..102).map(|number| format!("e{number}=easy")).collect();
    let args = format!("arena --json --rounds 2 hard {}", levels.join(" "));
    let done = Home::new().run(&args, "");
    assert!(done.err.contains("103 entrants will play 204 games, in 2 Swiss rounds."), "{done:?}");

    let results = done.json();
    assert_eq!(json!([results["games"], results["format"]]), json!([204, "swiss"]));
    let standings = results["standings"].as_array().unwrap();
    assert!(standings.len() == 103 && standings.iter().all(|row| row["forfeits"] == 0));

    let done = Home::new().run(&format!("arena {}", levels[..41].join(" ")), "");
    assert!(done.err.contains("480 games, in 12 Swiss rounds"), "{done:?}");
    assert!(done.out.starts_with("480 games of nim"), "{done:?}");
}

#[test]
fn a_kept_game_shows_a_student_how_they_lost() {
    let home = Home::new();
    home.write("in/weak.sh", LEGAL);
    let flags = "arena hard --no-sandbox --games 6 --keep kept --csv --output ranking.csv";
    start(&home, flags, &[]).finish().assert_status(0);

    let ranking = home.read("ranking.csv");
    assert!(ranking.starts_with("\u{feff}name,score,rank,"), "{ranking}");
    let weak: Vec<&str> = ranking.lines().nth(2).unwrap().split(',').collect();
    let code = weak[weak.len() - 2];

    let list = home.read("kept/games.csv");
    assert_eq!(list.lines().count(), 7);
    assert!(list.lines().any(|row| row.starts_with(code) && row.contains(",hard,weak,no_moves,")));
    let replay = home.run(&format!("replay {code} --kept kept"), "");
    assert!(
        replay.out.contains("threw the win away") && replay.out.contains("hard wins"),
        "{replay:?}"
    );
}

#[test]
fn a_stop_gives_the_standings_so_far_and_keeps_their_games() {
    let home = Home::new();
    let pipe = Pipe::new(&home);
    let stall = format!("do n=$((n + 1)); [ $n = 100 ] && sleep 600 < {}; t=", pipe.0);
    home.write("in/stalls.sh", LEGAL.replace("do t=", &stall));
    let flags = "arena hard --no-sandbox --games 1000 --timeout 10m --keep kept --json";
    let mut arena = start(&home, flags, &[]);

    let open = pipe.wait_for_reader();
    arena.signal("TERM");
    let done = arena.finish();
    Pipe::wait_for_no_reader(open);

    done.assert_failed(1, "partial");
    let results = done.json();
    let games = results["games"].as_u64().unwrap();
    assert!(results["partial"] == true && (2..1000).contains(&games), "{results}");
    assert_eq!(placing(&results, "hard")["rank"], 1);
    assert!(home.read("kept/games.csv").lines().count() as u64 > games);
}

#[test]
fn a_stop_before_the_first_game_still_gives_the_reasons_so_far() {
    let home = Home::new();
    let pipe = Pipe::new(&home);
    home.write("in/a.sh", "exit 1");
    home.write("in/b.sh", format!("sleep 600 < {}", pipe.0));
    let mut arena = start(&home, "arena --no-sandbox --jobs 1 --timeout 10m", &[]);

    let _open = pipe.wait_for_reader();
    arena.signal("INT");
    let done = arena.finish();
    done.assert_status(1);
    assert!(done.out.starts_with("0 games of nim, seed 1 (partial"), "{done:?}");
    assert!(done.out.contains("a was set aside: The program crashed"), "{done:?}");
}
