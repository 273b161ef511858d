//! Lists of positions as people save and type them.

use nimatron_engine::{Position, PositionSpec};
use nimatron_sheets::read_positions;

fn read(text: &str) -> Result<Vec<Vec<u64>>, String> {
    let mut rules = PositionSpec::default();
    rules.position = Some(Position::default());
    let games = read_positions(text, &rules, &[], 200).map_err(|why| why.to_string())?;
    Ok(games.iter().map(|game| game.position().board.heaps().to_vec()).collect())
}

#[test]
fn each_way_of_writing_a_list_gives_the_same_heaps() {
    for text in [
        "2 6 9\n1 4",
        "# Tuesday\r\n2-6-9\r\n\r\n[1, 4]\r\n",
        "2,6,9,,\r1,4,,,\r,,,,",
        "\"2\",\"6\",\"9\"\n\"1 4\"",
        "Starter, week 2;;\n;;\nRow 1;Row 2;Row 3\n2.0;6.0;9.0\n1;4;",
        "a\tb\tc\n2\t6\t9\n1\t4",
        "2 6 9\n{\"variant\":\"nim\",\"ending\":\"normal\",\"heaps\":[1,4],\"grundy\":5}",
    ] {
        assert_eq!(read(text).unwrap(), [vec![2, 6, 9], vec![1, 4]], "{text:?}");
    }
}

#[test]
fn what_is_ambiguous_gets_its_line_and_its_cause() {
    for (text, expected) in [
        ("1 2\n#N/A,2,3", "Line 2: #N/A is a spreadsheet's error"),
        ("#DIV/0!;2", "Line 1: a row is a whole number"),
        ("x,2,3", "Line 1: a row is a whole number"),
        ("1 2\nthree four", "Line 2: a row is a whole number"),
        ("2,,9", "Line 1: A cell is empty"),
        ("1 200;3 400", "Line 1: \"1 200\" may be one number or several"),
        ("1.000;2", "Line 1: a row is a whole number"),
        ("Only a title", "There is no position here"),
    ] {
        let why = read(text).unwrap_err();
        assert!(why.starts_with(expected), "{why}");
    }
}
