// Shows an account its invitations, on every page. It is small because every page pays for it.
addEventListener("load", function () {
  "use strict";
  var shown = {};
  var socket = Mines.createSocket(function () { return "/ws/invitations/"; }, { background: true });

  function toast(invitation) {
    var kind = invitation.mode === "race" ? "a race" : "a co-op game";
    var element = Mines.element("div", "toast cluster", invitation.from + " invites you to " + kind + ".");
    element.appendChild(Mines.element("a", "", "Join")).href = invitation.invite_url;
    element.appendChild(Mines.element("button", "button small", "No thanks")).onclick = function () {
      element.remove();
      Mines.request("DELETE", "/api/rooms/" + invitation.room + "/invitations/mine", null, function () {});
    };
    return document.getElementById("toasts").appendChild(element);
  }

  function show(invitations) {
    var before = shown;
    shown = {};
    invitations.slice(-3).forEach(function (invitation) {
      var url = invitation.invite_url;
      if (url.indexOf(location.pathname + "?") !== 0) { shown[url] = before[url] || toast(invitation); }
    });
    Object.keys(before).forEach(function (url) { if (!shown[url]) { before[url].remove(); } });
  }

  socket.on("message", function (message) { if (message.invitations) { show(message.invitations); } });
  socket.open();
});
