CREATE TABLE server (
    code_key BLOB NOT NULL -- turns game numbers into codes
) STRICT;

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    token_hash BLOB NOT NULL UNIQUE, -- SHA-256
    name TEXT NOT NULL,
    likeness TEXT NOT NULL UNIQUE, -- the same for names that look alike
    stem TEXT NOT NULL, -- the likeness of the name that was asked for
    suffix INTEGER NOT NULL, -- 1 if it was given as asked
    bot INTEGER NOT NULL,
    idle_since_ms INTEGER -- when a guest was last seen; null once they have finished a game
) STRICT;
CREATE INDEX players_by_stem ON players (stem, suffix);
CREATE INDEX idle_guests ON players (idle_since_ms) WHERE idle_since_ms IS NOT NULL;

-- AUTOINCREMENT keeps the highest number ever used, so pruning never frees a code.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    ended_at_ms INTEGER, -- null while the game is live
    summary TEXT -- JSON for history lists, once it has ended
) STRICT;
CREATE INDEX games_by_end ON games (ended_at_ms);

-- The latest commits' events. A live game's events are its runs, then the later ones here.
CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    lines TEXT NOT NULL -- for each event: its game, its number from 0 and its JSON, with spaces
) STRICT;

-- Consecutive events of one game.
CREATE TABLE runs (
    game INTEGER NOT NULL,
    until INTEGER NOT NULL, -- how many events the game has had, these included
    events TEXT NOT NULL, -- a line of JSON each
    UNIQUE (game, until)
) STRICT;

-- Who sat in each finished game.
CREATE TABLE histories (
    player INTEGER NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;

CREATE TABLE ratings (
    player INTEGER PRIMARY KEY,
    bot INTEGER NOT NULL,
    rating REAL NOT NULL, -- Glicko-2, like the next two
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    at_ms INTEGER NOT NULL, -- when the latest match ended
    matches INTEGER NOT NULL,
    kept INTEGER NOT NULL, -- won positions kept, out of
    chances INTEGER NOT NULL
) STRICT;
CREATE INDEX ratings_in_order ON ratings (bot, rating);

-- Games and tournaments draw their numbers from one counter.
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    ended_at_ms INTEGER, -- null while it is live
    state TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX tournaments_by_end ON tournaments (ended_at_ms);
