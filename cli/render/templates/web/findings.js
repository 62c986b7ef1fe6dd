// Showing what the witness has found: on every page until it is dismissed, and then on the audit's.

const standingFindings = byId("findings");
const timeText = (time) =>
  new Date(time).toLocaleString([], { year: "numeric", month: "short", day: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" });
const findingKey = ({ found, title, about }) => [found, title, about].join();

function findingCard(finding) {
  const { alarm, title, lines, small_print, receipt, seen, found, dismissed, back } = finding;
  const card = byId("finding").content.firstElementChild.cloneNode(true);
  const part = (selector) => card.querySelector(selector);
  card.classList.toggle("grave", Boolean(alarm && !back));
  if (!dismissed) card.setAttribute("role", alarm ? "alert" : "status");
  part("h2").textContent = back ? `${title} (since put right)` : title;
  part("h2").after(...lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
  part(".how").textContent = [seen && `Last seen ${timeText(seen)}.`, `Noticed ${timeText(found)}.`, small_print].filter(Boolean).join(" ");
  part("code").textContent = receipt;
  if (!receipt) part(".receipt").remove();
  part(".dismiss").onclick = () => {
    const dismiss = (all) => all.map((each) => (findingKey(each) === findingKey(finding) ? { ...each, dismissed: true } : each));
    witness.unsaved = dismiss(witness.unsaved);
    witness.changeFindings(dismiss);
  };
  if (dismissed) part(".dismiss").remove();
  return card;
}

// Drawn only when it changes, or a screen reader would raise the alarm again at every roll.
function listFindings(place, findings) {
  const stamp = findings.map((each) => [findingKey(each), each.back]).join();
  if ((place.dataset.stamp ?? "") === stamp) return;
  place.dataset.stamp = stamp;
  place.replaceChildren(...findings.map(findingCard));
}

function showFindings() {
  const newestFirst = witness.findings().reverse();
  const standing = newestFirst.filter((each) => !each.dismissed);
  // The audit page has them under its verdict.
  const place = byId("findings-here") ?? byId("witness");
  if (standingFindings.parentElement !== place) place.prepend(standingFindings);
  listFindings(standingFindings, [...standing.filter((each) => each.alarm), ...standing.filter((each) => !each.alarm)]);
  byId("failing").hidden = !witness.failing || Boolean(byId("opening"));
  if (byId("dismissed")) listFindings(byId("dismissed"), newestFirst.filter((each) => each.dismissed));
}

document.addEventListener("witnessed", showFindings);
document.addEventListener("click", ({ target }) => {
  if (!target.matches(".receipt button")) return;
  getSelection().selectAllChildren(target.parentElement.querySelector("code"));
  // The clipboard's own interface is closed to a page that is not served over HTTPS.
  if (document.execCommand("copy")) target.textContent = "Copied";
});
showFindings();
