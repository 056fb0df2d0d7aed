"""Reading and writing users' files. A file that exists is replaced only when that is asked for.

The exception is a file that its writer knows to be its own and unchanged, which `own` tells.
"""

import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from string import ascii_lowercase

from prizecrew.errors import InputError, LimitError, MalformedError, quoted

Own = Callable[[Path], bool]

MAX_FILE_BYTES = 2_000_000
# Windows replaces no file that is open, and its virus scanner opens each new one for a moment.
PAUSES = (0.02, 0.05, 0.1, 0.3, 0.5)


class ExistsError(InputError):
    """A file is in the way."""


def read_text(path: str | Path, limit: int = MAX_FILE_BYTES) -> str:
    try:
        with Path(path).open(encoding="utf-8-sig") as file:
            text = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    except UnicodeError:
        raise MalformedError(f"{path}: not UTF-8 text; save it as UTF-8 and try again") from None
    if len(text) > limit:
        raise LimitError(f"{path}: larger than the limit of {limit:,} characters")
    return text


def lettered(name: str | Path, thing: str, count: int) -> list[Path]:
    """NAME-a.toml, NAME-b.toml and so on. In a folder, they are named for the `thing` that each holds."""
    folder = Path(name).is_dir() or str(name).endswith(("/", "\\"))
    stem = Path(name) / thing if folder else Path(name).with_suffix("") if Path(name).suffix == ".toml" else name
    return [Path(f"{stem}-{letter}.toml") for letter in ascii_lowercase[:count]]


def require_writable(*paths: str | Path | None, overwrite: bool = False, own: Own | None = None) -> None:
    """Refuse what `save` would, before any long work. Every file that `overwrite` would cost is named."""
    taken = [path for path in paths if path is not None and _in_use(path)]
    if not overwrite and (others := [path for path in taken if not (own and own(Path(path)))]):
        raise _in_the_way(*others)


def save(path: str | Path, content: str | bytes, *, overwrite: bool = False, own: Own | None = None) -> None:
    """Write in one step, so that a crash leaves either the old content or the new. Permissions are kept."""
    replacing = _in_use(path)
    target = Path(os.path.realpath(path))
    with _writing(path), _removed_on_failure(target.parent / f".prizecrew-{os.urandom(4).hex()}.tmp") as draft:
        _write(draft, content.encode() if isinstance(content, str) else content, target)
        if overwrite or (replacing and own and own(Path(path))):
            _replace(draft, target)
            return
        # The name is claimed in one step, so a file that has only just appeared is safe too.
        Path(path).touch(exist_ok=False)
        with _removed_on_failure(target):
            _replace(draft, target)


def save_drawn(path: str | Path, drawn: object, *formats: str, overwrite: bool) -> str:
    """In the one of `formats` that the name ends in, which it gives. `drawn` has a method named for each."""
    if (ending := Path(path).suffix.casefold()[1:]) not in formats:
        raise MalformedError(f"{quoted(path)}: the file's name must end in .{' or .'.join(formats)}")
    require_writable(path, overwrite=overwrite)
    save(path, getattr(drawn, ending)(), overwrite=overwrite)
    return ending


def _in_the_way(*paths: str | Path) -> ExistsError:
    exists, it = ("exists", "it") if len(paths) == 1 else ("exist", "them")
    return ExistsError(
        f"{' and '.join(map(str, paths))} already {exists}; move {it}, choose another name, "
        f"or replace {it} with --overwrite (in Python, overwrite=True)"
    )


def _in_use(path: str | Path) -> bool:
    """Whether anything has that name. What even `overwrite` could not write is refused."""
    with _writing(path):
        target = Path(os.path.realpath(path))
        if not target.parent.is_dir():
            fault = f"there is no folder {Path(path).parent}"
        elif target.exists() and not target.is_file():
            fault = "it is a folder or a device, not a file"
        # A rename would not ask, and `access` lets an administrator write anything.
        elif target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            fault = "it is read-only; choose another name, or make it writable"
        elif not os.access(target.parent, os.W_OK):
            fault = "its folder is read-only"
        else:
            return os.path.lexists(path)
    raise InputError(f"{path}: cannot be written: {fault}")


@contextmanager
def _writing(path: str | Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise _in_the_way(path) from None
    except OSError as error:
        hint = "; if another program has it open, close it there" if isinstance(error, PermissionError) else ""
        raise InputError(f"{path}: cannot be written: {error.strerror}{hint}") from None


@contextmanager
def _removed_on_failure(path: Path) -> Iterator[Path]:
    try:
        yield path
    except BaseException:
        with suppress(OSError):
            path.unlink()
        raise


def _write(draft: Path, content: bytes, target: Path) -> None:
    """The draft of a file that exists is never open to more people than that file is."""
    inherits = target.exists()
    with open(draft, "xb", opener=partial(os.open, mode=0o600 if inherits else 0o666)) as file:
        if inherits:
            _copy_permissions(target, draft)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _copy_permissions(old: Path, new: Path) -> None:
    """The draft stays private if it cannot join the old file's group. A memory stick may have no permissions at all."""
    with suppress(OSError):
        if sys.platform != "win32" and sys.platform != "emscripten":
            # Only an administrator can give a file away.
            os.chown(new, old.stat().st_uid if os.geteuid() == 0 else -1, old.stat().st_gid)
        shutil.copystat(old, new)


def _replace(draft: Path, target: Path) -> None:
    for pause in PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)
