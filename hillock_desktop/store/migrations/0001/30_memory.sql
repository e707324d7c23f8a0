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
