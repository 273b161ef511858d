INSERT INTO public.answers (pupil, task, class, tries) VALUES
	(4611686018427387904, 0, 0, '{"first":{"move":{"heap":1,"take":2}},"latest":{"move":{"heap":1,"take":1}},"count":2,"is_first_correct":false,"is_solved":true,"time_ms":4,"mistakes":["other_ending"]}'),
	(4611686018427387904, 2, 0, '{"first":{"game":1},"latest":{"game":1},"count":1,"is_first_correct":true,"is_solved":true,"time_ms":4,"mistakes":[]}'),
	(4611686018427387905, 1, 0, '{"first":{"mover_wins":false},"latest":{"mover_wins":false},"count":1,"is_first_correct":true,"is_solved":true,"time_ms":5,"mistakes":[]}');

INSERT INTO public.class_chat (class, number, pupil, game, text, at_ms) VALUES
	(0, 0, 4611686018427387904, 2, 'Good luck', 1798672202129);

INSERT INTO public.classes (id, details) VALUES
	(0, '{"name":"4b","teacher":1,"has_roster":true,"is_locked":false,"needs_approval":true,"is_paused":false,"allows_chat":true,"help":"between_tasks","pupil_count":2,"task_count":3,"nonces":[2,3]}');

INSERT INTO public.devices (token_hash, player, seen_at_ms) VALUES
	('\x2e30e023d5ff947a6e9f57b6b3d40b53c966c067fd985f8792a22019f5415ae6', 2, 1798672202093),
	('\x715d34a0b61e1fcb6940b5730500746f8d1f48e1572c4fbf3ec0749b37a8ba5f', 1, 1798672202090),
	('\xc8c6e8e9bc901b4d692d0182b8cd8ef0d55ba618beedc13fb3aad3848ad1eedb', 3, 1798672202095);

INSERT INTO public.games (id, ended_at_ms, summary, series, tournament, unplayed) VALUES
	(1, 1798672202124, '{"title":"Nim 2","variant":"nim","ending":"normal","seats":[{"player":{"id":4611686018427387904}},{"ai":"hard"}],"ply":1,"result":{"winners":[0],"reason":"no_moves"},"class":0}', NULL, NULL, false),
	(2, NULL, NULL, NULL, NULL, false);

INSERT INTO public.histories (player, ended_at_ms, game) VALUES
	(4611686018427387904, 1798672202124, 1);

INSERT INTO public.journal (id, lines) VALUES
	(2, '2 0 {"created":{"position":{"variant":"nim","heaps":[3,4],"ending":"normal"},"seats":[{"player":{"id":4611686018427387905}},{"player":{"id":4611686018427387904}}],"class":0,"at_ms":1798672202127}}
');

INSERT INTO public.nimatron (version, epoch, leader, node_key, admin_key) VALUES
	(8, 0, NULL, '\x3051020101300506032b657004220420e3b03fd428274176645915a3841368a0b4235fcd4c77a2d4e88bc1b5e1b27a6d8121006803a96886ff271f8bcbf675781fce1a0320d640c868d5bdaaad9d6e6b2e6034', '5215b78c96e8536f4c2ba2007f4d8d04e438b16282fc0024c79a91071f9bfcfa');

INSERT INTO public.players (id, name, likeness, stem, suffix, bot, idle_since_ms, removed, takes_challenges) VALUES
	(1, 'teacher', 'teacher', 'teacher', 1, false, NULL, false, true),
	(2, 'ann', 'ann', 'ann', 1, false, 1798672202093, false, true),
	(3, 'bob', 'bob', 'bob', 1, false, 1798672202095, false, true);

INSERT INTO public.pupils (id, name, holder) VALUES
	(4611686018427387904, 'Zoë Adler', 2),
	(4611686018427387905, 'Li Wei', 3);

INSERT INTO public.retry_keys (key, room) VALUES
	('open_class 1 1', 0);

INSERT INTO public.room_numbers (highest_deleted_room) VALUES
	(2);

INSERT INTO public.runs (game, until, events) VALUES
	(1, 3, '{"created":{"position":{"variant":"nim","heaps":[2],"ending":"normal"},"seats":[{"player":{"id":4611686018427387904}},{"ai":"hard"}],"maker":{"id":4611686018427387904},"class":0,"task":2,"at_ms":1798672202123}}
{"moved":{"seat":0,"move":{"heap":0,"take":2},"spent_ms":2}}
{"ended":{"result":{"winners":[0],"reason":"no_moves"},"at_ms":1798672202124}}
');

INSERT INTO public.saved_sets (player, title, tasks) VALUES
	(1, 'Week 1', '[{"ask":"winning_move","position":{"variant":"nim","heaps":[1,2],"ending":"normal"}},{"ask":"who_wins","position":{"variant":"nim","heaps":[2,2],"ending":"normal"}},{"ask":"beat_computer","position":{"variant":"nim","heaps":[2],"ending":"normal"}}]');

INSERT INTO public.server (code_key, signing_seed) VALUES
	('\xe907423e09b962c46f7f9bda7278db0c', '\x098aea5b3b0603bf591c7a63fcd7aaf580dd37bac6dd2238fc6d2fc46bf77c1f');

INSERT INTO public.tasks (class, number, is_open, task) VALUES
	(0, 0, true, '{"number":0,"question":{"winning_move":{"variant":"nim","heaps":[1,2],"ending":"normal"}},"set":0,"set_title":"Week 1","homework":false,"at_ms":1798672202116}'),
	(0, 1, false, '{"number":1,"question":{"who_wins":{"variant":"nim","heaps":[2,2],"ending":"normal"}},"set":0,"set_title":"Week 1","homework":false,"at_ms":1798672202116}'),
	(0, 2, true, '{"number":2,"question":{"beat_computer":{"position":{"variant":"nim","heaps":[2],"ending":"normal"},"pupil_starts":true}},"set":0,"set_title":"Week 1","homework":false,"at_ms":1798672202116}');

SELECT pg_catalog.setval('public.players_id_seq', 3, true);

