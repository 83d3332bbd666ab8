"""Writing a file so that a crash leaves either the old one or the new one, whole."""

import os
import secrets
from pathlib import Path


def write_atomically(file: Path, data: bytes) -> None:
    """Raises `OSError`, and then leaves `file` as it was. A link keeps pointing where it did."""
    file = file.resolve()
    draft = file.with_name(f".{file.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
