-- Format 1 marked a removed player by putting their number in place of their token's hash.
ALTER TABLE players ADD COLUMN removed INTEGER NOT NULL DEFAULT 0; -- 1 if the host has removed them
UPDATE players SET removed = 1 WHERE length(token_hash) != 32;

-- The room that each request with a nonce has led to, so that the same request finds it again.
CREATE TABLE retry_keys (
    key TEXT PRIMARY KEY, -- the request's type, its player and its nonce, as in "create 12 345"
    room INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX retry_keys_by_room ON retry_keys (room);
