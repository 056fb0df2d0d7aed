"""Names, deleting, and everything's way out to a file and back."""

import io
import json
import tracemalloc
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

import pytest
from starlette.testclient import TestClient

from prizecrew.api.pages.yard.yard import Yard
from prizecrew.app import transfer
from prizecrew.app.carriers import carriers
from prizecrew.app.kinds import FLEET
from prizecrew.app.store import Content
from prizecrew.errors import InputError
from prizecrew.server.adapter import HttpApp
from prizecrew.server.threads import SharedStore

TESTS = Path(__file__).parents[1]
GAMES = {
    "battle": TESTS / "game/samples/battle-1.json",
    "companion": TESTS / "companion/samples/game-1.json",
    "tractor": TESTS / "tractor/samples/saved-v1.json",
}
STORED = json.loads((TESTS / "web/samples/stored-1.json").read_bytes())
RUN = {
    "asked": {"run": "playtest", "within": 0.05, "fleets": ["troll", "tibet"]},
    "outcome": {"verdict": "Troll wins 9 in 10.", "stopped": False, "result": {"battles": 10}},
}
REPORT = "<h1>Trøll</h1>\n<script>let drawn = {};</script>"


def store_of(client):
    return client.app.store


def bring(client, file):
    response = client.post("/api/import", content=file if isinstance(file, bytes) else json.dumps(file))
    assert response.status_code == 200, response.text
    return response.json()


def rename(client, id, name):
    return client.post(f"/api/saved/{id}/name", json={"name": name})


def refit(client, id, **changes):
    document = store_of(client).get(id)
    body = document.body | changes
    store_of(client).update(id, document.revision, 1, Content(body["name"], "", body))


def fleet_of(client, name):
    (entry,) = (each for each in store_of(client).entries("fleet") if each.title == name)
    return Yard(store_of(client)).fleet(FLEET.get(store_of(client), entry.id))


def listed(client):
    return sorted((entry.kind, entry.title, entry.summary, entry.changed) for entry in store_of(client).entries())


@pytest.fixture
def ids(client):
    """One of each kind. The fleet follows the design."""
    ids = {kind: bring(client, path.read_bytes())["id"] for kind, path in GAMES.items()}
    ids["design"] = bring(client, STORED["design"])["id"]
    fleet = json.dumps(STORED["fleet"]).replace("28d51440b2de", ids["design"])
    ids["fleet"] = bring(client, fleet.encode())["id"]
    ids["lab"] = store_of(client).create("lab", 1, Content("Troll against Tibet", "Troll wins 9 in 10.", RUN, [REPORT]))
    return ids


@pytest.fixture
def elsewhere(tmp_path):
    with TestClient(HttpApp(SharedStore(tmp_path / "elsewhere")), base_url="http://127.0.0.1") as client:
        yield client


@pytest.mark.parametrize("kind", [*GAMES, "lab"])
def test_a_name_heads_its_page_names_its_file_and_travels_in_it(client, elsewhere, ids, kind):
    id, usual = ids[kind], store_of(client).entry(ids[kind]).title
    assert rename(client, id, "  Zoë's <b>\n raid ").json()["title"] == "Zoë's <b> raid"
    for page in ("/", f"/{kind}/{id}"):
        assert "Zoë&#39;s &lt;b&gt; raid" in client.get(page).text
    file = client.get(f"/api/saved/{id}/export")
    assert unquote(file.headers["content-disposition"]).endswith("Zoë-s-b-raid.json")
    there = bring(elsewhere, file.content)["id"]
    assert store_of(elsewhere).entry(there).title == "Zoë's <b> raid"
    assert rename(elsewhere, there, "").json()["title"] == usual


def test_a_name_makes_no_page_stale_and_outlasts_actions(client, ids):
    rename(client, ids["companion"], "Friday")
    assert client.post(f"/api/companion/{ids['companion']}/undo", json={"revision": 1}).status_code == 200
    assert store_of(client).entry(ids["companion"]).title == "Friday"


@pytest.mark.parametrize(("name", "words"), [("x" * 81, "at most 80"), ("a\x1b[2J", "control"), (7, "must be text")])
def test_a_bad_name_is_refused_typed_or_in_a_file(client, ids, name, words):
    assert words in rename(client, ids["battle"], name).json()["error"]
    file = json.loads(GAMES["battle"].read_bytes()) | {"name": name}
    assert words in client.post("/api/import", json=file).json()["error"]


def test_designs_and_fleets_keep_their_own_naming(client, ids):
    assert "on its own page" in rename(client, ids["design"], "Imp").json()["error"]


