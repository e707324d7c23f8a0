import shutil

from hillock_desktop.models.manifest import manifest


def test_models_travel_to_an_offline_machine_and_damage_is_noticed(hillock, tmp_path, monkeypatch):
    stick, installed = tmp_path / "stick", tmp_path / "installed"
    assert hillock("models", "export", stick)[0] == 0
    monkeypatch.setenv("HILLOCK_MODELS", str(installed))
    assert hillock("models")[1].count("missing") == len(manifest())

    tokenizer = stick / "reader" / "tokenizer.json"
    intact = tokenizer.read_bytes()
    tokenizer.write_bytes(intact[:-1])
    status, _, error = hillock("models", "import", stick)
    assert (status, "no intact reader model" in error, installed.exists()) == (1, True, False)

    tokenizer.write_bytes(intact)
    assert hillock("models", "import", stick)[0] == 0
    assert hillock("models")[1].count("installed") == len(manifest())
    shutil.rmtree(stick)
    shutil.rmtree(installed)


def test_doctor_passes_and_names_what_is_missing(hillock, engine, tmp_path, monkeypatch):
    status, output, _ = hillock("doctor")
    assert (status, "FAILED" in output, "bind and unbind" in output) == (0, False, True)
    monkeypatch.setenv("HILLOCK_MODELS", str(tmp_path / "nowhere"))
    status, output, _ = hillock("doctor")
    assert (status, "hillock models download" in output) == (1, True)
