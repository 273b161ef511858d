INSERT INTO public.devices (token_hash, player, seen_at_ms) VALUES
	('\x35779f398507428d6bca5c6c5df1a4b827e69edc5162ae98ae95ca3a26b72ceb', 3, 1798680495765),
	('\x61dc61d7d2b882b09915150f7807f2da8f78f69bd98091ea446be94414c75acd', 4, 1798680495769),
	('\x6b9537264ff33ad5fa9f1d40ad325bb5f3cac3c82ba86f6d48c422237cdf1041', 2, 1798680495758),
	('\xbce31db9caa3498308e116020dd2526c2f8784b7c2bf3f26fe985c18c81665b7', 1, 1798680495754);

INSERT INTO public.entrants (tournament, number, state) VALUES
	(0, 0, '{"player":{"id":2,"name":"Zoë"},"round":0,"busy":0,"points":1,"against":{"1":1},"last_opponent":1,"won":0,"drawn":1,"lost":0,"accuracy":{"kept":1,"chances":1},"time_ms":4}'),
	(0, 1, '{"player":{"id":3,"name":"bob"},"round":0,"busy":0,"points":1,"against":{"0":1},"last_opponent":0,"won":0,"drawn":1,"lost":0,"accuracy":{"kept":1,"chances":1},"time_ms":0}'),
	(0, 2, '{"player":{"id":4,"name":"cy"},"round":0,"busy":0,"points":2,"against":{},"bye":1,"won":0,"drawn":0,"lost":0,"accuracy":{"kept":0,"chances":0},"time_ms":0}'),
	(3, 0, '{"player":{"id":2,"name":"Zoë"},"round":0,"busy":0,"points":2,"against":{"1":2},"last_opponent":1,"won":1,"drawn":0,"lost":0,"accuracy":{"kept":0,"chances":0},"time_ms":1}'),
	(3, 1, '{"player":{"id":3,"name":"bob"},"absence":"dropped","round":0,"busy":0,"points":0,"against":{"0":0},"last_opponent":0,"won":0,"drawn":0,"lost":1,"accuracy":{"kept":0,"chances":0},"time_ms":0}'),
	(3, 2, '{"player":{"id":4,"name":"cy"},"absence":"paused","round":0,"busy":0,"points":0,"against":{},"won":0,"drawn":0,"lost":0,"accuracy":{"kept":0,"chances":0},"time_ms":0}');

INSERT INTO public.games (id, ended_at_ms, summary, series, tournament, unplayed) VALUES
	(1, 1798680495786, '{"title":"Nim 1","variant":"nim","ending":"normal","seats":[{"player":{"id":2,"name":"Zoë"}},{"player":{"id":3,"name":"bob"}}],"clock":{"initial_ms":86400000,"increment_ms":0},"ply":1,"result":{"winners":[0],"reason":"no_moves"},"tournament":0}', NULL, 0, false),
	(2, 1798680495789, '{"title":"Nim 1","variant":"nim","ending":"normal","seats":[{"player":{"id":3,"name":"bob"}},{"player":{"id":2,"name":"Zoë"}}],"clock":{"initial_ms":86400000,"increment_ms":0},"ply":1,"result":{"winners":[0],"reason":"no_moves"},"previous":1,"tournament":0}', 1, 0, false),
	(4, 1798680495815, '{"title":"Nim 2-1-4","variant":"nim","ending":"normal","seats":[{"player":{"id":2,"name":"Zoë"}},{"player":{"id":3,"name":"bob"}}],"clock":{"initial_ms":86400000,"increment_ms":0},"ply":0,"result":{"winners":[0],"reason":"resigned"},"cause":{"kind":"withdrew","seat":1},"tournament":3}', NULL, 3, false),
	(5, 1798680495815, '{"title":"Nim 2-1-4","variant":"nim","ending":"normal","seats":[{"player":{"id":3,"name":"bob"}},{"player":{"id":2,"name":"Zoë"}}],"clock":{"initial_ms":86400000,"increment_ms":0},"ply":0,"result":{"winners":[1],"reason":"resigned"},"cause":{"kind":"withdrew","seat":0},"previous":4,"tournament":3}', 4, 3, false);

INSERT INTO public.histories (player, ended_at_ms, game) VALUES
	(2, 1798680495786, 1),
	(2, 1798680495789, 2),
	(2, 1798680495815, 4),
	(2, 1798680495815, 5),
	(3, 1798680495786, 1),
	(3, 1798680495789, 2),
	(3, 1798680495815, 4),
	(3, 1798680495815, 5);

INSERT INTO public.matches (player, ended_at_ms, game, opponent, won, rating_before, rating_after) VALUES
	(2, 1798680495789, 2, 3, 1, 1500, 1500),
	(3, 1798680495789, 2, 2, 1, 1500, 1500);

INSERT INTO public.nimatron (version, epoch, leader, node_key, admin_key) VALUES
	(8, 0, NULL, '\x3051020101300506032b65700422042003573b0a8813b9b9354a443a786db57c7c6c24b8410d9e81031008ee94feb370812100c36dc712cbc0c68549bc0682e465d404aafb2527a9132720b04ad1080be6dfed', '2b7225888b5c17dfddb3f349b9edfe4613821b27235d3fb93e74f3911e8bde69');

INSERT INTO public.players (id, name, likeness, stem, suffix, bot, idle_since_ms, removed, takes_challenges) VALUES
	(1, 'organiser', 'organlser', 'organlser', 1, false, 1798680495754, false, true),
	(2, 'Zoë', 'zoë', 'zoë', 1, false, NULL, false, true),
	(3, 'bob', 'bob', 'bob', 1, false, NULL, false, true),
	(4, 'cy', 'cy', 'cy', 1, false, 1798680495769, false, true);

