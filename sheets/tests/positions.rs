//! Lists of positions as people save and type them.

#![allow(clippy::unwrap_used)]

use std::io::{self, Read};

use nimatron_engine::rand::SeedableRng;
use nimatron_engine::rand::rngs::StdRng;
use nimatron_engine::{Game, PositionSpec, Preset};
use nimatron_sheets::{Cases, Entry, Positions, Written, decoded, read_positions};
use serde_json::json;

fn games(text: &str) -> Result<Vec<Game>, String> {
    let presets = Preset::all(&mut StdRng::seed_from_u64(1));
    read_positions(text, &PositionSpec::default(), &presets, 200).map_err(|why| why.to_string())
}

fn heaps(text: &str) -> Result<Vec<Vec<u64>>, String> {
    Ok(games(text)?.iter().map(|game| game.position().board.heaps().to_vec()).collect())
}

fn entries(file: impl Read) -> impl Iterator<Item = Entry> {
    Positions::new(decoded(file)).map(Result::unwrap)
}

/// An entry in a few words: its line, and its heaps or its fault.
fn summary(Entry { line, written }: Entry) -> String {
    match written {
        Ok(Written::Heaps(sizes)) => format!("{line}: {sizes:?}"),
        Ok(other) => format!("{line}: {other:?}"),
        Err(why) => format!("{line}: {why}"),
    }
}

#[track_caller]
fn assert_start_with(found: impl IntoIterator<Item = Entry>, expected: &[&str]) {
    let found: Vec<String> = found.into_iter().map(summary).collect();
    let fit = found.iter().zip(expected).all(|(found, start)| found.starts_with(start));
    assert!(fit && found.len() == expected.len(), "{found:?}");
}

#[test]
fn each_way_of_writing_a_list_gives_the_same_heaps() {
    for text in [
        "2 6 9\n1 4",
        "# Tuesday\r\n2-6-9\r\n\r\n#3,3\r\n[1, 4]\r\n",
        "2,6,9,,\r1,4,,,\r,,,,",
        "\"2\",\"6\",\"9\"\n\"1 4\"",
        "Starter, week 2;;\n;;\nRow 1;Row 2;Row 3\n2.0;6.0;9.0\n1;4;",
        "4b homework\nSaved 2026-01-31\n2,0;6,0;9,0\n1;4",
        "a\tb\tc\n2\t6\t9\na\tb\tc\n1\t4",
        "\"Left\nrow\",\"Middle\nrow\n\",Right\n2,6,9\n1,4",
        ",a,b,c\n0,2,6,9\n1,1,4,",
        "#,Row 1,Row 2,Row 3,Answer\n1,2,6,9,13\n2,1,4,,5",
        "Task\nName,Heaps,Note\nfirst,\"2;6;9\",\"two\nlines\"\nsecond,1 4",
        "Maths, year 5, week 3, Tuesday, all\nid,heaps,note\n1,2 6 9,hard; ask\n2,1 4",
        ",,Nim homework,,\nName:,,Date:\nName,Ann\nDate,2026-01-31\n2,6,9\n1,4",
        "Puzzle, easy\n1. 2 6 9 # hard\n2) 1–4",
        "Question no.,Heap 3,Heap 2,Heap 1,Grundy value,Checked by\n#1,9,6,2,13,Ann\n#2,,4,1,5,Bo",
        "№;Haufen 1;Haufen 2;Haufen 3\n1;2;6;9\n2;1;4",
        ",0,1,2\n0,2,6,9\n1,1,4",
        "No A B C\n1 2 6 9\n2 1 4",
        "No A B C\n1 2 6 9\nNo A B C\n2 1 4",
        "Task for you\n2 6 9\n1 4",
        "| a | b | c |\n|---|---|---|\n| 2 | 6 | 9 |\n| 1 | 4 | |",
        "2 6 9\n{\"variant\":\"nim\",\"ending\":\"normal\",\"heaps\":[1,4],\"grundy\":5}",
    ] {
        assert_eq!(heaps(text).unwrap(), [vec![2, 6, 9], vec![1, 4]], "{text:?}");
    }
}

#[test]
fn typed_sizes_are_never_taken_for_one_number() {
    assert_eq!(heaps("1 500\n1,500").unwrap(), [[1, 500], [1, 500]]);
}

#[test]
fn columns_may_give_the_rules() {
    let text = "Variant;Code;Ending;Row 1;Row 2\nOctal;0,07;Misère;9;4\n;;normal;3\nwythoff;;;1;2";
    let positions = games(text).unwrap().into_iter().map(|game| json!(game.position()));
    let expected = [
        json!({"variant": "octal", "code": "0.07", "ending": "misere", "heaps": [9, 4]}),
        json!({"variant": "nim", "ending": "normal", "heaps": [3]}),
        json!({"variant": "wythoff", "ending": "normal", "heaps": [1, 2]}),
    ];
    assert_eq!(positions.collect::<Vec<_>>(), expected);
}

#[test]
fn cells_beside_a_position_in_json_change_it() {
    let position = r#""{""variant"":""kayles"",""ending"":""misere"",""heaps"":[3,4]}""#;
    let found = games(&format!("heaps,ending,position\n9 9,normal,{position}")).unwrap();
    let expected = json!({"variant": "kayles", "ending": "normal", "heaps": [9, 9]});
    assert_eq!(json!(found[0].position()), expected);
    assert_eq!(heaps(&format!("position,ending\n{position},normal")).unwrap(), [[3, 4]]);
}

