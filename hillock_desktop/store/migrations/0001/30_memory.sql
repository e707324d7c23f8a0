-- The last change to each document's embeddings or visibility, so that the vector index, in this process or
-- another, reloads only those documents. It holds numbers alone, and outlives the document to report its erasure.
CREATE TABLE document_changes (
    document_id INTEGER PRIMARY KEY,
    serial INTEGER NOT NULL
);
CREATE INDEX document_changes_by_serial ON document_changes (serial);

CREATE VIEW changed_document (id) AS SELECT NULL;
CREATE TRIGGER changed_document_is_logged INSTEAD OF INSERT ON changed_document BEGIN
    INSERT INTO document_changes VALUES (NEW.id, (SELECT coalesce(max(serial), 0) + 1 FROM document_changes))
    ON CONFLICT DO UPDATE SET serial = excluded.serial;
END;

CREATE TRIGGER embedding_changes_document AFTER INSERT ON passage_vectors BEGIN
    INSERT INTO changed_document SELECT document_id FROM passages WHERE id = NEW.passage_id;
END;
CREATE TRIGGER lost_passage_changes_document AFTER DELETE ON passages BEGIN
    INSERT INTO changed_document VALUES (OLD.document_id);
END;
CREATE TRIGGER update_changes_document AFTER UPDATE ON documents BEGIN
    INSERT INTO changed_document VALUES (NEW.id);
END;

-- One version of a note. The note's id is its lineage.
CREATE TABLE notes (
    document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    passage_id INTEGER NOT NULL,  -- its first, which stands for the note in links and on the timeline
    text TEXT NOT NULL,
    importance REAL NOT NULL,
    tags TEXT NOT NULL,  -- JSON
    starts INTEGER NOT NULL,
    ends INTEGER NOT NULL,
    time_given INTEGER NOT NULL  -- by the user, so a revision keeps it; otherwise read from the text or the clock
);
CREATE INDEX notes_by_importance ON notes (importance) WHERE importance > 0.5;

CREATE TABLE note_links (
    passage_id INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
    kind TEXT NOT NULL,
    target_note INTEGER REFERENCES lineages ON DELETE CASCADE,
    target_passage INTEGER REFERENCES passages ON DELETE CASCADE
);
CREATE INDEX note_links_by_passage ON note_links (passage_id);
CREATE INDEX note_links_by_note ON note_links (target_note) WHERE target_note IS NOT NULL;
CREATE INDEX note_links_by_target ON note_links (target_passage) WHERE target_passage IS NOT NULL;

-- When what a passage tells of happened, in seconds of calendar time with no zone.
CREATE TABLE events (
    starts INTEGER NOT NULL,
    passage_id INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
    ends INTEGER NOT NULL,
    document_id INTEGER NOT NULL,
    sentence_id INTEGER,  -- the one that holds the date; NULL for a note
    PRIMARY KEY (starts, passage_id, ends)
) WITHOUT ROWID;
CREATE INDEX events_by_passage ON events (passage_id);

-- "The site went down because the disk filled up": the embedding of each side.
CREATE TABLE causal_statements (
    passage_id INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
    ordinal INTEGER NOT NULL,
    cause BLOB NOT NULL,
    effect BLOB NOT NULL,
    PRIMARY KEY (passage_id, ordinal)
);

-- One of the two passages states the link, and the other tells of its cause or its effect.
CREATE TABLE causal_edges (
    effect INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
    cause INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
    PRIMARY KEY (effect, cause)
) WITHOUT ROWID;
CREATE INDEX causal_edges_by_cause ON causal_edges (cause);

-- The documents whose dates and causes have been read.
CREATE TABLE indexed_documents (document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE);

-- Counted for each set of scopes, by its hash: what one client's work recalls must not reorder another's.
CREATE TABLE recalls (
    passage_id INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
    audience INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (passage_id, audience)
) WITHOUT ROWID;

