"""PDF coordinates turned so that a page's text stands upright."""

from dataclasses import dataclass

Box = tuple[float, float, float, float]  # left, bottom, right, top, as PDF has them


def quarter_turns(dx: float, dy: float) -> int:
    """How far text that runs along (dx, dy) is turned, anticlockwise."""
    if abs(dx) >= abs(dy):
        return 0 if dx >= 0 else 2
    return 1 if dy > 0 else 3


@dataclass(frozen=True, slots=True)
class Frame:
    box: Box
    turns: int

    @property
    def size(self) -> tuple[float, float]:
        left, bottom, right, top = self.box
        return (top - bottom, right - left) if self.turns % 2 else (right - left, top - bottom)

    def point(self, x: float, y: float) -> tuple[float, float]:
        """From the upright page's top left corner."""
        left, bottom, right, top = self.box
        if self.turns == 0:
            return x - left, top - y
        if self.turns == 1:
            return y - bottom, x - left
        return (right - x, y - bottom) if self.turns == 2 else (top - y, right - x)

    def span(self, left: float, bottom: float, right: float, top: float) -> tuple[float, float]:
        """Where a box starts and ends along the line."""
        box = self.box
        if self.turns == 0:
            return left - box[0], right - box[0]
        if self.turns == 1:
            return bottom - box[1], top - box[1]
        return (
            (box[2] - right, box[2] - left) if self.turns == 2 else (box[3] - top, box[3] - bottom)
        )
