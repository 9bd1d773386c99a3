import fonts from "./fonts.json" with { type: "json" };

/**
 * Stands in for Roll20's icon fonts under their own names. A letter that we have not drawn stays a letter. Each claims
 * every weight, or the browser would smear it to make it bold.
 */
export const iconFontsCss = Object.entries(fonts)
  .map(
    ([family, font]) =>
      `@font-face { font-family: "${family}"; font-weight: 1 1000; src: url(data:font/ttf;base64,${font}); }`,
  )
  .join("\n");
