//! `solve`, `learn`, `quiz`, and the variants and the coach in line mode.

use serde_json::json;

use crate::rig::*;

#[test]
fn solve_gives_the_verdict_the_columns_and_every_winning_move() {
    let home = Home::new();
    let lines = [
        "The player to move wins, with best play.",
        "Row 3   7 | 1 1 1 | 4 + 2 + [1]",
        "Nim-sum 1 | 0 0 1",
        "To go from 3 to 2, take 1.",
        "3 winning moves:",
        "take 1 from row 3",
    ];
    assert_has_lines(&home.output("solve 3 5 7"), &lines);
    let long_rows = home.output("solve 25 32 19 4 17");
    assert!(long_rows.contains("the nim-sum is 32 + 16 + 8 + 4 + 2 + 1 = 63."));
    assert_has_lines(&long_rows, &[&format!("Row 2 [32 stones]: {}", "●".repeat(32))]);

    let found = home.run("solve 17 --variant Fibonacci --json", "").json();
    assert_eq!(found["winning_moves"], json!([{"heap": 0, "take": 1}, {"heap": 0, "take": 4}]));
}

#[test]
fn a_preset_given_its_own_heap_keeps_its_limit() {
    for command in ["solve", "play --ai easy"] {
        let flags = "--preset fibonacci-misere --heaps 20";
        let out = Home::new().run(&format!("{command} {flags}"), "").out;
        assert!(out.contains("Take up to 4 at first"), "{out}");
    }
}

#[test]
fn solve_refuses_what_it_cannot_mean() {
    for flags in [
        "",
        "-3",
        "3 x",
        "1 2 3 --variant wythoff",
        "3 --k 2",
        "3 --variant kayles --players 3",
        "--variant sum --table 3",
        "--table 1000001",
        "3 --csv",
        "3 --counts",
        "3 --variant octal --code 0.8",
    ] {
        let failed = Home::new().run(&format!("solve {flags}"), "");
        assert!(failed.status == Some(2) && failed.out.is_empty(), "{flags}: {failed:?}");
    }
}

#[test]
fn each_variant_is_won_by_typing() {
    let parts = json!([{"variant": "nim", "heaps": [0]}, {"variant": "kayles", "heaps": [1]}]);
    let sum =
        format!("--position {}", json!({"variant": "sum", "ending": "normal", "parts": parts}));
    for (flags, typed, ending) in [
        ("--variant subtraction --heaps 5 --takes 4,7", "3\n4", "you made the last move"),
        ("--variant greedy --heaps 1,1,3", "1 1\n3 3\n1 1\n2 1", "you took the last stone"),
        ("--variant fibonacci --heaps 4", "4\n1\n2\n1", "you took the last stone"),
        ("--variant wythoff --heaps 3,3", "both 3", "you took the last stone"),
        ("--preset treblecross --heaps 5", "2 to 4", "you made the last move"),
        ("--variant kayles --heaps 2", "1 1 2", "you took the last pin"),
        ("--variant moore --heaps 2,0,5", "1 2, 3 5", "you took the last stone"),
        ("--preset 100 --target 9", "say 9", "you said 9"),
        (&sum, "2 1", "you made the last move"),
    ] {
        let out = Home::new().run(&format!("play --ai hard {flags}"), &format!("{typed}\n")).out;
        assert_has_lines(&out, &[&format!("You win: {ending}.")]);
    }
}

#[test]
fn hints_come_in_steps_and_a_review_leads_to_a_retry() {
    let typed = "hint\nhint\nhint\nmoves\n2 3\nreview\nretry 1\n2 1\nresign\nhistory\n";
    let out = Home::new().run("play --ai hard --heaps 2,3 --ending normal --explain", typed).out;
    assert_has_lines(
        &out,
        &[
            "Hint 1 of 3: You can win from here.",
            "Hint 2 of 3: There is a winning move: look at row 2.",
            "Take 1 from row 2. That leaves a nim-sum of 0.",
            "Legal: take 1 to 3 from row 2.",
            "Computer (hard) sees a won position.",
            "1. kim took 3 stones from row 2. This threw the win away. A winning move was to take 1 from row 2.",
            "kim kept 0 of 1 wins (0%).",
            "You took 1 stone from row 2.",
            "Computer (hard) sees a lost position.",
        ],
    );
    assert_eq!(out.matches(": lost against").count(), 2, "{out}");
}

#[test]
fn a_person_a_bot_and_the_ai_share_a_table() {
    let server = Server::start("");
    let home = Home::new();
    let flags = "--preset 21 --target 3 --step 1 --seats me,open,hard";
    let mut host = home.start(&format!("play {} {flags}", server.address));
    let code = host.invite_code();
    let mut bot = home.start(&format!("bot {} --join {code}", server.address));

    host.write("1\n");
    host.expect("You win: Computer (hard) said 3.");
    bot.expect("won against");
}

