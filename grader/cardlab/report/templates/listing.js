// Colours the Python in a <code-listing>. The browser does it, for the few listings that anyone
// opens, because colouring a whole class beforehand would slow every run.

const keywords =
  "False None True and as assert async await break class continue def del elif else except " +
  "finally for from global if import in is lambda nonlocal not or pass raise return try while " +
  "with yield";
const kinds = {
  remark: /#.*/,
  string: /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/,
  defined: /(?<=\bdef |\bclass )\w+/,
  keyword: new RegExp(`\\b(?:${keywords.replaceAll(" ", "|")})\\b`),
  literal: /\b\d[\w.]*/,
};
const patterns = Object.values(kinds).map((pattern) => `(${pattern.source})`);
const token = new RegExp(`${patterns.join("|")}|\\w+|\\s+|[\\s\\S]`, "g");

customElements.define(
  "code-listing",
  class extends HTMLElement {
    connectedCallback() {
      const lines = [...this.querySelectorAll("code")];
      const text = lines.map((line) => line.textContent).join("\n");
      for (const line of lines) line.replaceChildren();
      let number = 0;
      for (const [word, ...groups] of text.matchAll(token)) {
        const className = Object.keys(kinds)[groups.findIndex(Boolean)];
        word.split("\n").forEach((textContent, index) => {
          if (index > 0) number += 1;
          lines[number].append(
            className
              ? Object.assign(document.createElement("span"), { className, textContent })
              : textContent,
          );
        });
      }
      this.normalize();
    }
  },
);
