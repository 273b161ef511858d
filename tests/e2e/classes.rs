//! A class that is run from the command line, with pupils in terminals.

use serde_json::{Value, json};

use crate::rig::Transport::Tcp;
use crate::rig::*;

/// A server, and a teacher who has opened a class on it.
struct Classroom {
    server: Server,
    teacher: Home,
    code: String,
}

impl Classroom {
    fn open() -> Self {
        let server = Server::start("");
        let teacher = Home::new();
        teacher.write("4b.csv", "Class 4b;\nLast name;First name\nAdler;Zoë\n\nWei;=Li\n");
        let opened =
            teacher.run(&format!("class open {} --title 4b --roster 4b.csv", server.address), "");
        opened.assert_status(0);
        Self { code: opened.out.trim_end().into(), server, teacher }
    }

    fn run(&self, action: &str, flags: &str, input: &str) -> Finished {
        let Self { server, code, .. } = self;
        self.teacher.run(&format!("class {action} {code} {} {flags}", server.address), input)
    }

    fn assign(&self, ask: &str, positions: &str) {
        self.run("assign", &format!("--set - --ending normal --ask {ask}"), positions)
            .assert_status(0);
    }

    /// The arguments with which a pupil comes in.
    fn play(&self) -> String {
        format!("play {} --join {}", self.server.address, self.code)
    }
}

/// Has a new player join a class as the pupil of this name.
fn join_as(server: &Server, class: &Value, name: &str) -> Peer {
    let mut pupil = server.player(Tcp, "guest");
    pupil.call(json!({"type": "join", "game": class, "as": name}));
    pupil
}

#[test]
fn a_pupil_in_line_mode_answers_a_set_through_a_kill_and_the_teacher_exports_it() {
    let mut room = Classroom::open();
    let home = Home::new();
    let mut pupil = home.start(&room.play());
    pupil.expect("The names in 4b: Zoë Adler; =Li Wei.");
    pupil.write("zoë\n");
    pupil.expect("You are Zoë Adler in 4b.");

    room.assign("winning-move", "1 2\n2,2\n");
    pupil.expect("Task 1: Nim 1-2.");
    pupil.write("2 2\n");
    pupil.expect("No, that is not right.");
    room.server.restart();
    pupil.write("2 1\n");
    pupil.expect("Task 2: Nim 2-2.");
    pupil.write("none\n");
    pupil.expect("You have solved every task.");

    room.assign("beat-computer", "3\n");
    pupil.expect("Type play to begin.");
    pupil.write("play\n1 3\n");
    pupil.expect("You have beaten the computer.");

    let totals = &room.run("results", "--json", "").json()["pupils"][0]["totals"];
    assert_eq!([&totals["right_first"], &totals["solved"], &totals["tries"]], [2, 3, 4]);
    assert!(room.run("results", "--csv", "").out.starts_with("name,"));
    room.run("results", "--csv --output results.csv", "").assert_status(0);
    let csv = room.teacher.read("results.csv");
    let names = Vec::from_iter(csv.lines().map(|row| row.split(',').next().unwrap()));
    assert_eq!(names, ["\u{feff}name", "Zoë Adler", "'=Li Wei"]);
}

#[test]
fn a_pupil_in_line_mode_is_asked_for_a_name_with_no_roster_and_again_once_it_is_freed() {
    let server = Server::start("");
    let mut teacher = server.player(Tcp, "teacher");
    let class = teacher.call(json!({"type": "open_class", "name": "4b"}))["class"].take();
    let home = Home::new();
    let mut pupil = home.start(&format!("play {}", server.join_args(&class)));

    for _ in 0..2 {
        pupil.expect("Type your name.");
        pupil.write("Jolanda\n");
        pupil.expect("You are Jolanda in 4b.");
        let release = json!({"kind": "release", "pupils": [0]});
        teacher.call(json!({"type": "manage", "class": class, "change": release}));
    }
    pupil.expect("Type your name.");
}

#[test]
fn a_bad_file_or_another_player_is_refused_with_the_cause() {
    let room = Classroom::open();
    let bad_set = room.run("assign", "--set -", "1 2\n3 x\n");
    bad_set.assert_failed(1, "Line 2");
    let huge_set = room.run("assign", "--set -", &("100 ".repeat(100) + "\n").repeat(200));
    assert!(huge_set.err.contains("64 KiB at most"), "{huge_set:?}");
    assert_eq!(room.run("results", "--json", "").json()["tasks"], json!([]));

    let stranger = Home::new();
    let results = stranger.run(&format!("class results {} {}", room.code, room.server.address), "");
    assert!(results.err.contains("not that class's teacher"), "{results:?}");
    stranger.write("old.csv", b"Zo\xeb Adler\n");
    let opened = stranger.run(&format!("class open {} --roster old.csv", room.server.address), "");
    assert!(opened.out.is_empty() && opened.err.contains("CSV UTF-8"), "{opened:?}");
}

