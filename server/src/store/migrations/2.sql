-- Format 1 marked a removed player by putting their number in place of their token's hash.
ALTER TABLE players ADD COLUMN removed INTEGER NOT NULL DEFAULT 0; -- 1 if the host has removed them
UPDATE players SET removed = 1 WHERE length(token_hash) != 32;

-- The request that made each finished room, so that the same request, sent again, finds that room.
CREATE TABLE retry_keys (
    room INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE -- "create PLAYER NONCE", "organise PLAYER NONCE" or "rematch GAME"
) STRICT;
