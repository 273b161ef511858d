//! A judge's file, which is the usual input of a programming contest: the number of cases, and
//! then for each a count and that many heaps.

use nimatron_engine::counted;

use super::written::{Entry, Written};
use crate::text::Unreadable;

/// Past this, a count is refused before its heaps are read. A game's own limit is lower.
const MOST_COUNT: u64 = 100_000;

/// Makes the lines of a judge's file into its cases, wherever those lines break.
#[derive(Default)]
pub struct Cases {
    /// How many cases the file says that it has.
    promised: Option<u64>,
    /// Whether that number had a line to itself.
    has_usual_start: bool,
    /// How many cases have been read to their end.
    finished: u64,
    /// The case that is being read.
    case: Option<Case>,
    last_line: usize,
    has_failed: bool,
}

struct Case {
    /// The line of its first heap, or until then, of its count.
    line: usize,
    count: u64,
    heaps: Vec<u64>,
}

impl Cases {
    /// The cases that a line completes. After a fault there are none, since nothing then tells a
    /// count from a heap.
    pub fn read(&mut self, entry: &Entry) -> Vec<Entry> {
        let mut cases = Vec::new();
        if !self.has_failed
            && let Err(why) = self.read_into(&mut cases, entry)
        {
            self.has_failed = true;
            cases.push(Entry { line: entry.line, written: Err(why) });
        }
        cases
    }

    /// Whether there has been a fault.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// The fault, if the file has ended before its last case.
    pub fn check_end(&self) -> Option<Entry> {
        let promised = self.promised?;
        if self.has_failed || self.finished >= promised {
            return None;
        }
        let why = format!(
            "The file starts by giving {}, but ends here after {}. Check each count.",
            counted(promised, "case"),
            self.finished
        );
        Some(Entry { line: self.last_line, written: Err(Unreadable(why)) })
    }

    /// Whether the lines so far have just the form of a judge's file.
    pub fn are_complete(&self) -> bool {
        let has_all = self.finished > 0 && self.promised == Some(self.finished);
        self.has_usual_start && has_all && !self.has_failed
    }

    fn read_into(&mut self, cases: &mut Vec<Entry>, entry: &Entry) -> Result<(), Unreadable> {
        let Written::Heaps(numbers) = entry.written.as_ref().map_err(Clone::clone)? else {
            return Err(Unreadable("A file with counts has only whole numbers.".into()));
        };
        self.last_line = entry.line;
        self.has_usual_start |= self.promised.is_none() && numbers.len() == 1;

        for &number in numbers {
            self.read_number(number)?;
            if let Some(case) = self.case.take_if(|case| case.heaps.len() as u64 == case.count) {
                self.finished += 1;
                cases.push(Entry { line: case.line, written: Ok(Written::Heaps(case.heaps)) });
            }
        }
        Ok(())
    }

    fn read_number(&mut self, number: u64) -> Result<(), Unreadable> {
        match (self.promised, &mut self.case) {
            (None, _) => self.promised = Some(number),
            (Some(_), Some(case)) => {
                if case.heaps.is_empty() {
                    case.line = self.last_line;
                }
                case.heaps.push(number);
            }
            (Some(promised), None) if self.finished == promised => {
                return Err(Unreadable(format!(
                    "The file starts by giving {}, but goes on after that many. Check each count.",
                    counted(promised, "case")
                )));
            }
            (Some(_), None) if number > MOST_COUNT => {
                return Err(Unreadable(format!("No game has as many as {number} rows.")));
            }
            (Some(_), None) => {
                self.case = Some(Case { line: self.last_line, count: number, heaps: Vec::new() });
            }
        }
        Ok(())
    }
}
