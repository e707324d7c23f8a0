"""The installed models: a folder for each, which appears whole, with a receipt of its files' checksums."""

import json
import shutil
from pathlib import Path

from hillock_desktop.domain.errors import ModelError
from hillock_desktop.domain.locations import models_folder
from hillock_desktop.models import bundle
from hillock_desktop.models.download import Progress, checksum, fetch, no_progress
from hillock_desktop.models.manifest import Model, RemoteFile, manifest

RECEIPT = "receipt.json"


def missing() -> list[Model]:
    if bundle.archive():
        return []
    return [model for model in manifest().values() if not _receipt(model, models_folder())]


def damaged() -> list[Model]:
    """Installed models whose files differ from their receipt. Reads every byte."""
    if bundle.archive():
        return [model for model in manifest().values() if not all(map(bundle.is_intact, bundle.names(model.name)))]
    absent = missing()
    return [model for model in manifest().values() if model not in absent and not _is_intact(model, models_folder())]


def folder(name: str) -> Path:
    if bundle.archive():
        for file in bundle.names(name):
            bundle.cached(file, models_folder())
    elif not _receipt(manifest()[name], models_folder()):
        raise ModelError(f"The {name} model is not installed. Run `hillock models download`.")
    return models_folder() / name


def source(name: str, file: str) -> Path | bytes:
    """One file of a model, for a runtime to load."""
    return bundle.read(f"{name}/{file}") if bundle.archive() else folder(name) / file


def download(progress: Progress = no_progress) -> None:
    """Install every model that is missing or damaged."""
    wanted = missing() + damaged()
    if wanted and bundle.archive():
        raise ModelError(bundle.DAMAGED)
    total, before = sum(file.size for model in wanted for file in model.files), 0
    for model in wanted:
        from hillock_desktop.models.assembly import assemble

        downloads = models_folder() / "downloads" / model.name
        for file in model.files:

            def report(_name: str, done: int, _size: int, name: str = model.name, before: int = before) -> None:
                progress(f"Downloading the {name} model", before + done, total)

            fetch(_url(model, file), downloads / file.name, file.sha256, file.size, report)
            before += file.size
        progress(f"Preparing the {model.name} model", before, total)
        staged = _staging_folder(model)
        assemble(model, downloads, staged)
        files = {path.relative_to(staged).as_posix(): checksum(path) for path in staged.rglob("*") if path.is_file()}
        (staged / RECEIPT).write_text(json.dumps({"edition": model.edition, "files": files}), encoding="utf-8")
        _publish(model, staged)
        shutil.rmtree(downloads)


def export_to(target: Path) -> None:
    if target.resolve() == models_folder().resolve():
        raise ModelError(f"{target} is where the models are installed. Name another folder.")
    for name in manifest():
        if bundle.archive():
            for file in bundle.names(name):
                bundle.cached(file, target)
        else:
            shutil.copytree(folder(name), target / name, dirs_exist_ok=True)


def import_from(origin: Path) -> None:
    """Install what `export_to` wrote. Nothing changes unless all of it checks out."""
    if bundle.archive():
        raise ModelError("This copy of Hillock has its models built in, so there is nothing to import.")
    for model in manifest().values():
        if not _is_intact(model, origin):
            raise ModelError(
                f"{origin} has no intact {model.name} model for this version. "
                "Run `hillock models export FOLDER` again with the same version of Hillock."
            )
    for model in manifest().values():
        _publish(model, shutil.copytree(origin / model.name, _staging_folder(model)))


def _url(model: Model, file: RemoteFile) -> str:
    if model.graphs:
        return f"https://huggingface.co/{model.source}/resolve/{model.revision}/{file.name}"
    from rattler import Channel

    return f"{Channel(model.source.partition('/')[0]).base_url}noarch/{file.name}"


def _receipt(model: Model, root: Path) -> dict[str, str]:
    """Each file's checksum; empty where this edition of the model is not there."""
    try:
        receipt = json.loads((root / model.name / RECEIPT).read_bytes())
        return dict(receipt["files"]) if receipt["edition"] == model.edition else {}
    except (OSError, ValueError, KeyError):
        return {}


def _is_intact(model: Model, root: Path) -> bool:
    files = {root / model.name / name: expected for name, expected in _receipt(model, root).items()}
    return bool(files) and all(path.is_file() and checksum(path) == expected for path, expected in files.items())


def _staging_folder(model: Model) -> Path:
    staged = models_folder() / f"{model.name}.new"
    shutil.rmtree(staged, ignore_errors=True)
    staged.parent.mkdir(parents=True, exist_ok=True)
    return staged


def _publish(model: Model, staged: Path) -> None:
    shutil.rmtree(models_folder() / model.name, ignore_errors=True)
    staged.rename(models_folder() / model.name)
