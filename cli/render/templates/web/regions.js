// Replacing a part of the page.

let fetching = false;
let fetchAgain = false;

const edited = (input) => input.checked !== input.defaultChecked || input.value !== input.defaultValue;
const kept = (form) => form.hasAttribute("data-kept");
const begun = (form) => form.id && (kept(form) || [...form.querySelectorAll("input[id]")].some(edited));

// An update must not cost anyone what they were typing, or their place on the page.
function replaceRegion(fresh) {
  const old = byId(fresh.id);
  if (!old || (fresh.dataset.stamp && fresh.dataset.stamp === old.dataset.stamp)) return;
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const caret = focused && [focused.selectionStart, focused.selectionEnd];
  const opened = [...old.querySelectorAll("details[open][id]")];
  old.replaceWith(fresh);
  [...old.querySelectorAll("form")].filter(begun).forEach((form) => carryOver(form, fresh));
  for (const details of opened) byId(details.id)?.setAttribute("open", "");
  const twin = focused?.id && byId(focused.id);
  if (twin) {
    twin.focus({ preventScroll: true });
    if (Number.isInteger(caret[0])) twin.setSelectionRange(...caret);
  }
  fresh.querySelectorAll("form").forEach(showOdds);
  if (fresh.id === "panel") document.querySelector("#answer:not(.refused)")?.remove();
}

// A begun form keeps its old stamp, so that the server still refuses it if it has gone stale.
function carryOver(form, region) {
  const twin = byId(form.id);
  if (!twin) return region.append(form.closest("details") ?? form);
  let stamp = form.elements.stamp.value;
  for (const input of form.querySelectorAll("input[id]")) {
    if (!kept(form) && !edited(input)) continue;
    const same = byId(input.id);
    if (same) Object.assign(same, { value: input.value, checked: input.checked });
    else if (input.type === "text" ? input.value : input.checked) stamp = "";
  }
  twin.elements.stamp.value = stamp;
  twin.toggleAttribute("data-kept", kept(form));
  if (form.hasAttribute("data-sent")) {
    twin.elements.once.value = form.elements.once.value;
    twin.toggleAttribute("data-sent", true);
  }
}

async function fetchPage(selector) {
  if (fetching) {
    fetchAgain = true;
    return;
  }
  fetching = true;
  try {
    const response = await fetch(location.href);
    if (response.ok) parse(await response.text()).querySelectorAll(selector).forEach(replaceRegion);
  } catch {
    version = ""; // The next message will try again.
  }
  fetching = false;
  if (fetchAgain) {
    fetchAgain = false;
    fetchPage(selector);
  }
}
