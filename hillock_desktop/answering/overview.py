"""Open requests, answered with a few quoted sentences: what a document says about a subject, or as a whole."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hillock_desktop.answering.citing import cite
from hillock_desktop.answering.finder import Finder
from hillock_desktop.domain.blocks import Kind
from hillock_desktop.domain.documents import Document, Passage, Sentence, View
from hillock_desktop.domain.replies import Citation, Reply, Status, refusal
from hillock_desktop.domain.words import content_words
from hillock_desktop.models.runtime import Models
from hillock_desktop.store import edits, passages
from hillock_desktop.store.terms import keys
from hillock_desktop.store.vault import Vault
from hillock_desktop.verification.signals import whole_text
from hillock_desktop.verification.verifier import Candidate

QUOTES = 4
SUMMARY_QUOTES = 5
SUMMARY_SAMPLE = 150  # passages, spread over a long document

_ABOUT = re.compile(
    r"(?i)^(?:what (?:does|do) (?P<source>.+?) (?:say|state|provide)s? (?:about|on|regarding)"
    r"|what (?:is|was) (?:said|written) (?:about|on)|(?:please )?(?:tell me|what do (?:we|you) (?:know|have)) about"
    r"|summari[sz]e what (?P<source2>.+?) says about) (?P<subject>.+?)[?.!]*$"
)
_SUMMARY = re.compile(
    r"(?i)^(?:(?:please |can you |could you )*(?:summari[sz]e|sum up|(?:give me )?an? (?:summary|overview) of)"
    r"(?P<one>.*?)|what(?:'s| is) (?P<other>(?:this|the|that) .+?|\S+\.\w+) about"
    r"|what are the (?:main|key) points (?:of|in)(?P<third>.+?))[?.!]*$"
)
_ANY_DOCUMENT = {"document", "documents", "file", "files", "pdf", "text", "report", "paper", "please", "everything"}


def answer(question: str, view: View, finder: Finder, vault: Vault, models: Models) -> Reply | None:
    """None where the question is not an open request."""
    if about := _ABOUT.match(question):
        return _about(about["subject"], about["source"] or about["source2"] or "", view, finder, vault)
    summary = _SUMMARY.match(question)
    if not summary:
        return None
    name = (summary["one"] or summary["other"] or summary["third"] or "").strip()
    meant = _documents(name, view, finder)
    if meant is None:
        return None if summary["other"] else _about(name, "", view, finder, vault)
    if len(meant) > 1:
        choices = tuple(f"Summarise {document.name}" for document in meant[:8])
        return Reply(Status.AMBIGUOUS, "Which document do you mean?", choices=choices)
    return _summary(meant[0], view, vault, models) if meant else refusal("There is no document here yet. Add one.")


def _documents(name: str, view: View, finder: Finder) -> list[Document] | None:
    """Those that the name may mean; None where it names none."""
    catalogue = finder.knowledge(view).catalogue
    if route := catalogue.route(name):
        is_all_of_it = set(content_words(name)) - set(content_words(route.name)) <= _ANY_DOCUMENT
        return [catalogue.documents[number] for number in sorted(route.documents)] if is_all_of_it else None
    wanted = keys(" ".join(set(content_words(name)) - _ANY_DOCUMENT))
    found = [each for each in catalogue.documents.values() if wanted <= keys(f"{each.name} {each.title}")]
    return found if found or not wanted else None


def _about(subject: str, source: str, view: View, finder: Finder, vault: Vault) -> Reply | None:
    if source:
        meant = _documents(source, view, finder)
        if meant is None:
            return None  # "What does Kant say about duty?" is an ordinary question
        view = replace(view, documents=frozenset(document.id for document in meant))
    inquiry = finder.gather(subject, view)
    best = max((candidate.signals["rerank"] for candidate in inquiry.candidates), default=0.0)
    relevant = [each for each in inquiry.candidates if _is_about(each) and each.signals["rerank"] > best - 6]
    chosen = [(each.reading.document, each.reading.passage, _most_telling(each)) for each in relevant[:QUOTES]]
    chosen.sort(key=lambda each: (each[0].id, each[2].ordinal))
    reply = _quoted(chosen, view, vault) or refusal(f"Nothing in {source or 'the documents'} is about {subject}.")
    return replace(reply, trace=tuple(inquiry.trace), read_as=inquiry.corrected)


def _is_about(candidate: Candidate) -> bool:
    """It holds every word of the subject, or the reranker is sure of it and no name is missing."""
    held = keys(whole_text(candidate.reading))
    has_names = keys(" ".join(candidate.question.names + candidate.question.numbers)) <= held
    return all(word.key in held for word in candidate.words) or (has_names and candidate.signals["rerank"] > 0)


def _most_telling(candidate: Candidate) -> Sentence:
    def worth(sentence: Sentence) -> tuple[bool, float]:
        held = keys(sentence.text)
        return sentence.kind is not Kind.HEADING, sum(word.weight for word in candidate.words if word.key in held)

    return max(candidate.reading.passage.sentences, key=worth)


def _summary(document: Document, view: View, vault: Vault, models: Models) -> Reply:
    """The opening sentence, then those nearest the document's centre that are unlike the ones already taken."""
    whole = passages.of_document(vault, document.id)
    leads = [(passage, lead) for passage in whole for lead in filter(_stands_alone, passage.sentences)]
    leads = leads or [(passage, passage.sentences[-1]) for passage in whole]
    leads = leads[:: max(1, len(leads) // SUMMARY_SAMPLE)]
    vectors = models.embedder.embed([lead.text for _, lead in leads])
    taken = [0] if leads else []
    while len(taken) < min(SUMMARY_QUOTES, len(leads)):
        merit = vectors @ vectors.mean(axis=0) - 0.25 * (vectors @ vectors[taken].T).max(axis=1)
        merit[taken] = -np.inf
        taken.append(int(merit.argmax()))
    chosen = [(document, *leads[index]) for index in sorted(taken)]
    return _quoted(chosen, view, vault) or refusal(f"{document.name} has no text to summarise.")


def _stands_alone(sentence: Sentence) -> bool:
    is_whole = sentence.kind in (Kind.PARAGRAPH, Kind.ITEM) and sentence.text.endswith(".")
    leans_back = re.match(r"(?:It|They|He|She|These|Those|Such|However|But|And|See)\b|[a-z]", sentence.text)
    return is_whole and 7 <= len(sentence.text.split()) <= 60 and not leans_back


def _quoted(chosen: Sequence[tuple[Document, Passage, Sentence]], view: View, vault: Vault) -> Reply | None:
    edited = edits.on_passages(vault, [passage for _, passage, _ in chosen], view.as_of)
    kept = {
        sentence.text: (document, passage, sentence)
        for document, passage, sentence in chosen
        if sentence.id not in edited
    }
    citations: list[Citation] = [cite(document, passage, [sentence]) for document, passage, sentence in kept.values()]
    lines = [sentence.spelled_out for _, _, sentence in kept.values()]
    return Reply(Status.ANSWERED, "\n".join(lines), " ".join(lines), 1.0, tuple(citations)) if kept else None
