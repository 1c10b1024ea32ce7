from arcuate.streams import Streams


class Context:
    def __init__(self, seed: int = 0) -> None:
        self.rng = Streams(seed)
