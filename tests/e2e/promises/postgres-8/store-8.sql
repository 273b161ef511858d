INSERT INTO public.devices (token_hash, player, seen_at_ms) VALUES
	('\x01dfd93e12160ac9dbefe6c59f38a1d31497451781a364ae9be940e61f6f9567', 2, 1798748128995),
	('\xd1741d8a29c7c31f1c8ec9139460b168201b47118828c9219daad2b70f04d5d7', 1, 1798748128994);

INSERT INTO public.games (id, ended_at_ms, summary, series, tournament, unplayed) VALUES
	(0, 1798748129061, '{"title":"Nim 2-1","variant":"nim","ending":"normal","seats":[{"player":{"id":1,"name":"ann"}},{"player":{"id":2,"name":"bob"}}],"ply":3,"result":{"winners":[0],"reason":"no_moves"}}', NULL, NULL, false),
	(1, NULL, NULL, NULL, NULL, false);

INSERT INTO public.histories (player, ended_at_ms, game) VALUES
	(1, 1798748129061, 0),
	(2, 1798748129061, 0);

INSERT INTO public.journal (id, lines) VALUES
	(5, '1 0 {"created":{"position":{"variant":"kayles","heaps":[9],"ending":"normal"},"seats":[{"player":{"id":1,"name":"ann"}},"open"],"maker":{"id":1,"name":"ann"},"at_ms":1798748129062}}
'),
	(6, '1 1 {"sat":{"seat":1,"player":{"id":2,"name":"bob"}}}
'),
	(7, '1 2 [0,{"heap":0,"take":2,"at":3},20]
'),
	(8, '1 3 [1,{"heap":0,"take":1,"at":0},21]
');

INSERT INTO public.nimatron (version, epoch, leader, node_key, admin_key) VALUES
	(8, 0, NULL, '\x3051020101300506032b657004220420758a265fa117a82e423cc531de0f80c423993aa8619382179bdf9e9e5e9c1f038121006e10c2467752b0513d21f9f7ec36361d3c2f3810385b0842bc3cd0f32936f68c', 'f24adbf307c49587822651246737a593e0abd22aae7d4aa2858abe217e6b9ad2');

INSERT INTO public.players (id, name, likeness, stem, suffix, bot, idle_since_ms, removed, takes_challenges) VALUES
	(1, 'ann', 'ann', 'ann', 1, false, NULL, false, true),
	(2, 'bob', 'bob', 'bob', 1, false, NULL, false, true);

INSERT INTO public.room_numbers (highest_deleted_room) VALUES
	(1);

INSERT INTO public.runs (game, until, events) VALUES
	(0, 6, '{"created":{"position":{"variant":"nim","heaps":[2,1],"ending":"normal"},"seats":[{"player":{"id":1,"name":"ann"}},"open"],"maker":{"id":1,"name":"ann"},"at_ms":1798748128996}}
{"sat":{"seat":1,"player":{"id":2,"name":"bob"}}}
[0,{"heap":0,"take":1},21]
[1,{"heap":1,"take":1},21]
[0,{"heap":0,"take":1},23]
{"ended":{"result":{"winners":[0],"reason":"no_moves"},"at_ms":1798748129061}}
');

INSERT INTO public.server (code_key, signing_seed) VALUES
	('\xecac35c21e5ed6027f14059bfcd7e715', '\x32e1ab6f767345383f0203679c1fcfed2049356e2f67e71e7af820a3e7608e0b');

INSERT INTO public.wins (winner, loser, games) VALUES
	(1, 2, 1);

SELECT pg_catalog.setval('public.players_id_seq', 2, true);

