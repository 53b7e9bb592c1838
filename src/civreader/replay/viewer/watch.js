// Reloads a page of `advise --watch` once its file has been written again.
// A page on disk may fetch nothing, but it may open itself in a frame, which then tells it what the file now holds.

const PROBE = "?probe";
const PROBE_MILLISECONDS = 2000;

function answerProbe() {
  parent.postMessage(byId("replay").textContent, "*");
}

function reloadOnChange() {
  let probe;
  addEventListener("message", ({ source, data }) => {
    if (source === probe?.contentWindow && data !== byId("replay").textContent) location.reload();
  });
  setInterval(() => {
    probe?.remove();
    probe = document.body.appendChild(element("iframe", { hidden: true, src: `${PROBE}=${Date.now()}` }));
  }, PROBE_MILLISECONDS);
}
