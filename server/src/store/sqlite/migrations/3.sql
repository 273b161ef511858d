-- A long game as it stood every so many events, from where a replay can start.
CREATE TABLE snapshots (
    game INTEGER NOT NULL,
    ply INTEGER NOT NULL,
    until INTEGER NOT NULL, -- how many events the game had had
    turn_ms INTEGER NOT NULL, -- the time that had been charged since the latest move
    state TEXT NOT NULL, -- JSON
    UNIQUE (game, ply, until)
) STRICT;

-- A review that is long or was costly, once someone has asked for it. Its marks are saved first.
CREATE TABLE reviews (
    game INTEGER PRIMARY KEY,
    verdict TEXT NOT NULL -- JSON: what concerns the whole game
) STRICT;

CREATE TABLE marks (
    game INTEGER NOT NULL,
    part INTEGER NOT NULL, -- part 0 has the first 256 moves, and so on
    judgements TEXT NOT NULL, -- a JSON list
    UNIQUE (game, part)
) STRICT;

-- Rooms that have expired, and whose rows in other tables are still being deleted.
CREATE TABLE deleted_rooms (
    id INTEGER PRIMARY KEY
) STRICT;

-- The leaderboard's own order, ties included.
DROP INDEX ratings_in_order;
CREATE INDEX ratings_in_order ON ratings (bot, rating DESC);

-- How many ranked players have each rating, and each whole number of points. They add up to a rank.
CREATE TABLE rating_counts (
    bot INTEGER NOT NULL,
    points INTEGER NOT NULL, -- the rating without its fraction
    rating REAL NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (bot, points, rating)
) STRICT, WITHOUT ROWID;
INSERT INTO rating_counts
SELECT ratings.bot, CAST(rating AS INTEGER), rating, count(*)
FROM ratings JOIN players ON id = player WHERE NOT removed GROUP BY ratings.bot, rating;

CREATE TABLE point_counts (
    bot INTEGER NOT NULL,
    points INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (bot, points)
) STRICT, WITHOUT ROWID;
INSERT INTO point_counts SELECT bot, points, sum(players) FROM rating_counts GROUP BY bot, points;
