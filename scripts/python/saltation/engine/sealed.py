"""Refuses an assignment that Python would accept and the run would never see."""


class Sealed:
    """Once `_seal` has been called, only names that begin with an underscore can be assigned."""

    _cure: str | None = None

    def _seal(self, cure: str) -> None:
        """The cure says how to change the run instead. `NAME` in it stands for the attribute."""
        self._cure = cure

    def __setattr__(self, name: str, value: object) -> None:
        if self._cure and not name.startswith("_"):
            raise AttributeError(f'"{name}" cannot be assigned; {self._cure.replace("NAME", name)}')
        super().__setattr__(name, value)
