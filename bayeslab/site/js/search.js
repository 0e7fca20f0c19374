// Sphinx's search takes its words from here. book.py indexes Chinese by each character and each pair.
window.splitQuery = (query) => {
  const words =
    /(?=([\u3400-\u9fff]{2}))|(?<![\u3400-\u9fff])[\u3400-\u9fff]|(?:(?![\u3400-\u9fff])[\p{L}\p{N}_])+/gu;
  return [...query.normalize("NFKC").matchAll(words)].map(([word, pair]) => pair ?? word);
};

// A result quotes the prose, without the hidden twin of each formula or the numbers of a figure.
addEventListener("DOMContentLoaded", () => {
  const textOf = Search.htmlToText;
  Search.htmlToText = (html, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const part of page.querySelectorAll(".katex-mathml, .bayeslab-figure, .bayeslab-ways"))
      part.remove();
    return textOf(page.body.innerHTML, anchor);
  };
});
