CREATE TABLE conversations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    scope TEXT NOT NULL,
    all_scopes INTEGER NOT NULL,
    updated_at REAL NOT NULL
);

-- A question that the user typed is theirs and outlives its answer. One that Hillock offered is made of a document's words.
CREATE TABLE turns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    conversation_id INTEGER NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    question TEXT NOT NULL,
    offered INTEGER NOT NULL
);
CREATE INDEX turns_conversation ON turns (conversation_id);

-- `body` holds only what comes from the sentences in reply_sources.
CREATE TABLE replies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    turn_id INTEGER NOT NULL REFERENCES turns (id) ON DELETE CASCADE,
    document_id INTEGER REFERENCES documents (id) ON DELETE CASCADE,  -- set where the question was put to each document
    body TEXT NOT NULL
);
CREATE INDEX replies_turn ON replies (turn_id);
CREATE INDEX replies_document ON replies (document_id);

CREATE TABLE reply_sources (
    reply_id INTEGER NOT NULL REFERENCES replies (id) ON DELETE CASCADE,
    document_id INTEGER NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    sentence_id INTEGER REFERENCES sentences (id) ON DELETE CASCADE
);
CREATE INDEX reply_sources_reply ON reply_sources (reply_id);
CREATE INDEX reply_sources_document ON reply_sources (document_id);
CREATE INDEX reply_sources_sentence ON reply_sources (sentence_id);

-- Scores, suggestions, reasons and a language model's wording can draw on documents that the reply does not cite.
-- Their sources cannot be named, so they all go when any document is erased or changes scope.
CREATE TABLE reply_details (
    reply_id INTEGER PRIMARY KEY REFERENCES replies (id) ON DELETE CASCADE,
    body TEXT NOT NULL
);

CREATE TRIGGER reply_loses_source AFTER DELETE ON reply_sources BEGIN
    DELETE FROM replies WHERE id = old.reply_id;
END;

CREATE TRIGGER offered_turn_loses_reply AFTER DELETE ON replies BEGIN
    DELETE FROM turns WHERE id = old.turn_id AND offered;
END;

CREATE TRIGGER conversation_loses_turn AFTER DELETE ON turns BEGIN
    DELETE FROM conversations
    WHERE id = old.conversation_id AND NOT EXISTS (SELECT 1 FROM turns WHERE conversation_id = old.conversation_id);
END;

CREATE TRIGGER details_go_with_any_document AFTER DELETE ON documents BEGIN
    DELETE FROM reply_details;
END;

CREATE TRIGGER details_go_with_any_move AFTER UPDATE OF scope ON documents WHEN old.scope <> new.scope BEGIN
    DELETE FROM reply_details;
END;
