//! What pupils have said in their class's games, for the teacher to read.

use nimatron_protocol::{ClassChat, ClassChatLine};
use rusqlite::{Connection, params};

use crate::model::{Codes, PlayerId, RoomId};
use crate::store::error::RawError;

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
) -> Result<(), RawError> {
    let number: u64 = db
        .prepare_cached("SELECT ifnull(max(number) + 1, 0) FROM class_chat WHERE class = ?")?
        .query_row([class.0], |row| row.get(0))?;
    db.prepare_cached(
        "INSERT INTO class_chat (class, number, pupil, game, text, at_ms) VALUES (?, ?, ?, ?, ?, ?)",
    )?
    .execute(params![class.0, number, pupil.0, game.0, text, at_ms])?;
    db.prepare_cached("DELETE FROM class_chat WHERE class = ? AND number < ?")?
        .execute([class.0, (number + 1).saturating_sub(KEPT_LINES)])?;
    Ok(())
}

pub(in crate::store) fn page(
    db: &Connection,
    codes: &Codes,
    class: RoomId,
    before: u64,
) -> Result<ClassChat, RawError> {
    let mut select = db.prepare_cached(
        "SELECT number, game, name, text, at_ms FROM class_chat JOIN pupils ON id = pupil
         WHERE class = ? AND number < ? ORDER BY number DESC",
    )?;
    let mut rows = select.query([class.0, before])?;

    let mut page = ClassChat::builder().class(codes.code(class)).lines(Vec::new()).build();
    while let Some(row) = rows.next()? {
        if page.lines.len() == PAGE_LINES {
            page.next = Some(row.get::<_, u64>("number")? + 1);
            break;
        }
        let line = ClassChatLine::builder()
            .game(codes.code(RoomId(row.get("game")?)))
            .name(row.get::<_, String>("name")?)
            .text(row.get::<_, String>("text")?)
            .at_ms(row.get("at_ms")?);
        page.lines.push(line.build());
    }
    Ok(page)
}
