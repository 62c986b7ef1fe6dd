"""Playing at the web table: forms, refusals, repeats, and what is pushed to open pages."""

import shutil
from concurrent.futures import ThreadPoolExecutor

from cli.web.pages import PAGES
from tests.support.helpers import EXAMPLES, bodies, unguarded
from tests.support.serving import serving

LEAP = {"what": "Leapt", "target": "4", "dice": "5"}
MISS = LEAP | {"dice": "1"}


def types(moth):
    return [body["type"] for body in bodies(moth.path)[3:]]


def test_many_taps_store_one_roll(moth, table):
    pat = table.players["Pat"]
    form = pat.form("roll-2", what="Leapt", target="4")
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(pat.post, [form] * 6))
    assert types(moth).count("roll") == 1
    assert all("Ana: Leapt" in answer.text.partition("The table")[0] for answer in answers)
    assert sum("already stored as @4" in answer.text for answer in answers) == 5


def test_a_request_retried_after_a_restart_stores_nothing(ana):
    with serving() as table:
        form = table.gm.form("note", "gm", what="Rain")
        table.gm.post(form, "gm")
    with serving() as table:
        assert "already stored as @3" in table.gm.post(form, "gm").text
    assert [body["type"] for body in bodies(ana.path)] == ["init", "join", "note"]


def test_a_spent_request_with_other_play_is_refused_and_can_be_sent_again(ana):
    with serving() as table:
        form = table.gm.form("roll-2", **LEAP)
        table.gm.post(form)
    with serving() as table:
        refused = table.gm.post(form | {"what": "Swam", "dice": "2"})
        assert refused.status == 409
        assert "already stored as @3" in refused.text
        assert "Nothing was stored this time" in refused.text
        assert len(bodies(ana.path)) == 4
        again = refused.forms["roll-2"]
        assert (again["what"], again["dice"]) == (["Swam"], ["2"])
        assert "Ana: Swam Miss 2 against 4" in table.gm.post(again).text
    assert [body["type"] for body in bodies(ana.path)].count("roll") == 2


def test_how_a_form_was_sent_does_not_make_it_another_request(table):
    form = table.gm.form("roll-2", **LEAP)
    table.gm.post(form)
    resent = dict(reversed(form.items())) | {
        "stamp": "0",
        "gone": "x",
        "called": "on",
        "result": "",
    }
    assert "That was already stored as @4" in table.gm.post(resent).text


def test_a_stale_form_is_shown_afresh_with_what_was_typed(moth, table):
    pat = table.players["Pat"]
    form = pat.form("roll-2", **LEAP)
    moth("roll Ana Swam --target 4 --dice 6")
    refused = pat.post(form)
    assert (refused.status, types(moth)) == (409, ["roll", "moment"])
    assert "@4 came first: Ana: Swam" in refused.text
    assert refused.forms["roll-2"]["what"] == ["Leapt"]
    assert pat.post(refused.forms["roll-2"]).status == 200


def test_another_characters_roll_makes_no_form_stale(moth, table):
    form = table.players["Pat"].form("roll-2", **LEAP)
    moth("roll Bo Swam --target 4 --dice 6")
    assert table.players["Pat"].post(form).status == 200


def test_a_refusal_names_the_cause_and_keeps_what_was_typed(moth, table):
    for typed, cause in (
        ({"dice": "7"}, "7"),
        ({"dice": "5 2"}, "1 die"),
        ({"using": []}, "Which Defining Moments apply?"),
        ({"unaided": "on"}, "Which Defining Moments apply?"),
    ):
        page = table.players["Pat"].send("roll-2", **LEAP | typed)
        assert page.status == 422
        assert cause in page.text.partition("You wrote")[0]
        assert "--" not in page.text
        kept = page.forms["roll-2"]
        assert (kept["what"], kept["target"]) == (["Leapt"], ["4"])
    assert types(moth) == []


def test_the_odds_follow_the_form(table):
    get = table.players["Pat"].get
    assert get("odds?command=roll&who=2&using=@2&target=5").text == (
        "1 die against 5 16.7% success 16.7% mixed 66.7% miss"
    )
    assert "100.0% miss" in get("odds?command=roll&who=2&unaided=on&target=5").text
    assert get("odds?command=challenge&who=2&skill=climbing").text.startswith("1 token and 1 die")


