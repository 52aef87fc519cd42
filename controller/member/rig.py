"""A copy of a table's wiring and calibration, which the hub keeps for a spare Pi."""

import base64
import re
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field

from controller.stored import write_whole
from controller.table.file import TableFile

VERSION = 1
LARGEST_FILES = 128 * 1024
TABLE_FILE = "table.toml"

FileName = Annotated[str, Field(pattern=r"^\d{1,2}-[A-Za-z0-9_.-]{1,100}$")]


class Rig(BaseModel, defer_build=True):
    version: int = VERSION
    table_file: dict[str, Any]
    """Its keys, but for [hub] and [server], which belong to the Pi."""
    files: dict[FileName, str]
    """In base64."""

    @classmethod
    def of(cls, file: TableFile) -> Self:
        """Raises ValueError or OSError."""
        wanted = {"version", "table", "rules", "chips", "devices"}
        keys = file.keys.model_dump(mode="json", include=wanted, exclude_none=True)
        paths: dict[str, Path] = {}
        for index, (device, wiring) in enumerate(zip(keys["devices"], file.wiring, strict=True)):
            for key, value in wiring.driver.settings:
                if isinstance(value, Path) and value.is_file():
                    device[key] = f"{index}-" + re.sub(r"[^\w.-]", "_", value.name, flags=re.A)
                    paths[device[key]] = value
        if sum(path.stat().st_size for path in paths.values()) > LARGEST_FILES:
            raise ValueError(f"its files come to over {LARGEST_FILES // 1024} KiB")
        files = {name: base64.b64encode(path.read_bytes()).decode() for name, path in paths.items()}
        return cls(table_file=keys, files=files)

    def unpack(self, folder: Path) -> None:
        """Raises ValueError or OSError."""
        # Imported here, because only a spare needs it.
        import tomli_w

        if self.version > VERSION:
            raise ValueError(f"it is version {self.version}, from a newer Feltline: upgrade")
        folder.mkdir(exist_ok=True)
        for name, content in self.files.items():
            write_whole(folder / name, base64.b64decode(content))
        try:
            write_whole(folder / TABLE_FILE, tomli_w.dumps(self.table_file).encode())
        except TypeError:
            raise ValueError("it is not a table file") from None
