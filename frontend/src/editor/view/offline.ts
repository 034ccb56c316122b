/** So that reloading the editor with no network says what became of unsent edits. Browsers need HTTPS or loopback. */
export function installOfflinePage() {
  if (isSecureContext) navigator.serviceWorker?.register("/offline-worker.js", { scope: "/work/" }).catch(() => {});
}
