// Looking for this device's throws again, once the ledger has done anything but grow.

const resultText = ({ outcome, faces }) => (faces ? `${outcome} (${faces})` : outcome);
const isSought = (attempt) => "sought" in attempt;
// A merge gives new numbers, to a throw and perhaps to its character.
const isSameThrow = (attempt, stored) =>
  attempt.stored.identity === identityOf(stored) && (stored.merged || attempt.stored.character === stored.character);

function noteUpsets() {
  const upsets = witness.read()?.upsets ?? [];
  if (upsets.length <= (notebook.read().upsets ?? 0)) return;
  notebook.change((notes) => {
    for (const { unchanged, head } of upsets.slice(notes.upsets ?? 0)) {
      for (const each of notes.tries.filter((each) => each.stored && (each.gone || each.number > unchanged))) {
        each.sought = Math.min(unchanged, each.number - 1, each.sought ?? Infinity);
        each.place = Math.min(each.number, head + 1);
        delete each.candidate;
      }
    }
    notes.upsets = upsets.length;
  });
}

// A throw that is gone is sought until the same character's next is stored, which stands in its place.
function seek(tries, { throws, through, more }) {
  const known = tries.filter((each) => each.stored);
  const changed = [];
  for (const attempt of known.filter(isSought)) {
    const unread = throws.filter((each) => each.number > attempt.sought);
    const same = unread.find((each) => isSameThrow(attempt, each));
    if (same) {
      if (attempt.gone) changed.push(attempt);
      attempt.number = same.number;
      for (const note of ["sought", "place", "gone", "instead", "candidate"]) delete attempt[note];
      continue;
    }
    const isTaken = (stored) =>
      known.some((each) => (isSought(each) && isSameThrow(each, stored)) || each.candidate?.number === stored.number);
    const next = unread.find((each) => each.number >= attempt.place && each.kind === attempt.kind && each.character === attempt.character && !isTaken(each));
    attempt.candidate ??= next && { number: next.number, outcome: next.outcome, faces: next.faces };
    attempt.sought = Math.max(attempt.sought, through);
    if (more) continue;
    const { candidate, instead } = attempt;
    if (!attempt.gone || (candidate && JSON.stringify(candidate) !== JSON.stringify(instead))) changed.push(attempt);
    Object.assign(attempt, { gone: true, instead: candidate });
    if (candidate) delete attempt.sought;
  }
  return changed;
}

function lossText({ stored, instead }) {
  const now = instead ? `In its place, @${instead.number} is ${resultText(instead)}.` : "Nothing has taken its place.";
  return `It was ${resultText(stored)}. ${now}`;
}

// One alarm tells of them all, since an old backup can take a whole evening's throws.
function tellOfLosses(tries, changed) {
  const gone = tries.filter((each) => each.gone);
  if (!gone.length) {
    witness.changeFindings((all) => all.map((each) => (each.about === "throws" ? { ...each, back: true, dismissed: true } : each)));
  }
  // Once the group has agreed to lose a throw, the next one is no replacement to warn of.
  const givenUp = witness.findings().flatMap((each) => (each.agreed && each.throws) || []);
  if (!changed.some((each) => each.gone && !givenUp.includes(each.id))) return;
  const turned = changed.findLast((each) => each.instead && each.instead.outcome !== each.stored.outcome);
  const plainly = gone.length === 1 ? "Your throw is no longer in the ledger" : `${gone.length} of your throws are no longer in the ledger`;
  const latest = [...gone.filter((each) => !changed.includes(each)), ...changed.filter((each) => each.gone)].slice(-MOST_LISTED);
  witness.raise({
    about: "throws",
    throws: gone.map((each) => each.id),
    alarm: true,
    title: turned ? `Your throw was replaced: ${turned.stored.outcome} became ${turned.instead.outcome}` : plainly,
    lines: [
      ...latest.map((each) => `${each.name}'s ${each.kind} with the word “${each.word}” was stored as @${each.number}. ${lossText(each)}`),
      `Tell your group. This device no longer vouches for ${gone.length === 1 ? "that throw" : "those throws"}.`,
    ],
  });
}

const searchState = (notes) => JSON.stringify([notes.upsets, notes.tries.filter(isSought).map((each) => [each.id, each.sought])]);

// What fails here is tried again when the witness next looks.
async function recheckThrows() {
  noteUpsets();
  const before = notebook.read();
  const sought = before.tries.filter(isSought);
  if (!sought.length) return;
  const answer = await fetchThrows({ after: Math.min(...sought.map((each) => each.sought)) });
  if (!answer || searchState(notebook.read()) !== searchState(before)) return; // A later search has the say.
  let changed;
  let all;
  notebook.change(({ tries }) => {
    changed = seek(tries, answer);
    all = tries;
  });
  if (changed.length) tellOfLosses(all, changed);
  showWords();
  if (answer.more) recheckThrows();
}

// The page may have closed between noting its last throw and the witness's seeing it.
if (byId("words")) {
  notebook.change(({ tries }) => {
    const last = tries.findLast((each) => each.stored && !each.gone);
    if (last) Object.assign(last, { sought: last.sought ?? last.number - 1, place: last.place ?? last.number });
  });
}
document.addEventListener("glanced", recheckThrows);
