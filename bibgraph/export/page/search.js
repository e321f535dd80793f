// Search. Python has folded each node's words, and gives the table that folds what is typed.

const wordsOf = (typed) =>
  [...typed.normalize("NFC").toLowerCase()]
    .map((letter) => data.plainLetters[letter] ?? letter)
    .join("")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

// Each typed word must begin a word of the node, and an initial one of its names. Whole names come
// first, then their beginnings, then titles.
function search(typed) {
  const words = wordsOf(typed);
  const fit = (node, word) => {
    const [names, title] = [` ${node.names} `, ` ${node.words} `];
    if (names.includes(` ${word} `)) return 4;
    if (names.includes(` ${word}`)) return 3;
    if (title.includes(` ${word} `)) return 2;
    return word.length > 1 && title.includes(` ${word}`) ? 1 : 0;
  };
  const scored = ranked.map((node) => ({ node, fits: words.map((word) => fit(node, word)) }));
  return scored
    .filter(({ fits }) => fits.length && fits.every(Boolean))
    .map(({ node, fits }) => ({ node, score: fits.reduce((sum, one) => sum + one) + isKey(node, words) }))
    .sort((a, b) => b.score - a.score)
    .map(({ node }) => node);
}

const isKey = (node, words) => wordsOf(node.key).join(" ") === words.join(" ");
