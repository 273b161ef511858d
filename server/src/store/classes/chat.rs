//! What pupils have said in their class's games, for the teacher to read.

use nimatron_protocol::{ClassChat, ClassChatLine};

use crate::model::{Codes, PlayerId, RoomId};
use crate::store::connection::Connection;
use crate::store::error::RawError;
use crate::store::value::params;

/// One more line takes the place of a class's oldest.
const KEPT_LINES: u64 = 5000;
const PAGE_LINES: usize = 100;

pub(super) fn add(
    db: &Connection,
    class: RoomId,
    game: RoomId,
    pupil: PlayerId,
    text: &str,
    at_ms: u64,
) {
    db.execute(
        "INSERT INTO class_chat (class, number, pupil, game, text, at_ms) VALUES
         (?1, (SELECT coalesce(max(number) + 1, 0) FROM class_chat WHERE class = ?1), ?2, ?3, ?4, ?5)",
        params![class, pupil, game, text, at_ms],
    );
    db.execute(
        "DELETE FROM class_chat
         WHERE class = ?1 AND number <= (SELECT max(number) FROM class_chat WHERE class = ?1) - ?2",
        params![class, KEPT_LINES],
    );
}

pub(in crate::store) async fn page(
    db: &Connection,
    codes: &Codes,
    class: RoomId,
    before: u64,
) -> Result<ClassChat, RawError> {
    let lines = db.query(
        "SELECT number, game, name, text, at_ms FROM class_chat JOIN pupils ON id = pupil
         WHERE class = ?1 AND number < ?2 ORDER BY number DESC LIMIT ?3",
        params![class, before, PAGE_LINES + 1],
    );

    let mut page = ClassChat::builder().class(codes.code(class)).lines(Vec::new()).build();
    for row in lines.rows().await {
        if page.lines.len() == PAGE_LINES {
            page.next = Some(row.get::<u64>("number")? + 1);
            break;
        }
        let line = ClassChatLine::builder()
            .game(codes.code(row.get("game")?))
            .name(row.get::<String>("name")?)
            .text(row.get::<String>("text")?)
            .at_ms(row.get("at_ms")?);
        page.lines.push(line.build());
    }
    Ok(page)
}
