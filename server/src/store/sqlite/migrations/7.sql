-- A tournament's entrants get rows of their own, so that a result rewrites only two of them.
CREATE TABLE entrants (
    tournament INTEGER NOT NULL,
    number INTEGER NOT NULL, -- in the order of entry, from 0
    state TEXT NOT NULL, -- JSON
    PRIMARY KEY (tournament, number)
) STRICT, WITHOUT ROWID;

-- `against` goes from a list to a map by number, and its sum is kept as `points`.
INSERT INTO entrants
SELECT tournaments.id, entrant.key, json_set(
    json_remove(entrant.value, '$.withdrawn'),
    '$.absence', iif(entrant.value ->> '$.withdrawn', 'withdrew', NULL),
    '$.points', (SELECT ifnull(sum(value), 0) FROM json_each(entrant.value, '$.against')),
    '$.against', json((
        SELECT json_group_object(CAST(key AS TEXT), value) FROM json_each(entrant.value, '$.against')
    ))
)
FROM tournaments, json_each(iif(json_valid(state), state, '{}'), '$.entrants') AS entrant;

-- Every tournament so far is a round robin.
UPDATE tournaments SET state = json_set(
    json_remove(state, '$.entrants', '$.terms.cycles'),
    '$.terms.format', json_object('round_robin', json_object('cycles', state ->> '$.terms.cycles'))
) WHERE json_valid(state);

-- The list of tournaments leaves out those of classes.
DROP INDEX tournaments_by_class;
CREATE INDEX tournaments_by_class ON tournaments (class);
