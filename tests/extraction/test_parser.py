import numpy as np
import spacy
from spacy.tokens import Doc

from hillock_desktop.domain.syntax import Word
from hillock_desktop.models import library
from hillock_desktop.models.parser_encoder import Encoder

TEXTS = [
    "The colour of Zoë 's 3 lenses , which cost $ 4.50 , was ROOT-like .",
    "Stop",
    "She was born in Tartu and studied under a teacher",
]


def test_the_numpy_encoder_and_the_parser_agree_with_spacy(models):
    nlp = spacy.load(library.folder("parser"), exclude=["ner", "senter", "attribute_ruler", "lemmatizer"])
    sentences = [[(word, index % 4 != 3) for index, word in enumerate(text.split())] for text in TEXTS]
    docs = list(nlp.pipe(Doc(nlp.vocab, *map(list, zip(*tokens, strict=True))) for tokens in sentences))
    encoder = Encoder(nlp)
    encoded = encoder.encode(sentences)
    np.testing.assert_allclose(encoded, np.vstack([doc.tensor for doc in docs]), atol=1e-3)
    assert encoder.tags(encoded) == [token.tag_ for doc in docs for token in doc]

    words = [Word(text, 0, 0) for text in TEXTS[2].split()]
    models.parser.annotate([words])
    assert [(w.tag, w.dep, w.head.index) for w in words] == [(t.tag_, t.dep_, t.head.i) for t in nlp(TEXTS[2])]
    assert words[6].lemma == "study"