def test_unnamed_games_are_numbered_in_every_list(client, ids):
    bring(client, GAMES["companion"].read_bytes())
    for page in ("/", "/companion"):
        assert "Companion 1<" in client.get(page).text
        assert "Companion 2<" in client.get(page).text


def test_a_fleet_is_listed_as_it_stands_and_keeps_a_deleted_design_as_last_shown(client, ids):
    refit(client, ids["design"], armour=9)
    assert "3 ships, 614 points, not legal" in client.get("/").text
    assert client.post(f"/api/saved/{ids['design']}/delete", json={"revision": 1}).status_code == 409
    assert client.post(f"/api/saved/{ids['design']}/delete", json={"revision": 2}).status_code == 200
    assert fleet_of(client, "ORC fleet").designs[0].armour == 9


def test_an_imported_lab_run_asks_again_about_the_design_that_came_with_it(client, elsewhere, ids):
    asked = {"run": "price", "within": 0.3, "subject": f"yard-{ids['design']}"}
    store_of(client).update(ids["lab"], 1, 2, Content("A price", "", RUN | {"asked": asked}, [REPORT]))
    bring(elsewhere, client.get("/api/everything").content)
    there = {entry.kind: entry.id for entry in store_of(elsewhere).entries()}
    assert elsewhere.get(f"/api/lab/{there['lab']}/asked").json()["subject"] == f"yard-{there['design']}"


def test_everything_comes_back(client, elsewhere, ids):
    rename(client, ids["battle"], "Friday")
    report = bring(elsewhere, client.get("/api/everything").content)
    assert report["lines"] == [
        "Imported 1 design, 1 fleet, 1 battle, 1 companion game, 1 tractor encounter and 1 lab run."
    ]
    assert listed(elsewhere) == listed(client)
    there = {entry.kind: entry.id for entry in store_of(elsewhere).entries()}
    assert elsewhere.get(f"/api/lab/{there['lab']}/report").text == REPORT
    for kind in GAMES:
        files = (each.get(f"/api/saved/{id[kind]}/export").json() for each, id in ((client, ids), (elsewhere, there)))
        assert next(files) | {"seed": 0} == next(files) | {"seed": 0}
    refit(elsewhere, there["design"], armour=1)
    assert fleet_of(elsewhere, "ORC fleet").designs[0].armour == 1


def test_a_fleet_comes_back_with_the_house_rules_of_a_deleted_design(client, elsewhere):
    ship = 'name = "Lamp"\nmass = 20\nhull = 6\nthrust = 4\nsystems = ["class 1 house graser (all)"]'
    rules = (TESTS.parent / "examples" / "weapons.toml").read_text("utf-8")
    lamp = client.post("/api/shipyard", json={"text": ship, "house": rules}).json()["id"]
    client.post("/api/shipyard", json={"picks": [{"ref": f"yard-{lamp}"}], "fleet": True})
    bring(elsewhere, client.get("/api/everything").content)
    design, fleet = (elsewhere.get("/api/shipyard/choices").json()[sort][0] for sort in ("designs", "fleets"))
    assert elsewhere.get(f"/api{design['url']}").json()["draft"]["house"] == rules
    assert elsewhere.post(f"/api/saved/{design['url'].rpartition('/')[2]}/delete", json={"revision": 1}).is_success
    assert elsewhere.get(f"/api{fleet['url']}").json()["draft"]["ships"][0]["design"]["house"] == rules


def test_importing_twice_or_back_again_adds_nothing(client, elsewhere, ids):
    file = client.get("/api/everything").content
    bring(elsewhere, file)
    for where, again in [(client, file), (elsewhere, file), (client, elsewhere.get("/api/everything").content)]:
        assert bring(where, again)["lines"] == ["Imported nothing.", "6 items were already here."]
    there = {entry.kind: entry.id for entry in store_of(elsewhere).entries()}
    elsewhere.post(f"/api/companion/{there['companion']}/undo", json={"revision": 1})
    refit(elsewhere, there["design"], armour=1)
    rename(elsewhere, there["battle"], "Friday")
    assert bring(elsewhere, file)["added"] == {}


def test_games_that_look_alike_all_come_in(client, elsewhere):
    for _ in range(3):
        store_of(client).create("lab", 1, Content("A run", "", RUN, [REPORT]))
    file = client.get("/api/everything").content
    assert [bring(elsewhere, file)["added"] for _ in range(2)] == [{"lab": 3}, {}]