#[test]
fn a_rated_match_is_two_games_with_no_help() {
    let server = Server::start("");
    let home = Home::new();
    let mut terminals = ["ann", "bob"].map(|name| {
        home.start(&format!("play {} --rated --variant kayles --name {name}", server.address))
    });
    if terminals[0].expect(" against ").ends_with("(you).") {
        terminals.reverse();
    }
    let [first, second] = &mut terminals;

    first.write("hint\n1 1\nresign\nratings\n");
    second.write("resign\n1 1\n");
    for line in
        ["no help during a rated match", "You win", "Game 2 of 2", "You lose", "drawn, 1-1", "1500"]
    {
        first.expect(line);
    }
}

#[test]
fn the_quiz_gets_harder_and_explains_each_answer() {
    let home = Home::new();
    let mut quiz = home.start("quiz --seed 1 --questions 3");
    for level in 1..=3 {
        quiz.expect(&format!("at level {level} of 10"));
        let size = |row: String| row.split(['[', ' ']).nth(3).unwrap().to_owned();
        let heaps: Vec<String> = (0..2 + level / 3).map(|_| size(quiz.expect("Row "))).collect();
        let solved = home.output(&format!("solve --ending normal {}", heaps.join(" ")));

        let is_won = !solved.contains("No winning move");
        let asks_for_move = !quiz.expect("It is your move").contains("yes or no");
        let answer = if asks_for_move {
            solved.lines().last().unwrap()
        } else if is_won {
            "yes"
        } else {
            "no"
        };

        quiz.write(&format!("what?\n{answer}\n"));
        quiz.expect("Right: ");
        quiz.expect("Nim-sum");
    }
    quiz.expect("You got 3 of 3 right.");
}

#[test]
fn a_review_offers_no_lost_position_to_retry() {
    let typed = "1 1\nreview\nretry 1\n";
    let out = Home::new().run("play --ai hard --heaps 1,1 --ending normal", typed).out;
    assert!(
        out.contains("such as: retry 2") && out.contains("No win is known from there"),
        "{out}"
    );
}

#[test]
fn the_course_punishes_a_wrong_move_and_goes_on_where_it_was_left() {
    let server = Server::start("");
    let home = Home::new();
    let command = format!("learn {}", server.address);
    let out = home.run(&command, "3\n2\nhint\nhint\n1\n").out;
    assert_has_lines(
        &out,
        &[
            "You may take 1 or 2; you asked for 3.",
            "Your move leaves me 2. I take 2 from row 1, which is the last move, and I win.",
            "Hint 2 of 2: You can win if you take 1 from row 1.",
        ],
    );

    let first_page = "[4 stones]: ● ● ● ●\nBeat me";
    assert!(out.contains(first_page), "{out}");

    // One of these is the last stone, whichever reply was made.
    let out = home.run(&command, "2\n1\n2\nnext\nWON\nlost\ngo 3\nc)\nlessons\n").out;
    assert!(!out.contains(first_page), "{out}");
    assert_has_lines(
        &out,
        &[
            "Your table: 1: won, 2: ?",
            "No, you can win: take 2 from row 1, which is the last move.",
            "1.1 Your first game (done)",
            "3.1 Split a row into groups (done)",
        ],
    );
}

#[test]
fn the_quiz_keeps_its_level_and_its_unanswered_puzzle() {
    let home = Home::new();
    let question = |out: String| {
        out.lines().take_while(|line| !line.contains("your move")).collect::<String>()
    };
    let first = question(home.run("quiz --level 6", "").out);
    assert!(first.contains("at level 6 of 10"), "{first}");
    assert_eq!(question(home.run("quiz", "").out), first);

    home.run("quiz --questions 1", "skip\n");
    assert!(home.run("quiz", "").out.contains("at level 1 of 10"));

    // One of the two answers to this question is right.
    for answer in ["yes\n", "no\n"] {
        assert!(home.run("quiz --seed 0 --questions 1", answer).out.contains("at level 1 of 10"));
    }
    assert!(home.run("quiz", "").out.contains("at level 2 of 10"));
}

#[test]
fn the_quiz_takes_a_servers_key_and_goes_to_no_server_unless_it_is_named() {
    let server = Server::start("--key sesame");
    let home = Home::new();
    let quiz = format!("quiz {} --questions 1", server.address);
    assert!(home.run(&format!("{quiz} --key sesame"), "").out.contains("at level 1 of 10"));
    home.run(&quiz, "").assert_failed(1, "key");

    let mut command = home.command("quiz --questions 1");
    command.env("NIMATRON_SERVER", &server.address);
    assert!(Process::start(command).finish().out.contains("at level 1 of 10"));
}
