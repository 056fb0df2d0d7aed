"""Writes the rules files in this folder afresh: the best fixes that a default search for EMP finds."""

from pathlib import Path

import prizecrew

FOLDER, MOST = Path(__file__).parent, 3

result = prizecrew.balance("emp_battery", seed=1)
print(result)
fair = [each for each in result.candidates if not each.unfair][:MOST]
if not fair:
    raise SystemExit("Every fix proved unfair, so the files are as they were.")
for old in FOLDER.glob("*.toml"):
    old.unlink()
for letter, each in zip("abc", fair, strict=False):
    (FOLDER / f"fix-{letter}.toml").write_text(each.rules, encoding="utf-8")
