//! Rosters as schools export them and as teachers type them.

#![allow(clippy::unwrap_used)]

use nimatron_sheets::{decode_whole, read_roster};

const NAMES: [&str; 3] = ["Inés Ruiz", "Wu Fang", "Niamh O'Dea"];

fn read(bytes: &[u8]) -> Result<Vec<String>, String> {
    read_roster(&decode_whole(bytes)).map_err(|why| why.to_string())
}

#[test]
fn each_way_of_writing_a_list_gives_the_same_names() {
    for text in [
        "Inés Ruiz\nWu Fang\nNiamh O'Dea",
        "\u{feff}NAME\r\nInés Ruiz\r\n\r\n  Wu\u{a0}Fang \r\nNiamh O'Dea\r\n\u{1a}",
        "Inés Ruiz\rWu Fang\rNiamh O'Dea\r",
        "Inés Ruiz, Wu Fang, Niamh O'Dea",
        "Class 5c\n1. Inés Ruiz\n2. Wu Fang\n3) Niamh O'Dea\nTotal: 3",
        "Inés Ruiz;;\nWu Fang;;\n;;\nNiamh O'Dea;;",
        "1,Inés Ruiz,i@example.org\n2,Wu Fang,w@example.org\n3,Niamh O'Dea,n@example.org",
        "Maths, spring;;\n;;\nSurname;First name;Born\nRuiz;Inés;2017\nFang;Wu;\nO'Dea;Niamh;2016",
        "sep=;\nName;Vorname\nRuiz;Inés\nFang;Wu\nName;Vorname\nO'Dea;Niamh",
        "Student,Student name,Parent name\n7,Inés Ruiz,A\n8,\"Wu Fang\",B\n9, \"Niamh O'Dea\",C",
        "Pupils\nGroup\tPupil's name\nx\tInés Ruiz\nx\tWu Fang\ny\tNiamh O'Dea",
        "Name,Role\nInés Ruiz,Student\nWu Fang,Teacher\nNiamh O'Dea,Student",
        "Class,Name\nYear 4,Inés Ruiz\nYear 4,Wu Fang\nYear 5,Niamh O'Dea\nTotal,3",
        "Maths\nStudent,Group\nInés Ruiz,1\nWu Fang,1\nStudent,Group\nNiamh O'Dea,2",
        "Student,Role\nInés Ruiz,Student\nWu Fang,Student\nNiamh O'Dea,Student",
        "First,Last\nInés,Ruiz\nWu,Fang\nNiamh,O'Dea",
        "Class 5c\nChild\nInés Ruiz\nWu Fang\nNiamh O'Dea",
        "```\nName\nInés Ruiz\nWu Fang\nNiamh O'Dea\n```",
        "| Name |\n|---|\n| Inés Ruiz |\n| Wu Fang |\n| Niamh O'Dea |",
    ] {
        assert_eq!(read(text.as_bytes()).unwrap(), NAMES, "{text:?}");
    }
}

#[test]
fn a_file_may_be_in_utf_16() {
    let text = format!("\u{feff}Name\tGroup\r\n{}\t1", NAMES.join("\t1\r\n"));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(&bytes).unwrap(), NAMES);
}

#[test]
fn an_unusual_name_is_kept_as_it_is() {
    for names in [["Pupil 1", "Pupil 2", "Pupil S"], ["Ruiz, Inés", "=1+1", "<b>Wu</b>"]] {
        assert_eq!(read(format!("Name\n{}", names.join("\n")).as_bytes()).unwrap(), names);
    }
}

#[test]
fn a_pupil_whose_name_is_like_a_heading_or_a_title_is_kept() {
    for (text, names) in [
        (
            "First name,Last name\nJulia,Child\nJames,Last\nCy,Cole",
            ["Julia Child", "James Last", "Cy Cole"],
        ),
        ("Ann\nChilds\nCy", ["Ann", "Childs", "Cy"]),
        ("Name,Class\n\"Page, Tom\",4b\nPage,4b\nPage 1 of 2\nCy,4b", ["Page, Tom", "Page", "Cy"]),
    ] {
        assert_eq!(read(text.as_bytes()).unwrap(), names);
    }
}

#[test]
fn what_is_ambiguous_gets_its_line_and_its_cause() {
    let cases: [(&[u8], &str); _] = [
        (b"Ann\nChild\nCy", "Line 2: \"Child\" may be a heading"),
        (b"Ann,Student\nBen,Student", "Line 1: This row has several cells"),
        (b"Name\nIn\xe9s Ruiz", "This is not text in UTF-8"),
        (b"Ruiz,Ines\nFang,Wu", "Line 1: This row has several cells"),
        (b"5c maths\nAnn\nBen\nCy", "Line 1: \"5c maths\" may be a title"),
        (b"Name,Group\r\n\r\nRuiz, Ines,1", "Line 3: This row has more cells"),
        (b"Name;Group\nAnn;1\n;2", "Line 3: This row has no name"),
        (b"Name\nAnn\n#N/A", "Line 3: #N/A is a spreadsheet's error"),
        (b"Name\n\"Ann\nBen\nCy", "Line 2: A quotation mark"),
        (b"Name,Note\nAnn,\"new\nBen,\nCy,", "Line 2: A quotation mark"),
        (b"Name\n\n", "There are no names"),
    ];
    for (bytes, expected) in cases {
        let why = read(bytes).unwrap_err();
        assert!(why.starts_with(expected), "{why}");
    }
}

#[test]
fn a_file_that_ends_within_a_letter_is_not_text_whatever_its_length() {
    for length in 0..100 {
        let file = ["a".repeat(length).as_bytes(), b"\xc3"].concat();
        assert!(read(&file).unwrap_err().contains("not text in UTF-8"), "{length}");
    }
}
