// Puts a sentence in place of the game when it cannot run, or fails.
//
// This is no module and uses only old syntax, so it also runs where the modules do not.

(function () {
  /**
   * @param {string} sentence
   * @param {unknown} [cause]
   */
  function fail(sentence, cause) {
    var texts = { sentence: sentence, detail: cause ? String(cause) : "" };
    // What goes wrong afterwards only follows from the first failure.
    if (document.body.dataset.state === "failed") return;
    document.body.dataset.state = "failed";
    document.querySelectorAll("dialog").forEach(function (dialog) {
      dialog.remove();
    });
    Object.entries(texts).forEach(function (entry) {
      var element = document.getElementById(entry[0]);
      if (element) element.textContent = entry[1];
    });
  }

  /** @param {unknown} error */
  function onError(error) {
    // An error of one of the browser's extensions does not stop the game.
    if (error instanceof Error && /-extension:/.test(error.stack || "")) return;
    if (error instanceof Error && error.name === "CannotRun") fail(error.message, error.cause);
    else fail("surefoot has stopped. Reload the page to start again. If you report this, please include:", error);
  }

  if (location.protocol === "file:") {
    fail("A browser does not run surefoot from a file. Serve this folder, such as with: python3 -m http.server");
  }
  window.addEventListener(
    "error",
    function (event) {
      if (event.target instanceof HTMLScriptElement && event.target.id === "main") {
        fail("A part of surefoot did not arrive. Check the connection, and reload the page.", event.target.src);
      } else if (event.error) {
        onError(event.error);
      }
    },
    true,
  );
  window.addEventListener("unhandledrejection", function (event) {
    onError(event.reason);
  });
})();
