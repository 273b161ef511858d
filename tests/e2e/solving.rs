//! `solve --table` and `solve --batch`.

use serde_json::{Value, json};

use crate::rig::*;

#[test]
fn a_table_lists_and_draws_its_values_and_marks_their_period() {
    let home = Home::new();
    let table = home.output("solve --variant subtraction --takes 2,4,7 --table 13");
    let lines = [
        "from  0: 0 0 1 1 2 2 0 3 1 0",
        "0 1 6 9 12",
        "0 └oo────o──o──o─",
        "└3┘└3┘",
        "The values have period 3, from size 8.",
    ];
    assert_has_lines(&table, &lines);
    assert!(home.output("solve --variant wythoff --table 7").contains(" 0-0 1-2 3-5 4-7\n"));
}

#[test]
fn a_table_is_written_as_csv_or_json() {
    let home = Home::new();
    let csv = "heap,grundy,mover_wins\n0,0,false\n1,1,true\n2,1,true\n3,2,true\n4,0,false\n";
    let dawson = "solve --variant octal --code .137 --table 4";
    assert_eq!(home.run(&format!("{dawson} --csv"), "").out, csv);

    home.run(&format!("{dawson} --output t.csv"), "").assert_status(0);
    assert_eq!(home.read("t.csv"), format!("\u{feff}{csv}"));

    let expected = json!({
        "largest": 4, "values": [0, 1, 1, 2, 0], "period": {"start": 52, "length": 34},
        "rows": 1, "losing": [[0], [4]],
    });
    assert_eq!(home.run(&format!("{dawson} --json"), "").json(), expected);
}

#[test]
fn a_long_table_has_every_value() {
    let table =
        Home::new().run("solve --variant subtraction --takes 2,4,7 --table 100000 --csv", "");
    assert_eq!(table.out.lines().count(), 100_002);
    assert!(table.out.ends_with("\n99999,0,false\n100000,2,true\n") && table.err.is_empty());
}

#[test]
fn what_is_unknown_is_said_to_be() {
    let home = Home::new();
    let table = home.run("solve --variant fibonacci --table 1597 --csv", "");
    assert!(table.out.ends_with("\n1597,unknown,false\n"), "{}", table.err);
    assert!(table.err.contains("or more are unknown"), "{}", table.err);

    let triples = home.run("solve --table 1000 --json", "");
    assert!(triples.status == Some(1) && triples.out.contains("winners_unknown_from"));

    let greedy = "solve --variant greedy";
    assert!(home.run(&format!("{greedy} 5000 3"), "").out.contains("Grundy value: unknown"));
    assert_eq!(home.run(&format!("{greedy} --batch -"), "5000 3").json()["grundy_unknown"], true);
    assert!(
        home.run(&format!("{greedy} --batch - --csv"), "5000 3").out.contains(",true,unknown,")
    );
}

#[test]
fn a_batch_streams_and_reads_files_as_people_save_them() {
    let home = Home::new();
    let mut stream = home.start("solve --batch - --ending normal");
    stream.write("1 2 3\n");
    stream.expect(r#""mover_wins":false"#);

    let lines = [
        r#"{"variant":"nim","ending":"normal","heaps":[2]}"#,
        "",
        r#"{"variant":"nim""#,
        r#"{"variant":"nim","ending":"misere","heaps":[1,1]}"#,
    ];
    let text = format!("\u{feff}{}\r\n", lines.join("\r\n"));
    let utf_16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into_bytes(), utf_16] {
        home.write("in.txt", bytes);
        let done = home.run("solve --batch in.txt", "");

        let answers = json_lines(&done.out);
        assert_eq!(answers.len(), 3);
        assert_eq!(answers[0]["grundy"], 2);
        assert_eq!((&answers[1]["line"], &answers[1]["code"]), (&json!(3), &json!("bad_json")));
        assert_eq!(answers[2]["mover_wins"], true);
        assert!(done.status == Some(1) && done.err.starts_with("line 3: "), "{done:?}");
    }
}

#[test]
fn a_batch_never_takes_a_piece_of_spread_out_json_for_heaps() {
    for text in ["[\n{\n3,\n5\n}\n]\n", "{\n3,\n5\n}\n"] {
        let done = Home::new().run("solve --batch -", text);
        assert!(done.status == Some(1) && !done.out.contains("mover_wins"), "{done:?}");
    }
}

#[test]
fn each_answer_names_its_line_and_position_and_can_be_read_again() {
    let home = Home::new();
    let file = "Week 2;;\nRow 1;Row 2\n100;200\n3;;5\n";
    let position =
        json!({"variant": "octal", "code": "0.07", "ending": "normal", "heaps": [100, 200]});

    let answers = home.run("solve --preset dawsons-kayles --batch -", file).out;
    let first = &json_lines(&answers)[0];
    assert_eq!((&first["line"], &first["position"]), (&json!(3), &position));

    let table = home.run("solve --preset dawsons-kayles --batch - --csv", file).out;
    let rows: Vec<&str> = table.lines().collect();
    assert_eq!(rows[0], "line,variant,heaps,ending,mover_wins,grundy,winning_moves,error,position");
    assert!(rows[1].starts_with("3,octal,100 200,normal,true,"), "{table}");
    assert!(rows[2].starts_with("4,,,,,,,\"A cell is empty."), "{table}");

    for written in [answers, table] {
        let again = home.run("solve --batch -", &written);
        assert_eq!(json_lines(&again.out)[0]["position"], position, "{again:?}");
    }
}

#[test]
fn a_judges_file_is_read_with_counts_and_pointed_to_that_flag_without() {
    let home = Home::new();
    let file = "2\n3\n2 6 9\n2\n4 4\n";

    let counted = home.run("solve --batch - --counts", file);
    let heaps = json_lines(&counted.out).into_iter().map(|it| it["position"]["heaps"].clone());
    assert_eq!(heaps.collect::<Value>(), json!([[2, 6, 9], [4, 4]]));
    assert!(counted.status == Some(0) && counted.err.is_empty(), "{counted:?}");

    let plain = home.run("solve --batch -", file);
    assert_eq!((plain.out.lines().count(), plain.err.lines().count()), (5, 1));
    assert!(plain.status == Some(0) && plain.err.contains("--counts"), "{plain:?}");

    let short = home.run("solve --batch - --counts", "2\n1\n7\n");
    short.assert_failed(1, "ends here after 1");
}

#[test]
fn a_batch_never_overwrites_its_own_file() {
    let home = Home::new();
    home.write("in.csv", "1,2\n");
    home.run("solve --batch in.csv --output ./in.csv", "").assert_status(2);
    assert_eq!(home.read("in.csv"), "1,2\n");
}
