// Stands in for constantinople in the bundled command line. Pug asks it which expressions can be worked out while
// compiling, and it loads and runs Babel to answer. Knowing only plain literals gives the same HTML, much sooner.

/** @param {unknown} source */
const isConstant = (source) => /^\s*(?:"[^"\\\n]*"|'[^'\\\n]*'|-?[1-9]\d*|0|true|false)\s*$/.test(`${source}`);

/** @param {unknown} source */
function toConstant(source) {
  const text = `${source}`.trim();
  if (!isConstant(text)) throw new Error(`${text} is not constant.`);
  return /^["']/.test(text) ? text.slice(1, -1) : JSON.parse(text);
}

module.exports = Object.assign(isConstant, { toConstant });
