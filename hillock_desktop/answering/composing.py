"""A verified answer as a reply: the document's own words, and every sentence that it takes to trust them."""

import re
from dataclasses import replace

from hillock_desktop.answering import figures, lists, provisos
from hillock_desktop.answering.citing import cite
from hillock_desktop.domain.blocks import Kind, Mark
from hillock_desktop.domain.documents import Passage, Sentence
from hillock_desktop.domain.facts import Mention, substituted
from hillock_desktop.domain.replies import Citation, Reply, Status
from hillock_desktop.domain.words import content_words
from hillock_desktop.store import passages, references
from hillock_desktop.store.terms import keys
from hillock_desktop.store.vault import Vault
from hillock_desktop.verification.verifier import Attempt

LIST_PASSAGES = 4  # how far a list is followed
_CAUTIONS = {
    Mark.PROPOSED: "The source marks this text as proposed.",
    Mark.STRUCK: "This text is struck out in the source.",
    Mark.AMENDED: "The source marks this text as amended.",
    Mark.COMMENT: "This is a comment on the document.",
    Mark.OCR: "This text was read from a picture by OCR.",
}
_FRAME_ROLES = {Kind.HEADER: "header", Kind.GROUP: "row group"}


class Composer:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault

    def reply(self, attempt: Attempt) -> Reply:
        reading, sentence = attempt.candidate.reading, attempt.sentence
        draft = self._row(attempt) if sentence.kind is Kind.ROW else self._prose(attempt)
        citations, text = list(draft.citations), draft.text
        for proviso in provisos.of(self._vault, reading.passage, sentence):
            citations.append(cite(reading.document, proviso.passage, [proviso.sentence], role=proviso.role))
            text += f" {proviso.sentence.text}" if proviso.role == "exception" else ""
        if attempt.verdict:
            is_conditional = provisos.CONDITION.search(text) or any(c.role == "exception" for c in citations)
            text = f"{attempt.verdict.capitalize()}{', on the terms stated' * bool(is_conditional)}. {text}"
            draft, citations[0] = replace(draft, answer=attempt.verdict), replace(citations[0], span=None)
        text = " ".join((text, *(_CAUTIONS[mark] for mark in sentence.marks)))
        return replace(draft, text=text, citations=tuple(citations), confidence=attempt.confidence)

    def _row(self, attempt: Attempt) -> Reply:
        reading, row = attempt.candidate.reading, attempt.sentence
        passage, document = reading.passage, reading.document
        piece = reading.pieces_in(attempt.start, attempt.end)[0]
        span = piece.source(attempt.start), piece.source(attempt.end)
        citations = [cite(document, passage, [row], span)]
        frame = [sentence for sentence in passage.context if sentence.kind in _FRAME_ROLES]
        citations += [cite(document, passage, [sentence], role=_FRAME_ROLES[sentence.kind]) for sentence in frame]
        answer, column = row.text[span[0] : span[1]], piece.cell.column if piece.cell else ""
        if attempt.verdict or not piece.cell:
            return _answered(answer, row.spelled_out, citations)
        asked = keys(attempt.candidate.question.ask)
        label = max(
            (cell.text for cell in row.cells if cell is not piece.cell),
            key=lambda text: bool(keys(text)) and keys(text) <= asked,
            default="",
        )
        if figure := figures.read(answer):
            answer = str(figure) if figure.amount < 0 else answer
            own = [(passage, s) for s in passage.context if s.kind is Kind.UNIT]
            groups = " ".join(s.text for s in frame if s.kind is Kind.GROUP)
            for holder, line in own or self._standing_scale(passage):
                if whole := figures.scaled(figure, line.text, f"{groups} {row.cells[0].text} {column}"):
                    answer = str(whole)
                    citations.append(cite(document, holder, [line], role="scale"))
        text = (
            row.spelled_out if piece.cell is row.cells[0] else f"{', '.join(filter(None, (label, column)))}: {answer}"
        )
        return _answered(answer, text, citations)

    def _prose(self, attempt: Attempt) -> Reply:
        question, reading, sentence = attempt.candidate.question, attempt.candidate.reading, attempt.sentence
        passage, document = reading.passage, reading.document
        if not attempt.verdict and (listed := self._list(attempt)):
            return listed
        pieces = reading.pieces_in(attempt.start, attempt.end)
        start, end = pieces[0].source(attempt.start), pieces[-1].source(attempt.end, closing=True)
        start, end = lists.widened(question, sentence.text, start, end)
        mentions = [piece.mention for piece in reading.pieces if piece.sentence is sentence and piece.mention]
        within = [replace(m, start=m.start - start, end=m.end - start) for m in mentions if start <= m.start < end]
        answer = substituted(sentence.text[start:end], within)
        if len(pieces) == 1 and pieces[0].mention:
            answer = pieces[0].mention.name
        citations = [cite(document, passage, [sentence], (start, end))]
        used = [m for m in mentions if set(content_words(m.name)) & set(content_words(f"{question.text} {answer}"))]
        citations += self._namings(attempt, used)
        text = substituted(sentence.text, [mention for mention in used if mention.naming_id])
        if lead_in := _lead_in(passage, sentence):
            citations.append(cite(document, passage, [lead_in], role="lead-in"))
            text = f"{lead_in.text} {text}"
        figure = figures.read(answer)
        if figure and figure.currency and not re.match(r" ?(?:[mb]illion|thousand|per\b)", sentence.text[end:]):
            for holder, line in self._standing_scale(passage):
                if whole := figures.scaled(figure, line.text, ""):
                    answer, text = str(whole), f"{text} {line.text}"
                    citations.append(cite(document, holder, [line], role="scale"))
        elif figure and (scale := re.match(r" (?:[mb]illion|thousand)\b", sentence.text[end:])):
            answer += scale[0]
        name = provisos.term(answer)
        meaning = provisos.definition(self._vault, passage, name) if name else None
        if meaning and meaning.sentence.id != sentence.id:
            citations.append(cite(document, meaning.passage, [meaning.sentence], role=meaning.role))
        return _answered(answer, text, citations)

    def _list(self, attempt: Attempt) -> Reply | None:
        question, reading = attempt.candidate.question, attempt.candidate.reading
        if not lists.wants_list(question):
            return None
        passage = reading.passage
        after = passages.load(self._vault, range(passage.id + 1, passage.id + LIST_PASSAGES))
        items = lists.items(
            question, passage, attempt.sentence, [p for p in after if p.document_id == passage.document_id]
        )
        if not items:
            return None
        lead_in = [sentence for sentence in passage.sentences if sentence.ordinal == items[0].ordinal - 1]
        citations = [cite(reading.document, passage, [item], (0, len(item.text))) for item in items]
        citations += [cite(reading.document, passage, [sentence], role="lead-in") for sentence in lead_in]
        answer = "; ".join(
            re.sub(r"^(?:\W+|\(?\w{1,3}[.)] )|(?:[;,] (?:and|or)|[;,.])$", "", item.text) for item in items
        )
        return _answered(answer, "\n".join(sentence.text for sentence in lead_in + items), citations)

    def _namings(self, attempt: Attempt, mentions: list[Mention]) -> list[Citation]:
        reading = attempt.candidate.reading
        named = passages.sentences(self._vault, [mention.naming_id for mention in mentions if mention.naming_id])
        return [cite(reading.document, reading.passage, [sentence], role="name") for sentence in named.values()]

    def _standing_scale(self, passage: Passage) -> list[tuple[Passage, Sentence]]:
        """A scale line holds for the rest of the section that holds its heading."""
        for holder in references.scale_lines(self._vault, passage):
            section = holder.headings[: -max(1, sum(s.kind is Kind.HEADING for s in holder.sentences))]
            if holder.part == passage.part and passage.headings[: len(section)] == section:
                return [
                    (holder, s) for s in holder.sentences if re.match(r"(?i)\(.*in (?:.illions|thousands)", s.text)
                ][:1]
        return []


def _lead_in(passage: Passage, item: Sentence) -> Sentence | None:
    before = [sentence for sentence in passage.context + passage.sentences if sentence.ordinal < item.ordinal]
    if before and before[-1].text.endswith("?"):
        return before[-1]
    leads = (sentence for sentence in reversed(before) if sentence.text.endswith((":", "—")))
    return next(leads, None) if item.kind is Kind.ITEM else None


def _answered(answer: str, text: str, citations: list[Citation]) -> Reply:
    return Reply(Status.ANSWERED, text, answer, citations=tuple(citations))
