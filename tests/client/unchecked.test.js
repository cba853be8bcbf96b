const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");

const FRONTEND = path.join(__dirname, "../../frontend");
// Lower this when a script leaves the list. It never rises.
const UNCHECKED_SCRIPTS = 74;

const config = fs.readFileSync(`${FRONTEND}/tsconfig.json`, "utf8");
const { exclude } = JSON.parse(config.replace(/^ *\/\/.*$/gm, ""));

test("no script joins those that tsc leaves out", () => {
  assert.equal(exclude.length, UNCHECKED_SCRIPTS);
});

test("tsc leaves out single files, never a folder or a pattern", () => {
  const isFile = (name) => fs.statSync(`${FRONTEND}/${name}`, { throwIfNoEntry: false })?.isFile();
  assert.deepEqual(exclude.filter((name) => !isFile(name)), []);
});
