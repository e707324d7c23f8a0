import hashlib

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from hillock_desktop.hdc import algebra, encoding, hydra

symbols = st.text(max_size=8).map(algebra.symbol)


@given(symbols, symbols, symbols)
def test_binding_is_reversible_and_keeps_distances(a, b, c):
    assert np.array_equal(algebra.bind(algebra.bind(a, b), b), a)
    assert algebra.similarity(algebra.bind(a, c), algebra.bind(b, c)) == algebra.similarity(a, b)


@given(symbols, st.integers(1, algebra.DIMENSIONS - 1))
def test_a_shift_is_unrelated_and_reversible(a, places):
    shifted = algebra.permute(a, places)
    assert abs(algebra.similarity(a, shifted)) < 0.06
    assert np.array_equal(algebra.permute(shifted, -places), a)


@given(st.sets(st.text(max_size=4), min_size=1, max_size=9))
def test_a_bundle_resembles_its_members_and_nothing_else(names):
    members = np.stack([algebra.symbol(name) for name in names])
    bundled = algebra.bundle(members)
    assert algebra.similarity(bundled, members).min() > 0.2
    assert abs(algebra.similarity(bundled, algebra.symbol("a stranger"))) < 0.06


@given(symbols)
def test_packing_loses_nothing(a):
    assert algebra.unpack(a).shape == (10_000,)
    assert np.array_equal(algebra.from_blob(algebra.to_blob(algebra.pack(algebra.unpack(a))))[0], a)


def test_the_projection_is_the_hash_that_the_format_fixes():
    noise = hashlib.shake_256(b"hillock planes").digest(48 * algebra.DIMENSIONS)
    first_axis = np.eye(384, dtype=np.float32)[0]
    assert algebra.unpack(encoding.simhash(first_axis)).tolist() == [byte >> 7 for byte in noise[::48]]


def test_simhash_estimates_the_angle():
    a, noise = np.random.default_rng(0).normal(size=(2, 384)).astype(np.float32)
    for b in (a + 0.3 * noise, a + noise, noise):
        angle = np.arccos(a @ b / np.linalg.norm(a) / np.linalg.norm(b))
        assert abs(algebra.similarity(encoding.simhash(a), encoding.simhash(b)) - (1 - 2 * angle / np.pi)) < 0.04


@given(st.integers(0, 1000), st.lists(st.integers(1, 9), min_size=1, max_size=12))
def test_hydra_finds_what_a_plain_search_finds(seed, sizes):
    random = np.random.default_rng(seed)
    question = random.normal(size=(3, 384)).astype(np.float32)
    candidates = [encoding.compact(random.normal(size=(size, 384))) for size in sizes]
    plain = [
        [algebra.similarity(word, codes, 384).max() for codes in candidates] for word in encoding.compact(question)
    ]
    assert np.allclose(hydra.match(question, candidates).similarities, plain, atol=1e-6)


def test_a_close_call_is_decided_on_all_dimensions():
    random = np.random.default_rng(1)
    question = random.normal(size=(4, 384)).astype(np.float32)
    codes = encoding.compact(question + 2 * random.normal(size=(4, 384)))
    full = algebra.similarity(encoding.simhash(question), encoding.simhash(encoding.signs(codes))).mean()
    matches = hydra.match(question, [encoding.compact(random.normal(size=(5, 384))), codes])
    assert np.isclose(matches.gate_score(threshold=full), full)
    assert abs(matches.gate_score(threshold=0.9) - full) < hydra.SCREEN_ERROR
