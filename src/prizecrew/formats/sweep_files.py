"""A sweep's three files. It rewrites its results only while they are as it left them."""

from hashlib import file_digest, sha256
from pathlib import Path

from prizecrew.formats import files
from prizecrew.formats.resume import Checkpoint

SUFFIXES = (".results.csv", ".results.json", ".resume.json")


def files_for(study: str | Path, out: str | Path | None = None) -> list[Path]:
    """Where a sweep writes its CSV, its JSON and what it resumes from."""
    stem = Path(study).with_suffix("") if out is None else Path(out)
    if stem.is_dir() and out is not None:
        stem /= Path(study).stem
    name = stem.name.removesuffix(".csv").removesuffix(".json").removesuffix(".results")
    return [stem.parent / (name + suffix) for suffix in SUFFIXES]


class SweepFiles:
    """`earlier` is what there is to go on from."""

    def __init__(self, study: str | Path, out: str | Path | None, *, fresh: bool, overwrite: bool) -> None:
        *self._results, self._resume = files_for(study, out)
        self._study, self._overwrite = Path(study).name, overwrite
        files.require_writable(self._resume, overwrite=True)
        stored = Checkpoint.read(self._resume) if self._resume.exists() and not (fresh and overwrite) else None
        self.earlier = None if fresh else stored
        self._digests = stored.results if stored and stored.study == self._study else set()

    def require_writable(self, *others: Path | None) -> None:
        files.require_writable(*self._results, *others, overwrite=self._overwrite, own=self._wrote)

    def keep(self, checkpoint: Checkpoint) -> None:
        checkpoint.study, checkpoint.results = self._study, self._digests
        files.save(self._resume, checkpoint.text(), overwrite=True)

    def finish(self, checkpoint: Checkpoint, csv: str, json: str) -> None:
        # The byte order mark is how Excel knows UTF-8.
        contents = csv.encode("utf-8-sig"), json.encode()
        # Old and new are both noted first, so that a crash between the saves disowns neither.
        self._digests &= set(map(_digest, self._results))
        self._digests |= {sha256(content).hexdigest() for content in contents}
        self.keep(checkpoint)
        for path, content in zip(self._results, contents, strict=True):
            files.save(path, content, overwrite=self._overwrite, own=self._wrote)

    def _wrote(self, path: Path) -> bool:
        return _digest(path) in self._digests


def _digest(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return file_digest(file, sha256).hexdigest()
    except OSError:
        return None