#[test]
fn a_command_line_that_is_linked_to_another_teacher_keeps_its_own_classes() {
    let room = Classroom::open();
    let mut in_page = room.server.player(Tcp, "page");
    let other = in_page.call(json!({"type": "open_class", "name": "5c"}))["class"].take();
    let link = in_page.call(json!({"type": "link"}))["code"].take();
    let results = format!("class results {} {}", other.as_str().unwrap(), room.server.address);

    room.teacher.run(&format!("{results} --link {}", link.as_str().unwrap()), "").assert_status(0);
    let own = format!("class results {} {}", room.code.to_lowercase(), room.server.address);
    assert!(room.teacher.run(&own, "").out.contains("Zoë Adler"));
    room.teacher.run(&results, "").assert_status(0);
}

#[test]
fn a_deleted_class_leaves_no_name_in_the_data_folder() {
    let server = Server::start("");
    let mut teacher = server.player(Tcp, "teacher");
    let roster = json!({"type": "open_class", "name": "4b", "roster": ["Zebedee", "Zenobia"]});
    let class = teacher.call(roster)["class"].take();
    let _pupils = ["Zebedee", "Zenobia"].map(|name| join_as(&server, &class, name));
    let cup = teacher.call(json!({"type": "organise", "class": class}))["tournament"].take();
    teacher.call(json!({"type": "start", "tournament": cup}));

    let mut manage =
        |change| teacher.call(json!({"type": "manage", "class": class, "change": change}));
    manage(json!({"kind": "remove", "pupil": 0}));
    assert_eq!([server.has_on_disk("Zebedee"), server.has_on_disk("Zenobia")], [false, true]);
    manage(json!({"kind": "delete"}));
    assert!(!server.has_on_disk("Zenobia"));
}

#[test]
#[cfg(unix)]
#[ignore = "needs tmux"]
fn a_pupil_on_the_full_screen_chooses_a_name_and_answers() {
    let room = Classroom::open();
    let home = Home::new();
    let terminal = tmux::Terminal::start(&home, &room.play());
    terminal.shows("Which name is yours?");
    terminal.press("Enter");
    terminal.shows("There is no task just now.");

    room.assign("winning-move", "1 2\n");
    terminal.shows("Task 1: Nim 1-2");
    terminal.press("2 Space 2 Enter");
    terminal.shows("Try again.");
    terminal.press("2 Space 1 Enter");
    terminal.shows("Right: take 1 from row 2.");

    room.assign("who-wins", "2 2\n");
    terminal.shows("Can you force a win?");
    terminal.press("n");
    terminal.shows("Right: every move loses.");
}

/// Starts a class's timed tournament, whose two pupils have paused. Gives the arguments with which
/// a latecomer comes in, and its code.
#[cfg(unix)]
fn start_class_tournament(server: &Server) -> (String, String) {
    let mut teacher = server.player(Tcp, "teacher");
    let class = teacher.call(json!({"type": "open_class", "name": "4b"}))["class"].take();
    let pupils = ["Ann", "Ben"].map(|name| join_as(server, &class, name));
    let terms =
        json!({"type": "organise", "class": class, "format": "timed", "duration_ms": 3_600_000});
    let cup = teacher.call(terms)["tournament"].take();
    teacher.call(json!({"type": "start", "tournament": cup}));
    for mut pupil in pupils {
        pupil.call(json!({"type": "pause", "tournament": cup}));
    }
    let play = format!("play {} --as Late", server.join_args(&class));
    (play, cup.as_str().unwrap().into())
}

#[test]
#[cfg(unix)]
#[ignore = "needs tmux"]
fn a_latecomer_in_line_mode_is_told_of_the_tournament_and_can_pause_and_resume() {
    let server = Server::start("");
    let home = Home::new();
    let (play, cup) = start_class_tournament(&server);
    let terminal = tmux::Terminal::start(&home, &format!("{play} --plain"));
    terminal.shows(&format!("Your class has a tournament. To play, type: join {cup}"));

    terminal.press(&format!("join Space {cup} Enter"));
    terminal.shows("Waiting for an opponent.");
    terminal.press("pause Enter");
    terminal.shows("To come back, type: resume");
    terminal.press("resume Enter");
    terminal.shows("type: resume\nresume\nWaiting for an opponent.");
}

#[test]
#[cfg(unix)]
#[ignore = "needs tmux"]
fn a_latecomer_on_the_full_screen_opens_the_tournament_and_enters() {
    let server = Server::start("");
    let home = Home::new();
    let (play, _) = start_class_tournament(&server);
    let terminal = tmux::Terminal::start(&home, &play);
    terminal.shows("Your class has a tournament.");
    terminal.press("t");
    terminal.shows("you can still enter");
    terminal.press("e");
    terminal.shows("Waiting for an opponent.");
}
