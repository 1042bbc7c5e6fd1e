"""The streams of grains into a simulation."""

import math
import numbers

from saltation.engine.link import Link, Named
from saltation.engine.sealed import Sealed
from saltation.errors import InputError


class Feed(Sealed):
    def __init__(self, link: Link, feeds: "Feeds", name: str) -> None:
        self.name = name
        self._link, self._feeds = link, feeds
        self._seal("call set_rate(rate) to change a feed")

    def set_rate(self, rate: float) -> None:
        """From now on, in kg/s if the stream has a `mass_rate`, and else in grains a second."""
        self._feeds.index(self.name)
        if not isinstance(rate, numbers.Real) or not 0 <= rate < math.inf:
            raise InputError(f"particles.{self.name}: a rate is a number from 0 up, not {rate!r}")
        group = self._link.outline.groups.index(self.name)
        self._link.changing().set_feed_rate(group, rate)

    def __repr__(self) -> str:
        return f"<Feed {self.name}>"


class Feeds(Named[Feed]):
    """By the names of the groups that have a `stream`."""

    def __init__(self, link: Link) -> None:
        super().__init__("feeds", lambda: link.outline.feeds, lambda name: Feed(link, self, name))
