// Loads the shell if this browser can run it, and otherwise says why not.
// It is written in old JavaScript, so that an old browser gets as far as the message.

(function () {
  function obstacle() {
    if (window.isSecureContext === false) return "insecure";
    // Pyodide needs Safari 16.4, which is also the first with DecompressionStream.
    if (!(window.WebAssembly && WebAssembly.Exception && window.DecompressionStream)) {
      return "too-old";
    }
    try {
      var storage = [localStorage, indexedDB, caches, navigator.locks, navigator.serviceWorker];
      return storage.every(Boolean) ? null : "forbidden";
    } catch (error) {
      return "forbidden";
    }
  }

  function show(screen) {
    document.getElementById("starting").hidden = true;
    document.getElementById(screen).hidden = false;
  }

  if (obstacle()) return show(obstacle());
  var script = document.createElement("script");
  script.type = "module";
  script.src = "shell/main.js";
  script.onerror = function () {
    show("interrupted");
  };
  document.head.appendChild(script);
})();
