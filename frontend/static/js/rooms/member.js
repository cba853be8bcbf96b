/** The dialog for one person: your own name and part, and what the host may do to anyone. */
Mines.roomMemberOptions = function (room) {
  "use strict";
  var part = room.part;
  var dialog = part("member");
  var form = dialog.querySelector("form");
  var fields = form.elements;
  var member, isMe;

  function path() { return "/members/" + member.id; }

  room.on("options", function (id) {
    member = room.member(id);
    isMe = member === room.me();
    part("member-title").textContent = member.name;
    part("member-name").hidden = !(isMe && member.is_guest);
    part("member-playing").hidden = !isMe;
    part("member-head-start").hidden = !room.me().is_host;
    part("promote").hidden = part("remove").hidden = isMe;
    fields.name.value = fields.name.defaultValue = member.name === member.player ? "" : member.name.replace(/ \(guest\)$/, "");
    fields.is_playing.checked = member.slot !== null;
    fields.head_start_s.value = member.head_start_s;
    form.querySelector(".errorlist").textContent = "";
    dialog.showModal();
  });

  // Only what was changed here: the rest may have changed elsewhere since the dialog opened.
  function save(done) {
    var own = {};
    function saveHeadStart(error) {
      var seconds = Number(fields.head_start_s.value);
      if (error || seconds === member.head_start_s) { return done(error); }
      room.request("PATCH", path(), { head_start_s: seconds }, done);
    }
    if (!isMe) { return saveHeadStart(null); }
    if (fields.name.value !== fields.name.defaultValue) { own.name = fields.name.value; }
    if (fields.is_playing.checked !== (member.slot !== null)) { own.is_playing = fields.is_playing.checked; }
    room.request("PATCH", "/me", own, saveHeadStart);
  }

  Mines.onSubmit(form, function (event, done) {
    var stopsPlaying = isMe && member.slot !== null && !fields.is_playing.checked;
    if (!stopsPlaying || !Mines.roomWording.isRacing(room.state(), room.me())) { return save(done); }
    done(null);
    room.confirm("Give up this race?", "Watching ends your game, and puts you last in this round.", "Give up and watch", function () {
      save(function (error) { if (error) { Mines.toast(error.message); } });
    });
  }, function () { dialog.close(); });

  part("promote").addEventListener("click", function () {
    dialog.close();
    room.request("PATCH", path(), { is_host: true });
  });
  part("remove").addEventListener("click", function () {
    dialog.close();
    room.confirm("Remove " + member.name + "?", "They cannot come back with the current link.", "Remove them", function () {
      room.request("DELETE", path(), null);
    });
  });
};