def test_what_has_changed_since_is_kept_and_the_import_takes_a_free_name(client, ids):
    rename(client, ids["companion"], "Friday")
    file = client.get("/api/everything").content
    client.post(f"/api/companion/{ids['companion']}/undo", json={"revision": 1})
    refit(client, ids["design"], armour=1)
    before = [store_of(client).get(id) for id in ids.values()]
    assert bring(client, file)["renamed"] == [
        ["Gargoyle variant", "Gargoyle variant imported"],
        ["ORC fleet", "ORC fleet imported"],
        ["Friday", "Friday (2)"],
    ]
    assert [store_of(client).get(id) for id in ids.values()] == before
    assert [fleet_of(client, name).designs[0].armour for name in ("ORC fleet", "ORC fleet imported")] == [1, 2]
    assert bring(client, file)["added"] == {}


def test_no_design_takes_the_name_of_a_class_or_of_another_in_the_file(client):
    lines = [{"format": "prizecrew everything", "version": 1, "items": 3}]
    lines += [{"kind": "design", "file": STORED["design"] | {"name": "Troll", "hull": hull}} for hull in (9, 10, 11)]
    renamed = bring(client, "\n".join(map(json.dumps, lines)).encode())["renamed"]
    assert [new for _, new in renamed] == ["Troll imported", "Troll imported 2", "Troll imported 3"]


def test_a_fleet_alone_is_exported_as_it_is_shown(client, elsewhere, ids):
    refit(client, ids["design"], armour=1)
    bring(elsewhere, client.get(f"/api/saved/{ids['fleet']}/export").content)
    assert fleet_of(elsewhere, "ORC fleet").designs[0].armour == 1


@pytest.mark.parametrize("kind", ["design", "fleet", "lab"])
def test_a_design_fleet_or_run_that_is_already_here_is_only_opened(client, ids, kind):
    assert bring(client, client.get(f"/api/saved/{ids[kind]}/export").content)["id"] == ids[kind]


def test_a_lab_run_as_the_first_release_exported_it(client):
    assert "Troll wins 9 in 10." in client.get(f"/api/lab/{bring(client, RUN)['id']}/report").text


def test_the_first_version_of_the_format_imports(client):
    report = bring(client, (TESTS / "web/samples/everything-1.jsonl").read_bytes())
    assert (len(report["added"]), report["failed"]) == (6, [])


def test_an_item_that_cannot_be_read_is_named_and_the_rest_come_in(client, elsewhere, ids):
    for kind in GAMES:
        rename(client, ids[kind], f"My {kind}")
    first, design, fleet, battle, companion, tractor, _ = client.get("/api/everything").content.splitlines()
    design = design.replace(b'"kind":"design"', b'"kind":"campaign"')
    battle = battle.replace(b'"turns":[', b'"turns":[7,')
    report = bring(elsewhere, b"\r\n".join([first, design, fleet, battle, companion[:900], b"", tractor]))
    assert report["added"] == {"fleet": 1, "tractor": 1}
    expected = ["'Gargoyle variant' (this release", "'My battle' (", "'My companion' (line 5: ", "1 more item"]
    assert [failure[: len(start)] for failure, start in zip(report["failed"], expected, strict=True)] == expected
    assert fleet_of(elsewhere, "ORC fleet").designs[0].name == "Gargoyle variant"


def test_a_later_version_is_refused(client):
    response = client.post("/api/import", json={"format": "prizecrew everything", "version": 2, "items": 0})
    assert "this release reads 1" in response.json()["error"]


def test_the_limit_is_for_each_item_and_not_for_the_file(client, elsewhere, ids, monkeypatch):
    file = client.get("/api/everything").content
    longest = max(map(len, file.splitlines(keepends=True)))
    with monkeypatch.context() as patch:
        patch.setattr("prizecrew.api.pages.backups.MAX_SAVE_BYTES", longest - 200)
        report = transfer.import_file(carriers(store_of(elsewhere)), io.BytesIO(file), "it")
    assert (len(report.added), len(report.failed)) == (5, 1)
    assert "larger than the limit" in report.failed[0]
    padded = file.replace(b"\n", b"\n" + b" " * 9_000_000 + b"\n")
    assert sum(bring(elsewhere, padded)["added"].values()) == 1


