"""What must hold of a chronicle, given the model of its ledger."""

from cli.render.book.chronicle import chronicle_book
from cli.render.book.timelines import timelines_book
from cli.render.chronicle import FORMATS
from cli.render.recap import messages
from projections import chronicle
from projections.stories.recap import recap

BOOKKEEPING = ("init", "session", "rule", "trigger", "moment", "paper-defining", "paper-moment")
FOOTNOTED = ("roll", "challenge", "death", "rebirth")


def is_told(kind, facts):
    if kind == "edit":
        return bool(facts.keys() & {"name", "moment", "retired"})
    return kind not in BOOKKEEPING


def sessions_of(model):
    """By event, in story order. Session 0 is the play before the first."""
    sessions, begun = {}, 0
    for number in model.order:
        begun += model.kinds[number] == "session" and number not in model.down
        sessions[number] = begun
    return sessions


def first_session(story):
    """Without a prologue, the first chapter also holds what came before it."""
    return 1 if story.chapters and story.chapters[0].session else 0


def must_tell_what_stands(story, model):
    sessions = sessions_of(model)
    standing = [n for n in model.order if n not in model.down]
    told = [(c.session or 0, each.number) for c in story.chapters for each in c.passages]
    first = first_session(story)
    assert told == [
        (max(sessions[n], first), n) for n in standing if is_told(model.kinds[n], model.facts[n])
    ]
    assert [c.session for c in story.chapters if c.session] == sorted({*sessions.values()} - {0})


def must_count_the_sheets_deaths(story, model):
    assert [member.number for member in story.cast] == list(model.sheets)
    for member in story.cast:
        on_paper = model.facts[member.number].get("deaths", 0)
        deaths = list(range(on_paper + 1, model.sheets[member.number]["deaths"] + 1))
        own = [
            each for each in story.dead if model.facts[each.number]["character"] == member.number
        ]
        assert [each.death for each in own] == deaths
        assert [life.life for life in member.lives if life.ending == "death"] == deaths


def must_footnote_what_is_gone_or_kept(story, model):
    sessions, first = sessions_of(model), first_session(story)
    footnoted = {chapter.session or 0 for chapter in story.chapters if chapter.footnotes}
    gone = [n for n in model.down if model.kinds[n] in FOOTNOTED]
    assert {max(sessions[n], first) for n in gone} <= footnoted or not story.chapters
    marks = [note.mark for chapter in story.chapters for note in chapter.footnotes]
    assert marks == list(range(1, len(marks) + 1))
    for chapter in story.chapters:
        for kept in (each for each in chapter.passages if each.kind == "turn"):
            if model.kinds[kept.number] == "rebirth":
                assert model.kept[kept.number][0] in [note.ruling for note in chapter.footnotes]


def must_be_the_same_by_itself(chapter, history):
    """Apart from its footnotes' marks."""
    (alone,) = chronicle(history, session=chapter.session).chapters
    assert [each.number for each in alone.passages] == [each.number for each in chapter.passages]
    assert [(each.ruling, each.at) for each in alone.footnotes] == [
        (each.ruling, each.at) for each in chapter.footnotes
    ]


def must_recap(session, history, footer):
    posts = messages(recap(history, session), chronicle(history, session=session), footer)
    assert footer.receipt in posts[-1]
    assert max(map(len, posts)) <= 2000


def must_render(told, keepsake):
    """A book is arranged but not typeset, which would be slow."""
    for kind in set(FORMATS) - {"pdf", "png"}:
        assert told.footer.receipt in told.document(kind)
    assert chronicle_book(told.story, told.footer, {}).parts
    assert not keepsake.timelines or timelines_book(keepsake, {}).parts
