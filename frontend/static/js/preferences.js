// Settings, kept in this browser and on the player, and the theme that they choose.
// A change saves only itself, so that a tab or a device with older values undoes nothing.
Mines.preferences = (function () {
  "use strict";
  var DEFAULTS = {
    theme: "system",
    cellSize: 0, // For boards that have no zoom of their own; 0 fits the window. See board/fit.js.
    clickChords: true,
    longPressMs: 350,
    sound: false,
    pageKeys: true,
    pace: false,
    introSeen: false,
    figuresOpen: false,
    // The last board chosen. The sizes count only for "custom".
    difficulty: "beginner",
    rows: 9,
    cols: 9,
    mines: 10,
    noGuess: false
  };
  var PLAYERS_OWN = "preferences-of-player";
  var events = Mines.createEvents();
  var systemDark = matchMedia("(prefers-color-scheme: dark)");
  var local = readLocal();
  // This page's changes that have yet to reach the player, and those that earlier pages left.
  var unsent = {};
  var saving = false;

  local.unsent.forEach(function (name) { unsent[name] = local.values[name]; });
  var values = Object.assign({}, local.values, playersOwn(), unsent);

  /** The practice page is drawn for nobody, so it takes those that the last other page had. */
  function playersOwn() {
    if ("forNobody" in document.documentElement.dataset) { return Mines.stored("localStorage", PLAYERS_OWN); }
    Mines.store("localStorage", PLAYERS_OWN, Mines.pageData("preferences"));
    return Mines.pageData("preferences");
  }

  /** @returns {{values: Object, unsent: string[]}} A stored `unsent` of true means all of them. */
  function readLocal() {
    var stored = Mines.stored("localStorage", "preferences") || {};
    var kept = stored.values || {};
    return { values: kept, unsent: stored.unsent === true ? Object.keys(kept) : stored.unsent || [] };
  }

  /** Other tabs write here too, so each change starts from what is stored now. */
  function changeLocal(change) {
    var stored = readLocal();
    change(stored);
    Mines.store("localStorage", "preferences", stored);
  }

  // One request at a time, so that an older one cannot land last.
  function save() {
    var sent = unsent;
    // Someone who has seen only the practice page has no token yet.
    if (saving || !Object.keys(sent).length || !/csrf/.test(document.cookie)) { return; }
    saving = true;
    unsent = {};
    Mines.request("PATCH", "/api/preferences", sent, function (error) {
      saving = false;
      changeLocal(function (stored) {
        stored.unsent = stored.unsent.filter(function (name) {
          var isCurrent = name in sent && sent[name] === stored.values[name];
          if (error && isCurrent) { unsent[name] = sent[name]; }
          return error || !isCurrent;
        });
      });
      if (!error) { save(); }
    });
  }

  function get(name) {
    var value = values[name];
    var fits = value !== null && typeof value === typeof DEFAULTS[name];
    return fits || !(name in DEFAULTS) ? value : DEFAULTS[name];
  }

  function set(name, value) {
    var own = Mines.stored("localStorage", PLAYERS_OWN) || {};
    values[name] = unsent[name] = own[name] = value;
    Mines.store("localStorage", PLAYERS_OWN, own);
    changeLocal(function (stored) {
      stored.values[name] = value;
      if (stored.unsent.indexOf(name) < 0) { stored.unsent.push(name); }
    });
    events.emit(name, value);
    save();
  }

  function adoptFromAnotherTab(event) {
    if (event.key !== "preferences" || !event.newValue) { return; }
    var before = JSON.parse(event.oldValue || "{}").values || {};
    var after = JSON.parse(event.newValue).values;
    Object.keys(after).forEach(function (name) {
      if (after[name] === before[name]) { return; }
      values[name] = after[name];
      delete unsent[name];
      events.emit(name, values[name]);
    });
  }

  function applyTheme() {
    var system = systemDark.matches ? "dark" : "light";
    document.documentElement.dataset.theme = get("theme") === "system" ? system : get("theme");
  }

  if (document.getElementById("preferences")) { addEventListener("load", save); }
  addEventListener("storage", adoptFromAnotherTab);
  applyTheme();
  events.on("theme", applyTheme);
  systemDark.addEventListener("change", applyTheme);
  return { has: function (name) { return name in values; }, get: get, set: set, on: events.on };
}());
