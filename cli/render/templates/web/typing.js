// What was typed into a form. It outlasts an update, a reload and a visit to another page.

const TYPING = `typing:${new URL(".", location.href).pathname}`;
const controls = (form) => [...form.querySelectorAll("input[id]:not([type=hidden]), textarea[id], select[id]")];
const isKept = (form) => form.hasAttribute("data-kept");
const isBegun = (form) => form.id && form.elements.once && typedInto(form).length > 0;
const displacedBy = (id) => document.querySelector(`[data-displaces="${id}"]`);
const isTick = (input) => ["radio", "checkbox"].includes(input.type);

function edited(input) {
  if (input.matches("select")) return !input.selectedOptions[0]?.defaultSelected;
  return input.checked !== input.defaultChecked || input.value !== input.defaultValue;
}

// Of what a form `was` filled in with, only changes are kept. The rest would undo a later correction.
function typedInto(form) {
  const was = JSON.parse(form.elements.was?.value ?? "{}");
  const now = new FormData(form);
  const listed = (values) => JSON.stringify(values.filter((value) => value.trim()).sort());
  return controls(form).filter((input) =>
    input.name in was ? listed(now.getAll(input.name)) !== listed(was[input.name]) : isKept(form) || edited(input),
  );
}

function reveal(element) {
  const drawer = element.parentElement?.closest("details");
  if (!drawer) return;
  Object.assign(drawer, { open: true, hidden: false });
  reveal(drawer);
}

function typingOf(form) {
  // A friend's token is ticked from the start. If it is withdrawn, that must not go unseen.
  const counted = new Set([...typedInto(form), ...form.querySelectorAll("[name=helper]:checked")]);
  return {
    inputs: [...counted].map((input) => {
      const { id, name, value, checked } = input;
      const chosen = isTick(input) ? checked && input.closest("label")?.querySelector("bdi")?.textContent : value;
      return { id, name, value, checked, chosen };
    }),
    stamp: form.elements.stamp?.value,
    once: form.elements.once.value,
    gone: form.elements.gone?.value,
    kept: isKept(form),
    sent: "sent" in form.dataset,
    called: Boolean(form.elements.called),
    outlasts: "outlasts" in form.dataset,
    panel: form.closest("#panel")?.dataset.who,
  };
}

// The form keeps its old stamp, so that the server still refuses it if what it rests on has changed.
function refill(form, typing) {
  let gone = typing.gone;
  for (const { id, value, checked, chosen } of typing.inputs) {
    if (byId(id)) Object.assign(byId(id), { value, checked });
    else if (chosen) gone = chosen;
  }
  if (gone && !form.elements.gone) form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "gone", value: gone }));
  if (form.elements.stamp && typing.stamp) form.elements.stamp.value = typing.stamp;
  form.elements.once.value = typing.once;
  form.toggleAttribute("data-kept", typing.kept);
  reveal(form);
  if (!typing.sent) return;
  form.toggleAttribute("data-sent", true);
  form.noValidate = true; // It may have been stored, and must be able to ask.
  noteOnForm(form, NO_ANSWER);
}

function withTyping(use) {
  try {
    const all = JSON.parse(sessionStorage.getItem(TYPING)) ?? {};
    use(all);
    sessionStorage.setItem(TYPING, JSON.stringify(all));
  } catch {
    // Storage is off or full. The typing then lasts as long as the page.
  }
}

function keepTyping(form) {
  if (!form?.id || form.closest("#answer")) return;
  withTyping((all) => {
    if (isBegun(form)) all[form.id] = typingOf(form);
    else delete all[form.id];
  });
}

// A move waits while a call or a death is answered. It then returns on a new sheet, and so needs no old stamp.
function setAside(typing, note) {
  if (!typing.sent) Object.assign(typing, { stamp: "", kept: false });
  note.hidden = false;
}

function restoreTyping() {
  withTyping((all) => {
    for (const [id, typing] of Object.entries(all)) {
      const form = byId(id);
      if (form) {
        if (!isKept(form) && !isBegun(form)) refill(form, typing);
      } else if (displacedBy(id)) setAside(typing, displacedBy(id));
      else if (!typing.outlasts && typing.panel && typing.panel === byId("panel")?.dataset.who) {
        if (typing.called && !typing.sent) byId("call-gone").hidden = false;
        delete all[id];
      }
    }
  });
  document.querySelectorAll("form[data-kept]").forEach(keepTyping);
}
