// Showing what the witness has found: on every page until it is dismissed, and then on the audit's.

const standingFindings = byId("findings");
const timeText = (time) =>
  new Date(time).toLocaleString([], { year: "numeric", month: "short", day: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" });
const findingKey = ({ found, title, about }) => [found, title, about].join();
const REMEDY =
  "gm" in byId("witness").dataset
    ? "To bring the play back, use “moth merge” on a copy that has it, or “moth restore” on an earlier backup."
    : "The GM may be able to bring the play back from a backup.";

// The last audited receipt may be from before the change, and so still match. The lost tip cannot.
const evidenceOf = ({ lost, receipt }) => (lost ? `moth:${byId("witness").dataset.campaign.slice(0, 8)}:${lost}` : receipt);

function markFinding(finding, marks) {
  const mark = (all) => all.map((each) => (findingKey(each) === findingKey(finding) ? { ...each, ...marks } : each));
  witness.unsaved = mark(witness.unsaved);
  witness.changeFindings(mark);
}

function findingCard(finding) {
  const { alarm, title, lines, small_print, seen, found, dismissed, back, agreed } = finding;
  const receipt = evidenceOf(finding);
  const card = byId("finding").content.firstElementChild.cloneNode(true);
  const part = (selector) => card.querySelector(selector);
  card.classList.toggle("grave", isUnsettled(finding));
  if (!dismissed) card.setAttribute("role", alarm ? "alert" : "status");
  part("h2").textContent = back ? `${title} (since put right)` : agreed ? `${title} (your group agreed)` : title;
  part("h2").after(...lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
  part(".advice span").textContent = REMEDY;
  if (dismissed || !isLoss(finding)) part(".advice").remove();
  part(".how").textContent = [seen && `Last seen ${timeText(seen)}.`, `Noticed ${timeText(found)}.`, small_print].filter(Boolean).join(" ");
  part("code").textContent = receipt;
  if (!receipt) part(".receipt").remove();
  part(".dismiss").onclick = () => markFinding(finding, { dismissed: true });
  if (dismissed) part(".dismiss").remove();
  part(".agree").textContent = agreed ? "We did not agree to this" : "My group agreed to this";
  part(".agree").onclick = () => {
    markFinding(finding, { agreed: !agreed });
    window.scrollTo(0, 0);
    glance(); // What was given up may have come back meanwhile.
  };
  if (!alarm || !dismissed || back) part(".agree").remove();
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
  if (!byId("dismissed")) return;
  const dismissed = newestFirst.filter((each) => each.dismissed);
  listFindings(byId("unsettled"), dismissed.filter(isUnsettled));
  listFindings(byId("dismissed"), dismissed.filter((each) => !isUnsettled(each)));
  byId("agreeing").hidden = !dismissed.some(isUnsettled);
}

document.addEventListener("witnessed", showFindings);
document.addEventListener("click", ({ target }) => {
  if (!target.matches(".receipt button")) return;
  getSelection().selectAllChildren(target.parentElement.querySelector("code"));
  // The clipboard's own interface is closed to a page that is not served over HTTPS.
  if (document.execCommand("copy")) target.textContent = "Copied";
});
showFindings();
