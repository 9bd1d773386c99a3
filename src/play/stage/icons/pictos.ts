// Our own drawings for the letters of Roll20's Pictos fonts that published sheets use most.
import { arc, box, cut, disc, join, line, placed, polygon, ring, type Shape, star } from "./pen.ts";

const coin = disc(50, 50, 44);
const onCoin = (shape: Shape): Shape => cut(coin, placed(shape, { scale: 0.62 }));

const plus = polygon(40, 10, 60, 10, 60, 40, 90, 40, 90, 60, 60, 60, 60, 90, 40, 90, 40, 60, 10, 60, 10, 40, 40, 40);
const minus = box(10, 40, 90, 60);
const cross = placed(plus, { turn: 45, scale: 1.1 });
const tick = polygon(6, 54, 20, 40, 38, 58, 80, 16, 94, 30, 38, 86);
const arrow = polygon(50, 8, 90, 50, 64, 50, 64, 90, 36, 90, 36, 50, 10, 50);
const play = polygon(20, 10, 88, 50, 20, 90);
const pencil = placed(join(box(39, 0, 61, 12), box(39, 17, 61, 76), polygon(39, 81, 61, 81, 50, 104)), { turn: 45 });
const person = join(disc(50, 28, 20), polygon(10, 92, 16, 66, 38, 54, 62, 54, 84, 66, 90, 92));
const padlock = cut(box(18, 46, 82, 92), box(45, 60, 55, 78));
const shackle = join(arc(50, 32, 24, 14, -90, 90), box(26, 32, 36, 46));
const turning = join(arc(50, 52, 38, 25, 100, 400), polygon(88, 8, 88, 44, 52, 44));
const half = join(arc(50, 50, 40, 28, -80, 50), polygon(92, 12, 92, 44, 60, 44));
const question = join(arc(50, 32, 28, 13, -90, 180), box(42, 45, 57, 66), box(42, 76, 57, 92));
const wrench = placed(join(arc(50, 22, 24, 10, 35, 325), box(41, 40, 59, 104)), { turn: 45 });
const shield = polygon(50, 6, 86, 18, 84, 54, 72, 78, 50, 95, 28, 78, 16, 54, 14, 18);
const sword = placed(join(polygon(50, -8, 59, 6, 59, 68, 41, 68, 41, 6), box(28, 68, 72, 77), box(45, 77, 55, 104)), {
  turn: 45,
});
const flame = polygon(52, 4, 62, 30, 80, 52, 82, 72, 68, 92, 32, 92, 18, 72, 22, 50, 32, 36, 38, 48, 40, 24);
const bulb = join(disc(50, 36, 30), box(38, 58, 62, 76), box(40, 81, 60, 92));

export const pictos: Record<string, Shape> = {
  "!": cut(polygon(50, 8, 96, 90, 4, 90), box(45, 36, 55, 64), box(45, 71, 55, 81)),
  "#": join(
    box(38, 8, 62, 16),
    box(14, 16, 86, 26),
    cut(polygon(20, 32, 80, 32, 74, 94, 26, 94), ...[35, 47, 59].map((x) => box(x, 42, x + 6, 84))),
  ),
  "&": plus,
  "(": join(padlock, shackle, box(64, 32, 74, 46)),
  ")": join(padlock, placed(shackle, { down: -6 }), box(26, 38, 36, 46)),
  "*": cross,
  "+": onCoin(plus),
  "-": onCoin(minus),
  "0": join(half, placed(half, { turn: 180 })),
  "1": turning,
  "2": onCoin(tick),
  "3": tick,
  "4": play,
  "5": join(box(20, 12, 42, 88), box(58, 12, 80, 88)),
  "6": box(16, 16, 84, 84),
  ":": join(disc(22, 78, 13), arc(14, 86, 50, 37, 0, 90), arc(14, 86, 78, 65, 0, 90)),
  "?": join(ring(50, 50, 45, 37), placed(question, { scale: 0.6 })),
  "[": placed(arrow, { turn: -90 }),
  "]": placed(arrow, { turn: 90 }),
  "{": arrow,
  "}": placed(arrow, { turn: 180 }),
  _: minus,
  D: onCoin(cross),
  E: join(arc(50, 74, 54, 45, -62, 62), arc(50, 26, 54, 45, 118, 242), disc(50, 50, 16)),
  F: cut(polygon(18, 6, 60, 6, 82, 28, 82, 94, 18, 94), box(30, 46, 70, 53), box(30, 64, 70, 71)),
  H: polygon(50, 8, 96, 52, 82, 52, 82, 90, 60, 90, 60, 62, 40, 62, 40, 90, 18, 90, 18, 52, 4, 52),
  S: star(50, 54, 10, 48, 20),
  U: person,
  W: join(line(9, 50, 22, 12, 22, 12, 88, 78, 88, 78, 54), placed(pencil, { scale: 0.8, right: 12, down: -12 })),
  d: join(ring(50, 50, 44, 32), line(12, 28, 28, 72, 72)),
  e: polygon(62, 2, 54, 40, 82, 40, 38, 98, 46, 58, 18, 58),
  g: join(...[-18, 18].map((right) => placed(person, { scale: 0.7, right, down: right / 3 }))),
  i: onCoin(join(box(41, 4, 59, 22), box(41, 34, 59, 94))),
  k: join(disc(31, 36, 24), disc(69, 36, 24), polygon(13, 52, 50, 34, 87, 52, 50, 92)),
  l: join(...[18, 44, 70].flatMap((y) => [box(8, y, 22, y + 13), box(30, y, 92, y + 13)])),
  p: pencil,
  s: join(ring(40, 40, 33, 22), line(14, 66, 66, 86, 86)),
  t: join(ring(50, 50, 44, 35), line(8, 50, 28, 50, 52, 66, 62)),
  w: polygon(14, 14, 86, 14, 94, 22, 94, 62, 86, 70, 50, 70, 24, 92, 28, 70, 14, 70, 6, 62, 6, 22),
  x: wrench,
  y: cut(placed(star(50, 50, 32, 46, 46, 33, 33), { turn: -5.6 }), disc(50, 50, 15)),
};

export const pictosThree: Record<string, Shape> = { b: shield, g: bulb, j: flame };

export const pictosCustom: Record<string, Shape> = { e: shield, t: sword };
