// A player's word for a sealed throw. Each try of a form is noted with what the page showed.

const LETTERS = "abcdefghijkmnpqrstuvwxyz23456789";
const WORD_LENGTH = 12;
const KEEP_WORD_MS = 60 * 60 * 1000;
const MOST_TRIES = 500;

const notebook = {
  key: `words ${byId("witness").dataset.campaign} ${byId("witness").dataset.seat}`,
  unsaved: null, // With storage off or full, the notes last as long as the page.

  read() {
    try {
      return this.unsaved ?? { tries: [], typed: {}, ...JSON.parse(localStorage.getItem(this.key)) };
    } catch {
      return { tries: [], typed: {} };
    }
  },

  change(edit) {
    const notes = this.read();
    edit(notes);
    notes.tries = notes.tries.slice(-MOST_TRIES);
    try {
      localStorage.setItem(this.key, JSON.stringify(notes));
    } catch {
      this.unsaved = notes;
    }
  },
};

const randomWord = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(WORD_LENGTH)), (byte) => LETTERS[byte % LETTERS.length]).join("");
const isSealed = (shown) => shown.sides.some((side) => side.sealed);

// The throw that a player's form describes as it is filled in now. Null for any other form.
function throwShown(form) {
  const place = form.querySelector("[data-throw]");
  if (!place) return null;
  const { kind, character, name, head, dice, adds, least, gm_dice, gm_entered } = JSON.parse(place.dataset.throw);
  const fields = new FormData(form);
  let own = dice;
  for (const [field, added] of Object.entries(adds)) {
    for (const value of fields.getAll(field)) own += Object.hasOwn(added, value) ? added[value] : 0;
  }
  own = Math.max(own, least);
  const sides = [{ dice: own, sealed: own > 0 && !fields.get("dice")?.trim() }];
  if (kind === "death") sides.push({ dice: gm_dice, sealed: gm_dice > 0 && !gm_entered });
  const target = Number(fields.get("target")) || null;
  return { kind, character, name, target, sides, anchor: fields.get("anchor"), checked: head };
}

function showWord(form) {
  const shown = throwShown(form);
  if (!shown) return;
  const field = form.elements.word;
  // A word that the server filled in must not pass for the player's.
  if (field.value.trim() !== notebook.read().typed[form.id]) field.value = "";
  const isReal = !isSealed(shown) && Boolean(form.elements.dice?.value.trim());
  field.disabled = isReal;
  const summary = field.closest("details").querySelector("summary");
  summary.textContent = summary.dataset[isReal ? "real" : field.value.trim() ? "typed" : "drawn"];
  if (field.value) field.closest("details").open = true;
}

// A refusal must not win the server another word. A new seal must get one, since it could have
// been made to suit the old.
function keptWord(tries, attempt) {
  const isRecent = (each) => each.sent === attempt.sent || Date.now() - each.time < KEEP_WORD_MS;
  const isAlike = (each) => ["kind", "character", "anchor"].every((fact) => each[fact] === attempt[fact]);
  const last = tries.findLast((each) => each.drawn && isAlike(each));
  const isSpent = last && (last.number || last.answered) && last.sent !== attempt.sent;
  return last && !isSpent && isRecent(last) ? last.word : "";
}

// Puts the word into what is about to be sent, and notes this try. Gives the note's id.
function giveWord(form, body) {
  showWord(form);
  const shown = throwShown(form);
  if (!shown) return null;
  const typed = form.elements.word.value.trim();
  const attempt = {
    ...shown,
    id: randomWord(),
    form: form.id,
    sent: `${body.get("form")} ${body.get("once")}`,
    time: Date.now(),
    drawn: isSealed(shown) && !typed,
    word: "",
  };
  notebook.change(({ tries }) => {
    if (isSealed(shown)) attempt.word = typed.toLowerCase() || keptWord(tries, attempt) || randomWord();
    if (attempt.word || tries.some((each) => each.sent === attempt.sent)) tries.push(attempt);
  });
  body.delete("word");
  if (attempt.word) body.set("word", attempt.word);
  if (attempt.drawn) body.set("drawn", "on");
  return attempt.id;
}

function noteAnswer(id, response, page) {
  if (!id) return;
  const answered = Number(page.getElementById("answer")?.dataset.thrown) || null;
  notebook.change(({ tries, typed }) => {
    const attempt = tries.find((each) => each.id === id);
    if (!attempt) return;
    Object.assign(attempt, { answered, refused: !response.redirected });
    if (!answered) return;
    attempt.checked = Math.min(attempt.checked, answered - 1);
    delete typed[attempt.form];
  });
}

// The player has not seen a drawn word before, and would not know it for theirs.
function tellOfDrawnWord() {
  const number = Number(byId("answer")?.dataset.thrown);
  const attempt = notebook.read().tries.findLast((each) => each.drawn && each.answered === number);
  const seal = document.querySelector("#answer .seal");
  if (!attempt || seal?.dataset.word !== attempt.word) return;
  seal.querySelector("summary").textContent = `Sealed with “${attempt.word}”, which this device drew for you`;
}

document.addEventListener("shown", tellOfDrawnWord);
document.addEventListener("input", ({ target }) => {
  if (!target.form?.querySelector("[data-throw]")) return;
  if (target.name === "word") notebook.change(({ typed }) => (typed[target.form.id] = target.value.trim()));
  showWord(target.form);
});
