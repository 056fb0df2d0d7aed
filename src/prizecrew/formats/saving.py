"""Writing users' files: a save never leaves half a file."""

import os
from contextlib import suppress
from pathlib import Path

from prizecrew.errors import InputError


def save(path: str | Path, content: str | bytes) -> None:
    """Replace the file in one step, so that a crash leaves either the old content or the new."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".prizecrew-{os.urandom(4).hex()}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"{path}: cannot be written: it is a folder or a device, not a file")
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
