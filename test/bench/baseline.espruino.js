// A straightforward Classic Tetris for the default hardware, written as one would at first go:
// a grid of rows, a list of cells, and the whole frame drawn afresh after every change.
const WIDTH = 10;
const HEIGHT = 20;
// biome-ignore format: one piece to a line
const SHAPES = [
  [[0, -1], [0, 0], [0, 1], [0, 2]],
  [[0, -1], [1, -1], [0, 0], [0, 1]],
  [[-1, -1], [0, -1], [0, 0], [0, 1]],
  [[-1, -1], [0, -1], [-1, 0], [0, 0]],
  [[-1, 0], [0, 0], [0, -1], [1, -1]],
  [[-1, 0], [0, 0], [1, 0], [0, 1]],
  [[-1, -1], [0, -1], [0, 0], [1, 0]],
];
const SQUARE = 3;
const COLOURS = [0, 0x070007, 0x0f0000, 0x000c03, 0x000707, 0x00000f, 0x0a0500, 0x000f00];

const neopixel = require("neopixel");
const bytes = new Uint8Array(WIDTH * HEIGHT * 3);
const leds = new Uint24Array(bytes.buffer);
let grid;
let piece;

function setLed(x, y, colour) {
  leds[y * WIDTH + (y % 2 ? WIDTH - 1 - x : x)] = COLOURS[colour];
}

function draw() {
  leds.fill(0);
  for (let y = 0; y < HEIGHT; y++) {
    const row = grid[y];
    for (let x = 0; x < WIDTH; x++) if (row[x]) setLed(x, y, row[x]);
  }
  for (const cell of piece.cells) {
    if (piece.y + cell[1] >= 0) setLed(piece.x + cell[0], piece.y + cell[1], piece.kind + 1);
  }
  neopixel.write(B15, bytes);
}

function fits(cells, centreX, centreY) {
  return cells.every((cell) => {
    const x = centreX + cell[0];
    const y = centreY + cell[1];
    return x >= 0 && x < WIDTH && y < HEIGHT && (y < 0 || !grid[y][x]);
  });
}

function tryMove(cells, dx, dy) {
  if (!fits(cells, piece.x + dx, piece.y + dy)) return false;
  piece = { kind: piece.kind, cells, x: piece.x + dx, y: piece.y + dy };
  return true;
}

function spawn(keptRows) {
  grid = keptRows;
  while (grid.length < HEIGHT) grid.unshift(new Uint8Array(WIDTH));
  const kind = Math.floor(Math.random() * SHAPES.length);
  piece = { kind, cells: SHAPES[kind], x: WIDTH / 2, y: 1 };
  if (!fits(piece.cells, piece.x, piece.y)) spawn([]);
}

function lock() {
  for (const cell of piece.cells) {
    if (piece.y + cell[1] >= 0) grid[piece.y + cell[1]][piece.x + cell[0]] = piece.kind + 1;
  }
  spawn(grid.filter((row) => row.indexOf(0) >= 0));
}

function fall() {
  if (!tryMove(piece.cells, 0, 1)) lock();
}

function drop() {
  while (tryMove(piece.cells, 0, 1));
  lock();
}

function turn() {
  const turned = piece.cells.map((cell) => [-cell[1], cell[0]]);
  if (piece.kind !== SQUARE) tryMove(turned, 0, 0);
}

function thenDraw(action) {
  return () => {
    action();
    draw();
  };
}

function onPress(pin, action) {
  pinMode(pin, "input_pullup");
  setWatch(thenDraw(action), pin, { repeat: true, edge: "falling" });
}

onPress(B3, () => tryMove(piece.cells, -1, 0));
onPress(B4, () => tryMove(piece.cells, 1, 0));
onPress(B5, fall);
onPress(A8, drop);
onPress(B10, turn);
setInterval(thenDraw(fall), 1000);
spawn([]);
