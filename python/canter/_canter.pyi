from typing import Any, BinaryIO, Literal

import numpy as np
from numpy.typing import NDArray

MAX_SIDE: int
VERSION: str

class OffBoard(Exception): ...

class Board:
    def __init__(
        self, size: tuple[int, int], piece: str, blockers: NDArray[np.int64], landing: str | None
    ) -> None: ...
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def piece(self) -> str: ...
    @property
    def landing(self) -> Literal["allowed", "blocked"]: ...
    @property
    def blockers(self) -> NDArray[np.int32]: ...
    def distances(self, start: NDArray[np.int64]) -> NDArray[np.int32]: ...
    def answer(
        self,
        question: str,
        starts: NDArray[np.int64],
        ends: NDArray[np.int64],
        blocked: NDArray[np.uint8] | None,
        threads: int | None,
    ) -> Any: ...

class Format:
    @staticmethod
    def named(name: str) -> Format: ...
    @staticmethod
    def load(path: str) -> Format: ...

def solve(
    text: bytes, out: BinaryIO, format: Format | None, landing: str | None, threads: int | None
) -> int: ...
