// A browser prints the address in the margin, and keeps links in a PDF. Neither may hold the secret.

let addressBeforePrinting = "";

window.addEventListener("beforeprint", () => {
  addressBeforePrinting ||= location.href;
  hangUp(); // Without the secret, the table would not answer.
  history.replaceState(history.state, "", "/");
});

window.addEventListener("afterprint", () => {
  if (!addressBeforePrinting) return;
  history.replaceState(history.state, "", addressBeforePrinting);
  addressBeforePrinting = "";
  connect();
});
