//! What is erased of a class is in none of the store's files.

use std::fs;

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::rig::folder;
use crate::model::{ClassRecord, PlayerId, Pupil, PupilName, Record, RoomId};
use crate::store::Store;

const CLASSES: u64 = 12;
const PUPILS: u64 = 40;

/// What each of a pupil's names and lines of chat begins with.
fn mark(class: u64, pupil: u64) -> String {
    format!("<{class}/{pupil}>")
}

/// Rows of many sizes, written in no order, make SQLite move them from page to page.
#[test]
fn no_name_or_line_of_chat_outlives_its_pupil() {
    let folder = folder();
    let mut store = Store::open(folder.path()).unwrap();
    let rng = &mut StdRng::seed_from_u64(1);
    let mut pupils = Vec::from_iter(
        (1..=CLASSES).flat_map(|class| (0..PUPILS).map(move |pupil| (class, pupil))),
    );

    let mut records = Vec::new();
    for _ in 0..4000 {
        let &(class, number) = pupils.choose(rng).unwrap();
        let text = mark(class, number) + &"x".repeat(rng.random_range(0..50));
        let id = PlayerId::of_pupil(RoomId(class), number);
        let record = match rng.random() {
            true => {
                ClassRecord::Pupils(vec![Pupil { id, name: PupilName::new(text), holder: None }])
            }
            false => ClassRecord::Said { game: RoomId(0), pupil: id, text, at_ms: 0 },
        };
        records.push(Record::Class { class: RoomId(class), record });
    }
    store.commit(records).unwrap();

    let is_on_disk = |text: &str| {
        let files =
            fs::read_dir(folder.path()).unwrap().map(|entry| fs::read(entry.unwrap().path()));
        files.flatten().any(|bytes| String::from_utf8_lossy(&bytes).contains(text))
    };
    pupils.shuffle(rng);
    assert!(is_on_disk(&mark(pupils[0].0, pupils[0].1)));
    for &(class, number) in &pupils[..100] {
        let record =
            ClassRecord::PupilErased { pupil: PlayerId::of_pupil(RoomId(class), number), at_ms: 0 };
        store.commit(vec![Record::Class { class: RoomId(class), record }]).unwrap();
        assert!(!is_on_disk(&mark(class, number)), "{} is left", mark(class, number));
    }
    for class in 1..=CLASSES {
        store
            .commit(vec![Record::Class {
                class: RoomId(class),
                record: ClassRecord::Erased { at_ms: 0 },
            }])
            .unwrap();
        assert!(!is_on_disk(&format!("<{class}/")), "class {class} is left");
    }
}
