// Times a page from inside, for the benchmarks. All times are in milliseconds.
(() => {
  const frame = () => new Promise(requestAnimationFrame);
  // A task that is queued during a frame runs once that frame is laid out and painted.
  const frameEnd = () => scheduler.postTask(() => performance.now(), { priority: "user-blocking" });

  // Asking at every frame instead would make the browser draw frames that the page does not need.
  const mutation = () =>
    new Promise((resolve) =>
      new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(document, {
        subtree: true,
        childList: true,
        attributes: true,
      }),
    );

  /** Gives the end of the first frame in which a selector matches. */
  async function shown(selector) {
    await frame();
    while (!document.querySelector(selector)) await mutation().then(frame);
    return frameEnd();
  }

  const presses = [];
  addEventListener(
    "keydown",
    ({ key, timeStamp }) => {
      const since = async (selector) => (await shown(selector)) - timeStamp;
      const times = ["body", "#details:not(:has([aria-busy=true]))", "#toolbar [data-state=saved]"].map(since);
      presses.push(Promise.all(times).then(([paint, listed, saved]) => ({ key, at: timeStamp, paint, listed, saved })));
    },
    { capture: true },
  );

  window.stopwatch = { shown, take: () => Promise.all(presses.splice(0)) };
})();
