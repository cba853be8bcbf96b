// Stopwatches that benchmarks/browser.py puts in each page. Times are in milliseconds.
(() => {
  const nextFrame = () => new Promise(requestAnimationFrame);

  /** When the next frame began, and when its style, layout and paint were done. */
  const paintedFrame = () =>
    new Promise((resolve) => {
      requestAnimationFrame(() => {
        const began = performance.now();
        const afterPaint = new MessageChannel();
        afterPaint.port1.onmessage = () => resolve({ began, ended: performance.now() });
        afterPaint.port2.postMessage(null);
      });
    });

  /** The script that ran since `started`, plus its frame. The wait for that frame is left out. */
  async function workSince(started) {
    const script = performance.now() - started;
    const { began, ended } = await paintedFrame();
    return script + ended - began;
  }

  // One callback however many cells change, so that watching costs the page nothing.
  const changeOf = (element) =>
    new Promise((resolve) => new MutationObserver(resolve).observe(element, { attributeFilter: ["data-cell"] }));

  let frameArrived;
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", () => { frameArrived = performance.now(); });
    }
  };

  const probes = (window.probes = {
    async frameMs() {
      const gaps = [];
      for (let last = await nextFrame(); gaps.length < 31; ) {
        const now = await nextFrame();
        gaps.push(now - last);
        last = now;
      }
      return gaps.sort((a, b) => a - b)[15];
    },

    timeNextRelease() {
      const released = new Promise((resolve) => addEventListener("mouseup", resolve, { once: true, capture: true }));
      probes.result = released.then(async (event) => {
        await changeOf(event.target);
        return (await paintedFrame()).ended - event.timeStamp;
      });
    },

    /** Notes each release of a button, and when each change of a cell was painted. */
    watchGame() {
      const seen = (probes.result = { releases: [], paints: [] });
      addEventListener("mouseup", (event) => seen.releases.push(event.timeStamp), true);
      new MutationObserver(async (changes) => {
        const cells = changes.map(({ target: { dataset } }) => [+dataset.row, +dataset.col, dataset.cell]);
        const { ended } = await paintedFrame();
        seen.paints.push(...cells.map((cell) => [...cell, ended]));
      }).observe(document.querySelector("[role=grid]"), { subtree: true, attributeFilter: ["data-cell"] });
    },

    /** The frame that shows it, and then that with the frames that let in the rows out of sight. */
    async timeNextDiff() {
      await paintedFrame();
      probes.result = changeOf(document.querySelector("[role=gridcell]")).then(async () => {
        const shown = await workSince(frameArrived);
        let whole = shown;
        while (document.querySelector(".later")) whole += await workSince(performance.now());
        return [shown, whole];
      });
    },

    /** 10,000 empty cells in a frame like the game's, each given another background colour. */
    async restyleBarePage(frame, size) {
      document.body.innerHTML = `<style>
        main { width: ${frame.width}px; height: ${frame.height}px; overflow: auto }
        p { display: flex; width: max-content; margin: 0 }
        i { width: ${size}px; height: ${size}px; background: teal }
        .open { background: wheat }
      </style><main>${`<p>${"<i></i>".repeat(100)}</p>`.repeat(100)}</main>`;
      const cells = [...document.querySelectorAll("i")];
      await paintedFrame();
      await paintedFrame();
      const started = performance.now();
      for (const cell of cells) cell.className = "open";
      return workSince(started);
    },
  });
})();
