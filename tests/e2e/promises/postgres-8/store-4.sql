INSERT INTO public.devices (token_hash, player, seen_at_ms) VALUES
	('\x7142228214780be7c6a7580cf5f24e185b34d51dc58b2f191fdd708cda87b03a', 1, 1798611966099),
	('\xd9b77959d505621c2363650a00acd5bc560b9ab0d165b332f0b9701eec5b08e9', 2, 1798611966105),
	('\xfe1a0b6836bb9be4e0c5fb2da854e161dbff1181903adc557ad4ba7e6fd5110e', 1, 1798611966115);

INSERT INTO public.games (id, ended_at_ms, summary, series, tournament, unplayed) VALUES
	(0, 1798611966125, '{"title":"Nim 11-9-6-9-11","variant":"nim","ending":"normal","seats":[{"player":{"id":1,"name":"ann"}},{"player":{"id":2,"name":"bob"}}],"clock":{"initial_ms":180000,"increment_ms":2000},"ply":1,"result":{"winners":[0],"reason":"resigned"}}', NULL, NULL, false),
	(1, 1798611966131, '{"title":"Nim 11-9-6-9-11","variant":"nim","ending":"normal","seats":[{"player":{"id":2,"name":"bob"}},{"player":{"id":1,"name":"ann"}}],"clock":{"initial_ms":180000,"increment_ms":2000},"ply":1,"result":{"winners":[1],"reason":"resigned"},"previous":0}', 0, NULL, false),
	(2, 1798611966440, '{"title":"Nim 3-4","variant":"nim","ending":"normal","seats":[{"player":{"id":1,"name":"ann"}},{"kept":{"id":2,"name":"bob"}}],"clock":{"initial_ms":60000,"increment_ms":0},"ply":0,"result":{"winners":[],"reason":"aborted"},"cause":{"kind":"declined","seat":1}}', NULL, NULL, true);

INSERT INTO public.histories (player, ended_at_ms, game) VALUES
	(1, 1798611966125, 0),
	(1, 1798611966131, 1),
	(2, 1798611966125, 0),
	(2, 1798611966131, 1);

INSERT INTO public.matches (player, ended_at_ms, game, opponent, won, rating_before, rating_after) VALUES
	(1, 1798611966131, 1, 2, 2, 1500, 1662),
	(2, 1798611966131, 1, 1, 0, 1500, 1338);

INSERT INTO public.missed (player, game) VALUES
	(1, 2);

INSERT INTO public.nimatron (version, epoch, leader, node_key, admin_key) VALUES
	(8, 0, NULL, '\x3051020101300506032b6570042204205477d440b29913dcaed534857183b7caffce6170f66eea4adb416a0928b48d2f81210022c6178f615eee9d7477559e1166e8ec2bf479a0c6187988ec46401a52780746', '033a32ad9fd0b46c3706493e1eea71a8dffb1b2441d946f763c25358f0b0e6b8');

INSERT INTO public.players (id, name, likeness, stem, suffix, bot, idle_since_ms, removed, takes_challenges) VALUES
	(1, 'ann', 'ann', 'ann', 1, false, NULL, false, true),
	(2, 'bob', 'bob', 'bob', 1, false, NULL, false, false);

INSERT INTO public.point_counts (bot, points, players) VALUES
	(false, 1337, 1),
	(false, 1662, 1);

INSERT INTO public.rating_counts (bot, points, rating, players) VALUES
	(false, 1337, 1337.6891060937023, 1),
	(false, 1662, 1662.3108939062977, 1);

INSERT INTO public.ratings (player, bot, rating, deviation, volatility, at_ms, matches, kept, chances) VALUES
	(1, false, 1662.3108939062977, 290.3189637179804, 0.05999967537233814, 1798611966131, 1, 0, 1),
	(2, false, 1337.6891060937023, 290.3189637179804, 0.05999967537233814, 1798611966131, 1, 0, 1);

INSERT INTO public.room_numbers (highest_deleted_room) VALUES
	(2);

INSERT INTO public.runs (game, until, events) VALUES
	(0, 4, '{"created":{"position":{"variant":"nim","heaps":[11,9,6,9,11],"ending":"normal"},"seats":[{"player":{"id":1,"name":"ann"}},{"player":{"id":2,"name":"bob"}}],"clock":{"initial_ms":180000,"increment_ms":2000},"rated":{},"at_ms":1798611966119}}
{"moved":{"seat":0,"move":{"heap":0,"take":1},"spent_ms":1}}
{"dropped":{"seat":1,"reason":"resigned","spent_ms":1}}
{"ended":{"result":{"winners":[0],"reason":"resigned"},"at_ms":1798611966125}}
'),
	(1, 4, '{"created":{"position":{"variant":"nim","heaps":[11,9,6,9,11],"ending":"normal"},"seats":[{"player":{"id":2,"name":"bob"}},{"player":{"id":1,"name":"ann"}}],"clock":{"initial_ms":180000,"increment_ms":2000},"series":{"previous":0,"score":[0,1]},"rated":{"first":[{"wins":0,"moves":0,"accuracy":{"kept":0,"chances":0},"time_ms":1},{"wins":1,"moves":1,"accuracy":{"kept":0,"chances":1},"time_ms":1}]},"at_ms":1798611966125}}
{"moved":{"seat":0,"move":{"heap":0,"take":1},"spent_ms":1}}
{"dropped":{"seat":0,"reason":"resigned","spent_ms":1}}
{"ended":{"result":{"winners":[1],"reason":"resigned"},"at_ms":1798611966131}}
'),
	(2, 2, '{"created":{"position":{"variant":"nim","heaps":[3,4],"ending":"normal"},"seats":[{"player":{"id":1,"name":"ann"}},{"kept":{"id":2,"name":"bob"}}],"clock":{"initial_ms":60000,"increment_ms":0},"maker":{"id":1,"name":"ann"},"at_ms":1798611966136}}
{"ended":{"result":{"winners":[],"reason":"aborted"},"cause":{"kind":"declined","seat":1},"at_ms":1798611966440}}
');

INSERT INTO public.server (code_key, signing_seed) VALUES
	('\xe0994cdc4463d67fabca31cc17f201af', '\x51f8b53a1deeab9e954cad44711478f1b476769153a924d79a50a01672be3101');

INSERT INTO public.wins (winner, loser, games) VALUES
	(1, 2, 2);

SELECT pg_catalog.setval('public.players_id_seq', 2, true);

