-- A class draws its number from the same counter as games and tournaments.
CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    details TEXT NOT NULL -- JSON
) STRICT;

-- The only place in which a pupil's name is kept.
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY, -- each class has a range of these
    name TEXT NOT NULL,
    holder INTEGER -- the player who acts for them
) STRICT;

CREATE TABLE tasks (
    class INTEGER NOT NULL,
    number INTEGER NOT NULL,
    is_open INTEGER NOT NULL,
    task TEXT NOT NULL, -- JSON
    UNIQUE (class, number)
) STRICT;

-- All of one pupil's tries at one task.
CREATE TABLE answers (
    pupil INTEGER NOT NULL,
    task INTEGER NOT NULL,
    class INTEGER NOT NULL,
    tries TEXT NOT NULL, -- JSON
    PRIMARY KEY (pupil, task)
) STRICT, WITHOUT ROWID;
CREATE INDEX answers_by_task ON answers (class, task);

-- What pupils have said lately in their class's games.
CREATE TABLE class_chat (
    class INTEGER NOT NULL,
    number INTEGER NOT NULL, -- counts the class's lines
    pupil INTEGER NOT NULL,
    game INTEGER NOT NULL,
    text TEXT NOT NULL,
    at_ms INTEGER NOT NULL,
    UNIQUE (class, number)
) STRICT;

CREATE TABLE saved_sets (
    player INTEGER NOT NULL,
    title TEXT NOT NULL,
    tasks TEXT NOT NULL, -- JSON
    UNIQUE (player, title)
) STRICT;

ALTER TABLE tournaments ADD COLUMN class INTEGER;
CREATE INDEX tournaments_by_class ON tournaments (class) WHERE class NOT NULL;

-- Ranges of pupils who have been erased, and whose games the sweep has still to delete.
CREATE TABLE erased_pupils (
    first INTEGER NOT NULL,
    last INTEGER NOT NULL
) STRICT;
