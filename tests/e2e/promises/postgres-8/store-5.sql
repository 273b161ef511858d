INSERT INTO public.devices (token_hash, player, seen_at_ms) VALUES
	('\xa52fb7167b1062eb97294d6aebf2b82e52c417d629dd8a779a469909b2670a0f', 1, 1798622868312);

INSERT INTO public.nimatron (version, epoch, leader, node_key, admin_key) VALUES
	(8, 0, NULL, '\x3051020101300506032b657004220420f058a95f2c6124e2bb2792acd602b75c5723b49bbc7b79e138ffb7b79f46ba468121002e66e170d7df1815570f7bb91ac882d397ba53291ca17f1f6d44a9a1401c860d', 'aa0e744b5095087869dd4224a5ce18bdf9fdcbda761b3e083fe766a11b7fb6dc');

INSERT INTO public.players (id, name, likeness, stem, suffix, bot, idle_since_ms, removed, takes_challenges) VALUES
	(1, 'ann', 'ann', 'ann', 1, false, NULL, false, true);

INSERT INTO public.progress (player, state) VALUES
	(1, '{"quizzes":{"kayles":{"level":1,"unanswered":{"variant":"kayles","level":1,"seed":337752969146290},"to_practise":[{"mistake":"wrong_row","wait":2}]},"nim":{"level":1,"unanswered":{"variant":"nim","level":1,"seed":584625523473955},"to_practise":[]}},"latest_variant":"kayles","done_steps":["balance-it"],"bookmarks":{"won-or-lost":{"step":"won-or-lost","seed":7,"answered":1}},"latest_step":"won-or-lost"}');

INSERT INTO public.room_numbers (highest_deleted_room) VALUES
	(NULL);

INSERT INTO public.server (code_key, signing_seed) VALUES
	('\x7e0276d142e0945bc56bc28451664ce9', '\x3dc86415da51c6b7187521b0916abf5957548c6d713613fa341b5c43eae09a24');

SELECT pg_catalog.setval('public.players_id_seq', 1, true);

