// Which of a character's moves is open. Only one is, so that one thing leads.

const CHOSEN = `chosen:${new URL(".", location.href).pathname}`;
const SETTLING_MS = 600;
let settling = null;
const openMove = (within) => within.querySelector("details[name=move][open]");
const pressingMove = (within) => within.querySelector("details[data-pressing]");

// A tap that was meant for one form must not land on the one that has just taken its place.
function ignoreTapsBriefly() {
  document.documentElement.toggleAttribute("data-settling", true);
  clearTimeout(settling);
  settling = setTimeout(() => document.documentElement.removeAttribute("data-settling"), SETTLING_MS);
}

// Older browsers do not close the others by themselves.
function closeOtherMoves(drawer) {
  for (const each of document.querySelectorAll("details[name=move][open]")) each.open = each === drawer;
}

// After an update. A move that someone waits for takes over, unless another is being typed into.
function moveToOpen(old, fresh, typedIn) {
  if (typedIn && byId(typedIn.id)) return byId(typedIn.id);
  const pressing = pressingMove(fresh);
  if (pressing && pressing.id !== pressingMove(old)?.id) return pressing;
  const was = openMove(old);
  if (was && old.dataset.who === fresh.dataset.who && byId(was.id)) return byId(was.id);
  const wasClosedByHand = !was && old.querySelector("[data-lead]");
  return wasClosedByHand ? null : fresh.querySelector("[data-lead]");
}

function keepMoveOpen(old, fresh, typedIn) {
  const drawer = moveToOpen(old, fresh, typedIn);
  closeOtherMoves(drawer);
  if (drawer) Object.assign(drawer, { open: true, hidden: false });
  if (drawer?.id !== openMove(old)?.id) ignoreTapsBriefly();
}

// A displaced move stays while its field is typed into, or the next word would go nowhere.
function linger(drawer) {
  drawer.removeAttribute("data-lead");
  drawer.toggleAttribute("data-lingering", true);
  byId("moves").prepend(drawer);
}

function stopLingering(field) {
  const drawer = field.closest("[data-lingering]");
  if (!drawer?.isConnected || document.activeElement === field || "sent" in drawer.querySelector("form").dataset) return;
  const wasOpen = drawer.open;
  drawer.remove();
  restoreTyping();
  if (!wasOpen) return;
  pressingMove(document)?.setAttribute("open", "");
  ignoreTapsBriefly();
}

// An update takes the focus too, but has given it back by then.
document.addEventListener("focusout", ({ target }) => setTimeout(stopLingering, 0, target));

// The way back to the table leads to the character who was last shown in this tab.
function rememberCharacter() {
  try {
    if (Number(byId("panel")?.dataset.who)) sessionStorage.setItem(CHOSEN, byId("panel").dataset.who);
    const who = sessionStorage.getItem(CHOSEN);
    if (!who) return;
    for (const link of document.querySelectorAll('header a:is([href="./"], [href^="./?who="])')) link.href = `./?who=${who}`;
  } catch {
    // Without storage, the table chooses.
  }
}

document.addEventListener("toggle", ({ target }) => target.matches("[name=move][open]") && closeOtherMoves(target), true);