def test_everything_holds_no_secret(client, ids):
    store = store_of(client)
    id = client.post("/api/battle", json={"fleets": ["troll", "tibet"], "mode": "friend"}).json()["id"]
    waiting = client.post("/api/battle", json={"fleets": ["troll", "tibet"], "mode": "friend"}).json()["id"]
    seat = client.post(client.get(f"/api/battle/{id}/invitation").json()["link"]).json()["url"]
    before = json.loads(client.get("/api/everything").content.splitlines()[4])["file"]
    revision = client.get(f"{seat}/view").json()["revision"]
    assert client.post(f"{seat}/answer", json={"revision": revision, "answer": ["P2-1"]}).status_code == 200
    secrets = [store.secret("lan key"), seat.rpartition("/")[2], store.get(waiting).body["seating"]["invitation"]]
    secrets += [str(store.get(each).body["seed"]) for each in (id, ids["companion"], ids["tractor"])]
    file = client.get("/api/everything").text
    assert [secret for secret in secrets if secret in file] == []
    item = json.loads(file.splitlines()[4])
    assert (item["id"], item["file"]) == (id, before)


def test_the_command_line_exports_and_imports_with_no_server(client, ids, cli, tmp_path):
    file, folder = tmp_path / "all.jsonl", store_of(client).path.parent
    assert cli("serve", "--data", folder, "--export", file).out.startswith("Exported 1 design, 1 fleet")
    assert "already exists" in cli("serve", "--data", folder, "--export", file).err
    onto_the_store = ("--export", folder / "prizecrew.sqlite", "--overwrite")
    assert "where the games are kept" in cli("serve", "--data", folder, *onto_the_store).err
    assert len(cli("serve", "--data", tmp_path / "new", "--import", file, "--json").json["added"]) == 6
    assert "nothing is saved in" in cli("serve", "--data", tmp_path / "typo", "--export", tmp_path / "b").err
    assert "cannot be read" in cli("serve", "--data", folder, "--import", tmp_path / "absent").err
    assert "serve --import" in cli("show", file).err
    file.write_bytes(file.read_bytes()[:-20])
    cut = cli("serve", "--data", tmp_path / "other", "--import", file)
    assert (cut.code, "Not imported: 'Troll against Tibet'" in cut.out) == (2, True)


def many(piece):
    return b",".join([piece] * (6_000_000 // (len(piece) + 1)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "key"),
    [("battle", "turns"), ("battle", "events"), ("companion", "steps"), ("tractor", "rounds"), ("tractor", "events")],
)
@pytest.mark.parametrize("piece", [b"[]", b'"abcdefgh"', b'{"abcdefghijklmnopqrstuvwxyz":0}'])
def test_junk_in_a_real_game_is_refused_in_memory_proportionate_to_its_size(client, kind, key, piece):
    good = json.dumps(json.loads(GAMES[kind].read_bytes()), separators=(",", ":")).encode()
    bring(client, good)
    junk = good.replace(f'"{key}":['.encode(), f'"{key}":['.encode() + many(piece) + b",", 1)
    tracemalloc.start()
    with suppress(InputError):
        transfer.import_file(carriers(store_of(client)), io.BytesIO(junk), "it")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * len(junk)
    assert len(store_of(client).entries()) == 1


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("/api/battle", b'{"side": 2}', "side: must be 0 or 1, not '2'"),
        ("/api/battle", b'{"seed": "x"}', "seed: must be a whole number, not 'x'"),
        ("/api/battle", b'{"seed": -1}', "seed: must be at least 0, not '-1'"),
        ("/api/battle", b'{"rules": {"options": {"emp_cap": []}}}', "rules options emp cap: must be text, not a list"),
        ("/api/battle", b"{oops", "that request could not be read; reload the page and try again"),
        ("/api/lab", b'{"run": "price"}', "within: must be given"),
        ("/api/import", b"", "that file: not a game saved by Prize Crew; it is empty"),
        ("/api/import", b'{"a": 1,\n oops}', "that file: it is damaged near character 2 of line 2"),
        ("/api/import", b'{"a": 1e999}', "that file: it is damaged: it holds an impossible number"),
        ("/api/import", b'{"a": [', "that file: it stops part of the way through; it may not have been copied in full"),
    ],
)
def test_refusals_are_in_our_own_words(client, path, body, message):
    response = client.post(path, content=body, headers={"content-type": "application/json"})
    assert (response.status_code, response.json()["error"]) == (400, message)


@pytest.mark.parametrize("sample", ["game/samples/battle-1.json", "companion/samples/game-1.json"])
def test_a_backup_in_an_earlier_format_does_not_bring_a_game_twice(client, sample):
    file = json.loads((TESTS / sample).read_bytes())
    entry = store_of(client).entry(bring(client, file)["id"])
    heading = {"format": "prizecrew everything", "version": 1, "items": 1}
    backup = "\n".join(map(json.dumps, [heading, {"kind": entry.kind, "begun": entry.begun, "file": file}]))
    assert (file["version"], bring(client, backup.encode())["already_here"]) == (1, 1)
