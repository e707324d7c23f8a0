"""The real weights are not fetched here: fastcoref's own loading code runs on a tiny checkpoint that the test makes."""

import pytest

from hillock_desktop.domain.errors import ModelError
from hillock_desktop.models import fastcoref

TEXT = "Acme Ltd grew quickly. They opened a plant."


def checkpoint(folder, bias):
    """Every word is a mention, and the sign of `bias` says whether all of them corefer or none does."""
    import torch
    from fastcoref.coref_models.modeling_fcoref import FCorefModel
    from tokenizers import ByteLevelBPETokenizer
    from transformers import RobertaConfig, RobertaTokenizerFast

    folder.mkdir()
    words = ByteLevelBPETokenizer(add_prefix_space=True)
    words.train_from_iterator([TEXT], min_frequency=1, special_tokens=["<s>", "<pad>", "</s>", "<unk>", "<mask>"])
    RobertaTokenizerFast(*words.save_model(str(folder)), add_prefix_space=True).save_pretrained(folder)
    head = {"max_span_length": 1, "top_lambda": 1.0, "ffnn_size": 8, "dropout_prob": 0.0, "max_segment_len": 512}
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    model = FCorefModel(RobertaConfig(vocab_size=400, max_position_embeddings=520, coref_head=head, **sizes))
    with torch.no_grad():
        for name, parameter in model.named_parameters():
            if "classifier" in name:
                parameter.zero_()
        model.mention_start_classifier.bias.fill_(bias)
    model.save_pretrained(folder)
    return folder


@pytest.mark.parametrize(("bias", "expected"), [(5, {"They": "Acme Ltd"}), (-5, {})])
def test_the_checkpoint_decides_what_a_pronoun_means(read, tmp_path, monkeypatch, bias, expected):
    pytest.importorskip("fastcoref")
    monkeypatch.setenv(fastcoref.VARIABLE, str(checkpoint(tmp_path / "tiny", bias)))
    assert read(TEXT).mentions == expected


def test_a_folder_without_a_checkpoint_is_named(read, tmp_path, monkeypatch):
    monkeypatch.setenv(fastcoref.VARIABLE, str(tmp_path))
    with pytest.raises(ModelError, match="holds no fastcoref checkpoint"):
        read(TEXT)