#[test]
fn what_is_ambiguous_gets_its_line_and_its_cause() {
    for (text, expected) in [
        ("1 2\n#N/A,2,3", "Line 2: #N/A is a spreadsheet's error"),
        ("#DIV/0!;2", "Line 1: #DIV/0! is a spreadsheet's error"),
        ("#NV;2\n1;2", "Line 1: a row is a whole number"),
        ("###,2\n1,2", "Line 1: a row is a whole number"),
        ("x,2,3", "Line 1: a row is a whole number"),
        ("Nim 3 4 5\n1 2", "Line 1: a row is a whole number"),
        ("2,6,hard; ask\n1 2", "Line 1: a row is a whole number"),
        ("1e3\n1 2", "Line 1: a row is a whole number"),
        ("1 2\nthree four", "Line 2: a row is a whole number"),
        ("random\nthree four\n1 2", "Line 2: a row is a whole number"),
        ("2,,9", "Line 1: A cell is empty"),
        (",2,9", "Line 1: A cell is empty"),
        ("1 200;3 400", "Line 1: \"1 200\" may be one number or several"),
        ("\"1,200\"", "Line 1: \"1,200\" may be one number or several"),
        ("1\u{a0}200", "Line 1: \"1\u{a0}200\" may be one number or several"),
        ("1.000;2", "Line 1: a row is a whole number"),
        ("4.5,2", "Line 1: a row is a whole number"),
        ("Aufgabe,Heap 1,Heap 2\n1,2,3", "Line 2: Column 1 may be a heap or not"),
        (",Homework,Week 3\n1,2,3", "Line 2: Column 1 may be a heap or not"),
        ("\"V1\" \"V2\"\n\"1\" 2 3", "Line 2: This row has more cells"),
        ("Row 1,Row 2\n#NV", "Line 2: a row is a whole number"),
        ("a,b,note\n3,4,\"oops\n1,2,\"ok\"", "Line 2: A quotation mark"),
        ("a,b\nNaN,NaN\n1,2", "Line 2: a row is a whole number"),
        ("[[2,6],[1,4]]", "Line 1: This line has several lists"),
        ("03/04/2005", "Line 1: 03/04/2005 may be a date"),
        ("variant,takes,heaps\nsubtraction,1-3,9", "Line 2: Under \"takes\": give up to"),
        ("id,heaps\n1,2,3", "Line 2: This row has more cells than there are headings"),
        ("heaps,ending\n1 2,last", "Line 2: Under \"ending\": use normal"),
        ("\"1 2\n3 4\"", "Line 1: A quotation mark here is never closed"),
        ("Only a title", "Line 1: There is no position here"),
        ("", "There is no position here"),
    ] {
        let why = heaps(text).unwrap_err();
        assert!(why.starts_with(expected), "{text:?}: {why}");
    }
}

#[test]
fn a_bad_line_costs_no_other_its_place() {
    let long = "7".repeat(3 << 20);
    let file = [b"1\n\"2\n3\n\xe9 4\r\n", long.as_bytes(), b"\r\n6"].concat();
    let expected = [
        "1: [1]",
        "2: A quotation mark",
        "3: [3]",
        "4: This is not text in UTF-8",
        "5: This line is over 1 MiB",
        "6: [6]",
    ];
    assert_start_with(entries(&file[..]), &expected);
}

#[test]
fn a_file_with_no_end_is_refused_without_being_read() {
    assert_start_with(entries(io::repeat(0)), &["1: This is not text in UTF-8"]);
    assert_start_with(entries(io::repeat(b'7')).take(1), &["1: This line is over 1 MiB"]);
}

#[test]
fn a_long_list_is_read_in_constant_memory() {
    let peak = |rows: usize| {
        let text = "3;4;5\r".repeat(rows);
        let read = || assert_eq!(entries(text.as_bytes()).count(), rows);
        allocation_counter::measure(read).bytes_max
    };
    assert_eq!(peak(20_000), peak(100));
}

fn cases(text: &str) -> (Vec<Entry>, bool) {
    let mut cases = Cases::default();
    let mut found: Vec<Entry> = entries(text.as_bytes()).flat_map(|it| cases.read(&it)).collect();
    found.extend(cases.check_end());
    (found, cases.are_complete())
}

#[test]
fn a_judges_cases_are_read_wherever_their_lines_break() {
    for (text, expected, has_usual_form) in [
        ("2\n3\n2 6 9\n2\n1 4\n", ["3: [2, 6, 9]", "5: [1, 4]"], true),
        ("2\n\n3 2 6 9\n2 1\n4", ["3: [2, 6, 9]", "4: [1, 4]"], true),
        ("2 3 2 6 9 2 1 4", ["1: [2, 6, 9]", "1: [1, 4]"], false),
    ] {
        let (found, are_complete) = cases(text);
        assert_start_with(found, &expected);
        assert_eq!(are_complete, has_usual_form);
    }
}

#[test]
fn a_judges_file_whose_counts_are_wrong_says_so() {
    for (text, fault) in [
        ("2\n1\n7\n2\n1", "5: The file starts by giving 2 cases, but ends here after 1."),
        ("1\n1\n7\n1\n8", "4: The file starts by giving 1 case, but goes on"),
        ("2\n1\n7\n9000000000\n1\n2", "4: No game has as many as 9000000000 rows."),
        ("3\n1\n7\n1\nx\n1\n8", "5: a row is a whole number"),
    ] {
        let (found, are_complete) = cases(text);
        assert_start_with(found, &["3: [7]", fault]);
        assert!(!are_complete);
    }
}
