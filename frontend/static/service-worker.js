// Opens practice with no connection. It keeps what `self.kit` lists, and never any other page:
// those carry a name, a token or a board. games/practice/views.py sets `kit`, and imports this.
(function () {
  "use strict";
  var PREFIX = "minesweeper-";
  var PRACTICE = "/practice/";
  // As long as a page waits for the API. In a tunnel, a request may hang rather than fail.
  var SILENCE_MS = 15000;
  // A browser may stop a worker in the middle of a long download.
  var NOT_A_PAGE = /^\/(api|static)\/|^\/accounts\/\w+\.\w+$/;
  var worker = /** @type {ServiceWorkerGlobalScope & {kit: Wire.Kit}} */ (/** @type {unknown} */ (self));
  var kit = worker.kit;
  var cacheName = PREFIX + kit.release;

  /** All or nothing, so that a page is never kept without its files. */
  function fill() {
    return caches.open(cacheName).then(function (cache) { return cache.addAll(kit.files.concat(kit.page)); });
  }

  function dropOtherReleases() {
    return caches.keys().then(function (names) {
      return Promise.all(names.map(function (name) {
        return name.startsWith(PREFIX) && name !== cacheName && caches.delete(name);
      }));
    });
  }

  /** @param {FetchEvent} event @param {string} url */
  function kept(event, url) {
    var found = caches.match(url, { cacheName: cacheName, ignoreVary: true }).catch(function () { return null; });
    return found.then(function (response) {
      // The browser may have cleared the cache, and left the worker.
      if (!response) { event.waitUntil(fill().catch(function () { /* Still offline. */ })); }
      return response || fetch(event.request);
    });
  }

  /** @param {Request} request @param {URL} url @returns {Promise<Response>} */
  function pageOrPractice(request, url) {
    return new Promise(function (resolve) {
      function divert() {
        resolve(Response.redirect(PRACTICE + "#page=" + encodeURIComponent(url.pathname + url.search)));
      }

      setTimeout(divert, SILENCE_MS);
      fetch(request).then(resolve, divert);
    });
  }

  worker.addEventListener("install", function (event) {
    event.waitUntil(fill().then(function () { return worker.skipWaiting(); }));
  });
  worker.addEventListener("activate", function (event) {
    event.waitUntil(dropOtherReleases().then(function () { return worker.clients.claim(); }));
  });
  worker.addEventListener("fetch", function (event) {
    var request = event.request;
    var url = new URL(request.url);
    if (request.method !== "GET" || url.origin !== location.origin) { return; }
    if (request.mode !== "navigate") {
      if (kit.files.includes(url.pathname)) { event.respondWith(kept(event, url.pathname)); }
    } else if (url.pathname === PRACTICE) {
      event.respondWith(kept(event, kit.page));
    } else if (!NOT_A_PAGE.test(url.pathname)) {
      event.respondWith(pageOrPractice(request, url));
    }
  });
}());