def test_a_called_target_binds_the_player(moth, table):
    pat = table.players["Pat"]
    table.gm.does("call-2", what="Hold the door", target="6")
    assert pat.post(pat.get().called | {"target": "4"}).status == 403
    assert pat.post(pat.get().called | {"dice": "6"}).status == 200
    facts = bodies(moth.path)[3]["facts"]
    assert (facts["action"], facts["target"]) == ("Hold the door", 6)
    assert "calls for a roll" not in pat.get().text


def test_help_is_paid_only_when_offered_and_only_once(moth, table):
    pat, sam = table.players.values()
    before = moth.tokens()
    sam.does("offer-3", to="2")
    pat.does("challenge-2", what="A wall", helper="@3")
    assert moth.tokens() == [before[0] - 1, before[1] - 1]
    assert pat.send("challenge-2", what="A wall", helper="@3").status == 403


def test_calls_and_offers_lapse_when_answered_and_not_before(moth, table):
    pat, sam = table.players.values()
    moth("roll Ana Swam --target 4 --dice 6")
    sam.does("offer-3", to="2")
    table.gm.does("call-2", target="4")
    moth("undo")
    assert all(text in pat.get().text for text in ("calls for a roll", "Helpers"))
    moth("challenge Ana Climbed")
    moth("rule targets 5-6")
    assert not any(text in pat.get().text for text in ("calls for a roll", "Helpers"))


def test_a_session_that_has_begun_is_not_begun_again(moth, table):
    form = table.gm.form("session", "gm")
    moth("session")
    assert table.gm.post(form, "gm").status == 409


def test_joining_leads_to_the_new_characters_moves(table):
    assert "roll-4" in table.players["Pat"].does("join", what="Cy", moment="Woke").forms


def test_a_correction_survives_going_back_and_going_stale(moth, table):
    moth("roll Ana Leapt --target 4 --dice 1")
    page, gm = "event?n=4", table.gm
    preview = gm.does("correct-4", page, dice="6", reason="Cocked").forms[""]
    assert gm.post(preview | {"back": "on"}, page).forms["correct-4"]["reason"] == ["Cocked"]
    moth("note Rain")
    again = gm.post(preview, page)
    assert again.status == 409
    assert "miss → success. Reason: Cocked" in again.text


def test_the_preview_is_the_terminals_and_a_stale_one_is_shown_again(moth, table):
    moth.play("""
        roll Ana Leapt --target 4 --dice 1
        die Ana Fell --dice 6 --gm-dice 1
    """)
    preview = table.gm.does("undo-4", "event?n=4", reason="Cocked")
    shown, _, _ = moth("undo 4 --reason Cocked --dry-run").partition("The table's choices")
    for line in shown.splitlines()[1:]:
        assert line.strip() in preview.text
    assert "moth " not in preview.text
    moth("note Rain")
    again = table.gm.post(preview.forms[""], "event?n=4")
    assert (again.status, moth.down()) == (409, [])
    for _ in range(2):
        assert table.gm.post(again.forms[""], "event?n=4").status == 200
    assert (moth.down(), types(moth).count("undo")) == ([4, 5, 6], 1)


