// Replacing a part of the page.

let fetching = false;
let fetchAgain = false;

// An update must not cost anyone what they were typing, or their place on the page.
function replaceRegion(fresh) {
  const old = byId(fresh.id);
  if (!old || (fresh.dataset.stamp && fresh.dataset.stamp === old.dataset.stamp)) return;
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const caret = focused && [focused.selectionStart, focused.selectionEnd];
  const opened = [...old.querySelectorAll("details[open][id]:not([name=move])")];
  const before = old.cloneNode(true); // Carrying a form over may take it out of `old`.
  const typedIn = focused?.form && isBegun(focused.form) && focused.closest("details[name=move]");
  old.replaceWith(fresh);
  [...old.querySelectorAll("form")].filter(isBegun).forEach((form) => carryOver(form, fresh, focused));
  for (const details of opened) byId(details.id)?.setAttribute("open", "");
  if (fresh.id === "panel") {
    restoreTyping();
    keepMoveOpen(before, fresh, typedIn);
  }
  const twin = focused?.id && byId(focused.id);
  if (twin) {
    twin.focus({ preventScroll: true });
    if (Number.isInteger(caret[0])) twin.setSelectionRange(...caret);
  }
  fresh.querySelectorAll("form").forEach(showOdds);
  fresh.querySelectorAll("form").forEach(showWord);
  fresh.querySelectorAll("form").forEach(offerWording);
  // An answer is out of date once its character has moved on.
  if (fresh.id === "panel" && fresh.dataset.own !== old.dataset.own) document.querySelector("#answer:not(.refused)")?.remove();
  document.dispatchEvent(new Event("replaced"));
}

function carryOver(form, region, focused) {
  const twin = byId(form.id);
  const refusal = form.nextElementSibling?.id === "answer" ? [form.nextElementSibling] : [];
  if (!twin) {
    const drawer = form.closest("details");
    // What was typed for a call goes with it, and a move that has been displaced waits in storage.
    if (!("sent" in form.dataset) && (form.elements.called || displacedBy(form.id))) {
      if (displacedBy(form.id) && focused?.form === form && isTextField(focused)) linger(drawer);
      return;
    }
    if (drawer?.name !== "move") drawer?.removeAttribute("name"); // Or an open ruling would close it.
    for (const mark of ["data-lead", "data-pressing"]) drawer?.removeAttribute(mark);
    if (drawer) region.append(drawer);
    else region.append(form, ...refusal);
    return;
  }
  twin.after(...refusal);
  // One that awaits its answer stays exactly as it was sent.
  if ("sent" in form.dataset) twin.replaceWith(form);
  else refill(twin, typingOf(form));
}

async function fetchPage(selector) {
  if (fetching) {
    fetchAgain = true;
    return;
  }
  fetching = true;
  try {
    const main = byId("main");
    // A page that answers a posted question, such as pasted receipts, asks it again.
    const asked = document.querySelector("[data-asked]")?.dataset.asked;
    const response = await fetch(location.href, asked ? { method: "POST", body: new URLSearchParams(asked) } : {});
    const page = parse(await response.text());
    if (!response.ok) version = "";
    else if (main.isConnected) page.querySelectorAll(selector).forEach(replaceRegion);
  } catch {
    version = ""; // The next message will try again.
  }
  fetching = false;
  if (fetchAgain) {
    fetchAgain = false;
    fetchPage(selector);
  }
}
