-- Turns a store of format 4 into one of format 3, in which a player has one token.
DROP TABLE links;
DROP TABLE missed;
DROP TABLE wins;
DROP TABLE matches;
DROP INDEX games_by_series;
DROP INDEX games_by_tournament;
ALTER TABLE games DROP series;
ALTER TABLE games DROP tournament;
ALTER TABLE games DROP unplayed;
ALTER TABLE server DROP signing_seed;

ALTER TABLE players DROP takes_challenges;
ALTER TABLE players ADD token_hash BLOB;
UPDATE players SET token_hash = (SELECT token_hash FROM devices WHERE player = id);
DROP TABLE devices;

CREATE TABLE old_histories AS SELECT player, game FROM histories;
DROP TABLE histories;
ALTER TABLE old_histories RENAME TO histories;
PRAGMA user_version = 3;
