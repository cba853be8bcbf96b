/**
 * Copies a link and says so.
 * @param {string} link
 * @param {string} sentence
 * @param {function()} refused Called if the browser would not copy it.
 */
Mines.copyLink = function (link, sentence, refused) {
  "use strict";

  function copied() { Mines.toast(sentence); }

  function supply(event) {
    event.clipboardData.setData("text/plain", link);
    event.preventDefault();
  }

  // Over plain HTTP, as on a home network, there is only the old way.
  function copyTheOldWay() {
    document.addEventListener("copy", supply);
    var isCopied = document.execCommand("copy");
    document.removeEventListener("copy", supply);
    if (isCopied) { copied(); } else { refused(); }
  }

  if (navigator.clipboard) { navigator.clipboard.writeText(link).then(copied, copyTheOldWay); } else { copyTheOldWay(); }
};
