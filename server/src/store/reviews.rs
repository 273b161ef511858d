//! Keeps the review of a game, so that it is worked out once and not for each page.
//!
//! A reader works it out, and leaves it for the writer, which saves a slice with each commit. Until
//! it is all saved, readers find it in memory.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use nimatron_engine::{Accuracy, Mark};
use nimatron_protocol::Move;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::connection::Connection;
use super::error::RawError;
use super::value::params;
use crate::model::RoomId;

/// The moves in a row of the table `marks`. This is part of the stored format.
const PART_MOVES: usize = 256;

/// A commit saves about this much, so that no move waits long behind it.
const SLICE_BYTES: usize = 64 * 1024;

/// A review is not kept if more than this would then wait for the writer.
const MOST_UNSAVED_BYTES: usize = 16 << 20;

/// What a review says of a game as a whole. This is a stored format.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Verdict {
    pub accuracy: Vec<Accuracy>,
    pub decisive: Option<u64>,
    /// How many of the game's first moves have a judgement. It is all of them, but for a huge game.
    pub judged_moves: usize,
}

impl Verdict {
    /// Those of these moves that have a judgement.
    pub fn judged_among(&self, moves: Range<usize>) -> Range<usize> {
        moves.start.min(self.judged_moves)..moves.end.min(self.judged_moves)
    }
}

/// What one move did to its player's chances. This is a stored format.
#[serde_with::skip_serializing_none]
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Judgement {
    pub mark: Mark,
    /// After a mistake: what would have won.
    pub better: Option<Move>,
}

/// A game's verdict, with the judgements of some or all of its moves.
pub(crate) struct Judged {
    pub verdict: Verdict,
    pub judgements: Vec<Judgement>,
}

/// The reviews that wait for the writer.
#[derive(Clone, Default)]
pub(super) struct UnsavedReviews(Arc<Mutex<Queue>>);

#[derive(Default)]
struct Queue {
    reviews: VecDeque<Arc<Rows>>,
    /// How many parts of the first review are written.
    written_parts: usize,
    wake_writer: Option<Box<dyn Fn() + Send>>,
}

/// A review as the store has it.
struct Rows {
    game: RoomId,
    verdict: String,
    parts: Vec<String>,
    bytes: usize,
}

impl UnsavedReviews {
    /// Has a function called whenever a review is added.
    pub fn on_add(&self, wake_writer: impl Fn() + Send + 'static) {
        self.0.lock().wake_writer = Some(Box::new(wake_writer));
    }

    pub fn is_empty(&self) -> bool {
        self.0.lock().reviews.is_empty()
    }

    /// Adds the review of a whole game, if there is room.
    pub fn add(&self, game: RoomId, review: &Judged) -> Result<(), RawError> {
        let verdict = serde_json::to_string(&review.verdict)?;
        let parts = review.judgements.chunks(PART_MOVES).map(serde_json::to_string);
        let parts: Vec<String> = parts.collect::<Result<_, _>>()?;
        let bytes = verdict.len() + parts.iter().map(String::len).sum::<usize>();

        let mut queue = self.0.lock();
        let unsaved_bytes: usize = queue.reviews.iter().map(|rows| rows.bytes).sum();
        if unsaved_bytes + bytes <= MOST_UNSAVED_BYTES {
            queue.reviews.push_back(Arc::new(Rows { game, verdict, parts, bytes }));
            if let Some(wake_writer) = &queue.wake_writer {
                wake_writer();
            }
        }
        Ok(())
    }

    /// Writes a slice of the first review. Says whether that one is done with, once committed.
    pub fn write_slice(&self, db: &Connection) -> bool {
        let queue = self.0.lock();
        let Some(rows) = queue.reviews.front().cloned() else { return false };
        let first_part = queue.written_parts;
        drop(queue);

        // These write nothing if the sweep has deleted the game meanwhile.
        let mut bytes = 0;
        for (part, judgements) in rows.parts.iter().enumerate().skip(first_part) {
            if bytes >= SLICE_BYTES {
                self.0.lock().written_parts = part;
                return false;
            }
            db.execute(
                "INSERT INTO marks (game, part, judgements) SELECT id, ?2, ?3 FROM games WHERE id = ?1
                 ON CONFLICT (game, part) DO UPDATE SET judgements = excluded.judgements",
                params![rows.game, part, judgements],
            );
            bytes += judgements.len();
        }
        db.execute(
            "INSERT INTO reviews (game, verdict) SELECT id, ?2 FROM games WHERE id = ?1
             ON CONFLICT (game) DO UPDATE SET verdict = excluded.verdict",
            params![rows.game, &rows.verdict],
        );
        true
    }

    /// Lets go of the first review.
    pub fn remove_first(&self) {
        let mut queue = self.0.lock();
        queue.reviews.pop_front();
        queue.written_parts = 0;
    }

    fn find(&self, game: RoomId) -> Option<Arc<Rows>> {
        self.0.lock().reviews.iter().find(|rows| rows.game == game).cloned()
    }
}

/// A game's review, if it is kept, with the judgements that it has of these moves, counting from 0.
pub(super) async fn find(
    db: &Connection,
    unsaved: &UnsavedReviews,
    game: RoomId,
    moves: Range<usize>,
) -> Result<Option<Judged>, RawError> {
    // Memory comes first, since a review leaves it only when it is saved.
    if let Some(rows) = unsaved.find(game) {
        return gather(&rows.verdict, moves, async |part| Ok(rows.parts.get(part).cloned())).await;
    }

    let verdict = db.query("SELECT verdict FROM reviews WHERE game = ?1", params![game]);
    let Some(verdict) = verdict.value::<String>().await? else { return Ok(None) };
    let sql = "SELECT judgements FROM marks WHERE game = ?1 AND part = ?2";
    gather(&verdict, moves, async |part| db.query(sql, params![game, part]).value().await).await
}

/// Reads the parts that have these moves. If any is missing, the review counts as not kept.
async fn gather(
    verdict: &str,
    moves: Range<usize>,
    read_part: impl AsyncFn(usize) -> Result<Option<String>, RawError>,
) -> Result<Option<Judged>, RawError> {
    let verdict: Verdict = serde_json::from_str(verdict)?;
    let moves = verdict.judged_among(moves);

    let mut judgements = Vec::new();
    for part in moves.start / PART_MOVES..moves.end.div_ceil(PART_MOVES) {
        let Some(json) = read_part(part).await? else { return Ok(None) };
        judgements.extend(serde_json::from_str::<Vec<Judgement>>(&json)?);
    }

    let wanted = judgements.into_iter().skip(moves.start % PART_MOVES).take(moves.len());
    let review = Judged { verdict, judgements: wanted.collect() };
    Ok((review.judgements.len() == moves.len()).then_some(review))
}
