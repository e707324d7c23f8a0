"""Every model that runs in this process. Making one loads nothing; all are safe to share between threads."""

from concurrent.futures import ThreadPoolExecutor

from hillock_desktop.models.encoders import Embedder, Entailment, Reader, Reranker
from hillock_desktop.models.grammar import Grammar
from hillock_desktop.models.judge import Judge
from hillock_desktop.models.parser import Parser


class Models:
    def __init__(self) -> None:
        self.embedder = Embedder()
        self.reranker = Reranker()
        self.reader = Reader()
        self.judge = Judge()
        self.entailment = Entailment()
        self.parser = Parser()
        self.grammar = Grammar()

    def warm_up(self) -> None:
        """Load what a question needs, so that the first one does not wait."""
        with ThreadPoolExecutor(2, "load") as pool:
            for loading in [
                pool.submit(model.load) for model in (self.judge, self.embedder, self.reranker, self.reader)
            ]:
                loading.result()
