// The page that imports replay files: it takes them, and shows the progress and a line for each.
(function () {
  "use strict";
  /** @type {Record<string, string>} */
  var OUTCOMES = { won: "won", lost: "lost", abandoned: "not finished" };
  var LITTER = /^(__MACOSX|\.DS_Store|Thumbs\.db|desktop\.ini)$/;
  var MEGABYTE = 1024 * 1024;
  var root = /** @type {HTMLElement} */ (document.getElementById("imports"));
  var queue = Mines.createImportQueue(String(root.dataset.path), Number(root.dataset.mostMegabytes));
  var picker = /** @type {HTMLInputElement} */ (part("files"));
  var counts = { imported: 0, known: 0, refused: 0 };
  var lastPhase = "done";

  /** @param {string} name */
  function part(name) { return /** @type {HTMLElement} */ (root.querySelector("[data-part='" + name + "']")); }

  /** @param {number} count */
  function figure(count) { return count.toLocaleString("en-GB", { maximumFractionDigits: 1 }); }

  /** @param {Wire.ImportStorage} storage */
  function showStorage(storage) {
    part("storage").textContent = "You have imported " + figure(storage.games) + " of " + figure(storage.most_games) + " games, in " +
      figure(storage.stored_bytes / MEGABYTE) + " of " + figure(storage.most_bytes / MEGABYTE) + " MB.";
    part("storage").hidden = !storage.most_bytes;
  }

  /** @param {Wire.ImportedGame} game */
  function summaryOf(game) {
    if (!game.replay) { return "Play this board: " + game.board; }
    var outcome = OUTCOMES[game.status];
    var day = game.played_at && new Date(game.played_at).toLocaleDateString("en-GB", { dateStyle: "medium" });
    return [game.board, outcome, (Number(game.time_ms) / 1000).toFixed(3) + " s", day].filter(Boolean).join(", ");
  }

  /** @param {Wire.FileReport} report */
  function addLine(report) {
    var list = part(report.game ? "games" : "refused");
    var line = list.appendChild(Mines.element("li"));
    var said = Mines.element("span", "", report.error ? report.error.message : "");
    if (report.game) {
      var link = Mines.element("a", "", summaryOf(report.game));
      link.href = report.game.replay || report.game.url;
      // Leaving the page would stop the rest, and lose these lines.
      link.target = report.game.replay ? "_blank" : "";
      said.append(report.outcome === "known" ? Mines.element("span", "badge", "Already here") : "", link);
    }
    line.append(Mines.element("bdi", "", report.name), said);
    /** @type {HTMLElement} */ (list.parentNode).hidden = false;
    counts[report.outcome] += 1;
  }

  /** @param {Mines.ImportProgress} progress */
  function statusOf(progress) {
    var share = figure(progress.done) + " of " + figure(progress.total);
    var isUploading = progress.uploaded > 0 && progress.uploaded < 1;
    return {
      sending: isUploading ? "Sending " + progress.name + ": " + Math.floor(100 * progress.uploaded) + "%" : "Importing: " + share + " done",
      waiting: "The server asks for a pause. This goes on by itself: " + share + " done",
      halted: progress.problem + " Nothing is lost: " + share + " done",
      stopped: "Stopped: " + share + " done",
      done: "Finished: " + share + " done"
    }[progress.phase];
  }

  /** @param {Mines.ImportProgress} progress */
  function showProgress(progress) {
    var tally = "New: " + figure(counts.imported) + ". Already here: " + figure(counts.known) + ". Refused: " + figure(counts.refused) + ".";
    if (progress.phase === "done" && document.activeElement === part("switch")) { picker.focus(); }
    part("work").hidden = false;
    part("status").textContent = statusOf(progress);
    part("counts").textContent = tally;
    part("switch").hidden = progress.phase === "done";
    part("switch").textContent = queue.isBusy() ? "Stop" : "Go on";
    /** @type {HTMLProgressElement} */ (part("progress")).value = progress.done / (progress.total || 1);
    if (progress.phase === lastPhase) { return; }
    lastPhase = progress.phase;
    part("speech").replaceChildren(Mines.element("p", "", statusOf(progress) + ". " + (queue.isBusy() ? "" : tally)));
    if (queue.isBusy()) { return; }
    Mines.request("GET", "/api/imports", null, function (error, /** @type {Wire.ImportStorage | undefined} */ storage) {
      if (storage) { showStorage(storage); }
    });
  }

  /** @param {FileSystemEntry} entry A dropped file, or a folder with all that is in it. */
  function addDropped(entry) {
    function unreadable() { Mines.toast("Your browser could not read " + entry.name + "."); }
    if (LITTER.test(entry.name)) { return; }
    if (entry.isFile) { return /** @type {FileSystemFileEntry} */ (entry).file(function (file) { queue.add([file]); }, unreadable); }
    var reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    // It gives a hundred at a time.
    reader.readEntries(function addSome(entries) {
      entries.forEach(addDropped);
      if (entries.length) { reader.readEntries(addSome, unreadable); }
    }, unreadable);
  }

  /** @param {DragEvent} event */
  function holdsFiles(event) { return Boolean(event.dataTransfer && event.dataTransfer.types.includes("Files")); }

  // Anywhere on the page, since a near miss would make the browser open the file instead.
  document.addEventListener("dragover", function (event) {
    if (!holdsFiles(event)) { return; }
    event.preventDefault();
    part("zone").classList.add("is-aimed-at");
  });
  document.addEventListener("dragleave", function () { part("zone").classList.remove("is-aimed-at"); });
  document.addEventListener("drop", function (event) {
    if (!event.dataTransfer || !holdsFiles(event)) { return; }
    event.preventDefault();
    part("zone").classList.remove("is-aimed-at");
    Array.from(event.dataTransfer.items).forEach(function (item) {
      var entry = item.webkitGetAsEntry();
      var file = item.getAsFile();
      if (entry && entry.isDirectory) { addDropped(entry); } else if (file) { queue.add([file]); }
    });
  });
  picker.addEventListener("change", function () {
    if (picker.files && picker.files.length) { queue.add(Array.from(picker.files)); }
    picker.value = "";
  });
  part("switch").addEventListener("click", function () { if (queue.isBusy()) { queue.stop(); } else { queue.resume(); } });
  addEventListener("beforeunload", function (event) { if (queue.isBusy()) { event.preventDefault(); } });

  queue.on("report", addLine);
  queue.on("progress", showProgress);
  showStorage(/** @type {Wire.ImportStorage} */ (Mines.pageData("storage")));
}());
