"""The language models to choose from, and which one is chosen."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from hillock_desktop.domain.errors import BadRequest, ModelError
from hillock_desktop.domain.llm import LanguageModel, Origin
from hillock_desktop.domain.locations import data_folder, models_folder, resources
from hillock_desktop.models import bundle
from hillock_desktop.models.download import Progress, fetch

FOLDER = "llm"  # in the models' folder, and in the bundle
_OLLAMA_WEIGHTS = "application/vnd.ollama.image.model"


def catalogue() -> list[LanguageModel]:
    """The first is the recommended one."""
    entries = json.loads((resources() / "llms.json").read_bytes())
    return [LanguageModel(origin=Origin.CATALOGUE, installed=_downloaded(e["source"]).is_file(), **e) for e in entries]


def choices() -> list[LanguageModel]:
    """Includes the user's own file while that is the chosen one."""
    known = [*_bundled(), *catalogue(), *_held_by_ollama()]
    chosen = Path(_chosen_name())
    return [*known, _own_file(chosen)] if chosen.is_absolute() and chosen.is_file() else known


def current() -> LanguageModel | None:
    """The chosen model or, while that is not there, one of Hillock's own that is."""
    installed, name = [model for model in choices() if model.installed], _chosen_name()
    fallbacks = (model for model in installed if model.origin is not Origin.OLLAMA)
    return next((model for model in installed if model.name == name), next(fallbacks, None))


def find(name: str) -> LanguageModel:
    for model in choices():
        if name.casefold() in (model.name.casefold(), model.name.casefold().removesuffix(":latest")):
            return model
    path = Path(name).expanduser()
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError as error:
        names = ", ".join(model.name for model in choices())
        raise BadRequest(f"There is no language model or readable file named {name}. Choose from: {names}.") from error
    if magic != b"GGUF":
        raise BadRequest(f"{path.name} is not a GGUF file.")
    return _own_file(path.absolute())


def remember(model: LanguageModel) -> None:
    data_folder().mkdir(parents=True, exist_ok=True)
    _choice_file().write_bytes(os.fsencode(model.name))


def download(model: LanguageModel, progress: Progress) -> None:
    """The file is checked against the checksum that the hub publishes for it."""
    import huggingface_hub as hub

    repository, _, file = model.source.rpartition("/")
    url = hub.hf_hub_url(repository, file)
    try:
        published = hub.get_hf_file_metadata(url, token=False)
    except Exception as error:  # the hub's client passes on the errors of whichever HTTP library it uses
        raise ModelError(
            f"Could not reach {model.name} on huggingface.co. Check the connection, or choose a GGUF file."
        ) from error
    fetch(
        url,
        _downloaded(model.source),
        published.etag or "",
        published.size or model.size,
        lambda _name, done, total: progress(f"Downloading {model.name}", done, total),
    )


def file_of(model: LanguageModel) -> Path:
    """llama.cpp wants a file of its own, so the built-in model is unpacked here, on its first use."""
    if model.origin is Origin.BUNDLED:
        return bundle.cached(model.source, models_folder())
    return _downloaded(model.source) if model.origin is Origin.CATALOGUE else Path(model.source)


def _choice_file() -> Path:
    return data_folder() / "llm.txt"


def _chosen_name() -> str:
    return os.fsdecode(_choice_file().read_bytes()).strip() if _choice_file().is_file() else ""


def _downloaded(source: str) -> Path:
    return models_folder() / FOLDER / source.rpartition("/")[2]


def _own_file(path: Path) -> LanguageModel:
    return LanguageModel(str(path), Origin.FILE, str(path), path.stat().st_size)


def _bundled() -> list[LanguageModel]:
    return [LanguageModel(Path(name).stem, Origin.BUNDLED, name, bundle.size(name)) for name in bundle.names(FOLDER)]


def _held_by_ollama() -> Iterator[LanguageModel]:
    """Ollama keeps plain GGUF files under their hashes, and a manifest for each at host/owner/model/tag."""
    usual = Path.home() / ".ollama" / "models", Path("/usr/share/ollama/.ollama/models")
    for root in [Path(moved)] if (moved := os.environ.get("OLLAMA_MODELS")) else usual:
        for manifest in sorted(root.glob("manifests/*/*/*/*")) if os.access(root, os.R_OK) else ():
            try:
                layers = json.loads(manifest.read_bytes())["layers"]
                [digest] = (layer["digest"] for layer in layers if layer["mediaType"] == _OLLAMA_WEIGHTS)
                blob = root / "blobs" / digest.replace(":", "-")
                size = blob.stat().st_size
            except (OSError, ValueError, KeyError, TypeError):
                continue  # a cloud model, or one that is half pulled
            owner, name, tag = manifest.parts[-3:]
            yield LanguageModel(f"{owner}/{name}:{tag}".removeprefix("library/"), Origin.OLLAMA, str(blob), size)
