-- connect4.db. A change to this file needs a new user_version, and a migration.
--
-- Colours are 'red' and 'yellow'. Dates are local time, as in 2026-12-24T20:15:02. A `position`
-- orders the rows of its table: it is the date in milliseconds, or more where the clock went back.
-- The JSON is that of src/formats. Every column that names a player is read through `person`.

-- A person, or one level of the computer.
CREATE TABLE players (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    name        TEXT NOT NULL,
    identity    TEXT UNIQUE,                  -- the name without case; NULL once merged
    level       TEXT UNIQUE,                  -- only the computer has one
    merged_into INTEGER REFERENCES players,   -- never a row that is merged itself
    flag        TEXT,                         -- JSON; the pattern that flies when they win
    person      INTEGER AS (coalesce(merged_into, id))
);

-- How the other running copies learn of a new name, and whom they mean until they have.
CREATE TABLE renamings (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    player       INTEGER NOT NULL REFERENCES players,
    old_identity TEXT NOT NULL,
    old_name     TEXT NOT NULL,
    new_name     TEXT NOT NULL,
    by_copy      INTEGER NOT NULL             -- a random number for each run
);

-- Its table follows from its log.
CREATE TABLE parties (
    id       INTEGER PRIMARY KEY,             -- that of its session
    format   TEXT NOT NULL,
    log      TEXT NOT NULL,                   -- JSON; it names the guests by their places
    seating  TEXT,                            -- JSON; NULL once the party has ended
    ended_at TEXT
);

CREATE TABLE guests (
    party  INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    place  INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (party, place)
) WITHOUT ROWID;

-- The games that add up to one score. At one keyboard the score follows from them.
CREATE TABLE matches (
    id      INTEGER PRIMARY KEY,
    best_of INTEGER,
    party   INTEGER REFERENCES parties ON DELETE SET NULL,
    carried TEXT,                             -- JSON; the score before the games that are counted,
                                              -- by the colours that the match began with
    counts_after INTEGER NOT NULL DEFAULT 0   -- the position of the last game that is in `carried`
);

-- Every game with a move or a result, those that are still at a board too.
CREATE TABLE games (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    public_id     INTEGER NOT NULL,           -- what the protocol and export call it; a replayed
                                              -- game, or the other side's row, has the same
    writer        INTEGER,                    -- who may change it: 0 for this keyboard, a remote
                                              -- session's id, or NULL for nobody
    position      INTEGER NOT NULL,
    played_at     TEXT,
    match_id      INTEGER REFERENCES matches,
    is_swapped    INTEGER NOT NULL,           -- the colours are not those that the match began with
    red           INTEGER REFERENCES players, -- both NULL if it belongs to nobody
    yellow        INTEGER REFERENCES players,
    rules         TEXT,                       -- NULL for the classic ones
    first         TEXT NOT NULL,
    moves         TEXT NOT NULL,
    known_from    INTEGER NOT NULL,           -- so many first discs were not dropped by its players
    dealt         INTEGER,                    -- as in `export`
    ending        TEXT,                       -- 'line', 'draw', 'time' or 'resignation'
    winner        TEXT,
    red_hints     INTEGER NOT NULL,
    yellow_hints  INTEGER NOT NULL,
    move_times_ms TEXT,                       -- JSON; of the last moves, as far back as a clock ran
    is_scored     INTEGER NOT NULL,
    wins_match    INTEGER NOT NULL,
    was_reopened  INTEGER NOT NULL DEFAULT 0, -- its players have taken a result back
    is_imported   INTEGER NOT NULL DEFAULT 0,
    is_starred    INTEGER NOT NULL DEFAULT 0,
    title         TEXT,
    red_label     TEXT,                       -- the names that came with a game of nobody's
    yellow_label  TEXT,
    UNIQUE (public_id, writer)
);

CREATE INDEX games_in_order ON games (position);

-- All that a score needs, so that a start reads no game.
CREATE INDEX results_by_match ON games (match_id, position, public_id, winner, is_swapped, ending, is_scored)
    WHERE match_id IS NOT NULL;

-- A cache: any row can be worked out again from its game.
CREATE TABLE analyses (
    game     INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    moves    TEXT NOT NULL,                   -- it holds only while the game has these
    version  INTEGER NOT NULL,                -- of the code that made it
    ending   TEXT NOT NULL,                   -- as in the story's JSON
    findings TEXT NOT NULL                    -- JSON
);

-- A pair or a party at this keyboard, as it left the board. Only the copy that has locked
-- locks/ID changes one.
CREATE TABLE sessions (
    id         INTEGER PRIMARY KEY,
    position   INTEGER NOT NULL,
    is_party   INTEGER NOT NULL,
    has_begun  INTEGER NOT NULL,              -- it has a score or a game
    match_id   INTEGER NOT NULL,              -- in `matches` from its first move on
    is_swapped INTEGER NOT NULL,
    red        INTEGER NOT NULL REFERENCES players,
    yellow     INTEGER NOT NULL REFERENCES players,
    displaced  INTEGER REFERENCES players,    -- the person whose seat the computer has
    terms      TEXT NOT NULL,                 -- JSON, without the names
    board      TEXT NOT NULL                  -- JSON; the game with its undone moves and its clock
);

CREATE INDEX sessions_in_order ON sessions (is_party, position);

-- One side of a match between two machines. It is locked like a session.
CREATE TABLE remote_sessions (
    id         INTEGER PRIMARY KEY,
    position   INTEGER NOT NULL,
    is_host    INTEGER NOT NULL,
    match_id   INTEGER NOT NULL,
    is_swapped INTEGER NOT NULL,
    host       INTEGER NOT NULL REFERENCES players,
    guest      INTEGER NOT NULL REFERENCES players,
    memory     TEXT NOT NULL                  -- JSON; the key, the address, the log's end, and the
                                              -- match as both machines have agreed on it
);

-- The first try at a puzzle, or at an exercise of a lesson.
CREATE TABLE practice (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    player     INTEGER NOT NULL REFERENCES players,
    day        TEXT,
    solved     INTEGER NOT NULL,
    lesson     TEXT,
    exercise   INTEGER,
    first      TEXT,
    moves      TEXT,
    known_from INTEGER NOT NULL,
    played     INTEGER,                       -- the player's mistake, if it is from their game
    theme      TEXT,
    level      INTEGER
);

-- What belongs to nobody: 'choices' has the theme and the bell, and 'pattern' the pattern in work.
CREATE TABLE keyboard (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL                       -- JSON
) WITHOUT ROWID;

-- The files of release 1 that have been taken in, so that none is taken twice.
CREATE TABLE migrated_files (
    digest INTEGER PRIMARY KEY,               -- of its name and its bytes
    name   TEXT NOT NULL
);

PRAGMA user_version = 1;
