"""The fields of a simulation's grains, on the host and on its device."""

from collections.abc import KeysView
from typing import Any

import numpy as np

from saltation.arrays import Array
from saltation.engine.link import Link, Named
from saltation.errors import InputError

#: DLPack's kinds of device.
CPU, CUDA = 1, 2


class DeviceArray:
    """A field of this rank's grains as it was at one step, for `from_dlpack` of any library.

    All arrays that are made of it share its memory, which lasts as long as any of them does.
    """

    def __init__(self, loan: Any, device: tuple[int, int]) -> None:
        self._loan, self._device = loan, device
        self.shape: tuple[int, ...] = tuple(loan.shape())
        self.dtype = np.dtype(loan.dtype())

    def __dlpack_device__(self) -> tuple[int, int]:
        return self._device

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        """The values are complete already, so any stream may read them."""
        if copy or (dl_device is not None and tuple(dl_device) != self._device):
            raise BufferError(f"this array is on {name_of(self._device)}, and makes no copies")
        return self._loan.capsule()

    def __repr__(self) -> str:
        return f"<DeviceArray {self.shape} of {self.dtype} on {name_of(self._device)}>"


def name_of(device: tuple[int, int]) -> str:
    kind, index = device
    return {CPU: "cpu", CUDA: f"cuda:{index}"}.get(kind, "another device")


class Grains(Named[Array]):
    """Arrays by name, in SI units and in order of id. Each is a copy: assign to change the run."""

    def __init__(self, link: Link) -> None:
        super().__init__("particles", lambda: link.outline.fields, self._of_all_ranks)
        self._link = link
        self._seal('write particles["NAME"] = values to set a field of the grains')

    @property
    def count(self) -> int:
        """Of the grains on all ranks."""
        return len(self._link.once("ids", lambda: self["id"])) if "id" in self else 0

    def __len__(self) -> int:
        raise TypeError("write particles.count for the grains, or list(particles) for the fields")

    def keys(self) -> KeysView[str]:
        return dict.fromkeys(self._names()).keys()

    @property
    def groups(self) -> list[str]:
        """The names that the field `group` counts through."""
        return list(self._link.outline.groups)

    def __setitem__(self, name: str, values: Any) -> None:
        """Takes a row for each grain, or one for all. Every rank must give the same."""
        self.index(name)
        ids = self._link.once("ids", lambda: self["id"])
        shape = (len(ids), 3) if name in ("position", "velocity", "spin") else ids.shape
        try:
            rows = np.broadcast_to(np.asarray(values, dtype=np.float64), shape)
        except (TypeError, ValueError) as error:
            raise InputError(
                f"the grains' {name} takes numbers that fit {shape}: {error}"
            ) from None
        if self._link.outline.ranks > 1:
            rows = rows[np.searchsorted(ids, self._fetch("id", of_all_ranks=False))]
        self._link.changing().set_from_host(name, np.ascontiguousarray(rows))

    def on_device(self, name: str) -> DeviceArray:
        """A field of this rank's grains, in order of id. It never passes through the host."""
        self.index(name)
        return DeviceArray(self._link.handle.lend(name), self._link.outline.device)

    def set_on_device(self, name: str, array: Any) -> None:
        """Sets a field from an array on the device, with the rows that `on_device` has."""
        self.index(name)
        outline = self._link.outline
        if not hasattr(array, "__dlpack__") or tuple(array.__dlpack_device__()) != outline.device:
            raise InputError(f"set_on_device takes a DLPack array on {name_of(outline.device)}")
        # Its library then makes our stream wait for whatever still writes to it.
        stream = {"stream": outline.stream} if outline.device[0] == CUDA else {}
        self._link.changing().set_from_device(name, array.__dlpack__(**stream))

    def _fetch(self, name: str, of_all_ranks: bool) -> Array:
        data, dtype, components = self._link.handle.fetch(name, of_all_ranks)
        values = np.frombuffer(data, dtype)
        return values.reshape(-1, components) if components > 1 else values

    def _of_all_ranks(self, name: str) -> Array:
        values = self._fetch(name, of_all_ranks=True)
        if self._link.outline.ranks == 1:
            return values
        return values[self._link.once("order", lambda: np.argsort(self._fetch("id", True)))]
