// What the tests ask of a page. It only looks and scrolls: input comes from the browser.
// A function throws until it has an answer, and the tests ask again.
(() => {
  const textOf = (element) => element.textContent.replace(/\s+/g, " ").trim();
  const texts = (selector) => [...document.querySelectorAll(selector)].map(textOf);
  const paragraphs = () => [...document.querySelectorAll("#text p")];
  const frame = () => new Promise(requestAnimationFrame);
  const middleOf = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

  function find(selector, text) {
    const matches = [...document.querySelectorAll(selector)].filter((element) => textOf(element).includes(text));
    if (matches.length === 0)
      throw new Error(`no ${selector} has "${text}"; there are ${JSON.stringify(texts(selector))}`);
    return matches.find((element) => textOf(element) === text) ?? matches[0];
  }

  /** Measures twice, since fonts, marks and answers from the server all move things. */
  async function atRest(measure) {
    await document.fonts.ready;
    const first = JSON.stringify(measure());
    await frame();
    await frame();
    const second = measure();
    if (JSON.stringify(second) !== first) throw new Error("the page is still moving");
    return second;
  }

  function rangeIn(paragraph, start, end) {
    const range = new Range();
    const nodes = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
    for (let at = 0, node = nodes.nextNode(); node; at += node.length, node = nodes.nextNode()) {
      if (at <= start && start < at + node.length) range.setStart(node, start - at);
      if (at < end && end <= at + node.length) range.setEnd(node, end - at);
    }
    return range;
  }

  function placeOf(before, words, after) {
    const paragraph = paragraphs().find((p) => p.textContent.includes(before + words + after));
    if (!paragraph) throw new Error(`the text has no "${before + words + after}"`);
    const offset = paragraph.textContent.indexOf(before + words + after) + before.length;
    const characters = [...new Intl.Segmenter().segment(words)].filter(({ segment }) => segment.trim());
    const pointIn = ({ index, segment }, share) => {
      const box = rangeIn(paragraph, offset + index, offset + index + segment.length).getBoundingClientRect();
      const fromLeft = /[\p{Script=Hebrew}\p{Script=Arabic}]/u.test(segment) ? 1 - share : share;
      return { x: box.x + box.width * fromLeft, y: middleOf(box).y };
    };
    const scroller = document.querySelector("#scroller");
    const { top, bottom } = scroller.getBoundingClientRect();
    const { y } = pointIn(characters[0], 0);
    if (y < top + 20 || y > bottom - 100) scroller.scrollTop += y - (top + bottom) / 2;
    return {
      start: pointIn(characters[0], 0.2),
      middle: pointIn(characters[characters.length >> 1], 0.5),
      end: pointIn(characters.at(-1), 0.8),
    };
  }

  function centreOf(selector, text) {
    const element = find(selector, text);
    if (element.disabled || document.querySelector(".htmx-request, .htmx-settling"))
      throw new Error(`${selector} is not ready`);
    element.scrollIntoView({ block: "nearest" });
    const centre = middleOf(element.getClientRects()[0] ?? element.getBoundingClientRect());
    const onTop = document.elementFromPoint(centre.x, centre.y);
    if (!element.contains(onTop)) throw new Error(`${selector} lies under ${onTop?.cloneNode().outerHTML}`);
    return centre;
  }

  /** Lists the underlined stretches, with marks that touch as one. */
  function marks() {
    return paragraphs().flatMap((paragraph) =>
      [...paragraph.childNodes]
        .map((node) => (node.style?.background ? node.textContent : "\0"))
        .join("")
        .split("\0")
        .filter(Boolean),
    );
  }

  /** The editor takes keys only once it has drawn itself. */
  const ready = () =>
    document.readyState === "complete" && !document.querySelector("body:has(#editor):not(:has(.save-mark))");

  window.probe = {
    ready,
    texts,
    marks,
    markedAt: ({ X, Y }) => document.elementsFromPoint(X, Y).some((element) => element.matches("#text p > span")),
    see: (selector, text) => void find(selector, text),
    locate: (before, words, after) => atRest(() => placeOf(before, words, after)),
    centre: (selector, text) => atRest(() => centreOf(selector, text)),
  };
})();