-- Not a document, so that no way to an answer can take it for evidence.
CREATE TABLE insights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    text TEXT NOT NULL,
    made_at REAL NOT NULL,
    embedding BLOB NOT NULL
);
CREATE TABLE insight_sources (
    insight_id INTEGER NOT NULL REFERENCES insights ON DELETE CASCADE,
    passage_id INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
    PRIMARY KEY (insight_id, passage_id)
) WITHOUT ROWID;
CREATE INDEX insight_sources_by_passage ON insight_sources (passage_id);

-- The passages that reflection has started from, within their scope or across all.
CREATE TABLE reflected (
    passage_id INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
    across INTEGER NOT NULL,
    PRIMARY KEY (passage_id, across)
) WITHOUT ROWID;

-- One waits for review until an edit withdraws a side of it, or it moves to accepted_contradictions.
CREATE TABLE contradictions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    first INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    second INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    UNIQUE (first, second)
);
CREATE INDEX contradictions_by_second ON contradictions (second);

-- "Keep both", by sentence hashes, so that it outlives a new version of either side.
CREATE TABLE accepted_contradictions (
    first INTEGER NOT NULL REFERENCES lineages ON DELETE CASCADE,
    second INTEGER NOT NULL REFERENCES lineages ON DELETE CASCADE,
    hashes TEXT NOT NULL,
    PRIMARY KEY (first, second, hashes)
) WITHOUT ROWID;
CREATE INDEX accepted_by_second ON accepted_contradictions (second);

-- An insight goes with any one of its sources. The others are reflected on again, and may support a new one.
CREATE TRIGGER insight_goes_with_a_source AFTER DELETE ON insight_sources BEGIN
    DELETE FROM reflected WHERE passage_id = OLD.passage_id;
    DELETE FROM insights WHERE id = OLD.insight_id;
END;
CREATE TRIGGER insight_frees_its_sources BEFORE DELETE ON insights BEGIN
    DELETE FROM reflected WHERE passage_id IN (SELECT passage_id FROM insight_sources WHERE insight_id = OLD.id);
END;

CREATE VIEW unsettled_document (id) AS SELECT NULL;
CREATE TRIGGER unsettled_document_is_reflected_on_again INSTEAD OF INSERT ON unsettled_document BEGIN
    DELETE FROM insights WHERE id IN (
        SELECT s.insight_id FROM passages p JOIN insight_sources s ON s.passage_id = p.id WHERE p.document_id = NEW.id);
    DELETE FROM reflected WHERE passage_id IN (SELECT id FROM passages WHERE document_id = NEW.id);
END;
CREATE TRIGGER move_or_revision_unsettles AFTER UPDATE OF scope, valid_to ON documents
WHEN NEW.scope != OLD.scope OR NEW.valid_to IS NOT OLD.valid_to BEGIN
    INSERT INTO unsettled_document VALUES (NEW.id);
    DELETE FROM indexed_documents WHERE document_id = NEW.id AND NEW.scope != OLD.scope;
END;
CREATE TRIGGER edit_unsettles AFTER INSERT ON edits WHEN NEW.sentence_hash IS NOT NULL BEGIN
    INSERT INTO unsettled_document SELECT id FROM documents WHERE lineage_id = NEW.lineage_id;
END;
CREATE TRIGGER undone_edit_unsettles AFTER DELETE ON edits WHEN OLD.sentence_hash IS NOT NULL BEGIN
    INSERT INTO unsettled_document SELECT id FROM documents WHERE lineage_id = OLD.lineage_id;
END;

-- A key is 256 random bits, so a plain SHA-256 of it cannot be reversed by guessing.
CREATE TABLE api_keys (
    name TEXT PRIMARY KEY,
    hash BLOB NOT NULL UNIQUE,
    scopes TEXT,  -- JSON; NULL: the whole vault
    made_at REAL NOT NULL
);
