import fonts from "./fonts.json" with { type: "json" };

/** Stands in for Roll20's icon fonts under their own names. A letter that we have not drawn stays a letter. */
export const iconFontsCss = Object.entries(fonts)
  .map(([family, font]) => `@font-face { font-family: "${family}"; src: url(data:font/ttf;base64,${font}); }`)
  .join("\n");
