//! What is erased of a class is in none of the store's files.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::rig::{connect, folder, open, run, sqlite};
use crate::model::{ClassRecord, PlayerId, Pupil, PupilName, Record, RoomId, StoreJob, Sweep};

const CLASSES: u64 = 12;
const PUPILS: u64 = 40;

/// What each of a pupil's names and lines of chat begins with.
fn mark(class: u64, pupil: u64) -> String {
    format!("<{class}/{pupil}>")
}

fn is_in_a_file(folder: &Path, text: &str) -> bool {
    let files = fs::read_dir(folder).unwrap().map(|entry| fs::read(entry.unwrap().path()));
    files.flatten().any(|bytes| String::from_utf8_lossy(&bytes).contains(text))
}

/// Rows of many sizes, written in no order, make SQLite move them from page to page.
#[test]
fn no_name_or_line_of_chat_outlives_its_pupil() {
    let folder = folder();
    let mut store = open(folder.path()).unwrap();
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

    let is_on_disk = |text: &str| is_in_a_file(folder.path(), text);
    pupils.shuffle(rng);
    assert!(is_on_disk(&mark(pupils[0].0, pupils[0].1)));
    for &(class, number) in &pupils[..100] {
        let record = ClassRecord::PupilErased(PlayerId::of_pupil(RoomId(class), number));
        store.commit(vec![Record::Class { class: RoomId(class), record }]).unwrap();
        assert!(!is_on_disk(&mark(class, number)), "{} is left", mark(class, number));
    }
    for class in 1..=CLASSES {
        store
            .commit(vec![Record::Class { class: RoomId(class), record: ClassRecord::Erased }])
            .unwrap();
        assert!(!is_on_disk(&format!("<{class}/")), "class {class} is left");
    }
}

#[test]
fn a_name_that_another_programs_read_has_kept_in_the_log_goes_at_the_next_sweep() {
    let folder = folder();
    let mut store = open(folder.path()).unwrap();
    sqlite(&mut store).busy_timeout(Duration::ZERO).unwrap();
    let class = RoomId(1);
    let pupil = Pupil {
        id: PlayerId::of_pupil(class, 0),
        name: PupilName::new("Annika".into()),
        holder: None,
    };
    store.commit(vec![Record::Class { class, record: ClassRecord::Pupils(vec![pupil]) }]).unwrap();

    let other = connect(folder.path());
    other.execute_batch("BEGIN; SELECT count(*) FROM pupils").unwrap();
    store.commit(vec![Record::Class { class, record: ClassRecord::Erased }]).unwrap();
    assert!(is_in_a_file(folder.path(), "Annika"));

    other.execute_batch("COMMIT").unwrap();
    let sweep = Sweep {
        now_ms: 0,
        guests_before_ms: 0,
        games_before_ms: None,
        present: Default::default(),
    };
    run(&mut store, StoreJob::Sweep(sweep));
    assert!(!is_in_a_file(folder.path(), "Annika"));
}
