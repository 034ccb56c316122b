/* global document, fetch, localStorage, location, setInterval */

const work = location.pathname.split("/")[2];
const unsaved = Object.keys(localStorage).filter((key) => key.startsWith("docsep-edit ") && key.split(" ")[2] === work);
document.querySelector("[role=status]").textContent = unsaved.length ? `${unsaved.length} unsaved` : "Saved";

setInterval(() => {
  fetch("/healthz").then(
    ({ ok }) => ok && location.reload(),
    () => {},
  );
}, 1000);
