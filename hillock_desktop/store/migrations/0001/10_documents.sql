-- What the versions of one file or note have in common. Whatever must outlive a new version points here.
CREATE TABLE lineages (id INTEGER PRIMARY KEY AUTOINCREMENT);

-- A file's bytes, shared by hash, in chunks so that no write is long.
CREATE TABLE originals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    hash BLOB NOT NULL UNIQUE,
    size INTEGER NOT NULL
);
CREATE TABLE original_chunks (
    original_id INTEGER NOT NULL REFERENCES originals ON DELETE CASCADE,
    ordinal INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (original_id, ordinal)
);

-- One version of a file or note. Its passages never change once it is published.
CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lineage_id INTEGER NOT NULL REFERENCES lineages,
    scope TEXT NOT NULL DEFAULT '',
    stage INTEGER NOT NULL DEFAULT 0,  -- -1 being erased, 0 queued, 1 text, 2 vectors, 3 facts
    valid_from REAL,  -- NULL: since always
    valid_to REAL,  -- NULL: the current version
    is_note INTEGER NOT NULL DEFAULT 0,
    name TEXT NOT NULL,
    title TEXT NOT NULL DEFAULT '',
    path TEXT NOT NULL DEFAULT '',
    added_at REAL NOT NULL,
    pages INTEGER,
    error TEXT,  -- set aside until retried
    needs_password INTEGER NOT NULL DEFAULT 0,
    needs_ocr INTEGER NOT NULL DEFAULT 0,
    facts_written INTEGER NOT NULL DEFAULT 0,  -- stage 3 runs beside stage 2 and may finish first
    given_scope TEXT NOT NULL DEFAULT '',  -- what the ingest asked for, which still finds it after a move
    scope_origin TEXT NOT NULL DEFAULT 'given',
    suggested_scope TEXT,
    file_hash BLOB,  -- of the file on disk, which for a locked file is not the stored copy
    file_stamp TEXT,  -- set while it is watched: size, time of change and drive
    original_id INTEGER REFERENCES originals,
    warnings TEXT NOT NULL DEFAULT '[]',
    page_labels TEXT NOT NULL DEFAULT '[]'
);
CREATE INDEX documents_by_lineage ON documents (lineage_id);
CREATE INDEX documents_by_scope ON documents (scope, stage, valid_to, valid_from);
CREATE INDEX documents_by_path ON documents (path) WHERE NOT is_note;
CREATE INDEX documents_by_original ON documents (original_id) WHERE original_id IS NOT NULL;
CREATE INDEX documents_erased ON documents (id) WHERE stage < 0;

CREATE TRIGGER documents_release AFTER DELETE ON documents BEGIN
    DELETE FROM originals WHERE id = old.original_id
        AND NOT EXISTS (SELECT 1 FROM documents WHERE original_id = old.original_id);
    DELETE FROM lineages WHERE id = old.lineage_id
        AND NOT EXISTS (SELECT 1 FROM documents WHERE lineage_id = old.lineage_id);
END;
CREATE TRIGGER documents_release_original AFTER UPDATE OF original_id ON documents BEGIN
    DELETE FROM originals WHERE id = old.original_id
        AND NOT EXISTS (SELECT 1 FROM documents WHERE original_id = old.original_id);
END;

CREATE TABLE passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    headings TEXT NOT NULL,  -- JSON
    context TEXT NOT NULL,  -- JSON: sentence ids
    part TEXT NOT NULL
);
CREATE INDEX passages_by_document ON passages (document_id);

CREATE TABLE sentences (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    passage_id INTEGER REFERENCES passages ON DELETE CASCADE,  -- NULL: it only serves as context
    ordinal INTEGER NOT NULL,
    block INTEGER NOT NULL,
    kind TEXT NOT NULL,
    page INTEGER,
    marks INTEGER NOT NULL,
    place TEXT NOT NULL,
    text TEXT NOT NULL,
    cells TEXT  -- JSON: [column, text] pairs
);
CREATE INDEX sentences_by_document ON sentences (document_id, ordinal);
CREATE INDEX sentences_by_passage ON sentences (passage_id);

-- Apart from the sentences, since every question loads those and only a click needs these.
CREATE TABLE sentence_boxes (
    sentence_id INTEGER PRIMARY KEY REFERENCES sentences ON DELETE CASCADE,
    boxes BLOB NOT NULL
);

CREATE TABLE passage_vectors (
    passage_id INTEGER PRIMARY KEY REFERENCES passages ON DELETE CASCADE,
    embedding BLOB NOT NULL,
    words BLOB NOT NULL
);

-- It keeps its own NFKC copy of the text: a contentless index cannot delete securely.
CREATE VIRTUAL TABLE passage_index USING fts5 (text, title, tokenize = 'porter unicode61 remove_diacritics 2');
INSERT INTO passage_index (passage_index, rank) VALUES ('secure-delete', 1);
CREATE VIRTUAL TABLE passage_terms USING fts5vocab (passage_index, instance);
CREATE TRIGGER passages_unindex AFTER DELETE ON passages BEGIN
    DELETE FROM passage_index WHERE rowid = old.id;
END;

-- Which process is doing which work on a document, so that two programs on one vault never both do it.
CREATE TABLE claims (
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    work TEXT NOT NULL,
    owner TEXT NOT NULL,
    PRIMARY KEY (document_id, work)
) WITHOUT ROWID;

-- A row stands here from the moment of forgetting until no byte is left, so that a kill cannot stop it halfway.
CREATE TABLE pending_erasures (id INTEGER PRIMARY KEY AUTOINCREMENT);

CREATE TABLE watched_folders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path TEXT NOT NULL UNIQUE,
    scope TEXT NOT NULL,
    identity TEXT
);

-- Files that watching must not bring back, by salted hashes that give away neither name nor content.
CREATE TABLE forgotten_files (
    path_key BLOB NOT NULL,
    content_key BLOB NOT NULL,
    PRIMARY KEY (path_key, content_key)
) WITHOUT ROWID;

CREATE INDEX forgotten_files_by_content ON forgotten_files (content_key);

CREATE TABLE vault_settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
INSERT INTO vault_settings VALUES ('salt', randomblob(16));
