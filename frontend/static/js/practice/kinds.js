/**
 * Which boards exist. Its refusals are the server's, for a page that has no server to ask.
 * @param {Wire.PracticeBoot} boot
 * @returns {Mines.Kinds}
 */
Mines.createKinds = function (boot) {
  "use strict";

  /** @param {string=} key */
  function preset(key) { return boot.presets.find(function (each) { return each.key === key; }); }

  /** @param {number} value @param {number} least @param {number} most */
  function isWithin(value, least, most) { return Number.isInteger(value) && value >= least && value <= most; }

  /** @param {string} name @param {number} side */
  function problemOfSide(name, side) {
    return isWithin(side, boot.min_side, boot.max_side) ? "" :
      "A board has " + boot.min_side + " to " + boot.max_side + " " + name + ", not " + side + ".";
  }

  return {
    of: function (choice) {
      var size = preset(choice.difficulty) || { key: "custom", rows: choice.rows, cols: choice.cols, mines: choice.mines, min_bbbv: 0 };
      return {
        difficulty: size.key,
        rows: Number(size.rows),
        cols: Number(size.cols),
        mines: Number(size.mines),
        min_bbbv: size.min_bbbv,
        no_guess: Boolean(choice.no_guess)
      };
    },
    problem: function (kind) {
      var most = kind.rows * kind.cols - 1;
      return problemOfSide("rows", kind.rows) || problemOfSide("columns", kind.cols) || (isWithin(kind.mines, 1, most) ? "" :
        "A " + kind.rows + "x" + kind.cols + " board takes 1 to " + most + " mines, not " + kind.mines + ".");
    },
    name: function (kind) {
      var known = preset(kind.difficulty);
      var size = known ? known.label : kind.rows + " × " + kind.cols + ", " + Mines.plural(kind.mines, "mine");
      return size + (kind.no_guess ? ", no-guess" : "");
    }
  };
};

/** @param {Omit<Wire.Shelf, "boards">} kind @returns {string} The name that a size is stored under. */
Mines.sizeKey = function (kind) {
  "use strict";
  return [kind.difficulty, kind.rows, kind.cols, kind.mines].join();
};
