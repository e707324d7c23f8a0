"""A question that the documents answer in one place, or in a few places side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile

from hillock_desktop.answering import arithmetic, compound, objections, overview
from hillock_desktop.answering.citing import cite
from hillock_desktop.answering.composing import Composer
from hillock_desktop.answering.finder import Finder, Inquiry
from hillock_desktop.domain.blocks import Kind
from hillock_desktop.domain.documents import Passage, Sentence, View
from hillock_desktop.domain.replies import Citation, Reply, Status, refusal
from hillock_desktop.models.runtime import Models
from hillock_desktop.retrieval.vectors import VectorIndex
from hillock_desktop.store import edits
from hillock_desktop.store.vault import Vault
from hillock_desktop.verification.verifier import Attempt, disagree

THRESHOLD = 2 / 3  # the least confidence at which an answer is given: a wrong one costs twice what a refusal does
RIVAL_THRESHOLD = 0.25  # and at which another document's different answer is shown beside it
CLOSEST = 3


@dataclass(frozen=True, slots=True)
class Finding:
    """One passage's answer, however low its confidence."""

    reply: Reply
    attempt: Attempt
    objection: str | None


class Lookup:
    def __init__(self, vault: Vault, models: Models, vectors: VectorIndex) -> None:
        self._vault, self._models = vault, models
        self._finder = Finder(vault, models, vectors)
        self._composer = Composer(vault)

    def answer(self, question: str, view: View) -> Reply:
        def ask(part: str) -> Reply:
            return self._single(part, view)

        return (
            overview.answer(question, view, self._finder, self._vault, self._models)
            or arithmetic.answer(question, ask)
            or compound.answer(question, ask)
            or ask(question)
        )

    def _single(self, question: str, view: View) -> Reply:
        inquiry = self._finder.inquire(question, view)
        return replace(self._decide(inquiry), read_as=inquiry.corrected, trace=tuple(inquiry.trace))

    def _decide(self, inquiry: Inquiry) -> Reply:
        if not inquiry.attempts:
            return refusal(self._why_nothing(inquiry), closest(inquiry))
        found = self._findings(
            [attempt for attempt in inquiry.attempts if attempt.confidence >= RIVAL_THRESHOLD], inquiry.view
        )
        standing = [finding for finding in found if not finding.objection]
        if standing and standing[0].attempt.confidence >= THRESHOLD:
            return _conflict(standing) or standing[0].reply
        best = inquiry.attempts[0]
        reason = found[0].objection if found else objections.objection(self._vault, self._models, best)
        return refusal(reason or objections.doubt(best), closest(inquiry))

    def _findings(self, attempts: Sequence[Attempt], view: View) -> list[Finding]:
        overlay = edits.on_passages(
            self._vault, [attempt.candidate.reading.passage for attempt in attempts], view.as_of
        )
        found = []
        for attempt in attempts:
            reply, objection = self._composer.reply(attempt), objections.objection(self._vault, self._models, attempt)
            for edit in overlay.get(attempt.sentence.id, ()):
                if correction := edit.replacement(reply.answer or ""):
                    text = f"{' '.join(edit.new)} (your correction of the quoted sentence)."
                    reply = replace(reply, answer=correction, text=text)
                elif edit.forbids(reply.answer or ""):
                    objection = f"You marked what the closest passage says as {edit.kind}."
            found.append(Finding(reply, attempt, objection))
        return found

    def _why_nothing(self, inquiry: Inquiry) -> str:
        if not self._finder.knowledge(inquiry.view).vocabulary.size:
            is_narrowed = inquiry.view.scopes or inquiry.view.documents is not None or inquiry.view.all_scopes
            return f"There is nothing to search {'here' if is_narrowed else 'in shared knowledge'} yet. Add a document."
        where = f"“{inquiry.route.name}”" if inquiry.route else "the documents"
        if not inquiry.passed_gate:
            return f"Nothing in {where} is about that."
        return f"Nothing in {where} answers that."


def closest(inquiry: Inquiry) -> tuple[Citation, ...]:
    readings = [candidate.reading for candidate in inquiry.candidates[:CLOSEST]]
    return tuple(cite(each.document, each.passage, _body(each.passage)) for each in readings)


def _body(passage: Passage) -> Sequence[Sentence]:
    """A citation names its section, so the headings need no quoting."""
    return list(dropwhile(lambda sentence: sentence.kind is Kind.HEADING, passage.sentences)) or passage.sentences


def _conflict(findings: Sequence[Finding]) -> Reply | None:
    sides = list(findings[:1])
    for finding in findings[1:]:
        if all(disagree(finding.attempt, side.attempt) for side in sides):
            sides.append(finding)
    if len(sides) < 2:
        return None
    replies = [side.reply for side in sides]
    return Reply(
        Status.CONFLICT,
        "The sources disagree. " + " ".join(f"{reply.citations[0].document}: {reply.text}" for reply in replies),
        "; ".join(reply.answer or "" for reply in replies),
        min(reply.confidence for reply in replies),
        tuple(replace(c, role=c.role or reply.answer or "") for reply in replies for c in reply.citations),
    )
