// Opens practice and the lessons with no connection. It keeps what `self.kit` lists, and never any
// other page: those carry a name, a token or a board. games/practice/views.py sets `kit`.
(function () {
  "use strict";
  var PREFIX = "minesweeper-";
  var PRACTICE = "/practice/";
  var LESSONS = "/how-to-play/";
  // In a tunnel, a request may hang rather than fail.
  var SILENCE_MS = 7500;
  // A browser may stop a worker in the middle of a long download.
  var NOT_A_PAGE = /^\/(api|static)\/|^\/accounts\/\w+\.\w+$/;
  var worker = /** @type {ServiceWorkerGlobalScope & {kit: Wire.Kit}} */ (/** @type {unknown} */ (self));
  var kit = worker.kit;
  var cacheName = PREFIX + kit.release;

  /** All or nothing, so that a page is never kept without its files. */
  function fill() {
    // A server of another release redirects, and no browser would open that answer as a page.
    var requests = kit.files.concat(kit.page, kit.lessons).map(function (url) { return new Request(url, { redirect: "error" }); });
    return caches.open(cacheName).then(function (cache) { return cache.addAll(requests); });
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

  /** Fails too if only a proxy in front of the server answers. @param {RequestInfo} request */
  function fromServer(request) {
    return fetch(request).then(function (response) {
      if (response.status === 502 || response.status === 504) { throw new Error("No server behind the proxy"); }
      return response;
    });
  }

  /** @param {FetchEvent} event @param {URL} url @returns {Promise<Response>} */
  function pageOrKept(event, url) {
    return new Promise(function (resolve) {
      var timer = setTimeout(askIfAlive, SILENCE_MS);

      function divert() {
        if (url.pathname === LESSONS) { return resolve(kept(event, kit.lessons)); }
        resolve(Response.redirect(PRACTICE + "#page=" + encodeURIComponent(url.pathname + url.search)));
      }

      // A slow page of a server that answers is waited for.
      function askIfAlive() {
        timer = setTimeout(divert, SILENCE_MS);
        fromServer("/healthz").then(function () { clearTimeout(timer); }, divert);
      }

      fromServer(event.request).then(resolve, divert).then(function () { clearTimeout(timer); });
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
      event.respondWith(pageOrKept(event, url));
    }
  });
}());
