"""The service behind the web table and Discord, with neither of them."""

import shutil
import threading
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

import pytest

from cli.seats import Forbidden, Seat
from cli.seats.remedies import may_use, packed, unpacked
from cli.seats.service import AnotherCampaign, Preview, Submission, TableService
from cli.seats.staleness import THROW, Basis, Stale, Subject, stamp, subject_of
from ledger import Campaign, Die, Dispute, Edit, Note, Refusal, Roll, Seal, Undo
from ledger.model.commands import Remedy
from ledger.model.dice import entered
from ledger.model.errors import RequestReused
from ledger.results import AlreadyStored

GM, PAT, SAM = Seat("Noor", gm=True), Seat("Pat"), Seat("Sam")
ANA = 2
MISS = Roll(ANA, "Leapt", 4, dice=[1])


@pytest.fixture
def campaign(moth):
    moth.play("""
        init Test
        join Ana --player Pat --moment Born
        join Bo --player Sam --moment Born
    """)
    with Campaign.open(moth.path) as campaign:
        yield campaign


@pytest.fixture
def service(campaign):
    return TableService(campaign, campaign.history().table.identity)


def shown(service, form, **more):
    """The basis of one of Ana's forms, as it would be made now."""
    subject = Subject(form, ANA)
    return Basis(subject, stamp(*service.now(), subject), **more)


def submit(service, seat, command, **more):
    return service.submit(seat, Submission(command=command, **more))


def head(service):
    return service.now()[0].head


def test_a_command_is_signed_by_its_seat_whatever_it_claims(service):
    stored = submit(service, PAT, Note("Proud", ANA, by="Noor"))
    assert [entry.by for entry in stored.entries] == ["Pat"]


@pytest.mark.parametrize("command", [MISS, Undo(3), Edit(3, rename="Beau"), Seal()])
def test_what_a_seat_may_not_do_is_neither_stored_nor_previewed(service, command):
    with pytest.raises(Forbidden):
        submit(service, SAM, command)
    assert head(service) == 3


def test_a_retry_is_stored_once_although_its_form_has_gone_stale(service):
    sending = {"request": "one", "content": "Leapt", "basis": shown(service, "roll")}
    first = submit(service, PAT, MISS, **sending)
    again = submit(service, PAT, MISS, **sending)
    assert (type(again), again.number) == (AlreadyStored, first.number)
    assert head(service) == first.history.head


def test_a_request_with_other_content_is_told_what_it_stored(service):
    submit(service, PAT, Note("Proud", ANA), request="one", content="Proud")
    with pytest.raises(RequestReused, match=r"already stored as @4: .*Proud"):
        submit(service, PAT, Note("Sad", ANA), request="one", content="Sad")
    assert head(service) == 4


def test_a_form_is_stale_only_once_what_it_depends_on_has_changed(service, campaign):
    basis = shown(service, "roll")
    campaign.execute(Roll("Bo", "Swam", 4, dice=[6]))
    first = submit(service, PAT, MISS, basis=basis)
    with pytest.raises(Stale, match=f"@{first.number} came first"):
        submit(service, GM, MISS, basis=basis)


def test_an_edit_is_stale_only_for_the_fields_that_it_sets(service, campaign):
    basis = shown(service, "edit")
    campaign.execute(Edit(ANA, rename="Anna"))
    assert submit(service, GM, Edit(ANA, player="Kim"), basis=basis).number == 5
    with pytest.raises(Stale, match="The name is now Anna"):
        submit(service, GM, Edit(ANA, rename="Ann"), basis=basis)


def test_someone_who_may_not_use_a_stale_form_is_told_that_they_may_not(service, campaign):
    basis = shown(service, "roll")
    campaign.execute(MISS)
    with pytest.raises(Forbidden):
        submit(service, SAM, MISS, basis=basis)


def test_a_ruling_is_previewed_again_if_the_ledger_moves_before_it_is_confirmed(service, campaign):
    first = submit(service, GM, Undo(3))
    assert (type(first), first.moved, head(service)) == (Preview, False, 3)
    campaign.execute(Note("Meanwhile"))
    second = submit(service, GM, Undo(3), seen=first.result.seen)
    assert (type(second), second.moved, head(service)) == (Preview, True, 4)
    assert submit(service, GM, Undo(3), seen=second.result.seen).number == 5


@pytest.mark.parametrize("command", [MISS, Dispute(3, "Too late")])
def test_what_is_never_previewed_cannot_be_turned_into_a_preview(service, command):
    assert submit(service, PAT, command, seen="something else").number == 4


