ALTER TABLE server ADD COLUMN signing_seed BLOB; -- the secret by which it proves its id

-- A player has a token for each of their devices.
CREATE TABLE devices (
    token_hash BLOB PRIMARY KEY, -- SHA-256
    player INTEGER NOT NULL,
    seen_at_ms INTEGER NOT NULL -- its latest hello, to the day
) STRICT, WITHOUT ROWID;
CREATE INDEX devices_by_player ON devices (player, seen_at_ms);
INSERT INTO devices SELECT token_hash, id, 0 FROM players WHERE NOT removed;

CREATE TABLE new_players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    likeness TEXT NOT NULL UNIQUE, -- the same for names that look alike
    stem TEXT NOT NULL, -- the likeness of the name that was asked for
    suffix INTEGER NOT NULL, -- 1 if it was given as asked
    bot INTEGER NOT NULL,
    idle_since_ms INTEGER, -- when a guest was last seen; null once they have finished a game
    removed INTEGER NOT NULL DEFAULT 0, -- 1 if the host has removed them
    takes_challenges INTEGER NOT NULL DEFAULT 1
) STRICT;
INSERT INTO new_players
SELECT id, name, likeness, stem, suffix, bot, idle_since_ms, removed, 1 FROM players;
-- The number of a guest who has been forgotten must not be used again.
DELETE FROM sqlite_sequence WHERE name = 'new_players';
UPDATE sqlite_sequence SET name = 'new_players' WHERE name = 'players';
DROP TABLE players;
ALTER TABLE new_players RENAME TO players;
CREATE INDEX players_by_stem ON players (stem, suffix);
CREATE INDEX idle_guests ON players (idle_since_ms) WHERE idle_since_ms IS NOT NULL;

CREATE TABLE links (
    id INTEGER PRIMARY KEY,
    code_hash BLOB NOT NULL UNIQUE, -- SHA-256
    player INTEGER NOT NULL,
    expires_at_ms INTEGER NOT NULL
) STRICT;
CREATE INDEX links_by_player ON links (player);

-- Who sat in each finished game, in the order in which the games ended.
CREATE TABLE new_histories (
    player INTEGER NOT NULL,
    ended_at_ms INTEGER NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (player, ended_at_ms, game)
) STRICT, WITHOUT ROWID;
INSERT INTO new_histories SELECT player, ended_at_ms, game FROM histories JOIN games ON id = game;
DROP TABLE histories;
ALTER TABLE new_histories RENAME TO histories;

-- The last few games that ended while a player was away, until they are told.
CREATE TABLE missed (
    player INTEGER NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;

-- How often one player has beaten another in a game of two.
CREATE TABLE wins (
    winner INTEGER NOT NULL,
    loser INTEGER NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (winner, loser)
) STRICT, WITHOUT ROWID;
INSERT INTO wins
SELECT winner, loser, count(*) FROM (
    SELECT summary ->> format('$.seats[%d].player.id', seat) AS winner,
           summary ->> format('$.seats[%d].player.id', 1 - seat) AS loser
    FROM (
        SELECT summary, summary ->> '$.result.winners[0]' AS seat FROM games
        WHERE iif(json_valid(summary), json_array_length(summary, '$.seats') = 2, 0)
    ) WHERE seat NOT NULL
) WHERE winner NOT NULL AND loser NOT NULL GROUP BY winner, loser;

-- Each player's last few rated matches. Those before this format are not known.
CREATE TABLE matches (
    player INTEGER NOT NULL,
    ended_at_ms INTEGER NOT NULL,
    game INTEGER NOT NULL, -- the second leg
    opponent INTEGER NOT NULL,
    won INTEGER NOT NULL, -- of its two games
    rating_before INTEGER NOT NULL,
    rating_after INTEGER NOT NULL,
    PRIMARY KEY (player, ended_at_ms, game)
) STRICT, WITHOUT ROWID;

-- These are set once a game has ended.
ALTER TABLE games ADD COLUMN series INTEGER; -- for a rematch: the game that began them all
ALTER TABLE games ADD COLUMN tournament INTEGER; -- if it was played
ALTER TABLE games ADD COLUMN unplayed INTEGER NOT NULL DEFAULT 0; -- 1 if it never began

CREATE TEMP TABLE sources AS
SELECT id, created ->> '$.created.series.previous' AS previous,
       created ->> '$.created.rated.tournament' AS tournament
FROM (
    SELECT id, (
        SELECT substr(events, 1, instr(events, char(10))) FROM runs WHERE game = id ORDER BY until
    ) AS created
    FROM games WHERE id IN (SELECT game FROM histories)
) WHERE json_valid(created);
CREATE INDEX temp.sources_by_previous ON sources (previous);

WITH RECURSIVE chain (id, series) AS (
    SELECT id, previous FROM sources
    WHERE previous NOT NULL AND previous NOT IN (SELECT id FROM sources WHERE previous NOT NULL)
    UNION ALL
    SELECT sources.id, series FROM chain JOIN sources ON previous = chain.id
)
UPDATE games SET series = chain.series FROM chain WHERE chain.id = games.id;
UPDATE games SET tournament = sources.tournament FROM sources
WHERE sources.id = games.id AND sources.tournament NOT NULL;
DROP TABLE sources;

CREATE INDEX games_by_series ON games (series) WHERE series NOT NULL AND NOT unplayed;
CREATE INDEX games_by_tournament ON games (tournament, ended_at_ms) WHERE tournament NOT NULL;
