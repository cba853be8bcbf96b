/**
 * Asks in rooms/_confirm.html before something that cannot be undone.
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb
 * @param {() => void} then
 */
Mines.confirm = function (question, consequence, verb, then) {
  "use strict";
  var dialog = /** @type {HTMLDialogElement} */ (document.querySelector("[data-part='confirm']"));
  var texts = [question, consequence, verb];
  dialog.querySelectorAll("h2, p, [value='yes']").forEach(function (element, index) { element.textContent = texts[index]; });
  dialog.returnValue = "";
  dialog.onclose = function () { if (dialog.returnValue) { then(); } };
  dialog.showModal();
};