def test_a_button_that_leads_to_a_preview_is_never_stale(service, campaign):
    basis = shown(service, "roll")
    campaign.execute(MISS)
    with pytest.raises(Stale):
        submit(service, GM, MISS, basis=basis)
    preview = submit(service, GM, Undo(3), basis=basis)
    stored = submit(service, GM, Undo(3), basis=basis, seen=preview.result.seen)
    assert stored.number == head(service)


def test_a_roll_for_a_withdrawn_call_is_stale(service):
    service.call(GM, ANA, 4, "Leap")
    basis = shown(service, "roll", called=True)
    service.call(GM, ANA, None, "")
    with pytest.raises(Stale, match="no longer calls"):
        submit(service, PAT, MISS, basis=basis)


def test_a_throw_for_a_withdrawn_killing_is_stale_and_not_forbidden(service, campaign):
    campaign.execute(MISS)
    service.kill(GM, Die(ANA, "Fell"))
    basis, death = shown(service, THROW), service.now()[1].answer_to_killing(ANA, entered((2,)))
    service.spare(GM, ANA)
    with pytest.raises(Stale, match="withdrawn"):
        submit(service, PAT, death, basis=basis)


def test_a_killing_is_refused_if_another_miss_has_come_since_its_form(service, campaign):
    campaign.execute(MISS)
    basis = shown(service, "die")
    later = campaign.execute(MISS)
    with pytest.raises(Stale, match=f"can kill is now @{later.number}"):
        service.kill(GM, Die(ANA, "Fell"), basis)
    assert service.now()[1].deaths == {}


def test_a_killing_is_signed_by_its_seat_whatever_it_claims(service):
    with pytest.raises(Refusal) as refused:
        service.kill(GM, Die(ANA, "Fell", by="Pat"))
    assert {remedy.command.by for remedy in refused.value.remedies} == {"Noor"}


@pytest.mark.parametrize(("target", "called"), [(4, [ANA]), (None, [])])
def test_a_call_takes_the_place_of_a_killing(service, target, called):
    service.kill(GM, Die(ANA, "Fell", story=True))
    service.call(GM, ANA, target, "Leap")
    _, pending = service.now()
    assert (list(pending.calls), pending.deaths) == (called, {})


def test_a_refused_call_spares_nobody(service, campaign):
    campaign.execute(MISS)
    service.kill(GM, Die(ANA, "Fell"))
    with pytest.raises(Refusal):
        service.call(GM, ANA, 99, "Leap")
    assert list(service.now()[1].deaths) == [ANA]


class WatchedLock:
    """Tells when a thread has to wait for it."""

    def __init__(self):
        self._lock, self.waited_for = threading.RLock(), Future()

    def __enter__(self):
        if not self._lock.acquire(blocking=False):
            self.waited_for.set_result(True)
            self._lock.acquire()

    def __exit__(self, *_):
        self._lock.release()


def test_nothing_is_stored_during_another_threads_turn(service, monkeypatch):
    lock = WatchedLock()
    monkeypatch.setattr(service, "_lock", lock)
    with ThreadPoolExecutor(1) as thread:
        with service.turn():
            other = thread.submit(submit, service, PAT, Note("Second", ANA))
            wait([other, lock.waited_for], return_when=FIRST_COMPLETED)
            first = submit(service, GM, Note("First"))
        assert (first.number, other.result().number) == (4, 5)


def test_nothing_is_done_in_another_campaign_that_takes_the_ledgers_place(service, moth):
    Campaign.create("other.db", "Other").close()
    shutil.copyfile("other.db", moth.path)
    for act in (
        service.now,
        lambda: submit(service, GM, Note("Lost")),
        lambda: service.call(GM, ANA, 4, "Leap"),
    ):
        with pytest.raises(AnotherCampaign):
            act()


def test_a_button_that_seals_is_the_gms_and_goes_stale_with_any_new_seal(service):
    remedy = unpacked(packed(Remedy("Seal the dice again", Seal())))
    assert [may_use(seat, remedy, *service.now()) for seat in (GM, PAT)] == [True, False]
    subject = subject_of(service.now()[0], remedy.command)
    basis = Basis(subject, stamp(*service.now(), subject))
    assert submit(service, GM, remedy.command, basis=basis).history.table.seal.number == 4
    with pytest.raises(Stale, match="sealed in the meantime"):
        submit(service, GM, remedy.command, basis=basis)


def test_the_word_at_a_called_death_is_the_players_and_serves_both_sides(service):
    submit(service, GM, Seal())
    submit(service, PAT, MISS)
    with pytest.raises(Refusal, match="the player's to give"):
        service.kill(GM, Die(ANA, "Fell", word="mine"))
    service.kill(GM, Die(ANA, "Fell"))
    death = submit(service, PAT, service.now()[1].answer_to_killing(ANA, None, "pike"))
    assert [side.proof.word for side in death.entries[0].event.sides.values()] == ["pike", "pike"]