def test_the_gm_runs_the_whole_game(moth, table):
    gm = table.gm

    def rules(name, number, **typed):
        page = f"event?n={number}"
        assert gm.post(gm.does(f"{name}-{number}", page, **typed).forms[""], page).status == 200

    gm.does("roll-2", **MISS)
    gm.does("die-2", what="Fell", dice="1", gm_dice="6")
    gm.does("rebirth-2", choice="promote=@4", **{"as": "Fell and rose"})
    gm.does("challenge-2", what="A wall", skill="climbing", dice="1")
    gm.does("opportunity-2", benefit="information", what="A door")
    gm.does("trigger", "gm", what="A meal", tokens="1")
    gm.does("recover", "gm", names="@2", trigger="@10")
    gm.does("challenge-3", "?who=3", what="A ditch")
    gm.does("rest", "gm", names=["@2", "@3"])
    gm.does("session", "gm", what="Dawn", on="2026-03-01")
    gm.does("note", "gm", what="Rain", about="@2")
    gm.does("rule-5", "gm", value="9")
    gm.does("edit-3", "?who=3", rename="Bob", retire="on")
    table.players["Sam"].does("dispute-4", "event?n=4", reason="Too hard")
    gm.does("uphold-4", "event?n=4")
    rules("correct", 4, text="Jumped")
    rules("undo", 8)
    rules("redo", 8)
    sheet = moth.sheet("Ana")
    assert [each["text"] for each in sheet["defining_moments"]][1:] == ["Fell and rose"]
    assert "Jumped" in moth("show 4")
    assert "Bob" not in moth("sheet")
    # The roll's new wording is its moment's too.
    assert types(moth)[-6:] == ["dispute", "uphold", "correct", "correct", "undo", "redo"]
    assert moth.json("audit")["intact"]


def test_the_past_is_shown_as_it_was_or_corrected(moth, table):
    moth.play("""
        roll Ana Leapt --target 4 --dice 1
        die Ana Fell --dice 6 --gm-dice 1
        undo 4 --yes
    """)
    views = ("?at=6", "?at=6&corrected=on", "?at=5", "")
    assert ["Dead, awaiting" in table.gm.get(view).text for view in views] == [True] + [False] * 3


def test_users_text_stays_text_on_every_page(moth, table):
    text = '--x"><script>alert(1)</script><img src=x onerror=y>{{7*7}}'
    pat = table.players["Pat"]
    table.gm.does("join", what=text, player=text, moment=text, skill=text)
    pat.does("roll-2", **MISS | {"what": text})
    table.gm.does("die-2", what=text, dice="1", gm_dice="6")
    pat.does("dispute-5", "event?n=5", reason=text)
    pages = [table.gm.does("undo-5", "event?n=5", reason=text)]
    for page in ("", "?who=4", "log", "event?n=5", "deaths", "lives?who=2", "audit", "gm", "links"):
        pages.append(table.gm.get(page))
    for page in pages:
        assert text in page.text, page.url
        assert [has for tag, has in page.tags if tag in ("script", "img")] == [
            {"src": "table.js", "defer": None}
        ]


def test_every_page_of_a_real_campaign_opens_and_loads_nothing_from_elsewhere(moth):
    moth("play", EXAMPLES / "salt-road.moth")
    moth("undo 31 --yes")
    with serving() as table:
        queries = (f"event?n={n}" for n in range(1, len(bodies(moth.path)) + 1))
        for path in (*(f"{page}?who=4" for page in PAGES), "lives", *queries):
            page = table.gm.get(path)
            assert page.status == 200, path
            addresses = [has.get(key) or "" for _, has in page.tags for key in ("src", "href")]
            assert not [each for each in addresses if "//" in each]
        for path in ("event?n=999", "event?n=x", "?at=0", "?who=x", "lives?who=1", "nowhere"):
            assert table.gm.get(path).status == 404, path


def test_play_from_the_command_line_is_pushed_even_after_the_file_is_replaced(moth, table):
    with table.players["Sam"].listening() as news:
        assert next(news)["head"] == 3
        moth("roll Ana Leapt --target 4 --dice 5")
        assert "Leapt" in next(news)["html"]
        shutil.copy(moth.path, "synced.db")
        moth("note Rain --ledger synced.db")
        shutil.move("synced.db", moth.path)
        assert "Rain" in next(news)["html"]


def test_damage_is_shown_and_nothing_more_is_stored(moth, table):
    form = table.gm.form("roll-2", **LEAP)
    with unguarded(moth.path) as db:
        db.execute("UPDATE events SET body = replace(body, 'Rang', 'Sold') WHERE number = 2")
    assert table.gm.post(form).status == 503
    audit = table.players["Pat"].get("audit")
    assert audit.status == 200
    assert "@2" in audit.text
    assert "Intact" not in audit.text
    assert types(moth) == []
