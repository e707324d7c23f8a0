"""How many sentences, as Hillock would quote them, stand letter for letter in the evaluation suites' documents."""

import argparse
import json
import runpy
from pathlib import Path

from hillock_desktop.formats.read import read
from hillock_desktop.ingest.segment import segment


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    kit = parser.parse_args().shared / "eval"
    scorer = runpy.run_path(str(kit / "score.py"))
    print("| Suite | Sentences | Grounded |\n|---|---|---|")
    for path in sorted(kit.glob("suites/*.json")):
        verdicts = []
        for name, text in json.loads(path.read_bytes()).get("documents", {}).items():
            sources = scorer["spellings"](text)
            for passage in segment(read(name, text.encode()).blocks):
                quotes = (scorer["letters"](sentence.text) for sentence in passage.sentences)
                verdicts += [any(quote in source for source in sources) for quote in quotes]
        if verdicts:
            print(f"| {path.stem} | {len(verdicts):,} | {sum(verdicts):,} |")


if __name__ == "__main__":
    main()
