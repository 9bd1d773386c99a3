// Our own drawings for Roll20's dice fonts, where "0" is a blank die and the letters count through its faces.
import { box, cut, disc, join, line, placed, polygon, type Shape, star } from "./pen.ts";

/** Each digit is one stroke through the corners of two stacked squares, which are numbered row by row. */
const digitStrokes = ["01540", "15", "013245", "0132354", "02315", "102354", "104532", "015", "2013245320", "320154"];

function numeral(number: number): Shape {
  const digits = [...String(number)].map((digit, place, { length }) => {
    const left = 43 + 24 * place - 12 * (length - 1) - (digit === "1" ? 7 : 0);
    const corners = [...(digitStrokes[Number(digit)] ?? "")].map(Number);
    return line(6, ...corners.flatMap((corner) => [left + 14 * (corner % 2), 36 + 14 * Math.floor(corner / 2)]));
  });
  return join(...digits);
}

/** The places on a grid of three by three. */
const pipPlaces = ["4", "26", "246", "0268", "02468", "023568"];

const pips = (places: string): Shape =>
  join(...[...places].map(Number).map((place) => disc(30 + 20 * (place % 3), 30 + 20 * Math.floor(place / 3), 8)));

const hollow = (body: Shape, down = 0): Shape => cut(body, placed(body, { scale: 0.85, down }));

function faces(sides: number, outline: Shape, down = 0): Record<string, Shape> {
  const letters = [..."abcdefghijklmnopqrst"].flatMap((letter, place) => {
    const face = join(outline, placed(numeral((place % sides) + 1), { down }));
    return [letter, letter.toUpperCase()].map((either) => [either, face]);
  });
  return { "0": outline, ...Object.fromEntries(letters) };
}

const cube = box(8, 8, 92, 92);

const pippedFaces = pipPlaces.flatMap((places, place) => [
  ["abcdef"[place], join(hollow(cube), pips(places))],
  ["ABCDEF"[place], cut(cube, pips(places))],
]);

export const diceFonts: Record<string, Record<string, Shape>> = {
  dicefontd4: faces(4, hollow(polygon(50, 4, 99, 92, 1, 92), 2), 12),
  dicefontd6: { ...faces(6, hollow(cube)), ...Object.fromEntries(pippedFaces) },
  dicefontd8: faces(8, hollow(star(50, 50, 4, 49))),
  dicefontd10: faces(10, hollow(polygon(50, 2, 97, 44, 97, 62, 50, 96, 3, 62, 3, 44))),
  dicefontd12: faces(12, hollow(star(50, 50, 10, 48))),
  dicefontd20: faces(20, hollow(star(50, 50, 6, 49))),
};
