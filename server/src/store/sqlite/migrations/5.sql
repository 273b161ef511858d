-- How far each player has come in the course and the quiz.
CREATE TABLE progress (
    player INTEGER PRIMARY KEY,
    state TEXT NOT NULL -- JSON
) STRICT;

-- A review that is kept may name as decisive a move that was not, so it now names none.
UPDATE reviews SET verdict = json_set(verdict, '$.decisive', NULL) WHERE json_valid(verdict);
