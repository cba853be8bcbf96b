// What every page has: toasts, dialogs, the reader's own dates, and controls bound to a preference.
(function () {
  "use strict";

  /** @returns {HTMLElement} A short message, which leaves by itself. */
  Mines.toast = function (text) {
    var toasts = document.getElementById("toasts");
    var toast = Mines.element("div", "toast", text);
    if (toasts.lastChild && toasts.lastChild.textContent === text) { toasts.lastChild.remove(); }
    toasts.appendChild(toast);
    setTimeout(function () { toast.remove(); }, 6000);
    return toast;
  };

  document.querySelectorAll("[data-preference]").forEach(function (control) {
    var name = control.dataset.preference;
    var property = control.type === "checkbox" ? "checked" : "value";
    var numeric = typeof Mines.preferences.get(name) === "number";
    function show() { control[property] = Mines.preferences.get(name); }
    show();
    Mines.preferences.on(name, show);
    control.addEventListener("change", function () {
      Mines.preferences.set(name, numeric ? Number(control.value) : control[property]);
    });
  });

  document.addEventListener("click", function (event) {
    var opener = event.target.closest("[data-opens]");
    if (opener) { document.getElementById(opener.dataset.opens).showModal(); }
    if (event.target.closest("[data-closes]")) { event.target.closest("dialog").close(); }
  });

  document.querySelectorAll("time[data-local]").forEach(function (time) {
    var style = time.dataset.local === "month" ? { month: "long", year: "numeric" } : { dateStyle: "medium" };
    time.textContent = new Date(time.dateTime).toLocaleDateString("en-GB", style);
  });

  document.querySelectorAll(".site-menu a").forEach(function (link) {
    if (link.pathname === location.pathname) { link.setAttribute("aria-current", "page"); }
  });
}());