INSERT INTO public.point_counts (bot, points, players) VALUES
	(false, 1500, 2);

INSERT INTO public.rating_counts (bot, points, rating, players) VALUES
	(false, 1500, 1500, 2);

INSERT INTO public.ratings (player, bot, rating, deviation, volatility, at_ms, matches, kept, chances) VALUES
	(2, false, 1500, 290.31896161384265, 0.05999896144314354, 1798680495789, 1, 1, 1),
	(3, false, 1500, 290.31896161384265, 0.05999896144314354, 1798680495789, 1, 1, 1);

INSERT INTO public.room_numbers (highest_deleted_room) VALUES
	(5);

INSERT INTO public.runs (game, until, events) VALUES
	(1, 3, '{"created":{"position":{"variant":"nim","heaps":[1],"ending":"normal"},"seats":[{"player":{"id":2,"name":"Zoë"}},{"player":{"id":3,"name":"bob"}}],"clock":{"initial_ms":86400000,"increment_ms":0},"rated":{"tournament":0,"tournament_name":"Swiss cup","first_move_ms":86400000},"at_ms":1798680495781}}
{"moved":{"seat":0,"move":{"heap":0,"take":1},"spent_ms":4}}
{"ended":{"result":{"winners":[0],"reason":"no_moves"},"at_ms":1798680495786}}
'),
	(2, 3, '{"created":{"position":{"variant":"nim","heaps":[1],"ending":"normal"},"seats":[{"player":{"id":3,"name":"bob"}},{"player":{"id":2,"name":"Zoë"}}],"clock":{"initial_ms":86400000,"increment_ms":0},"series":{"previous":1,"score":[0,1]},"rated":{"tournament":0,"tournament_name":"Swiss cup","first_move_ms":86400000,"first":[{"wins":0,"moves":0,"accuracy":{"kept":0,"chances":0},"time_ms":0},{"wins":1,"moves":1,"accuracy":{"kept":1,"chances":1},"time_ms":4}]},"at_ms":1798680495786}}
{"moved":{"seat":0,"move":{"heap":0,"take":1},"spent_ms":0}}
{"ended":{"result":{"winners":[0],"reason":"no_moves"},"at_ms":1798680495789}}
'),
	(4, 3, '{"created":{"position":{"variant":"nim","heaps":[2,1,4],"ending":"normal"},"seats":[{"player":{"id":2,"name":"Zoë"}},{"player":{"id":3,"name":"bob"}}],"clock":{"initial_ms":86400000,"increment_ms":0},"rated":{"tournament":3,"tournament_name":"Timed cup","first_move_ms":86400000},"at_ms":1798680495812}}
{"dropped":{"seat":1,"reason":"resigned","forfeit":"withdrew","spent_ms":1}}
{"ended":{"result":{"winners":[0],"reason":"resigned"},"cause":{"kind":"withdrew","seat":1},"at_ms":1798680495815}}
'),
	(5, 3, '{"created":{"position":{"variant":"nim","heaps":[2,1,4],"ending":"normal"},"seats":[{"player":{"id":3,"name":"bob"}},{"player":{"id":2,"name":"Zoë"}}],"clock":{"initial_ms":86400000,"increment_ms":0},"series":{"previous":4,"score":[0,1]},"rated":{"tournament":3,"tournament_name":"Timed cup","first_move_ms":86400000,"first":[{"wins":0,"moves":0,"accuracy":{"kept":0,"chances":0},"time_ms":0},{"wins":1,"moves":0,"accuracy":{"kept":0,"chances":0},"time_ms":1}]},"at_ms":1798680495815}}
{"dropped":{"seat":0,"reason":"resigned","forfeit":"withdrew","spent_ms":0}}
{"ended":{"result":{"winners":[1],"reason":"resigned"},"cause":{"kind":"withdrew","seat":0},"at_ms":1798680495815}}
');

INSERT INTO public.server (code_key, signing_seed) VALUES
	('\xd8bd49b33bbca12fc300108b73b97f22', '\xd9ab1543e94b99b799983231abc6bed84849ffa6814c3ccb6bd7aaa009159c5a');

INSERT INTO public.tournaments (id, ended_at_ms, state, class) VALUES
	(0, 1798680495789, '{"id":0,"terms":{"name":"Swiss cup","maker":{"id":1,"name":"organiser"},"format":{"swiss":{"rounds":3}},"variant":"nim","ending":"normal","position":{"variant":"nim","heaps":[1],"ending":"normal"},"clock":{"initial_ms":86400000,"increment_ms":0},"first_move_ms":86400000,"at_once":1,"seed":14296792116458675326},"stage":"finished","matches_done":1,"maker_withdrew":false,"round":1,"pairs":[],"elapsed_ms":0}', NULL),
	(3, NULL, '{"id":3,"terms":{"name":"Timed cup","maker":{"id":1,"name":"organiser"},"format":{"timed":{"duration_ms":86400000}},"variant":"nim","most_stones":12,"clock":{"initial_ms":86400000,"increment_ms":0},"first_move_ms":86400000,"at_once":1,"seed":7404186277549189638},"stage":"playing","matches_done":1,"maker_withdrew":false,"round":0,"pairs":[],"elapsed_ms":4}', NULL);

INSERT INTO public.wins (winner, loser, games) VALUES
	(2, 3, 3),
	(3, 2, 1);

SELECT pg_catalog.setval('public.players_id_seq', 4, true);

