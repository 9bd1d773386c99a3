// Draws icons as outlines on a square of 100 units, with y running down.

type Point = [x: number, y: number];

/** Closed outlines. One that runs clockwise adds ink, and one that runs the other way cuts a hole. */
export type Shape = Point[][];

const pointsOf = (numbers: number[]): Point[] =>
  numbers.flatMap((x, place): Point[] => (place % 2 ? [] : [[x, numbers[place + 1] ?? 0]]));

function clockwise(points: Point[]): Shape {
  const area = points.reduce((sum, [x, y], place) => {
    const [lastX, lastY] = points.at(place - 1) as Point;
    return sum + lastX * y - x * lastY;
  }, 0);
  return [area < 0 ? points.toReversed() : points];
}

/** Takes x and y by turns. */
export const polygon = (...numbers: number[]): Shape => clockwise(pointsOf(numbers));

export const box = (left: number, top: number, right: number, bottom: number): Shape =>
  polygon(left, top, right, top, right, bottom, left, bottom);

export const join = (...shapes: Shape[]): Shape => shapes.flat();

/** The holes must not overlap one another. */
export const cut = (shape: Shape, ...holes: Shape[]): Shape => [...shape, ...holes.flat().map((h) => h.toReversed())];

const onCircle = (x: number, y: number, radius: number, degrees: number): Point => [
  x + radius * Math.sin((degrees * Math.PI) / 180),
  y - radius * Math.cos((degrees * Math.PI) / 180),
];

/** `count` corners from the top, which take their distances from `radii` by turns. */
export const star = (x: number, y: number, count: number, ...radii: number[]): Shape => [
  Array.from({ length: count }, (_, place) => onCircle(x, y, radii[place % radii.length] ?? 0, (360 * place) / count)),
];

export const disc = (x: number, y: number, radius: number): Shape => star(x, y, radius > 12 ? 28 : 12, radius);

export const ring = (x: number, y: number, outer: number, inner: number): Shape =>
  cut(disc(x, y, outer), disc(x, y, inner));

/** Part of a ring, in degrees clockwise from the top. */
export function arc(x: number, y: number, outer: number, inner: number, from: number, to: number): Shape {
  const edge = (radius: number) =>
    Array.from({ length: 15 }, (_, step) => onCircle(x, y, radius, from + ((to - from) * step) / 14));
  return clockwise([...edge(outer), ...edge(inner).toReversed()]);
}

/** A stroke with square ends, through x and y by turns. */
export function line(width: number, ...numbers: number[]): Shape {
  const points = pointsOf(numbers);
  return points.slice(1).flatMap(([toX, toY], place) => {
    const [x, y] = points[place] as Point;
    const half = width / 2 / Math.hypot(toX - x, toY - y);
    const [a, b] = [(toX - x) * half, (toY - y) * half];
    return polygon(x - a + b, y - b - a, toX + a + b, toY + b - a, toX + a - b, toY + b + a, x - a - b, y - b + a);
  });
}

/** Turns and scales a shape about the middle of the square, then shifts it. */
export function placed(shape: Shape, { turn = 0, scale = 1, right = 0, down = 0 }): Shape {
  const [sin, cos] = [Math.sin((turn * Math.PI) / 180) * scale, Math.cos((turn * Math.PI) / 180) * scale];
  const move = ([x, y]: Point): Point => [
    50 + right + (x - 50) * cos - (y - 50) * sin,
    50 + down + (x - 50) * sin + (y - 50) * cos,
  ];
  return shape.map((outline) => outline.map(move));
}
