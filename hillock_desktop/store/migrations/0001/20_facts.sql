-- The knowledge graph. Every name hangs on the document that says it, so erasure cascades, a move between scopes
-- rewrites nothing, and entities join across documents only when a view reads them. An entity's id hashes its name.

CREATE TABLE entities (
    id INTEGER NOT NULL,
    document_id INTEGER NOT NULL REFERENCES documents(id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    is_topic INTEGER NOT NULL,
    facts INTEGER NOT NULL,
    PRIMARY KEY (id, document_id)
) WITHOUT ROWID;
CREATE INDEX entities_by_document ON entities(document_id);

CREATE TABLE aliases (
    document_id INTEGER NOT NULL,
    entity_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    alias TEXT NOT NULL,
    -- Where the alias is a full name: the id that it has in documents that know the entity by no other.
    joins INTEGER,
    PRIMARY KEY (entity_id, document_id, key),
    FOREIGN KEY (entity_id, document_id) REFERENCES entities(id, document_id) ON DELETE CASCADE ON UPDATE CASCADE
) WITHOUT ROWID;
CREATE INDEX aliases_by_key ON aliases(key);
CREATE INDEX aliases_by_join ON aliases(joins) WHERE joins IS NOT NULL;

-- The user's overlay. It hangs on the lineage, so that it outlives a new version and goes with the last one.
CREATE TABLE edits (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lineage_id INTEGER NOT NULL REFERENCES lineages(id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    sentence_hash TEXT,
    old TEXT NOT NULL,  -- JSON: subject, predicate, object
    new TEXT NOT NULL,
    entity_id INTEGER,
    -- What a merge or a split turns the entity into. A merge holds in the views that see both documents.
    target_id INTEGER,
    target_lineage_id INTEGER REFERENCES lineages(id) ON DELETE CASCADE,
    made_at REAL NOT NULL
);
CREATE INDEX edits_by_lineage ON edits(lineage_id);
CREATE INDEX edits_by_target ON edits(target_lineage_id) WHERE target_lineage_id IS NOT NULL;

CREATE TABLE facts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document_id INTEGER NOT NULL REFERENCES documents(id) ON DELETE CASCADE,
    sentence_id INTEGER NOT NULL REFERENCES sentences(id) ON DELETE CASCADE,
    subject TEXT NOT NULL,
    predicate TEXT NOT NULL,
    object TEXT NOT NULL,
    subject_id INTEGER NOT NULL,
    object_id INTEGER NOT NULL,
    qualifiers INTEGER NOT NULL,
    time TEXT NOT NULL,
    detail TEXT NOT NULL,
    naming_ids TEXT NOT NULL,  -- separated by spaces
    standing INTEGER NOT NULL
);
CREATE INDEX facts_by_document ON facts(document_id);
CREATE INDEX facts_by_sentence ON facts(sentence_id);
CREATE INDEX facts_by_subject ON facts(subject_id);
CREATE INDEX facts_by_object ON facts(object_id) WHERE object_id != 0;
CREATE INDEX facts_by_predicate ON facts(predicate);

CREATE TABLE mentions (
    sentence_id INTEGER NOT NULL REFERENCES sentences(id) ON DELETE CASCADE,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    name TEXT NOT NULL,
    naming_id INTEGER NOT NULL,  -- in the same document, so it goes when this row does
    possessive INTEGER NOT NULL,
    is_pronoun INTEGER NOT NULL,
    PRIMARY KEY (sentence_id, start)
) WITHOUT ROWID;

CREATE TABLE hdc_reservoirs (
    start_id INTEGER NOT NULL,
    first INTEGER NOT NULL REFERENCES facts(id) ON DELETE CASCADE,
    second INTEGER NOT NULL REFERENCES facts(id) ON DELETE CASCADE,
    third INTEGER REFERENCES facts(id) ON DELETE CASCADE,
    vector BLOB NOT NULL
);
CREATE INDEX paths_by_start ON hdc_reservoirs(start_id);
CREATE INDEX paths_by_first ON hdc_reservoirs(first);
CREATE INDEX paths_by_second ON hdc_reservoirs(second);
CREATE INDEX paths_by_third ON hdc_reservoirs(third) WHERE third IS NOT NULL;

-- A synapse goes with the chief document of either entity. `scope` is a hash, so a forgotten scope leaves no name.
CREATE TABLE synapses (
    first INTEGER NOT NULL,
    second INTEGER NOT NULL,
    scope INTEGER NOT NULL,
    weight REAL NOT NULL,
    turn INTEGER NOT NULL,  -- when `weight` held; it has decayed with every turn since
    first_lineage_id INTEGER NOT NULL REFERENCES lineages(id) ON DELETE CASCADE,
    second_lineage_id INTEGER NOT NULL REFERENCES lineages(id) ON DELETE CASCADE,
    PRIMARY KEY (first, second, scope)
) WITHOUT ROWID;
CREATE INDEX synapses_by_second ON synapses(second);
CREATE INDEX synapses_by_first_lineage ON synapses(first_lineage_id);
CREATE INDEX synapses_by_second_lineage ON synapses(second_lineage_id);

CREATE TABLE synapse_clocks (scope INTEGER PRIMARY KEY, turn INTEGER NOT NULL);
