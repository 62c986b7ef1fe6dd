// Sending a form without leaving the page, so that an outage costs nothing.

const PATIENCE_MS = 20000;
const NO_ANSWER = "No answer from the table. What you typed is kept. Send it again: it cannot be stored twice.";
let source = ""; // The form that a preview or a remedy goes back to.
// A preview is a step of its own in the history, so that Back returns to the page that asked for it.
let step = history.state?.step ?? 0;

const isTextField = (element) => element.matches("input") && !isTick(element);

function noteOnForm(form, textContent, button = form.querySelector("button:last-of-type")) {
  form.querySelector(".sending")?.remove();
  const note = Object.assign(document.createElement("p"), { className: "sending", role: "alert", textContent });
  if (textContent) button.before(note);
}

async function send(form, button) {
  const typedIn = isTextField(document.activeElement) ? document.activeElement.name : "";
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.append(button.name, button.value);
  const attempt = giveWord(form, body);
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  form.toggleAttribute("data-sent", true);
  if (form.id && !form.closest("#answer") && !byId("preview")) source = form.id;
  form.toggleAttribute("data-kept", true);
  form.ariaBusy = "true";
  noteOnForm(form, "");
  if (form.nextElementSibling?.id === "answer") form.nextElementSibling.remove();
  keepTyping(form);
  const response = await fetch(action, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  const text = await response?.text().catch(() => "");
  form.ariaBusy = null;
  const page = parse(text ?? "");
  const ours = "version" in page.body.dataset;
  if (!ours || response.status >= 500) {
    const plain = response?.status < 500 && response.headers.get("Content-Type")?.startsWith("text/plain");
    noteOnForm(form, (ours ? page.querySelector("#answer")?.textContent : plain && text) || NO_ANSWER, button ?? undefined);
    button?.scrollIntoView({ block: "nearest" });
    return form.querySelector(".sending").scrollIntoView({ block: "nearest" });
  }
  noteAnswer(attempt, response, page);
  delete form.dataset.sent;
  keepTyping(form);
  if (response.redirected) withTyping((all) => [form.id, body.get("form"), source].forEach((id) => delete all[id]));
  showPage(page, response.url);
  if (typedIn) focusRefusedField(typedIn);
}

// Whoever sent a form with Enter types on in the field at fault, or else in the one that they left.
// If that field is out of sight, the refusal keeps the focus.
function focusRefusedField(typedIn) {
  const answer = document.querySelector("form[data-kept] + #answer.refused");
  if (!answer) return;
  const fields = [...answer.previousElementSibling.elements].filter((each) => each.name && each.offsetParent);
  const named = (name) => fields.find((each) => each.name === name);
  const field = named(answer.dataset.field) ?? named(typedIn);
  if (field && field.getBoundingClientRect().top >= 0) field.focus({ preventScroll: true });
}

function showPage(page, url) {
  const behind = page.body.dataset.version !== version;
  const isNewStep = page.getElementById("preview") && !byId("preview");
  if (isNewStep) step += 1;
  document.title = page.title;
  document.body.className = page.body.className;
  byId("main").replaceWith(page.getElementById("main"));
  ignoreTapsBriefly();
  window.scrollTo(0, 0);
  arrive(url, isNewStep);
  document.dispatchEvent(new Event("shown"));
  if (behind && document.querySelector("[data-region]")) fetchPage("[data-region]");
}

window.addEventListener("popstate", ({ state }) => {
  if (state && state.step !== step) location.reload();
});

function arrive(url, isNewStep = false) {
  const address = new URL(url);
  address.searchParams.delete("said");
  // A call for another character must not take this one's forms away.
  if (Number(byId("panel")?.dataset.who)) address.searchParams.set("who", byId("panel").dataset.who);
  const refused = document.querySelector("form[data-kept]");
  const answer = byId("answer");
  const linkedTo = address.hash && byId(address.hash.slice(1));
  const first = linkedTo || pressingMove(document) || (answer && openMove(document));
  restoreTyping();
  // Other typing may have opened another form in the place of the one that matters now.
  if (first?.matches("details")) first.open = true;
  if (refused) reveal(refused);
  address.hash = "";
  rememberCharacter();
  if (refused && answer) {
    answer.querySelectorAll(".wrote").forEach((line) => line.remove());
    refused.after(answer);
  }
  answer?.focus({ preventScroll: true });
  answer?.scrollIntoView({ block: "nearest" });
  document.querySelectorAll("form").forEach(showOdds);
  document.querySelectorAll("form").forEach(showWord);
  document.querySelectorAll("form").forEach(offerWording);
  if (isNewStep) history.pushState({ step }, "", address);
  else history.replaceState({ step }, "", address);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !form.elements.once) return;
  event.preventDefault();
  if (!form.ariaBusy) send(form, event.submitter);
});
arrive(location.href);
