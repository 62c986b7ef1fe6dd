// Holding the stored throws to the words that this device sent, and saying so on the audit page.

const MOST_AWAITED = 40;
const MOST_LISTED = 5;
const awaited = (tries) => tries.filter((each) => !each.number).slice(-MOST_AWAITED);
const diceCount = (count) => `${count} ${count === 1 ? "die" : "dice"}`;
const identityOf = ({ kind, target, faces, sides }) => JSON.stringify([kind, target, faces, sides.map(({ proof }) => proof && [proof.link.slice(0, 16), proof.word])]);
const hasWord = (stored, word) => stored.sides.some((side) => side.proof?.word === word);

function differences(attempt, stored) {
  const found = new Set();
  if (stored.kind !== attempt.kind) found.add(`It is a ${stored.kind}, and you sent a ${attempt.kind}.`);
  if (stored.character !== attempt.character) found.add(`It is not ${attempt.name}'s, but another character's.`);
  if (attempt.target && stored.target !== attempt.target) {
    found.add(`Its target is ${stored.target ?? "missing"}, and the page showed ${attempt.target}.`);
  }
  attempt.sides.forEach(({ dice, sealed }, index) => {
    const { dice: thrown = 0, proof } = stored.sides[index] ?? {};
    if (thrown !== dice) found.add(`${index ? "The GM's side" : "It"} has ${diceCount(thrown)}, and the page showed ${dice}.`);
    if (!sealed) {
      if (proof) found.add("It has sealed dice where the page showed none.");
    } else if (!proof) found.add("Its dice are not sealed, so they do not follow from your word.");
    else if (!proof.word) found.add("It was stored without your word.");
    else if (proof.word !== attempt.word) found.add(`It was stored with another word, “${proof.word}”.`);
    else if (proof.anchor !== attempt.anchor) found.add("It is under another seal than the page showed.");
  });
  return [...found];
}

// Someone else may type the same word, so a typed one alone does not make a throw ours.
function isItsThrow(attempt, stored) {
  if (stored.sent === attempt.sent || stored.number === attempt.answered) return true;
  const sameWord = attempt.word && stored.number > attempt.checked && hasWord(stored, attempt.word);
  return sameWord && (attempt.drawn || !differences(attempt, stored).length);
}

// Notes what became of the tries that this throw came from. Gives a finding if it is not as sent.
function judge(tries, stored) {
  const { number } = stored;
  const own = awaited(tries).filter((each) => isItsThrow(each, stored));
  if (!own.length) return null;
  const isRepeat = tries.some((each) => each.number === number && (!each.stored || isSameThrow(each, stored)));
  const earlier = tries.filter((each) => each.number);
  for (const each of own) each.number = number;
  if (isRepeat) return null;
  // A try that got no answer may be the one that was stored.
  const standing = own.filter((each) => !each.refused);
  const possible = standing.length ? standing : own;
  const match = possible.findLast((each) => !differences(each, stored).length);
  const attempt = match ?? possible.at(-1);
  const sameWord = tries.filter((each) => each.word === attempt.word);
  const wasKnown = sameWord.some((each) => (earlier.includes(each) && (each.stored || each.number !== number)) || each.anchor !== attempt.anchor);
  if (attempt.word) for (const each of sameWord) each.number ??= number;
  attempt.refusals = sameWord.filter((each) => each.refused).length;
  attempt.verdict = !match ? "altered" : wasKnown ? "known" : "vouched";
  const { character, outcome, faces } = stored;
  if (attempt.word) attempt.stored = { identity: identityOf(stored), character, outcome, faces };
  if (match) return null;
  const sent = attempt.word ? `with the word “${attempt.word}”` : "with no word";
  return {
    alarm: true,
    title: "Your throw was not stored as you sent it",
    lines: [
      `This device sent ${attempt.name}'s ${attempt.kind} ${sent}, and the table stored @${number}.`,
      ...differences(attempt, stored),
      "The GM's machine may have chosen these dice. Tell your group, and dispute the throw.",
    ],
  };
}

async function fetchThrows(query) {
  const response = await fetch(`throws?${new URLSearchParams(query)}`).catch(() => null);
  return response?.ok && response.json().catch(() => null);
}

// What fails here is tried again at the next news.
async function checkThrows() {
  const asked = awaited(notebook.read().tries);
  if (!asked.length) return;
  const query = new URLSearchParams({ after: Math.min(...asked.map((each) => each.checked)) });
  for (const sent of new Set(asked.map((each) => each.sent))) query.append("sent", sent);
  const answer = await fetchThrows(query);
  if (!answer) return;
  let findings;
  notebook.change(({ tries }) => {
    findings = answer.throws.map((stored) => judge(tries, stored)).filter(Boolean);
    for (const { id, answered } of asked) {
      const attempt = tries.find((each) => each.id === id);
      // An answer that came meanwhile may name a throw that this has passed over.
      if (attempt && attempt.answered === answered) attempt.checked = Math.max(attempt.checked, answer.through);
    }
  });
  findings.forEach((each) => witness.raise(each));
  showWords();
  if (answer.more) checkThrows();
}

function wordItem(attempt, remark) {
  const { name, kind, target, word, number, verdict, gone, time } = attempt;
  const item = document.createElement("li");
  if (gone) item.append(`Once @${number}: `);
  else if (verdict) item.append(Object.assign(document.createElement("a"), { href: `event?n=${number}`, textContent: `@${number}` }), " ");
  const who = Object.assign(document.createElement("bdi"), { textContent: name });
  item.append(who, `'s ${kind}${target ? ` against ${target}` : ""}, “${word}”, ${timeText(time)}. ${remark}`);
  return item;
}

function showWords() {
  if (!byId("words")) return;
  const tries = notebook.read().tries.filter((each) => each.word);
  const list = (id, all, remark) => {
    const items = all.slice(-MOST_LISTED).reverse().map((each) => wordItem(each, remark(each)));
    const earlier = all.slice(0, -MOST_LISTED).map((each) => (each.verdict ? `@${each.number}` : `“${each.word}”`));
    if (earlier.length) items.push(Object.assign(document.createElement("li"), { textContent: `Earlier: ${earlier.join(", ")}.` }));
    byId(id).querySelector("ul").replaceChildren(...items);
  };
  const judged = (...verdicts) => tries.filter((each) => verdicts.includes(each.verdict));
  const standing = (...verdicts) => judged(...verdicts).filter((each) => !each.gone);
  list("gone", tries.filter((each) => each.gone), lossText);
  list("vouched", standing("vouched"), ({ refusals }) =>
    refusals ? `It was refused ${refusals === 1 ? "once" : `${refusals} times`} first, so the table knew the word by then.` : "",
  );
  list("doubted", standing("known", "altered"), ({ verdict }) =>
    verdict === "altered" ? "It was not stored as it was sent." : "The table already knew that word. Use a new word each time, or leave it empty to have one drawn.",
  );
  const stored = new Set(judged("vouched", "known", "altered").map((each) => each.word));
  const lost = tries.filter((each) => !each.number || !stored.has(each.word));
  list("unstored", [...new Map(lost.map((each) => [each.word, each])).values()], ({ refused }) => (refused ? "It was refused." : ""));
  byId("no-words")?.toggleAttribute("hidden", tries.length > 0);
}

for (const name of ["connected", "news", "shown"]) document.addEventListener(name, checkThrows);
document.addEventListener("shown", showWords);
window.addEventListener("storage", showWords);
showWords();
