BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE changes (
	id INTEGER NOT NULL,
	match_id INTEGER NOT NULL,
	at DATETIME NOT NULL,
	description VARCHAR NOT NULL,
	draft_id VARCHAR,
	deal_number INTEGER,
	"before" JSON,
	"after" JSON,
	CONSTRAINT pk_changes PRIMARY KEY (id),
	CONSTRAINT fk_changes_match_id FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "changes" VALUES(1,1,'2026-12-25 07:17:33.200522','Match started',NULL,NULL,NULL,NULL);
INSERT INTO "changes" VALUES(2,1,'2026-12-25 07:17:33.258781','Deal 1 saved: 2,070 and 1,005','lruIC9YkOVp62q4607Iusw',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(3,1,'2026-12-25 07:17:33.295918','Deal 1 corrected: was 2,070 and 1,005, now 2,070 and 1,105','FvWlvJAEboknGHPRvTkq5w',1,'{"teams": [{"melds": ["K K K K K K K", "5 5 5 5 5 5 5", "A A A A A 2 Joker", "9 9 9 9", "6 6 6 2"], "red_threes": 2, "went_out": true, "leftovers": "Q 8 4 B3"}, {"melds": ["Q Q Q Q Q Q Q", "10 10 10 10 10 10 2", "J J J J J", "7 7 7"], "red_threes": 1, "leftovers": "Joker A K 9 7 7 4 B3"}], "stands": true}','{"teams": [{"melds": ["K K K K K K K", "5 5 5 5 5 5 5", "A A A A A 2 Joker", "9 9 9 9", "6 6 6 2"], "red_threes": 2, "went_out": true, "leftovers": "Q 8 4 B3"}, {"melds": ["Q Q Q Q Q Q Q", "10 10 10 10 10 10 2", "J J J J J", "7 7 7"], "red_threes": 2, "leftovers": "Joker A K 9 7 7 4 B3"}], "stands": true}');
INSERT INTO "changes" VALUES(4,1,'2026-12-25 07:17:33.340285','Deal 2 saved by table ruling: 875 and 65','YsIfplpeez5u2muv7bYpeQ',NULL,NULL,NULL);
INSERT INTO "changes" VALUES(5,2,'2026-12-25 07:17:33.379606','Match started',NULL,NULL,NULL,NULL);
INSERT INTO "changes" VALUES(6,2,'2026-12-25 07:17:33.383223','Moved to the bin',NULL,NULL,NULL,NULL);
CREATE TABLE deals (
	match_id INTEGER NOT NULL,
	number INTEGER NOT NULL,
	document JSON NOT NULL,
	CONSTRAINT pk_deals PRIMARY KEY (match_id, number),
	CONSTRAINT fk_deals_match_id FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "deals" VALUES(1,1,'{"teams": [{"melds": ["K K K K K K K", "5 5 5 5 5 5 5", "A A A A A 2 Joker", "9 9 9 9", "6 6 6 2"], "red_threes": 2, "went_out": true, "leftovers": "Q 8 4 B3"}, {"melds": ["Q Q Q Q Q Q Q", "10 10 10 10 10 10 2", "J J J J J", "7 7 7"], "red_threes": 2, "leftovers": "Joker A K 9 7 7 4 B3"}], "stands": true}');
INSERT INTO "deals" VALUES(1,2,'{"teams": [{"melds": ["K K K K K K K", "A A A"], "went_out": true, "leftovers": "4"}, {"meld_points": 105, "leftover_points": 40}], "ruling": "We let it go", "stands": true}');
INSERT INTO "deals" VALUES(3,1,'{"teams": [{"melds": ["K K K K K K K K", "A A A A 2 2 Joker"], "red_threes": 2, "perfect_cuts": 1, "went_out": true, "leftovers": "B3 4"}, {"melds": ["Q Q Q Q Q"], "leftovers": "Joker R3", "adjustment": {"points": -50, "reason": "Drew three"}}], "stands": true}');
INSERT INTO "deals" VALUES(3,2,'{"teams": [{"clean_books": 1, "dirty_books": 1, "wild_books": 1, "rank_books": {"7": 1}, "meld_points": 400, "went_out": true, "leftover_points": 30}, {"total": -120}], "stands": true}');
INSERT INTO "deals" VALUES(4,1,'{"teams": [{"melds": ["A A 2 2"], "leftovers": "5"}, {"leftovers": "K K"}], "ruling": "Nobody noticed", "stands": true}');
INSERT INTO "deals" VALUES(4,2,'{"teams": [{"melds": ["4 4 4"], "leftovers": "5"}, {"leftovers": "A"}], "stands": true}');
CREATE TABLE drafts (
	id VARCHAR NOT NULL,
	match_id INTEGER NOT NULL,
	number INTEGER NOT NULL,
	is_correction BOOLEAN NOT NULL,
	is_open BOOLEAN NOT NULL,
	sides JSON NOT NULL,
	CONSTRAINT pk_drafts PRIMARY KEY (id),
	CONSTRAINT fk_drafts_match_id FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "drafts" VALUES('lruIC9YkOVp62q4607Iusw',1,1,0,0,'[{"melds": [[0, "K K K K K K K"], [1, "5 5 5 5 5 5 5"], [2, "A A A A A 2 Joker"], [3, "9 9 9 9"], [4, "6 6 6 2"]], "leftovers": "Q 8 4 B3", "fields": {"red_threes": "2", "went_out": "y"}, "next_place": 5, "finished": false}, {"melds": [[0, "Q Q Q Q Q Q Q"], [1, "10 10 10 10 10 10 2"], [2, "J J J J J"], [3, "7 7 7"]], "leftovers": "Joker A K 9 7 7 4 B3", "fields": {"red_threes": "1"}, "next_place": 4, "finished": false}]');
INSERT INTO "drafts" VALUES('YsIfplpeez5u2muv7bYpeQ',1,2,0,0,'[{"melds": [[0, "K K K K K K K"], [1, "A A A"]], "leftovers": "4", "fields": {"went_out": "y"}, "next_place": 2, "finished": false}, {"melds": [], "leftovers": "", "fields": {"meld_points": "70+35", "left_points": "40"}, "next_place": 0, "finished": false}]');
INSERT INTO "drafts" VALUES('FvWlvJAEboknGHPRvTkq5w',1,1,1,0,'[{"melds": [[0, "K K K K K K K"], [1, "5 5 5 5 5 5 5"], [2, "A A A A A 2 Joker"], [3, "9 9 9 9"], [4, "6 6 6 2"]], "leftovers": "Q 8 4 B3", "fields": {"red_threes": "2", "went_out": "y"}, "next_place": 5, "finished": true}, {"melds": [[0, "Q Q Q Q Q Q Q"], [1, "10 10 10 10 10 10 2"], [2, "J J J J J"], [3, "7 7 7"]], "leftovers": "Joker A K 9 7 7 4 B3", "fields": {"red_threes": "2"}, "next_place": 4, "finished": true}]');
INSERT INTO "drafts" VALUES('mn27eInhbLApFdi221qEdA',1,3,0,1,'[{"melds": [[0, "K K K K K K 2", "kings"], [1, "9 9 9", "nines"]], "leftovers": "Q", "fields": {}, "next_place": 2, "finished": false}, {"melds": [], "leftovers": "", "fields": {"meld_points": "120+"}, "next_place": 0, "finished": false}]');
INSERT INTO "drafts" VALUES('nAf9IqOk8HqYW_ZAuz-MGQ',2,1,0,1,'[{"melds": [], "leftovers": "", "fields": {}, "next_place": 0, "finished": false}, {"melds": [], "leftovers": "", "fields": {}, "next_place": 0, "finished": false}]');
INSERT INTO "drafts" VALUES('dMoV_HpZohnOwjnorRhCng',4,3,0,1,'[{"melds": [], "leftovers": "", "fields": {}, "next_place": 0, "finished": false}, {"melds": [], "leftovers": "", "fields": {}, "next_place": 0, "finished": false}]');
CREATE TABLE groups (
	id INTEGER NOT NULL,
	invitation VARCHAR NOT NULL,
	short_code VARCHAR NOT NULL,
	watch_token VARCHAR NOT NULL,
	name VARCHAR NOT NULL,
	"key" VARCHAR NOT NULL,
	CONSTRAINT pk_groups PRIMARY KEY (id),
	CONSTRAINT uq_groups_invitation UNIQUE (invitation),
	CONSTRAINT uq_groups_key UNIQUE ("key"),
	CONSTRAINT uq_groups_short_code UNIQUE (short_code),
	CONSTRAINT uq_groups_watch_token UNIQUE (watch_token)
);
INSERT INTO "groups" VALUES(1,'invitation-1','ABCDE2','watch-1','Home','home');
INSERT INTO "groups" VALUES(2,'invitation-2','ABCDE3','watch-2','Tuesday club','tuesday club');
CREATE TABLE imports (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	group_id INTEGER NOT NULL,
	filename VARCHAR NOT NULL,
	content BLOB NOT NULL,
	stage VARCHAR NOT NULL,
	touched_at DATETIME NOT NULL,
	to_store INTEGER NOT NULL,
	stored INTEGER NOT NULL,
	known INTEGER NOT NULL,
	failure VARCHAR NOT NULL,
	CONSTRAINT fk_imports_group_id FOREIGN KEY(group_id) REFERENCES groups (id) ON DELETE CASCADE
);
INSERT INTO "imports" VALUES(1,2,'old scores.json',X'','done','2026-12-25 07:17:33.470618',2,2,0,'');
INSERT INTO "imports" VALUES(2,2,'waiting.csv',X'526F756E642C416E6E2C42656E0A312C3130302C3230300A','uploaded','2026-12-25 07:17:33.476937',0,0,0,'');
CREATE TABLE matches (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	group_id INTEGER NOT NULL,
	start_token VARCHAR,
	import_id INTEGER,
	imported_as VARCHAR,
	shelf VARCHAR NOT NULL,
	played DATE,
	note VARCHAR NOT NULL,
	rules_name VARCHAR NOT NULL,
	first_dealer INTEGER NOT NULL,
	abandoned BOOLEAN NOT NULL,
	revision INTEGER NOT NULL,
	touched_at DATETIME NOT NULL,
	status VARCHAR NOT NULL,
	day INTEGER NOT NULL,
	note_key VARCHAR NOT NULL,
	rules_key VARCHAR NOT NULL,
	settings VARCHAR NOT NULL,
	CONSTRAINT fk_matches_group_id FOREIGN KEY(group_id) REFERENCES groups (id) ON DELETE CASCADE,
	CONSTRAINT fk_matches_import_id FOREIGN KEY(import_id) REFERENCES imports (id),
	CONSTRAINT uq_matches_group_id_start_token UNIQUE (group_id, start_token)
);
INSERT INTO "matches" VALUES(1,1,NULL,NULL,NULL,'shown','2026-03-14','Ben’s birthday','Lake house',1,0,12,'2026-12-25 07:17:33.368825','playing',739689,'ben’s birthday','a46c12a27bc5','{"all_red_threes_bonus":0,"book_bonus":{"clean":500,"dirty":300,"wild":1500},"books_grow":"no","books_to_go_out":{"clean":1,"dirty":1},"card_values":{"10":10,"2":20,"4":5,"5":5,"6":5,"7":5,"8":10,"9":10,"A":20,"B3":5,"J":10,"Joker":50,"K":10,"Q":10,"R3":100},"decks":null,"going_out_bonus":250,"jokers_per_deck":2,"last_discard":"optional","max_wilds":null,"minimums":[60,90,120,150],"minimums_by_score":null,"partner_in_foot":true,"perfect_cut_bonus":0,"pile_before_opening":true,"pile_sizes":[11,11],"pile_take":7,"pile_wild_top":true,"red_three_bonus":100,"red_threes_need_meld":true,"target_score":null,"wild_limit":"standard","wild_melds":true}');
INSERT INTO "matches" VALUES(2,1,NULL,NULL,NULL,'bin','2026-03-15','','Standard',0,0,1,'2026-12-25 07:17:33.388779','playing',739690,'','c8919ae27a12','{"all_red_threes_bonus":0,"book_bonus":{"clean":500,"dirty":300,"wild":1500},"books_grow":"no","books_to_go_out":{"clean":1,"dirty":1},"card_values":{"10":10,"2":20,"4":5,"5":5,"6":5,"7":5,"8":10,"9":10,"A":20,"B3":5,"J":10,"Joker":50,"K":10,"Q":10,"R3":100},"decks":null,"going_out_bonus":100,"jokers_per_deck":2,"last_discard":"optional","max_wilds":null,"minimums":[50,90,120,150],"minimums_by_score":null,"partner_in_foot":true,"perfect_cut_bonus":0,"pile_before_opening":true,"pile_sizes":[11,11],"pile_take":7,"pile_wild_top":true,"red_three_bonus":100,"red_threes_need_meld":true,"target_score":null,"wild_limit":"standard","wild_melds":true}');
INSERT INTO "matches" VALUES(3,2,NULL,1,'84c28f38d407d16e4046b89055c7369e','shown','2025-12-31','New Year’s Eve','Every switch',2,0,0,'2000-01-01 00:00:00.000000','finished',739616,'new year’s eve','8e22027571dc','{"all_red_threes_bonus":1000,"book_bonus":{"7":3000,"clean":500,"dirty":300,"wild":2000},"books_grow":"naturals","books_to_go_out":[{"clean":1,"dirty":1},{"clean":1,"dirty":0},{"clean":2,"dirty":2}],"card_values":{"10":10,"2":20,"4":5,"5":5,"6":5,"7":5,"8":10,"9":10,"A":20,"B3":100,"J":10,"Joker":50,"K":10,"Q":10,"R3":100},"decks":6,"going_out_bonus":[200,300,400],"jokers_per_deck":3,"last_discard":"required","max_wilds":3,"minimums":[50,90,120],"minimums_by_score":[[0,50],[2500,90]],"partner_in_foot":false,"perfect_cut_bonus":25,"pile_before_opening":false,"pile_sizes":[13,11],"pile_take":"all","pile_wild_top":false,"red_three_bonus":50,"red_threes_need_meld":false,"target_score":7000,"wild_limit":"fewer_than_naturals","wild_melds":true}');
INSERT INTO "matches" VALUES(4,2,NULL,1,'6531ddfd7b0be555dd1ab35eee074cd7','bin',NULL,'','Standard',0,1,0,'2000-01-01 00:00:00.000000','abandoned',0,'','c8919ae27a12','{"all_red_threes_bonus":0,"book_bonus":{"clean":500,"dirty":300,"wild":1500},"books_grow":"no","books_to_go_out":{"clean":1,"dirty":1},"card_values":{"10":10,"2":20,"4":5,"5":5,"6":5,"7":5,"8":10,"9":10,"A":20,"B3":5,"J":10,"Joker":50,"K":10,"Q":10,"R3":100},"decks":null,"going_out_bonus":100,"jokers_per_deck":2,"last_discard":"optional","max_wilds":null,"minimums":[50,90,120,150],"minimums_by_score":null,"partner_in_foot":true,"perfect_cut_bonus":0,"pile_before_opening":true,"pile_sizes":[11,11],"pile_take":7,"pile_wild_top":true,"red_three_bonus":100,"red_threes_need_meld":true,"target_score":null,"wild_limit":"standard","wild_melds":true}');
CREATE TABLE players (
	id INTEGER NOT NULL,
	group_id INTEGER NOT NULL,
	name VARCHAR NOT NULL,
	"key" VARCHAR NOT NULL,
	CONSTRAINT pk_players PRIMARY KEY (id),
	CONSTRAINT fk_players_group_id FOREIGN KEY(group_id) REFERENCES groups (id) ON DELETE CASCADE,
	CONSTRAINT uq_players_group_id_key UNIQUE (group_id, "key")
);
INSERT INTO "players" VALUES(1,1,'Ann','ann');
INSERT INTO "players" VALUES(2,1,'Ben','ben');
INSERT INTO "players" VALUES(3,1,'Cal','cal');
INSERT INTO "players" VALUES(4,1,'Zoë','zoë');
INSERT INTO "players" VALUES(5,2,'Dot','dot');
INSERT INTO "players" VALUES(6,2,'Flo','flo');
INSERT INTO "players" VALUES(7,2,'Gus','gus');
INSERT INTO "players" VALUES(8,2,'Éva','éva');
CREATE TABLE saved_rules (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	group_id INTEGER NOT NULL,
	is_default BOOLEAN NOT NULL,
	name VARCHAR NOT NULL,
	"key" VARCHAR NOT NULL,
	settings VARCHAR NOT NULL,
	CONSTRAINT fk_saved_rules_group_id FOREIGN KEY(group_id) REFERENCES groups (id) ON DELETE CASCADE,
	CONSTRAINT uq_saved_rules_group_id_key UNIQUE (group_id, "key")
);
INSERT INTO "saved_rules" VALUES(1,1,1,'Lake house','lake house','{"all_red_threes_bonus":0,"book_bonus":{"clean":500,"dirty":300,"wild":1500},"books_grow":"no","books_to_go_out":{"clean":1,"dirty":1},"card_values":{"10":10,"2":20,"4":5,"5":5,"6":5,"7":5,"8":10,"9":10,"A":20,"B3":5,"J":10,"Joker":50,"K":10,"Q":10,"R3":100},"decks":null,"going_out_bonus":250,"jokers_per_deck":2,"last_discard":"optional","max_wilds":null,"minimums":[60,90,120,150],"minimums_by_score":null,"partner_in_foot":true,"perfect_cut_bonus":0,"pile_before_opening":true,"pile_sizes":[11,11],"pile_take":7,"pile_wild_top":true,"red_three_bonus":100,"red_threes_need_meld":true,"target_score":null,"wild_limit":"standard","wild_melds":true}');
CREATE TABLE seats (
	team_id INTEGER NOT NULL,
	position INTEGER NOT NULL,
	player_id INTEGER NOT NULL,
	CONSTRAINT pk_seats PRIMARY KEY (team_id, position),
	CONSTRAINT fk_seats_player_id FOREIGN KEY(player_id) REFERENCES players (id),
	CONSTRAINT fk_seats_team_id FOREIGN KEY(team_id) REFERENCES teams (id) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES(1,0,1);
INSERT INTO "seats" VALUES(1,1,2);
INSERT INTO "seats" VALUES(2,0,3);
INSERT INTO "seats" VALUES(2,1,4);
INSERT INTO "seats" VALUES(3,0,1);
INSERT INTO "seats" VALUES(4,0,3);
INSERT INTO "seats" VALUES(5,0,5);
INSERT INTO "seats" VALUES(5,1,8);
INSERT INTO "seats" VALUES(6,0,6);
INSERT INTO "seats" VALUES(6,1,7);
INSERT INTO "seats" VALUES(7,0,5);
INSERT INTO "seats" VALUES(8,0,6);
CREATE TABLE secrets (
	name VARCHAR NOT NULL,
	value VARCHAR NOT NULL,
	CONSTRAINT pk_secrets PRIMARY KEY (name)
);
INSERT INTO "secrets" VALUES('cookies','not-a-secret');
CREATE TABLE taps (
	id INTEGER NOT NULL,
	draft_id VARCHAR NOT NULL,
	uid VARCHAR NOT NULL,
	team INTEGER NOT NULL,
	at DATETIME NOT NULL,
	description VARCHAR NOT NULL,
	outcome VARCHAR NOT NULL,
	message VARCHAR NOT NULL,
	edit JSON,
	CONSTRAINT pk_taps PRIMARY KEY (id),
	CONSTRAINT fk_taps_draft_id FOREIGN KEY(draft_id) REFERENCES drafts (id) ON DELETE CASCADE,
	CONSTRAINT uq_taps_draft_id_uid UNIQUE (draft_id, uid)
);
INSERT INTO "taps" VALUES(1,'lruIC9YkOVp62q4607Iusw','ed545574fb25c787',0,'2026-12-25 07:17:33.223641','Said: clean kings, clean fives, 5 aces with a deuce and a joker, 4 nines, 3 sixes with a deuce, 2 red threes, went out, left over a queen, an eight, a four, a black three','kept','','[[], [[0, "K K K K K K K"], [1, "5 5 5 5 5 5 5"], [2, "A A A A A 2 Joker"], [3, "9 9 9 9"], [4, "6 6 6 2"]], "", "Q 8 4 B3", {"red_threes": [null, "2"], "went_out": [null, "y"]}]');
INSERT INTO "taps" VALUES(2,'lruIC9YkOVp62q4607Iusw','afdcef9130b9b6d2',1,'2026-12-25 07:17:33.239143','Said: clean queens, 6 tens with a deuce, 5 jacks, 3 sevens, a red three, left over a joker, an ace, a king, a nine, 2 sevens, a four, a black three','kept','','[[], [[0, "Q Q Q Q Q Q Q"], [1, "10 10 10 10 10 10 2"], [2, "J J J J J"], [3, "7 7 7"]], "", "Joker A K 9 7 7 4 B3", {"red_threes": [null, "1"]}]');
INSERT INTO "taps" VALUES(3,'FvWlvJAEboknGHPRvTkq5w','4298c782abe7fe21',1,'2026-12-25 07:17:33.284375','Red threes: one more','kept','','[[], [], "", "", {"red_threes": ["1", "2"]}]');
INSERT INTO "taps" VALUES(4,'YsIfplpeez5u2muv7bYpeQ','74d9d5ed8c656b61',0,'2026-12-25 07:17:33.309430','Said: clean kings, 3 aces, went out, left over a four','kept','','[[], [[0, "K K K K K K K"], [1, "A A A"]], "", "4", {"went_out": [null, "y"]}]');
INSERT INTO "taps" VALUES(5,'YsIfplpeez5u2muv7bYpeQ','cf8ab42a6c7411a9',1,'2026-12-25 07:17:33.316754','Points of all melded cards: 70+35','kept','','[[], [], "", "", {"meld_points": [null, "70+35"]}]');
INSERT INTO "taps" VALUES(6,'YsIfplpeez5u2muv7bYpeQ','271a026a2c477e8a',1,'2026-12-25 07:17:33.321563','Points left over: 40','kept','','[[], [], "", "", {"left_points": [null, "40"]}]');
INSERT INTO "taps" VALUES(7,'mn27eInhbLApFdi221qEdA','kings',0,'2026-12-25 07:17:33.358712','Books: king','kept','','[[], [[0, "K K K K K K K", "kings"]], "", "", {}]');
INSERT INTO "taps" VALUES(8,'mn27eInhbLApFdi221qEdA','deuce',0,'2026-12-25 07:17:33.358723','Books: deuce','kept','','[[[0, "K K K K K K K", "kings"]], [[0, "K K K K K K 2", "kings"]], "", "", {}]');
INSERT INTO "taps" VALUES(9,'mn27eInhbLApFdi221qEdA','nines',0,'2026-12-25 07:17:33.358726','Open melds: nine','kept','','[[], [[1, "9 9 9", "nines"]], "", "", {}]');
INSERT INTO "taps" VALUES(10,'mn27eInhbLApFdi221qEdA','queen',0,'2026-12-25 07:17:33.358727','Left over: queen','kept','','[[], [], "", "Q", {}]');
INSERT INTO "taps" VALUES(11,'mn27eInhbLApFdi221qEdA','no-red',0,'2026-12-25 07:17:33.358729','Red threes: one less','refused','There are no red threes to take away.',NULL);
INSERT INTO "taps" VALUES(12,'mn27eInhbLApFdi221qEdA','typed',1,'2026-12-25 07:17:33.370148','Points of all melded cards: 120+','kept','','[[], [], "", "", {"meld_points": [null, "120+"]}]');
CREATE TABLE teams (
	id INTEGER NOT NULL,
	match_id INTEGER NOT NULL,
	position INTEGER NOT NULL,
	name VARCHAR NOT NULL,
	scores JSON NOT NULL,
	total BIGINT NOT NULL,
	result VARCHAR,
	deals INTEGER NOT NULL,
	best_deal BIGINT NOT NULL,
	comeback BIGINT NOT NULL,
	itemised_deals INTEGER NOT NULL,
	clean_books INTEGER NOT NULL,
	dirty_books INTEGER NOT NULL,
	wild_books INTEGER NOT NULL,
	known_endings INTEGER NOT NULL,
	times_out INTEGER NOT NULL,
	CONSTRAINT pk_teams PRIMARY KEY (id),
	CONSTRAINT fk_teams_match_id FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE,
	CONSTRAINT uq_teams_match_id_position UNIQUE (match_id, position)
);
INSERT INTO "teams" VALUES(1,1,0,'Lakers','[2070, 875]',2945,NULL,2,2070,0,2,3,1,0,2,2);
INSERT INTO "teams" VALUES(2,1,1,'','[1105, 65]',1170,NULL,2,1105,0,2,1,1,0,2,0);
INSERT INTO "teams" VALUES(3,2,0,'','[]',0,NULL,0,0,0,0,0,0,0,0,0);
INSERT INTO "teams" VALUES(4,2,1,'','[]',0,NULL,0,0,0,0,0,0,0,0,0);
INSERT INTO "teams" VALUES(5,3,0,'Aces','[1270, 6470]',7740,'won',2,6470,0,2,3,2,1,2,2);
INSERT INTO "teams" VALUES(6,3,1,'','[-150, -120]',-270,'lost',2,-120,0,1,0,0,0,2,0);
INSERT INTO "teams" VALUES(7,4,0,'','[75, 10]',85,NULL,2,75,0,2,0,0,0,2,0);
INSERT INTO "teams" VALUES(8,4,1,'','[-20, -20]',-40,NULL,2,-20,0,2,0,0,0,2,0);
CREATE TABLE wrong_codes (
	id INTEGER NOT NULL,
	address VARCHAR NOT NULL,
	at DATETIME NOT NULL,
	CONSTRAINT pk_wrong_codes PRIMARY KEY (id)
);
INSERT INTO "wrong_codes" VALUES(1,'127.0.0.1','2026-12-25 07:17:33.484585');
CREATE INDEX ix_matches_group_id_shelf_day_id ON matches (group_id, shelf, day, id);
CREATE INDEX ix_matches_group_id_shelf_rules_key_rules_name ON matches (group_id, shelf, rules_key, rules_name);
CREATE INDEX ix_matches_group_id_shelf_status_touched_at ON matches (group_id, shelf, status, touched_at);
CREATE INDEX ix_matches_group_id_shelf_touched_at ON matches (group_id, shelf, touched_at);
CREATE INDEX ix_matches_import_id ON matches (import_id);
CREATE INDEX ix_changes_match_id ON changes (match_id);
CREATE INDEX ix_drafts_match_id ON drafts (match_id);
CREATE INDEX ix_seats_player_id ON seats (player_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('saved_rules',1);
INSERT INTO "sqlite_sequence" VALUES('matches',4);
INSERT INTO "sqlite_sequence" VALUES('imports',2);
COMMIT;
